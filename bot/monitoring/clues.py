"""Where to look first: the runs that fail most, what has changed, and how the systems behind them are."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec import Struct

from sayso.bot.monitoring import history
from sayso.bot.monitoring.figures import OF_TOOLS, Figure, share_of
from sayso.bot.monitoring.spec import QUEUE_AGE
from sayso.bot.monitoring.tally import Of, Row, Tally
from sayso.bot.monitoring.trends import WHOLE, WINDOW, Trouble
from sayso.bot.services import Services
from sayso.core.json import JsonObject
from sayso.tools.calls import Code
from sayso.tools.connectors import Connector
from sayso.tools.language.voice import Voice

_MOST = 3
_PROBE_SECONDS = 3
_EVIDENCE: Mapping[str, Of] = {
    Figure.INPUT_COMPLIANCE: Of.CALL,
    Figure.TOOL_SUCCESS: Of.CALL,
    Figure.OUTPUT_FULFILMENT: Of.FAULT,
    Figure.INTENT_ACCURACY: Of.FEEDBACK,
    Figure.REFLECTION_RATE: Of.REFLECTED,
    Figure.TRACE_COVERAGE: Of.UNTRACED,
}


class Edition(Struct, frozen=True, array_like=True):
    """A tool or a flow as it was last loaded."""

    mark: history.Mark
    at: float
    change: str = ""
    """What differed from the one before: "binding" or "definition". Empty for the first."""


class Known(Struct, frozen=True):
    """What a turn has that is not in the store's history."""

    editions: Mapping[str, Edition]
    unfiled: Tally


def note_editions(editions: dict[str, Edition], marks: Mapping[str, history.Mark], at: float) -> None:
    for name in editions.keys() - marks.keys():
        del editions[name]
    for name, mark in marks.items():
        if (known := editions.get(name)) is None:
            editions[name] = Edition(mark, at)
        elif known.mark != mark:
            editions[name] = Edition(mark, at, "definition" if known.mark[1] == mark[1] else "binding")


def title(services: Services, subject: str, voice: Voice) -> str:
    flow = services.workspace.flows.get(subject)
    return (flow and flow.title.render({}, voice)) or subject


async def gather(
    services: Services, signal: str, troubles: Sequence[Trouble], known: Known, voice: Voice
) -> JsonObject:
    """Lines in words, under `runs`, `changes` and `systems`."""
    since = min(each.since for each in troubles)
    tally = await history.read(services.store, since)
    lately = await history.read(services.store, max(since, services.clock.now() - WINDOW))
    for each in (tally, lately):
        each.merge(known.unfiled)

    def say(phrase: str, /, **values: object) -> str:
        return services.workspace.phrases[f"incident_{phrase}"].text(values, voice)

    subjects, place = [each.subject for each in troubles if each.subject != WHOLE], 4 if signal in OF_TOOLS else 1
    part = Tally({key: row for key, row in tally.rows.items() if key[place] in subjects or not subjects})
    failing = _failing(part, signal)
    runs = [
        say("runs", flow=title(services, intent, voice), count=count, run=run, reason=_reason(services, cause, voice))
        for intent, cause, count, run in failing
    ]
    intents = [intent for intent, *_ in failing]
    if signal == QUEUE_AGE:
        tools = _heaviest(tally, lambda _, row: int(row.milliseconds))
        systems = [say("pool", seconds=tally.queue_age or 0, use=round(100 * (tally.pool_use or 0)))]
        systems += [say("slow", name=name, seconds=_seconds(tally, name)) for name in tools]
    else:
        flows = filter(None, map(services.workspace.flows.get, intents))
        within = {each.intent for flow in flows for each in (flow, *flow.callees)}
        tools = _heaviest(tally, lambda intent, row: sum(row.outcomes[each] for each in row.latest if intent in within))
        tools = subjects[:_MOST] if signal in OF_TOOLS and subjects else tools
        systems = await _systems(services, tools, lately, say, own=signal != Figure.TOOL_SUCCESS)
    editions = {name: known.editions[name] for name in (*tools, *intents) if name in known.editions}
    return {"runs": runs, "changes": _changes(services, editions, voice, say), "systems": systems}


def _changes(services: Services, editions: Mapping[str, Edition], voice: Voice, say: Callable[..., str]) -> list[str]:
    """The latest first, and those of one edit in one line."""
    names: dict[tuple[float, str], list[str]] = {}
    for name, edition in editions.items():
        names.setdefault((edition.at, edition.change), []).append(title(services, name, voice))
    return [
        say("change", names=names[at, change], change=change, at=services.moment(at).isoformat())
        for at, change in sorted(names, reverse=True)[:_MOST]
    ]


async def _systems(
    services: Services, names: Sequence[str], tally: Tally, say: Callable[..., str], *, own: bool
) -> list[str]:
    """The connectors of these tools, their fallbacks and, with `own`, the tools themselves."""
    workspace, lines = services.workspace, []
    tools = [workspace.tools[name] for name in names if name in workspace.tools]
    used = {name: each for name, each in workspace.connectors.items() if any(t.spec.connector == name for t in tools)}
    answers = await asyncio.gather(*(_answers(services, *each) for each in used.items()))

    def worked(among: Collection[str]) -> dict[str, int]:
        share = share_of(Figure.TOOL_SUCCESS, Tally({key: row for key, row in tally.rows.items() if key[4] in among}))
        return {"worked": share.count, "of": share.of}

    for name, answered in zip(used, answers, strict=True):
        others = {each.name for each in workspace.tools.values() if each.spec.connector == name} - set(names)
        lines.append(say("system", name=name, answers=answered, **worked(others)))
    for tool in tools:
        if own:
            lines.append(say("tool", name=tool.name, stands_in="", **worked([tool.name])))
        if tool.fallback:
            lines.append(say("tool", name=tool.fallback.name, stands_in=tool.name, **worked([tool.fallback.name])))
    return lines


def _failing(tally: Tally, signal: str) -> list[tuple[str, str, int, str]]:
    """The commonest ways to fail: an intent, a cause, how often, and the latest such run."""
    counts, latest = Counter[tuple[str, str]](), dict[tuple[str, str], str]()
    for (of, intent, *_), row in tally.rows.items():
        for cause, run in row.latest.items() if of is _EVIDENCE.get(signal) and intent else ():
            if of is not Of.CALL or (cause == Code.BAD_INPUT) == (signal == Figure.INPUT_COMPLIANCE):
                counts[intent, cause] += row.outcomes[cause]
                latest[intent, cause] = max(run, latest.get((intent, cause), ""))
    return [(*kind, count, latest[kind]) for kind, count in counts.most_common(_MOST)]


def _heaviest(tally: Tally, weigh: Callable[[str, Row], int]) -> list[str]:
    """Tools, by a weight of each intent's calls."""
    weights = Counter[str]()
    for (of, intent, *_, tool), row in tally.rows.items():
        if of is Of.CALL:
            weights[tool] += weigh(intent, row)
    return [tool for tool, _ in (+weights).most_common(_MOST)]


def _seconds(tally: Tally, tool: str) -> str:
    return f"{(tally.only(tool=tool).sum(Of.CALL).quantile(0.95) or 0) / 1000:.3g}"


def _reason(services: Services, cause: str, voice: Voice) -> str:
    phrase = f"reason_{cause}" if cause in set(Code) else "incident_rated_wrong"
    return services.workspace.words(phrase, voice.language)


async def _answers(services: Services, name: str, connector: Connector) -> bool:
    try:
        troubles = await asyncio.wait_for(connector.probe(services.context()), _PROBE_SECONDS)
    except Exception as error:
        troubles = [type(error).__name__]
    for trouble in troubles:
        services.log.warning("connector needs attention", connector=name, error=trouble)
    return not troubles
