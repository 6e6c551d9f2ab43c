"""A flow's reads: choosing among alternatives, checking what came, and what follows when nothing usable did."""

from sayso.agents import interpreter
from sayso.agents.agent import Agent
from sayso.agents.steps import Call, Step
from sayso.bot.conversation import attempts, endings
from sayso.bot.conversation.running import Running
from sayso.bot.journal import Chose
from sayso.core.json import Json, JsonObject
from sayso.tools.calls import Code, Extent, Failed, Ok
from sayso.tools.contract import Tool
from sayso.tools.spec import Then


async def make(running: Running, agent: Agent, command: interpreter.Read) -> None:
    """A step that is left without a result is read again, by its next alternative or after a pause."""
    run, pause = running.run, 0.0
    calls = [_choose(running, agent, step, args) for step, args in command.calls]
    for (step, _), (_, tool, args), attempt in zip(
        command.calls, calls, await attempts.read(running, calls), strict=True
    ):
        outcome = attempt.outcome
        if isinstance(outcome, Ok) and passes(running, step, outcome.output, attempt.tool):
            running.keep(step.id, outcome.output)
            if outcome.extent is Extent.PARTIAL:
                run.partial.append(running.action(tool, args))
            continue
        code = Code.CHECK_FAILED if isinstance(outcome, Ok) else outcome.code
        if len(run.tried.get(step.id, ())) + 1 < len(step.tools):
            run.tried.setdefault(step.id, []).append(tool.name)
        elif isinstance(outcome, Failed) and (seconds := _worth_waiting(running, step, attempt.tool, outcome)):
            pause = max(pause, seconds)
        elif (
            code is Code.RATE_LIMITED
            and attempt.tool is tool
            and tool.fallback
            and tool.reaction(code).then is Then.FALLBACK
            and step.id not in run.tried
        ):
            run.tried[step.id] = [tool.name]
        elif step.spec.optional:
            running.keep(step.id, None, running.reason(code))
        else:
            endings.fail(running, step.id, attempt.tool, running.action(tool, args), code)
            return
    if pause:
        running.pause(pause, "trace_told_to_wait")


def _choose(running: Running, agent: Agent, step: Call, args: JsonObject) -> tuple[str, Tool, JsonObject]:
    tool = agent.tools[step.tools[0]]
    if len(step.tools) > 1:
        health, tried = running.services.executor.health, running.run.tried.get(step.id, ())
        left = [agent.tools[name] for name in step.tools if name not in tried]
        tool = max(left, key=lambda each: health(each).success)
        recent, action = health(tool).recent, running.action(tool, args)
        if tried:
            attempts.record_switch(running, step.id, tool, args)
        else:
            best = any(health(each).success < health(tool).success for each in left)
            line = running.phrase("trace_chose", action=action, best=best, worked=sum(recent), of=len(recent))
            running.record(Chose(step.id, tool.name), line=line)
    elif tool.fallback and step.id in running.run.tried:
        attempts.record_switch(running, step.id, tool := tool.fallback, args)
    return step.id, tool, running.bind(tool, args)


def _worth_waiting(running: Running, step: Call, tool: Tool, outcome: Failed) -> float:
    """How long the system asked to be left alone, if the run has that long and has not waited too often."""
    run, seconds = running.run, outcome.retry_after or 0
    if (
        running.services.steady() + seconds >= run.deadline
        or run.pauses.get(step.id, 0) >= tool.reaction(outcome.code).retries
    ):
        return 0
    run.pauses[step.id] = run.pauses.get(step.id, 0) + 1
    return seconds


def passes(running: Running, step: Step, output: Json, tool: Tool | None = None) -> bool:
    """Make the step's own checks. `tool` is what gave the output, if a tool did."""
    if not step.spec.reflect:
        return True
    scope = {**running.scope(), step.id: output, "output": output}
    health = running.services.executor.health(tool) if tool else None
    misses = step.reflection.misses(scope, running.voice, trusted=bool(health and health.proven))
    attempts.record_misses(running, f"{running.run.frame.intent}, step {step.spec.id or step.id[1:]}", misses)
    if misses and health and health.recent:
        health.recent[-1] = False
    return not misses
