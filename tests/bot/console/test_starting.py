"""The console as `sayso demo` and `sayso serve` start it."""

import asyncio
import json
import os
import re
import socket

import aiohttp

from sayso.bot.console.playground import Playground
from sayso.bot.console.transcript import Transcript
from tests import forks
from tests.harness import cards, sayso


async def test_a_server_keeps_its_console_on_loopback_with_no_playground_and_no_link_in_its_output(shop):
    arguments = ["serve", "--workspace", str(shop.folder), "--host", "0.0.0.0", "--port", "0", "--console-port", "0"]
    with forks.started(arguments, "", None, dict(os.environ)) as (process, streams):
        while '"serving"' not in (log := (streams / "stderr").read_text()):
            assert process.is_alive(), log
            await asyncio.sleep(0.05)
        assert json.loads(next(line for line in log.splitlines() if "console is up" in line))["host"] == "127.0.0.1"
        url, _, code = sayso("console", "--workspace", shop.folder).stdout.strip().partition("/login#")
        async with aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as web:
            assert (await web.post("/api/login", json={"code": code})).status == 200
            assert (await (await web.get("/api/about")).json())["playground"] is False
            assert (await web.post("/api/playground/say", json={"person": "lead", "text": "hello"})).status == 404
        output = (streams / "stdout").read_text() + (streams / "stderr").read_text()
    assert "login#" not in output and code not in output


def test_a_port_in_use_does_not_stop_the_demo():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = sayso("demo", "--port", port := taken.getsockname()[1], stdin="/console\n")
    links = re.findall(r"http://127.0.0.1:(\d+)/login#(\S+)", done.stdout)
    assert done.returncode == 0 and f"Port {port} cannot be had" in done.stderr
    assert len(set(links)) == 2 and str(port) not in dict(links)


def test_a_link_needs_a_server_that_has_run(tmp_path):
    done = sayso("console", "--state", tmp_path)
    assert done.returncode == 1 and "No console has run" in done.stderr


async def test_nobody_can_be_acted_as_in_a_workspace_with_other_people(bot, shop, console):
    visitor = await console(routes=Playground(bot.driver, Transcript(bot.driver), bot.state).routes())
    await visitor.log_in()
    card = cards(await bot.say("clerk", "refund W1"))[0]
    press = {"person": "lead", "message": card.id, "button": "confirm"}
    assert (await visitor.web.post("/api/playground/press", json=press)).status == 404
    await bot.advance()
    assert shop.refunds == []
