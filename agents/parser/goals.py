"""What a message says about one flow's slots."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from decimal import Decimal

from msgspec import Struct

from sayso.agents.agent import Agent
from sayso.agents.flow import Flow
from sayso.agents.parser.money import find_money
from sayso.agents.parser.numbers import find_numbers
from sayso.agents.parser.periods import Period, find_period
from sayso.agents.parser.periods.plans import Asked, Plan, find_plan
from sayso.agents.parser.placing import UNREAD, is_addition, place
from sayso.agents.parser.slots import UNPARSED, Dictionary, Mention, Span, overlap
from sayso.agents.parser.text import covered
from sayso.core.json import JsonObject

_EXCLUDED_BEFORE = re.compile(
    r"(?:\b(?:not|except(?: for)?|but|besides|beside|instead of|other than|next to|near)|除了?|不是) ?#?$", re.I
)
_EXCLUDED_AFTER = re.compile(r" ?(?:[以之]外|旁[边邊]|隔壁)")
_MOST_CHOICES = 5


class Calendar(Struct, frozen=True):
    """What "last night" and "last shift" are resolved against."""

    now: datetime
    shifts: Mapping[str, tuple[timedelta, timedelta]]
    night: tuple[timedelta, timedelta]


class Doubt(Struct, frozen=True, omit_defaults=True):
    """A slot that the message speaks of without settling."""

    choices: list[str] = []
    unknown: str = ""
    """What the person wrote, if it is not in the dictionary."""
    trouble: str = ""
    """What is wrong with a time or an amount."""


class Goal(Struct):
    flow: Flow
    slots: JsonObject = {}
    doubts: dict[str, Doubt] = {}
    span: Span | None = None
    """Where the text names the action, if that is known."""
    read: list[Span] = []
    """Where it names ids and times."""
    figures: list[Span] = []
    text: str = ""
    """The message, or the part of it that asks for this."""
    period: Period | None = None
    planned: list[Span] = []
    """Where it gives the times and the length of a stretch that the flow takes up."""
    loose: bool = False
    """It has a figure that could be for several slots, and was given to none."""


Dictionaries = Mapping[str, Dictionary | None]
"""An agent's, by type."""


def read_goal(
    text: str,
    flow: Flow,
    agent: Agent,
    dictionaries: Dictionaries,
    calendar: Calendar,
    match: re.Match[str] | None = None,
    asked: str | None = None,
) -> Goal:
    """`match` is where the text names the action, if that is known. `asked` is the slot that it answers, if any."""
    goal = Goal(flow, span=match.span() if match else None, text=text)
    if flow.looks_ahead is not None:
        goal.period = find_period(text, calendar.now, calendar.shifts, calendar.night, flow.looks_ahead)
    mentions = find_mentions(text, agent, dictionaries, goal.period)
    goal.read = [each.span for some in mentions.values() for each in some] + ([goal.period.span] if goal.period else [])
    groups = {name: match.span(name) for name, value in match.groupdict().items() if value} if match else {}
    if flow.described:
        _settle_described(goal, asked)
    if flow.plans:
        settle_plan(goal, calendar, {})
    for name, slot in flow.slots.items():
        kind = slot.spec.type
        span = groups.get(name) or ((0, len(text)) if name == asked or slot.alone else None)
        if span is None or slot.built_in in UNPARSED or name in flow.described or name in (flow.plans or ()):
            continue
        if kind in mentions:
            here = [each for each in mentions[kind] if overlap(each.span, span) and not _is_excluded(text, each)]
            if slot.spec.alike and (listed := dictionaries.get(kind)):
                here = [each for each in here if each.known or each.likely or listed.has_shape(each.value)]
            if slot.spec.nearest:
                start = goal.span[0] if goal.span else 0
                here = [each for each in here if each.span[0] >= start][:1] or here[-1:]
            _settle(goal, name, here, dictionaries.get(kind), cautious=flow.guarded)
        elif kind == "text":
            goal.slots[name] = text[slice(*span)]
        elif kind in ("since", "until"):
            _settle_period(goal, name, kind, calendar.now)
        else:
            _settle_figure(goal, name, kind, span, asked=name == asked)
    if flow.looks_ahead is None and any(
        not slot.spec.optional and name not in goal.slots for name, slot in flow.slots.items()
    ):
        # In "yesterday's order" the day says which thing is meant.
        goal.period = find_period(text, calendar.now, calendar.shifts, calendar.night)
        goal.read += [goal.period.span] if goal.period else []
    return goal


def find_mentions(
    text: str, agent: Agent, dictionaries: Dictionaries, period: Period | None
) -> dict[str, list[Mention]]:
    """By type. Words that are surely of one type are no near miss of another."""
    found = {name: kind.find(text, dictionaries.get(name)) for name, kind in agent.types.items()}
    if len(found) == 1 and period is None:
        return found
    times = [period.span] if period else []
    listed = [each.span for name, some in found.items() if dictionaries.get(name) for each in some if each.known]
    sure = [each.span for some in found.values() for each in some if each.known]

    def counts(name: str, mention: Mention) -> bool:
        if mention.known and dictionaries.get(name):
            return True
        return not any(overlap(mention.span, span) for span in times + (listed if mention.known else sure))

    return {name: [each for each in some if counts(name, each)] for name, some in found.items()}


def look_up(goal: Goal, dictionaries: Dictionaries) -> None:
    """Hold slots that were not typed by a person to their dictionaries."""
    for name, value in list(goal.slots.items()):
        if dictionary := dictionaries.get(goal.flow.slots[name].spec.type):
            del goal.slots[name]
            found = dictionary.find(value)
            whole = [each for each in found if not value[: each.span[0]].strip("# ") and each.span[1] == len(value)]
            _settle(goal, name, whole or [Mention(value[:50], (0, 0), known=False)], dictionary, cautious=True)


def _is_excluded(text: str, mention: Mention) -> bool:
    """As in "not A327" and "the one next to A327"."""
    start, end = mention.span
    return bool(_EXCLUDED_BEFORE.search(text, max(start - 16, 0), start) or _EXCLUDED_AFTER.match(text, end))


def _settle(goal: Goal, name: str, mentions: list[Mention], dictionary: Dictionary | None, *, cautious: bool) -> None:
    """For a write, anything short of a value's own name is asked about."""
    known = list(dict.fromkeys(each.value for each in mentions if each.known))
    strange = next((each for each in mentions if not each.known), None)
    if len(known) == 1 and not (strange and cautious and strange.likely != known[0]):
        goal.slots[name] = known[0]
    elif known:
        likely = [strange.likely] if strange and strange.likely and strange.likely not in known else []
        goal.doubts[name] = Doubt(
            [*known, *likely][:_MOST_CHOICES], strange.value if strange and not strange.likely else ""
        )
    elif strange and strange.likely:
        if cautious:
            goal.doubts[name] = Doubt([strange.likely])
        else:
            goal.slots[name] = strange.likely
    elif strange and dictionary:
        goal.doubts[name] = Doubt(
            dictionary.nearest(strange.value, _MOST_CHOICES) or choices(dictionary), strange.value
        )


def _settle_period(goal: Goal, name: str, end: str, now: datetime) -> None:
    if period := goal.period:
        trouble = period.doubt or ("future" if period.since > now and not goal.flow.looks_ahead else "")
        if not trouble:
            goal.slots[name] = getattr(period, end).isoformat()
        elif not any(doubt.trouble for doubt in goal.doubts.values()):
            goal.doubts[name] = Doubt(trouble=trouble)


def settle_plan(goal: Goal, calendar: Calendar, earlier: JsonObject, asked: Asked = Asked.NOTHING) -> None:
    """Fill both ends of the flow's stretch. What the text leaves out is as in the `earlier` slots of its request."""
    if not (names := goal.flow.plans):
        return
    now, own = calendar.now, goal.period and goal.period.span
    since, until = (
        datetime.fromisoformat(at).astimezone(now.tzinfo) if (at := earlier.get(name)) else None for name in names
    )
    # A length that another slot has taken is not this one's.
    text = covered(goal.text, [*(span for span in goal.read if span != own), *goal.figures], "\0")
    plan = find_plan(
        text,
        now,
        lambda words, sent: find_period(words, sent, calendar.shifts, calendar.night, future=True),
        Plan(since, until, []) if since else None,
        asked,
    )
    if plan is None:
        return
    for name in names:
        goal.slots.pop(name, None)
        goal.doubts.pop(name, None)
    goal.planned = plan.read
    if plan.until is None and not goal.flow.guarded:
        plan = plan._replace(until=plan.since + timedelta(hours=1 if plan.since.hour else 24))
    if plan.doubt == "length" and plan.since != now:
        # The start is kept, so that the answer need not name the day again.
        goal.slots[names[0]], goal.doubts[names[1]] = plan.since.isoformat(), Doubt(trouble=plan.doubt)
    elif plan.doubt:
        goal.doubts[names[0]] = Doubt(trouble=plan.doubt)
    else:
        goal.slots |= {name: at.isoformat() for name, at in zip(names, plan[:2], strict=True) if at}


def _settle_figure(goal: Goal, name: str, kind: str, span: Span, *, asked: bool) -> None:
    text, skip = goal.text, goal.read + goal.planned
    skip += goal.figures if goal.flow.described and kind != "currency" else []
    money = [] if kind == "number" else [each for each in find_money(text, skip) if overlap(each.span, span)]
    if kind == "currency":
        if money and money[0].currency:
            goal.slots[name] = money[0].currency
    elif money:
        rivals = (
            {each.amount for each in money if each.currency} if money[0].currency else {each.amount for each in money}
        )
        if money[0].ambiguous or (len(rivals) > 1 and goal.flow.guarded):
            goal.doubts[name] = Doubt(trouble="amount")
        else:
            goal.slots[name] = decimal_text(money[0].amount)
        goal.figures.append(money[0].span)
    elif kind == "number" or asked:
        numbers = [(number, at) for number, at in find_numbers(text, skip + goal.figures) if overlap(at, span)]
        if len({number for number, _ in numbers}) == 1:
            number, at = numbers[0]
            goal.slots[name] = _held(number, kind)
            goal.figures.append(at)


def _settle_described(goal: Goal, asked: str | None) -> None:
    placing = place(goal.text, goal.flow.described, goal.read, asked)
    goal.figures, goal.loose = placing.read, placing.loose
    for name, (number, trouble) in placing.slots.items():
        kind = goal.flow.described[name].type
        if trouble:
            # A button's id is text, as an amount is.
            offered = [decimal_text(number)] if trouble == "per" and kind == "amount" else []
            goal.doubts[name] = Doubt(offered, trouble="" if trouble == UNREAD else trouble)
        else:
            goal.slots[name] = _held(number, kind)


def _held(number: Decimal, kind: str) -> str | int | float:
    return decimal_text(number) if kind == "amount" else int(number) if number == int(number) else float(number)


def gives_figures(goal: Goal) -> bool:
    """Whether it has a figure for a slot that knows its own, which makes it more of that request."""
    return any(name in goal.slots or name in goal.doubts for name in goal.flow.described)


def outdated(goal: Goal) -> set[str]:
    """The slots whose earlier values it overturns, even where it has no new one."""
    ends = goal.flow.plans if goal.planned else None
    return {*(ends or ()), *(goal.doubts.keys() & goal.flow.described.keys())}


def doubt_additions(goal: Goal, earlier: JsonObject) -> None:
    """After one payment, "I also pay 500" is no new figure for that slot."""
    if goal.flow.described and is_addition(goal.text):
        for name in goal.flow.described.keys() & goal.slots.keys() & earlier.keys():
            if earlier[name] != goal.slots[name]:
                del goal.slots[name]
                goal.doubts[name] = Doubt(trouble="total")


def decimal_text(amount: Decimal) -> str:
    """With two places, or as many more as were written."""
    return f"{amount:.2f}" if amount == round(amount, 2) else f"{amount:f}"


def choices(dictionary: Dictionary | None) -> list[str]:
    """All of the values, if they are few enough to be buttons."""
    return dictionary.values if dictionary and len(dictionary.values) <= _MOST_CHOICES else []
