"""A load balancer that deals requests out in turn, and tries the next replica when one fails or is slow."""

import contextlib
import itertools
from collections.abc import AsyncIterator, Sequence

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer

# A replica that is paused gets the request too, once it wakes.
_PATIENCE = aiohttp.ClientTimeout(total=1.5)


@contextlib.asynccontextmanager
async def balancing(origins: Sequence[str]) -> AsyncIterator[str]:
    turns = itertools.count()

    async def handle(request: web.BaseRequest) -> web.Response:
        body, first = await request.read(), next(turns)
        for nth in range(first, first + len(origins)):
            url = origins[nth % len(origins)] + request.raw_path
            with contextlib.suppress(aiohttp.ClientError, TimeoutError):
                async with session.request(request.method, url, data=body, headers=request.headers) as reply:
                    return web.Response(status=reply.status, body=await reply.read())
        return web.Response(status=502)

    connector = aiohttp.TCPConnector(limit=0)
    async with (
        aiohttp.ClientSession(connector=connector, timeout=_PATIENCE) as session,
        RawTestServer(handle) as server,
    ):
        yield f"http://{server.host}:{server.port}"
