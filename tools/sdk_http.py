"""The network's way out, for the SDKs that are built on httpx2. It is installed with each of their extras."""

import functools
import re
import ssl
from typing import Any

import httpx2

from sayso.core.network import Network, NetworkError

_NOT_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, NetworkError)


def options(network: Network, url: str, trust: ssl.SSLContext | None = None) -> dict[str, Any]:
    """For a client or a transport of this one origin. httpx2's own reading of the variables would proxy loopback."""
    context, through = trust or network.trust() or ssl.create_default_context(), None
    if proxy := network.proxy_for(url):
        through = httpx2.Proxy(proxy.url, auth=proxy.login, ssl_context=context if "https:" in proxy.url else None)
    return {"proxy": through, "verify": context, "trust_env": False}


def cause(error: BaseException | None, network: Network, url: str, *, own_ca: bool = False) -> str | None:
    """Why no connection was made, or None if that is not what failed. An SDK's error has the reason as its cause."""
    while error is not None and not isinstance(error, _NOT_CONNECTED):
        error = error.__cause__
    if error is None:
        return None
    status = re.match(r"[0-9]{3}\b", str(error)) if isinstance(error, httpx2.ProxyError) else None
    if status and (proxy := network.proxy_for(url)):
        return proxy.refusal(int(status[0]), url)
    return network.explain(error, url, own_ca=own_ca)


class Roaming(httpx2.BaseTransport):
    """For a client that is redirected from host to host. It keeps the reason why the last one was not reached."""

    def __init__(self, network: Network) -> None:
        self.trouble: str | None = None
        self._network = network
        self._to = functools.cache(lambda origin: httpx2.HTTPTransport(**options(network, origin)))

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        origin, self.trouble = f"{request.url.scheme}://{request.url.netloc.decode()}", None
        try:
            return self._to(origin).handle_request(request)
        except _NOT_CONNECTED as error:
            self.trouble = f"{request.url.host}: {cause(error, self._network, origin)}"
            raise
