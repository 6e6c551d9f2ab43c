"""The messages that the classifier learns from: each flow's examples, and sayso's own for remarks and for nothing."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sayso.agents.agent import Agent
from sayso.agents.classifier import OOS
from sayso.agents.parser.goals import Dictionaries
from sayso.agents.parser.slots import overlap
from sayso.agents.parser.text import normalise
from sayso.tools.files import memo
from sayso.tools.files.text import read_text

FOLDER = "examples"
"""In a workspace, it has a file of more examples for any intent, whoever wrote its agent."""
NONE = "none"
_OTHER_ID = "{id}"
"""In an example, it stands for an id that has a type's pattern but is unlike all that are listed."""
_ALIEN = "zzqx"
_CHAT = Path(__file__).parent.parent / "chat" / "examples"


def _lines(file: Path) -> list[str]:
    return [line for line in map(str.strip, read_text(file).splitlines()) if line] if file.exists() else []


def written(agents: Iterable[Agent], workspace: Path | None = None) -> dict[str, list[str]]:
    """By intent, as their authors wrote them."""
    examples = {OOS if file.stem == NONE else f"chat.{file.stem}": _lines(file) for file in sorted(_CHAT.glob("*.txt"))}
    for agent in agents:
        for name, flow in agent.flows.items():
            inline = [example for some in flow.spec.examples.values() for example in some]
            examples[flow.intent] = list(dict.fromkeys(inline + _lines(agent.folder / "examples" / f"{name}.txt")))
    for intent, some in examples.items():
        some += _lines(workspace / FOLDER / f"{NONE if intent == OOS else intent}.txt") if workspace else []
    return examples


def prepared(examples: Mapping[str, Sequence[str]], agents: Sequence[Agent]) -> dict[str, list[str]]:
    """As the classifier is to see them."""
    made_from = repr(("examples", examples, [agent.source["types"].data for agent in agents])).encode()
    if kept := memo.recall(made_from):
        return dict(json.loads(kept))
    seen = {
        intent: [blank_ids(normalise(each), agents, {}) for each in some] for intent, some in examples.items() if some
    }
    memo.keep(made_from, json.dumps(seen).encode())
    return seen


def blank_ids(text: str, agents: Iterable[Agent], dictionaries: Mapping[str, Dictionaries]) -> str:
    """Put its type's name in place of each id, so that what is learnt of A327 holds for every machine."""
    found = []
    for agent in agents:
        for name, kind in agent.types.items():
            dictionary = dictionaries.get(agent.name, {}).get(name) or kind.fixed
            for mention in kind.find(text, dictionary):
                # A listed name is surest; then a type's own pattern; then one that only tells a near miss.
                rank = 0 if dictionary and mention.known else 2 if kind.spec.known else 1
                alike = mention.known or mention.likely or not dictionary or dictionary.has_shape(mention.value)
                blank = _ALIEN if kind.spec.others and not alike else f"{name[:2]}qx"
                found.append((rank, mention.span, name, blank))
    taken: list[tuple[tuple[int, int], str]] = []
    for _, span, _, blank in sorted(found):
        if not any(overlap(span, other) for other, _ in taken):
            taken.append((span, blank))
    for (start, end), blank in sorted(taken, reverse=True):
        text = f"{text[:start].rstrip('#')} {blank} {text[end:]}"
    return text.replace(_OTHER_ID, f" {_ALIEN} ")
