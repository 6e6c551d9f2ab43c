"""What the bot suggests that somebody might say."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from sayso.agents.agent import Agent
from sayso.agents.flow import Flow
from sayso.agents.parser.slots import Dictionary
from sayso.agents.parser.text import normalise
from sayso.agents.steps import Call, Invoke
from sayso.bot.services import Services
from sayso.bot.understanding import Unreadable

Things: TypeAlias = Mapping[str, Mapping[str, Dictionary | None]]
"""What there is of each type, by agent."""

_UNCONNECTED = 3


def examples(agents: Sequence[Agent], language: str, things: Things | None = None) -> list[str]:
    """The first example of each flow that is connected or, where none is, of a few that are not."""
    flows = [(agent, flow) for agent in agents for flow in agent.flows.values()]
    suggested = []
    for agent, flow in [each for each in flows if _is_connected(*each)] or flows[:_UNCONNECTED]:
        if some := flow.spec.examples.get(language) or next(iter(flow.spec.examples.values()), []):
            suggested.append(_renamed(some[0], agent, (things or {}).get(agent.name, {})))
    return suggested


def _is_connected(agent: Agent, flow: Flow) -> bool:
    """Whether each call that it cannot do without has a system, also in the flows of its agent that it must run."""
    needed = [step for step in flow.steps if not (step.spec.optional or step.spec.when)]
    called = {step.intent for step in needed if isinstance(step, Invoke)}
    return (
        bool(flow.steps)
        and all(any(agent.tools[name].binding for name in step.tools) for step in needed if isinstance(step, Call))
        and all(_is_connected(agent, each) for each in agent.all_flows.values() if each.intent in called)
    )


async def real_things(services: Services, agents: Sequence[Agent]) -> Things:
    """A simulator's are those of the examples already."""
    lists = (
        each.tools[kind.spec.known.read].binding for each in agents for kind in each.types.values() if kind.spec.known
    )
    if any(binding and not binding.simulated for binding in lists):
        with contextlib.suppress(Unreadable):
            return (await services.understanding.reader(agents, services.clock.now(), lambda _: None)).dictionaries
    return {}


def _renamed(example: str, agent: Agent, things: Mapping[str, Dictionary | None]) -> str:
    """With one of the workspace's own things in place of any that it does not have."""
    for name, dictionary in things.items():
        if dictionary and dictionary.values:
            text = normalise(example)
            for mention in reversed([each for each in agent.types[name].find(text, dictionary) if not each.known]):
                start, end = mention.span
                if not any(kind.find(text[start:end], None) for other, kind in agent.types.items() if other != name):
                    example = text = f"{text[:start]}{'#' * (text[start] == '#')}{dictionary.values[0]}{text[end:]}"
    return example
