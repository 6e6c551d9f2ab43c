"""Stopping on a signal."""

import asyncio

import pytest

from sayso.bot.dispatch import dispatcher
from sayso.bot.dispatch.pool import Phase
from tests.bot.replicas.conftest import told
from tests.standins.shop import Gate
from tests.waiting import until


@pytest.fixture
async def card(start, chat, monkeypatch):
    monkeypatch.setattr(dispatcher, "DRAIN_SECONDS", 0.05)
    bot = await start(chat)
    await chat.say("clerk", "refund W1")
    await bot.driver.runtime.idle()
    return bot, chat.seen("lead", "card")[0]


async def test_a_write_that_has_begun_is_waited_for_and_answered(card, chat, shop):
    bot, card = card
    shop.before["refund"].append(gate := Gate())
    await chat.click("lead", card, "confirm")
    await gate.reached.wait()

    draining = asyncio.create_task(bot.driver.runtime.drain())
    await until(lambda: bot.services.pool.phase is Phase.NO_WRITES)
    gate.open.set()
    await draining
    await bot.driver.runtime.stop()

    assert len(shop.refunds) == 1
    await bot.restart()
    await until(lambda: told(chat, "clerk", "Refunded"))
    assert not any(getattr(event, "tool", "") == "find_refund" for event in await bot.journal())


async def test_a_write_that_has_not_begun_is_left_whole_for_the_next_start(card, chat, shop):
    bot, card = card
    shop.before["read_order"].append(gate := Gate())
    await chat.click("lead", card, "confirm")
    await gate.reached.wait()

    await bot.driver.runtime.drain()
    gate.open.set()
    await until(lambda: not bot.services.pool.busy)
    assert shop.refunds == []

    await bot.restart()
    await until(lambda: told(chat, "clerk", "Refunded"))
    assert len(shop.refunds) == 1
