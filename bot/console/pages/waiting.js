// What waits for a person. It is decided in the chat, where the platform vouches for who they are.
import { fill, h } from "./dom.js";
import { follow, heading, listing, pill, runLink, table, values } from "./report.js";
import { named, t } from "./words.js";
import { duration, flowTitle, inLanguage, moment, time, workspace } from "./workspace.js";

const age = (since, now) => time(since, now - since < 60 ? t("under_a_minute") : duration(1000 * (now - since)));

function need({ by, count = 1, scope }) {
  const who = ["requester", "manager"].includes(by) ? t(`need_${by}`) : (inLanguage(workspace.roles[by]) ?? by);
  return `${who}${scope ? ` @${scope}` : ""}${count > 1 ? ` × ${count}` : ""}`;
}

const call = ({ tool, args }) => [h("code", tool), h("p", values(args))];

const holder = (ticket) => ticket.owner || pill("wary", t("unclaimed"));

function approvals(runs, now) {
  const row = ({ id, intent, person, approval }) => [
    [h("b", flowTitle(intent)), runLink(id)],
    call(approval),
    person,
    [
      approval.needs.map(need).join(" + "),
      approval.confirmed.length > 0 && h("p.line", t("confirmed_by", { names: approval.confirmed.join(", ") })),
    ],
    age(approval.posted, now),
    moment(approval.expires, now),
  ];
  return table(["run:lead", "call:wide", "person", "needs", "waited", "expires"], runs.map(row));
}

function tickets(open, now) {
  const row = (ticket) => [
    [
      h("b.id", ticket.number),
      ticket.run && h("a", { href: `#/runs/${encodeURIComponent(ticket.run)}` }, t("see_run")),
    ],
    ticket.summary || named("ticket", ticket.kind),
    ticket.requester,
    ticket.team,
    holder(ticket),
    age(ticket.opened, now),
  ];
  return table(["ticket:lead", "about:wide", "person", "team", "owner", "waited"], open.map(row));
}

function doubts(open, now, field) {
  const row = ({ run, ticket }) => {
    const doubt = run?.[field];
    return [
      run ? [h("b", flowTitle(run.intent)), runLink(run.id)] : "–",
      doubt ? call(doubt) : ticket?.summary,
      doubt?.code ? named("code", doubt.code) : "–",
      ticket ? [h("b.id", ticket.number), " ", holder(ticket)] : t("still_trying"),
      age(doubt?.since ?? ticket.opened, now),
    ];
  };
  return table(["run:lead", "call:wide", "cause", "ticket", "waited"], open.map(row));
}

export function open(view, { signal }) {
  const body = h("div.stack");
  fill(view, heading("waiting"), body);
  return follow(body, "waiting", signal, ({ now, ...found }) => {
    const lists = [
      ["unknown", (rows) => doubts(rows, now, "unknown")],
      ["undos", (rows) => doubts(rows, now, "undo")],
      ["approvals", (rows) => approvals(rows, now)],
      ["tickets", (rows) => tickets(rows, now)],
      ["set_aside", (rows) => tickets(rows, now)],
    ];
    const isEmpty = ([name]) => !found[name].total;
    return lists
      .toSorted((one, other) => isEmpty(one) - isEmpty(other))
      .map(([name, draw]) => listing(name, found[name], draw));
  });
}
