"""Undoing a run's writes, the last first. Each undo is a write, with its own intent and its own settling."""

from sayso.bot.conversation import endings, writes
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Write


async def step(running: Running) -> None:
    run = running.run
    last = next((each for each in reversed(run.done) if each.undo), None)
    if last is None:
        endings.conclude(running)
        return
    if run.write is None:
        # The write that is being undone is kept last, above any that have no undo.
        run.done.remove(last)
        run.done.append(last)
        if last.undo_args is None:
            give_up(running)
            return
        tool = running.workspace.tools.get(last.undo)
        action = tool.action(last.undo_args, running.voice) if tool else last.undo
        run.write = Write("undo", last.undo, last.undo_args, action, undoes=True, epoch=last.epoch)
    await writes.advance(running, run.write)


def give_up(running: Running) -> None:
    """Leave the last write to a person."""
    running.run.stuck.append(running.run.done.pop())
    running.run.write = None
