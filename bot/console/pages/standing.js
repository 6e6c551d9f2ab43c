// Open incidents, and where the workspace's versions stand.
import { h, icon } from "./dom.js";
import { panel, percent, pill, runLink, table } from "./report.js";
import { named, t } from "./words.js";
import { flowTitle, inLanguage, time } from "./workspace.js";

const STAGES = { running: "accent", promoted: "good", rolled_back: "bad", withdrawn: "plain" };

const share = ({ good, of }) => (of ? [percent(good / of), " ", h("small", t("count_of", { count: good, of }))] : "–");

const subject = ({ intent }) => (intent ? flowTitle(intent) : t("any_intent"));

const warning = (title, lines) =>
  h(
    "div.warning",
    icon("warning"),
    h(
      "div",
      h("p", title),
      h(
        "ul",
        lines.map((line) => h("li", line)),
      ),
    ),
  );

export function incident({ level, title, troubles, began, owner }) {
  const heading = h("b", t("incident", { level: inLanguage(level), title: inLanguage(title) }));
  return warning([heading, " · ", time(began), " · ", owner ? t("taken_by", { owner }) : t("unclaimed")], troubles);
}

export const refusal = ({ refusal }) =>
  refusal &&
  warning(
    [h("b", t("edit_refused")), " · ", time(refusal.at)],
    refusal.problems.map((each) => h("code", each)),
  );

export function trial({ trial, figures, differences, ...counts }) {
  if (!trial) return null;
  const figure = (each) => [subject(each), t(each.measure), share(each.stable), share(each.canary)];
  const difference = (each) => [
    [subject(each), each.run && runLink(each.run)],
    named("aspect", each.aspect),
    each.before,
    each.after,
  ];
  const why = trial.why && t("fell", { measure: t(trial.why.measure), flow: subject(trial.why) });
  const extent =
    trial.kind === "canary" ? t("canary_share", { share: percent(trial.share) }) : t("shadow_counts", counts);
  return panel(
    [
      h(
        "h2",
        t(trial.kind),
        " ",
        h("code", trial.version),
        " ",
        pill(STAGES[trial.stage], named("stage", trial.stage)),
      ),
      h("p.muted", why || extent, " · ", time(trial.ended ?? trial.began)),
    ],
    figures.length > 0 && table(["flow:lead", "measure", "stable:number", "new:number"], figures.map(figure)),
    differences.length > 0 && table(["flow:lead", "differs", "stable:wide", "new:wide"], differences.map(difference)),
  );
}
