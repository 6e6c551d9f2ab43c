// The workspace's name and people, and times in its zone.
import { api } from "./api.js";
import { h } from "./dom.js";
import { language, named, t } from "./words.js";

export const workspace = await api("about");

const locale = language === "zh" ? "zh-CN" : "en-GB";
const format = (options, code = locale) => {
  const formatter = new Intl.DateTimeFormat(code, { timeZone: workspace.zone, hourCycle: "h23", ...options });
  return (at) => formatter.format(1000 * at);
};
const minute = { hour: "2-digit", minute: "2-digit" };

export const clock = format(minute);
export const seconds = format({ ...minute, second: "2-digit" });
export const day = format({ month: "short", day: "numeric" });
export const dayAndClock = format({ month: "short", day: "numeric", ...minute });
export const isoDay = format({ dateStyle: "short" }, "sv-SE");
const inFull = format({ dateStyle: "medium", timeStyle: "long" });

export const time = (at, words = dayAndClock(at)) =>
  h("time", { datetime: new Date(1000 * at).toISOString(), title: inFull(at) }, words);

export const number = (value, digits = 0) => value.toLocaleString(locale, { maximumFractionDigits: digits });

export function duration(milliseconds) {
  if (milliseconds == null) return "–";
  const [unit, size] = [
    ["days", 864e5],
    ["hours", 36e5],
    ["minutes", 6e4],
    ["seconds", 1e3],
  ].find(([, size]) => milliseconds >= size) ?? ["milliseconds", 1];
  return t(unit, { count: number(milliseconds / size, size <= 1e3 && milliseconds / size < 10 ? 1 : 0) });
}

/** Of words that the workspace gives in several languages. */
export const inLanguage = (words) =>
  typeof words === "string" ? words : (words?.[language] ?? words?.en ?? Object.values(words ?? {})[0]);

export function flowTitle(intent, titles = workspace.titles[intent]) {
  const title = inLanguage(titles) ?? named("intent", intent || "none");
  return title.includes(".") ? title : title[0].toUpperCase() + title.slice(1);
}

/** The day is left out while it is the same as that of `now`. */
export const moment = (at, now) => time(at, day(at) === day(now) ? clock(at) : dayAndClock(at));
