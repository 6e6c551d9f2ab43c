"""Delivers one chat's messages, in order and within the platform's budgets.

When a budget is short, a trace that is not yet in the chat is left out, and edits are put off. Nothing else gives way.
"""

import asyncio
import time
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sayso.bot.crash import Point
from sayso.bot.dispatch.pool import Phase
from sayso.bot.intake import routing
from sayso.bot.mail import Deliveries, Delivery, Resume, Spoke
from sayso.bot.outbox import reflowing
from sayso.bot.store.port import Conflict, Put, StoreError
from sayso.bot.streams import ticket_stream
from sayso.bot.tickets import opening
from sayso.bot.turn import Turn, encode
from sayso.core.adapter import Budget, RetryLater, SendLost, Undeliverable
from sayso.core.messages import Kind, Message

_GIVE_UP_SECONDS = 24 * 3600
_LONGEST_PAUSE = 60
_MOST_LOST = 12
# Sends that take less than this share one commit. After a crash they are looked up, or sent again.
_UNRECORDED_SECONDS = 0.01
# The platform's clock and ours may differ.
_SKEW_SECONDS = 300
# An edit that would hold up the chat for longer is put off.
_EDIT_SECONDS = 3
_LOOK_SECONDS = 0.2
# How long a process that stops waits for a send.
_SEND_SECONDS = 3


class _State(Struct, omit_defaults=True):
    posted: dict[str, str] = {}
    """The handles of the parts that have been posted from mail that is not yet consumed."""
    put_off: list[Delivery] = []
    paused_until: float = 0
    """The platform has asked for a pause, which a restart must not cut short."""
    paused_budget: Budget | None = None


class _Row(Struct):
    """All that is waiting for one message, merged: the place of the first, the words of the last."""

    delivery: Delivery
    replaces: bool
    ticket: str
    at: float
    doubtful: bool
    """It may already be in the chat."""
    wanted: bool = True
    """False for a trace that is to be finished if it is in the chat, and else left out."""


_MAIL = msgspec.json.Decoder(Deliveries | Resume | Spoke)
_SENT = msgspec.json.Decoder(reflowing.Sent)
_STATE = msgspec.json.Decoder(_State)


async def work(turn: Turn) -> None:
    state = _STATE.decode(turn.pending.state) if turn.pending.state else _State()
    if state.paused_until:
        await _pause(turn, state)
    while True:
        await _deliver_waiting(turn, state)
        if not state.put_off:
            return
        while not (await turn.unread() or any(_can_edit(turn, each) for each in state.put_off)):
            await asyncio.sleep(_LOOK_SECONDS)


async def _deliver_waiting(turn: Turn, state: _State) -> None:
    waiting = await turn.unread()
    rows = {each.message.id: _Row(each, True, "", 0, False) for each in state.put_off}
    replies, urgent = [], False
    for item in waiting:
        if isinstance(batch := _MAIL.decode(item.body), Spoke):
            replies.append(batch)
        elif isinstance(batch, Deliveries):
            urgent |= batch.urgent
            for delivery in batch.deliveries:
                if row := rows.get(delivery.message.id):
                    row.delivery = delivery
                else:
                    rows[delivery.message.id] = _Row(
                        delivery, delivery.replaces, delivery.ticket, batch.at, item.redelivered
                    )
    turn.urgent = urgent
    behind, put_off = sum(row.delivery.message.kind is not Kind.TRACE for row in rows.values()), []
    for row in sorted(rows.values(), key=_urgency):
        behind -= row.delivery.message.kind is not Kind.TRACE
        if not await _deliver(turn, state, row, behind):
            put_off.append(row.delivery)
    if replies:
        await _save(turn, state)
    for reply in replies:
        await routing.pass_on(turn, reply)
    for item in waiting:
        turn.consume(item)
    state.posted, state.put_off = {}, put_off
    turn.pending.state = encode(state) if put_off else None
    await turn.commit(Point.DELIVERY, unfinished=bool(put_off))
    turn.calling_until = 0


def _urgency(row: _Row) -> int:
    """A card is changed first, since a platform may allow that only just after a click."""
    delivery = row.delivery
    if not row.replaces or delivery.message.kind is not Kind.TRACE:
        return -(row.replaces and delivery.message.kind is Kind.CARD)
    return not delivery.final


def _can_edit(turn: Turn, delivery: Delivery, behind: int = 0) -> bool:
    chat, message = delivery.chat, _as_sent(delivery)
    budgets = turn.services.adapters[chat.platform].budgets(chat, message, True)
    if not budgets:
        return True
    pacer = turn.pacer()
    return pacer.can_spare(budgets, behind) if message.kind is Kind.TRACE else pacer.wait(budgets) < _EDIT_SECONDS


def _can_trace(turn: Turn, delivery: Delivery, part: Message, behind: int) -> bool:
    """One that could not be finished would look for ever as if the bot were still at work."""
    adapter, chat = turn.services.adapters[delivery.chat.platform], delivery.chat
    budgets = [*adapter.budgets(chat, part, False), *(() if delivery.final else adapter.budgets(chat, part, True))]
    return not budgets or turn.pacer().can_spare(budgets, behind)


def _as_sent(delivery: Delivery) -> Message:
    return delivery.message if delivery.final else replace(delivery.message, provisional=True)


async def _deliver(turn: Turn, state: _State, row: _Row, behind: int) -> bool:
    """False if it is put off. `behind` is how many that matter more than a trace come after it."""
    services, delivery, posted = turn.services, row.delivery, state.posted
    adapter, key = services.adapters[delivery.chat.platform], f"sent/{delivery.message.id}"
    try:
        if delivery.personal and not delivery.chat.private:
            raise Undeliverable("it holds personal details, and the chat is a group")
        message = _as_sent(delivery)
        if delivery.under and (parent := await _handle(turn, delivery.under, posted)):
            row.delivery = replace(delivery, chat=adapter.thread(delivery.chat, parent))
        if delivery.heading and not row.delivery.chat.thread:
            message = replace(message, title=delivery.heading)
        parts = adapter.split(message)
        if row.replaces:
            # Without a record, what it would replace was left out, or could not be delivered and has its ticket.
            if record := await services.store.get(key):
                if not _can_edit(turn, delivery, behind):
                    return False
                sent = _sent(record.body)
                await _rewrite(turn, state, row, parts, sent)
                if delivery.final or sent.others:
                    turn.pending.puts.append(Put(key, None if delivery.final else encode(sent)))
            return True
        if message.kind is Kind.TRACE and message.id not in posted and not _can_trace(turn, delivery, message, behind):
            if not row.doubtful:
                return True
            row.wanted = False
        for part in parts:
            if time.monotonic() - turn.committed_at > _UNRECORDED_SECONDS and posted:
                await _save(turn, state)
            if part.id not in posted or part is parts[-1] or (delivery.replaces and adapter.rewrites):
                posted[part.id] = await _persist(turn, state, row, part, posted.get(part.id))
        if not posted[message.id]:
            del posted[message.id]
        elif not delivery.final:
            turn.pending.puts.append(Put(key, encode(reflowing.sent(parts, posted))))
        if delivery.receipt:
            turn.post(ticket_stream(delivery.ticket), replace(delivery.receipt, delivered=True))
        elif row.ticket:
            threads = {adapter.thread(delivery.chat, posted[part.id]) for part in parts if not part.files}
            turn.pending.puts += [opening.thread_record(each, row.ticket) for each in threads if each.thread]
    except (Conflict, StoreError):
        raise
    except Exception as error:
        _report(turn, row, error)
    return True


async def _rewrite(turn: Turn, state: _State, row: _Row, parts: Sequence[Message], sent: reflowing.Sent) -> None:
    rewrites = turn.services.adapters[row.delivery.chat.platform].rewrites
    for part in reflowing.over(parts, sent) if rewrites and (sent.others or len(parts) > 1) else parts[-1:]:
        if part.id == row.delivery.message.id:
            await _persist(turn, state, row, part, sent.handle)
            continue
        handle, shown = sent.others.get(part.id, (None, None))
        if row.doubtful or shown != reflowing.digest(part):
            sent.others[part.id] = await _persist(turn, state, row, part, handle), reflowing.digest(part)


def _report(turn: Turn, row: _Row, error: Exception) -> None:
    delivery = row.delivery
    turn.services.log.error("undeliverable", chat=turn.stream, message=delivery.message.id, error=error)
    if delivery.receipt:
        turn.post(ticket_stream(delivery.ticket), delivery.receipt)
    elif delivery.message.kind not in (Kind.TRACE, Kind.TICKET) and not row.replaces:
        opening.open_notice(
            turn,
            "ticket_undeliverable",
            chat=delivery.chat.id,
            cause=str(error) if isinstance(error, Undeliverable) else None,
            words=None if delivery.personal else delivery.message.plain(),
        )


def _sent(body: bytes) -> reflowing.Sent:
    """The earliest stores hold only the handle."""
    return _SENT.decode(body) if body.startswith(b"[") else reflowing.Sent(body.decode())


async def _handle(turn: Turn, message: str, posted: dict[str, str]) -> str | None:
    record = None if message in posted else await turn.services.store.get(f"sent/{message}")
    return _sent(record.body).handle if record else posted.get(message)


async def _save(turn: Turn, state: _State) -> None:
    turn.pending.state = encode(state)
    await turn.commit(Point.DELIVERY, unfinished=bool(state.put_off))
    turn.calling_until = 0


async def _pause(turn: Turn, state: _State) -> None:
    seconds = state.paused_until - time.time()
    if state.paused_budget:
        await turn.pacer().hold(state.paused_budget, seconds)
    await _save(turn, state)
    await asyncio.sleep(state.paused_until - time.time())
    state.paused_until, state.paused_budget = 0, None


async def _begin_send(turn: Turn, state: _State) -> None:
    """A worker that has lost its stream would repeat, or undo, what the next has sent."""
    if turn.services.pool.phase is Phase.NO_SENDS and state.posted:
        await _save(turn, state)
    await turn.services.peers.confirm(turn.stream)
    turn.begin_call(_SEND_SECONDS, Phase.NO_SENDS)


async def _persist(turn: Turn, state: _State, row: _Row, part: Message, handle: str | None) -> str:
    """Post the part, or edit it if it has a handle, for as long as there is hope. Returns its handle, if any."""
    services, chat = turn.services, row.delivery.chat
    adapter = services.adapters[chat.platform]
    pause, lost, began = 0.25, 0, time.monotonic()
    while True:
        try:
            if handle is None and row.doubtful:
                await turn.pacer().take(budgets := adapter.budgets(chat, part, True), turn.urgent)
                age = services.clock.now() - row.at
                handle = await adapter.find(chat, part, time.time() - age - _SKEW_SECONDS)
            if handle is None and not row.wanted:
                return ""
            if budgets := adapter.budgets(chat, part, handle is not None):
                await turn.pacer().take(budgets, turn.urgent)
            await _begin_send(turn, state)
            if handle is None:
                return await adapter.send(chat, part)
            await adapter.edit(chat, handle, part)
            return handle
        except (RetryLater, SendLost) as error:
            services.log.warning("delivery delayed", chat=turn.stream, message=part.id, error=error)
            turn.calling_until = 0
            if isinstance(error, SendLost) and handle is None:
                row.doubtful, lost = True, lost + 1
            # Each lost send may have left a copy in the chat, so those are not tried for a whole day.
            if lost >= _MOST_LOST or time.monotonic() - began > _GIVE_UP_SECONDS:
                raise Undeliverable(str(error)) from error
            if isinstance(error, RetryLater) and error.after:
                state.paused_until = time.time() + error.after
                state.paused_budget = next((each for each in budgets if each.key == error.budget), None)
                await _pause(turn, state)
            else:
                await asyncio.sleep(pause)
                pause = min(pause * 2, _LONGEST_PAUSE)
