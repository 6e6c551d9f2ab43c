"""Waiting for something to become so, with a limit."""

import asyncio
import inspect
import time
from collections.abc import Callable


async def until(condition, seconds=60):
    """What the function, plain or coroutine, gives as soon as that is true."""
    asks = inspect.iscoroutinefunction(condition)
    async with asyncio.timeout(seconds):
        while not (found := await condition() if asks else condition()):
            await asyncio.sleep(0.05 if asks else 0.005)
    return found


def wait_until(condition: Callable[[], object], seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.01)
