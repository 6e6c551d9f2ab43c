"""The console's HTTP server. It is aiohttp's, which starts sooner than the webhooks' and leaves signals alone."""

import contextlib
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


@contextlib.asynccontextmanager
async def serving(
    services: Services, state: Path, address: Address, passes: Passes, playground: Sequence[web.RouteDef] = ()
) -> AsyncIterator[None]:
    async def about(request: web.Request) -> web.Response:
        workspace = services.workspace
        titles = {intent: flow.spec.title for intent, flow in workspace.flows.items()}
        roles = {
            role: {code: workspace.role_title(role, services.voice(code)) for code in ("en", "zh")}
            for role in workspace.roles
        }
        return wire.reply(
            {
                "name": workspace.name,
                "zone": workspace.zone.key,
                "titles": titles,
                "roles": roles,
                "playground": bool(playground),
            }
        )

    app = web.Application(client_max_size=_LARGEST_BODY)
    Door(services, address, passes).guard(app)
    app.add_routes([web.get("/", _page("index.html")), web.get("/login", _page("login.html"))])
    app.add_routes(
        [web.get("/api/about", about), live.route(services), *Reports(services, state).routes(), *playground]
    )
    app.router.add_static("/pages", _PAGES, name="pages")
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_CLOSING_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, address.listener).start()
        yield
    finally:
        await runner.cleanup()


def _page(name: str) -> Handler:
    async def page(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_PAGES / name)

    return page
