"""Ways to talk to the bot: in this process, and through the `sayso` command."""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from sayso.adapters import PLATFORMS
from sayso.bot.clock import MovableClock
from sayso.bot.driver import Driver, Line
from sayso.bot.journal import events_of
from sayso.bot.workspace.loading import load
from sayso.core.adapter import WebRequest
from tests import forks

CHECKOUT = Path(__file__).parent.parent
SAYSO = str(Path(sys.executable).with_name("sayso"))
NOW = "2027-01-13T10:00:00+08:00"
_PATIENCE = 180


class Bot:
    def __init__(self, folder, state, now=NOW, environment=None, others=(), watch=None, paced=False, workspace=None):
        """Unless `paced`, the platforms' rates are as good as lifted. The first start takes `workspace`, if given."""
        self._workspace = workspace
        self.paced = paced
        self.environment, self.others, self.watch = environment or {}, others, watch
        self.folder, self.state = folder, state
        self.clock = MovableClock(datetime.fromisoformat(now).timestamp())
        self._stack = contextlib.AsyncExitStack()

    async def __aenter__(self):
        workspace, self._workspace = self._workspace or load(self.folder, self.state, os.environ), None
        if not self.paced:
            workspace.rates = dict.fromkeys(PLATFORMS, 1e9) | workspace.rates
        self.driver = await self._stack.enter_async_context(
            Driver.open(workspace, self.state, self.clock, self.environment, self.others)
        )
        self.driver.watch = self.watch or self.driver.watch
        self.services = self.driver.runtime.services
        return self

    async def __aexit__(self, *error):
        await self._stack.__aexit__(*error)

    async def restart(self):
        """Stops, reads the workspace afresh, and starts again on the same store."""
        await self._stack.aclose()
        await self.__aenter__()

    async def crash(self):
        """Stops in mid-work, with nothing drained, and starts again."""
        await self.driver.runtime.stop()
        await self._stack.__aexit__(SystemExit, SystemExit(), None)
        await self.__aenter__()

    async def listen(self, slack):
        """Serve this runtime's webhooks on loopback, and point the stand-in Slack at them."""

        async def handle(request):
            headers = {name.lower(): value for name, value in request.headers.items()}
            reply = await self.driver.runtime.webhooks[request.path](
                WebRequest(await request.read(), headers, dict(request.query), request.method)
            )
            return web.Response(status=reply.status, text=reply.body)

        server = await self._stack.enter_async_context(RawTestServer(handle))
        slack.events_url = str(server.make_url("/slack/events"))

    async def change(self, file, old, new):
        edit(self.folder / file, old, new)
        await self.restart()

    async def add(self, file, text):
        with (self.folder / file).open("a", encoding="utf-8") as opened:
            opened.write(text)
        await self.restart()

    async def say(self, user, text, chat=None, **more):
        return await self.driver.send(Line(user, text, chat=chat, **more))

    async def click(self, user, button, card=None):
        return await self.driver.send(Line(user, click=button, card=card))

    async def advance(self, seconds=0):
        return await self.driver.send(Line(advance=seconds))

    def sql(self, statement):
        return in_the_demo(self.state, statement)

    async def journal(self):
        return [event for entry in await self.services.store.tail(limit=100_000) for event in events_of(entry)]


def words(report, kind=None, chat=None):
    return "\n".join(each.text for each in report.messages if kind in (None, each.kind) and chat in (None, each.chat))


def tried(report):
    return [(call.tool, call.outcome) for call in report.calls]


def cards(report):
    return [each for each in report.messages if each.kind == "card" and each.buttons]


def buttons(report):
    return [button.id for each in report.messages for button in each.buttons]


def edit(path, old, new):
    """Replaces the first `old`, and returns the number of its line."""
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def sayso(*arguments, stdin="", cwd=None, fresh=False, **variables):
    """The finished command. A `fresh` one has a new interpreter, which costs a second or two more than a fork."""
    arguments, environment = list(map(str, arguments)), os.environ | variables
    if not fresh and forks.can_have(environment):
        return forks.run(arguments, stdin, cwd, environment, _PATIENCE)
    options = {"capture_output": True, "encoding": "utf-8", "timeout": _PATIENCE}
    return subprocess.run([SAYSO, *arguments], input=stdin, cwd=cwd, env=environment, **options)


def jsonl(lines, *arguments, **variables):
    """The finished process, and its reports."""
    done = sayso("chat", "--jsonl", *arguments, stdin="".join(json.dumps(line) + "\n" for line in lines), **variables)
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def restarts(state):
    """Counted in the plant's own database."""
    return [machine for (machine,) in in_the_demo(state, "SELECT machine FROM restarts")]


def in_the_demo(state, statement):
    with contextlib.closing(sqlite3.connect(state / "demo.db")) as db, db:
        return db.execute(statement).fetchall()
