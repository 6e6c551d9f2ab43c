"""One connector's pooled connections. A request goes out once, and only to the connector's own origin."""

import asyncio
import math
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import msgspec
from yarl import URL

from sayso.core import web
from sayso.core.json import Json
from sayso.core.network import Network
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.http.spec import HttpSpec

_MOST_REDIRECTS = 5
# Node and uvicorn close an idle connection after 5 s. A write that met it closing would have an unknown outcome.
_IDLE_SECONDS = 4
# Giving up on connecting before the tool's own time limit turns "no reply" into "never sent".
_CONNECTING_SHARE = 0.8


class Request(msgspec.Struct, frozen=True):
    method: str
    url: URL
    headers: dict[str, str] = {}
    body: Json = None


class Client:
    def __init__(self, spec: HttpSpec, trust: ssl.SSLContext | None) -> None:
        self.base = URL(spec.url)
        self.network = Network.of()
        self._trust = trust
        self.max_reply = int(spec.max_reply)
        self._spec = spec
        self._session: aiohttp.ClientSession | None = None

    def follow(self, link: str, start: URL) -> URL:
        """Where a redirect or a next link leads, if the connector's credentials may go there."""
        try:
            url = start.join(URL(link))
            if (url.scheme, url.host, url.port) == (self.base.scheme, self.base.host, self.base.port):
                return url.with_user(None)
        except ValueError:
            pass
        raise ToolError(Code.ERROR, "the reply leads away from the connector's address")

    @asynccontextmanager
    async def send(self, request: Request, seconds: float, *, redirects: bool) -> AsyncIterator[aiohttp.ClientResponse]:
        timeout = aiohttp.ClientTimeout(connect=seconds * _CONNECTING_SHARE, ceil_threshold=math.inf)
        for _ in range(_MOST_REDIRECTS + 1):
            async with self._open().request(
                request.method,
                request.url.update_query(self._spec.query) if self._spec.query else request.url,
                headers=request.headers,
                data=_payload(request.body),
                timeout=timeout,
                allow_redirects=False,
            ) as response:
                location = response.headers.get("Location")
                if not (redirects and location and response.status in (301, 302, 303, 307, 308)):
                    yield response
                    return
            request = msgspec.structs.replace(request, url=self.follow(location, request.url))
            if response.status == 303 and request.method != "HEAD":
                request = msgspec.structs.replace(request, method="GET", body=None)
        raise ToolError(Code.ERROR, f"over {_MOST_REDIRECTS} redirects")

    async def read(self, response: aiohttp.ClientResponse) -> bytes:
        try:
            body = await web.body(response, self.max_reply)
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            raise ToolError(Code.ERROR, f"the reply broke off ({type(error).__name__})") from None
        if body is None:
            raise ToolError(Code.TOO_LARGE, f"the reply is over {self.max_reply:,} bytes")
        return body

    async def certificate_expiry(self, seconds: float) -> float:
        """Of the certificate that a call meets, which behind a proxy may be the proxy's. Raises NotConnected."""
        request = aiohttp.ClientRequest("HEAD", self.base, loop=asyncio.get_running_loop())
        async with web.Connector(self.network, self._trust) as connector:
            connection = await connector.connect(request, [], aiohttp.ClientTimeout(connect=seconds))
            assert connection.transport
            certificate = connection.transport.get_extra_info("peercert")
            connection.close()
        return ssl.cert_time_to_seconds(certificate["notAfter"])

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    def _open(self) -> aiohttp.ClientSession:
        if self._session is None:
            own = self._spec.all_headers
            usual = {"Accept": "application/json", "User-Agent": "sayso"}
            self._session = web.session(
                self.network,
                web.Connector(self.network, self._trust, keepalive_timeout=_IDLE_SECONDS, limit=self._spec.connections),
                headers={name.title(): value for name, value in (usual | own).items()},
                # A cookie from one person's call must not go out with another's.
                cookie_jar=aiohttp.DummyCookieJar(),
                middlewares=[_once],
            )
        return self._session


def _payload(body: Json) -> aiohttp.BytesPayload | None:
    try:
        return (
            None if body is None else aiohttp.BytesPayload(msgspec.json.encode(body), content_type="application/json")
        )
    except UnicodeError:
        raise ToolError(Code.BAD_INPUT, "an argument is not valid text") from None


async def _once(request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """aiohttp sends a GET, PUT or DELETE again when it sees one of its own errors for a dropped connection.

    Those errors also quote the URL with its query, so none of them is let out.
    """
    try:
        return await handler(request)
    except web.NotConnected as error:
        raise ToolError(Code.UNREACHABLE, str(error)) from None
    except (aiohttp.ClientError, OSError) as error:
        raise ToolError(Code.ERROR, f"the connection broke before a reply ({type(error).__name__})") from None
