"""The real bot and its real server in this process, with people on stand-in platforms."""

import asyncio
import contextlib
import io
import socket

from sayso.adapters import configured
from sayso.bot.clock import MovableClock
from sayso.bot.runtime import running
from sayso.bot.server import listening
from sayso.bot.workspace.loading import load
from tests.standins.transports import TRANSPORTS

# Rates are out of the way here. The fault run holds the bot to them.
SPEED = 10_000
ROLES = {"ana": "technician", "bo": "technician", "lead": "lead"}


class Stage:
    def __init__(self, folder, platforms):
        self.platforms = platforms
        self.state = folder.parent / "state"
        self._folder = folder
        self._log = io.BytesIO()
        self._stack = contextlib.AsyncExitStack()

    async def __aenter__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        await self._start()
        return self

    async def __aexit__(self, failed, *_):
        await self._stack.aclose()
        self._listener.close()
        print(log := self._log.getvalue().decode())
        for platform in () if failed else self.platforms:
            assert platform.broken == []
            assert not any(secret in log for secret in platform.secrets)

    async def restart(self):
        await self._stack.aclose()
        await self._start()

    async def rest(self):
        """Until nothing more is going to happen."""
        for platform in self.platforms:
            await platform.delivered()
        await asyncio.wait_for(self.runtime.idle(), 30)

    async def _start(self):
        variables = {name: value for platform in self.platforms for name, value in platform.environment.items()}
        workspace = load(self._folder, self.state, {})
        self.runtime = await self._stack.enter_async_context(
            running(workspace, self.state, MovableClock(), configured(variables), self._log, {})
        )
        await self._stack.enter_async_context(listening(self.runtime, self._listener.dup()))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        for platform in self.platforms:
            platform.hook(self.origin)
            await platform.connected()


class Person:
    """Somebody who writes and looks in one chat: a group, or their own with the bot."""

    def __init__(self, platform, name, group=""):
        self.platform, self.account = platform, platform.account(name)
        self._group = platform.group(group) if group else ""
        self.chat = self._group or platform.direct(self.account)

    @property
    def seen(self):
        return self.platform.seen(self.chat)

    @property
    def words(self):
        return "\n".join(seen.words for seen in self.seen)

    async def say(self, text, files=None):
        return await self.platform.say(self.account, text, self._group, files)

    async def reply(self, text, to, files=None):
        return await self.platform.reply(self.account, text, to, files)

    async def click(self, seen, label):
        return await self.platform.click(self.account, seen, label)

    async def sees(self, wanted):
        """The first message that has these words, or that this function is true of."""
        matches = wanted if callable(wanted) else lambda seen: wanted in seen.words
        try:
            return await self.platform.until(lambda: next(filter(matches, self.seen), None))
        except AssertionError as error:
            raise AssertionError(f"{error}. Seen: {[(seen.words, *seen.buttons) for seen in self.seen]}") from None

    async def sees_button(self, label):
        return await self.sees(lambda seen: label in seen.buttons)

    async def is_known(self):
        """On some platforms the bot cannot write first."""
        await self.say("thanks")
        await self.sees("welcome")
        return self


def stand_in(transport):
    return TRANSPORTS[transport](speed=SPEED)
