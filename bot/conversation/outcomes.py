"""What follows once it is known whether a write took effect."""

from sayso.agents.steps import Call
from sayso.bot.conversation import attempts, endings, reads, resources
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Done, Stage, Write
from sayso.bot.journal import Status
from sayso.core.json import Json
from sayso.core.messages import Kind
from sayso.tools.calls import Code, Failed
from sayso.tools.contract import Tool
from sayso.tools.spec import Effect, Then

_UNDO_RETRIES = 5
_FIRST_PAUSE = 10


def succeeded(running: Running, write: Write, output: Json, *, sound: bool = True) -> None:
    """`sound` is false if its reply failed the tool's own checks."""
    run, tool = running.run, running.workspace.tools.get(write.tool)
    resources.spend(running.turn, write.once)
    _release(running, write)
    run.write = None
    if write.undoes:
        undone = run.done.pop()
        run.undone.append(undone.action)
        resources.free(running.turn, undone.once)
        return
    run.done.append(_done(running, write, tool, output) if tool else Done(write.action, True, exactly=write.action))
    step = running.flow.by_id.get(write.step) if running.flow else None
    sound = sound and (not isinstance(step, Call) or reads.passes(running, step, output))
    running.keep(write.step, output)
    if not sound:
        endings.abort_saying(running, Status.ESCALATED, "check_failed", Code.CHECK_FAILED)


def _done(running: Running, write: Write, tool: Tool, output: Json) -> Done:
    # Bare text that no schema vouches for may be anything, such as a proxy's error page.
    telling = output and (isinstance(output, dict) or tool.spec.output)
    exactly = f"{write.action} ({running.voice.text(output)[:300]})" if telling else write.action
    if tool.undo is None:
        return Done(write.action, tool.spec.effect is Effect.IRREVERSIBLE, exactly=exactly)
    scope = {"input": write.args, "output": output, "before": write.before, "key": write.key}
    args = None
    try:
        if output is not None or "output" not in tool.undo.args.names:
            args = running.bind(running.workspace.tools[tool.undo.tool], tool.undo.args.evaluate(scope, running.voice))
    except Exception:
        # The write has happened, and must be on record whatever is wrong with its undo.
        running.services.log.exception("undo cannot be prepared", run=running.run.id, tool=tool.name)
    return Done(write.action, False, tool.undo.tool, args, write.once, exactly, running.run.epoch)


def may_wait(running: Running, write: Write, seconds: float, most: int) -> bool:
    """Whether the write has the time, and the patience left, for another pause. If so it is counted."""
    last_moment = min(running.run.deadline, write.card.expires) if write.card else running.run.deadline
    if write.undoes or write.failures >= most or running.services.steady() + seconds >= last_moment:
        return False
    write.failures += 1
    return True


def had_no_effect(running: Running, write: Write) -> None:
    if write.claimed:
        resources.free(running.turn, write.once)
    _release(running, write)
    write.stage, write.tries, write.told = Stage.APPROVED if write.card else Stage.PROPOSED, 0, False


def _release(running: Running, write: Write) -> None:
    if write.claimed and write.resource:
        resources.release(running.turn, write.resource, write.resource_writes)
    write.claimed, running.talk.urgent = False, True


def failed(running: Running, write: Write, tool: Tool, outcome: Failed) -> None:
    """It provably did nothing."""
    had_no_effect(running, write)
    reaction, pause = tool.reaction(outcome.code), outcome.retry_after or _FIRST_PAUSE * 2**write.failures
    if write.undoes:
        retry_undo(running, write, hopeless=outcome.code in (Code.BAD_INPUT, Code.NOT_CONNECTED), at_least=pause)
    elif may_wait(running, write, pause, reaction.retries):
        running.pause(pause, "trace_told_to_wait" if outcome.retry_after else "trace_retrying")
    elif reaction.then is Then.FALLBACK and (other := tool.fallback):
        # Another tool is another write, with a card of its own.
        args = running.bind(other, write.args)
        attempts.record_switch(running, write.step, other, args)
        running.run.write = Write(write.step, other.name, args, other.action(args, running.voice))
    else:
        endings.fail(running, write.step, tool, write.action, outcome.code)


def blocked(running: Running, write: Write, status: Status, phrase: str, /, **values: object) -> None:
    """It may not be made now."""
    if write.undoes:
        retry_undo(running, write)
    else:
        endings.abort_saying(running, status, phrase, action=write.action, **values)


def retry_undo(running: Running, write: Write, *, hopeless: bool = False, at_least: float = 0) -> None:
    run = running.run
    if hopeless or write.failures >= _UNDO_RETRIES:
        run.stuck.append(run.done.pop())
        run.write = None
        return
    running.pause(max(at_least, _FIRST_PAUSE * 3**write.failures), "trace_retrying")
    if not write.failures:
        running.say(running.message(Kind.NOTICE, "undo_delayed", action=write.action))
    write.failures += 1
