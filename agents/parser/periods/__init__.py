"""The stretch of time that a message names, resolved against when it was sent.

`english` and `chinese` say what words mean, `phrases` joins them, and `almanac` and `ranges` put them on the calendar.
`plans` is for flows that take up a stretch, such as bookings.
"""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from types import MappingProxyType

from msgspec import Struct

from sayso.agents.parser.numbers import pattern
from sayso.agents.parser.periods.almanac import HOUR, SHIFT_NAMES, Almanac, Doubt, Hours, Stretch
from sayso.agents.parser.periods.phrases import Phrase, corrected, has_cue, phrases
from sayso.agents.parser.periods.ranges import OF_DAY, resolve_range

TWO_SHIFTS = {"day": (8 * HOUR, 12 * HOUR), "night": (20 * HOUR, 12 * HOUR)}
_MOST_PHRASES = 40
_TO = r" ?(?:[-–—~]+|(?:up )?(?:to|till?|until|through|thru)(?: the)?|(?:起|[开開]始)?一?直?[到至]) ?"
_AND = r" ?(?:(?:and|&)(?: the)?|[和与與跟及、]) ?"
_SINCE = r"(?:\b(?:since|after|starting(?: from| on)?)(?: the| about| around)?|自[从從]?|[从從]) ?$"
_ONWARDS = r" ?(?:以[来來]|至今|到今(?!天)|[开開]始|起(?![来來飞飛])|[之以][后後]|onwards?\b|to date\b)"
_UP_TO = r"(?:\b(?:(before)|by|until|till?|through)(?: the)?|截[至止]到?) ?$"
# In "the same as yesterday", "not Monday" and "every Friday", the day is not what is asked about.
_ASIDE = (
    r"(?:\b(?:as|like|than|vs\.?|versus|compared (?:to|with)|not|every|each|per|good|a)(?: on| in)?"
    r"|[跟和与與像同]|(?<![对對])比|不是|每[个個天]?) ?$"
)
_LABEL = (
    r"(?:\b(?:invoice|no|number|size|ratio|mix|version|model|scale)|比例|[配占]比|[尺号號][码碼]"
    r"|[单單票][号號])[.:]? ?$"
)
_AFTER_A_DAY = "的|那天|[当當]天|以[来來]|[之以]?[前后後]|[开開]始|到期|(?<=\\d日)(?![无無均])"
_WAS_FINE = r"\b(?:fine|ok|okay|normal(?:ly)?|worked)\b|好好的|[还還]好|正常|[没沒](?:事|[问問][题題])"
_BUT_NOW = (
    r"(?:\b(?:but|and|then)\b|[,;。但]).{0,60}?(?:\b(?:now|today|this morning)\b|[现現]在|[刚剛][才刚剛]|今[天早])"
)
_AGAIN = r"\b(?:again|still)\b|又|[还還][是在]"


class Period(Struct, frozen=True):
    since: datetime
    until: datetime
    """Exclusive."""
    span: tuple[int, int]
    doubt: Doubt | None = None
    """When set, `since` and `until` are only the nearest guess: ask."""
    undated: bool = False
    """It names hours, and no day."""
    point: bool = False
    """It is one clock time, which is taken to last an hour."""


def find_period(
    text: str,
    now: datetime,
    shifts: Mapping[str, Hours] = MappingProxyType({}),
    night: Hours = (18 * HOUR, 6 * HOUR),
    future: bool = False,
) -> Period | None:
    """The first period that the message is about.

    `shifts` gives each shift's start after midnight and its length, and `night` the night's start and end.
    With `future`, a weekday or a date that could lie either way lies ahead.
    """
    if not has_cue(text):
        return None
    text, place = corrected(text)
    if not future:
        # 查下周五 is "look up Friday" to someone who asks about the past.
        text = pattern("(?<=[查看调調问問])下(?=(?:[周週]|星期)[一二三四五六日天末])").sub(" ", text)
    found = list(islice(phrases(text, tuple(name for name in shifts if name not in SHIFT_NAMES)), _MOST_PHRASES))
    if not found:
        return None
    if pattern("[\u3400-\u9fff]").search(text):
        for phrase in found:
            phrase.when.pop("swappable", None)
    almanac = Almanac(now, shifts or TWO_SHIFTS, night)
    try:
        stretch, start, end = next(_meant(text, found, almanac, future))
        since, until = (each.replace(tzinfo=now.tzinfo).astimezone(UTC).astimezone(now.tzinfo) for each in stretch[:2])
    except (StopIteration, OverflowError, ValueError):  # "9999 years ago" is off the calendar.
        return None
    used = [each.when for each in found if start <= each.start < end]
    undated, point = all(when.keys() <= OF_DAY for when in used), len(used) == 1 and "minutes" in used[0]
    return Period(since, until, (place(start), place(end)), stretch.doubt, undated, point and until - since == HOUR)


def _meant(text: str, found: list[Phrase], almanac: Almanac, future: bool) -> Iterator[tuple[Stretch, int, int]]:
    for phrase, following in zip(found, [*found[1:], None], strict=True):
        before = text[max(0, phrase.start - 24) : phrase.start]
        if pattern(_ASIDE).search(before):
            continue
        if following and (both := _range(text, phrase, following, almanac, future)):
            yield both, phrase.start, following.end
        elif _stands_alone(text, phrase):
            stretch = _bounded(text, phrase, before, almanac, future)
            later = pattern(_BUT_NOW).search(text, phrase.end, phrase.end + 120)
            if later and stretch.until < almanac.now:
                if pattern(_WAS_FINE).search(text, max(0, phrase.start - 24), later.start()):
                    continue
                if pattern(_AGAIN).search(text, later.start(), later.end() + 16):
                    stretch = stretch._replace(until=almanac.now)
            yield stretch, phrase.start, phrase.end


def _range(text: str, first: Phrase, last: Phrase, almanac: Almanac, future: bool) -> Stretch | None:
    before = text[max(0, first.start - 24) : first.start]
    listed = pattern(_AND).fullmatch(text, first.end, last.start)
    between = "between" in before[-12:] + text[first.start : first.end] or pattern("之?[间間]").match(text, last.end)
    if not (listed or pattern(_TO).fullmatch(text, first.end, last.start)):
        return None
    alike = first.when.keys() == last.when.keys() and pattern(r"[日号號点點]|st|nd|rd|th").search(
        text, first.start, first.end
    )
    if first.weak and last.weak and not (between or alike or _stands_alone(text, first)):
        return None
    if listed and not between:
        # "Yesterday and today" is one stretch, but "Monday and Friday" is not.
        if first.weak or last.weak:
            return None
        a, b = sorted((almanac.resolve(each.when, ahead=future) for each in (first, last)), key=lambda each: each.since)
        return Stretch(a.since, max(a.until, b.until), a.doubt or b.doubt) if b.since <= a.until else None
    if "minutes" in first.when and last.weak and last.when.keys() == {"day"} and last.when["day"] <= 24:
        return None
    return resolve_range(almanac, first.when, last.when, ahead=future)


def _stands_alone(text: str, phrase: Phrase) -> bool:
    """Whether the words around a phrase allow it to be a time."""
    keys, near = phrase.when.keys(), max(0, phrase.start - 24)
    in_figures = pattern(r"[\d/:.-]+").fullmatch(text, phrase.start, phrase.end)
    if in_figures and pattern(_LABEL).search(text, near, phrase.start):
        return False
    if not phrase.weak:
        return True
    if "now" in keys or keys == {"edge"}:
        return False
    if not text[phrase.start : phrase.end].isascii():
        if pattern("[路街道弄巷区區村栋棟] ?$").search(text, near, phrase.start):
            return False
        if "day" in keys and (len(keys) > 1 or pattern(_AFTER_A_DAY).match(text, phrase.end)):
            return True
        lead = _SINCE
    elif keys == {"year"}:
        lead = r"\b(?:in|since|during|year|for|of|from) $" if 2015 < phrase.when["year"] < 2040 else r"\b(?:in|since) $"
    elif keys <= {"part", "weekend", "edge"}:
        lead = r"\b(?:since|(?:in|during|over|through|at|for|on|from|since) the) $"
    elif "twelve" in keys:
        lead = r"\bsince $"
    else:
        lead = r"(?:\b(?:on|since|from|by|until|before|after|dated|due|for|at|around)(?: the)? |\bin |[从從])$"
    return bool(pattern(lead).search(text, near, phrase.start))


def _bounded(text: str, phrase: Phrase, before: str, almanac: Almanac, future: bool) -> Stretch:
    """The phrase's stretch, opened towards now by "since" or "by"."""
    if (since := pattern(_SINCE).search(before)) or pattern(_ONWARDS).match(text, phrase.end):
        stretch = almanac.resolve(phrase.when, ahead=future and not (since and since[0].startswith("since")))
        return stretch._replace(until=almanac.now) if stretch.since < almanac.now else stretch
    stretch = almanac.resolve(phrase.when, ahead=future)
    up_to = pattern(_UP_TO).search(before) or pattern("([之以])?前(?![后後面台])").match(text, phrase.end)
    if up_to and future and stretch.since > almanac.now:
        return Stretch(
            almanac.now, stretch.since if up_to[1] or "minutes" in phrase.when else stretch.until, stretch.doubt
        )
    return stretch._replace(doubt=stretch.doubt or "ambiguous") if up_to and up_to[1] and not future else stretch
