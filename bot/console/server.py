"""The console's HTTP server. It is aiohttp's, which starts sooner than the webhooks' and leaves signals alone."""

import contextlib
import logging
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from sayso.bot.console import live, wire
from sayso.bot.console.address import Address
from sayso.bot.console.door import Door
from sayso.bot.console.passes import Passes
from sayso.bot.console.reports import Reports
from sayso.bot.services import Services

_PAGES = Path(__file__).with_name("pages")
_LARGEST_BODY = 64 * 1024
_CLOSING_SECONDS = 0.1
# aiohttp would log the lines of a request that it cannot parse, and one of them may be the cookie.
_UNHEARD = logging.Logger("console", logging.CRITICAL)


def application(
    services: Services, state: Path, address: Address, passes: Passes, playground: Sequence[web.RouteDef] = ()
) -> web.Application:
    async def about(request: web.Request) -> web.Response:
        return wire.reply(_describe(services) | {"playground": bool(playground)})

    app = web.Application(client_max_size=_LARGEST_BODY)
    Door(services, address, passes).guard(app)
    app.add_routes([web.get("/", _page("index.html")), web.get("/login", _page("login.html"))])
    app.add_routes([web.get("/api/about", about), live.route(services), *Reports(services, state).routes()])
    app.add_routes(playground)
    app.router.add_static("/pages", _PAGES, name="pages")
    return app


@contextlib.asynccontextmanager
async def serving(app: web.Application, address: Address) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_CLOSING_SECONDS, logger=_UNHEARD)
    await runner.setup()
    try:
        await web.SockSite(runner, address.listener).start()
        yield
    finally:
        await runner.cleanup()


def _describe(services: Services) -> dict[str, object]:
    workspace, voices = services.workspace, [services.voice(language) for language in wire.LANGUAGES]
    return {
        "name": workspace.name,
        "zone": workspace.zone.key,
        "titles": {intent: flow.spec.title for intent, flow in workspace.flows.items()},
        "roles": {
            role: {each.language: workspace.role_title(role, each) for each in voices} for role in workspace.roles
        },
    }


def _page(name: str) -> Handler:
    async def page(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_PAGES / name)

    return page
