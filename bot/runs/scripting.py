"""Turning a run into a conversation test."""

import msgspec

from sayso.bot.runs import showing, writing
from sayso.bot.runs.shapes import Written
from sayso.bot.runs.sources import Refusal, Sources


async def make_test(sources: Sources, id: str) -> Written:
    """Raises Refusal."""
    detail = await showing.show(sources, id)
    if detail.said is None:
        raise Refusal("That run's message is erased or personal, or a button started it.")
    turns = [{"say": detail.said, "expect": {"intent": detail.run.intent}}]
    text = msgspec.json.encode({detail.run.id: {"user": detail.run.person, "turns": turns}}).decode()
    return writing.append(sources.workspace.folder, f"tests/run-{detail.run.id}.yaml", text)
