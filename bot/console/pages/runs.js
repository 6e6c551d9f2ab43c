// Finding runs. The search is in the address, so it can be shared and gone back to.
import { fill, h, icon } from "./dom.js";
import { empty, follow, heading, panel, shortId, status, table, values } from "./report.js";
import { named, t } from "./words.js";
import { duration, flowTitle, number, time, workspace } from "./workspace.js";

const STATES = [
  "done",
  "failed",
  "escalated",
  "awaiting_approval",
  "asking",
  "refused",
  "cancelled",
  "running",
  "idle",
];
const TYPING_MILLISECONDS = 250;

function row(run) {
  const { since, until, ...slots } = run.slots;
  return [
    [
      h("a.whole", { href: `#/runs/${encodeURIComponent(run.id)}` }, flowTitle(run.intent)),
      h("small.id", shortId(run.id)),
    ],
    status(run.status),
    [values(slots), h(run.failure ? "p.line.bad" : "p.line", run.failure || run.line)],
    run.person,
    time(run.started),
    run.calls ? duration(run.milliseconds) : "–",
  ];
}

function results(page, query) {
  if (!page.runs.length) {
    const kind = query.size ? "no_match" : "no_runs";
    return panel(null, empty(query.size ? "search" : "runs", t(kind), h("p", t(`${kind}_more`))));
  }
  const from = (cursor) => `#/runs?${new URLSearchParams({ ...Object.fromEntries(query), cursor })}`;
  return panel(
    null,
    table(["run:lead", "status", "what:wide", "person", "started", "in_calls:number"], page.runs.map(row)),
    h(
      "div.rest",
      h("span", { role: "status" }, t("run_count", { count: page.total, total: number(page.total) })),
      query.get("cursor") && h("a", { href: from("") }, t("newest")),
      page.cursor && h("a", { href: from(page.cursor) }, t("older")),
    ),
  );
}

export function open(view, { query, signal }) {
  const body = h("div.stack");
  let leaving, timer;

  function show() {
    leaving?.abort();
    leaving = new AbortController();
    return follow(body, `runs?${query}`, leaving.signal, (page) => results(page, query));
  }

  function change({ target: { name, value }, isComposing }) {
    if (isComposing) return;
    query.delete("cursor");
    if (value.trim()) query.set(name, value);
    else query.delete(name);
    history.replaceState(null, "", `#/runs?${query}`);
    clearTimeout(timer);
    timer = setTimeout(show, name === "words" ? TYPING_MILLISECONDS : 0);
  }

  function select(name, options) {
    const option = ([value, words]) => h("option", { value, selected: value === query.get(name) }, words);
    return h("select", { name, "aria-label": t(`any_${name}`) }, [["", t(`any_${name}`)], ...options].map(option));
  }

  const words = {
    type: "search",
    name: "words",
    value: query.get("words"),
    placeholder: t("search"),
    "aria-label": t("search"),
  };
  const form = h(
    "form.filters",
    { role: "search", oninput: change, oncompositionend: change, onsubmit: (event) => event.preventDefault() },
    h("div.search", icon("search"), h("input", words)),
    select(
      "status",
      STATES.map((state) => [state, named("status", state)]),
    ),
    select(
      "intent",
      Object.keys(workspace.titles)
        .sort()
        .map((intent) => [intent, intent]),
    ),
  );
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    leaving.abort();
  });
  fill(view, heading("runs"), form, body);
  return show();
}
