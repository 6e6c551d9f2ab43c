"""A workspace's rules on words, compiled. Every text that they are given has been folded."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from sayso.agents.parser.figures import figures, unit_named
from sayso.bot.gateway import terms
from sayso.bot.gateway.spec import GatewaySpec
from sayso.core.json import JsonObject


class Rule(StrEnum):
    SIZE = "size"
    RATE = "rate"
    BLOCKED_WORD = "blocked_word"
    PROMISE = "promise"
    INTERNAL_NAME = "internal_name"
    PERSONAL_DETAIL = "personal_detail"
    UNSOURCED_FIGURE = "unsourced_figure"
    POLICY = "policy"


class Breach(Struct, frozen=True):
    rule: Rule
    words: str
    sure: bool = True


# Only abuse of a person. Somebody who swears at a machine or a parcel still needs help.
_ABUSE = [[*"fuckyou"], [*"fuckyourself"], ["操肏草艹", "你", "妈媽"]]
_LIKE_AN_ID = re.compile(r"[a-z]{0,2}[\W_]?\d[\W\d]*")
_PROMISE = (
    r"(?<![a-z])(?:(?P<we>(?:i|we)(?:'ll| will| can| do| hereby| personally| absolutely| fully)* "
    r"(?:guarantee|promise|assure you)|you have (?:my|our) word|(?:100 ?%|absolutely|fully) guaranteed)"
    r"|guarantee[sd]?|promises?|risk[ -]free|will (?:definitely|certainly|never (?:fail|break|happen))"
    r"|100 ?% (?:safe|sure|certain|secure|reliable))(?![a-z])"
    r"|(?P<women>(?:我[们們]?|本店|本公司)(?:可以|能|敢|[向跟][你您])*(?:保[证證]|承[诺諾]|[担擔]保)(?![金期书書人不])"
    r"|[向跟][你您]保[证證]|(?:[绝絕][对對]|百分之?百|100%)保[证證])"
    r"|(?<![质質][量])(?<!品[质質])(?:保[证證]|承[诺諾])(?![金期书書人函]|不了)"
    r"|(?:[绝絕][对對]|百分之?百|100%)(?:安全|可靠|[没沒]有?[问問][题題]|不[会會]|能|成功)|一定[会會能]"
)
_DENIED = re.compile(
    r"(?:(?<![a-z])(?:no|not|never|cannot|unable|without)|n't)(?: [a-z]+){0,2} $"
    r"|(?:不|[无無][法]|[没沒][有法]?|未|[难難]以)[能敢作做予是可以向你您]{0,3}$"
)
# As a noun it may have words of its own before it: 不构成任何收益承诺。
_DISCLAIMED = re.compile(r"(?:不是|[并並]非|不[构構]成|不代表|不作[为為])[^\W我]{0,8}(?:保[证證]|承[诺諾])(?!\w)")
_SENTENCE = re.compile(r"[!?;。\n]|\.(?!\d)")
_STATES_A_LIMIT = re.compile(
    r"within|up to|at most|no more than|limit|maximum|policy|window|\d-[a-z]|(?:have|get) .{1,20} to "
    r"|[内內]|[无無]理由|上限|限[额額]|最[多高长長]|不超[过過]|期限|政策"
)
_PAST = re.compile(r" ago|[之以]?前")
_HOST = re.compile(r"[a-z][\w+.-]*://(?:[^/@\s]*@)?([\w.-]+)", re.IGNORECASE)


class Rules:
    def __init__(self, spec: GatewaySpec, tools: Iterable[str], connectors: JsonObject) -> None:
        """`connectors` are as they are written."""
        self.spec = spec
        self.has_own = bool(spec.promises or spec.internal or spec.policy)
        hosts = [match[1] for each in connectors.values() if (match := _HOST.match(str(each.get("url"))))]
        # A tool called refund, or a host called shop, is also an ordinary word.
        self._names = [name for name in (*tools, *connectors, *hosts) if not name.isalpha()]
        self._blocked = re.compile(terms.disguised([*_ABUSE, *terms.in_both_scripts(spec.blocked)]))
        self._allowed = re.compile(terms.exact(spec.allow))
        self._listed = {
            Rule.PROMISE: re.compile(terms.exact(spec.promises)),
            Rule.INTERNAL_NAME: re.compile(terms.exact(spec.internal)),
        }
        self._policy = [
            (re.compile(terms.exact(each.terms)), unit.measures, each.value * unit.size)
            for each in spec.policy.values()
            if (unit := unit_named(each.unit))
        ]

    @cached_property
    def _built_in(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        return re.compile(_PROMISE), re.compile(terms.exact(self._names))

    def without_blocked(self, text: str) -> str | None:
        """What is left of a text that has a blocked word. None if it has none."""
        if not self._blocked.search(text):
            return None
        text = self._allowed.sub("\0", text)
        rest = self._blocked.sub(lambda match: match[0] if _LIKE_AN_ID.fullmatch(match[0]) else " ", text)
        return None if rest == text else rest

    def built_in(self, text: str) -> Iterator[Breach]:
        """Promises, and the names of tools, connectors and hosts."""
        text, (promises, names) = self._allowed.sub("\0", text), self._built_in
        for match in promises.finditer(text):
            if not _is_denied(match):
                yield Breach(Rule.PROMISE, match[0], sure=match.lastgroup is not None)
        yield from (Breach(Rule.INTERNAL_NAME, match[0]) for match in names.finditer(text))

    def own(self, text: str) -> Iterator[Breach]:
        """What sayso.yaml itself forbids."""
        text = self._allowed.sub("\0", text)
        for rule, pattern in self._listed.items():
            for match in pattern.finditer(text):
                if not (rule is Rule.PROMISE and _is_denied(match)):
                    yield Breach(rule, match[0])
        for sentence in _SENTENCE.split(text) if self._policy else ():
            yield from self._against_policy(sentence)

    def _against_policy(self, sentence: str) -> Iterator[Breach]:
        stated = [(measures, amount) for pattern, measures, amount in self._policy if pattern.search(sentence)]
        given = [
            (figure.words, figure.unit.measures, figure.value * figure.unit.size)
            for figure in (figures(sentence) if stated else ())
            if figure.unit and not _PAST.match(sentence, figure.end)
        ]
        for wanted in dict(stated):
            alike = [(words, amount) for words, measures, amount in given if measures == wanted]
            # "It came 12 days back, and returns are within 7" has the policy right.
            if alike and all((wanted, amount) not in stated for _, amount in alike):
                yield Breach(Rule.POLICY, alike[0][0], sure=bool(_STATES_A_LIMIT.search(sentence)))


def _is_denied(match: re.Match[str]) -> bool:
    text, near = match.string, max(0, match.start() - 30)
    disclaimed = any(each.end() == match.end() for each in _DISCLAIMED.finditer(text, near, match.end() + 1))
    return disclaimed or bool(_DENIED.search(text, near, match.start()))
