"""Carries out the interpreter's commands, one at a time, within the flow's exit contract."""

from sayso.agents import interpreter
from sayso.agents.agent import Agent
from sayso.agents.flow import Flow
from sayso.agents.steps import Answer, Cards, Escalate, Invoke, Move, Preflight, Question, Tell
from sayso.bot.conversation import (
    calling,
    cards,
    computing,
    endings,
    inputs,
    joining,
    outdated,
    questions,
    reads,
    replies,
    requests,
    settling,
    undoing,
    waiting,
    writes,
)
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Ending, Stage, Write
from sayso.bot.journal import Skipped, Status
from sayso.bot.store.port import Conflict, StoreError
from sayso.bot.understanding import Unreadable
from sayso.core.messages import Kind
from sayso.tools.calls import Code, FileGone
from sayso.tools.language.evaluation import Scope

_MOST_REPEATS = 100


async def step(running: Running) -> None:
    run = running.run
    running.voice = running.services.voice(run.language)
    running.flow = running.flow or await running.talk.flow(run.frame)
    try:
        if run.write and run.write.stage in (Stage.SENT, Stage.UNKNOWN):
            await settling.settle(running, run.write)
        elif run.ending:
            await undoing.step(running)
        else:
            await _advance(running)
    except (Conflict, StoreError):
        raise
    except FileGone:
        endings.abort_saying(running, Status.FAILED, "file_erased")
    except Unreadable as error:
        endings.fail(running, "", error.tool, running.action(error.tool, {}), error.code)
    except Exception:
        running.services.log.exception("step failed", run=run.id, intent=run.intent)
        give_up(running)


def give_up(running: Running) -> None:
    """After a fault of the bot's own."""
    run = running.run
    run.untraced = True
    if run.write and run.write.stage in (Stage.SENT, Stage.UNKNOWN):
        settling.hand_over(running, run.write)
    elif run.ending and run.done:
        undoing.give_up(running)
    else:
        cards.close(running, "card_void")
        endings.abort_saying(running, Status.FAILED, "fault")


async def _advance(running: Running) -> None:
    run, agent, flow = running.run, running.agent, running.flow
    if run.stopped:
        endings.abort_saying(running, Status.CANCELLED, "stopped")
    elif not (agent and flow and running.is_admitted() and agent.tools.keys() >= flow.tools.keys()):
        endings.abort_saying(running, Status.REFUSED, "no_longer_allowed")
    elif run.sharing and not run.sharing.settled:
        await joining.lead_or_join(running, run.sharing)
    elif run.incoming:
        await inputs.fetch(running)
    elif run.doubts:
        await questions.ask(running, flow.slots[next(iter(run.doubts))])
    elif run.write and run.write.card and not run.done and await outdated.cannot_finish(running, run.write):
        outdated.begin_again(running, run.write)
    elif run.write:
        if _may_call(running, flow):
            await writes.advance(running, run.write)
    else:
        scope = running.scope()
        await _obey(
            running,
            agent,
            flow,
            interpreter.next_command(flow, agent.tools, running.progress, scope, running.voice),
            scope,
        )


def _may_call(running: Running, flow: Flow, calls: int = 1) -> bool:
    """If it may not, the run is ended. The limits bar calls only, so a run that has its answer still gives it."""
    if running.services.steady() >= running.run.deadline:
        endings.abort_saying(running, Status.ESCALATED, "out_of_time", Code.TIMEOUT)
    elif running.run.calls + calls > (limit := calling.most_calls(running, flow)):
        endings.abort_saying(running, Status.ESCALATED, "out_of_calls", Code.TOO_LARGE, limit=limit)
    else:
        return True
    return False


async def _obey(running: Running, agent: Agent, flow: Flow, command: interpreter.Command, scope: Scope) -> None:
    run = running.run
    match command:
        case interpreter.Read():
            if _may_call(running, flow, len(command.calls)):
                await reads.make(running, agent, command)
        case interpreter.Write():
            tool = agent.tools[command.step.tools[0]]
            args = running.bind(tool, command.args)
            if not run.ordered:
                endings.abort_saying(running, Status.REFUSED, "not_an_order", action=tool.action(args, running.voice))
            elif _may_call(running, flow):
                running.progress.results |= dict.fromkeys(command.spent)
                run.write = Write(command.step.id, tool.name, args, tool.action(args, running.voice))
                await writes.advance(running, run.write)
        case Answer():
            await _answer(running, flow, command, scope)
        case interpreter.Ask() if command.slot.built_in == "any":
            running.services.log.warning("input missing", run=run.id, slot=command.slot.name)
            endings.abort_saying(running, Status.FAILED, "undecidable", Code.BAD_INPUT)
        case interpreter.Ask():
            await questions.ask(running, command.slot)
        case interpreter.Skip():
            running.keep(command.step, command.result)
            if not isinstance(command.result, str):
                running.record(Skipped(command.step))
        case interpreter.Loop() if len(command.items) > _MOST_REPEATS:
            values = {"count": len(command.items), "limit": _MOST_REPEATS}
            endings.abort_saying(running, Status.FAILED, "too_many_items", Code.TOO_LARGE, **values)
        case interpreter.Loop():
            running.progress.loop = command
        case Preflight():
            tool = agent.tools[command.tool]
            args = running.bind(tool, command.args.evaluate(scope, running.voice))
            if _may_call(running, flow, len(tool.requires)):
                running.keep(command.id, await writes.obstacles_to(running, command.id, tool, args))
        case Cards():
            running.keep(command.id, await waiting.listed(running, command.tool))
        case Tell():
            running.keep(command.id, replies.tell(running, command, scope))
        case Question():
            await questions.ask_step(running, command, scope)
        case Invoke():
            if not command.delegates or _has_reached_its_goal(running, flow, scope):
                await calling.enter(running, flow, command, scope)
        case Move():
            if run.chat.private:
                running.keep(command.id, None)
            else:
                requests.move(running)
        case interpreter.Undecidable():
            running.services.log.warning("condition unknown", run=run.id, step=command.step)
            endings.abort_saying(running, Status.FAILED, "undecidable")
        case interpreter.Evaluate():
            await computing.evaluate(running, agent, command, scope)
        case Escalate():
            assert command.reason
            message = command.reason.message(running.turn.new_id(), Kind.ANSWER, scope, running.voice)
            endings.abort(
                running, Ending(Status.ESCALATED, message, ticket=True, team=command.team, bare=True), undo=False
            )


def _has_reached_its_goal(running: Running, flow: Flow, scope: Scope) -> bool:
    """If it has not, the flow is ended."""
    if flow.exit is None or flow.exit.evaluate(scope, running.voice) is True:
        return True
    wording = flow.unreached or running.workspace.phrases["goal_not_reached"]
    message = wording.message(running.turn.new_id(), Kind.ANSWER, scope, running.voice)
    endings.abort(running, Ending(Status.ESCALATED, message, ticket=True), Code.CHECK_FAILED)
    return False


async def _answer(running: Running, flow: Flow, step: Answer, scope: Scope) -> None:
    if step.refuses:
        endings.abort(running, Ending(Status.REFUSED, *replies.compose(running, step.reply), bare=True))
    elif not _has_reached_its_goal(running, flow, scope):
        return
    elif not reads.passes(running, step, None):
        endings.abort_saying(running, Status.ESCALATED, "check_failed", Code.CHECK_FAILED)
    elif not (
        running.run.frames and calling.give_back(running, step.result and step.result.evaluate(scope, running.voice))
    ):
        message, offers = replies.compose(running, step.reply)
        if step.reply.files:
            message = await replies.with_files(running, message, step.reply, scope)
        result = step.result.evaluate(scope, running.voice) if step.result else None
        endings.end(running, Status.DONE, message, offers, unanswered=step.spec.unanswered, result=result)
