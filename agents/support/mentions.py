"""A request's words, cut into one mention for each item that it speaks of."""

# ruff: noqa: E501

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from .money import without_methods
from .naming import Named, named_by, options_of
from .records import Line, Variant
from .words import Words, fold, is_telling, words_of

_INTO = ("for", "to", "into", "but", "with")
_SWAPS = ("exchange", "swap", "replace", "change", "switch", "make")
_SENTENCE = (
    "i",
    "i'm",
    "i'll",
    "we",
    "is",
    "are",
    "was",
    "were",
    "work",
    "fit",
    "look",
    "很",
    "挺",
    "是",
    "太",
    "还",
    "我",
    "错",
    "没",
    "好",
    "意",
    "喜",
    "fine",
    "great",
    "perfect",
)
VERBS = re.compile(
    r"\b(?:can[cs]\w+|cncel|return\w*|send|remove|drop|take|void|scrap|kill|stop|call off|refund)\b|取消|撤销|退[货款回]?|不想?[要买]"
)
# "The shirt, not the bottle" spares the bottle. "It is not the colour that I ordered" spares nothing.
_RULED_OUT = re.compile(
    r"(?:, ?(?:and |just )?| and | - |\()not (?=the |my )|(?<!\bis)(?<!\bare)(?<!\bwas)(?<!\bwere)(?<!'s)(?<!'re) not (?=the |my )"
    r"|\b(?:leave|leaving|rather than|instead of|excluding|without) (?=the |my )|(?<=[, ])不是(?=[^,。]{1,8}(?:$|[,。]))|不包[括含]"
)


@dataclass
class Mention:
    head: Words
    tail: Words | None = None
    spared: bool = False
    listed: bool = False
    """It has the form of a thing in a list: "and the toaster"."""
    remark: bool = False
    """It comes up in a sentence that asks for nothing: "the shirt is fine"."""


def _chunks(words: Words) -> Iterator[tuple[str, Words]]:
    """Each with the word that parts it from the last. Brackets hold their words together."""
    depth, start, joint = 0, 0, ""
    for at, word in enumerate(words):
        depth = max(0, depth + (word == "(") - (word == ")"))
        # In Chinese it follows what is to be kept.
        leads = word == "except" and at > start and any(map(is_telling, takewhile(",".__ne__, words[at + 1 :])))
        if not depth and (word in (",", "and") or leads):
            yield joint, words[start:at]
            start, joint = at + (word != "except"), word
    yield joint, words[start:]


def _parted(chunk: Words) -> tuple[Words, Words | None]:
    """A swap's words for the old item and for the new."""
    verb = next((at for at, word in enumerate(chunk) if word in _SWAPS), None)
    start = verb + 1 if verb is not None and any(map(is_telling, chunk[verb + 1 :])) else 0
    depth = 0
    for at, word in enumerate(chunk):
        depth += (word == "(") - (word == ")")
        later = word in ("with", "to") and any(each in ("for", "into") for each in chunk[at + 1 :][:6])
        if at >= start and not depth and word in _INTO and not later and (word != "with" or "replace" in chunk):
            return chunk[:at], chunk[at + 1 :]
    return chunk, None


def _sparing(text: str, lines: Sequence[Line]) -> str:
    """With "except" before each product that the words rule out."""

    def respelt(found: re.Match[str]) -> str:
        named = named_by(tuple(takewhile(",".__ne__, words_of(text[found.end() :]))), lines)
        earlier = named_by(words_of(text[: found.start()]), lines)
        # In "the keyboard for a clicky, not the linear keyboard" they speak of its options.
        other = named and (named.by_product if earlier is None else earlier.lines != named.lines)
        return ", except " if other else found[0]

    return _RULED_OUT.sub(respelt, text)


def mentions_in(text: str, lines: Sequence[Line], variants: Sequence[Variant], swap: bool) -> list[Mention]:
    mentions: list[Mention] = []
    for joint, chunk in _chunks(words_of(_sparing(fold(without_methods(text)), lines))):
        if not chunk:
            continue
        head, tail = _parted(chunk) if swap else (chunk, None)
        last, named = mentions[-1] if mentions else None, named_by(head, lines, variants)
        spared = "except" in chunk or bool(last and last.spared and joint == "and")
        listed = chunk[0] in ("the", "all") and tail is None and len(chunk) <= 4 and joint == "and"
        if (
            last
            and not spared
            and not _is_another(named, head, tail, last, lines, variants)
            and not (listed and not named)
        ):
            if last.tail is not None:
                last.tail += (",", *chunk)
            elif tail is not None:
                last.head, last.tail = (*last.head, ",", *head), tail
            else:
                last.head += (",", *chunk)
        else:
            mentions.append(Mention(head, tail, spared, listed, _is_a_remark(chunk)))
    asked = [each for each in mentions if not (each.remark and each.tail is None) or each.spared]
    return asked if any(named_by(each.head, lines, variants) for each in asked if not each.spared) else mentions


def _is_a_remark(chunk: Words) -> bool:
    outside = set(takewhile("(".__ne__, chunk))
    asks = (
        VERBS.search(" ".join(chunk))
        or not outside.isdisjoint((*_SWAPS, "into", "also", "也"))
        or chunk[-1] in ("too", "了")
    )
    return not asks and not outside.isdisjoint(_SENTENCE)


def _is_another(
    named: Named | None,
    head: Words,
    tail: Words | None,
    last: Mention,
    lines: Sequence[Line],
    variants: Sequence[Variant],
) -> bool:
    """Or does it only say more of the last item, as "camera compartment" does after "the backpack"?"""
    earlier = named_by(last.head, lines, variants)
    if named is None or earlier is None or last.spared:
        return named is not None or last.spared
    if "the" in head or "all" in head or "single" in head:
        return named.by_product or last.tail is None or tail is not None
    if not named.by_product or tail is not None:
        return named.by_product or (tail is not None and last.tail is not None)
    telling = set(filter(is_telling, head))
    is_an_option = telling <= options_of(earlier.lines[0], [*lines, *variants]).vocabulary
    return not is_an_option or (last.tail is None and telling <= named.explained)
