"""Hides personal details in people's own words, which have no schema to say what in them is personal."""

import functools
import re
from collections.abc import Iterable

from sayso.agents.parser import examples
from sayso.bot.workspace.workspace import Workspace
from sayso.core.json import Json
from sayso.tools import masking
from sayso.tools.schema import MASK

_GAP = "…"
_HAN = "\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_HAN}]+|\[[a-z]+\]|[^\W{_HAN}]+(?:-[^\W{_HAN}]+)*")
_GAPS = re.compile(rf"{_GAP}(?:[\s,，.]*{_GAP})+")
# What follows a street, up to the end of the sentence, is most likely its town.
_STREET = re.compile(
    r"(?<![\w#-])\d{1,5}[a-z]?(?:\s+(?!(?:on|the|a|an|in|of|to|for|at|is|are)\b)[a-z][\w'.-]*){1,3}?\s+"
    r"(?:street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|terrace|(?-i:Drive|Dr|Court|Way|Place|Square|Close))\b"
    r"[^.!?;\n]*"
    rf"|(?:[{_HAN}]{{2,3}}?[省市区县镇]){{0,4}}[{_HAN}]{{1,4}}(?:路|街|大道|巷|弄|胡同)\s*\d+\s*[号號弄][^。！？；，,\n]*",
    re.IGNORECASE,
)
_INTRODUCED = re.compile(
    r"(?:(?i:\bmy name is|\bmy name's)\s+)(?P<latin>[^\W\d]+(?: [A-Z][^\W\d]+){0,2})"
    r"|(?:(?i:\bI am|\bI'm|\bthis is)\s+)(?P<full>[A-Z][a-z]+(?: [A-Z][a-z]+){1,2})"
    rf"|(?:我叫|我的名字是|(?:收件人|收货人|联系人|姓名)[是:： ]*)(?P<han>[{_HAN}]{{2,3}})"
)
_LONGEST_CHOICE = 2
_VEILS = (MASK, _GAP, "[address]", "[name]", *masking.Detail)


def is_veiled(value: Json) -> bool:
    """Whether any part of it is."""
    text = str(value)
    return any(veil in text for veil in _VEILS)


class Veiling:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def details(self, text: str) -> str:
        """Without secrets, and the numbers and addresses that have a form of their own."""
        return _STREET.sub("[address]", masking.mask(self._workspace.secrets.scrub(text)))

    def message(self, text: str) -> str:
        """Also without the names that can be told."""
        text = _INTRODUCED.sub(lambda found: found[0].removesuffix(found[found.lastgroup or 0]) + "[name]", text)
        text = self.details(text)
        return self._names.sub("[name]", text) if self._names else text

    def strictly(self, text: str, public: Iterable[Json] = ()) -> str:
        """Only the words that the workspace's examples and rules have too, or that are among the `public` values."""
        if len(text) <= _LONGEST_CHOICE and text.isascii():
            return text
        own = _pieces(" ".join(map(str, public)))

        def known(piece: str) -> bool:
            return piece in self._vocabulary or piece in own

        def sift(found: re.Match[str]) -> str:
            word = found[0].casefold()
            if _is_han(word) and len(word) > 1:
                pairs = [False, *(known(word[at : at + 2]) for at in range(len(word) - 1)), False]
                return "".join(each if pairs[at] or pairs[at + 1] else _GAP for at, each in enumerate(word))
            return found[0] if word.startswith("[") or _is_han(word) or known(word) else _GAP

        return _GAPS.sub(_GAP, _TOKEN.sub(sift, self.message(text)))

    def request(self, text: str, intent: str, public: Iterable[Json] = ()) -> str:
        """A message to a flow. One that is gone may have been personal."""
        plain = intent in self._workspace.flows and not self._workspace.privacy(intent)[0]
        return self.message(text) if plain else self.strictly(text, public)

    @functools.cached_property
    def _names(self) -> re.Pattern[str] | None:
        """A name of one Latin word may be a plain word too."""
        names = [each.name for each in self._workspace.people if len(each.name) > 1]
        told = [re.escape(name) for name in names if _is_han(name) or (" " in name and not name[-1].isdigit())]
        return re.compile("|".join(sorted(told, key=len, reverse=True)), re.IGNORECASE) if told else None

    @functools.cached_property
    def _vocabulary(self) -> set[str]:
        """With no figures: an example's house number may be anybody's."""
        workspace = self._workspace
        texts = [
            each for some in examples.written(workspace.agents.values(), workspace.folder).values() for each in some
        ]
        for flow in workspace.flows.values():
            texts += [
                flow.name,
                str(flow.spec.title),
                *(re.sub(r"\\\w", " ", each.pattern) for each in flow.spec.match),
            ]
        return {piece for piece in _pieces("\n".join(texts)) if piece.isalpha()} | {"yes", "no", "all"}


def _is_han(word: str) -> bool:
    return _HAN[0] <= word[0] <= _HAN[-1]


def _pieces(text: str) -> set[str]:
    """Its words and, since Chinese has no spaces, its pairs of characters."""
    words = set(_TOKEN.findall(text.casefold()))
    return words | {word[at : at + 2] for word in words if _is_han(word) for at in range(len(word) - 1)}
