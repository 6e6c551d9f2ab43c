import asyncio

from tests.bot.store.conftest import join, redis, wire

__all__ = ["join", "redis", "wire"]


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found
