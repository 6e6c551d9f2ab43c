"""The figures in a message, each with what its unit says of it: money, a rate, a length of time, a count, or none."""

import itertools
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto

from msgspec import Struct

from sayso.agents.parser.money import find_money
from sayso.agents.parser.numbers import MEASURE_WORD, folded, numerals, pattern
from sayso.agents.parser.slots import Span, overlap
from sayso.agents.spec import SlotSpec

MOST = 40
_NAMES = {
    "minute": r"min(?:ute)?s?|分[钟鐘]",
    "hour": r"hours?|hrs?|h|小?[时時]|[钟鐘][头頭]",
    "day": r"(?:working |business )?days?|daily|(?:工作)?[天日]",
    "week": r"weeks?|wks?|[周週]|星期|[礼禮]拜",
    "fortnight": r"fortnights?",
    "month": r"months?|mths?|mos?|m|月",
    "quarter": r"quarters?|季度",
    "year": r"years?|yrs?|y|annum|annual|a|年",
}
# Only what is exact is converted: a month is no number of days, and a day's work no number of hours.
_LENGTHS = ({"minute": 1, "hour": 60}, {"day": 1, "week": 7, "fortnight": 14}, {"month": 1, "quarter": 3, "year": 12})
_IN_A_YEAR = {"week": 52, "fortnight": 26, "month": 12, "quarter": 4, "year": 1}

_LATIN = r"(?:minute|min|hour|hr|(?:working |business )?day|week|wk|fortnight|month|mth|mo|quarter|year|yr)"
_HAN = r"分[钟鐘]|小[时時]|[钟鐘][头頭]|工作日|天|[周週]|星期|[礼禮]拜|(?<=[个個半])月|季度|年(?![薪收入终終龄齡])"
_LENGTH = rf"( and a half)?[ -]?(?:[个個](半)?)?(?P<unit>{_LATIN}s?\b|[hy]\b|{_HAN})( and a half|半)?"
_UNNUMBERED = (
    rf"\b(?:(?P<half>half an?|a half)|an?)(?=[ -]{_LATIN}\b)|(?<![年天个個])(?P<han>半)(?=[个個]?(?:{_HAN}))"
    r"|\b(?P<times>once|twice)\b|\b(?P<large>half a (?:million|thousand))\b"
    r"|(?P<none>\bnot (?:even )?(?:once|one)\b|一[次个個笔筆][都也][没沒]有?|不用(?!了)"
    r"|\b(?:no(?! idea| clue)|nope|none|never|nil|nothing|without)\b"
    r"|(?:n'?t|\bnot) (?:have|had|got|been|ever)\b|\b(?:have|has)(?:n'?t| not)\b"
    r"|(?:[从從][来來]?)?(?:(?<!有)[没沒]有?|[无無未]))"
)
# 借5万3年 is not 53,000 years, and in 8000,2次 the comma is no decimal point.
_CUT = (
    rf"(?<=[万萬千])(?=(?:\d{{1,3}}|[一二两兩三四五六七八九十]{{1,3}})(?:[个個]?(?:{_HAN})|[次期笔筆])|\d\d(?![\d.]))"
    r"|(?<=\d{3},)(?=\d\d?(?: [a-z]{4}| ?[\u3400-\u9fff])(?<![元块塊])(?<!euro|yuan|doll))"
)
# Elsewhere 8-9 is part of an id or a date, and no number.
_DASHED = r"(?<![\w/:-])(\d{1,9})[-–—](?=\d{1,9}(?![\d/:-]))"
_RATE_AFTER = (
    r"(?: (?:net|gross|(?:after|before) tax)|左右|多)? ?(?:"
    rf"(?:(?:an?|per|each|every) |/ ?)({_LATIN}|annum|[my])\b|p[./]?([am])\b"
    rf"|({_LATIN}|annual)ly\b(?![a-z :]*[$¥€£]?(?:\d{{3}}|[\d.]+(?:k|,\d)))|(annual)\b(?![a-z :]*\d)"
    r"|(?:/|[每一][个個]?)(小[时時]|[天周週月年])(?=左右|[的吧]|[^\u3400-\u9fff\d]|$)|/([天周週月年]))"
)
RATE = (
    rf"\b(?:({_LATIN})ly|(annual)(?:ly)?|(daily)|(?:per|each|every) ({_LATIN}))\b"
    r"|(?:[每一][个個]?|(?<![去今前明上下个個本半\d])|(?<=\d00))([周週月年])(?![终終底初末龄齡份前后後内內假])[均度]?"
    r"|[每一](天|小[时時])|([日时時])(?=薪)"
)
_NO_MEASURE = (
    r" ?(?:%|per ?cent|[岁歲号號楼樓点點]|(?:st|nd|rd|th|[ap]m)\b(?<!\d{3}pm)(?<!\d{3} pm))|[月日](?![\u3400-\u9fff])"
)
_NOT_THIS = r"(?:\b(?:not|instead of|rather than)|不是|第) ?$"
_PAST_BEFORE = r"(?:\b(?:last|past|previous|first|every)|近|[过過]去|[这這前]) ?$"
_PAST_AFTER = r" (?:ago|old|back|left|late|overdue)\b|[以之]?前|[以多]?[来來]"
_BOUND_BEFORE = (
    r"(?:\b(?:(?:more|less|fewer) than|at least|under|minus)|不到|不止|超[过過]|[至最]少|[负負]|(?<![^ ])-) ?$"
)
_BOUND_AFTER = (
    r"\+| (?:or )?(?:more|less|fewer|extra|longer|shorter|higher|lower)\b|以[上下内內]|多(?![久少长長])|出[头頭]"
)
_JOINED = r",? ?(?:or|to|plus(?: an?| about)?|[-~+×*x到至或]|或者|加上?|外加) ?"
_LINKS = r"(?:for|in|on|of|at|to|over|and|but|or|so|with|per|please|pls|thanks|now|only|total|i|each|an?)\b"


class Kind(Enum):
    PLAIN = auto()
    MONEY = auto()
    LENGTH = auto()
    COUNT = auto()
    """Of times, or of what follows it: "twice", "2 jobs"."""
    NONE = auto()
    """A word such as "no" or "never"."""


class Measure(Struct):
    value: Decimal
    span: Span
    kind: Kind
    unit: str = ""
    """A length's unit of time, or money's currency."""
    per: str = ""
    vague: bool = False
    """A range, a bound, a sum, or digits that can be read in two ways."""
    of_next: bool = False
    """It counts whatever the next word names."""
    millions: bool = False
    """As an amount, that is: 1.8m may be a height."""


def _as_length(measure: Measure, unit: str) -> Decimal | None:
    sizes = next((each for each in _LENGTHS if unit in each), {unit: 1})
    return measure.value * sizes[measure.unit] / sizes[unit] if measure.unit in sizes else None


def _as_rate(measure: Measure, per: str) -> Decimal | None:
    if measure.per in ("", per):
        return measure.value
    known = measure.per in _IN_A_YEAR and per in _IN_A_YEAR
    return round(measure.value * _IN_A_YEAR[measure.per] / _IN_A_YEAR[per], 2) if known else None


def value_for(measure: Measure, slot: SlotSpec) -> Decimal | None:
    """In the slot's terms, or None if its unit is not one for the slot."""
    if measure.per and not slot.per:
        return None
    match measure.kind:
        case Kind.NONE:
            return measure.value if slot.min == 0 else None
        case Kind.LENGTH:
            return _as_length(measure, slot.unit[:-1]) if slot.unit else None
        case Kind.COUNT:
            return measure.value if slot.type == "number" and (measure.of_next or not slot.unit) else None
        case Kind.MONEY if slot.type != "amount":
            return None
        case Kind.MONEY | Kind.PLAIN:
            value = _as_rate(measure, slot.per) if slot.per else measure.value
            return value * 10**6 if value and measure.millions and slot.type == "amount" else value


def find_measures(text: str, skip: Sequence[Span] = ()) -> list[Measure]:
    """Left to right, without dates, ages, shares and what is denied ("not 8k"). Of over `MOST`, none."""
    text = pattern(_DASHED).sub(r"\1~", folded(text, skip))
    found = list(itertools.islice(_written(text), MOST + 1))
    if len(found) > MOST:
        return []
    measures: list[Measure] = []
    for each in sorted(found, key=lambda each: (each.span[0], each.kind is not Kind.NONE)):
        if not (measures and each.span[0] < measures[-1].span[1]) and _take_unit(text, each):
            if each.kind in (Kind.PLAIN, Kind.MONEY):
                _take_rate(text, each, measures)
            if not (measures and _join(text, measures[-1], each)):
                measures.append(each)
    for each in measures:
        each.vague |= _follows(text, each, _BOUND_BEFORE) or bool(pattern(_BOUND_AFTER).match(text, each.span[1]))
    return [each for each in measures if not _is_passed_over(text, each)]


def _follows(text: str, measure: Measure, words: str) -> bool:
    return bool(pattern(words).search(text, max(0, measure.span[0] - 16), measure.span[0]))


def _is_passed_over(text: str, measure: Measure) -> bool:
    past = _follows(text, measure, _PAST_BEFORE) or bool(pattern(_PAST_AFTER).match(text, measure.span[1]))
    return _follows(text, measure, _NOT_THIS) or (measure.kind is Kind.LENGTH and past)


def _written(text: str) -> Iterator[Measure]:
    cuts = [0, *(match.start() for match in pattern(_CUT).finditer(text)), len(text)]
    for start, end in itertools.pairwise(cuts):
        piece = text[start:end]
        money = [each for each in find_money(piece) if each.currency]
        for stated in money:
            span = (start + stated.span[0], start + stated.span[1])
            yield Measure(stated.amount, span, Kind.MONEY, stated.currency or "", vague=stated.ambiguous)
        for each in numerals(piece):
            if not any(overlap(each.span, other.span) for other in money):
                yield Measure(
                    each.value, (start + each.span[0], start + each.span[1]), Kind.PLAIN, vague=each.ambiguous
                )
    for match in pattern(_UNNUMBERED).finditer(text):
        if match["none"]:
            yield Measure(Decimal(0), match.span(), Kind.NONE)
        elif match["large"]:
            yield Measure(Decimal(500_000 if match[0].endswith("million") else 500), match.span(), Kind.PLAIN)
        elif match["times"]:
            yield Measure(Decimal(1 if match[0] == "once" else 2), match.span(), Kind.COUNT)
        else:
            yield Measure(Decimal("0.5" if match["half"] or match["han"] else 1), match.span(), Kind.PLAIN)


def _named(word: str) -> str:
    return next(unit for unit, names in _NAMES.items() if pattern(names).fullmatch(word))


def _take_unit(text: str, measure: Measure) -> bool:
    """False if it measures nothing."""
    start, end = measure.span
    own = text[start:end]
    # 七八千 and 两三次 are ranges.
    measure.vague |= bool(pattern(r"[一二两兩三四五六七八九]{2}").search(own))
    million = pattern(r"m\b| ?(?:mil|mn|mio)\b").match(text, end)
    if million and (measure.kind is Kind.MONEY or (measure.kind is Kind.PLAIN and (measure.value < 10 or "." in own))):
        measure.millions, measure.span = True, (start, million.end())
    if measure.kind is not Kind.PLAIN or measure.millions:
        return True
    is_year = pattern(r"(?:19|20)\d\d").fullmatch(own) and (
        text[end : end + 1] == "年" or _follows(text, measure, r"\b(?:in|since|from) $")
    )
    if is_year or pattern(_NO_MEASURE).match(text, end):
        return False
    if measure.value < 1000 and (length := pattern(_LENGTH).match(text, end)):
        measure.kind, measure.unit, end = Kind.LENGTH, _named(length["unit"]), length.end()
        measure.value += Decimal("0.5") if length[1] or length[2] or length[4] else 0
    elif times := pattern(r" ?(?:times?\b|x\b|[次回])").match(text, end):
        measure.kind, end = Kind.COUNT, times.end()
    elif measure.value < 100 and (things := pattern(rf" ?{MEASURE_WORD}").match(text, end)):
        measure.kind, end = Kind.COUNT, things.end()
        measure.of_next = bool(pattern(r"(?![吧了左])[\u3400-\u9fff]").match(text, end))
    elif measure.value < 100 and pattern(rf" ?(?!{_LINKS}|[吧了左])[a-z\u3400-\u9fff]").match(text, end):
        measure.kind, measure.of_next = Kind.COUNT, True
    measure.span = (start, end)
    return True


def _take_rate(text: str, measure: Measure, earlier: list[Measure]) -> None:
    start, end = measure.span
    # In 一年赚20万 the year is the rate's, and no length.
    one = bool(earlier and pattern(r"一[个個]?[天周週月年]").fullmatch(text, *earlier[-1].span))
    since = max(earlier[-1].span[0 if one else 1] if earlier else 0, start - 40)
    since = max([since, *(each.end() for each in pattern(r"[,;.!?。]| and ").finditer(text, since, start))])
    before = list(pattern(RATE).finditer(text, since, start))[-1:]
    after = pattern(_RATE_AFTER).match(text, end)
    if after and not (before and after[5]):
        measure.per, measure.span = _named(after[after.lastindex or 0]), (start, after.end())
    elif before:
        measure.per = _named(before[0][before[0].lastindex or 0])
        if one and before[0].start() == earlier[-1].span[0]:
            earlier.pop()


def _join(text: str, first: Measure, second: Measure) -> bool:
    """Make one of "2 years and 6 months", and a vague one of "8k or 9k"."""
    gap, lengths = (first.span[1], second.span[0]), [each.kind is Kind.LENGTH for each in (first, second)]
    whole = _as_length(first, second.unit) if all(lengths) else None
    if whole and whole > first.value and pattern(r" ?(?:and |[零又])?").fullmatch(text, *gap):
        first.value = whole + second.value
    elif Kind.NONE not in (first.kind, second.kind) and pattern(_JOINED).fullmatch(text, *gap):
        first.vague, first.per = True, first.per or second.per
    else:
        return False
    first.span, first.kind, first.unit = (first.span[0], second.span[1]), second.kind, second.unit
    return True
