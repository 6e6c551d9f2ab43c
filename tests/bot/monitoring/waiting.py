import asyncio


async def until(found, seconds=30):
    """What the coroutine function gives, as soon as that is true."""
    async with asyncio.timeout(seconds):
        while not (result := await found()):
            await asyncio.sleep(0.05)
    return result
