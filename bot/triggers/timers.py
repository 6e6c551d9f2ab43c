"""Has the streams that go by the clock look at it: schedules, watches and alerts.

A timer goes by a time that never decreases, so after the clock is set back none fires until the clock has caught up.
These streams cannot wait for that, and are meanwhile prodded at intervals.
"""

import time

from sayso.bot import mail, streams
from sayso.bot.services import Services
from sayso.bot.store.port import Timer
from sayso.bot.turn import Turn, encode

ALERTS = f"{streams.StreamKind.ALERT}/all"
PROD_SECONDS = 10
_TICK = encode(mail.Tick())


def again_at(turn: Turn, due: float) -> None:
    services = turn.services
    behind = services.steady() - services.clock.now()
    turn.pending.timers.append(
        Timer(turn.stream, due + behind if due <= services.steady() else due, turn.stream, _TICK)
    )


class Prodder:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._prodded = time.monotonic()

    async def prod(self) -> None:
        self._prodded, workspace = time.monotonic(), self._services.workspace
        timed = [
            *(f"{streams.StreamKind.SCHEDULE}/{name}" for name, each in workspace.triggers.items() if each.after),
            *(f"{streams.StreamKind.WATCH}/{name}" for name, each in workspace.alerts.items() if each.watch),
            *(f"{streams.StreamKind.NOTICE}/{name}" for name in workspace.notices),
            *([ALERTS] if workspace.alerts else []),
        ]
        for stream in timed:
            await self._services.post(stream, mail.Tick())

    async def prod_if_set_back(self) -> None:
        services = self._services
        if time.monotonic() - self._prodded >= PROD_SECONDS and services.clock.now() < services.store.time - 1:
            await self.prod()
