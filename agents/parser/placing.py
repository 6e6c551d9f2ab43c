"""Which of a flow's slots each figure is for, by its unit and the words beside it.

A figure in the wrong slot is far worse than a question. So only small words may stand between a figure and the words
that name it, and a figure that two slots could have goes to neither.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from sayso.agents.parser import chat
from sayso.agents.parser.measures import RATE, Kind, Measure, as_length, as_rate, find_measures
from sayso.agents.parser.numbers import folded, pattern
from sayso.agents.parser.slots import Span, overlap
from sayso.agents.parser.text import covered
from sayso.agents.spec import SlotSpec

_SMALL = (
    r"\b(?:is|are|was|be|been|it'?s?|that'?s?|of|an?|the|my|me|to|at|about|around|approx(?:imately)?|roughly|maybe|like"
    r"|only|just|now|currently|actually|really|should|total(?:s|ling)?|in total|comes? to|costs?|say|over|for|up to"
    r"|net|gross|(?:after|before) tax|amount|get|another)\b|[ :=~\0]"
    r"|大[概约約]|差不多|[应應][该該]|其[实實]|一共|[总總]共|合[计計]|目前|[现現]在|[税稅][前后後]|平均|左右|[改换換][成为為到]?"
    r"|金[额額]|次[数數]|[记記][录錄]|[是为為有约約了过過个個的在就只才共要能也我]"
)
_LEADING = rf"(?:{_SMALL})*+"
_TRAILING = r"(?:\b(?:in|of|on|for|as|towards?|an?|my|the|net|gross|other|existing|recent)\b|[ \0-]|左右|[多的])*+"
_DENYING = (
    r"(?:\b(?:any|other|an?|been|had|have|got|ever|made|existing|current|outstanding|single)\b| "
    r"|其[他它]|任何|[别別]的|什[么麼]|[过過有])*+"
)
_OPENING = (
    rf"(?:{_SMALL}|\b(?:no|sorry|oops|wait|i meant?|make|change|what|how|if|and|then|ok(?:ay)?|yes|um+|well|try|i think"
    r"|i'd|let'?s|please|probably)\b|不[对對]|[说說]?[错錯]了|如果|要是|[那嗯先]|[还還]是)*+"
)
_CLOSING = (
    r" ?(?:$|(?:for|after|before|or so|please|pls|then|instead|i think|in total|total|max|would|net|gross|not)\b"
    r"|[多吧呢啊了的就]|左右)"
)
_BREAK = r"[;!?。、]|[,.](?!\d)|(?<!\d)[,.]|\b(?:and|but)\b"
_RETRACTS = r"\b(?:sorry|oops|wait|actually|i meant?|make (?:it|that))\b|\bno,|不[对對]|[错錯]了|改[成为為到]"
_REACH = 60


class Placed(NamedTuple):
    value: Decimal
    trouble: str = ""
    """Why it must be asked about."""


class Placing(NamedTuple):
    slots: dict[str, Placed]
    read: list[Span]
    loose: bool
    """A figure stands by itself, and could be for more than one slot."""


class _Label(NamedTuple):
    slot: str
    span: Span
    leads: bool
    """It names only a figure after it."""


def place(text: str, slots: Mapping[str, SlotSpec], skip: Sequence[Span], asked: str | None) -> Placing:
    measures = find_measures(text, skip)
    if not measures:
        return Placing({}, [], False)
    words = _Words(folded(text, skip), slots, measures)
    options = [words.naming(each) for each in measures]
    # In "height 180 weight 75", 75 can only be the weight, which leaves the height to 180.
    for _ in measures:
        taken = {name for each in options if len(each) == 1 for name in each}
        options = [each - taken or each if len(each) > 1 else each for each in options]
    placed: dict[str, Placed] = {}
    read, loose, last, corrects = [label.span for label in words.labels], False, ("", 0), chat.corrects(text)
    for measure, names in zip(measures, options, strict=True):
        retracts = bool(last[0] and pattern(_RETRACTS).search(words.text, last[1], measure.span[0]))
        if not names and words.is_alone(measure):
            fitting = {name for name in slots if _value(measure, slots[name]) is not None}
            if measure.kind is Kind.NONE:
                # "No" answers a question, unless it only opens the message.
                names = fitting & {asked} if len(measures) == 1 else set()
            elif retracts and last[0] in fitting:
                names = {last[0]}
            elif asked and asked in fitting and not (corrects and len(fitting) > 1):
                names = {asked}
            elif measure.kind is Kind.LENGTH:
                names = fitting
            loose |= measure.kind is not Kind.NONE and bool(fitting) and len(names) != 1
        if len(names) == 1 and not words.bars(name := min(names), measure):
            new = _judge(measure, slots[name], asked=name == asked)
            placed[name] = new if retracts or placed.get(name, new) == new else Placed(new.value, "figure")
            read.append(measure.span)
            last = (name, measure.span[1])
    return Placing(placed, read if placed else [], loose)


def completed(figure: str, reply: str) -> str:
    """With the figure, if the reply to "Is that a month?" is only "yes" or a period."""
    if chat.remark_of(reply) is chat.Remark.ASSENT:
        return figure
    period = pattern(rf"(?:yes|no|it'?s|it is|that'?s|不是|[是对對, ])*({RATE}|an? [a-z]+)[的.。!]?").fullmatch(
        reply.lower()
    )
    return f"{figure} {period[1]}" if period else reply


def _value(measure: Measure, slot: SlotSpec) -> Decimal | None:
    """In the slot's terms, or None if its unit is not one for the slot."""
    if measure.per and not slot.per:
        return None
    match measure.kind:
        case Kind.NONE:
            return measure.value if slot.min == 0 else None
        case Kind.LENGTH:
            return as_length(measure, slot.unit[:-1]) if slot.unit else None
        case Kind.COUNT:
            return measure.value if slot.type == "number" and (measure.of_next or not slot.unit) else None
        case Kind.MONEY if slot.type != "amount":
            return None
        case Kind.MONEY | Kind.PLAIN:
            return as_rate(measure, slot.per) if slot.per else measure.value


def _judge(measure: Measure, slot: SlotSpec, *, asked: bool) -> Placed:
    value = _value(measure, slot)
    assert value is not None
    if measure.vague:
        return Placed(value, "figure")
    if measure.kind is Kind.MONEY and slot.currency not in (None, measure.unit):
        return Placed(value, "currency")
    if (slot.min is not None and value < slot.min) or (slot.max is not None and value > slot.max):
        return Placed(value, "range")
    return Placed(value, "per" if slot.per and value and not (measure.per or asked) else "")


class _Words:
    """What stands round a message's figures."""

    def __init__(self, text: str, slots: Mapping[str, SlotSpec], measures: list[Measure]) -> None:
        self.text, self._slots = text, slots
        found = [
            _Label(name, match.span(), leads)
            for name, slot in slots.items()
            for leads, some in ((False, slot.words), (True, slot.follows))
            for each in some
            for match in each.finditer(text)
        ]
        # Words that are a part of longer ones name nothing: "rate" in "exchange rate".
        inside, reach = set(), -1
        for span in sorted({label.span for label in found}, key=lambda span: (span[0], -span[1])):
            if span[1] <= reach:
                inside.add(span)
            reach = max(reach, span[1])
        self.labels = [label for label in found if label.span not in inside]
        self._plain = pattern(RATE).sub(lambda match: "\0" * len(match[0]), text)
        sums = [each.span for each in measures if each.kind in (Kind.PLAIN, Kind.MONEY)]
        self._without_sums = covered(self._plain, sums, "\0")
        self._bare = covered(self._plain, [each.span for each in measures], "\0")

    def naming(self, measure: Measure) -> set[str]:
        """The slots whose words stand beside it, and whose unit it has."""
        near = [
            label for label in self.labels if overlap(label.span, (measure.span[0] - _REACH, measure.span[1] + _REACH))
        ]
        names = set()
        for label in near:
            slot = self._slots[label.slot]
            if _value(measure, slot) is not None and self._names(label, measure):
                # Where a length shares its words with another slot, only its unit tells them apart.
                shared = any(other.span == label.span and other.slot != label.slot for other in near)
                if measure.kind is Kind.LENGTH or not (slot.unit and shared):
                    names.add(label.slot)
        return names

    def _names(self, label: _Label, measure: Measure) -> bool:
        (start, end), (first, last) = measure.span, label.span
        if first >= start:
            gap = _DENYING if measure.kind is Kind.NONE else _TRAILING
            return not label.leads and bool(pattern(gap).fullmatch(self._plain, end, max(first, end)))
        if measure.of_next and not self._is_labelled(end):
            return label.leads and not self._slots[label.slot].unit and not self.text[last:start].strip()
        if measure.kind is Kind.NONE and self.text[end : self._clause(measure)[1]].strip(" 过過"):
            return False
        between = self._without_sums if measure.kind is Kind.LENGTH else self._plain
        return bool(pattern(_LEADING).fullmatch(between, min(last, start), start))

    def _is_labelled(self, at: int) -> bool:
        """Whether some slot's words come next."""
        return any(each.span[0] >= at and not self._plain[at : each.span[0]].strip("\0 ") for each in self.labels)

    def _clause(self, measure: Measure) -> Span:
        start, end = measure.span
        before = [each.end() for each in pattern(_BREAK).finditer(self._bare, max(0, start - _REACH), start)]
        after = pattern(_BREAK).search(self._bare, end)
        return max([0, start - _REACH, *before]), after.start() if after else len(self.text)

    def is_alone(self, measure: Measure) -> bool:
        """Its clause says nothing of what it is."""
        start, end = self._clause(measure)
        rest = self._bare[measure.span[1] : end].lstrip("\0 ")
        closes = (
            pattern(_CLOSING).match(rest)
            if measure.kind is not Kind.NONE
            else pattern(r"(?:any|at all|[过過啊的了])? ?$").match(rest)
        )
        return bool(
            closes
            and pattern(rf"(?:i (?:do|have )?)?{_OPENING}").fullmatch(self._bare[start : measure.span[0]].lstrip())
        )

    def bars(self, name: str, measure: Measure) -> bool:
        return any(each.search(self.text, *self._clause(measure)) for each in self._slots[name].unless)
