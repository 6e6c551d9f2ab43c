"""Tries an HTTP system at start, changing nothing."""

import asyncio
from datetime import UTC, datetime, timedelta

from yarl import URL

from sayso.core.web import NotConnected
from sayso.tools.calls import ToolError
from sayso.tools.connectors.http.client import Client, Request

_SECONDS = 5
_NOTICE = timedelta(days=21)


async def probe(client: Client, path: str | None, now: datetime) -> list[str]:
    request = Request("GET", URL(str(client.base).rstrip("/") + path)) if path else Request("HEAD", client.base)
    try:
        async with asyncio.timeout(_SECONDS), client.send(request, _SECONDS, redirects=bool(path)) as response:
            status = response.status
    except (ToolError, TimeoutError) as error:
        cause = str(error) or f"no reply in {_SECONDS} s"
        mend = "" if "certificate" in cause or "proxy" in cause else f" Check its `url`.{_aside(client)}"
        return [f"{client.base} cannot be reached: {cause}.{mend}"]
    found = []
    if status == 401 or (path and status == 403):
        found.append(f"{request.url} turns the credentials down with HTTP {status}. Check `auth` and `headers`.")
    # Few APIs serve their own base address, so there only a gateway's errors mean anything.
    elif status // 100 != 2 if path else status in (502, 503, 504):
        found.append(f"{request.url} answers HTTP {status}. Check that the system is up, and its address.")
    return [each + _aside(client) for each in found] + await _certificate_warnings(client, now)


def _aside(client: Client) -> str:
    """With no tunnel, what a proxy does cannot be told from what the system does."""
    if client.base.scheme == "http" and (proxy := client.network.proxy_for(str(client.base))):
        return f" The cause may be {proxy} or its login: to go round it, add {client.base.host} to NO_PROXY."
    return ""


async def _certificate_warnings(client: Client, now: datetime) -> list[str]:
    if (url := client.base).scheme != "https":
        return []
    try:
        expiry = datetime.fromtimestamp(await client.certificate_expiry(_SECONDS), UTC)
    except NotConnected as error:
        return [f"The certificate of {url.host} cannot be read: {error}. Check the system's TLS."]
    if expiry - now > _NOTICE:
        return []
    return [f"The certificate of {url.host} expires on {expiry:%Y-%m-%d}. Have it renewed before then."]
