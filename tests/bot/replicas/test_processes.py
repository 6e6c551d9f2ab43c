"""Real servers: a small run of `python -m benchmarks.replicas`, and what only a process can suffer."""

import asyncio
import contextlib
import signal
from pathlib import Path

import aiohttp
import pytest

from benchmarks.platforms.server import Server
from benchmarks.platforms.site import Site
from benchmarks.replicas import trial
from tests.harness import edit
from tests.standins.transports import TRANSPORTS

pytestmark = pytest.mark.slow

WORKSPACE = Path(trial.__file__).with_name("workspace")


async def test_every_conversation_is_answered_in_order_and_written_once_through_every_fault(tmp_path):
    async with TRANSPORTS["slack-socket"](speed=10) as platform:
        result = await trial.run(platform, tmp_path, 36, trial.FAULTS[:3], at_a_time=8)
    assert {kind: cases for kind, cases in result.failures.items() if cases} == {}
    assert (result.writes >= 36, result.injected.total()) == (True, 3)


async def test_a_message_that_kills_each_replica_that_takes_it_is_set_aside(tmp_path, redis):
    async with TRANSPORTS["slack-socket"](speed=10) as slack, contextlib.AsyncExitStack() as stack:
        people, teams = {"anna": "", "bob": "", "lead": "lead"}, {"ops": {"role": "lead"}}
        site = Site(tmp_path / "workspace", [slack], people, teams, source=WORKSPACE)
        fatal = '    if rig == "N666":\n        __import__("os")._exit(9)\n    return {"load"'
        edit(site.folder / "tools/rig.py", '    return {"load"', fatal)
        servers = [await stack.enter_async_context(Server(site.folder, slack, name, redis.url)) for name in "ab"]
        deaths = []

        async def supervise(server):
            while len(deaths) < 6:
                await server.launch()
                deaths.append(await server.ended())

        def shown(person):
            return " ".join(each.words for each in slack.seen(slack.direct(slack.account(person))))

        for server in servers:
            stack.callback(asyncio.create_task(supervise(server)).cancel)
        await slack.until(lambda: len(slack.slack.sockets.open) == 2, 120)
        await slack.say(slack.account("anna"), "check N666")
        await slack.until(lambda: "set it aside" in shown("lead"), 240)
        await slack.say(slack.account("anna"), "check N1")
        await slack.until(lambda: "Checked N1" in shown("anna"), 60)

    assert deaths == [9, 9, 9]


async def test_on_sigterm_a_replica_is_not_ready_and_finishes_its_write(tmp_path, redis):
    async with TRANSPORTS["slack-events"](speed=10) as slack:
        site = Site(tmp_path / "workspace", [slack], {"lead": "lead"}, source=WORKSPACE)
        edit(site.folder / "tools/rig.yaml", "timeout: 2s", "timeout: 1m")
        slow = '\\n")\n    while not (_RESTARTS / "go").exists():\n        await asyncio.sleep(0.01)\n'
        edit(site.folder / "tools/rig.py", '\\n")\n', slow)
        lead = slack.account("lead")
        async with Server(site.folder, slack, store=redis.url) as server, aiohttp.ClientSession(server.origin) as web:
            await server.start()
            await slack.say(lead, "restart N1")
            card = await slack.until(
                lambda: next((each for each in slack.seen(slack.direct(lead)) if each.buttons), None)
            )
            await slack.click(lead, card, card.buttons[0])
            await slack.until((site.folder / "restarts/N1").exists)

            server.signal(signal.SIGTERM)
            await slack.until(lambda: "draining" in server.log.read_text())
            assert [(await web.get(path)).status for path in ("/healthz", "/readyz")] == [200, 503]
            (site.folder / "restarts/go").touch()
            assert await server.ended() == 0

        assert '"status":"done"' in server.log.read_text()
        assert redis.command("HLEN", "sayso:holders") == 0
