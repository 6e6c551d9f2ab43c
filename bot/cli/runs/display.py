"""How `sayso runs` looks. Any text may be a stranger's, so each goes through `styled`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import msgspec
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sayso.bot.cli.screen import MARKS
from sayso.bot.cli.screen import styled as styled
from sayso.bot.monitoring.figures import Figures, Share
from sayso.bot.runs.shapes import Call, Detail, Finding, Node, NodeState, Open, Page, Question, State, Waiting, Written
from sayso.bot.runs.sources import Sources
from sayso.bot.tickets.opening import OpenTicket, number
from sayso.core.json import Json, JsonObject
from sayso.core.messages import shortened
from sayso.tools.approval import Need

Sheet: TypeAlias = Iterator[RenderableType]
_Row: TypeAlias = Sequence[str | Text]

_COLOURS = {State.DONE: "green", State.FAILED: "red", State.ESCALATED: "magenta", State.CANCELLED: "dim"}
_NODES = {
    NodeState.DONE: ("●", "green"),
    NodeState.SKIPPED: ("·", "dim"),
    NodeState.FAILED: ("✗", "bold red"),
    NodeState.UNKNOWN: ("?", "bold yellow"),
    NodeState.WAITING: ("◌", "bold yellow"),
    NodeState.STOPPED: ("■", "bold yellow"),
    NodeState.UNREACHED: ("○", "dim"),
}
_LONGEST_VALUE = 300
_LONGEST_CELL = 160


class Verbatim(Text):
    """It is to be copied, so no line of it is broken."""


def page(sources: Sources, page: Page) -> Sheet:
    if not page.runs:
        yield Text("No run matches.")
        return
    rows = (
        (
            _run(run.id),
            _time(sources, run.started),
            run.person,
            run.intent or "(stopped by the gateway)",
            _status(run.status),
            _pairs(run.slots) or run.line,
        )
        for run in page.runs
    )
    yield _table(("Run", "Started", "Person", "Intent", "Status", "About"), rows, fixed=2)
    more = f" For more, add --cursor {page.cursor}." if page.cursor else ""
    yield Text(f"\n{len(page.runs)} of {page.total:,}.{more} For one in full: sayso runs show RUN", "dim")


def detail(sources: Sources, detail: Detail, full: bool) -> Sheet:
    run = detail.run
    yield Text("  ").join([styled(run.intent or "(stopped by the gateway)", "bold"), _status(run.status)])
    facts = {
        "Run": f"{run.id}, flow version {run.version[:8]}" if run.version else run.id,
        "Asked": f"{_time(sources, run.started, '%Y-%m-%d %H:%M:%S')} by {run.person}",
        "Message": detail.said and f"{detail.said}  ({detail.layer or 'correction'}, {detail.confidence:.0%})",
        "Slots": _pairs(run.slots),
        "Waits for": run.approval and _needs(run.approval.needs, run.approval.confirmed),
        "Cause": run.code and f"{run.code}: {run.failure}".removesuffix(": "),
    }
    yield _table(None, ((Text(label, "cyan"), value) for label, value in facts.items() if value))
    if nodes := detail.graph.nodes:
        shown = [node for node in nodes if full or node.state not in (NodeState.SKIPPED, NodeState.UNREACHED)]
        yield _heading("Flow")
        yield _table(None, (_node(node, node.id == detail.graph.failing) for node in shown))
        if hidden := len(nodes) - len(shown):
            yield Text(f"{hidden} more skipped or not reached. --full shows them.", "dim")
    if detail.calls:
        yield _heading("Calls")
        for call in detail.calls:
            yield from _call(sources, call, full)
    if detail.trace:
        yield _heading("Trace")
        lines = (
            (Text(_time(sources, line.at, "%H:%M:%S"), "dim"), Text(line.mark, MARKS[line.mark]), styled(line.text))
            for line in detail.trace
        )
        yield _table(None, lines, fixed=2)


def _node(node: Node, failing: bool) -> _Row:
    sign, style = _NODES[node.state]
    name = node.id.rpartition("/")[2]
    place = Text.assemble(
        ("│ " * node.depth, "dim"), (f"{sign} ", style), styled(name.replace("_", "step ", name[0] == "_"))
    )
    note = "" if node.state is NodeState.DONE else node.state.value
    if failing:
        note = "← outcome unknown" if node.state is NodeState.UNKNOWN else f"← {note} here"
        note = "← handed over here" if node.kind == "escalate" else note
    what = Text.assemble((f"{node.kind} ", "dim"), styled(node.label))
    return place, what, _milliseconds(node.milliseconds or None), Text(note, style)


def _call(sources: Sources, call: Call, full: bool) -> Sheet:
    style = {"ok": "green", "failed": "red", "unknown": "yellow"}[call.outcome]
    notes = [_time(sources, call.at, "%H:%M:%S"), "cached" if call.cached else _milliseconds(call.milliseconds)]
    if call.approvers:
        notes.append(f"approved by {', '.join(call.approvers)}")
    if call.happened is not None:
        notes.append(f"{'happened' if call.happened else 'did not happen'}, says {call.settled_by}")
    yield Text("  ").join([styled(call.tool, "bold"), Text(call.outcome, style), styled(" · ".join(notes), "dim")])
    result = _json(call.output, full) if call.outcome == "ok" else styled(f"{call.code} {call.detail}", style)
    rows = [(Text("in", "cyan"), _json(call.input, full)), (Text("out", "cyan"), result)]
    yield Padding(_table(None, rows), (0, 0, 0, 2), expand=False)


def waiting(sources: Sources, found: Waiting) -> Sheet:
    def ticket(each: OpenTicket) -> _Row:
        who = f"{each.owner} ({each.team})" if each.owner else each.team
        return each.number, _run(each.run), _time(sources, each.opened), each.requester, who, each.summary

    def doubt(each: Open) -> _Row:
        if each.ticket:
            return ticket(each.ticket)
        write = each.run and (each.run.unknown or each.run.undo)
        assert each.run and write
        about = f"{write.tool} {_pairs(write.args)} ({write.code})"
        return "", _run(each.run.id), _time(sources, write.since), each.run.person, "sayso is still trying", about

    approvals = [
        (
            _run(run.id),
            _time(sources, card.expires),
            run.person,
            _needs(card.needs, card.confirmed),
            f"{card.tool} {_pairs(run.slots or card.args)}",
        )
        for run in found.approvals
        if (card := run.approval)
    ]
    columns = ("Ticket", "Run", "Since", "Person", "With", "About")
    sections: list[tuple[str, Sequence[str], Sequence[_Row]]] = [
        ("Unknown outcomes", columns, list(map(doubt, found.unknown))),
        ("Hanging undos", columns, list(map(doubt, found.undos))),
        ("Events set aside", columns, list(map(ticket, found.set_aside))),
        ("Waiting approvals", ("Run", "Expires", "Person", "Needs", "Write"), approvals),
        ("Open tickets", columns, list(map(ticket, found.tickets))),
    ]
    for title, names, rows in sections:
        if rows:
            yield _heading(f"{title} ({len(rows)})")
            yield _table(names, rows, fixed=names.index("Person"))
    if not any(rows for _, _, rows in sections):
        yield Text("Nothing waits.")


def figures(sources: Sources, figures: Figures, since: float) -> Sheet:
    start = _time(sources, since, "%Y-%m-%d %H:%M")
    if not (figures.runs or figures.steps):
        yield Text(f"Nothing has run since {start}.")
        return
    ended = ", ".join(f"{count} {status}" for status, count in figures.runs.items())
    rate = figures.per_minute(max(60, sources.now - since))
    facts = {
        "Runs": f"{ended or 'none ended'} since {start}; {rate:.3g} a minute",
        "Reply": f"p50 {_milliseconds(figures.reply_p50)}, p95 {_milliseconds(figures.reply_p95)}",
        **{figure.replace("_", " ").capitalize(): _share(share) for figure, share in figures.shares.items()},
    }
    yield _table(None, ((Text(label, "cyan"), value) for label, value in facts.items()))
    yield Text()
    rows = (
        (
            step.intent,
            Text(step.version[:6], "dim"),
            f"{step.step}: {step.tool}" if step.step.lstrip("_0123456789") else step.tool,
            Text(_share(step.success), "red" if step.failures else "green"),
            _milliseconds(step.p50),
            _milliseconds(step.p95),
            ", ".join(f"{count} {code}" for code, count in step.failures.items()),
        )
        for step in figures.steps
    )
    yield _table(("Flow", "Version", "Step", "Success", "p50", "p95", "Failures"), rows, fixed=0)


def findings(sources: Sources, found: list[Finding]) -> Sheet:
    if not found:
        yield Text("There are no findings.")
        return
    rows = (
        (
            f"{each.count}×",
            _time(sources, each.last),
            each.source,
            each.subject,
            Text("\n").join(styled(text, style) for text, style in ((each.text, ""), (each.mend, "dim")) if text),
            Text(" ").join(map(_run, each.runs[:2])),
        )
        for each in found
    )
    yield _table(("", "Last", "From", "Where", "What", "Runs"), rows, fixed=3)


def questions(sources: Sources, found: list[Question]) -> Sheet:
    if not found:
        yield Text("No message was misunderstood, unanswered or badly answered.")
        return
    rows = (
        (
            Text(each.id, "cyan"),
            f"{each.count}×",
            _time(sources, each.last),
            each.kind,
            each.text,
            styled(f"now an example of {each.taught}", "green") if each.taught else ", ".join(each.intents),
        )
        for each in found
    )
    yield _table(("Id", "", "Last", "Kind", "Message", "Intent"), rows, fixed=3)
    yield Text("\nTo make one an example: sayso runs teach ID INTENT", "dim")


def written(written: Written, done: str) -> Sheet:
    yield Verbatim(styled(f"{written.problem}\n\n{written.text.rstrip()}" if written.problem else done).plain)


def _table(columns: Sequence[str] | None, rows: Iterable[_Row], fixed: int = 1) -> Table:
    """The first `fixed` columns are never broken. A cell that is plain text is put on one line, and cut if long."""
    table = Table(*columns or (), box=None, show_header=bool(columns), header_style="bold", padding=(0, 2, 0, 0))
    table.pad_edge = False
    for row in rows:
        table.add_row(
            *(styled(shortened(" ".join(c.split()), _LONGEST_CELL)) if isinstance(c, str) else c for c in row)
        )
    for place, column in enumerate(table.columns):
        column.no_wrap, column.overflow = place < fixed, "fold"
    return table


def _heading(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def _run(id: str) -> Text:
    return styled(number(id), "cyan")


def _status(status: State) -> Text:
    return Text(status, _COLOURS.get(status, "yellow"))


def _time(sources: Sources, at: float, form: str = "%m-%d %H:%M") -> str:
    return sources.workspace.moment(at).strftime(form)


def _milliseconds(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value / 1000:.1f} s" if value >= 1000 else f"{value:.0f} ms" if value >= 10 else f"{value:.1f} ms"


def _share(share: Share) -> str:
    return "no data" if share.value is None else f"{share.value:.1%} of {share.of}"


def _needs(needs: Sequence[Need], confirmed: list[str]) -> str:
    wanted = ", ".join(f"{need.count} × {need.by}" if need.count > 1 else need.by for need in needs)
    return f"{wanted} (has {', '.join(confirmed)})" if confirmed else wanted


def _pairs(values: JsonObject) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items() if isinstance(value, str | int | float))


def _json(value: Json, full: bool) -> Text:
    text = msgspec.json.format(msgspec.json.encode(value), indent=2 if full else 0).decode()
    return styled(text if full else shortened(text, _LONGEST_VALUE))
