import asyncio
import contextlib

import pytest

from sayso import adapters
from sayso.bot.monitoring import readiness
from tests.harness import Bot
from tests.standins.redis import RedisServer
from tests.standins.slack import Error, Slack
from tests.standins.transports import TRANSPORTS
from tests.waiting import until


async def says(web, words, path="/readyz"):
    async def found():
        reply = await web.get(path)
        return words in await reply.text() and reply.status == (200 if words == "ok" else 503)

    await until(found)


@contextlib.asynccontextmanager
async def on(platform, shop, state, monkeypatch):
    monkeypatch.setattr(readiness, "PULSE_SECONDS", 0.1)
    async with Bot(shop.folder, state, others=adapters.configured(platform.environment)) as bot:
        pulses = asyncio.create_task(readiness.take_pulses(bot.services))
        try:
            yield bot
        finally:
            pulses.cancel()


@pytest.mark.slow
@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_the_bot_is_not_ready_once_its_platform_is_gone(transport, shop, tmp_path, served, monkeypatch):
    async with contextlib.AsyncExitStack() as outside:
        platform = await outside.enter_async_context(TRANSPORTS[transport](speed=50))
        async with on(platform, shop, tmp_path, monkeypatch) as bot:
            web = await served(bot)
            platform.hook(f"http://{bot.address}")
            await platform.connected()
            await asyncio.sleep(5 * readiness.PULSE_SECONDS)
            assert (await web.get("/readyz")).status == 200
            await outside.aclose()
            await says(web, f"down: {platform.name}")
            await says(web, "ok", "/readyz?channels=ignore")
            assert f'sayso_part_up{{part="{platform.name}"}} 0' in await (await web.get("/metrics")).text()


async def test_a_revoked_token_makes_a_webhook_unready_until_it_is_mended(shop, tmp_path, served, monkeypatch):
    async with Slack() as slack, on(slack, shop, tmp_path, monkeypatch) as bot:
        web = await served(bot)
        slack.fail("auth.test", *[Error("token_revoked")] * 10_000)
        await says(web, "down: slack api")
        slack._faults.clear()
        await says(web, "ok")


async def test_a_store_that_can_be_read_and_not_written_is_not_ready(bot, served):
    web = await served(bot)
    bot.services.store._writer.execute("PRAGMA query_only = ON")
    await says(web, "down: store")
    assert (await web.get("/healthz")).status == 200
    bot.services.store._writer.execute("PRAGMA query_only = OFF")
    await says(web, "ok")


@pytest.mark.slow
async def test_a_redis_that_is_dead_or_silent_is_not_ready(shop, tmp_path, served):
    with RedisServer(tmp_path / "redis") as redis:
        async with Bot(shop.folder, tmp_path / "state", environment={"SAYSO_STORE": redis.url}) as bot:
            web = await served(bot)
            await says(web, "ok")
            with redis.paused():
                await says(web, "down: store")
            await says(web, "ok")
            redis.kill()
            await says(web, "down: store")
            assert 'sayso_part_up{part="store"} 0' in await (await web.get("/metrics")).text()
            redis.start()
            await says(web, "ok")
