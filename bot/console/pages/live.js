// Throughput, the contracts' figures, and success and latency by step.
import { fill, h, icon } from "./dom.js";
import { empty, follow, heading, panel, percent, pill, segments, table } from "./report.js";
import { incident, refusal, trial } from "./standing.js";
import { named, t } from "./words.js";
import { clock, dayAndClock, duration, flowTitle, number } from "./workspace.js";

const WINDOWS = [900, 3600, 86400, 7 * 86400];
const LAYERS = { bad: ["failed"], wary: ["escalated"], plain: ["refused", "cancelled"], accent: ["done"] };

const sum = (counts) => counts.reduce((total, count) => total + (count ?? 0), 0);

const tile = (label, value, note) => h("div.tile", h("dt", label), h("dd.figure", value), h("dd.muted", note));

function headline({ figures, per_minute }) {
  return h(
    "dl.tiles",
    tile(
      t("throughput"),
      number(per_minute, per_minute < 10 ? 2 : 0),
      t("runs_ended", { count: sum(Object.values(figures.runs)) }),
    ),
    tile(t("reply_time"), duration(figures.reply_p50), t("p95_is", { time: duration(figures.reply_p95) })),
    tile(t("queue_age"), duration(figures.queue_age == null ? null : 1000 * figures.queue_age), t("queue_age_more")),
    tile(t("pool_use"), figures.pool_use == null ? "–" : percent(figures.pool_use), t("pool_use_more")),
  );
}

function chart({ bars, length }) {
  const when = length > 60 ? dayAndClock : clock;
  const most = Math.max(...bars.map(({ runs }) => sum(Object.values(runs))));
  const top = Math.max(4, 2 * Math.ceil(most / 2));
  const bar = ({ at, runs }) =>
    h(
      "div.bar",
      {
        title: [when(at), ...Object.entries(runs).map(([name, count]) => `${named("status", name)} ${count}`)].join(
          " · ",
        ),
      },
      Object.entries(LAYERS).map(([tone, names]) => {
        const count = sum(names.map((name) => runs[name]));
        return count > 0 && h(`i.${tone}`, { style: { height: `${(100 * count) / top}%` } });
      }),
    );
  const key = ([tone, names]) => h("span", h(`i.${tone}`), names.map((name) => named("status", name)).join(" / "));
  const title = t(length > 60 ? "runs_by_hour" : "runs_by_minute");
  return panel(
    [h("h2", title), h("div.legend", Object.entries(LAYERS).reverse().map(key))],
    h(
      "div.chart",
      { role: "img", "aria-label": t("chart_says", { title, count: most }) },
      h(
        "div.scale",
        [top, top / 2, 0].map((mark) => h("span", number(mark))),
      ),
      h("div.bars", bars.map(bar)),
      h(
        "div.times",
        [0, bars.length >> 1, bars.length - 1].map((index) => h("span", when(bars[index].at))),
      ),
    ),
  );
}

function meter({ count, of }, missed) {
  return h(`span.meter.${missed ? "bad" : "good"}`, h("i", { style: { width: `${of ? (100 * count) / of : 0}%` } }));
}

function contracts({ figures, targets, missed }) {
  const row = ([name, share]) =>
    h(
      "li",
      { title: t(`${name}_more`) },
      h("span", t(name)),
      h(missed.includes(name) ? "b.bad" : "b", share.of ? percent(share.count / share.of) : "–"),
      meter(share, missed.includes(name)),
      h("small", share.of ? t("count_of", share) : t("no_data"), missed.includes(name) && h("b.bad", t("missed"))),
      h("small", t(name === "reflection_rate" ? "at_most" : "at_least", { share: percent(targets[name]) })),
    );
  return panel(h("h2", t("contracts")), h("ul.shares", Object.entries(figures.shares).map(row)));
}

function steps({ figures, targets }) {
  const rate = ({ success }) => (success.of ? success.count / success.of : 1);
  const row = (step) => [
    [h("code", step.tool), h("small", step.step.startsWith("_") ? "" : step.step)],
    h("a", { href: `#/runs?intent=${encodeURIComponent(step.intent)}`, title: step.version }, flowTitle(step.intent)),
    [
      h(
        "span.rate",
        meter(step.success, rate(step) < targets.tool_success),
        step.success.of ? percent(rate(step)) : "–",
      ),
      Object.entries(step.failures).map(([code, count]) => pill("bad", `${named("code", code)} ${count}`)),
    ],
    number(step.success.of),
    duration(step.p50),
    duration(step.p95),
  ];
  const worstFirst = figures.steps.toSorted((one, other) => rate(one) - rate(other) || other.p95 - one.p95);
  const columns = ["step:lead", "flow", "success", "attempts:number", "p50:number", "p95:number"];
  if (!worstFirst.length) return panel(null, empty("live", t("no_steps"), h("p", t("no_steps_more"))));
  return panel([h("h2", t("steps")), h("p.muted", t("steps_more"))], table(columns, worstFirst.map(row)));
}

function warnings({ down, paused }) {
  const words = [...down.map((name) => t("channel_down", { name })), paused && t("writes_paused")];
  return words.filter(Boolean).map((text) => h("p.warning", icon("warning"), text));
}

export function open(view, { query, signal }) {
  const seconds = WINDOWS.find((each) => each === Number(query.get("seconds"))) ?? WINDOWS[0];
  const options = WINDOWS.map((each) => [each, duration(1000 * each)]);
  const body = h("div.stack");
  fill(
    view,
    heading(
      "live",
      segments(t("period"), options, seconds, (each) => `/live?seconds=${each}`),
    ),
    body,
  );
  return follow(body, `live?seconds=${seconds}`, signal, (live) => [
    warnings(live),
    live.incidents.map(incident),
    refusal(live.rollout),
    headline(live),
    h("div.pair", chart(live), contracts(live)),
    trial(live.rollout),
    steps(live),
  ]);
}
