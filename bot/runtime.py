"""The bot at work: its workers, its timers, and how it starts and stops."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from sayso.bot import mail
from sayso.bot.alerts import posted, watching
from sayso.bot.alerts import worker as alert_worker
from sayso.bot.audit import archives
from sayso.bot.conversation import worker
from sayso.bot.crash import Point, tripwire
from sayso.bot.dispatch.dispatcher import Dispatcher
from sayso.bot.gateway import violations
from sayso.bot.intake import host, prompts
from sayso.bot.log import libraries_logged, open_log
from sayso.bot.monitoring import findings, history
from sayso.bot.monitoring import worker as monitor_worker
from sayso.bot.monitoring.tracing import tracing
from sayso.bot.outbox import worker as outbox_worker
from sayso.bot.outbox.pacing import Pacer
from sayso.bot.retention import rounds
from sayso.bot.retention import worker as keeper
from sayso.bot.rollouts import worker as rollout_worker
from sayso.bot.roster import directory, entries
from sayso.bot.roster import worker as roster_worker
from sayso.bot.services import Services
from sayso.bot.store.opening import open_store
from sayso.bot.store.port import Post, StoreError
from sayso.bot.streams import StreamKind
from sayso.bot.tickets import worker as ticket_worker
from sayso.bot.triggers import hooks, notices, schedules, timers
from sayso.bot.turn import Turn, encode
from sayso.bot.understanding import Understanding
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import Adapter, Webhook
from sayso.core.clock import Clock
from sayso.core.tasks import Tasks
from sayso.tools.executor import Executor

_WORKERS: Mapping[str, Callable[[Turn], Awaitable[None]]] = {
    StreamKind.CONVERSATION: worker.work,
    StreamKind.OUTBOX: outbox_worker.work,
    StreamKind.TICKET: ticket_worker.work,
    StreamKind.FINDING: findings.work,
    StreamKind.SCHEDULE: schedules.work,
    StreamKind.NOTICE: notices.work,
    StreamKind.VIOLATION: violations.work,
    StreamKind.NOTES: host.file_notes,
    StreamKind.ROSTER: roster_worker.work,
    StreamKind.WATCH: watching.work,
    StreamKind.ALERT: alert_worker.work,
    StreamKind.KEEPER: keeper.work,
    StreamKind.ROLLOUT: rollout_worker.work,
    StreamKind.MONITOR: monitor_worker.work,
}
_TICK_SECONDS = 0.25
_PAUSE_SECONDS = 1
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
        self.at_stop = contextlib.AsyncExitStack()
        """Closed once no turn is left."""
        self.prodder = timers.Prodder(services)
        self._tasks = Tasks()
        self._dispatcher = Dispatcher(services, _WORKERS)
        self._cut_off_at: float | None = None

    def start(self) -> None:
        if self.services.peers.counts:
            self.spawn(self.services.peers.keep("listening", self._listen, f"{StreamKind.WATCH}/"))
        self.spawn(self._forever(self._dispatcher.dispatch))
        self.spawn(self._forever(self._tick))

    async def stop(self) -> None:
        """Work that is cut short is taken up at the next start, as after a crash."""
        await asyncio.gather(self._tasks.cancel(), self._dispatcher.stop(), return_exceptions=True)

    async def idle(self) -> None:
        """Wait until no stream has mail that can be worked on."""
        await self._dispatcher.idle()

    async def drain(self) -> None:
        """Once. The process is not ready from here on, and goes on taking events in."""
        if not self.services.pool.draining:
            await self._dispatcher.drain()

    async def file_counts(self) -> None:
        """Wait until the history holds all that this process has counted."""
        await history.post(self.services)
        await self.idle()

    async def take_up_workspace(self) -> None:
        """Start what the workspace does by itself: its webhooks, schedules, watches and directory."""
        services = self.services
        others = {path: each for path, each in self.webhooks.items() if not path.startswith(hooks.PATH)}
        self.webhooks = others | schedules.webhooks(services) | posted.webhooks(services)
        for platform, pacer in services.pacers.items():
            pacer.factor = services.workspace.rates.get(platform, 1)
        await self.prodder.prod()
        await directory.start(services)

    async def fire_due(self) -> None:
        services = self.services
        due = await services.store.next_due()
        if due is not None and due <= services.steady():
            services.tripwire(Point.TIMER, "before")
            await services.store.fire(services.steady())
            services.tripwire(Point.TIMER, "after")

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.spawn(work)

    async def _forever(self, step: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await step()
            except StoreError as error:
                self.services.log.error("store unavailable", error=error)
                self._cut_off_at = self._cut_off_at or self.services.clock.now()
                await asyncio.sleep(_PAUSE_SECONDS)
            except Exception:
                self.services.log.exception("worker failed", stream=step.__name__)
                await asyncio.sleep(_PAUSE_SECONDS)

    async def _listen(self) -> None:
        """What a connector has heard is in one process's memory, so the watches must all ask the same process."""
        try:
            self.services.workspace.lead(True)
            await asyncio.Event().wait()
        finally:
            self.services.workspace.lead(False)

    async def _tick(self) -> None:
        await self._dispatcher.review()
        await self.fire_due()
        await self._note_presence()
        await self.prodder.prod_if_set_back()
        await entries.follow(self.services)
        await history.post_if_due(self.services)
        await asyncio.sleep(_TICK_SECONDS)

    async def _note_presence(self) -> None:
        """Keeps the store's time up with the clock, so that a replica which starts can tell an outage from a lull."""
        store, now = self.services.store, self.services.clock.now()
        if self._cut_off_at is not None:
            await _remind_after_outage(self.services, self._cut_off_at)
            self._cut_off_at = None
        if self.services.peers.counts and now - store.time > _CLICK_SECONDS / 5:
            await store.fire(now)


async def _remind_after_outage(services: Services, since: float) -> None:
    """Platforms drop the clicks that they cannot deliver, so whoever clicked meanwhile must be asked again."""
    store, now = services.store, services.clock.now()
    if now - since < _CLICK_SECONDS:
        return
    reminders = [
        Post(card.stream, f"outage/{card.subject}/{since // _CLICK_SECONDS}", encode(mail.Remind(card.subject)))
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
        stack.enter_context(libraries_logged(logger))
        stack.push_async_callback(workspace.aclose)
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
            archives.folder_of(state, environment),
        )
        if counts := services.peers.counts:
            from sayso.bot.store.redis.tool_health import SharedTally

            executor.tally = SharedTally(counts)
        services.pool.capacity = workspace.capacity
        workspace.lead(counts is None)
        workspace.start(clock)
        runtime = Runtime(services, await store.head())
        await stack.enter_async_context(runtime.at_stop)
        await entries.follow(services)
        away_since = store.time
        quiet_for = max(0, clock.now() - away_since - _UNRECORDED_SECONDS)
        for adapter in adapters:
            factor = workspace.rates.get(adapter.platform, 1)
            services.pacers[adapter.platform] = Pacer(factor, quiet_for, services.peers.counts, adapter.platform)
            stack.push_async_callback(adapter.close)
            runtime.webhooks |= await adapter.start(host.BotHost(services, adapter.platform))
        await runtime.take_up_workspace()
        await _remind_after_outage(services, away_since)
        services.meter.posted_at = clock.now()
        await stack.enter_async_context(tracing(services, environment))
        runtime.start()
        runtime.spawn(rounds.go_round(services, state))
        stack.push_async_callback(runtime.stop)
        yield runtime
        await runtime.drain()
        with contextlib.suppress(TimeoutError, StoreError):
            await asyncio.wait_for(runtime.file_counts(), _PAUSE_SECONDS)
