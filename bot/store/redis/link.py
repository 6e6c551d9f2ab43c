"""The connections to a Redis server that is fit to be a store."""

import asyncio
import contextlib
import re
from collections.abc import Callable
from importlib import resources
from typing import Any, NoReturn
from urllib.parse import parse_qs, urlsplit

from msgspec import Struct
from redis import exceptions
from redis.asyncio.connection import Connection, SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from sayso.bot.store.port import StoreError
from sayso.core.network import Network, tls_trouble

_PARTS = ("streams", "operations", "peers", "epoch", "transfer", "session")
# With flags, Redis refuses the whole script when it is out of memory or cannot write, instead of one of its commands.
_SCRIPT = "#!lua flags=no-cluster\n" + "".join(
    resources.files(__package__).joinpath(f"{part}.lua").read_text(encoding="utf-8") for part in _PARTS
)
_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
_OLDEST_VERSION = 7
_TLS_OPTIONS = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile"}
_PATIENCE_SECONDS = 5
_PAUSE_SECONDS = 0.5


class Server(Struct, frozen=True):
    run: str
    """Differs each time that a server starts."""
    replication: str
    promoted: bool
    """It was a replica before it took this replication id."""


class Link:
    """Bare connections, since a pooled client would reconnect unseen, perhaps to a server that has lost commits."""

    def __init__(self, url: str) -> None:
        options = _options(url)
        kind = options.pop("connection_class", Connection)
        options |= {"protocol": 2, "retry": Retry(NoBackoff(), 0), "socket_timeout": None, "socket_keepalive": True}
        if kind is SSLConnection:
            options["ssl_check_hostname"] = True
            if (network := Network.of()).trust():
                options.setdefault("ssl_ca_certs", network.ca_file)
        self._calls: Connection = kind(**options)
        self._wakes: Connection = kind(**options)
        self._password = options.get("password")
        self._digest = b""
        self.name = f"Redis at {self._calls.host}:{self._calls.port}"

    async def connect(self) -> Server:
        await self._calls.disconnect(nowait=True)
        info = dict(re.findall(r"^(\w+):(.*?)\r$", (await self._ask("INFO")).decode(errors="replace"), re.MULTILINE))
        if int(info["redis_version"].partition(".")[0]) < _OLDEST_VERSION:
            raise StoreError(f"{self.name} has version {info['redis_version']}. Upgrade it to {_OLDEST_VERSION}.")
        if info["role"] != "master":
            raise StoreError(f"{self.name} is a replica. Point SAYSO_STORE at the primary.")
        await self._check_settings()
        self._digest = await self._ask("SCRIPT", "LOAD", _SCRIPT)
        return Server(info["run_id"], info["master_replid"], promoted=bool(info["master_replid2"].strip("0")))

    async def run(self, *arguments: str | int | bytes) -> Any:
        return await self._ask("EVALSHA", self._digest, 0, *arguments)

    async def listen(self, channel: str, wake: Callable[[], None]) -> NoReturn:
        """Wakes at each message, and at each subscription, before which one may have been missed."""
        while True:
            with contextlib.suppress(exceptions.RedisError, OSError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._wakes.send_command("SUBSCRIBE", channel)
                while True:
                    await self._wakes.read_response()
                    wake()
            await self._wakes.disconnect(nowait=True)
            await asyncio.sleep(_PAUSE_SECONDS)

    async def close(self) -> None:
        await self._calls.disconnect(nowait=True)
        await self._wakes.disconnect(nowait=True)

    async def _check_settings(self) -> None:
        try:
            reply = [word.decode() for word in await self._ask("CONFIG", "GET", *_SETTINGS)]
        except StoreError as error:
            raise StoreError(
                f"{error} sayso needs CONFIG GET, to see that the server keeps what it is given."
            ) from None
        found = dict(zip(reply[::2], reply[1::2], strict=True))
        if mends := [f"`{name} {value}`" for name, value in _SETTINGS.items() if found.get(name) != value]:
            raise StoreError(f"{self.name} could lose commits. Set {' and '.join(mends)} in its redis.conf.")

    async def _ask(self, *command: str | int | bytes) -> Any:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._calls.send_command(*command)
                return await self._calls.read_response()
        except TimeoutError:
            cause = f"no answer in {_PATIENCE_SECONDS} s"
        except (exceptions.RedisError, OSError) as error:
            # A server that does not know a command repeats its arguments.
            cause = str(error).replace(self._password, "***") if self._password else str(error)
            cause = tls_trouble(error) or cause
        await self._calls.disconnect(nowait=True)
        raise StoreError(f"Cannot use {self.name}: {cause.rstrip('. ')}.")


def _options(url: str) -> dict[str, Any]:
    # A password with a stray / ? or # in it would be read as the host, the port or an option, and shown as one.
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        allowed = _TLS_OPTIONS if parts.scheme == "rediss" else set()
        plain = parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path) and not parts.fragment
        if plain and parse_qs(parts.query, keep_blank_values=True).keys() <= allowed:
            return dict(parse_url(url))
    raise StoreError(
        "SAYSO_STORE is not a URL that sayso can use. Write it like redis://user:password@host:6379/0, with the"
        f" password percent-encoded. The only options are those of rediss://: {', '.join(sorted(_TLS_OPTIONS))}."
    )
