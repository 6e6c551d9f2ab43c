"""One run, in full."""

from sayso.agents.flow import Flow
from sayso.bot import journal
from sayso.bot.journal import Event
from sayso.bot.runs import searching, summing
from sayso.bot.runs.graph import Walk
from sayso.bot.runs.shapes import Call, Detail, Line, Summary
from sayso.bot.runs.sources import Sources
from sayso.bot.store.paging import tail_all
from sayso.tools.calls import Ok, Unknown
from sayso.tools.spec import Effect


async def events_of(sources: Sources, id: str) -> tuple[Summary, list[Event]]:
    """`id` may be the end of one. Raises Refusal."""
    if not id or not await sources.store.tail(run=id, limit=1):
        id = await searching.resolve(sources, id)
    events = [event async for entry in tail_all(sources.store, run=id) for event in journal.events_of(entry)]
    if not any(isinstance(event, journal.Started | journal.Rested) for event in events):
        raise sources.refusal(f"There is no run {id}. It may be archived.", f"找不到运行 {id}，可能已归档。")
    run = Summary(id, events[0].at, events[0].at)
    for event in events:
        summing.add(run, event)
    return run, events


async def show(sources: Sources, id: str) -> Detail:
    """`id` may be the end of one. Raises Refusal."""
    run, events = await events_of(sources, id)
    flows = {}
    for event in events:
        if isinstance(event, journal.Started | journal.Invoked) and event.version not in flows:
            record = await sources.store.get(f"flow/{event.version}")
            if flow := record and Flow.unpin(event.intent, record.body):
                flows[event.version] = flow
    writes = [name for name, tool in sources.workspace.tools.items() if tool.writes]
    walk = Walk(flows, writes + [event.tool for event in events if isinstance(event, journal.Intended)])
    calls = _calls([(walk.take(event), event) for event in events])
    flow = flows.get(run.version) or sources.workspace.flows.get(run.intent)
    said = await sources.words(run.person, run.message)
    started = next((event for event in events if isinstance(event, journal.Started)), None)
    return Detail(
        run,
        title_of(flow),
        sources.veiling.request(said, run.intent, run.slots.values()) or None,
        started.layer if started else "",
        started.confidence if started else 1,
        walk.graph(run),
        calls,
        [Line(each.at, summing.mark_of(each), text) for each in events if (text := each.human_readable_trace)],
    )


def title_of(flow: Flow | None) -> dict[str, str]:
    title = (flow and flow.spec.title) or {}
    return {"en": title} if isinstance(title, str) else title


def _calls(events: list[tuple[str, Event]]) -> list[Call]:
    calls: list[Call] = []
    approvers: dict[tuple[str, str], list[str]] = {}
    confirmed: list[str] = []
    for node, event in events:
        match event:
            case journal.Carded():
                confirmed = approvers[node, event.tool] = []
            case journal.Decided(approved=True):
                confirmed.append(event.person)
            case journal.Settled():
                for call in calls:
                    if call.outcome == "unknown" and call.happened is None:
                        call.happened, call.settled_by = event.happened, event.by
            case journal.Called(outcome=outcome):
                call = Call(node, event.tool, event.effect, event.at, event.milliseconds, event.args, "ok")
                call.cached = event.cached
                if isinstance(outcome, Ok):
                    call.output = outcome.output
                else:
                    call.outcome = "unknown" if isinstance(outcome, Unknown) else "failed"
                    call.code, call.detail = outcome.code, outcome.detail
                if event.effect is not Effect.READ:
                    call.approvers = approvers.get((node, event.tool), [])
                    if isinstance(outcome, Ok):  # The step's next item may need no card.
                        approvers.pop((node, event.tool), None)
                calls.append(call)
            case _:
                pass
    return calls
