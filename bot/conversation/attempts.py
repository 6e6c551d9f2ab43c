"""A run's attempts at its tools: making reads together, and what the journal and the trace say of any call."""

import asyncio
import functools
from collections.abc import Sequence

import msgspec

from sayso.bot.conversation import unsaid
from sayso.bot.conversation.running import Running
from sayso.bot.journal import Called, Chose, Reflected, abridge
from sayso.bot.monitoring import findings
from sayso.bot.turn import give_way
from sayso.core.json import JsonObject
from sayso.core.messages import Mark
from sayso.tools.calls import Code, Context, Extent, Failed, Ok
from sayso.tools.contract import Tool
from sayso.tools.executor import Attempt
from sayso.tools.knowledge.tool import SEARCH
from sayso.tools.reflection import Miss


async def read(
    running: Running, calls: Sequence[tuple[str, Tool, JsonObject]], *, fresh: bool = False
) -> list[Attempt]:
    """Make the reads together, and give the last attempt of each. A call is a step's id, a tool and arguments."""
    make, context = running.services.executor.read, running.context()
    if running.run.frames and not running.run.write:
        make = functools.partial(_read_in_time, running)
    fresh = fresh or bool(running.run.done)
    results = await running.together(
        [functools.partial(make, tool, args, context, fresh) for _, tool, args in calls], calls
    )
    await give_way()
    for (step, tool, args), attempts in zip(calls, results, strict=True):
        for attempt in attempts:
            if attempt.tool is not tool:
                record_switch(running, step, tool := attempt.tool, args)
            record(running, step, args, attempt)
    return [attempts[-1] for attempts in results]


async def _read_in_time(
    running: Running, tool: Tool, args: JsonObject, context: Context, fresh: bool = False
) -> list[Attempt]:
    seconds = running.run.deadline - running.services.steady()
    try:
        return await asyncio.wait_for(running.services.executor.read(tool, args, context, fresh), seconds)
    except TimeoutError:
        return [Attempt(tool, Failed(Code.TIMEOUT, "the flow's deadline has passed"), seconds)]


def record(running: Running, step: str, args: JsonObject, attempt: Attempt) -> None:
    tool, outcome, voice = attempt.tool, attempt.outcome, running.voice
    given, args = args, tool.public(tool.spec.input, args)
    hidden = tool.personal or bool(running.run.unsaid or running.turn.veil)
    if isinstance(outcome, Ok):
        if tool.name == SEARCH and running.run.chat.private:
            running.run.confided |= running.workspace.knowledge.is_restricted(outcome.output)
        output = tool.public(tool.spec.output, outcome.output)
        mark, line = Mark.DONE, tool.trace.render({"input": args, "output": output}, voice)
        if not line or outcome.extent is Extent.PARTIAL:
            line = running.phrase(f"trace_{outcome.extent}", action=tool.action(args, voice))
        outcome = Ok(abridge(output), outcome.extent)
        hidden |= type(outcome.output) is not msgspec.Raw
    else:
        mark, key = (Mark.FAILED, "trace_failed") if isinstance(outcome, Failed) else (Mark.UNKNOWN, "trace_unknown")
        line = running.phrase(key, action=tool.action(args, voice), reason=running.reason(outcome.code))
        running.run.untraced |= outcome.code is Code.INTERRUPTED
        running.services.log.warning(
            "call failed",
            run=running.run.id,
            tool=tool.name,
            code=outcome.code,
            error=unsaid.without(outcome.detail, running.run.unsaid),
        )
    if hidden:
        running.talk.taping.call(running.run.id, tool.name, given, attempt.outcome)
    running.run.calls += not attempt.cached
    called = Called(step, tool.name, tool.spec.effect, args, outcome, int(attempt.seconds * 1e5) / 100, attempt.cached)
    frame = running.run.frame
    called.intent, called.version = frame.intent, frame.version
    running.record(called, mark, line)
    if attempt.misses:
        record_misses(running, tool.name, attempt.misses)


def record_switch(running: Running, step: str, tool: Tool, args: JsonObject) -> None:
    running.record(Chose(step, tool.name), line=running.phrase("trace_switched", action=running.action(tool, args)))


def record_misses(running: Running, subject: str, misses: list[Miss]) -> None:
    for miss in misses:
        running.run.reflected = True
        line = running.phrase(
            f"trace_{miss.measure}", score=round(100 * miss.score), needed=round(100 * miss.threshold)
        )
        running.record(Reflected(subject, miss), Mark.FAILED, line)
        findings.report(running.turn, subject, miss, running.run.id)
