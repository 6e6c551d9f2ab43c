"""Gives a server's dead memory back at a steady pace.

Python looks at old cycles only after millions of new objects, so each chart and each workspace that a reload has
replaced would stay for hours. And glibc keeps what a thread has freed.
"""

import asyncio
import ctypes
import gc

SECONDS = 60


async def collect() -> None:
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
    await asyncio.sleep(SECONDS)
    # By now the libraries are imported. Walking them would be most of every collection.
    gc.collect()
    gc.freeze()
    while True:
        if trim:
            await asyncio.to_thread(trim, 0)
        await asyncio.sleep(SECONDS)
        gc.collect()
