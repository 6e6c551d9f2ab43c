"""Which words of an answer are the bot's own: those of its templates, and those that a function made up."""

import functools
import re
from decimal import Decimal
from weakref import WeakKeyDictionary

import msgspec

from sayso.agents.flow import Flow
from sayso.agents.parser.figures import Figure, figures, is_among, is_claim
from sayso.agents.steps import Compute
from sayso.bot.conversation.running import Running
from sayso.bot.gateway.rules import Breach, Rule, Rules
from sayso.bot.gateway.terms import fold
from sayso.core.json import Json

_PROSE = re.compile(r"[a-z]{2}[^a-z]*\s[^a-z]*[a-z]{2}|[\u3400-\u9fff].*[\u3400-\u9fff]", re.DOTALL)
_LINK = re.compile(r"https?://\S+")
_SPOKEN = ("answer", "refuse", "escalate")
# Weak, or every flow that a reload has replaced would stay in memory.
_authored = WeakKeyDictionary[Flow, str]()
_breaches = WeakKeyDictionary[Flow, tuple[Rules, frozenset[Breach]]]()


def _leaves(value: Json) -> list[Json]:
    leaves, left = [], [value]
    while left:
        if isinstance(part := left.pop(), dict):
            left += part.values()
        elif isinstance(part, (list, tuple)):
            left += part
        else:
            leaves.append(part)
    return leaves


def _texts(value: Json) -> set[str]:
    return {leaf for leaf in _leaves(value) if isinstance(leaf, str)}


def authored(flow: Flow) -> str:
    """The templates of the flow's endings, folded."""
    if flow in _authored:
        return _authored[flow]
    steps = [step.source[field].data for step in flow.steps for field in _SPOKEN]
    wording = msgspec.json.decode(flow.pinned)["wording"]
    steps += [
        button[field].data
        for step in flow.steps
        for buttons in (step.source["buttons"], step.source["instead"]["buttons"])
        for button in buttons.each()
        for field in ("label", "say")
    ]
    steps += [step.source["instead"]["say"].data for step in flow.steps]
    _authored[flow] = fold("\n".join(sorted(_texts([steps, flow.source["exit"].data, wording]))))
    return _authored[flow]


def authored_breaches(rules: Rules, flow: Flow) -> frozenset[Breach]:
    """A link that the author wrote is meant to be seen, whatever its host."""
    if (known := _breaches.get(flow)) is None or known[0] is not rules:
        known = _breaches[flow] = rules, frozenset(rules.built_in(_LINK.sub(" ", authored(flow))))
    return known[1]


@functools.lru_cache(maxsize=512)
def _suspicions(rules: Rules, text: str) -> tuple[list[Breach], list[Figure]]:
    """Remembered, since functions give the same labels and alarm texts again and again."""
    text = fold(text)
    claims = list(filter(is_claim, figures(text))) if _PROSE.search(text) else []
    return list(rules.built_in(text)), claims


def note_output(running: Running, step: Compute, args: Json, output: Json) -> None:
    """Judged now, while its sources are at hand: a run drops the results that it no longer needs."""
    rules, run = running.workspace.gateway, running.run
    if step.function in rules.spec.trusted or (running.agent and step.function in running.agent.spec.trusted):
        return
    suspect = [text for text in _texts(output) if any(_suspicions(rules, text))]
    given = msgspec.json.encode(args) if suspect else b""
    own = [_suspicions(rules, text) for text in sorted(suspect) if msgspec.json.encode(text) not in given]
    if not own:
        return
    breaches = [breach for some, _ in own for breach in some]
    claims = [claim for _, some in own for claim in some]
    # What the function gives as a bare value, it has worked out.
    computed = [leaf for leaf in _leaves(output) if not (isinstance(leaf, str) and _PROSE.search(fold(leaf)))]
    inputs = [args, running.progress.input, running.progress.results, running.workspace.settings]
    sources = {fold(str(leaf)) for leaf in _leaves(inputs)}
    coined = [each for each in breaches if not any(each.words in source for source in sources)]
    if claims:
        sources |= {*map(str, computed), authored(running.flow) if running.flow else ""}
        values: set[Decimal] = {figure.value for source in sources for figure in figures(source)}
        values |= {each.value for each in rules.spec.policy.values()}
        coined += [Breach(Rule.UNSOURCED_FIGURE, each.words, False) for each in claims if not is_among(each, values)]
    run.coined += coined
