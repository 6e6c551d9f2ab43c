"""How a turn that was played again differs from the recorded one."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import zip_longest

import msgspec
from msgspec import Struct

from sayso.bot.journal import Called, Chose, Computed, Event, Invoked, Reflected, Rested, Started
from sayso.bot.rollouts.status import Aspect, Change
from sayso.bot.rollouts.tape import Gap, Tape, Wait
from sayso.core.json import Json
from sayso.core.messages import Kind, Message
from sayso.tools import masking
from sayso.tools.calls import Code, Ok
from sayso.tools.files.attached import is_file

NOTHING = "(nothing)"
HIDDEN = "(personal, so not shown)"
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
# A step that asks the clock is not played at quite the moment at which it ran.
_SAME_SECONDS = 2
_MOST_LINES = 6
_LONGEST_LINE = 300


class Take(Struct):
    """A turn, as it was or as it would be."""

    tape: Tape
    events: list[tuple[str, Event]]
    lacking: str = ""
    """The tool for which there was no result."""
    keys: Collection[str] = ()
    """Those of writes, in either. They are new each time."""


def alike(one: Json, other: Json, keys: Collection[str]) -> bool:
    if one == other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        if is_file(one) and is_file(other) and "-" in one["id"]:  # One that a run has made has the run's id in its own.
            return bool(one["name"] == other["name"])
        return one.keys() == other.keys() and all(alike(one[name], other[name], keys) for name in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(alike(*pair, keys) for pair in zip(one, other, strict=True))
    if not (isinstance(one, str) and isinstance(other, str)):
        return False
    if _TIME.match(one) and _TIME.match(other):
        try:
            return abs(datetime.fromisoformat(one) - datetime.fromisoformat(other)).total_seconds() < _SAME_SECONDS
        except (ValueError, TypeError):
            return False
    return one in keys and other in keys


def between(was: Take, would: Take) -> list[Change]:
    """Where the replay could not go on, only what differs before that."""
    run, intent = next(
        (
            (run, each.intent)
            for take in (was, would)
            for run, each in take.events
            if isinstance(each, Started | Rested)
        ),
        ("", ""),
    )
    found = _understanding(was, would) or list(_rest(was, would))
    run = run if run in was.tape.events else ""
    return [Change(was.tape.at, run, intent, aspect, *map(masking.mask, pair)) for aspect, *pair in found]


def _understanding(was: Take, would: Take) -> list[tuple[Aspect, str, str]]:
    def requests(take: Take) -> list[list[Json]]:
        slots = {run: event.slots for run, event in take.events if isinstance(event, Rested)}
        return [[each.intent, slots.get(run, {})] for run, each in take.events if isinstance(each, Started)]

    def written(found: list[list[Json]]) -> str:
        return "; ".join(f"{intent} {_values(slots)}".strip() for intent, slots in found) or "no request"

    before, after = requests(was), requests(would)
    # A run that stops short has not come to the same slots.
    same = alike(before, after, ()) or (would.tape.gap and [*map(_first, before)] == [*map(_first, after)])
    if same or would.tape.gap in (Gap.LIST, Gap.FILE):
        return []
    return [(Aspect.UNDERSTANDING, written(before), written(after))]


def _first(pair: list[Json]) -> Json:
    return pair[0]


def _rest(was: Take, would: Take) -> Iterator[tuple[Aspect, str, str]]:
    gap, before, after = would.tape.gap, _steps(was), _steps(would)
    if gap:
        # The call that it lacked is the last that counts, and how that went is not known.
        last = next((index for index, each in enumerate(after) if _has_stumbled(each, would.lacking)), -1)
        before, after = before[: last + 1], after[: last + 1]
    names = [[_name(each, outcome=not gap) for each in steps] for steps in (before, after)]
    if not gap:
        for line, take in zip(names, (was, would), strict=True):
            line += [event.status.replace("_", " ") for _, event in take.events if type(event) is Rested]
    if names[0] != names[1]:
        yield Aspect.STEPS, " → ".join(names[0]) or NOTHING, " → ".join(names[1]) or NOTHING
    for one, other in zip(before, after, strict=False):
        if not (isinstance(one, Called) and isinstance(other, Called) and one.tool == other.tool):
            continue
        if differing := [
            name for name in one.args | other.args if not alike(one.args.get(name), other.args.get(name), would.keys)
        ]:
            pair = (f"{one.tool} {_values({name: each.args.get(name) for name in differing})}" for each in (one, other))
            yield Aspect.ARGUMENTS, next(pair), next(pair)
            break
    if gap:
        return
    if (cards := _cards(was.tape.after)) != (others := _cards(would.tape.after)):
        yield Aspect.APPROVALS, cards, others
    words = _words(was, traced=names[0] == names[1]), _words(would, traced=names[0] == names[1])
    if words[0] != words[1]:
        hidden = was.tape.personal or would.tape.personal
        yield Aspect.WORDS, *((HIDDEN, HIDDEN) if hidden else (_only(*words), _only(*reversed(words))))


def _steps(take: Take) -> list[Called | Computed | Invoked]:
    return [event for _, event in take.events if isinstance(event, Called | Computed | Invoked)]


def _has_stumbled(step: Event, tool: str) -> bool:
    return isinstance(step, Called) and step.tool == tool and getattr(step.outcome, "code", None) is Code.NOT_FOUND


def _name(step: Called | Computed | Invoked, *, outcome: bool) -> str:
    if isinstance(step, Invoked):
        return step.intent
    if isinstance(step, Computed):
        return f"{step.function} ({step.failure})" if step.failure and outcome else step.function
    return step.tool if isinstance(step.outcome, Ok) or not outcome else f"{step.tool} ({step.outcome.code})"


def _values(named: Json) -> str:
    return " ".join(f"{name}={msgspec.json.encode(value).decode()[:_LONGEST_LINE]}" for name, value in named.items())


def _cards(waits: Sequence[Wait]) -> str:
    needs = (need for each in waits for need in each.needs or ())
    written = (
        f"{need.count} × {need.by}{need.scope and '@' + need.scope}{' (may be the requester)' * need.may_be_requester}"
        for need in needs
    )
    return ", ".join(written) or "no card"


def _words(take: Take, *, traced: bool) -> list[str]:
    """A card has a copy for each approver. Which alternative was healthier, and why a check missed, is not recorded."""
    lines = [line for text in dict.fromkeys(map(_text, take.tape.said)) for line in text.splitlines()]
    trace = (event.human_readable_trace for _, event in take.events if not isinstance(event, Chose | Reflected))
    return [*lines, *filter(None, trace)] if traced else lines


def _text(message: Message) -> str:
    if message.kind is Kind.CARD:  # Its last line has its code.
        message = msgspec.structs.replace(message, blocks=message.blocks[:-1])
    attached = [*(f"[{each.label}]" for each in message.buttons), *(f"<{each.name}>" for each in message.files)]
    return "\n".join(filter(None, (message.plain(), " ".join(attached))))


def _only(lines: list[str], others: list[str]) -> str:
    own = [each for each in lines if each not in others]
    if not own and sorted(lines) == sorted(others):
        own = [one for one, other in zip_longest(lines, others) if one != other]
    return "\n".join(each[:_LONGEST_LINE] for each in dict.fromkeys(own[:_MOST_LINES])) or NOTHING
