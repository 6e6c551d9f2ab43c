"""What some words say of a product's options: "blue", "size 9", "black frame", "no backlight", "not leather"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sayso.tools.chinese import HAN

from .words import Words, is_number, is_telling, kind_of, words_of

_Pair = tuple[str, str]
_ON, _OFF = ("yes",), ("no",)


@dataclass(frozen=True)
class Wish:
    pairs: frozenset[_Pair]
    """Any of these options and values meets it. With none, it names something that is not offered."""
    words: Words
    refused: bool = False

    def is_met(self, options: Mapping[str, str]) -> bool:
        return self.pairs.isdisjoint(options.items()) is self.refused


class Options:
    def __init__(self, offered: Iterable[Mapping[str, str]], product: str = "") -> None:
        pairs = {pair for options in offered for pair in options.items()}
        self._names = {name: words_of(name) for name, _ in sorted(pairs)}
        self._values = {pair: words_of(pair[1]) for pair in pairs}
        self._naming = naming = {word for words in (*self._names.values(), words_of(product)) for word in words}
        self.vocabulary = naming.union(*self._values.values())
        whole: dict[Words, set[_Pair]] = defaultdict(set)
        parts: dict[Words, set[_Pair]] = defaultdict(set)
        for pair, words in self._values.items():
            if words not in (_ON, _OFF, ()):
                whole[words].add(pair)
                for part in (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1)):
                    if _identifies(part, naming):
                        parts[part].add(pair)
        self._phrases = parts | whole

    def read(self, words: Words) -> list[Wish]:
        wishes, at, free = [], 0, 0
        while at < len(words):
            phrase = self._phrase_at(words, at)
            name = max((n for n, own in self._names.items() if words[at : at + len(own)] == own), key=len, default="")
            if name and len(self._names[name]) > len(phrase):
                end = at + len(self._names[name])
                wishes += self._switch(name, words[at:end], _is_refused(words[free:at]), words[end : end + 1])
                at = end
            elif phrase:
                pairs, end = self._narrow(self._phrases[phrase], words, free, at, at + len(phrase))
                wishes.append(Wish(frozenset(pairs), words[at:end], _is_refused(words[free:at])))
                at = free = end
            else:
                if _is_a_value(words, at) and not _is_refused(words[free:at]):
                    wishes.append(Wish(frozenset(), words[at : at + 1]))
                at += 1
        return wishes

    def _phrase_at(self, words: Words, at: int) -> Words:
        phrase = max((each for each in self._phrases if words[at : at + len(each)] == each), key=len, default=())
        # "8 GB" is no part of "8 inch".
        other_unit = len(phrase) == 1 and is_number(phrase[0]) and _has_unit(words, at)
        return () if other_unit and words[at + 1] not in self._naming else phrase

    def _switch(self, name: str, said: Words, refused: bool, following: Words) -> list[Wish]:
        """An option that can be off is on when it is named, and off beside a "no"."""
        own = {pair: words for pair, words in self._values.items() if pair[0] == name}
        off = frozenset(pair for pair, words in own.items() if words == _OFF)
        if not off and _ON not in own.values():
            return []
        return [Wish(off if refused or following == _OFF else frozenset(own) - off, said)]

    def _narrow(self, pairs: set[_Pair], words: Words, free: int, start: int, end: int) -> tuple[set[_Pair], int]:
        """By an option's name just before the value, else just after it. Gives where the two end."""
        for side in (words[free:start][::-1], words[end:]):
            lengths = {name: _run(side, self._names[name]) for name, _ in pairs}
            if longest := max(lengths.values()):
                named = {pair for pair in pairs if lengths[pair[0]] == longest}
                before = bool(start > free and words[start - 1] in self._names[next(iter(named))[0]])
                return named, end if before else end + longest
        return pairs, end


def _run(words: Words, name: Words) -> int:
    return next((at for at, word in enumerate(words) if word not in name), len(words))


def _identifies(part: Words, naming: set[str]) -> bool:
    """Whether a part of a value can stand for it, as "google" does for "Google Assistant"."""
    telling = [word for word in part if is_telling(word) and word not in naming and kind_of(word) != "unit"]
    return bool(telling) and (len(part) > 1 or is_number(part[0]) or (len(part[0]) > 1 and not HAN.match(part[0])))


def _is_refused(before: Words) -> bool:
    return next((word for word in reversed(before) if word not in ("the", "a", "an", "any", "in")), "") == "no"


def _has_unit(words: Words, at: int) -> bool:
    return at + 1 < len(words) and kind_of(words[at + 1]) == "unit"


def _is_a_value(words: Words, at: int) -> bool:
    """Surely some option's, though this product does not have it."""
    if is_number(words[at]):
        return _has_unit(words, at) or "size" in (*words[max(at - 1, 0) : at], *words[at + 1 : at + 2])
    return kind_of(words[at]) in ("colour", "size")
