"""Named points at which a test can have the process killed: SAYSO_CRASH_AT=intent.after, or delivery.before:2."""

import os
import signal
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import TypeAlias


class Point(StrEnum):
    """Each is passed twice, as `name.before` and `name.after`. All but `write` are commits."""

    ACCEPT = "accept"
    PROGRESS = "progress"
    REST = "rest"
    INTENT = "intent"
    WRITE = "write"
    DELIVERY = "delivery"
    TICKET = "ticket"
    TIMER = "timer"
    POLL = "poll"
    CHORE = "chore"
    """Retention and monitoring, which no message waits for."""


Tripwire: TypeAlias = Callable[[Point, str], None]


def tripwire(environment: Mapping[str, str]) -> Tripwire:
    """Kills the process the nth time that it passes the point in SAYSO_CRASH_AT."""
    name, _, nth = environment.get("SAYSO_CRASH_AT", "").partition(":")
    left = int(nth or 1)

    def reach(point: Point, side: str) -> None:
        nonlocal left
        if name and name == f"{point}.{side}":
            left -= 1
            if not left:
                os.kill(os.getpid(), signal.SIGKILL)

    return reach
