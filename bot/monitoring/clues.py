"""Where to look first: the runs that fail most, what has changed, and how the systems behind them are."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from sayso.bot.monitoring import history
from sayso.bot.monitoring.figures import OF_TOOLS, Figure, share_of
from sayso.bot.monitoring.spec import QUEUE_AGE
from sayso.bot.monitoring.tally import Of, Tally
from sayso.bot.monitoring.trends import WHOLE, Trouble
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
    workspace, tally = services.workspace, await history.read(services.store, min(each.since for each in troubles))
    tally.merge(known.unfiled)
    subjects = [each.subject for each in troubles if each.subject != WHOLE]
    place = 4 if signal in OF_TOOLS else 1
    part = Tally({key: row for key, row in tally.rows.items() if key[place] in subjects or not subjects})

    def say(phrase: str, /, **values: object) -> str:
        return workspace.phrases[f"incident_{phrase}"].text(values, voice)

    runs = [
        say("runs", flow=title(services, intent, voice), count=count, run=run, reason=_reason(services, cause, voice))
        for intent, cause, count, run in _failing(part, signal)
    ]
    tools = subjects[:_MOST] if signal in OF_TOOLS and subjects else _suspects(part, signal)
    changes = [
        say("change", name=title(services, name, voice), change=each.change, at=services.moment(each.at).isoformat())
        for name in dict.fromkeys([*tools, *subjects][:_MOST])
        if (each := known.editions.get(name))
    ]
    systems = []
    if signal == QUEUE_AGE:
        systems.append(say("pool", seconds=tally.queue_age or 0, use=round(100 * (tally.pool_use or 0))))
        systems += [say("slow", name=name, seconds=_seconds(tally, name)) for name in tools]
    specs = [workspace.tools[name].spec for name in tools if name in workspace.tools]
    names = list(dict.fromkeys(spec.connector for spec in specs if spec.connector in workspace.connectors))
    answers = await asyncio.gather(*(_answers(services, name, workspace.connectors[name]) for name in names if name))
    for name, answered in zip(names, answers, strict=True):
        others = {each.name for each in workspace.tools.values() if each.spec.connector == name} - set(tools)
        share = share_of(Figure.TOOL_SUCCESS, Tally({key: row for key, row in tally.rows.items() if key[4] in others}))
        systems.append(say("system", name=name, answers=answered, worked=share.count, of=share.of))
    for name in tools if signal != QUEUE_AGE else ():
        share, tool = share_of(Figure.TOOL_SUCCESS, tally.only(tool=name)), workspace.tools.get(name)
        if signal != Figure.TOOL_SUCCESS:
            systems.append(say("tool", name=name, worked=share.count, of=share.of, stands_in=""))
        if tool and tool.fallback:
            share = share_of(Figure.TOOL_SUCCESS, tally.only(tool=tool.fallback.name))
            systems.append(say("tool", name=tool.fallback.name, worked=share.count, of=share.of, stands_in=name))
    return {"runs": runs, "changes": changes, "systems": systems}


def _failing(tally: Tally, signal: str) -> list[tuple[str, str, int, str]]:
    """The commonest ways to fail: an intent, a cause, how often, and the latest such run."""
    counts, latest = Counter[tuple[str, str]](), dict[tuple[str, str], str]()
    for (of, intent, *_), row in tally.rows.items():
        for cause, run in row.latest.items() if of is _EVIDENCE.get(signal) and intent else ():
            if of is not Of.CALL or (cause == Code.BAD_INPUT) == (signal == Figure.INPUT_COMPLIANCE):
                counts[intent, cause] += row.outcomes[cause]
                latest[intent, cause] = max(run, latest.get((intent, cause), ""))
    return [(*kind, count, latest[kind]) for kind, count in counts.most_common(_MOST)]


def _suspects(tally: Tally, signal: str) -> list[str]:
    """The tools that failed most or, for a queue, that held workers longest."""
    weights = Counter[str]()
    for (of, *_, tool), row in tally.rows.items() if signal == QUEUE_AGE or signal in _EVIDENCE else ():
        if of is Of.CALL:
            weights[tool] += (
                int(row.milliseconds) if signal == QUEUE_AGE else sum(map(row.outcomes.__getitem__, row.latest))
            )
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
