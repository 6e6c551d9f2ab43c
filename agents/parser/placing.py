"""Which of a flow's slots each figure is for, by its unit and the words beside it.

A figure in the wrong slot is far worse than a question. So a figure that two slots could have goes to neither, and a
slot that two figures could be for is asked about.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from sayso.agents.parser import chat
from sayso.agents.parser.labels import Labels
from sayso.agents.parser.measures import RATE, Kind, Measure, find_measures, value_for
from sayso.agents.parser.numbers import folded, pattern
from sayso.agents.parser.slots import Span
from sayso.agents.spec import SlotSpec

UNREAD = "unread"
"""The trouble of a slot that a clause names, beside a figure that cannot be tied to it."""
_RETRACTS = r"\b(?:sorry|oops|wait|actually|i meant?|make (?:it|that))\b|\bno,|不[对對]|[错錯]了|[还還]是|改[成为為到]"
_ALSO = r"\b(?:also|too|as well|on top)\b|[还還]有|另外|此外"
_RIVAL_RATIO = 10


class Placed(NamedTuple):
    value: Decimal
    trouble: str = ""
    """Why it must be asked about."""


class Placing(Struct):
    slots: dict[str, Placed] = {}
    read: list[Span] = []
    loose: bool = False
    """A figure stands by itself, and could be for more than one slot."""


def place(text: str, slots: Mapping[str, SlotSpec], skip: Sequence[Span], asked: str | None) -> Placing:
    measures = find_measures(text, skip)
    if not measures:
        return Placing()
    labels = Labels(folded(text, skip), slots, measures)
    options = [labels.naming(each) for each in measures]
    # In "height 180 weight 75", 75 can only be the weight, which leaves the height to 180.
    for _ in measures:
        taken = {name for each in options if len(each) == 1 for name in each}
        options = [each - taken or each if len(each) > 1 else each for each in options]
    placer = _Placer(labels, slots, asked, measures)
    for measure, names in zip(measures, options, strict=True):
        placer.take(measure, names)
    return placer.placing


class _Placer:
    """Takes a message's figures from left to right."""

    def __init__(
        self, labels: Labels, slots: Mapping[str, SlotSpec], asked: str | None, measures: list[Measure]
    ) -> None:
        self.placing = Placing()
        self._labels, self._slots, self._asked, self._measures = labels, slots, asked, measures
        self._placed: dict[str, Placed] = {}
        self._contested = False
        """A figure that went to no slot could have answered the question."""
        self._last, self._latest = "", measures[0]
        """The slot that was last filled, and its figure."""

    def take(self, measure: Measure, names: set[str]) -> None:
        fitting = {name for name, slot in self._slots.items() if value_for(measure, slot) is not None}
        if not names and self._labels.is_alone(measure):
            names = self._unnamed(measure, fitting)
            self.placing.loose |= measure.kind is not Kind.NONE and bool(fitting) and len(names) != 1
        if len(names) == 1:
            self._fill(min(names), measure)
        elif measure.kind is not Kind.NONE:
            self._doubt(measure, {name for name in fitting if not self._labels.bars(name, measure)})
        self.placing.slots |= self._placed

    def _retracts(self, measure: Measure) -> bool:
        between = self._latest.span[1], measure.span[0]
        return bool(self._last and pattern(_RETRACTS).search(self._labels.text, *between))

    def _unnamed(self, measure: Measure, fitting: set[str]) -> set[str]:
        """The slots that a figure may be for, if its clause says nothing of it."""
        answered = fitting & {self._asked}
        if measure.kind is Kind.NONE:
            # "No" answers a question, unless it only opens the message.
            return answered if len(self._measures) == 1 else set()
        if self._last in fitting and self._retracts(measure):
            return {self._last}
        if measure.kind is Kind.LENGTH:
            return answered or fitting
        topics = (self._labels.topics(measure) & fitting) - self._placed.keys()
        if topics := {name for name in topics if not self._slots[name].unit}:
            return topics
        return set() if len(fitting) > 1 and chat.corrects(self._labels.text) else answered

    def _fill(self, name: str, measure: Measure) -> None:
        if self._labels.bars(name, measure):
            return
        retracts = self._retracts(measure)
        measure.vague |= self._labels.is_indirect(measure) or (self._contested and name == self._asked)
        if retracts and name == self._last:
            measure.per = measure.per or self._latest.per
        new = _judge(measure, self._slots[name], asked=name == self._asked)
        self._placed[name] = new if retracts or self._placed.get(name, new) == new else Placed(new.value, "figure")
        self.placing.read += [measure.span, *(label.span for label in self._labels.beside(measure))]
        self._last, self._latest = name, measure

    def _doubt(self, stray: Measure, fitting: set[str]) -> None:
        """A figure that went to no slot may yet be meant for one: "600 for gas and 400 for water"."""
        judged = {name: _judge(stray, self._slots[name], asked=True) for name in fitting}
        possible = {name for name, each in judged.items() if each.trouble != "range"}
        named = {label.slot for label in self._labels.beside(stray)}
        for name in sorted(possible & named):
            self.placing.slots.setdefault(name, Placed(judged[name].value, UNREAD))
        self._contested |= self._asked in possible and not (stray.of_next or named - {self._asked})
        if self._last in possible and not (stray.of_next or named - {self._last}):
            small, large = sorted((self._placed[self._last].value, judged[self._last].value))
            if small < large <= small * _RIVAL_RATIO or (self._last == self._asked and small < large):
                self._placed[self._last] = Placed(small, "figure")


def _judge(measure: Measure, slot: SlotSpec, *, asked: bool) -> Placed:
    value = value_for(measure, slot)
    assert value is not None
    if measure.vague:
        return Placed(value, "figure")
    if measure.kind is Kind.MONEY and slot.currency not in (None, measure.unit):
        return Placed(value, "currency")
    if (slot.min is not None and value < slot.min) or (slot.max is not None and value > slot.max):
        return Placed(value, "range")
    return Placed(value, "per" if slot.per and value and not (measure.per or asked) else "")


def is_addition(text: str) -> bool:
    """Whether its figures may come on top of earlier ones, and not in their place."""
    return bool(pattern(_ALSO).search(text.lower())) and not chat.corrects(text)


def completed(figure: str, reply: str) -> str:
    """With the figure, if the reply to "Is that a month?" is only "yes" or a period."""
    if chat.remark_of(reply) is chat.Remark.ASSENT:
        return figure
    period = pattern(rf"(?:yes|no|it'?s|it is|that'?s|不是|[是对對, ])*({RATE}|an? [a-z]+)[的.。!]?").fullmatch(
        reply.lower()
    )
    return f"{figure} {period[1]}" if period else reply
