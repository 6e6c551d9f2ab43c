"""Which of an order's lines some words name: by the product, by its options ("the blue one"), or by both."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from sayso.tools.chinese import HAN

from .options import Options
from .records import Line, Variant
from .words import Words, holds, is_telling, words_of

_SHORTEST_MISSPELT = 6
_SHORTEST_ENDING = 4
# A "dumbbell set" is dumbbells, and not any set.
_CONTAINERS = ("set", "kit", "pack", "pair", "machine", "maker", "cleaner")


@dataclass
class Named:
    lines: list[Line]
    """The best, and equally good."""
    by_product: bool
    explained: set[str]
    """The words that speak of them."""
    contradicted: bool = False
    """The words give them an option that they lack."""


def options_of(line: Line, others: Sequence[Line | Variant]) -> Options:
    return Options([line.options, *(each.options for each in others if each.product == line.product)], line.name)


def _is_like(said: str, word: str, vocabulary: set[str]) -> bool:
    if said == word or said in vocabulary or HAN.match(word):
        return said == word
    ending = len(said) >= _SHORTEST_ENDING and word.endswith(said)
    return ending or (len(word) >= _SHORTEST_MISSPELT and OSA.distance(said, word) == 1)


def _by_name(words: Words, name: Words, vocabulary: set[str]) -> tuple[int, set[str]]:
    """2 if the words have the name's noun, 1 if only another word of it. And those words."""
    name = tuple(word for word in name if is_telling(word))
    if not name:
        return 0, set()
    used = {said for said in words if is_telling(said) and any(_is_like(said, word, vocabulary) for word in name)}
    if HAN.match(name[-1]):
        has_noun = holds(words, name[-2:])
    else:
        noun = name[-2] if len(name) > 1 and name[-1] in _CONTAINERS else name[-1]
        has_noun = any(_is_like(said, noun, vocabulary) for said in used)
    # One Chinese character is too little to go by.
    enough = any(not HAN.match(each) for each in used) or any(
        holds(words, name[at : at + 2]) for at in range(len(name) - 1)
    )
    return (2, used) if has_noun else (1, used) if used and enough else (0, set())


def _points(words: Words, met: set[str]) -> bool:
    """An option alone names an item in "the blue one" and 蓝色的, but not in "it looked blue"."""
    first = next(at for at, word in enumerate(words) if word in met)
    return not {"the", "size"}.isdisjoint(words[max(first - 1, 0) : first]) or not {"one", "的", "the"}.isdisjoint(
        words[first + 1 : first + 1 + len(met)]
    )


def named_by(words: Words, lines: Sequence[Line], variants: Sequence[Variant] = ()) -> Named | None:
    vocabulary = {word for line in lines for text in (line.name, *line.options.values()) for word in words_of(text)}
    scored = []
    for line in lines:
        names = [words_of(name) for name in (line.name, *line.aliases)]
        level, used = max(
            (_by_name(words, name, vocabulary) for name in names), key=lambda each: (each[0], len(each[1]))
        )
        wishes = options_of(line, [*lines, *variants]).read(tuple(word for word in words if word not in used))
        met = {word for wish in wishes if wish.is_met(line.options) for word in wish.words}
        if level or (met and _points(words, met)):
            unmet = sum(not wish.is_met(line.options) for wish in wishes)
            whole = any(len(name) > 1 and holds(words, name) for name in names)
            rank = (level == 2, whole, len(used) + len(wishes) - unmet, -unmet)
            scored.append((rank, line, used | met))
    if not scored:
        return None
    best = max(rank for rank, _, _ in scored)
    chosen = [(line, used) for rank, line, used in scored if rank == best]
    return Named([line for line, _ in chosen], best[0], chosen[0][1], contradicted=best[3] < 0)
