import asyncio
import dataclasses
import shutil

import pytest

from benchmarks import runs as benchmark
from sayso.bot.runs import index, searching
from sayso.bot.runs.shapes import Query, State
from sayso.bot.runs.sources import Refusal
from sayso.bot.store.opening import reading
from sayso.tools import Code, ToolError
from tests.harness import Bot
from tests.standins.redis import RedisServer


async def orders(sources, **query):
    return [run.slots["order"] for run in (await searching.search(sources, Query(**query))).runs if run.slots]


async def test_runs_are_found_by_each_part_of_a_query(bot, shop, sources):
    await bot.say("clerk", "total W1 for the 发票 please")
    await bot.advance(100)
    middle = bot.clock.now()
    await bot.say("clerk2", "refund W12")
    assert await orders(sources(bot), status=State.AWAITING_APPROVAL, tool="refund") == ["W12"]
    await bot.click("lead", "confirm")
    shop.before["read_order"].append(ToolError(Code.REJECTED))
    await bot.say("clerk", "total W3")
    expected = [
        ({}, ["W3", "W12", "W1"]),
        ({"person": "Clerk"}, ["W3", "W1"]),
        ({"person": "lead"}, ["W12"]),
        ({"intent": "shop.total"}, ["W3", "W1"]),
        ({"intent": "shop"}, ["W3", "W12", "W1"]),
        ({"intent": "sho"}, []),
        ({"status": State.FAILED}, ["W3"]),
        ({"status": State.AWAITING_APPROVAL}, []),
        ({"value": "#ｗ1"}, ["W1"]),
        ({"value": "12.50"}, ["W12"]),
        ({"since": middle}, ["W3", "W12"]),
        ({"until": middle}, ["W1"]),
        ({"words": "CONFIRMED w12"}, ["W12"]),
        ({"words": "发票 read_order"}, ["W1"]),
        ({"words": "please", "person": "clerk2"}, []),
        ({"words": "% _ ' \0 \ud800"}, []),
    ]
    assert [(query, await orders(sources(bot), **query)) for query, _ in expected] == expected


async def test_pages_hold_each_run_once_while_new_ones_arrive(bot, sources):
    for number in range(6):
        await bot.say("clerk", f"total W{number}")
    first = await searching.search(sources(bot), Query(limit=3))
    await bot.say("clerk", "total W9")
    second = await searching.search(sources(bot), Query(limit=3, cursor=first.cursor))
    assert [run.slots["order"][1] for run in first.runs + second.runs] == list("543210")
    assert (first.total, second.total, second.cursor) == (6, 7, "")


@pytest.mark.parametrize("query", [{"cursor": "²"}, {"cursor": "9" * 30}, {"limit": 0}, {"words": "a " * 21}])
async def test_a_query_past_a_limit_is_refused(bot, sources, query):
    with pytest.raises(Refusal):
        await searching.search(sources(bot), Query(**query))


async def test_a_message_is_searched_but_never_copied_and_goes_with_its_writer(bot, sources):
    await bot.say("clerk", "total W1 for the zeppelin, ring 13800138000")
    assert await orders(sources(bot), words="zeppelin") == ["W1"]
    assert await orders(sources(bot), words="13800138000") == []
    assert b"zeppelin" not in (bot.state / index.FILE).read_bytes()
    await bot.services.store.erase("clerk")
    assert await orders(sources(bot), words="zeppelin") == []


async def test_readers_that_catch_up_together_file_each_event_once(bot, sources, monkeypatch):
    monkeypatch.setattr(index, "_BATCH", 2)
    for number in range(5):
        await bot.say("clerk", f"total W{number}")
    for page in await asyncio.gather(*(searching.search(sources(bot), Query()) for _ in range(4))):
        assert [run.calls for run in page.runs] == [1] * 5


async def test_the_index_follows_a_store_that_was_restored(shop, tmp_path, sources):
    state = tmp_path / "state"
    async with Bot(shop.folder, state) as bot:
        await bot.say("clerk", "total W1")
    shutil.copy(state / "sayso.db", tmp_path / "backup")
    async with Bot(shop.folder, state) as bot:
        await bot.say("clerk", "total W2")
        assert await orders(sources(bot)) == ["W2", "W1"]
    shutil.copy(tmp_path / "backup", state / "sayso.db")
    async with Bot(shop.folder, state) as bot:
        await bot.say("clerk", "total W3")
        assert await orders(sources(bot)) == ["W3", "W1"]


async def test_the_index_drops_what_retention_does_and_keeps_an_older_run_with_a_ticket(bot, shop, sources):
    shop.before["read_mirror"].append(ToolError(Code.REJECTED))
    await bot.say("clerk", "close W1")
    assert (await bot.click("lead", "confirm")).status == "escalated"
    await bot.say("clerk2", "total W2")
    await bot.advance(60 * 86400)
    await bot.say("clerk2", "total W3")
    assert await orders(sources(bot)) == ["W3", "W2", "W1"]
    await bot.advance(40 * 86400)
    await bot.say("clerk2", "total W4")
    assert await orders(sources(bot)) == ["W4", "W3", "W1"]


@pytest.mark.slow
async def test_the_benchmark_finds_every_run_that_it_stored(tmp_path):
    assert (await benchmark.measure(600, tmp_path, {}))[0] == 600


@pytest.mark.slow
async def test_a_reader_beside_a_server_searches_redis(shop, tmp_path, sources):
    with RedisServer(tmp_path / "redis") as redis:
        environment = {"SAYSO_STORE": redis.url}
        async with (
            Bot(shop.folder, tmp_path / "state", environment=environment) as bot,
            reading(tmp_path, environment) as reader,
        ):
            beside = dataclasses.replace(sources(bot), store=reader, state=tmp_path)
            assert await orders(beside) == []
            for number in range(2):
                await bot.say("clerk", f"refund W{number} quickly")
                assert await orders(beside, words="quickly", status=State.AWAITING_APPROVAL) == [f"W{number}"]
                await bot.click("lead", "confirm")
            assert await orders(beside, status=State.DONE) == ["W1", "W0"]
