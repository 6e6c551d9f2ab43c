"""The words of a work order, and how sure it is that two of them are the same word."""

import re
import threading
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import Stemmer
from rapidfuzz.distance import OSA

from sayso.tools.chinese import simplified

HAN = re.compile(r"[\u3400-\u9fff]+")
# Letters with slashes or dots between them, as in l/h and r&r, are one word. So are a code and a part number.
_WORD = re.compile(r"(?<![a-z0-9])[a-z](?:[/&.][a-z])+(?![a-z0-9])|[a-z]{1,2}-?\d+[a-z0-9]*|\d+(?:\.\d+)?|[^\W\d_]+")
_EMPTY = frozenset("a an and are as at be by for from has in is it of on or the to was were with".split())  # noqa: SIM905
_VOWELS = str.maketrans("", "", "aeiou")
_stemmer, _stemming = Stemmer.Stemmer("english"), threading.Lock()


def plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return simplified(text) if HAN.search(text) else text


def words(text: str) -> list[str]:
    """Of plain text, without its Chinese."""
    found = _WORD.findall(HAN.sub(" ", text).replace("'", ""))
    return [word if word.isalnum() else re.sub(r"[/&-]|\.(?!\d)", "", word) for word in found if word not in _EMPTY]


class Glossary:
    """Shorthand, synonyms and Chinese terms, each with the words that it stands for."""

    def __init__(self, own: Mapping[str, str]) -> None:
        self._latin: dict[str, list[str]] = {}
        self._chinese: dict[str, list[str]] = {}
        self._written: dict[str, str] = {}
        for line in Path(__file__).with_name("worklog_glossary.txt").read_text(encoding="utf-8").splitlines():
            meaning, _, spellings = line.partition("#")[0].partition(":")
            for spelling in spellings.split():
                (self._chinese if HAN.match(spelling) else self._latin)[spelling] = meaning.split()
        for short, meaning in own.items():
            if key := plain(short).strip():
                self._written[key] = plain(meaning)
        self._terms = re.compile("|".join(sorted(self._chinese, key=len, reverse=True)))
        shorts = sorted(self._written, key=len, reverse=True)
        self._own = re.compile("|".join(map(_standing_alone, shorts)) or "(?!)")

    def spell_out(self, text: str) -> str:
        """As plain text, with the plant's own abbreviations written in full."""
        return self._own.sub(lambda match: f" {self._written[match[0]]} ", plain(text))

    def meaning(self, word: str) -> list[str]:
        return self._latin.get(word) or self._latin.get(stem(word), [])

    def terms(self, text: str) -> list[tuple[range, list[str]]]:
        """Where each Chinese term stands, and its English."""
        return [(range(*match.span()), self._chinese[match[0]]) for match in self._terms.finditer(text)]


def _standing_alone(short: str) -> str:
    return re.escape(short) if HAN.fullmatch(short) else rf"(?<![a-z0-9]){re.escape(short)}(?![a-z0-9])"


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def likeness(one: str, other: str) -> float:
    """1 for the same word, less for a likely misspelling or shortening of it, and 0 for another word."""
    if one == other:
        return 1
    if not (one.isalpha() and other.isalpha()):
        return 0
    if stem(one) == stem(other):
        return 0.95
    short, long = sorted((one, other), key=len)
    return max(_as_typo(short, long), _as_typo(*sorted((stem(one), stem(other)), key=len)), _as_shortened(short, long))


def _as_typo(short: str, long: str) -> float:
    slips = OSA.distance(short, long, score_cutoff=2)
    if slips == 1 and len(long) >= 4:
        if len(short) == len(long) and sorted(short) == sorted(long):
            return 0.85
        # Short words that differ in a letter are mostly other words: belt and bolt, oil and coil.
        if len(long) >= 6 or (len(short) < len(long) and short[0] == long[0]):
            return 0.8 if len(long) >= 5 and short[0] == long[0] else 0.6
    return 0.65 if slips == 2 and len(long) >= 8 and short[0] == long[0] else 0


def _as_shortened(short: str, long: str) -> float:
    if len(short) >= 4 and short.endswith("s") and long.endswith("s"):
        short, long = short[:-1], long[:-1]
    if len(short) < 2 or short[0] != long[0]:
        return 0
    if long.startswith(short):
        return 0.75 if len(short) > 2 else 0.4
    rest = iter(long)
    if not all(letter in rest for letter in short):
        return 0
    if short[1:] == short[1:].translate(_VOWELS):
        return 0.8 if len(short) > 2 else 0.4
    # Its start and its end, as in assy and maintce.
    return 0.6 if len(short) > 3 and short[:3] == long[:3] and short[-1] == long[-1] else 0
