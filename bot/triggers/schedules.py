"""Runs that nobody typed: from a schedule, or from a signed webhook."""

import functools
import time

import msgspec
from msgspec import Struct

from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.services import Services
from sayso.bot.triggers import hooks, timers
from sayso.bot.turn import Turn, encode
from sayso.bot.workspace.triggers import Trigger, runs_by_itself
from sayso.core.adapter import Webhook, WebResponse
from sayso.core.json import Json
from sayso.tools import schema

_MAIL = msgspec.json.Decoder(mail.Tick | mail.Answered)
_MOST_REMEMBERED = 500


class _Plan(Struct):
    crontab: str
    looked: float = 0
    fired: list[float] = []
    """The latest times that it has fired for. A clock that is set back comes to them again."""
    epoch: str = ""
    """The store's, when it looked."""


def webhooks(services: Services) -> dict[str, Webhook]:
    routes: dict[str, Webhook] = {}
    for name, trigger in services.workspace.triggers.items():
        if trigger.spec.secret:
            routes |= hooks.signed(services, name, trigger.spec.secret, functools.partial(_read, services, trigger))
    return routes


def apart(request: mail.Request, person: str, name: str) -> str:
    """A conversation for runs that only borrow a person's rights, so that they change nothing of what "it" means."""
    return f"{streams.conversation_stream(person, request.chat)} {name}"


def _request(services: Services, trigger: Trigger, body: Json) -> tuple[str, mail.Request] | None:
    """None if there is no chat for it on a running platform."""
    workspace = services.workspace
    person = workspace.people.by_id(trigger.spec.person)
    if (chat := services.chat_of(person, trigger.spec.chat)) is None:
        services.log.error("trigger has no chat", flow=trigger.flow.intent)
        return None
    language = person.language or workspace.language
    slots = trigger.args.evaluate({"body": body}, services.voice(language))
    return streams.conversation_stream(person.id, chat), mail.Request(
        trigger.flow.intent, slots, chat, language, unchecked=True, epoch=services.store.epoch
    )


def _read(services: Services, trigger: Trigger, body: Json) -> tuple[str, mail.Request] | WebResponse:
    if (addressed := _request(services, trigger, body)) is None:
        return WebResponse(503, "This trigger has no chat on a running platform.")
    if violation := _unfilled(trigger, addressed[1]):
        return WebResponse(400, f"The body does not fill the flow's slots: {violation}")
    return addressed


def _unfilled(trigger: Trigger, request: mail.Request) -> str | None:
    required = [slot.name for slot in trigger.flow.slots.values() if not slot.spec.optional]
    return schema.violation(schema.validator(trigger.flow.input | {"required": required}), request.slots)


async def work(turn: Turn) -> None:
    trigger = turn.services.workspace.triggers.get(streams.subject_of(turn.stream))
    for item in await turn.unread():
        turn.consume(item)
        if isinstance(answered := _MAIL.decode(item.body), mail.Answered) and answered.delivery:
            _pass_on(turn, trigger, answered.delivery, answered.result)
    plan = msgspec.json.decode(turn.pending.state, type=_Plan) if turn.pending.state else None
    turn.pending.state = encode(_look(turn, trigger, plan)) if trigger and trigger.after else None
    await turn.commit(Point.REST)


def _look(turn: Turn, trigger: Trigger, plan: _Plan | None) -> _Plan:
    """However many times a schedule was missed while the bot was down, it fires once for them."""
    assert trigger.after and trigger.spec.schedule
    now, store = turn.services.clock.now(), turn.services.store
    if plan is None or not plan.looked or plan.crontab != trigger.spec.schedule:
        plan = _Plan(trigger.spec.schedule, now)
    due = trigger.after(plan.looked)
    while due in plan.fired:
        due = trigger.after(due)
    if due is not None and due <= now:
        plan.fired = [*plan.fired[1 - _MOST_REMEMBERED :], due]
        # A store that has lost commits may have forgotten firing for a time before the loss.
        is_since = store.epoch_began and now - due < time.time() - store.epoch_began
        _fire(turn, trigger, store.epoch if is_since else plan.epoch)
    plan.looked, plan.epoch = now, store.epoch
    if due := trigger.after(now):
        timers.again_at(turn, due)
    return plan


def _fire(turn: Turn, trigger: Trigger, epoch: str) -> None:
    if (addressed := _request(turn.services, trigger, None)) is None:
        return
    stream, request = addressed
    if runs_by_itself(trigger.flow) and not _unfilled(trigger, request):
        stream = apart(request, trigger.spec.person, streams.subject_of(turn.stream))
        request = msgspec.structs.replace(request, report_to=mail.Waiter(turn.stream, ""))
    turn.post(stream, msgspec.structs.replace(request, epoch=epoch))


def _pass_on(turn: Turn, trigger: Trigger | None, delivery: mail.Delivery, result: Json) -> None:
    """Only a condition that is known to be false silences a run, so one that has failed says so."""
    voice = turn.services.voice(turn.services.workspace.language)
    if (
        trigger
        and trigger.only_if
        and result is not None
        and trigger.only_if.evaluate({"result": result}, voice) is False
    ):
        turn.services.log.info("nothing to say", trigger=streams.subject_of(turn.stream))
    else:
        turn.deliver(delivery)
