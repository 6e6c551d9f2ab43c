"""The words round a message's figures. Only small words may stand between a figure and those that name it."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from sayso.agents.parser.measures import RATE, Kind, Measure, value_for
from sayso.agents.parser.numbers import pattern
from sayso.agents.parser.slots import Span, overlap
from sayso.agents.parser.text import covered
from sayso.agents.spec import SlotSpec

_SMALL = (
    r"\b(?:is|are|was|were|be|been|it'?s?|that'?s?|of|an?|the|my|me|to|at|about|around|approx(?:imately)?|roughly|maybe|like"
    r"|only|just|now|currently|actually|really|should|total(?:s|ling)?|in total|comes? to|costs?|say|over|for|up to"
    r"|net|gross|(?:after|before) tax|amount|get)\b|[ :=~\0]"
    r"|大[概约約]|差不多|[应應][该該]|其[实實]|一共|[总總]共|合[计計]|目前|[现現]在|[税稅][前后後]|平均|左右|好像|可能|估[计計]|[改换換][成为為到]?"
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
    r"|i'd|let'?s|please|probably|add|another)\b|再?加|不[对對]|[说說]?[错錯]了|如果|要是|[那嗯先]|[还還]是)*+"
)
_CLOSING = (
    r" ?(?:$|(?:for|over|after|before|or so|please|pls|then|instead|i think|in total|total|max|would|net|gross|not)\b"
    r"|[多吧呢啊了的就]|左右|上下|[试試]|[可行]以?[吗嗎])"
)
_BREAK = r"[;!?。、]|[,.](?!\d)|(?<!\d)[,.]|\b(?:and|but)\b"
# The figure after one of these is a difference ("another 2k", 多借两万), or is denied ("I don't pay 2k").
_BY = (
    r"(?:\b(?:another|extra|additional|(?<!up to )by|add)\b"
    r"|(?<![最至差许許很不])[多少](?![久少])|(?:[加减減涨漲降]|延[长長]|[缩縮]短|提[高前])(?![到至为為成]|[班薪]))"
    r"[^\d,.;到至]{0,3}$|(?:n'?t|\bnot|\bno longer) [a-z]+ \D?$"
)
_REACH = 60
_MOST_LABELS = 100
"""Each is held against each figure, so a text with more names none."""


class Label(NamedTuple):
    slot: str
    span: Span
    leads: bool
    """It names only a figure after it."""


class Labels:
    def __init__(self, text: str, slots: Mapping[str, SlotSpec], measures: list[Measure]) -> None:
        self.text, self._slots = text, slots
        found = [
            Label(name, match.span(), leads)
            for name, slot in slots.items()
            for leads, some in ((False, slot.words), (True, slot.follows))
            for each in some
            for match in each.finditer(text)
        ]
        found = found if len(found) <= _MOST_LABELS else []
        # Words that are a part of longer ones name nothing: "rate" in "exchange rate".
        inside, reach = set(), -1
        for span in sorted({label.span for label in found}, key=lambda span: (span[0], -span[1])):
            if span[1] <= reach:
                inside.add(span)
            reach = max(reach, span[1])
        self._labels = [label for label in found if label.span not in inside]
        self._plain = pattern(RATE).sub(lambda match: "\0" * len(match[0]), text)
        sums = [each.span for each in measures if each.kind in (Kind.PLAIN, Kind.MONEY)]
        self._without_sums = covered(self._plain, sums, "\0")
        self._bare = covered(self._plain, [each.span for each in measures], "\0")

    def naming(self, measure: Measure) -> set[str]:
        """The slots whose words stand beside it, and whose unit it has."""
        near = [
            label for label in self._labels if overlap(label.span, (measure.span[0] - _REACH, measure.span[1] + _REACH))
        ]
        names = set()
        for label in near:
            slot = self._slots[label.slot]
            if value_for(measure, slot) is not None and self._names(label, measure):
                # Where a length shares its words with another slot, only its unit tells them apart.
                shared = any(other.span == label.span and other.slot != label.slot for other in near)
                if measure.kind is Kind.LENGTH or not (slot.unit and shared):
                    names.add(label.slot)
        return names

    def _names(self, label: Label, measure: Measure) -> bool:
        (start, end), (first, last) = measure.span, label.span
        if first >= start:
            gap = _DENYING if measure.kind is Kind.NONE else _TRAILING
            return not label.leads and bool(pattern(gap).fullmatch(self._plain, end, max(first, end)))
        if measure.of_next and not self._next(measure):
            return label.leads and not self._slots[label.slot].unit and not self.text[last:start].strip()
        listed = self.text[end : end + 1] == " " and self._next(measure)
        if measure.kind is Kind.NONE and self.text[end : self._clause(measure)[1]].strip(" 过過") and not listed:
            return False
        between = self._without_sums if measure.kind is Kind.LENGTH else self._plain
        return bool(pattern(_LEADING).fullmatch(between, min(last, start), start))

    def _next(self, measure: Measure) -> list[Label]:
        """The words for a slot that come straight after it."""
        end = measure.span[1]
        return [
            each for each in self._labels if each.span[0] >= end and not self._plain[end : each.span[0]].strip("\0 ")
        ]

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
            (pattern(_CLOSING).match(rest) or any(each.leads for each in self._next(measure)))
            if measure.kind is not Kind.NONE
            else pattern(r"(?:(?:had |have )?any|at all|[过過啊的了吧还還付交])?[ .]?$").match(rest)
        )
        return bool(
            closes
            and pattern(rf"(?:i (?:do|have )?)?{_OPENING}").fullmatch(self._bare[start : measure.span[0]].lstrip())
        )

    def beside(self, measure: Measure) -> list[Label]:
        clause = self._clause(measure)
        return [label for label in self._labels if overlap(label.span, clause)]

    def topics(self, measure: Measure) -> set[str]:
        """The slots that the clause before its own speaks of, as in "as for the rent, 3000"."""
        start = self._clause(measure)[0] - 1
        if start < 1 or self.text[start] != ",":
            return set()
        earlier = replace(measure, span=(start, start))
        return {label.slot for label in self.beside(earlier) if not self.bars(label.slot, earlier)}

    def is_indirect(self, measure: Measure) -> bool:
        return bool(pattern(_BY).search(self.text, self._clause(measure)[0], measure.span[0]))

    def bars(self, name: str, measure: Measure) -> bool:
        return any(each.search(self.text, *self._clause(measure)) for each in self._slots[name].unless)
