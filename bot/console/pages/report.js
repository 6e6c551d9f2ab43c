// What the pages of figures and runs are built from.
import { api, pause } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { trouble } from "./notices.js";
import { named, t } from "./words.js";
import { number } from "./workspace.js";

const TONES = {
  done: "good",
  ok: "good",
  failed: "bad",
  escalated: "wary",
  unknown: "wary",
  awaiting_approval: "accent",
  asking: "accent",
  running: "accent",
};
const LONGEST_VALUE = 60;
const LONGEST_PAUSE = 20;

/** Draws what `path` gives, and again whenever that changes, but never under the reader's hands. */
export async function follow(view, path, signal, draw, seconds = 3) {
  let shown;
  while (!signal.aborted) {
    const began = performance.now();
    try {
      const value = await api(path, { signal });
      const text = JSON.stringify(value);
      trouble();
      if (text !== shown && !(shown && isInUse(view))) {
        redraw(view, () => draw(value));
        shown = text;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error.status >= 400 && error.status < 500) return fill(view, panel(null, empty("warning", error.message)));
      trouble(error.message);
    }
    // Ten times as long as a slow answer took, so that an open tab does not keep a busy server busier.
    await pause(Math.min(Math.max(seconds, (performance.now() - began) / 100), LONGEST_PAUSE));
  }
}

function isInUse(view) {
  const selection = getSelection();
  return (
    view.querySelector(":is(input, select):focus") || (!selection.isCollapsed && view.contains(selection.anchorNode))
  );
}

/** It keeps what is unfolded and focused, by `data-key` or a link's address. */
export function redraw(view, draw) {
  const key = (element) => element.dataset.key ?? element.href ?? element.parentElement?.dataset.key;
  const unfolded = new Map([...view.querySelectorAll("details")].map((each) => [key(each), each.open]));
  const focused = view.contains(document.activeElement) && key(document.activeElement);
  fill(view, draw());
  for (const each of view.querySelectorAll("details")) each.open = unfolded.get(key(each)) ?? each.open;
  if (focused)
    [...view.querySelectorAll("a, button, summary")]
      .find((each) => key(each) === focused)
      ?.focus({ preventScroll: true });
}

export const heading = (name, ...more) => h("div.heading", h("h1", t(name)), more);

export const panel = (title, ...children) => h("section.panel", title && h("header", title), children);

export const empty = (sign, title, ...more) => h("div.empty", h("span.sign", icon(sign)), h("h2", title), more);

export const pill = (tone, text) => h(`span.pill.${tone}`, text);

export const status = (name) => pill(TONES[name] ?? "plain", named("status", name));

export const shortId = (id) => id.slice(-6).toUpperCase();

export const runLink = (id) => h("a.id", { href: `#/runs/${encodeURIComponent(id)}` }, shortId(id));

export const percent = (share) => `${number(Math.floor(1000 * share + 1e-6) / 10, 1)}%`;

/** The plain ones, in short. A run's page has all that a call was given. */
export const values = (object) =>
  Object.entries(object)
    .filter(([, value]) => typeof value !== "object")
    .map(([name, value]) => [name, [...String(value)]])
    .map(([name, signs]) => [name, signs.slice(0, LONGEST_VALUE).join("") + (signs[LONGEST_VALUE] ? "…" : "")])
    .map(([name, text]) => h("span.value", h("span.muted", name), " ", text));

/** On a phone each row becomes a card, so each cell carries its column's name. "ms:number" aligns one as a number. */
export function table(columns, rows) {
  const specs = columns.map((column) => column.split(":")).map(([name, kind = "text"]) => [t(`column_${name}`), kind]);
  const cell = (content, index) => h(`td.${specs[index][1]}`, { "data-label": specs[index][0] }, h("div", content));
  return h(
    "table.list",
    h(
      "thead",
      h(
        "tr",
        specs.map(([name, kind]) => h(`th.${kind}`, { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      rows.map((row) => h("tr", row.map(cell))),
    ),
  );
}

/** A list that the server may have cut short. */
export function listing(name, { rows, total }, draw) {
  const title = [
    h("h2", t(name), h("span.count", number(total))),
    h("p.muted", t(total ? `${name}_more` : `${name}_none`)),
  ];
  const rest = total > rows.length && h("p.rest", t("only_first", { count: rows.length }));
  return panel(title, total > 0 && draw(rows), rest);
}

/** Links, of which one is chosen by a part of the address. */
export function segments(label, options, chosen, address) {
  const option = ([value, words]) =>
    h("button", { "aria-pressed": String(value === chosen), onclick: () => (location.hash = address(value)) }, words);
  return h("div.segments", { role: "group", "aria-label": label }, options.map(option));
}

/** Asks for something to be added to the workspace, and tells in `outcome` how it went. True if it was added. */
export async function add(outcome, path, body, meanwhile) {
  const tell = (tone, sign, words, ...more) =>
    fill(outcome, h(`div.written.${tone}`, h("p", icon(sign), h("span", words)), more));
  if (outcome.querySelector(".accent")) return false;
  tell("accent", "waiting", meanwhile);
  try {
    const { file, text, problem } = await api(path, { body });
    const words = [t(problem ? "not_written" : "written"), " ", h("code", file)];
    const shown = [problem && h("p", problem), h("pre", { tabindex: 0 }, text)];
    tell(problem ? "wary" : "good", problem ? "warning" : "done", words, shown);
    return !problem;
  } catch (error) {
    tell("bad", "warning", error.message);
    return false;
  }
}
