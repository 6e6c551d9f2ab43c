import contextlib

import pytest

from sayso.bot.store.opening import open_store
from tests.bot.store.wire import Wire


@pytest.fixture
async def join(redis, tmp_path):
    """Opens a store as a process with the named state folder would, and closes it after the test."""
    async with contextlib.AsyncExitStack() as stack:

        async def join(state="state", url=None):
            store = await open_store(tmp_path / state, {"SAYSO_STORE": url or redis.url})
            stack.push_async_callback(store.close)
            return store

        yield join


@pytest.fixture
async def wire(redis):
    async with Wire(redis) as wire:
        yield wire
