"""The items that a request is about, how many of each, and for a swap the words for what each is to become."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .clauses import paragraphs
from .mentions import VERBS, Mention, mentions_in
from .naming import Named, named_by, options_of
from .order_words import ends_at_the_order, is_the_order_itself, without_others
from .records import Line, Order, Variant
from .words import Words, fold, is_number, is_telling, words_of

_COUNTS = {"single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_REPLACES = re.compile(
    r"^\W*(?:no|sorry|oops|wait|actually)\b(?!.*\b(?:also|too|as well)\b)|\binstead\b|\bmeant?\b|不[是对]|错了|我是说"
)


@dataclass
class Pick:
    line: Line
    label: str
    counts: list[int]
    """How many. There is more than one of these if the message does not say."""
    wanted: Words = ()
    named: int = 0
    """2 if the words name its product, 1 if only its options."""


@dataclass
class Wanted:
    picks: list[Pick] = field(default_factory=list)
    choices: list[Pick] = field(default_factory=list)
    """What to ask about, besides the picks."""
    strange: bool = False
    """The message names something that is not there."""
    by_exception: bool = False
    """It names only what is to be kept."""


def _count(head: Words, named: Named) -> int | None:
    """0 for all that there are."""
    for at, word in enumerate(head):
        following = head[at + 1] if at + 1 < len(head) else ""
        counts = following in named.explained or following in ("of", "x", "个", "件", "双", "台")
        if word == "all":
            return 0
        if word in _COUNTS and (word != "one" or counts):
            return _COUNTS[word]
        if is_number(word) and word.isdigit() and word not in named.explained and counts and int(word) > 0:
            return int(word)
    return None


def _pick(line: Line, count: int | None, wanted: Words = (), named: int = 0) -> Pick:
    counts = list(range(1, line.left + 1)) if count is None else [min(count or line.left, line.left)]
    return Pick(line, line.label(), counts, wanted, named)


def _take(wanted: Wanted, mention: Mention, named: Named, text: str, swap: bool) -> None:
    taken = {each.line.id for each in wanted.picks}
    lines = [line for line in named.lines if line.id not in taken and line.left] or named.lines
    count, tail = _count(mention.head, named), mention.tail
    if tail is None and swap:
        # "Make the shirt a large": what does not describe the item describes the new one.
        tail, named.contradicted = tuple(word for word in mention.head if word not in named.explained), False
    alike = len({line.variant for line in lines}) == 1
    if count is None and alike and len(lines) > 1 and f"{fold(lines[0].name).rpartition(' ')[2]}s" in fold(text):
        count = 0
    if named.contradicted or not (alike or count in (0, len(lines))):
        wanted.choices += [_pick(line, None, tail or (), 1 + named.by_product) for line in lines]
        return
    for line in lines:
        if line.id not in taken:
            wanted.picks.append(pick := _pick(line, count, tail or (), 1 + named.by_product))
            if count is None or (count and (count := count - pick.counts[0]) <= 0):
                break
        elif tail and len(lines) == 1:
            next(each for each in wanted.picks if each.line is line).wanted += (",", *tail)


def read(text: str, lines: Sequence[Line], variants: Sequence[Variant] = (), *, swap: bool = False) -> Wanted:
    """What one paragraph names."""
    wanted, spared, loose = Wanted(), set[str](), tuple[str, ...]()
    mentions = mentions_in(text, lines, variants, swap)
    for mention in mentions:
        named = named_by(mention.head, lines, variants)
        if named is None and mention.tail and (late := named_by(mention.tail, lines, variants)) and late.by_product:
            # "Swap it for a clicky keyboard", whose options say nothing of the old one.
            named = Named([line for line in lines if line.product == late.lines[0].product], True, late.explained)
        if named and swap and mention.tail is None and not named.by_product:
            named = None
        if named is None:
            wanted.strange |= mention.listed and any(map(is_telling, mention.head))
            loose += mention.head if mention.tail is None else mention.tail
        elif mention.spared:
            spared |= {line.id for line in named.lines}
        while named and not mention.spared:
            _take(wanted, mention, named, text, swap)
            # Chinese lists need no "and".
            vocabulary = options_of(named.lines[0], [*lines, *variants]).vocabulary | named.explained
            mention.head = tuple(word for word in mention.head if word not in vocabulary)
            named = None if swap or not named.by_product else named_by(mention.head, lines)
            named = named if named and named.by_product else None
    left = [line for line in lines if line.left and line.id not in spared]
    wanted.picks = [each for each in wanted.picks if each.line.id not in spared]
    if swap and not (wanted.picks or wanted.choices):
        _by_new_options(wanted, left, variants, loose)
    elif not swap and not (wanted.picks or wanted.choices) and (spared or _is_everything(mentions)):
        # In "keep the lamp, return the toaster", the rest is not meant.
        others = (word for each in mentions if not each.spared for word in each.head)
        if _is_everything(mentions) or all(
            not is_telling(word) or VERBS.match(word) or word == "actually" for word in others
        ):
            wanted.picks, wanted.by_exception = [_pick(line, 0) for line in left], not _is_everything(mentions)
    return wanted


def _is_everything(mentions: Sequence[Mention]) -> bool:
    for head in (each.head for each in mentions):
        rest = [word for word in head[head.index("all") :][1:2] if is_telling(word)] if "all" in head else ["-"]
        if "everything" in head or not rest or VERBS.match(rest[0]):
            return True
    return False


def _by_new_options(wanted: Wanted, lines: Sequence[Line], variants: Sequence[Variant], words: Words) -> None:
    """ "Swap it for the black one" is about the item that comes in black and is not."""
    fitting = [
        _pick(line, None, words)
        for line in lines
        if any(wish.pairs and not wish.is_met(line.options) for wish in options_of(line, variants).read(words))
        or (not {"bigger", "smaller"}.isdisjoint(words) and any("size" in words_of(name) for name in line.options))
    ]
    if len(fitting) == 1:
        wanted.picks = fitting
    else:
        wanted.choices = fitting or [_pick(line, None, words) for line in lines]


def find(order: Order, words: str | None, kind: str, variants: Sequence[Variant], others: Sequence[str]) -> Wanted:
    """`others` are the other orders that the message is about."""
    wanted, swap, texts = Wanted(), kind == "swap", paragraphs(words, kind)
    for text in texts:
        text = without_others(text, order.id, others)
        earlier = [each.line for each in (*wanted.picks, *wanted.choices)]
        later = read(text, order.lines, variants, swap=swap)
        if swap and earlier and not any(each.named == 2 for each in (*later.picks, *later.choices)):
            later = read(text, earlier, variants, swap=True)
            news = {each.line.id: each.wanted for each in later.picks}
            wanted.picks = [replace(each, wanted=news.get(each.line.id, each.wanted)) for each in wanted.picks]
        elif earlier and later.by_exception:
            wanted.picks = [each for each in wanted.picks if any(each.line is rest.line for rest in later.picks)]
        elif not earlier or ((later.picks or later.choices) and _REPLACES.search(fold(text))):
            wanted = later
        else:
            again = {each.line.id for each in later.picks}
            wanted.picks = [*(each for each in wanted.picks if each.line.id not in again), *later.picks]
            wanted.choices += later.choices
    left, text = [line for line in order.lines if line.left], fold(" ".join(texts))
    if kind == "cancel" and not (wanted.picks or wanted.choices) and is_the_order_itself(text, order):
        return Wanted([_pick(line, 0) for line in left])
    if len(texts) == 1 and ends_at_the_order(text, order) and any(each.named for each in wanted.picks):
        wanted = Wanted()  # "Cancel W1001, I have a lamp already" may mean either.
    if wanted.strange and not others:
        wanted = Wanted(strange=True)
    picked = {each.line.id for each in wanted.picks}
    choices = {each.line.id: each for each in wanted.choices if each.line.id not in picked and each.line.left}
    wanted.choices = list(choices.values()) or ([] if picked else [_pick(line, None) for line in left])
    return wanted


def settle(picks: list[Pick], chosen: list[Pick] | None = None) -> list[Pick]:
    return [*picks, *(chosen or ())]
