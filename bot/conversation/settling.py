"""A write whose outcome is unknown: ask the system what happened, and failing that, a person."""

from sayso.bot.conversation import attempts, cards, endings, outcomes, writes
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Stage, Write
from sayso.bot.journal import Settled, Status
from sayso.bot.mail import Verdict
from sayso.bot.tickets import opening
from sayso.core.json import Json
from sayso.core.messages import Kind, Mark
from sayso.tools import threads
from sayso.tools.calls import Code, Extent, Ok, Unknown
from sayso.tools.contract import Tool
from sayso.tools.executor import Attempt
from sayso.tools.spec import Method

_MOST_TRIES = 3
_PAUSE_SECONDS = 5
# How long a write that needed no card may be sent again. One with a card has until the card expires.
_RESEND_SECONDS = 900


async def settle(running: Running, write: Write) -> None:
    tool = running.workspace.tools.get(write.tool)
    if tool and write.stage is Stage.SENT:
        attempts.record(running, write.step, write.args, Attempt(tool, Unknown(Code.INTERRUPTED)))
    write.stage = Stage.UNKNOWN
    # If a store has forgotten a write that had no card, it has also forgotten the key to ask about.
    if tool is None or tool.spec.settle is None or write.tries >= _MOST_TRIES or not (write.claimed or write.card):
        hand_over(running, write)
    elif tool.lookup:
        await _settle_by_lookup(running, write, tool)
    elif tool.spec.settle.by is Method.IDEMPOTENT and write.claimed:
        await _resend(running, write, tool)
    else:
        hand_over(running, write)


async def recheck(running: Running, write: Write) -> None:
    """The store may have lost its latest commits, so a write that still seems to wait may have been made."""
    assert write.card
    services, tool = running.services, running.workspace.tools.get(write.tool)
    write.card.epoch = services.store.epoch
    if tool:
        writes.doubt(running, write, tool)
    if (
        tool
        and tool.lookup
        and write.provable_at <= services.steady()
        and write.digest == writes.fingerprint(tool, write)
    ):
        found, _ = await _look_up(running, write, tool)
        if found is False:
            return
    cards.close(running, "card_void")
    write.stage = Stage.UNKNOWN
    running.resume()


async def _look_up(running: Running, write: Write, tool: Tool) -> tuple[bool | None, Json]:
    """Whether it is found, if that can be told, and what then stands in for its reply."""
    assert tool.lookup
    voice, read = running.voice, running.workspace.tools[tool.lookup.tool]
    scope: dict[str, Json] = {
        "input": write.args,
        "key": write.key,
        "since": running.services.moment(write.intended).isoformat(),
    }
    (attempt,) = await attempts.read(
        running, [(write.step, read, running.bind(read, tool.lookup.args.evaluate(scope, voice)))], fresh=True
    )
    # A fallback may be a copy that lags, and a part may lack just this write: they can find it, but not rule it out.
    own = attempt.tool is read
    if not isinstance(attempt.outcome, Ok):
        absent = (
            own and attempt.outcome.code is Code.NOT_FOUND and tool.spec.settle and tool.spec.settle.trust_not_found
        )
        return False if absent else None, None
    scope["result"] = attempt.outcome.output
    found = tool.lookup.found.evaluate(scope, voice)
    if found:
        return True, tool.lookup.output.evaluate(scope, voice)
    return found if own and attempt.outcome.extent is not Extent.PARTIAL else None, None


async def _settle_by_lookup(running: Running, write: Write, tool: Tool) -> None:
    assert tool.lookup
    # Both are read before the look-up, which might otherwise miss a write that lands while it runs.
    early, pending = write.provable_at - running.services.steady(), threads.is_running(write.key)
    found, output = await _look_up(running, write, tool)
    if found:
        _happened(
            running,
            write,
            tool.lookup.tool,
            running.phrase("trace_happened", action=running.action(tool, write.args)),
            output,
        )
    elif found is False and write.digest != writes.fingerprint(tool, write):
        hand_over(running, write)  # The look-up may have asked another system than the write went to.
    elif found is False and early > 0:
        _pause(running, write, early)
    elif found is False and not pending:
        _did_not(
            running,
            write,
            tool.lookup.tool,
            running.phrase("trace_did_not_happen", action=running.action(tool, write.args)),
        )
    else:
        _try_later(running, write)


async def _resend(running: Running, write: Write, tool: Tool) -> None:
    """The system honours the key, so sending again cannot act twice. It may act for the first time, though."""
    if threads.is_running(write.key):
        _try_later(running, write)
        return
    obstacles, _ = await writes.read_preconditions(running, write, tool)
    if running.run.waits_for:
        return
    if obstacles or not _is_still_wanted(running, write, tool) or await writes.is_switched_off(running):
        hand_over(running, write)
    elif not await running.turn.unread():
        # Counted in the intent's commit, so that a call that kills the process is not made for ever.
        write.tries += 1
        attempt = await writes.send(running, write, tool)
        if isinstance(attempt.outcome, Ok):
            outcomes.succeeded(running, write, attempt.outcome.output, sound=not attempt.misses)
        else:
            # Even a clear refusal of the second call says nothing about the first.
            _pause(running, write, _PAUSE_SECONDS * 2**write.tries)


def _is_still_wanted(running: Running, write: Write, tool: Tool) -> bool:
    if write.digest != writes.fingerprint(tool, write):
        return False
    if write.undoes:
        return True
    card = write.card
    in_time = running.services.steady() < (card.expires if card else write.intended + _RESEND_SECONDS)
    allowed = running.is_admitted() and (not card or cards.is_approved(running, card))
    return in_time and allowed and not running.run.stopped


def _try_later(running: Running, write: Write) -> None:
    write.tries += 1
    if write.tries >= _MOST_TRIES:
        hand_over(running, write)
    else:
        _pause(running, write, _PAUSE_SECONDS * 2**write.tries)


def _pause(running: Running, write: Write, seconds: float) -> None:
    running.pause(seconds, "trace_settling")
    if not write.told:
        write.told = True
        running.say(running.message(Kind.NOTICE, "settling", action=write.action))


def hand_over(running: Running, write: Write) -> None:
    write.stage = Stage.UNKNOWN
    values = {"action": write.action, "at": running.services.moment(write.intended).isoformat()}
    summary = running.phrase("ticket_unknown" if write.claimed else "ticket_restored", **values)
    ticket = endings.open_ticket(running, summary, provable_at=write.provable_at)
    number = opening.number(ticket)
    running.wait(ticket, Status.ESCALATED, None, running.phrase("trace_ticket", number=number))
    running.say(running.message(Kind.NOTICE, "unknown", action=write.action, number=number))


def hear_verdict(running: Running, verdict: Verdict) -> None:
    write = running.run.write
    assert write
    name = running.workspace.people.by_id(verdict.person).name
    running.resume()
    if verdict.happened:
        _happened(running, write, verdict.person, running.phrase("trace_said_happened", name=name), None)
    else:
        _did_not(running, write, verdict.person, running.phrase("trace_said_did_not", name=name))


def _happened(running: Running, write: Write, by: str, line: str, output: Json) -> None:
    running.record(Settled(write.key, True, by), line=line)
    outcomes.succeeded(running, write, output)


def _did_not(running: Running, write: Write, by: str, line: str) -> None:
    running.record(Settled(write.key, False, by), Mark.FAILED, line)
    was_sent = write.claimed
    outcomes.had_no_effect(running, write)
    running.run.epoch = write.epoch = running.services.store.epoch
    if write.undoes:
        outcomes.retry_undo(running, write)
    elif was_sent:
        endings.abort_saying(running, Status.FAILED, "did_not_happen", action=write.action)
    else:
        running.run.write = Write(write.step, write.tool, write.args, write.action)
