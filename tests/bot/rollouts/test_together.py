"""Rollouts on the demo, on a real server, and on two replicas."""

import json
import os
import shutil
import signal

import pytest

from sayso.bot.clock import MovableClock
from tests import forks
from tests.bot.rollouts.rig import AGENT, CODE, Served, changes, chats, replayed
from tests.harness import Bot, cards, edit, sayso, words
from tests.standins.slack import TECHNICIAN, Slack
from tests.waiting import until

pytestmark = pytest.mark.slow

DAY = [
    ("technician", "#A327 alarmed again", None),
    ("technician", "restart it", "supervisor"),
    ("technician", "E201是什么意思", None),
    ("technician", "how do I clean the coolant filter?", None),
    ("customer", "where is W1002?", None),
    ("customer", "取消订单 W1001", "customer"),
    ("customer", "how long do I have to return something?", None),
    ("employee", "what is the cap for a hotel in Shanghai?", None),
    ("manager", "what is waiting for my approval?", None),
    ("employee", "why", None),
]


async def test_the_unchanged_demo_replays_with_no_change_on_a_running_clock(demo, tmp_path):
    bot = Bot(demo, tmp_path / "state")
    bot.clock = MovableClock()
    async with bot:
        for user, text, approver in DAY:
            report = await bot.say(user, text)
            if approver:
                assert (await bot.click(approver, "confirm", cards(report)[0].id)).status == "done"
        played = await replayed(bot, tmp_path)
    assert {intent.partition(".")[0] for each in played for intent in each.runs.values()} >= {
        "equipment",
        "support",
        "expense",
    }
    assert (changes(played), [each.gap for each in played if each.gap]) == ([], [])


async def test_a_rollback_reaches_every_replica_and_the_admins_hear_of_it_once(shop, tmp_path, redis):
    one, other = (Served(shop.folder, tmp_path / name, environment={"SAYSO_STORE": redis.url}) for name in "ab")
    one.share("50%")
    one.propose("canary", CODE, "lambda: shop.orders[order])", "lambda: 1 / 0)")
    told = {}
    one.watch = other.watch = lambda chat, message: told.update({message.id: message.plain()})
    async with one, other:
        for number, chat in enumerate(chats(12, chosen=True)):
            await (one, other)[number % 2].say("clerk", "total W1", chat)
        assert (await one.status()).trial.stage == "rolled_back"
    async with one:
        assert "It comes to" in words(await one.say("clerk", "total W1", chat))
    assert [sum(each in text for text in told.values()) for each in ("now takes", "was rolled back")] == [1, 1]
    assert 5 <= sum("It comes to" in text for text in told.values()) <= 8


async def test_a_server_follows_its_files_and_sighup_and_the_terminal_shows_a_refusal(shop):
    (shop.folder / "people.csv").write_text(f"id,roles,slack\nclerk,clerk;lead;admin,{TECHNICIAN}\n")
    async with Slack() as slack:
        with forks.running("serve", "--workspace", shop.folder, "--port", 0, **slack.environment) as server:
            port = json.loads(await server.logged('"serving"'))["port"]
            slack.events_url = f"http://127.0.0.1:{port}/slack/events"
            edit(shop.folder / AGENT, "It goes to", "It is sent to")
            await server.logged('"workspace reloaded"')
            await slack.dm("address W1")
            await slack.wait_for(lambda message: "It is sent to 12 Quince Lane" in message.words)
            assert server.log.count('"workspace reloaded"') == 1
            os.kill(server._process.pid, signal.SIGHUP)
            await until(lambda: server.log.count('"workspace reloaded"') == 2)
            edit(shop.folder / AGENT, "call: refund", "call: refnud")
            await slack.wait_for(lambda message: "was refused" in message.words, timeout=60)
            assert "Did you mean `refund`?" in sayso("rollout", "--workspace", shop.folder).stdout


async def test_a_replica_that_still_has_a_withdrawn_canary_does_not_serve_it(shop, tmp_path, redis):
    shutil.copytree(shop.folder, tmp_path / "copy")
    one, late = (
        Served(folder, tmp_path / f"state-{folder.name}", environment={"SAYSO_STORE": redis.url})
        for folder in (shop.folder, tmp_path / "copy")
    )
    for replica in (one, late):
        replica.share("100%")
        replica.propose("canary", AGENT, "It comes to", "That makes")
    async with late:
        assert "That makes" in words(await late.say("clerk", "total W1"))
        async with one:
            shutil.rmtree(one.folder / "canary")
            await one.reload()
        assert (await late.status()).trial.stage == "withdrawn"
        assert "It comes to" in words(await late.say("clerk", "total W1"))
