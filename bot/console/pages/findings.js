// What goes wrong again and again, and the messages that the bot could learn from.
import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { trouble } from "./notices.js";
import { add, follow, heading, listing, pill, runLink, segments, table } from "./report.js";
import { named, t } from "./words.js";
import { duration, flowTitle, number, time } from "./workspace.js";

const PERIODS = [1, 7, 30, 90];
const SECONDS = 10;

function marker({ id }) {
  const fixed = (button) => button.replaceWith(pill("good", t("marked_fixed")));
  const onclick = ({ target }) => api(`findings/${id}/fixed`, { body: {} }).then(() => fixed(target), (error) => trouble(error.message));
  return h("p.line", h("button", { "data-key": id, onclick }, t("mark_fixed")));
}

function findings(groups) {
  const row = (group) => [
    [h("b", group.text), h("p.line", h("code", group.subject)), group.mend && h("p.line", group.mend), marker(group)],
    pill(group.source === "reflection" ? "accent" : "plain", named("source", group.source)),
    number(group.count),
    time(group.last),
    h("div.links", group.runs.map(runLink)),
  ];
  return table(["finding:wide", "source", "times:number", "last", "runs"], groups.map(row));
}

function lesson(question, intents) {
  const option = (intent) =>
    h("option", { value: intent }, intent === "none" ? t("out_of_scope") : `${intent} · ${flowTitle(intent)}`);
  const picker = h(
    "select",
    { required: true, "aria-label": t("means") },
    h("option", { value: "" }, t("means")),
    intents.map(option),
  );
  const words = h("input", { value: question.text, required: true, hidden: true, "aria-label": t("example_words") });
  const outcome = h("div.outcome", { role: "status" });
  // Where the answer was bad, the intent that took the message is no good guess.
  if (question.kind === "misunderstood")
    picker.value = question.intents.find((intent) => intents.includes(intent)) ?? "";

  function edit({ target }) {
    words.hidden = false;
    target.remove();
    words.focus();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const body = { id: question.id, intent: picker.value, text: words.hidden ? null : words.value };
    if (await add(outcome, "examples", body, t("adding"))) form.hidden = true;
  }

  const form = h("form.lesson", { onsubmit }, words, picker, h("button.primary", t("teach")));
  form.append(h("button.quiet", { type: "button", onclick: edit }, t("edit_words")));
  return [form, outcome];
}

function questions(groups, intents, lessons) {
  const row = (question) => {
    // A form that has been begun outlasts a redrawing.
    if (!lessons.has(question.id)) lessons.set(question.id, lesson(question, intents));
    const [form, outcome] = lessons.get(question.id);
    return h(
      "li",
      h("p.said", question.text),
      h(
        "p.notes",
        pill(question.kind === "misunderstood" ? "wary" : "plain", named("question", question.kind)),
        h("span", t("times", question)),
        h("span", question.people.slice(0, 3).join(", ")),
        time(question.last),
        question.run && runLink(question.run),
        question.taught && pill("good", t("taught", question)),
      ),
      !question.taught && form,
      outcome,
    );
  };
  return h("ul.questions", groups.map(row));
}

export function open(view, { query, signal }) {
  const days = PERIODS.find((each) => each === Number(query.get("days"))) ?? 30;
  const options = PERIODS.map((each) => [each, duration(864e5 * each)]);
  const body = h("div.stack");
  const lessons = new Map();
  const draw = (found) => [
    listing("groups", found.findings, findings),
    listing("questions", found.questions, (rows) => questions(rows, found.intents, lessons)),
  ];
  fill(
    view,
    heading(
      "findings",
      segments(t("period"), options, days, (each) => `/findings?days=${each}`),
    ),
    body,
  );
  return follow(body, `findings?days=${days}`, signal, draw, SECONDS);
}
