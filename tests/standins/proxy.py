"""A company's HTTP proxy on loopback. It wants a login, and connects only to loopback.

One that inspects ends the client's TLS under the company's own CA, and goes on in the clear. So a stand-in that knows
no TLS is reached at https:// or wss:// through it, and in no other way.
"""

import asyncio
import base64
import contextlib
import re
import ssl
from urllib.parse import quote, urlsplit

import trustme

HOST = "127.0.0.1"
USER, PASSWORD = "plant\\bot", "p@ss/wörd#4711"
_LOGIN = b"Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode())
_AUTHORIZATION = re.compile(rb"(?im)^proxy-authorization: (.*)\r\n")


class Authority:
    def __init__(self, file):
        self.file, self.issuer = file, trustme.CA()
        self.issuer.cert_pem.write_to_path(file)

    def serving(self, name=HOST, **options):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.issuer.issue_cert(name, **options).configure_cert(tls)
        return tls


class Proxy:
    def __init__(self, authority, *, inspects=True, tls=False):
        self.asked = []
        """The request line of each connection that was let through."""
        self.passed = b""
        """All that was sent on to the servers."""
        self.refuses = None
        """A status to answer with, or 0 to hang up."""
        self.shows = authority.serving() if inspects else None
        self._authority = authority
        self._tls = authority.serving() if tls else None
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, HOST, 0, ssl=self._tls)
        self.address = f"{HOST}:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        assert b"proxy-authorization" not in self.passed.lower()

    def url(self, password=PASSWORD):
        return f"http{'s' * bool(self._tls)}://{quote(USER)}:{quote(password, safe='')}@{self.address}"

    @property
    def environment(self):
        proxies = dict.fromkeys(("HTTPS_PROXY", "HTTP_PROXY"), self.url())
        return proxies | {"NO_PROXY": "<-loopback>", "no_proxy": "", "SAYSO_CA_FILE": str(self._authority.file)}

    def _accept(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._serve(reader, writer)))

    async def _serve(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
            head = await reader.readuntil(b"\r\n\r\n")
            method, target, _ = head.decode("latin-1").split(" ", 2)
            url = urlsplit(f"//{target}" if method == "CONNECT" else target)
            status = 407 if _AUTHORIZATION.findall(head) != [_LOGIN] else 403 if url.hostname != HOST else self.refuses
            if status is not None:
                writer.write(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % status if status else b"")
                return
            self.asked.append(f"{method} {target}")
            replies, server = await asyncio.open_connection(HOST, url.port)
            with contextlib.closing(server):
                if method == "CONNECT":
                    writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                    if self.shows:
                        await writer.start_tls(self.shows)
                else:
                    head = _AUTHORIZATION.sub(b"", head).replace(f"http://{url.netloc}".encode(), b"", 1)
                    server.write(head[:-2] + b"Connection: close\r\n\r\n")
                await asyncio.gather(self._pipe(reader, server, kept=True), self._pipe(replies, writer, kept=False))

    async def _pipe(self, reader, writer, *, kept):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                self.passed += data * kept
                writer.write(data)
                await writer.drain()
