"""Gives each stream that has mail to a worker, and lets the work run out when the process is to stop."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Mapping

from msgspec import Struct

from sayso.bot import streams
from sayso.bot.dispatch import stalls, triage
from sayso.bot.dispatch.pool import Phase
from sayso.bot.dispatch.suspects import Suspects
from sayso.bot.rollouts import trial
from sayso.bot.services import Services
from sayso.bot.store.port import Conflict, Lease, StoreError
from sayso.bot.streams import StreamKind
from sayso.bot.turn import Turn
from sayso.bot.workspace.workspace import Workspace

DRAIN_SECONDS = 5
# A turn that commits nothing for this long, and for ten times the longest time limit of a tool, is hung.
HUNG_SECONDS = 600

_LOOK_SECONDS = 0.25
_PAUSE_SECONDS = 1
_FULL_SECONDS = 0.05
_ENDS: Mapping[str, Phase] = {StreamKind.CONVERSATION: Phase.NO_WRITES, StreamKind.OUTBOX: Phase.NO_SENDS}
_URGENT = (StreamKind.ALERT, StreamKind.MONITOR)


class _Job(Struct):
    kind: str
    task: asyncio.Task[None]
    turn: Turn | None = None
    hung: bool = False


class Dispatcher:
    def __init__(self, services: Services, workers: Mapping[str, Callable[[Turn], Awaitable[None]]]) -> None:
        self._services, self._workers = services, workers
        self._pool = services.pool
        self._loop = asyncio.get_running_loop()
        self._suspects = Suspects(services)
        self._jobs: dict[str, _Job] = {}
        self._parked: tuple[str, ...] = ()
        """How the names of the streams start that this process cannot work on."""
        self._released = asyncio.Event()

    async def dispatch(self) -> None:
        services, pool = self._services, self._pool
        if services.peers.counts and pool.busy >= pool.size:
            # A replica with room gets the first pick.
            await asyncio.sleep(_FULL_SECONDS)
        for lease in await services.store.take():
            stream, kind = lease.stream, streams.kind_of(lease.stream)
            if kind not in self._workers:
                await self._park(stream, f"{kind}/")
            elif kind == StreamKind.OUTBOX and streams.subject_of(stream) not in services.adapters:
                await self._park(stream, f"{kind}/{streams.subject_of(stream)}/")
            elif kind in _ENDS and pool.phase >= _ENDS[kind]:
                await self._park(stream, f"{kind}/")
            else:
                self._jobs[stream] = _Job(kind, self._loop.create_task(self._work(lease)))

    async def review(self) -> None:
        """Look over those who wait for a seat, and those who have sat for too long."""
        services, pool = self._services, self._pool
        pool.capacity = services.workspace.capacity
        for stream, waiter in list(pool.line.items()):
            try:
                if len(unread := await services.store.unread(stream)) != waiter.mail:
                    waiter.rank, waiter.mail = triage.rank_of(unread), len(unread)
            except Conflict:
                waiter.seated.cancel()
        pool.review()
        now = time.monotonic()
        for job in self._jobs.values():
            # An outbox has limits of its own, since it may have to wait for its platform.
            if job.turn and job.kind != StreamKind.OUTBOX and (over := now - job.turn.committed_at - HUNG_SECONDS) > 0:
                longest = max((tool.spec.timeout for tool in services.workspace.tools.values()), default=0)
                if over > 10 * longest and not job.hung:
                    job.hung = job.task.cancel()

    async def idle(self) -> None:
        """Wait until no stream has mail that can be worked on."""
        while True:
            self._released.clear()
            if all(stream.startswith(self._parked) for stream in await self._services.store.backlog()):
                return
            # Another process may be the one that works on it.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._released.wait()

    async def drain(self) -> None:
        """Ordinary work gets a few seconds, and a write or a send that has begun the time that it needs."""
        peers, pool = self._services.peers, self._pool
        pool.phase = Phase.DRAINING
        if peers.counts:
            peers.shun(f"{StreamKind.CONVERSATION}/")
            pool.dismiss()
        await _at_most(DRAIN_SECONDS, self._until(lambda: not pool.busy) if peers.counts else self.idle())
        pool.phase = Phase.NO_WRITES
        self._parked += (f"{StreamKind.CONVERSATION}/",)
        pool.dismiss()
        if peers.counts or self._is_in_mid_call(StreamKind.CONVERSATION):
            await self._until(lambda: not self._is_in_mid_call(StreamKind.CONVERSATION))
            # This may be the last replica, or the only one that can send their answers.
            await _at_most(_PAUSE_SECONDS, self.idle())
        pool.phase = Phase.NO_SENDS
        self._parked += (f"{StreamKind.OUTBOX}/",)
        peers.shun(f"{StreamKind.OUTBOX}/")
        await self._until(lambda: not self._is_in_mid_call(StreamKind.OUTBOX))

    async def stop(self) -> None:
        tasks = [job.task for job in self._jobs.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _is_in_mid_call(self, kind: str) -> bool:
        now = time.monotonic()
        return any(job.kind == kind and job.turn and now < job.turn.calling_until for job in self._jobs.values())

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            await asyncio.sleep(_FULL_SECONDS)

    async def _park(self, stream: str, like: str) -> None:
        """Its mail waits, untouched, for a replica or a later start that can work on it."""
        if like not in self._parked:
            self._parked += (like,)
        if self._services.peers.counts:
            self._services.peers.shun(like)
            await self._services.store.release(stream)
        self._released.set()

    async def _work(self, lease: Lease) -> None:
        stream, services = lease.stream, self._services
        job = self._jobs[stream]
        stalls.in_turn.set(True)
        try:
            await self._take_turn(lease, job)
        except Conflict as conflict:
            services.log.info("turn taken again", stream=stream, cause=type(conflict).__name__)
        except StoreError as error:
            services.log.error("store unavailable", stream=stream, error=error)
            await asyncio.sleep(_PAUSE_SECONDS)
        except (Exception, SystemExit, stalls.Stalled, asyncio.CancelledError) as error:
            # A library may let out a cancellation that was never meant for this task.
            if isinstance(error, asyncio.CancelledError) and not job.hung and (job.task.cancelling() or not job.turn):
                raise
            services.log.exception("worker failed", stream=stream)
            self._suspects.known.add(stream)
            if job.turn and job.turn.services.canary:
                with contextlib.suppress(StoreError):
                    await trial.report_failure(job.turn)
            if job.hung or isinstance(error, stalls.Stalled):
                with contextlib.suppress(StoreError):
                    await self._suspects.caught(stream)
            await asyncio.sleep(_LOOK_SECONDS)
        finally:
            del self._jobs[stream]
            await services.store.release(stream)
            self._released.set()

    async def _take_turn(self, lease: Lease, job: _Job) -> None:
        stream, pool, work = lease.stream, self._pool, self._workers[job.kind]
        unread = await self._services.store.unread(stream)
        held: list[Workspace] = []
        try:
            seated = (
                job.kind != StreamKind.CONVERSATION
                or pool.seat(stream)
                or await pool.wait(stream, triage.rank_of(unread), len(unread))
            )
            services = self._services.frozen()
            held = trial.hold(services)
            if services.candidate and job.kind == StreamKind.CONVERSATION:
                await trial.assign(services, lease)
            turn = job.turn = Turn(services, lease, urgent=job.kind in _URGENT)
            if not seated:
                await triage.turn_away(turn)
            elif (unread and unread[0].redelivered) or stream in self._suspects.known:
                await self._suspects.work(turn, work)
            else:
                await work(turn)
        finally:
            pool.leave(stream)
            for workspace in held:
                workspace.turns -= 1


async def _at_most(seconds: float, waiting: Awaitable[None]) -> None:
    with contextlib.suppress(TimeoutError, StoreError):
        await asyncio.wait_for(waiting, seconds)
