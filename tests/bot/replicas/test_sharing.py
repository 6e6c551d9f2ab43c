"""Two replicas in one process, on a real Redis."""

import asyncio
import socket
import time

import pytest

from sayso import adapters
from sayso.adapters.telegram import albums
from sayso.bot import server
from sayso.bot.turn import encode
from sayso.core.adapter import Budget, WebRequest
from sayso.tools.calls import Code, Ok, Prompt
from sayso.tools.model import Model, ModelSpec
from sayso.tools.secrets import Secrets
from tests.bot.replicas.conftest import PEOPLE, add, told
from tests.harness import edit
from tests.standins.model import Endpoint, says
from tests.standins.recorder import Recorder
from tests.standins.shop import Gate
from tests.standins.transports import TRANSPORTS
from tests.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(redis, start, chat):
    """Both write to the same chats. `only` has one of them take every conversation."""

    async def pair(**more):
        twin = Recorder()
        twin.shown, twin.calls = chat.shown, chat.calls
        return [(await start(each, url=redis.url, **more)).services for each in (chat, twin)]

    return pair


async def only(services, other):
    other.store._session.leases.shun({"conversation/"})
    services.store._session.leases.welcome({"conversation/"})
    await other.store.head()


async def read(services, tool="read_order"):
    await services.store.head()
    attempts = await services.executor.read(services.workspace.tools[tool], {"order": "W1"}, services.context())
    return attempts[-1]


async def test_replicas_draw_on_one_budget_and_all_keep_a_pause_that_one_was_told(pair):
    first, second = (each.pacers["slack"] for each in await pair(paced=True))
    budget, began = Budget("posts", 2, 0.05), time.monotonic()
    await asyncio.gather(*(each.take([budget]) for each in (first, second) * 5))
    assert time.monotonic() - began >= 8 * 0.05 - 0.001

    began = time.monotonic()
    await first.hold(budget, 0.3)
    await second.take([budget])
    assert time.monotonic() - began >= 0.299


async def test_failures_on_all_replicas_open_one_breaker_and_one_call_tries_it(pair, shop):
    first, second = both = await pair()
    shop.before["read_order"] += [OSError()] * 5
    for services in (first, second, first, second, first):
        assert (await read(services)).outcome.code is Code.ERROR
    assert (await read(second)).outcome.code is Code.CIRCUIT_OPEN

    for services in both:
        services.clock.advance_to(services.clock.now() + 31)
    shop.before["read_order"].append(gate := Gate())
    trying = asyncio.create_task(read(second))
    await gate.reached.wait()
    assert (await read(first)).outcome.code is Code.CIRCUIT_OPEN
    gate.open.set()
    await trying
    assert isinstance((await read(first)).outcome, Ok)


async def test_a_tool_has_one_rate_and_a_write_anywhere_empties_every_cache(pair, shop):
    edit(shop.folder / "tools/shop.yaml", "read_mirror: {", "read_mirror: {rate: 3/m, ")
    edit(shop.folder / "tools/shop.yaml", "shop.read_order\n", "shop.read_order\n  cache: 30s\n")
    first, second = await pair()
    outcomes = [(await read(each, "read_mirror")).outcome for each in (first, second) * 2]
    assert [getattr(each, "code", None) for each in outcomes] == [None, None, None, Code.RATE_LIMITED]

    assert [(await read(second)).cached for _ in range(2)] == [False, True]
    await first.executor.write(first.workspace.tools["set_state"], {"order": "W1", "state": "held"}, first.context())
    await first.store.head()
    assert (await read(second)).outcome.output["state"] == "held"


async def test_the_model_has_one_budget_and_one_breaker_whichever_replica_or_version_asks(pair):
    first, second = both = await pair()

    async def ask(services):
        await services.store.head()
        model = Model(ModelSpec(name="tiny", budget={"calls": 6}), endpoint.environment, Secrets({}))
        outcome = await model.ask([Prompt("user", "Hello")], {"type": "string"}, first.clock, services.executor.tally)
        await model.close()
        return outcome.code

    async with Endpoint() as endpoint:
        endpoint.answers(says({}))
        assert [await ask(each) for each in both * 3] == [Code.BAD_OUTPUT] * 5 + [Code.CIRCUIT_OPEN]
        first.clock.advance_to(first.clock.now() + 31)
        assert [await ask(each) for each in both] == [Code.BAD_OUTPUT, Code.RATE_LIMITED]
        first.clock.advance_to(first.clock.now() + 86400)
        assert (await ask(second), len(endpoint.seen)) == (Code.BAD_OUTPUT, 7)


async def test_a_person_has_one_rate_whichever_replica_hears_them(pair, shop, chat):
    add(shop, "sayso.yaml", "gateway: {rate: {messages: 2, per: 1m}}\n")
    first, second = await pair()
    for count, replicas in enumerate([(first, second), (second, first)], 1):
        await only(*replicas)
        await chat.say("clerk", f"total W{count}")
        await until(lambda count=count: len(told(chat, "clerk", "It comes to")) == count)
    await only(first, second)
    await chat.say("clerk", "total W3")

    await until(lambda: told(chat, "clerk", "I read up to 2"))


@pytest.mark.parametrize("guard", ["resource", "once"])
async def test_of_two_approved_writes_that_race_on_two_replicas_one_is_made(pair, shop, chat, guard):
    if guard == "once":
        edit(shop.folder / "tools/shop.yaml", 'resource: "order {{ input.order }}"', 'once: ["{{ input.order }}"]')
    first, second = await pair()
    for person in PEOPLE[:2]:
        await chat.say(person, "refund W1")
    await until(lambda: len(chat.seen("lead", "card")) == 2)
    gates = [Gate(), Gate()]
    shop.before["read_order"] += gates
    for card, gate, replicas in zip(chat.seen("lead", "card"), gates, [(first, second), (second, first)], strict=True):
        await only(*replicas)
        await chat.click("lead", card, "confirm")
        await gate.reached.wait()
    assert first.pool.busy == second.pool.busy == 1

    for gate in gates:
        gate.open.set()
    async with asyncio.timeout(30):
        while await first.store.backlog():
            await asyncio.sleep(0.01)
    assert len(shop.refunds) == len(told(chat, "clerk", "Refunded") + told(chat, "clerk2", "Refunded")) == 1


async def test_a_note_is_seen_at_once_by_every_replica(pair, chat):
    first, second = (each.adapters["slack"].host for each in await pair())
    for count, (writer, reader) in enumerate([(first, second), (second, first)] * 10):
        await writer.remember("route", str(count))
        assert await reader.recall("route") == await writer.recall("route") == str(count)


@pytest.fixture
def on(wire, start, shop):
    """Starts a replica on a stand-in platform, where the clerk has an account."""

    async def on(platform, url):
        (shop.folder / "people.csv").write_text(
            f"id,roles,{platform.name}\nclerk,clerk;lead,{platform.account('clerk')}"
        )
        return await start(*adapters.configured(platform.environment), url=url)

    return on


async def answered(platform, order):
    account = platform.account("clerk")
    before = len(platform.seen(platform.direct(account)))
    await platform.say(account, f"total {order}")
    await platform.until(
        lambda: any("It comes" in each.words for each in platform.seen(platform.direct(account))[before:])
    )


@pytest.mark.parametrize("transport", ["telegram-polling", "wecom-robot"])
async def test_a_connection_that_must_be_single_fails_over_and_its_old_holder_keeps_off(on, redis, wire, transport):
    async with TRANSPORTS[transport](speed=100) as platform:
        first = await on(platform, wire.url)
        await platform.connected()
        second = await on(platform, redis.url)
        for order in ("W1", "W2", "W3"):
            await answered(platform, order)

        wire.lead_to(None)
        leases = second.services.store._session.leases
        await until(lambda: any(name.startswith(platform.name) for name in leases.held()))
        if platform.name == "wecom":
            await platform.until(lambda: platform.robot.subscriptions == 2)
        wire.lead_to(redis)
        await first.services.store.head()
        for order in ("W4", "W5"):
            await answered(platform, order)

        assert platform.name != "wecom" or platform.robot.subscriptions == 2
        assert (first.services.troubles, second.services.troubles, platform.broken) == ({}, {}, [])
        for bot in (first, second):
            await bot.__aexit__(None, None, None)


async def test_an_album_whose_items_reach_two_replicas_is_one_message(on, redis, monkeypatch):
    monkeypatch.setattr(albums, "QUIET_SECONDS", 60)
    async with TRANSPORTS["telegram-webhook"](speed=100) as telegram:
        bots, heard = [await on(telegram, redis.url) for _ in range(2)], []

        async def accept(_, said):
            heard.append(said)

        monkeypatch.setattr("sayso.bot.intake.routing.accept", accept)
        clerk = telegram.account("clerk")
        telegram.write(clerk, "receipts", clerk, files={"a.pdf": b"a", "b.pdf": b"b", "c.pdf": b"c"})
        await telegram.say(clerk, "thanks")
        headers = {"x-telegram-bot-api-secret-token": telegram.environment["TELEGRAM_WEBHOOK_SECRET"]}
        for bot, (update, _, _) in zip(bots * 2, telegram.queue.pending.values(), strict=True):
            reply = await bot.driver.runtime.webhooks["/telegram/webhook"](WebRequest(encode(update), headers))
            assert reply.status == 200

        assert [(said.text, len(said.files)) for said in heard] == [("receipts", 3), ("thanks", 0)]


@pytest.mark.parametrize("transport", [name for name in TRANSPORTS if name != "wecom-robot"])
async def test_nothing_is_acknowledged_while_the_store_is_down(on, redis, wire, transport):
    async with TRANSPORTS[transport](speed=100) as platform:
        bot = await on(platform, wire.url)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            async with server.listening(bot.driver.runtime, listener):
                platform.hook(f"http://127.0.0.1:{listener.getsockname()[1]}")
                await platform.connected()
                wire.lead_to(None)
                account = platform.account("clerk")
                fate = asyncio.ensure_future(platform.taken(await platform.say(account, "total W1")))
                await asyncio.wait([fate], timeout=1)
                assert not (fate.done() and fate.result())

                wire.lead_to(redis)
                if await fate:
                    await platform.until(
                        lambda: any("It comes" in each.words for each in platform.seen(platform.direct(account)))
                    )
                await answered(platform, "W2")
        await bot.__aexit__(None, None, None)
