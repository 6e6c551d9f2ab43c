"""A run keeps its flow across an edit, but calls today's Python. It must not write if it could not then finish."""

from sayso.agents.agent import Agent
from sayso.agents.steps import Compute
from sayso.bot import mail
from sayso.bot.conversation import endings
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Write
from sayso.bot.journal import Status
from sayso.core.messages import Kind
from sayso.tools.files.problems import Mistake


async def cannot_finish(running: Running, write: Write) -> bool:
    """Whether a step after the write needs a function that is gone, or that takes other arguments now."""
    run, workspace = running.run, running.workspace
    for frame, reached in zip(run.stack, [*(each.step for each in run.frames), write.step], strict=True):
        today = workspace.flows.get(frame.intent)
        if today and today.version != frame.version and (flow := await running.talk.flow(frame)):
            ahead = flow.steps[[step.id for step in flow.steps].index(reached) + 1 :]
            needed = (step for step in ahead if isinstance(step, Compute) and not step.spec.optional)
            if not all(_can_call(workspace.all_agents[today.agent], step) for step in needed):
                return True
    return False


def _can_call(agent: Agent, step: Compute) -> bool:
    try:
        takes = agent.functions.get(step.function).input
    except Mistake:
        return False
    given = step.args.written
    return given >= set(takes["required"]) and (takes["additionalProperties"] or given <= takes["properties"].keys())


def begin_again(running: Running, write: Write) -> None:
    """On today's version, which posts a card of its own."""
    run = running.run
    request = mail.Request(run.intent, run.progress.input, run.chat, run.language, epoch=run.epoch)
    running.turn.post(running.turn.stream, request)
    run.write = None
    endings.end(running, Status.CANCELLED, running.message(Kind.NOTICE, "changed", action=write.action))
