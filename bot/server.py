"""The HTTP server: each adapter's webhooks, the health checks and the metrics."""

import asyncio
import contextlib
import hmac
import logging
import os
import signal
import socket
from collections.abc import AsyncIterator
from http import HTTPStatus

from aiohttp import web

from sayso.bot.dispatch import garbage, stalls
from sayso.bot.monitoring import metrics, readiness
from sayso.bot.runtime import Runtime
from sayso.bot.services import Services
from sayso.core.adapter import Webhook, WebRequest

LARGEST_BODY = 1 << 20
BODY_SECONDS = 20

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_CLOSING_SECONDS = 5
_BACKLOG = 2048
# For a load balancer to see that a replica is no longer ready, before its port closes.
_NOTICE_SECONDS = 2


async def serve(runtime: Runtime, listener: socket.socket) -> None:
    """SIGINT or SIGTERM begins the drain, during which requests are still answered. A second cuts it short."""
    loop, signals = asyncio.get_running_loop(), asyncio.Semaphore(0)
    logging.captureWarnings(True)
    async with contextlib.AsyncExitStack() as stack:
        for number in _SIGNALS:
            loop.add_signal_handler(number, signals.release)
            stack.callback(loop.remove_signal_handler, number)
        stack.enter_context(stalls.interrupted())
        stack.callback(asyncio.create_task(readiness.take_pulses(runtime.services)).cancel)
        stack.callback(asyncio.create_task(garbage.collect()).cancel)
        await stack.enter_async_context(listening(runtime, listener))
        await signals.acquire()
        runtime.services.log.info("draining")
        ends = [asyncio.create_task(_drain(runtime)), asyncio.create_task(signals.acquire())]
        for end in ends:
            stack.callback(end.cancel)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


async def _drain(runtime: Runtime) -> None:
    await asyncio.gather(runtime.drain(), asyncio.sleep(_NOTICE_SECONDS if runtime.services.peers.counts else 0))


@contextlib.asynccontextmanager
async def listening(runtime: Runtime, listener: socket.socket) -> AsyncIterator[None]:
    async def handle(request: web.BaseRequest) -> web.Response:
        try:
            return await _answer(runtime, request)
        except (ConnectionError, web.RequestPayloadError):
            return _plain(HTTPStatus.BAD_REQUEST)
        except Exception:
            runtime.services.log.exception("request failed")
            return _plain(HTTPStatus.INTERNAL_SERVER_ERROR)

    # aiohttp would log the bytes of a malformed request, with whatever secret they hold.
    silent = logging.Logger("aiohttp.server", logging.CRITICAL)
    server = web.Server(handle, access_log=None, logger=silent, auto_decompress=False)
    runner = web.ServerRunner(server, shutdown_timeout=_CLOSING_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=_BACKLOG).start()
        yield
    finally:
        await runner.cleanup()


async def _answer(runtime: Runtime, request: web.BaseRequest) -> web.Response:
    # Looked up each time, since a reload may add or remove one.
    if webhook := runtime.webhooks.get(request.path):
        return await _call(webhook, request)
    if request.path not in ("/healthz", "/readyz", "/metrics"):
        return _plain(HTTPStatus.NOT_FOUND)
    if request.method not in ("GET", "HEAD"):
        return _plain(HTTPStatus.METHOD_NOT_ALLOWED)
    if request.path == "/readyz":
        return await _ready(runtime.services, channels=request.query.get("channels") != "ignore")
    if request.path == "/metrics":
        return await _measured(runtime.services, request.headers.get("authorization", ""))
    return web.Response(text="ok")


async def _call(webhook: Webhook, request: web.BaseRequest) -> web.Response:
    if request.method not in ("GET", "POST"):
        return _plain(HTTPStatus.METHOD_NOT_ALLOWED)
    if request.headers.get("expect", "").lower() == "100-continue":
        await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > LARGEST_BODY:
                    return web.Response(status=413, text=f"The body is over {LARGEST_BODY} bytes.")
    except TimeoutError:
        late = web.Response(status=408, text=f"The body did not arrive within {BODY_SECONDS} seconds.")
        late.force_close()
        return late
    headers = {name.lower(): value for name, value in request.headers.items()}
    reply = await webhook(WebRequest(bytes(body), headers, dict(request.query), request.method))
    return web.Response(status=reply.status, text=reply.body, content_type=reply.content_type)


async def _ready(services: Services, *, channels: bool) -> web.Response:
    if services.pool.draining:
        return web.Response(status=503, text="draining")
    down = await readiness.down(services, channels=channels)
    return web.Response(status=503, text=f"down: {', '.join(down)}") if down else web.Response(text="ok")


async def _measured(services: Services, authorization: str) -> web.Response:
    token = os.environ.get("SAYSO_METRICS_TOKEN", "").strip()
    if token and not hmac.compare_digest(authorization.encode(errors="replace"), f"Bearer {token}".encode()):
        text = "Send SAYSO_METRICS_TOKEN as a bearer token."
        return web.Response(status=401, text=text, headers={"WWW-Authenticate": "Bearer"})
    return web.Response(body=await metrics.render(services), headers={"Content-Type": metrics.CONTENT_TYPE})


def _plain(status: HTTPStatus) -> web.Response:
    return web.Response(status=status, text=status.phrase)
