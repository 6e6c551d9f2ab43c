import contextlib
import socket

import aiohttp
import pytest

from sayso.bot.server import listening


@pytest.fixture
async def served():
    """Puts a bot's HTTP server on loopback, and gives a client of it."""
    async with contextlib.AsyncExitStack() as stack:

        async def served(bot):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            await stack.enter_async_context(listening(bot.driver.runtime, listener))
            bot.address = f"127.0.0.1:{listener.getsockname()[1]}"
            return await stack.enter_async_context(aiohttp.ClientSession(f"http://{bot.address}"))

        yield served


@pytest.fixture
def otel(monkeypatch):
    """Sets OTEL_ variables where the SDK reads them, and gives them for the bot's environment."""

    def otel(endpoint, **more):
        variables = {f"OTEL_{name}": value for name, value in {"EXPORTER_OTLP_ENDPOINT": endpoint, **more}.items()}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return variables

    return otel
