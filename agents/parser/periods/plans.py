"""A stretch that somebody means to take up, as in a booking. Unlike a question about the past, it needs both ends."""

from collections.abc import Callable
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from sayso.agents.parser.measures import Kind, Measure, find_measures
from sayso.agents.parser.numbers import folded, pattern
from sayso.agents.parser.periods import Period
from sayso.agents.parser.periods.almanac import DAY, HOUR, WEEK
from sayso.agents.parser.slots import Span
from sayso.agents.parser.text import covered

_SIZES = {"minute": HOUR / 60, "hour": HOUR, "day": DAY, "week": WEEK, "fortnight": 2 * WEEK}
_CLOCK = r"([01]?\d|2[0-4])(?::([0-5]\d))?"
_BARE_HOURS = (
    rf"(?<![\w#:./-])(?:(?:from|between) )?{_CLOCK}(?: ?(?:[-–~到至]|to|and|till?|until) ?{_CLOCK}|(?<=:\d\d)"
    r"|(?<=\bat \d)|(?<=\bat \d\d))(?= ?(?:$|[,.](?!\d)|[!?。的]|(?:on|next|this|tomorrow|today|for|in|please|pls)\b))"
)
_UNTIL = r"(?:(?:no|sorry|actually|make it|不[对對]|改成)[, ]*)*(?:(?:until|till?)\b|延?[长長]?到)"
_FROM = r"(?:\b(?:from|starting(?: on)?)|[从從]) ?$"
_ONWARDS = r" ?(?:[开開]始|起|onwards?\b)"
_UNREAD = r"\d(?:st|nd|rd|th)\b(?! floor)|\d ?[日点點]|\d[号號](?![\u3400-\u9fff])"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)|[周週]|星期|[礼禮]拜"
_WORKING = r"working|business|工作日"
_FIRST_HOUR = 7
"""A bare hour before this one is in the afternoon."""

Find: TypeAlias = Callable[[str, datetime], Period | None]
"""The first period in a text that was sent at that time."""


class Asked(Enum):
    NOTHING = auto()
    END = auto()
    BOTH_ENDS = auto()
    """A length did not fit, so a lone day is only the start."""


class Plan(NamedTuple):
    since: datetime
    until: datetime | None
    """None if only the start is known."""
    read: list[Span]
    doubt: str = ""


def find_plan(text: str, now: datetime, find: Find, earlier: Plan | None, asked: Asked) -> Plan | None:
    """What the text leaves out is as in the `earlier` plan."""
    # 21号 alone may be a room, but not where it changes a plan.
    text = folded(text) + "那天" * bool(earlier and pattern(r"\d[号號]$").search(text))
    if earlier and (end := _end(text, now, find, earlier.since, asked)):
        return _sound(end)
    plan = _with_bare_hours(text, now, find, earlier) or _stated(text, now, find, earlier)
    read = plan.read if plan else []
    lengths = [each for each in find_measures(text, read) if each.kind is Kind.LENGTH]
    if plan is None:
        start = Plan(earlier.since, None, []) if earlier else Plan(now, None, [], "length")
        return _sound(_lasting(start, lengths, text)) if lengths else None
    if pattern(_UNREAD).search(covered(text, read, "\0")):
        return plan._replace(doubt=plan.doubt or "length")
    if earlier and not (_is_midnight(earlier.since) and _is_midnight(earlier.until or earlier.since)):
        # A later "no, Friday" keeps the hours, and "no, 3pm" the length.
        if _is_day(plan):
            plan = _on(Plan(earlier.since, None if lengths else earlier.until, read), plan.since)
        elif earlier.until and not (plan.until or lengths):
            plan = plan._replace(until=plan.since + (earlier.until - earlier.since))
    if lengths:
        plan = _lasting(plan, lengths, text)
    elif _is_day(plan) and (asked is Asked.BOTH_ENDS or _only_starts(text, read[0])):
        plan = plan._replace(until=None)
    return _sound(plan)


def _sound(plan: Plan) -> Plan:
    return plan._replace(doubt=plan.doubt or "backwards") if plan.until and plan.until <= plan.since else plan


def _is_midnight(moment: datetime) -> bool:
    return not (moment.hour or moment.minute)


def _is_day(plan: Plan) -> bool:
    return _is_midnight(plan.since) and plan.until == plan.since + DAY and not plan.doubt


def _only_starts(text: str, span: Span) -> bool:
    return bool(pattern(_FROM).search(text, 0, span[0]) or pattern(_ONWARDS).match(text, span[1]))


def _on(plan: Plan, day: datetime) -> Plan:
    """The same hours on another day."""
    shift = day.date() - plan.since.date()
    return plan._replace(since=plan.since + shift, until=plan.until and plan.until + shift)


def _end(text: str, now: datetime, find: Find, since: datetime, asked: Asked) -> Plan | None:
    """If the text is only an end for what starts then: "until 5"."""
    lead = pattern(_UNTIL).match(text)
    if not (lead or asked is Asked.END):
        return None
    words = text[lead.end() if lead else 0 :].strip(" .。")
    sent = since if pattern(_WEEKDAY).match(words) else now
    period = find(f"{words} o'clock" if pattern(r"\d\d?").fullmatch(words) else words, sent)
    if not period or period.doubt or not (lead or period.point or _is_midnight(period.since)):
        return None
    if not (period.undated and period.point):
        return Plan(since, period.since if period.point else period.until, [(0, len(text))])
    # Without am or pm it is the next time that the clock shows that.
    turn = DAY / 2 if pattern(r"[1-9]\d?(?::\d\d|[点點].{0,3})?|.[点點]半?").fullmatch(words) else DAY
    length = (_on(Plan(period.since, None, []), since).since - since) % turn
    return Plan(since, since + length if length < turn * 5 / 6 else since, [(0, len(text))])


def _with_bare_hours(text: str, now: datetime, find: Find, earlier: Plan | None) -> Plan | None:
    """Beside a day, "10 to 12" and "at 3" are times."""
    if not (match := pattern(_BARE_HOURS).search(text)):
        return None
    day = _stated(covered(text, [match.span()], "\0"), now, find, None)
    if day is None and earlier and (earlier.until is None or not _is_midnight(earlier.until)):
        day = Plan(start := earlier.since.replace(hour=0, minute=0), start + DAY, [])
    if day is None or not _is_day(day):
        return None
    since, until = (day.since + timedelta(hours=int(match[at] or 0), minutes=int(match[at + 1] or 0)) for at in (1, 3))
    since += 12 * HOUR * (int(match[1]) < _FIRST_HOUR and not match[1].startswith("0"))
    while until <= since:
        until += 12 * HOUR if since.hour < 19 and not (match[3] or "").startswith("0") else DAY
    return Plan(since, until if match[3] else None, [*day.read, match.span()])


def _stated(text: str, now: datetime, find: Find, earlier: Plan | None) -> Plan | None:
    """A day and its hours may stand apart. Other periods are one too many."""
    periods: list[Period] = []
    while len(periods) < 3 and (period := find(covered(text, [each.span for each in periods], "\0"), now)):
        periods.append(period)
    if not periods:
        return None
    read, doubt = [each.span for each in periods], next((each.doubt for each in periods if each.doubt), "")
    first, last = sorted(periods, key=lambda each: each.undated)[0], max(periods, key=lambda each: each.undated)
    # "From today" is read as ending now.
    until = max(now, first.since + DAY) if first.until == now and _is_midnight(first.since) else first.until
    plan = Plan(first.since, None if first.point else until, read, doubt)
    apart = len(periods) == 2 and last.undated and _is_day(plan)
    if len(periods) > 1 and not apart:
        return plan._replace(doubt=doubt or "several")
    if not (day := plan if apart else earlier if last.undated else None):
        return plan
    # Read as at the start of that working day, so that 9点 is in its morning whatever the time is now.
    hours = find(text[slice(*last.span)], day.since.replace(hour=_FIRST_HOUR - 1, minute=59)) or last
    return _on(Plan(hours.since, None if hours.point else hours.until, read, doubt), day.since)


def _lasting(plan: Plan, lengths: list[Measure], text: str) -> Plan:
    """A length gives the end, or must agree with it."""
    plan = plan._replace(read=[*plan.read, *(each.span for each in lengths)])
    length, unclear = lengths[0], plan._replace(doubt=plan.doubt or "length")
    if len(lengths) > 1 or length.vague or length.unit not in _SIZES:
        return unclear
    size = float(length.value) * _SIZES[length.unit]
    stated = plan.until - plan.since if plan.until else None
    if stated == size or (stated and stated < DAY and length.unit == "day" and size == DAY / 2):
        return plan
    if (stated and not _is_day(plan)) or (_is_midnight(plan.since) and size % DAY):
        return unclear
    # Which days are worked is not known here.
    if pattern(_WORKING).search(text) and plan.since.weekday() + size // DAY > 5:
        return unclear
    return plan._replace(until=plan.since + size)
