"""A message as terms: five views of its words and characters. A Chinese character counts as a word."""

import re
import unicodedata
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sayso.tools.chinese import HAN, simplified

Floats = NDArray[np.float32]
Integers = NDArray[np.intp]

SHARES = np.array([1, 2, 3, 2, 4], np.float32) / 12
"""Each view's share of a message's squared length, in the order of `terms`."""

_STEM = 4
_REACH = 8
_TOKEN = re.compile(r"[\u3400-\u9fff?\u2600-\u27bf\U0001f300-\U0001faff]|[^\W\u3400-\u9fff]+")
# Characters of no width, and those that OpenCC cannot take.
_IGNORED = re.compile(r"[\x00\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")


def fold(text: str) -> str:
    """One spelling for capitals, full-width letters and the two Chinese scripts."""
    text = unicodedata.normalize("NFKC", _IGNORED.sub("", text)).casefold()
    return simplified(text) if HAN.search(text) else text


def terms(text: str) -> list[str]:
    """Each term once, led by the digit of its view: words, stems, pieces of words, neighbours, and nearby pairs."""
    words = _TOKEN.findall(fold(text).replace("'", "").replace("’", ""))
    if not words:
        return []
    stems = [word[:_STEM] for word in words]
    found = ["0" + word for word in words] + ["1" + stem for stem in stems]
    for word in words:
        padded = f" {word} "
        found += ["2" + padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1)]
    found += [f"3{a} {b}" for a, b in pairwise(["^", *words, "$"])]
    for at, a in enumerate(stems, 1):
        found += [f"4{a} {b}" if a < b else f"4{b} {a}" for b in stems[at : at + _REACH]]
    return list(dict.fromkeys(found))


def views(found: list[str]) -> Integers:
    return np.frombuffer("".join([term[0] for term in found]).encode(), np.uint8).astype(np.intp) - ord("0")


def balance(values: Floats, view: Integers, message: Integers | int = 0) -> Floats:
    """Scales the values of each message's terms so that every view has its share."""
    group = message * len(SHARES) + view
    return np.asarray(values * np.sqrt(SHARES[view] / np.bincount(group, values**2)[group]), np.float32)
