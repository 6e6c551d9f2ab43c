"""Real restarts, copies and failovers. A state folder that is named only once stands for a process with no memory."""

import asyncio
import contextlib
import shutil
import time

import pytest

from sayso.bot.store.port import Commit, Deposit, Entry, Lease, Mail, Part, Post, StaleStream, StoreError
from tests.standins.machine import HOST
from tests.standins.redis import RedisServer
from tests.waiting import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def replica(redis, tmp_path):
    with RedisServer(tmp_path / "replica", replicaof=f"{HOST} {redis.port}") as replica:
        yield replica


def catch_up(replica, primary):
    serial = ("HGET", "sayso:store", "serial")
    wait_until(lambda: replica.command("INFO")["master_link_status"] == "up")
    wait_until(lambda: replica.command(*serial) == primary.command(*serial))
    await_rewrite(replica)


def await_rewrite(server):
    wait_until(lambda: not any(server.command("INFO")[f"aof_rewrite_{it}"] for it in ("in_progress", "scheduled")))


def back_up(redis):
    """Returns what puts the copy back."""
    files = redis.folder / "appendonlydir"
    backup = shutil.copytree(files, redis.folder / "backup")

    def restore():
        redis.kill()
        shutil.rmtree(files)
        shutil.copytree(backup, files)
        redis.start()

    return restore


async def write(store, *streams):
    for stream in streams:
        await store.commit(Commit(stream, stream, 0, 100, journal=[Entry("run", stream.encode())]))


async def test_the_epoch_outlasts_kills_rewrites_and_a_new_replica(redis, join, tmp_path):
    store = await join()
    epoch = store.epoch
    await write(store, "a")
    redis.restart()
    await write(store, "b")
    redis.command("BGREWRITEAOF")
    await_rewrite(redis)
    with RedisServer(tmp_path / "replica", replicaof=f"{HOST} {redis.port}") as replica:
        catch_up(replica, redis)
    await write(store, "c")
    await store.close()
    redis.restart()
    redis.restart()
    for later in (store, await join("fresh"), await join()):
        assert (later.epoch, later.epoch_began) == (epoch, 0)


async def test_a_store_that_does_not_say_when_things_were_written_is_dated(redis, join):
    store = await join()
    await store.commit(Commit("first", "s", 0, 1, state=b"open run", vault=[Deposit("ann", "note", b"kept")]))
    await store.close()
    redis.command("HDEL", "sayso:store", "began")
    redis.command("HDEL", "sayso:stream:s", "written")
    redis.command("DEL", "sayso:deposited:ann")
    later = await join()
    assert later.epoch == store.epoch
    for part, key in ((Part.STREAMS, "s"), (Part.VAULT, "note")):
        assert [each.key for each in (await later.survey(part, ""))[0]] == [key]


async def test_the_epoch_outlasts_a_shutdown_that_saves_a_snapshot(redis, join):
    store = await join()
    redis.command("CONFIG", "SET", "save", "3600 1")
    redis.stop()
    redis.start()
    assert (redis.folder / "dump.rdb").exists() and (await join("fresh")).epoch == store.epoch


async def test_a_restore_fails_the_turns_in_flight_and_hands_their_streams_out_again(redis, join):
    store = await join()
    await store.accept(Post("s", "click", b"x"), 100)
    await store.take()
    restore, epoch = back_up(redis), store.epoch
    await store.commit(Commit("lost", "other", 0, 900, journal=[Entry("run", b"lost")]))
    cursor, before = await store.head(), time.time()
    restore()
    for _ in ("before it knows", "after"):
        with pytest.raises(StaleStream):
            await store.commit(Commit("intent", "s", 0, 100, consume=["click"], quiet=True))
    assert store.epoch != epoch and before <= store.epoch_began <= time.time() and store.time == 900
    await store.release("s")
    assert await store.take() == [Lease("s", 0)]
    assert await store.unread("s") == [Mail("click", b"x", redelivered=True)]
    await write(store, "new")
    assert [entry.body for entry in await store.tail(cursor)] == [b"new"]


async def test_the_state_folder_tells_of_each_restore_even_after_others_have_written_more(redis, join):
    store = await join()
    restore, epochs = back_up(redis), {store.epoch}
    for attempt in "12":
        await write(store, "lost")
        await store.close()
        restore()
        unaware = await join(f"fresh-{attempt}")
        await write(unaware, *"abcdefgh")
        store = await join()
        with pytest.raises(StaleStream):
            await write(unaware, "prepared in the old epoch")
        assert unaware.epoch == store.epoch
        await unaware.close()
        epochs.add(store.epoch)
    assert len(epochs) == 3


async def test_a_state_folder_restored_along_with_the_server_starts_an_epoch(redis, join, tmp_path):
    store = await join()
    restore = back_up(redis)
    shutil.copytree(tmp_path / "state", tmp_path / "backup")
    await write(store, "lost")
    await store.close()
    await asyncio.sleep(0.3)
    restore()
    shutil.copytree(tmp_path / "backup", tmp_path / "state", dirs_exist_ok=True)
    assert (await join()).epoch != store.epoch


async def test_a_restored_snapshot_starts_an_epoch_with_no_witness(redis, join, tmp_path):
    store = await join()
    await write(store, "kept")
    redis.command("SAVE")
    shutil.copytree(redis.folder, tmp_path / "other", ignore=shutil.ignore_patterns("appendonlydir"))
    with RedisServer(tmp_path / "other", appendonly="no") as other:
        other.command("CONFIG", "SET", "appendonly", "yes")
        await_rewrite(other)
        restored = await join("fresh", other.url)
        assert restored.epoch != store.epoch and len(await restored.tail()) == 1


@pytest.mark.parametrize("way", ["command", "restart"])
async def test_a_promoted_replica_starts_one_epoch_with_no_witness(redis, replica, join, way):
    store = await join()
    await write(store, "kept")
    catch_up(replica, redis)
    redis.kill()
    del replica.settings["replicaof"]
    if way == "command":
        replica.command("REPLICAOF", "NO", "ONE")
    else:
        replica.restart()
    promoted = await join("fresh", replica.url)
    assert promoted.epoch != store.epoch and promoted.epoch_began > 0 and len(await promoted.tail()) == 1
    epoch = promoted.epoch
    assert (await join("second", replica.url)).epoch == epoch
    replica.restart()
    assert (await join("third", replica.url)).epoch == epoch


async def test_a_failover_there_and_back_starts_an_epoch(redis, replica, join):
    store = await join()
    await store.close()
    catch_up(replica, redis)
    replica.command("REPLICAOF", "NO", "ONE")
    redis.command("REPLICAOF", HOST, replica.port)
    catch_up(redis, replica)
    redis.command("REPLICAOF", "NO", "ONE")
    assert (await join()).epoch != store.epoch


async def test_a_writer_that_stayed_with_the_old_primary_moves_the_start_of_the_epoch(redis, replica, join, wire):
    straggler = await join("straggler", wire.url)
    catch_up(replica, redis)
    replica.command("REPLICAOF", "NO", "ONE")
    store = await join(url=replica.url)
    epoch = store.epoch
    await write(straggler, "lost")
    alive = time.time()
    wire.lead_to(replica)
    with contextlib.suppress(StoreError):
        await straggler.head()
    assert await straggler.tail() == []
    await store.head()
    assert store.epoch == straggler.epoch == epoch and store.epoch_began >= alive


async def test_the_documented_command_starts_an_epoch(redis, join):
    store = await join()
    await store.close()
    redis.restart()
    redis.command("HDEL", "sayso:store", "run", "history")
    assert (await join("fresh")).epoch != store.epoch


async def test_an_emptied_server_starts_an_epoch(redis, join):
    store = await join()
    epoch = store.epoch
    redis.empty()
    assert await store.backlog() == set() and store.epoch != epoch
