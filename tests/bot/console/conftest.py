import contextlib

import aiohttp
import pytest

from sayso.bot.console import server
from sayso.bot.console.address import Address, listen
from sayso.bot.console.passes import Passes


class Visitor:
    def __init__(self, app, address, passes, web):
        self.app, self.passes, self.web = app, passes, web
        self.url = f"http://127.0.0.1:{address.port}"

    def code(self):
        return self.passes.link(self.url).partition("#")[2]

    async def log_in(self, **body):
        return await self.web.post("/api/login", json=body or {"code": self.code()})

    async def status(self, path="/api/about", **headers):
        return (await self.web.get(path, headers=headers, allow_redirects=False)).status


@pytest.fixture
async def console(bot):
    """Starts a console on the shop's bot, and gives somebody who has yet to log in to it."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(public="", routes=(), state=None, **environment):
            address, passes = Address(listen("127.0.0.1", 0), public), Passes(state or bot.state, environment)
            app = server.application(bot.services, bot.state, address, passes, routes)
            await stack.enter_async_context(server.serving(app, address))
            web = aiohttp.ClientSession(f"http://127.0.0.1:{address.port}", cookie_jar=aiohttp.CookieJar(unsafe=True))
            return Visitor(app, address, passes, await stack.enter_async_context(web))

        yield start
