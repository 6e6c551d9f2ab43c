"""Interrupts a turn that has kept the event loop from turning, such as an endless loop in a workspace's function.

It takes a signal: a thread could neither raise in the loop's thread, nor run at all beside a regular expression.
"""

import asyncio
import contextlib
import signal
from collections.abc import Iterator
from contextvars import ContextVar
from types import FrameType

SECONDS = 20

in_turn = ContextVar("in_turn", default=False)


class Stalled(BaseException):
    """Not an Exception, which the code that is stuck might catch, or a tool's retries take for a passing failure."""


@contextlib.contextmanager
def interrupted() -> Iterator[None]:
    """For the main thread's running loop. No signal is sent while it turns."""
    loop, missed = asyncio.get_running_loop(), 0
    next_beat: asyncio.Handle

    def beat() -> None:
        nonlocal missed, next_beat
        missed, next_beat = 0, loop.call_later(0.5, beat)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)

    def ring(_number: int, _frame: FrameType | None) -> None:
        # Signals are counted, and not time, so that a process that was paused is not taken to be stuck.
        nonlocal missed
        missed += 1
        if missed >= SECONDS and in_turn.get() and asyncio.current_task(loop):
            missed = 0
            raise Stalled(f"the event loop has been held for {SECONDS} s")

    earlier = signal.signal(signal.SIGALRM, ring)
    next_beat = loop.call_soon(beat)
    try:
        yield
    finally:
        next_beat.cancel()
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
