"""The HTTP server: each adapter's webhooks, the health checks and the metrics."""

import asyncio
import contextlib
import hmac
import logging
import os
import signal
import socket
from collections.abc import Awaitable, Callable, Iterator
from types import FrameType

import uvicorn
from fastapi import FastAPI, Request, Response

from sayso.bot.monitoring import metrics, readiness
from sayso.bot.runtime import Runtime
from sayso.bot.work import stalls
from sayso.core.adapter import Webhook, WebRequest

LARGEST_BODY = 1 << 20

_LOOK_SECONDS = 0.05
# For a load balancer to see that a replica is no longer ready, before its port closes.
_NOTICE_SECONDS = 2


def application(runtime: Runtime) -> FastAPI:
    app = FastAPI(
        openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    )
    for path, webhook in runtime.webhooks.items():
        app.add_route(path, _route(webhook), methods=["GET", "POST"])

    @app.get("/healthz")
    async def healthy() -> Response:
        return Response("ok")

    @app.get("/readyz")
    async def ready(channels: str = "") -> Response:
        if runtime.services.pool.draining:
            return Response("draining", 503)
        down = await readiness.down(runtime.services, channels=channels != "ignore")
        return Response(f"down: {', '.join(down)}", 503) if down else Response("ok")

    @app.get("/metrics")
    async def measured(request: Request) -> Response:
        token, given = os.environ.get("SAYSO_METRICS_TOKEN", "").strip(), request.headers.get("authorization", "")
        if token and not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
            return Response("Send SAYSO_METRICS_TOKEN as a bearer token.", 401, {"WWW-Authenticate": "Bearer"})
        return Response(await metrics.render(runtime.services), media_type=metrics.CONTENT_TYPE)

    return app


def _route(webhook: Webhook) -> Callable[[Request], Awaitable[Response]]:
    async def handle(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                return Response(f"The body is over {LARGEST_BODY} bytes.", 413)
        reply = await webhook(
            WebRequest(bytes(body), dict(request.headers), dict(request.query_params), request.method)
        )
        return Response(reply.body, reply.status, media_type=reply.content_type)

    return handle


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, runtime: Runtime) -> None:
        super().__init__(config)
        self._runtime = runtime
        self._signalled = False

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """The first signal begins the drain, during which requests are still answered. A second cuts it short."""
        if self._signalled:
            super().handle_exit(sig, frame)
        self._signalled = True

    async def main_loop(self) -> None:
        draining = asyncio.create_task(self._drain())
        try:
            await super().main_loop()
        finally:
            draining.cancel()

    async def _drain(self) -> None:
        while not self._signalled:
            await asyncio.sleep(_LOOK_SECONDS)
        services = self._runtime.services
        services.log.info("draining")
        try:
            await asyncio.gather(self._runtime.drain(), asyncio.sleep(_NOTICE_SECONDS if services.peers.counts else 0))
        finally:
            self.should_exit = True

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises the signal again as it stops, which would end the process before the bot has drained."""
        earlier = {number: signal.signal(number, self.handle_exit) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)


async def serve(runtime: Runtime, listener: socket.socket) -> None:
    """Until SIGINT or SIGTERM."""
    config = uvicorn.Config(
        application(runtime), log_config=None, access_log=False, lifespan="off", timeout_graceful_shutdown=5
    )
    logging.captureWarnings(True)
    pulses = asyncio.create_task(readiness.take_pulses(runtime.services))
    try:
        with stalls.interrupted():
            await _Server(config, runtime).serve([listener])
    finally:
        pulses.cancel()
