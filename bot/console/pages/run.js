// One run: its flow, its trace and its calls.
import { fill, h, icon } from "./dom.js";
import { drawGraph } from "./graph.js";
import { steps } from "./post.js";
import { add, follow, panel, percent, pill, redraw, shortId, status, values } from "./report.js";
import { named, t } from "./words.js";
import { duration, flowTitle, seconds, time } from "./workspace.js";

const facts = (rows) =>
  rows.filter(([, value]) => value).map(([name, value]) => h("div", h("dt", t(name)), h("dd", value)));

const json = (name, value) => h("div", h("h3", t(name)), h("pre", { tabindex: 0 }, JSON.stringify(value, null, 2)));

function drawCall(call, index) {
  const settled = call.happened != null && t(call.happened ? "happened" : "did_not_happen", { by: call.settled_by });
  const cause = call.code && [named("code", call.code), call.detail].filter(Boolean).join(": ");
  return h(
    "details.call",
    { "data-key": `call ${index}`, "data-node": call.node, open: call.outcome !== "ok" || call.effect !== "read" },
    h(
      "summary",
      icon("down"),
      h("code", call.tool),
      call.effect !== "read" && pill("accent", named("effect", call.effect)),
      call.cached && pill("plain", t("cached")),
      status(call.outcome),
      h("small", time(call.at, seconds(call.at)), h("span", duration(call.milliseconds))),
    ),
    h(
      "dl.inline",
      facts([
        ["approved_by", call.approvers.join(", ")],
        ["cause", cause],
        ["settled", settled],
      ]),
    ),
    h("div.sides", json("input", call.input), call.outcome === "ok" && json("output", call.output)),
  );
}

function overview({ run, said, layer, confidence }) {
  const how = layer && `${named("layer", layer)}${confidence < 1 ? `, ${percent(confidence)}` : ""}`;
  const slots = values(run.slots);
  return panel(
    null,
    said && h("p.said", said),
    h(
      "dl.inline",
      facts([
        ["column_person", run.person],
        ["column_started", time(run.started)],
        ["column_flow", run.intent && h("code", `${run.intent} ${run.version.slice(0, 8)}`)],
        ["understood_by", how],
        ["slots", slots.length > 0 && slots],
        ["approved_by", run.approvers.join(", ")],
      ]),
    ),
  );
}

export function open(view, { id, signal }) {
  const body = h("div.stack");
  const outcome = h("div.outcome", { role: "status" });
  let whole = false;

  const makeTest = (run) => add(outcome, `runs/${encodeURIComponent(run.id)}/test`, {}, t("rehearsing"));

  function pick(node) {
    const calls = [...body.querySelectorAll(".call")].filter((call) => call.dataset.node === node);
    for (const call of calls) call.open = true;
    calls[0].scrollIntoView({ block: "center" });
    calls[0].firstChild.focus({ preventScroll: true });
  }

  function draw(detail) {
    const { run, graph, calls, trace } = detail;
    const toggle = () => {
      whole = !whole;
      redraw(body, () => draw(detail));
    };
    const title = flowTitle(run.intent, Object.keys(detail.title).length ? detail.title : undefined);
    const lines = trace.map(({ mark, text, at }) => [mark, text, time(at, seconds(at))]);
    return [
      h(
        "div.heading",
        h("h1", title),
        h("span.id.muted", shortId(run.id)),
        status(run.status),
        h("button.last", { "data-key": "test", onclick: () => makeTest(run) }, t("make_test")),
      ),
      outcome,
      run.failure && run.status !== "done" && h("p.warning", icon("warning"), run.failure),
      overview(detail),
      h(
        "div.pair.flow",
        graph.nodes.length > 0 &&
          panel(
            [
              h("h2", t("column_flow")),
              h("button.link", { "data-key": "whole", onclick: toggle }, t(whole ? "fold" : "unfold")),
            ],
            drawGraph(structuredClone(graph), new Set(calls.map((call) => call.node)), whole, pick),
          ),
        h(
          "div.stack",
          lines.length > 0 && panel(h("h2", t("trace")), steps(lines)),
          panel(h("h2", t("calls"), h("span.count", calls.length)), calls.map(drawCall)),
        ),
      ),
    ];
  }

  fill(view, h("a.back", { href: "#/runs" }, icon("back"), t("runs")), body);
  return follow(body, `runs/${id}`, signal, draw);
}
