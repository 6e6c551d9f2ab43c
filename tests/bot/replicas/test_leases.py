"""Work that runs on one replica at a time."""

import asyncio

import pytest

from sayso.bot.store.peers import peers_of
from sayso.bot.store.port import Post, StaleStream, StoreError
from tests.waiting import until

pytestmark = pytest.mark.slow


class Duty:
    def __init__(self):
        self.running, self.tasks = [], {}

    def offer(self, name, store, streams=""):
        async def work():
            self.running.append(name)
            try:
                await asyncio.Event().wait()
            finally:
                self.running.remove(name)

        peers = peers_of(store)
        self.tasks[name] = asyncio.create_task(peers.keep("duty", work, streams))
        return peers


@pytest.fixture
async def duty():
    yield (duty := Duty())
    for task in duty.tasks.values():
        task.cancel()
    await asyncio.gather(*duty.tasks.values(), return_exceptions=True)


async def test_a_lease_and_its_streams_pass_on_when_their_holder_stops(join, duty):
    first, second = await join("a"), await join("b")
    duty.offer("a", first, "own/")
    await until(lambda: duty.running)
    duty.offer("b", second, "own/")
    for stream in ("own/1", "any/1"):
        await second.accept(Post(stream, stream, b"x"), 1)
    assert [lease.stream for lease in await second.take()] == ["any/1"]
    assert duty.running == ["a"]

    duty.tasks["a"].cancel()
    assert [lease.stream for lease in await second.take()] == ["own/1"]
    await until(lambda: duty.running == ["b"])


async def test_a_holder_that_was_cut_off_cannot_confirm_and_stops_when_it_is_back(join, wire, redis, duty):
    cut_off = duty.offer("a", await join("a", wire.url))
    await until(lambda: duty.running)
    await cut_off.confirm("duty")
    duty.offer("b", await join("b"))
    wire.lead_to(None)
    await until(lambda: "b" in duty.running)
    with pytest.raises(StoreError):
        await cut_off.confirm("duty")

    wire.lead_to(redis)
    with pytest.raises(StaleStream):
        await cut_off.confirm("duty")
    await until(lambda: duty.running == ["b"])
