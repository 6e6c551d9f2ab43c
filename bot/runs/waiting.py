"""What waits for a person."""

import sqlite3

import msgspec

from sayso.bot.runs import index
from sayso.bot.runs.filing import SUMMARY
from sayso.bot.runs.shapes import Open, State, Summary, Waiting
from sayso.bot.runs.sources import Sources
from sayso.bot.tickets import opening


async def waiting(sources: Sources) -> Waiting:
    tickets = sorted([each async for each in opening.all_open(sources.store)], key=lambda each: each.opened)
    await index.catch_up(sources)
    runs = await index.ask(sources, _runs, [each.run for each in tickets])
    found = Waiting([run for run in runs.values() if run.approval], [], [], [], [])
    for ticket in tickets:
        run = runs.get(ticket.run)
        ticket.summary = sources.veiling.details(ticket.summary) or (run.failure or run.line if run else "")
        if ticket.kind == "unknown":
            found.unknown.append(Open(run, ticket))
        elif ticket.kind == "undo":
            found.undos.append(Open(run, ticket))
        else:
            (found.set_aside if ticket.kind == "set_aside" else found.tickets).append(ticket)
    handed_over = {each.ticket.run for each in (*found.unknown, *found.undos) if each.ticket}
    for run in runs.values():
        if run.id not in handed_over and run.status in (State.IDLE, State.RUNNING) and (run.unknown or run.undo):
            (found.unknown if run.unknown else found.undos).append(Open(run, None))
    return found


def _runs(db: sqlite3.Connection, also: list[str]) -> dict[str, Summary]:
    rows = db.execute(
        "SELECT number, id, summary FROM runs WHERE waits = 1"
        " UNION SELECT number, id, summary FROM runs WHERE id IN (SELECT value FROM json_each(?)) ORDER BY number",
        (msgspec.json.encode(also).decode(),),
    )
    return {id: SUMMARY.decode(summary) for _, id, summary in rows}
