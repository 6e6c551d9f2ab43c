"""Text as comparable words, so that "Blue T-Shirts", "blue tee" and 蓝色T恤 meet."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from sayso.tools.chinese import simplified

Words = tuple[str, ...]

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_\u3400-\u9fff][^\W_\u3400-\u9fff]*(?:'[a-z]+)?|[\u3400-\u9fff%+&→、(),]")
_RESPELT = [
    (re.compile(r"->|=>"), "→"),
    (re.compile(r"(?<=\d),(?=\d{3}\b)|'s\b"), ""),
    (re.compile(r"(?<=\d) ?l(?![a-z码号])"), " liter"),
    (re.compile(r'(?<=\d)(?:"|\'\'|in\b)'), " inch"),
    (re.compile(r"[;!?。\n]|\.(?!\d)| - "), ","),
]
_SHORTEST_PLURAL = 4
_EMPTY = """a an the i i'd i'm i'll me we you it is are was be of in on at to for from with and or but so as by one
please pls plz want wanna would like need can could kindly just now also too then have has got do don't no yes
order item thing stuff package parcel purchase all everything single into thanks thank hi hello hey ok asap back
我 你 的 了 吧 啊 呀 呢 哦 吗 是 要 想 请 帮 给 忙 麻 烦 一 下 个 这 那 订 单 笔 就 也 再 先 掉 里 中 它 亲
谢 款 , ( )"""


def fold(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return re.sub(r"[\u3400-\u9fff]+", lambda run: simplified(run[0]), text)


def _singular(word: str) -> str:
    if len(word) < _SHORTEST_PLURAL or not word.isalpha():
        return word
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<![siu])s$", "", re.sub(r"(?<=..)(?:ies|ie)$", "y", word))


def _split(text: str) -> Words:
    for pattern, spelling in _RESPELT:
        text = pattern.sub(spelling, text)
    return tuple(map(_singular, _WORD.findall(text)))


@functools.cache
def _glossary() -> tuple[dict[Words, str], dict[str, str]]:
    """The word that stands for each phrase, and each such word's kind."""
    meanings: dict[Words, str] = {}
    kinds, kind = {}, ""
    for row in Path(__file__).with_name("glossary.txt").read_text(encoding="utf-8").splitlines():
        if row.startswith("["):
            kind = row.strip("[]")
        elif row and not row.startswith("#"):
            phrases = row.split(", ")
            kinds[phrases[0]] = kind
            meanings |= dict.fromkeys(map(_split, phrases), phrases[0])
    return meanings, kinds


@functools.lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    meanings, plain, found, at = _glossary()[0], _split(fold(text)), [], 0
    while at < len(plain):
        length = next((n for n in (5, 4, 3, 2) if at + n <= len(plain) and plain[at : at + n] in meanings), 1)
        found.append(meanings.get(plain[at : at + length], plain[at]))
        at += length
    return tuple(found)


def kind_of(word: str) -> str:
    return _glossary()[1].get(word, "")


@functools.cache
def _empty() -> frozenset[str]:
    return frozenset(map(_singular, _EMPTY.split()))


def is_telling(word: str) -> bool:
    return word not in _empty()


def is_number(word: str) -> bool:
    return word[:1].isdigit()


def holds(words: Sequence[str], phrase: Words) -> bool:
    return bool(phrase) and any(tuple(words[at : at + len(phrase)]) == phrase for at in range(len(words)))
