"""Gives each stream that has mail to a worker, and fires the timers."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from sayso.bot import findings, host, mail, notices, outbox, prompts, ticking, triggers
from sayso.bot.alerts import posted, watching
from sayso.bot.alerts import worker as alert_worker
from sayso.bot.conversation import worker
from sayso.bot.crash import Point, tripwire
from sayso.bot.gateway import violations
from sayso.bot.log import open_log
from sayso.bot.mail import StreamKind
from sayso.bot.monitoring import history
from sayso.bot.monitoring import worker as monitor_worker
from sayso.bot.pacing import Pacer
from sayso.bot.roster import directory, entries
from sayso.bot.roster import worker as roster_worker
from sayso.bot.services import Services
from sayso.bot.store.opening import open_store
from sayso.bot.store.port import Conflict, Deposit, Lease, Post, StoreError
from sayso.bot.tickets import opening
from sayso.bot.tickets import worker as ticket_worker
from sayso.bot.turn import Turn, encode
from sayso.bot.understanding import Understanding
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import Adapter, Webhook
from sayso.core.clock import Clock
from sayso.tools.executor import Executor

_WORKERS: Mapping[str, Callable[[Turn], Awaitable[None]]] = {
    StreamKind.CONVERSATION: worker.work,
    StreamKind.OUTBOX: outbox.work,
    StreamKind.TICKET: ticket_worker.work,
    StreamKind.FINDING: findings.work,
    StreamKind.SCHEDULE: triggers.work,
    StreamKind.NOTICE: notices.work,
    StreamKind.VIOLATION: violations.work,
    StreamKind.NOTES: host.file_notes,
    StreamKind.ROSTER: roster_worker.work,
    StreamKind.WATCH: watching.work,
    StreamKind.ALERT: alert_worker.work,
    StreamKind.MONITOR: monitor_worker.work,
}
_TICK_SECONDS = 0.25
_PAUSE_SECONDS = 1
_DRAIN_SECONDS = 5
_MOST_FAULTS = 3
# The shortest time for which a platform keeps a click that it cannot deliver.
_CLICK_SECONDS = 150
# For so long after its last commit, an earlier process may still have been sending.
_UNRECORDED_SECONDS = 20


class Runtime:
    def __init__(self, services: Services, began_at: str) -> None:
        self.services = services
        self.began_at = began_at
        """Where the journal ended before this runtime added to it."""
        self.webhooks: dict[str, Webhook] = {}
        self.prodder = ticking.Prodder(services)
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._parked: set[str] = set()
        self._faults: dict[str, int] = {}
        self._released = asyncio.Event()

    def start(self) -> None:
        self._spawn(self._forever(self._dispatch))
        self._spawn(self._forever(self._tick))

    async def stop(self) -> None:
        """Work that is cut short is taken up at the next start, as after a crash."""
        tasks = list(self._tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def idle(self) -> None:
        """Wait until no stream has mail that can be worked on."""
        while True:
            self._released.clear()
            if await self.services.store.backlog() <= self._parked:
                return
            # Another process may be the one that works on it.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_TICK_SECONDS):
                    await self._released.wait()

    async def file_counts(self) -> None:
        """Wait until the history holds all that this process has counted."""
        await history.post(self.services)
        await self.idle()

    async def fire_due(self) -> None:
        services = self.services
        due = await services.store.next_due()
        if due is not None and due <= services.steady():
            services.tripwire(Point.TIMER, "before")
            await services.store.fire(services.clock.now())
            services.tripwire(Point.TIMER, "after")

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _forever(self, step: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await step()
            except StoreError as error:
                self.services.log.error("store unavailable", error=error)
                await asyncio.sleep(_PAUSE_SECONDS)

    async def _tick(self) -> None:
        await self.fire_due()
        await self.prodder.prod_if_set_back()
        await entries.follow(self.services)
        await history.post_if_due(self.services)
        await asyncio.sleep(_TICK_SECONDS)

    async def _dispatch(self) -> None:
        for lease in await self.services.store.take():
            kind = mail.kind_of(lease.stream)
            if kind == StreamKind.OUTBOX and mail.subject_of(lease.stream) not in self.services.adapters:
                # Its messages wait, held and untouched, for a start at which their platform is configured.
                self._parked.add(lease.stream)
                self._released.set()
            else:
                self._spawn(self._work(lease, _WORKERS[kind]))

    async def _work(self, lease: Lease, work: Callable[[Turn], Awaitable[None]]) -> None:
        stream, log = lease.stream, self.services.log
        try:
            turn = Turn(self.services, lease)
            await (self._set_aside(turn) if self._faults.get(stream, 0) >= _MOST_FAULTS else work(turn))
            self._faults.pop(stream, None)
        except Conflict as conflict:
            log.info("turn taken again", stream=stream, cause=type(conflict).__name__)
        except StoreError as error:
            log.error("store unavailable", stream=stream, error=error)
            await asyncio.sleep(_PAUSE_SECONDS)
        except Exception:
            self._faults[stream] = self._faults.get(stream, 0) + 1
            log.exception("worker failed", stream=stream)
            await asyncio.sleep(_TICK_SECONDS)
        await self.services.store.release(stream)
        self._released.set()

    async def _set_aside(self, turn: Turn) -> None:
        """The oldest mail keeps breaking its worker. Keep it for inspection, so that the rest can pass."""
        for item in (await turn.unread())[:1]:
            turn.consume(item)
            owner = mail.subject_of(turn.stream)
            turn.pending.vault.append(Deposit(owner, f"aside/{item.id}", item.body))
            # A ticket about the delivery of a ticket could go round for ever.
            if mail.kind_of(turn.stream) == StreamKind.CONVERSATION:
                opening.open_notice(turn, "ticket_set_aside", subject=owner)
        await turn.commit(Point.REST)


async def _remind_after_outage(services: Services) -> None:
    """Platforms drop the clicks that they cannot deliver, so whoever clicked meanwhile must be asked again."""
    store, now = services.store, services.clock.now()
    if now - store.time < _CLICK_SECONDS:
        return
    reminders = [
        Post(card.stream, f"outage/{card.subject}/{store.time}", encode(mail.Remind(card.subject)))
        async for card in prompts.open_cards(services)
    ]
    await asyncio.gather(*(store.accept(reminder, now) for reminder in reminders))


@contextlib.asynccontextmanager
async def running(
    workspace: Workspace,
    state: Path,
    clock: Clock,
    adapters: Sequence[Adapter],
    log: BinaryIO,
    environment: Mapping[str, str],
) -> AsyncIterator[Runtime]:
    """The bot at work. It closes the adapters and the workspace's connections when it stops."""
    by_platform = {adapter.platform: adapter for adapter in adapters}
    executor, logger = Executor(workspace.secrets, clock), open_log(log, workspace.secrets)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(workspace.aclose)
        workspace.start(clock)
        store = await open_store(state, environment)
        stack.push_async_callback(store.close)
        services = Services(
            workspace,
            store,
            clock,
            executor,
            Understanding(workspace, executor, clock),
            by_platform,
            logger,
            tripwire(environment),
        )
        runtime = Runtime(services, await store.head())
        await entries.follow(services)
        quiet_for = max(0, clock.now() - store.time - _UNRECORDED_SECONDS)
        for adapter in adapters:
            services.pacers[adapter.platform] = Pacer(workspace.rates.get(adapter.platform, 1), quiet_for)
            stack.push_async_callback(adapter.close)
            runtime.webhooks |= await adapter.start(host.BotHost(services, adapter.platform))
        runtime.webhooks |= triggers.webhooks(services) | posted.webhooks(services)
        await runtime.prodder.prod()
        await _remind_after_outage(services)
        await directory.start(services)
        services.meter.posted_at = clock.now()
        runtime.start()
        stack.push_async_callback(runtime.stop)
        yield runtime
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(runtime.idle(), _DRAIN_SECONDS)
        with contextlib.suppress(TimeoutError, StoreError):
            await asyncio.wait_for(runtime.file_counts(), _PAUSE_SECONDS)
