"""One run. Each person makes three requests without waiting for an answer, and approves the last."""

import asyncio
import contextlib
import itertools
import random
import signal
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks.platforms.conversations import Conversation, person
from benchmarks.platforms.server import Server
from benchmarks.platforms.site import Site
from benchmarks.replicas.balancer import balancing
from tests.standins.platform import Platform, Seen
from tests.standins.redis import RedisServer

REPLICAS = 3
FAULTS = ("kill", "pause", "kill Redis", "stop")

_AT_A_TIME = 100
_PATIENCE_SECONDS = 180
_LOOK_SECONDS = 1
_PAUSE_SECONDS = (4, 15, 1)
"""Past the lease, past the time by which a write must have been sent, and within the lease."""
_UNNOTICED_SECONDS = 1
_REDIS_DOWN_SECONDS = 2


@dataclass
class Result:
    seconds: float
    injected: Counter[str]
    writes: int
    repeats: int
    """Messages and clicks that the platform gave up unacknowledged, and that people made again."""
    not_made: int
    """Writes that the bot said had not taken effect, and that people asked for again."""
    copies: int
    """Conversations in which some words came twice."""
    complaints: Counter[str]
    """Of the platform's."""
    failures: dict[str, list[str]] = field(default_factory=dict)


class _Approval(Conversation):
    asked_again = not_made = 0
    _look: tuple[float, list[Seen]] = (0, [])

    def _seen(self) -> list[Seen]:
        """Rendering a chat as a client would costs far more than the bot's work on it."""
        if time.monotonic() - self._look[0] > _LOOK_SECONDS:
            self._look = time.monotonic(), super()._seen()
        return self._look[1]

    async def run(self) -> None:
        for rig in (f"{self.rig}1", f"{self.rig}2"):
            await self._ask(f"check {rig}", f"Checked {rig}:")
        done, before = f"Restarted {self.rig}.", self.repeats
        await self._ask(f"restart {self.rig}", f"Restart {self.rig}?", done)
        self.asked_again = self.repeats - before
        approving = asyncio.create_task(self.approve(done))
        try:
            while not (await asyncio.wait([approving], timeout=_LOOK_SECONDS))[0]:
                # A replica died between the intent and the call. If the bot is wrong in this, the write is made twice.
                if self._words().count("I have not tried again") > self.not_made:
                    self.not_made += 1
                    await self._do(partial(self._platform.say, self._account, f"restart {self.rig}"), done)
            approving.result()
        finally:
            approving.cancel()


async def run(
    platform: Platform, folder: Path, count: int, faults: Sequence[str], seed: int = 0, at_a_time: int = _AT_A_TIME
) -> Result:
    """The faults come at even intervals of the work, and may overlap."""
    people = {person(number): "lead" for number in range(count)}
    site = Site(folder / "workspace", [platform], people, source=Path(__file__).with_name("workspace"))
    chance, finished, seats, up = random.Random(seed), list[_Approval](), asyncio.Semaphore(at_a_time), asyncio.Event()
    injected, pauses = Counter[str](), itertools.cycle(_PAUSE_SECONDS)

    async def converse(number: int) -> None:
        conversation = _Approval(platform, number, "", up)
        async with seats:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await conversation.run()
        finished.append(conversation)

    async def inject(fault: str, after: int) -> None:
        while len(finished) < after:
            await asyncio.sleep(0.05)
        if fault == "kill Redis":
            async with starting:
                injected[fault] += len(finished) < count
                redis.kill()
                await asyncio.sleep(_REDIS_DOWN_SECONDS)
                await asyncio.to_thread(redis.start)
            return
        # One replica is always left alone.
        while len(sound) < 2:
            await asyncio.sleep(0.05)
        sound.remove(server := chance.choice(sound))
        injected[fault] += len(finished) < count
        if fault == "pause":
            server.signal(signal.SIGSTOP)
            # What it is sent meanwhile lies unread, and is handled when it wakes.
            await asyncio.sleep(_UNNOTICED_SECONDS)
            origins.remove(server.origin)
            await asyncio.sleep(next(pauses) - _UNNOTICED_SECONDS)
            server.signal(signal.SIGCONT)
            origins.append(server.origin)
        else:
            await (server.kill() if fault == "kill" else server.stop())
            # A replica refuses to start without its store.
            async with starting:
                await server.launch()
        sound.append(server)

    async with contextlib.AsyncExitStack() as stack:
        redis, starting = stack.enter_context(RedisServer(folder / "redis")), asyncio.Lock()
        sound = [
            await stack.enter_async_context(Server(site.folder, platform, f"replica{n}", redis.url))
            for n in range(REPLICAS)
        ]
        logs, origins = [server.log for server in sound], [server.origin for server in sound]
        await asyncio.gather(*(server.launch() for server in sound))
        platform.hook(await stack.enter_async_context(balancing(origins)))
        await platform.connected()
        up.set()
        began = time.monotonic()
        async with asyncio.timeout(2 * _PATIENCE_SECONDS + count), asyncio.TaskGroup() as tasks:
            for nth, fault in enumerate(faults, 1):
                tasks.create_task(inject(fault, count * nth // (len(faults) + 2)))
            for number in range(count):
                tasks.create_task(converse(number))
        seconds = time.monotonic() - began

    writes = {path.name: path.read_text().split() for path in (site.folder / "restarts").iterdir()}
    lines = [line for log in logs for line in log.read_text().splitlines()]
    failures = {
        "unanswered": [each.transcript() for each in finished if not each.is_answered()],
        "out of order": [each.transcript() for each in finished if not each.is_in_order()],
        "said to be written, and not": [each.rig for each in finished if each.is_answered() and each.rig not in writes],
        "written twice": [
            each.rig
            for each in finished
            if len(keys := writes.get(each.rig, [])) > min(len(set(keys)), 1 + each.asked_again)
        ],
        "faults in the logs": [line for line in lines if '"worker failed"' in line or '"set aside"' in line],
    }
    return Result(
        seconds,
        injected,
        sum(map(len, writes.values())),
        sum(each.repeats for each in finished),
        sum(each.not_made for each in finished),
        sum(each.has_a_copy() for each in finished),
        Counter(platform.broken),
        failures,
    )
