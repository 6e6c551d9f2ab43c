"""Text as the terms that are searched: stems, codes and Chinese characters, and each pair of neighbours."""

import functools
import re
import threading
import unicodedata

import Stemmer
from msgspec import Struct

from sayso.tools.chinese import simplified
from sayso.tools.documents.prose import CJK

_STOP = frozenset(
    """a about also am an and any are as at be been being but by can cannot could did do does doing for from had has
    have having he her him his how i if in into is it its me might my of or our please shall she should so some such
    than that the their them then there these they this those to us was we were what whats when where whether which who
    whom whose why will with would you your s t d ll re ve m""".split()  # noqa: SIM905
)
_WIDE = re.compile(f"[{CJK}]")
_LETTER = rf"[^\W_{CJK}]"
_TOKEN = re.compile(rf"[{CJK}]|{_LETTER}+(?:(?:[-_]|(?<=\d)[.,](?=\d)){_LETTER}+)*|[.,;!?。、|\n]")
_QUANTITY = re.compile(r"(\d[\d.]*)-?([^\W\d_]{1,4}|[^\W\d_]{5,}s?)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_SAME = str.maketrans("‐‑‒−’", "----'")
_NEGATED = re.compile(r"\b(?:can't|cannot|won't|(?:do|does|did|is|are|was|were|could|should|has|have)n'?t)\b")
_ACCENTS = re.compile("[\u0300-\u036f]")
_local = threading.local()


class Word(Struct, frozen=True):
    term: str
    spelling: str
    wide: bool = False
    """One Chinese, Japanese or Korean character."""
    code: bool = False
    """Letters with digits, or digits in groups: it matches exactly or not at all."""
    pair: str = ""
    """Its term joined to that of the word before it, so that `SV 0401` meets `SV0401` and `log in` `login`."""


def words(text: str) -> list[Word]:
    found: list[Word] = []
    before: Word | None = None
    for token in _TOKEN.findall(fold(text)):
        parts = _parts(token)
        if parts is None:
            before = None
        for word in parts or ():
            if before and before.wide == word.wide:
                apart = before.code or word.code or (before.term[-1].isdigit() and word.term[0].isdigit())
                found.append(
                    Word(word.term, word.spelling, word.wide, word.code, before.term + " " * apart + word.term)
                )
            else:
                found.append(word)
            before = word
    return found


def terms(text: str) -> list[str]:
    """What a text is about: stems, codes and pairs of Chinese characters, without the words that any text has."""
    return [term for word in words(text) if (term := word.pair if word.wide else word.term)]


def fold(text: str) -> str:
    """In lower case and simplified characters, with no accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).translate(_SAME)
        text = simplified(text.encode(errors="replace").decode()) if _WIDE.search(text) else text
    return _NEGATED.sub("not", _THOUSANDS.sub("", text.casefold()))


def stem(word: str) -> str:
    if not hasattr(_local, "stemmer"):  # A stemmer may not be shared between threads.
        _local.stemmer = Stemmer.Stemmer("english", 0)
    return str(_local.stemmer.stemWord(word))


@functools.lru_cache(maxsize=100_000)
def _parts(token: str) -> tuple[Word, ...] | None:
    """None for punctuation, which no pair crosses."""
    if not token[0].isalnum():
        return None
    if _WIDE.match(token):
        return (Word(token, token, wide=True),)
    if token.isalpha():
        return () if token in _STOP else (Word(stem(token), token),)
    if re.fullmatch(r"[\d.]+", token):
        return (Word(token, token),)
    pieces = re.split("[-_,]", token)
    if quantity := _QUANTITY.fullmatch(token):
        return Word(quantity[1], quantity[1]), Word(stem(quantity[2]), quantity[2])
    if len(pieces) > 1 and _is_phrase(token, pieces):
        return tuple(word for piece in pieces for word in _parts(piece) or ())
    # Without its hyphens 12-345 would be 123-45.
    return (Word(re.sub(r"(?<!\d)[-_]|[-_](?!\d)", "", token).replace("_", "-"), token, code=True),)


def _is_phrase(token: str, pieces: list[str]) -> bool:
    """Hyphens that do not make one code: `built-in`, `10-15`, `E201-E205`, `A327-specific`."""
    first, last = pieces[0], pieces[-1]
    is_range = len(pieces) == 2 and (
        ((first + last).replace(".", "").isdigit() and max(len(first), len(last)) <= 4) or shape(first) == shape(last)
    )
    return "," in token or is_range or not re.search(r"\d", token) or (last.isalpha() and len(last) > 3)


def shape(code: str) -> str:
    return re.sub(r"\d", "0", code)


def is_wide(text: str) -> bool:
    """Whether it is mostly Chinese, Japanese or Korean."""
    return len(_WIDE.findall(text)) > len(text.split())
