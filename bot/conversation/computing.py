"""A step that is a Python function: its time limit, its use of the model, and what is recorded of it."""

import asyncio
import functools
import time
from collections.abc import Sequence

import msgspec

from sayso.agents import interpreter
from sayso.agents.agent import Agent
from sayso.bot.conversation import (
    endings,
    reads,
)
from sayso.bot.conversation.running import Running
from sayso.bot.gateway import provenance
from sayso.bot.journal import Computed, Consulted, Status
from sayso.bot.records import AgentRecords
from sayso.bot.store.port import Conflict, StoreError
from sayso.core.json import JsonObject
from sayso.tools.calls import Code, Failed, Ok, Prompt
from sayso.tools.language.evaluation import Scope

_FUNCTION_SECONDS = 60


async def evaluate(running: Running, agent: Agent, command: interpreter.Evaluate, scope: Scope) -> None:
    step, context, seconds = command.step, running.context(), running.patience(_FUNCTION_SECONDS)
    # Recorded afterwards, since a commit may be under way while the function runs.
    consulted: list[Consulted] = []
    if running.workspace.model:
        context = msgspec.structs.replace(context, model=functools.partial(_ask_model, running, consulted))
    records = AgentRecords(running.turn, agent.name)
    context = msgspec.structs.replace(context, records=records)
    frame, began = running.run.frame, time.perf_counter()

    def computed(failure: Code | None = None) -> Computed:
        milliseconds = round((time.perf_counter() - began) * 1000, 2)
        return Computed(step.id, step.function, milliseconds, failure, intent=frame.intent, version=frame.version)

    try:
        function = agent.functions.get(step.function)
        (output,) = await running.together([lambda: asyncio.wait_for(function(command.args, context), seconds)])
    except (Conflict, StoreError):
        raise
    except Exception as error:
        late = isinstance(error, TimeoutError)
        running.record(computed(Code.TIMEOUT if late else Code.ERROR))
        if step.spec.optional:
            running.services.log.exception("optional step failed", run=running.run.id, step=step.id)
            running.keep(step.id, None, running.reason(Code.TIMEOUT if late else Code.ERROR))
        elif late and seconds < _FUNCTION_SECONDS:
            endings.abort_saying(running, Status.ESCALATED, "out_of_time", Code.TIMEOUT)
        else:
            raise
        return
    records.stage()
    for event in consulted:
        running.record(event)
    # A function's result has no marks to say what in it is personal, so in a personal flow it leaves no line.
    line = (
        step.trace.text({**scope, "output": output}, running.voice)
        if step.trace and not running.handles_details
        else ""
    )
    running.record(computed(), line=line)
    provenance.note_output(running, step, command.args, output)
    if reads.passes(running, step, output):
        running.keep(step.id, output)
    elif step.spec.optional:
        running.keep(step.id, None, running.reason(Code.CHECK_FAILED))
    else:
        endings.abort_saying(running, Status.ESCALATED, "check_failed", Code.CHECK_FAILED)


async def _ask_model(
    running: Running, calls: list[Consulted], prompts: Sequence[Prompt], wanted: JsonObject
) -> Ok | Failed:
    assert running.workspace.model
    began = time.monotonic()
    outcome = await running.workspace.model.ask(
        prompts, wanted, running.services.clock, running.services.executor.tally
    )
    if failure := outcome if isinstance(outcome, Failed) else None:
        running.services.log.warning("model failed", run=running.run.id, code=failure.code, error=failure.detail)
    milliseconds = round((time.monotonic() - began) * 1000, 2)
    calls.append(Consulted(running.talk.person.id, running.run.frame.intent, failure, milliseconds))
    return outcome
