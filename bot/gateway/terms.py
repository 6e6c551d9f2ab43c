"""Patterns that match whole terms, whatever their case, width or Chinese script."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from sayso.tools.chinese import HAN, converter

_UNSEEN = re.compile(r"[\u00ad\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_LOOK_ALIKE = str.maketrans("авекмнорстухіјѕԁɡαβεικνορτυχıøł’", "abekmhopctyxijsdgabeikvoptuxiol'")
_STANDS_FOR = {
    "a": "4@",
    "b": "8",
    "e": "3€",
    "g": "9",
    "i": "1!|l",
    "l": "1|",
    "o": "0",
    "s": "5$",
    "t": "7+",
    "u": "v",
}
_GAP = r"[\W_]{0,3}"
# Chinese has no spaces, so only punctuation shows that two characters belong to different words.
_GAP_IN_CHINESE = r"(?:[^\w,。!?;:\n]|_){0,3}"
# What is not Latin may touch a Latin term: "连不上prod了". "He's hit" starts no word at its s.
_START, _END = r"(?<![a-z0-9])(?<![a-z]')", r"(?![a-z0-9])"


def fold(text: str) -> str:
    """What the patterns are matched against."""
    if text.isascii():
        return text.lower()
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", plain).translate(_LOOK_ALIKE)


def in_both_scripts(terms: Iterable[str]) -> list[list[str]]:
    """Each term as, for each of its characters, the forms that it has."""
    spelt = []
    for term in map(fold, terms):
        forms = (
            [term, *(convert(term) for convert in map(converter, ("t2s", "s2t", "s2tw")))]
            if HAN.search(term)
            else [term]
        )
        places = zip(*(form for form in forms if len(form) == len(term)), strict=True)
        spelt.append(["".join(sorted(set(place))) for place in places])
    return spelt


def exact(terms: Iterable[str]) -> str:
    """A pattern's source, which matches nothing if there are no terms."""
    return _any_of(
        (term, "".join(r"[\s-]+" if forms == " " else f"[{re.escape(forms)}]" for forms in term))
        for term in in_both_scripts(terms)
    )


def disguised(terms: Iterable[list[str]]) -> str:
    """Also with letters repeated, spaced out or swapped for signs. `terms` are as `in_both_scripts` gives them."""
    letters = ([forms for forms in term if forms.isalnum()] for term in terms)
    return _any_of((term, "".join(_disguises(term))) for term in letters)


def _disguises(term: list[str]) -> Iterable[str]:
    for index, (forms, following) in enumerate(itertools.zip_longest(term, term[1:])):
        gap = "" if not index else _GAP if forms.isascii() else _GAP_IN_CHINESE
        own = f"[{forms}]" if forms == following else f"[{forms}]{{1,12}}+"
        signs = _STANDS_FOR.get(forms, "") + ("*#" if index and following and forms.isascii() else "")
        # Atomic, since a sign could also be read as a gap, and a row of them would take exponential time.
        yield f"(?:(?>{gap}{own})|(?>{gap and gap + '?'}[{re.escape(signs)}]))" if signs else f"(?>{gap}{own})"


def _any_of(sources: Iterable[tuple[list[str], str]]) -> str:
    latin: list[str] = []
    other: list[str] = []
    for term, source in sorted(sources, key=lambda each: -len(each[0])):
        (other if HAN.match(term[0]) else latin).append(source if HAN.match(term[-1]) else source + _END)
    return "|".join([*([f"{_START}(?:{'|'.join(latin)})"] if latin else []), *other]) or r"\A(?!)"
