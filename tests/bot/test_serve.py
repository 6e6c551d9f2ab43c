"""The real server, through signed requests and the stand-in Slack."""

import asyncio
import contextlib
import copy
import json
import signal

import aiohttp
import pytest

from tests import forks
from tests.harness import edit, restarts, sayso
from tests.standins.slack import SUPERVISOR, TECHNICIAN, Drop, Error, RateLimit, Slack, Status, dm_channel


@pytest.fixture
async def slack():
    async with Slack() as slack:
        yield slack


@pytest.fixture
def serve(slack, demo):
    with (demo / "sayso.yaml").open("a", encoding="utf-8") as settings:
        settings.write("\nrates: {slack: 1000}\n")

    @contextlib.asynccontextmanager
    async def serving(**variables):
        with forks.running("serve", "--workspace", demo, "--port", 0, **slack.environment | variables) as server:
            started = json.loads(await server.logged('"serving"'))
            server.url = f"http://127.0.0.1:{started['port']}"
            slack.events_url = f"{server.url}/slack/events"
            yield server

    return serving


def saying(words):
    return lambda message: words in message.words


def is_card(message):
    return "confirm" in message.buttons


async def test_an_alarm_is_diagnosed_and_a_supervisor_confirms_the_restart(slack, serve, demo):
    async with serve() as server:
        asked = await slack.mention("#A327 alarmed again")
        await slack.redeliver(asked)
        answer = await slack.wait_for(saying("above 80 °C for"))
        trace = await slack.wait_for(saying("Timed the spindle temperature"))
        first, chart, last = slack.messages()
        assert (first.ts, last.ts, answer.thread) == (trace.ts, answer.ts, asked.ts)
        assert [file.name for file in chart.files] == ["chart.png"]

        await slack.mention("restart it", thread=asked.ts)
        card = await slack.wait_for(is_card)
        as_posted = copy.copy(card)
        await slack.click(card, "confirm", user=TECHNICIAN)
        await slack.wait_for(saying("only a supervisor"))
        assert restarts(demo / ".sayso") == []
        await asyncio.gather(*(slack.click(as_posted, "confirm", user=SUPERVISOR) for _ in range(20)))
        await slack.wait_for(saying("has been restarted"))
        assert (await slack.wait_for(saying("Confirmed by Supervisor"))).buttons == {}

        for text, reason in (("restart B105", "It is running"), ("重启A328", "主轴信号未知")):
            await slack.dm(text)
            await slack.wait_for(saying(reason))
        server.terminate()
        await server.wait()
        log = server.log
    assert (server.returncode, restarts(demo / ".sayso"), slack.refusals) == (0, ["A327"], [])
    assert slack.environment["SLACK_BOT_TOKEN"] not in log and "alarmed" not in log


async def test_a_card_from_a_direct_message_reaches_the_supervisor_and_outlives_a_kill(slack, serve, demo):
    async with serve():
        await slack.dm("restart A327")
        card = await slack.wait_for(lambda message: is_card(message) and message.channel == dm_channel(SUPERVISOR))
    async with serve():
        await slack.click(card, "confirm", user=SUPERVISOR)
        await slack.wait_for(lambda each: "restarted." in each.words and each.channel == dm_channel(TECHNICIAN))
    assert restarts(demo / ".sayso") == ["A327"]


# The first rest is that of the code for an admin.
@pytest.mark.parametrize("point", ["delivery.before:1", "delivery.before:2", "delivery.after:1", "rest.after:2"])
async def test_a_kill_during_delivery_loses_no_message_and_repeats_none(slack, serve, point):
    async with serve(SAYSO_CRASH_AT=point) as server:
        with contextlib.suppress(aiohttp.ClientError):
            await slack.dm("A327 alarmed again")
        assert await server.wait() == -signal.SIGKILL
    async with serve():
        await slack.wait_for(saying("above 80 °C for"))
        await slack.wait_for(saying("Timed the spindle temperature"))
    assert [len(each.files) for each in slack.messages()] == [0, 1, 0]


async def test_a_limit_a_fault_and_a_lost_reply_delay_the_answer_but_it_comes_once(slack, serve):
    async with serve():
        slack.fail("chat.postMessage", RateLimit(1), Status(503), Drop())
        await slack.dm("hello")
        await slack.dm("thanks")
        await slack.wait_for(saying("welcome"))
    assert ["Try:" in message.words for message in slack.messages()] == [True, False]


async def test_what_cannot_be_delivered_becomes_a_ticket(slack, serve):
    async with serve():
        slack.fail("chat.postMessage", Error("is_archived"))
        await slack.mention("hello")
        ticket = await slack.wait_for(saying("could not deliver"))
    assert ticket.channel == dm_channel(SUPERVISOR) and "is_archived" in ticket.words


async def test_the_server_is_healthy_and_refuses_what_is_unsigned_or_too_large(serve, demo):
    async with serve() as server, aiohttp.ClientSession(server.url) as web:
        replies = [await web.get("/healthz"), await web.get("/readyz"), await web.post("/slack/events", data="{}")]
        replies.append(await web.post("/slack/events", data=b"x" * (2**20 + 1)))
        assert [reply.status for reply in replies] == [200, 200, 401, 413]
        second = await asyncio.to_thread(sayso, "serve", "--workspace", demo, "--port", 0)
        assert second.returncode == 1 and "Another sayso is using" in second.stderr


def test_a_mistake_in_the_workspace_stops_the_server_starting(demo):
    line = edit(demo / "sayso.yaml", "timezone:", "timzone:")
    done = sayso("serve", "--workspace", demo, "--port", 0)
    assert done.returncode == 1 and f"sayso.yaml:{line}: There is no field `timzone`" in done.stderr
