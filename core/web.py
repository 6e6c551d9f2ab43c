"""HTTP and WebSocket sessions that take the network's way out, for adapters and connectors alike."""

import ssl
from typing import Any

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from sayso.core.network import Network


class NotConnected(aiohttp.ClientConnectionError):
    """Nothing reached the server. Its text names the cause and the setting, and holds no secret."""


class Connector(aiohttp.TCPConnector):
    """Chooses the proxy for each connection, since a redirect or a socket's address may lead to another host."""

    def __init__(self, network: Network, trust: ssl.SSLContext | None = None, **options: Any) -> None:
        """`trust` stands in for the network's."""
        super().__init__(ssl=trust or network.trust() or True, **options)
        self.network = network
        self._own_ca = trust not in (None, network.trust())

    async def connect(
        self, req: aiohttp.ClientRequest, traces: list[Any], timeout: aiohttp.ClientTimeout
    ) -> Connection:
        url, proxy = str(req.url), None
        try:
            if proxy := self.network.proxy_for(url):
                # Inside a tunnel, the request's own headers are for the server's eyes.
                req.update_proxy(URL(proxy.url), None, proxy.headers if req.is_ssl() else None)
                req.headers.update({} if req.is_ssl() else proxy.headers)
            return await super().connect(req, traces, timeout)
        except (aiohttp.ClientError, OSError) as error:
            if proxy and isinstance(error, aiohttp.ClientHttpProxyError):
                raise NotConnected(proxy.refusal(error.status, url)) from None
            raise NotConnected(self.network.explain(error, url, own_ca=self._own_ca)) from None


def session(network: Network, connector: Connector | None = None, **options: Any) -> aiohttp.ClientSession:
    async def admitted(request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """With no tunnel, the proxy's refusal looks like the server's reply."""
        response = await handler(request)
        if response.status == 407 and not request.is_ssl() and (proxy := network.proxy_for(str(request.url))):
            response.close()
            raise NotConnected(proxy.refusal(407, str(request.url)))
        return response

    middlewares = [*options.pop("middlewares", ()), *[admitted] * bool(network.proxies)]
    return aiohttp.ClientSession(connector=connector or Connector(network), middlewares=middlewares, **options)


async def body(response: aiohttp.ClientResponse, most: int) -> bytes | None:
    """None as soon as it is over `most` bytes, counted as they come out of decompression."""
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if len(content) > most:
            return None
    return bytes(content)


def cause(error: BaseException) -> str:
    """Any other error's text may hold the address, and with it a token."""
    return str(error) if isinstance(error, NotConnected) else type(error).__name__
