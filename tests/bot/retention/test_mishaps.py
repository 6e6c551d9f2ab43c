"""A full disk, a locked database and a clock that jumps."""

import asyncio
import contextlib
import resource
import sqlite3
import time

import pytest

from sayso.bot.clock import MovableClock
from sayso.bot.store.port import StoreError
from tests.bot.retention.days import DAY, refund
from tests.harness import Bot, cards, words
from tests.waiting import until


def lock(bot):
    db = sqlite3.connect(bot.state / "sayso.db", isolation_level=None, check_same_thread=False, timeout=5)
    db.execute("BEGIN IMMEDIATE")
    return db.close


def fill(_):
    """From then on the system refuses this process every write to a file, its log included."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture(params=[lock, fill])
def block(request, bot, monkeypatch):
    """Blocks the store. What it returns lets it go again."""
    monkeypatch.setattr("sayso.bot.turn._BLOCKED_SECONDS", 0.01)
    monkeypatch.setattr("sayso.bot.store.sqlite._LOCK_PAUSES", (0.001,))
    with contextlib.ExitStack() as stack:

        def block():
            stack.callback(request.param(bot))

        block.lift = stack.close
        yield block


async def stuck(bot, block):
    """Until the bot has noticed, and for several tries more."""
    try:
        await until(lambda: "store" in bot.services.troubles)
        await asyncio.sleep(0.1)
    finally:
        block.lift()


async def test_a_message_that_cannot_be_stored_is_not_acknowledged(bot, block):
    block()
    try:
        with pytest.raises(StoreError, match=r"locked|disk"):
            await bot.say("clerk", "total W1")
    finally:
        block.lift()
    assert words(await bot.say("clerk", "total W1"), "answer") == "It comes to 12.50."


async def test_what_a_write_answered_waits_until_it_can_be_stored(bot, shop, block):
    shop.after["refund"].append(block)
    report, _ = await asyncio.gather(refund(bot, "W1"), stuck(bot, block))
    assert [(call.tool, call.outcome) for call in report.calls][-1] == ("refund", "ok")
    assert "Refunded" in words(report) and len(shop.refunds) == 1 and not bot.services.troubles


async def test_an_answer_is_not_sent_again_and_again_while_the_store_is_blocked(bot, block):
    answers = []

    def watch(_, message):
        if message.kind == "answer":
            answers.append(message)
            block()

    bot.driver.watch = watch
    await asyncio.gather(bot.say("clerk", "total W1"), stuck(bot, block))
    assert len(answers) == 1


async def test_a_card_whose_time_a_jump_has_passed_expires_and_says_so(shop, tmp_path, environment):
    async with Bot(shop.folder, tmp_path / "state", environment=environment) as bot:
        (card,) = cards(await bot.say("clerk", "refund W1", chat="floor"))
        bot.clock._frozen += 3650 * DAY
        assert "expired" in words(await bot.advance()).lower()
        bot.clock._frozen -= 3650 * DAY
        await bot.click("lead", "confirm", card.id)
        assert not shop.refunds
        (card,) = cards(await bot.say("clerk", "refund W1", chat="floor"))
        assert "10:15" in card.text and "203" not in card.text
        assert "Refunded" in words(await bot.click("lead", "confirm", card.id))


async def test_timers_go_on_firing_after_a_clock_that_was_years_ahead_is_put_right(shop, tmp_path, environment):
    bot = Bot(shop.folder, tmp_path / "state", environment=environment)
    bot.clock, ticks = MovableClock(), [time.monotonic()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sayso.bot.clock.time", type("time", (), {"time": time.time, "monotonic": lambda: ticks[0]}))
        async with bot:
            bot.clock._offset = 3650 * DAY
            await bot.say("clerk", "total W1")
            bot.clock._offset = 0
            await bot.say("clerk", "refund W1", chat="floor")
            await bot.restart()
            await bot.advance()
            said = []
            for _ in range(2):
                bot.clock._offset += 500
                ticks[0] += 500
                said.append(words(await bot.advance()).lower())
    assert ["expired" in each for each in said] == [False, True]
