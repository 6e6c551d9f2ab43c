"""A load balancer that deals requests out in turn, and tries the next replica when one cannot be reached."""

import contextlib
import itertools
from collections.abc import AsyncIterator, Sequence

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer


@contextlib.asynccontextmanager
async def balancing(origins: Sequence[str]) -> AsyncIterator[str]:
    """The caller may take origins out and put them back, as a health check would."""
    turns = itertools.count()

    async def handle(request: web.BaseRequest) -> web.Response:
        body, first = await request.read(), next(turns) % len(origins)
        for origin in (*origins[first:], *origins[:first]):
            with contextlib.suppress(aiohttp.ClientError):
                url = origin + request.raw_path
                async with session.request(request.method, url, data=body, headers=request.headers) as reply:
                    return web.Response(status=reply.status, body=await reply.read())
        return web.Response(status=502)

    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
        RawTestServer(handle) as server,
    ):
        yield f"http://{server.host}:{server.port}"
