"""The journal's events as spans. Each follows from one event alone, so any replica can add to a run's trace.

They name flows, steps, tools and outcomes, and never a person, an argument, a result or a line of the trace.
"""

from collections.abc import Iterator

from msgspec import Struct

from sayso.bot import journal
from sayso.bot.monitoring.tally import ANSWERS, OK, breach_of
from sayso.tools.calls import Ok


class Span(Struct):
    name: str
    start: float
    end: float
    attributes: dict[str, str | bool | float]
    failure: str = ""
    outgoing: bool = False
    root: bool = False


def spans_of(event: journal.Event) -> Iterator[Span]:
    at = event.at
    match event:
        case journal.Called():
            code = OK if isinstance(event.outcome, Ok) else event.outcome.code.value
            attributes = _flow(event) | {"step": event.step, "tool": event.tool, "effect": event.effect.value}
            attributes |= {"outcome": type(event.outcome).__name__.lower(), "code": code, "cached": event.cached}
            failure = "" if code == OK or code in ANSWERS else code
            yield Span(f"call {event.tool}", at - event.milliseconds / 1000, at, attributes, failure, outgoing=True)
        case journal.Computed():
            attributes = _flow(event) | {"step": event.step, "function": event.function}
            failure = event.failure.value if event.failure else ""
            yield Span(f"function {event.function}", at - event.milliseconds / 1000, at, attributes, failure)
        case journal.Consulted():
            failure = event.failure.code.value if event.failure else ""
            yield Span("ask the model", at - event.milliseconds / 1000, at, {}, failure, outgoing=True)
        case journal.Rested() if event.version:
            attributes = _flow(event) | {"status": event.status.value}
            yield Span(f"work until {event.status}", min(event.woke, at), at, attributes)
            if end := event.end:
                attributes = attributes | {"reflected": end.reflected}
                yield Span(f"run {event.intent}", min(end.began, at), at, attributes, breach_of(event), root=True)
        case journal.Started() if event.layer:
            yield Span("understand", at, at, {"layer": str(event.layer), "confidence": event.confidence})
        case journal.Decided():
            yield Span("confirm" if event.approved else "reject", at, at, {})
        case journal.Chose():
            yield Span(f"choose {event.tool}", at, at, {"step": event.step, "tool": event.tool})
        case journal.Reflected():
            miss = event.miss
            attributes = {"subject": event.subject, "score": miss.score, "threshold": miss.threshold}
            yield Span(f"check {miss.measure}", at, at, attributes, "check_failed")
        case journal.Settled():
            yield Span("settle", at, at, {"happened": event.happened})
        case _:
            pass


def _flow(event: journal.Called | journal.Computed | journal.Rested) -> dict[str, str | bool | float]:
    return {"intent": event.intent, "version": event.version}
