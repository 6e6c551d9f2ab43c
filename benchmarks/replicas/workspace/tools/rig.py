"""A system that honours no idempotency key: each call of `restart` adds a line to its rig's file."""

import asyncio
from pathlib import Path

from sayso.tools.calls import Context

_RESTARTS = Path(__file__).parent.parent / "restarts"
# Long enough for faults to find calls in flight, on both sides of their effect.
_SECONDS = 0.05


async def read_load(rig: str) -> dict[str, int]:
    await asyncio.sleep(_SECONDS)
    return {"load": 81}


async def find_restart(rig: str, key: str) -> dict[str, bool]:
    return {"made": (_RESTARTS / rig).exists() and key in (_RESTARTS / rig).read_text()}


async def restart(rig: str, context: Context) -> dict[str, str]:
    await asyncio.sleep(_SECONDS)
    with (_RESTARTS / rig).open("a") as log:
        log.write(f"{context.key}\n")
    await asyncio.sleep(_SECONDS)
    return {}
