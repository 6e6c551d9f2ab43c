"""More conversations than there are seats."""

import asyncio

import pytest

from sayso.bot.dispatch.pool import CapacitySpec, Pool, Rank
from sayso.bot.outbox.pacing import Pacer
from sayso.core.adapter import Budget
from tests.bot.replicas.conftest import add, told
from tests.standins.shop import Gate
from tests.waiting import until


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.slow)])
def url(request):
    return request.getfixturevalue("redis").url if request.param == "redis" else None


@pytest.fixture
def full(url, shop, chat, start):
    """A bot whose one seat is taken until the gate opens, and a card that was posted before."""

    async def full(capacity=""):
        add(shop, "sayso.yaml", f"capacity: {{at_once: 1, {capacity}}}\n")
        bot = await start(chat, url=url)
        await chat.say("clerk", "refund W1")
        [card] = await until(lambda: [each for each in chat.seen("lead") if each.buttons])
        await bot.driver.runtime.idle()
        shop.before["read_order"].append(gate := Gate())
        await chat.say("clerk2", "total W2")
        await gate.reached.wait()
        return bot.services.pool, gate, card

    return full


async def test_a_click_goes_ahead_of_those_who_wait_and_they_are_answered_after(full, chat, shop):
    pool, gate, card = await full()
    await chat.say("clerk3", "total W3")
    await chat.say("clerk", "total W4")
    await until(lambda: pool.waiting == 2)
    assert (pool.busy, pool.size, pool.queue_age() > 0) == (1, 1, True)

    await chat.click("lead", card, "confirm")
    await until(lambda: told(chat, "clerk", "Refunded"))
    assert chat.seen("clerk3") == []

    gate.open.set()
    await until(lambda: all(told(chat, each, "It comes to") for each in ("clerk", "clerk2", "clerk3")))
    assert (pool.turned_away, pool.queue_age()) == (0, 0)


@pytest.mark.parametrize("capacity", ["wait: 1s", "waiting: 0"])
async def test_who_cannot_be_served_is_told_so_in_their_language_and_stop_still_works(full, chat, capacity):
    pool, gate, card = await full(capacity)
    await chat.say("clerk3", "total W3")
    await chat.say("clerk4", "帮我查一下 total W4 的金额")
    await chat.say("clerk", "stop")

    await until(lambda: told(chat, "clerk3", "too busy") and told(chat, "clerk4", "太忙"))
    await until(lambda: not chat.shown[card.id][1].buttons)
    gate.open.set()
    await until(lambda: told(chat, "clerk2", "It comes to"))
    assert (pool.turned_away, len(chat.seen("clerk3"))) == (2, 1)

    await chat.say("clerk3", "total W3")
    await until(lambda: told(chat, "clerk3", "It comes to"))


@pytest.mark.parametrize("arrivals_end", [True, False])
async def test_in_a_rush_new_turns_wait_a_while_for_new_events_to_be_stored_but_a_click_does_not(arrivals_end):
    pool, stored = Pool(), asyncio.Event()
    pool.capacity = CapacitySpec(waiting=0, wait="1s")
    arriving = asyncio.create_task(pool.admit(stored.wait()))
    held = [asyncio.create_task(pool.wait(f"{n}", Rank.REFUSABLE, 1)) for n in range(100) if not pool.seat(f"{n}")]

    assert await pool.wait("click", Rank.URGENT, 1)
    await asyncio.sleep(0.01)
    assert pool.waiting == len(held) > 0

    if arrivals_end:
        stored.set()
    else:
        await asyncio.sleep(0.5)
        pool.review()
    assert await asyncio.gather(*held) == [True] * len(held)
    assert arriving.done() == arrivals_end
    arriving.cancel()


async def test_an_urgent_message_does_not_wait_behind_the_line_for_a_budget():
    pacer, made = Pacer(), []

    async def call(name, urgent=False):
        await pacer.take([Budget("posts", 1, 0.02)], urgent)
        made.append(name)

    await asyncio.gather(*map(call, range(5)), call("alarm", urgent=True))

    assert made.index("alarm") < made.index(4)
    assert len(made) == 6
