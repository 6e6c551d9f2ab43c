"""Mail that breaks its worker."""

import asyncio
import re

import pytest

from sayso.bot import mail, runtime
from sayso.bot.conversation import listening
from sayso.bot.dispatch import dispatcher, stalls
from sayso.bot.store.port import Post
from sayso.bot.turn import encode
from tests.bot.replicas.conftest import told
from tests.standins.shop import Gate
from tests.waiting import until


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(dispatcher, "_LOOK_SECONDS", 0.01)


@pytest.fixture
def poison(monkeypatch):
    """Has a message with the word in it do something dreadful."""
    hear = listening.hear

    def poison(deed):
        async def hearing(talk, id, heard):
            if "poison" in heard.said.text:
                await deed()
            await hear(talk, id, heard)

        monkeypatch.setattr(listening, "hear", hearing)

    return poison


async def fail():
    raise RuntimeError


async def leave():
    raise SystemExit


async def wait_for_ever():
    await asyncio.Event().wait()


async def test_only_the_guilty_message_is_set_aside_and_its_writer_and_the_team_are_told(start, chat, poison):
    poison(fail)
    bot = await start(chat)
    said = await asyncio.gather(*(chat.say("clerk", text) for text in ("total W1", "poison", "address W2")))
    await bot.driver.runtime.idle()

    assert [each.plain()[:10] for each in chat.seen("clerk") if each.kind != "trace"] == [
        "It comes t",
        "A fault on",
        "It goes to",
    ]
    assert len(told(chat, "ops", "in clerk's conversation made me fail")) == 1
    assert b"poison" in await bot.services.store.reveal("clerk", f"aside/slack/{said[1].id}")
    assert await bot.services.store.get("suspect/conversation/clerk/slack/") is None


@pytest.mark.parametrize("deed", [leave, wait_for_ever])
async def test_a_turn_that_would_end_the_process_or_never_end_is_set_aside(start, chat, poison, monkeypatch, deed):
    poison(deed)
    bot = await start(chat)
    await chat.say("clerk2", "total W1")
    await until(lambda: told(chat, "clerk2", "It comes to"))
    await bot.driver.runtime.idle()
    await chat.say("clerk", "poison")
    if deed is wait_for_ever:
        monkeypatch.setattr(
            dispatcher,
            "HUNG_SECONDS",
            0.4 - 10 * max(each.spec.timeout for each in bot.services.workspace.tools.values()),
        )
    await until(lambda: told(chat, "clerk", "set it aside"))


@pytest.mark.slow
@pytest.mark.timeout(360, method="thread")
async def test_a_turn_that_holds_the_event_loop_is_interrupted(start, chat, poison, monkeypatch):
    async def spin():
        re.match(r"(a+)+$", "a" * 34 + "b")

    monkeypatch.setattr(stalls, "SECONDS", 1)
    await start(chat)
    poison(spin)
    with stalls.interrupted():
        await chat.say("clerk", "poison")
        await until(lambda: told(chat, "clerk", "set it aside"))


async def test_a_run_that_breaks_every_turn_is_ended_and_costs_no_later_message(start, chat, shop):
    async def slow_and_fatal():
        await until(lambda: chat.seen("clerk", "trace"))
        raise SystemExit

    shop.before["read_order"] += [slow_and_fatal] * 3
    bot = await start(chat)
    await chat.say("clerk", "total W1")
    await until(lambda: told(chat, "clerk", "I had to stop") and told(chat, "ops", "set it aside"))

    await chat.say("clerk", "total W2")
    await until(lambda: told(chat, "clerk", "It comes to"))
    assert bot.services.pool.set_aside == 1


@pytest.mark.parametrize("stream", ["outbox/slack/clerk", "ticket/0abcdef", "notes/slack", "finding/x", "alert/all"])
async def test_what_cannot_be_read_blocks_no_kind_of_stream(start, chat, stream):
    bot = await start(chat)
    await bot.services.store.accept(Post(stream, "bad", b"\xff"), 0)
    await chat.say("clerk", "total W1")
    await bot.driver.runtime.idle()

    assert told(chat, "clerk", "It comes to")
    assert len(told(chat, "ops", "set it aside")) == 1


async def test_a_stream_that_goes_by_the_clock_is_tried_again_later(start, chat, monkeypatch):
    bot, turns = await start(chat), []

    async def work(turn):
        turns.append(turn)
        raise RuntimeError

    monkeypatch.setitem(runtime._WORKERS, "schedule", work)
    await bot.services.store.accept(Post("schedule/daily", "tick", encode(mail.Tick())), 0)
    await bot.driver.runtime.idle()
    assert (len(turns), len(told(chat, "ops", "try again in 15 min"))) == (3, 1)

    await bot.advance(900)
    assert len(turns) == 6


async def test_a_fault_in_tickets_does_not_breed_tickets(start, chat, monkeypatch):
    bot = await start(chat)
    monkeypatch.setitem(runtime._WORKERS, "ticket", lambda turn: fail())
    await bot.services.store.accept(Post("finding/x", "bad", b"\xff"), 0)
    await bot.driver.runtime.idle()

    await until(lambda: bot.services.pool.set_aside == 2)


async def test_a_turn_that_two_crashes_cut_short_is_not_taken_for_poison(start, chat, shop):
    gates = shop.before["read_order"] = [Gate(), Gate()]
    bot = await start(chat)
    await chat.say("clerk", "total W1")
    for gate in list(gates):
        await gate.reached.wait()
        await bot.crash()

    await until(lambda: told(chat, "clerk", "It comes to"))
