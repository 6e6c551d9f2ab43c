"""Which of a plant's things a message names, in people's own words."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from sayso.tools.chinese import simplified

_T = TypeVar("_T")

_HAN = r"[\u3400-\u9fff]"
_TERM = re.compile(rf"[a-z]{{2,}}|\d+(?:\.\d+)?|{_HAN}+")
_SMALL = {"the", "of", "and", "for", "to", "in", "on", "mm"}
_POINTS_BACK = re.compile(r"\b(?:it|its|(?:this|that|the same|my) (?:one|machine))\b|它|[这那该]台", re.ASCII)
_EVERY_MACHINE = re.compile(
    r"\b(?:machines|all|any (?:machine|one)|anything|which machine|every\w*"
    r"|plant|shop|floor|line|overview|fleet|orders|tickets)\b"
    r"|哪[几些台]|几台|所有|全[部厂场]|各台|车间|产线|总览|概览|一览|的(?:机器|机台|设备|机床)",
    re.ASCII,
)
_UNLISTED = re.compile(r"(?:\b(?:for|on|of) |给 ?)#?(?!(?:e|w|wo)-?\d)[a-z]+-?\d", re.ASCII)
# These say what kind of question it is, and would otherwise pick out a "parting tool" or a "500 hour service".
_GENERAL = re.compile(
    r"\b(?:tool|spare|part|stock|service|maintenance|pm|inspection|due|week|month|shift|machine|last|next)s?\b"
    r"|刀具|备件|配件|库存|保养|维护|点检|检修|设备",
    re.ASCII,
)
_ALIKE = 82


@functools.lru_cache(maxsize=4096)
def plain(text: str | None) -> str:
    """In lower case, half width and simplified script. Each character keeps its place."""
    folded = ((letter, unicodedata.normalize("NFKC", letter).lower()) for letter in text or "")
    narrow = "".join(new if len(new) == 1 else old for old, new in folded).replace("’", "'")
    simple = re.sub(f"{_HAN}+", lambda run: simplified(run[0]), narrow)
    return simple if len(simple) == len(narrow) else narrow


def says(pattern: str, words: str | None) -> bool:
    return re.search(pattern, plain(words), re.ASCII) is not None


def terms(text: str | None) -> list[str]:
    """Words without a plural's s, numbers, and pairs of Chinese characters."""
    found = []
    for term in _TERM.findall(plain(text)):
        if term.isascii():
            found += [] if term in _SMALL else [term.removesuffix("s") if len(term) > 3 else term]
        else:
            found += [term[index : index + 2] for index in range(max(len(term) - 1, 1))]
    return found


def has_id(words: str | None, id: str) -> bool:
    """However it is spaced, hyphenated or padded with zeros."""
    pieces = re.findall(r"\d+|[^\W\d_]+", plain(id))
    pattern = r"[\s#_-]?".join(f"0*{int(each)}" if each.isdecimal() else re.escape(each) for each in pieces)
    return bool(pieces) and says(rf"(?<![a-z0-9]){pattern}(?![a-z0-9])", words)


def named(words: str | None, things: Sequence[_T], names: Callable[[_T], Iterable[str | None]]) -> list[_T]:
    """The things that share the most terms with the message, in each of its parts that "and" or a comma sets apart.

    The last term of a name says what kind of thing it is, in English and in Chinese, so it counts for more.
    """
    from rapidfuzz import fuzz

    listed = [[own for name in names(thing) if (own := terms(name))] for thing in things]
    known = {term for some in listed for own in some for term in own}
    chosen: dict[int, None] = {}
    for part in re.split(r"\b(?:and|or)\b|[,;、和与跟及或]", _GENERAL.sub(" ", plain(words))):
        asked = set(terms(part))
        misspelt = [term for term in asked - known if len(term) > 4]
        asked |= {
            term for term in known if len(term) > 4 and any(fuzz.ratio(term, each) >= _ALIKE for each in misspelt)
        }
        scores = [max((_score(own, asked) for own in some), default=0) for some in listed]
        best = max(scores, default=0)
        chosen |= dict.fromkeys(index for index, score in enumerate(scores) if score == best > 0)
    return [things[index] for index in chosen]


def _score(own: list[str], asked: set[str]) -> float:
    wordy = [term for term in own if not term[0].isdigit()]
    shared = asked.intersection(own)
    if not any(not term[0].isdigit() or len(term) > 3 for term in shared):
        return 0
    return len(shared) + 0.5 * (bool(wordy) and wordy[-1] in asked)


def meant_machine(
    device: str | None = None,
    recalled: list[str] | None = None,
    words: str | None = None,
    usually: bool = False,
    one: bool = False,
) -> str | None:
    """None if the machine that was last talked of is not meant.

    `usually` says that a message of this kind is about one machine unless it says otherwise, and `one` that it must be.
    """
    if "device" not in (recalled or ()):
        return device
    if _UNLISTED.search(text := plain(words)):
        return None
    if one or _POINTS_BACK.search(text):
        return device
    return device if usually and not _EVERY_MACHINE.search(text) else None
