"""A Redis store whose server, or the way to it, fails."""

import asyncio
import math
import socket

import pytest

from sayso.bot.store.port import Commit, Entry, Lease, Mail, Post, Put, StoreError, Timer
from sayso.bot.store.redis import link
from tests.standins.machine import HOST

pytestmark = pytest.mark.slow


async def test_simultaneous_writes_share_a_call_and_a_holder_reads_mail_without_one(join, wire):
    store = await join(url=wire.url)
    await store.accept(Post("s", "a", b"x"), 1)
    await store.take()
    wire.calls = 0
    await asyncio.gather(*(store.commit(Commit("c", str(n), 0, 1, posts=[Post("s", str(n), b"")])) for n in range(100)))
    for _ in range(100):
        assert len(await store.unread("s")) == 101
    assert wire.calls < 5


async def test_a_worker_goes_on_after_the_server_is_killed_and_started(redis, join):
    store = await join()
    await store.accept(Post("s", "a", b"x"), 100)
    await store.take()
    redis.restart()
    await store.commit(Commit("c", "s", 0, 100, consume=["a"], quiet=True))
    assert await store.backlog() == set()


async def test_an_outage_acknowledges_nothing_and_loses_no_stream(redis, join):
    store = await join()
    await store.accept(Post("s", "a", b"x"), 100)
    await store.take()
    redis.kill()
    with pytest.raises(StoreError, match="Cannot use Redis"):
        await store.accept(Post("s", "b", b"y"), 100)
    await store.release("s")
    taking = asyncio.create_task(store.take())
    with pytest.raises(StoreError):
        await store.head()
    redis.start()
    assert await asyncio.wait_for(taking, 5) == [Lease("s", 0)]
    assert [mail.id for mail in await store.unread("s")] == ["a"]


async def test_a_server_that_comes_back_unsafe_is_refused(redis, join):
    store = await join()
    redis.settings["appendfsync"] = "everysec"
    redis.restart()
    with pytest.raises(StoreError, match="appendfsync always"):
        await store.accept(Post("s", "a", b"x"), 100)


async def test_a_silent_server_is_an_error_in_time(redis, join, monkeypatch):
    store = await join()
    with redis.paused(), monkeypatch.context() as patch, pytest.raises(StoreError, match="no answer"):
        patch.setattr(link, "_PATIENCE_SECONDS", 0.2)
        await store.accept(Post("s", "a", b"x"), 100)
    await store.accept(Post("s", "a", b"x"), 100)
    assert await store.unread("s") == [Mail("a", b"x")]


async def test_a_commit_whose_reply_is_lost_is_an_error_and_is_stored_once(join, wire):
    store = await join(url=wire.url)
    await store.accept(Post("s", "a", b"x"), 100)
    await store.take()
    commit = Commit("unanswered", "s", 0, 100, consume=["a"], journal=[Entry("r", b"x")], posts=[Post("s", "b", b"y")])
    wire.lose_reply_to = b"unanswered"
    with pytest.raises(StoreError):
        await store.commit(commit)
    assert await store.unread("s") == [Mail("b", b"y")]
    await store.commit(commit)
    assert len(await store.tail()) == 1


async def test_a_stream_granted_in_a_lost_reply_is_granted_again(join, wire):
    store = await join(url=wire.url)
    taking = asyncio.create_task(store.take())
    wire.lose_reply_to = b"unanswered"
    with pytest.raises(StoreError):
        await store.accept(Post("s", "unanswered", b"x"), 100)
    assert await asyncio.wait_for(taking, 5) == [Lease("s", 0)]


async def test_a_call_that_never_arrived_is_repeated_and_its_late_copy_does_nothing(redis, join, wire):
    store = await join(url=wire.url)
    wire.hold_back = b"erase"
    await store.erase("ann")
    await store.commit(Commit("first", "s", 0, 100, owner="ann"))
    with socket.create_connection((HOST, redis.port), 5) as late:
        late.sendall(wire.held_back)
        assert late.recv(100) == b"$-1\r\n"
    await store.commit(Commit("second", "s", 1, 100))


async def test_a_full_server_refuses_a_commit_whole(redis, join):
    store = await join()
    await store.accept(Post("s", "a", b"x"), 100)
    redis.command("CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(StoreError, match="maxmemory"):
        await store.commit(Commit("c", "s", 0, 100, consume=["a"], puts=[Put("key", b"x")]))
    redis.command("CONFIG", "SET", "maxmemory", 0)
    assert (await store.unread("s"), await store.get("key")) == ([Mail("a", b"x")], None)


async def test_a_commit_that_redis_would_choke_on_writes_nothing_and_spares_its_batch(join):
    store = await join()
    bad = Commit("bad", "s", 0, 100, puts=[Put("key", b"x")], timers=[Timer("t", math.nan, "s", b"")])
    refused, accepted = await asyncio.gather(
        store.commit(bad), store.accept(Post("s", "a", b"x"), 100), return_exceptions=True
    )
    assert isinstance(refused, StoreError) and accepted is True and await store.get("key") is None


async def test_closing_needs_no_server(redis, join):
    store = await join()
    redis.kill()
    await store.close()
    with pytest.raises(StoreError, match="closed"):
        await store.head()
