"""The way out of a closed network: which proxy leads to an address, whom to trust, and why a connection failed."""

import base64
import contextlib
import functools
import ipaddress
import os
import re
import socket
import ssl
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

CA_FILE = "SAYSO_CA_FILE"
PROXIES = ("HTTPS_PROXY", "HTTP_PROXY")
LOOPBACK_TOO = "<-loopback>"
"""In NO_PROXY, as in Chromium's list: this machine's own addresses go through the proxy as well."""

_PORTS = {"http": 80, "ws": 80, "https": 443, "wss": 443}
# OpenSSL's X509_V_ERR numbers.
_OUT_OF_DATE, _OTHER_NAME = (9, 10), (62, 64)


class NetworkError(OSError):
    """A setting that cannot be used. Its text names the mend, and never quotes a proxy's address."""


@dataclass(frozen=True)
class Proxy:
    variable: str
    url: str
    """Without the login, so that no library's error can quote that."""
    login: tuple[str, str] | None = field(repr=False)

    def __str__(self) -> str:
        return f"the proxy {self.url.partition('://')[2]} in {self.variable}"

    @property
    def headers(self) -> dict[str, str]:
        """For the proxy's eyes only. Libraries differ on how they encode a password that is not ASCII."""
        if self.login is None:
            return {}
        return {"Proxy-Authorization": "Basic " + base64.b64encode(":".join(self.login).encode()).decode()}

    @classmethod
    def parse(cls, variable: str, written: str) -> Self:
        # A password with a stray / ? or # in it would be read as the host or the path, and shown as one.
        with contextlib.suppress(ValueError):
            url = urlsplit(written if "://" in written else f"http://{written}")
            address = url.netloc.rpartition("@")[2]
            bare = url.path in ("", "/") and not (url.query or url.fragment) and url.port != 0
            if url.scheme in ("http", "https") and url.hostname and bare and re.fullmatch(r"[\w.:\[\]-]+", address):
                login = (unquote(url.username), unquote(url.password or "")) if url.username else None
                return cls(variable, f"{url.scheme}://{address}", login)
        raise NetworkError(
            f"{variable} is not an HTTP proxy's address. Write it like http://proxy:3128, with any user:password@"
            " before the host and percent-encoded. SOCKS is not supported."
        )

    def refusal(self, status: int, url: str) -> str:
        # tinyproxy answers a wrong login with 401.
        if status not in (401, 407):
            host = urlsplit(url).hostname
            return f"{self} answered HTTP {status} for {host} (have it allowed there, or add it to NO_PROXY)"
        wish = "turns the login down" if self.login else "wants a login"
        return f"{self} {wish} (HTTP {status}; write user:password@ before its host, for Basic authentication)"


@dataclass(frozen=True)
class Network:
    """A setting is checked when it is first needed, so one that is meant for other programs stops nothing else."""

    ca_file: str = ""
    proxies: Mapping[str, str] = field(default_factory=dict, repr=False)
    direct: tuple[str, ...] = ()

    @classmethod
    def of(cls, environment: Mapping[str, str] = os.environ) -> Self:
        def read(name: str) -> str:
            return environment.get(name, "").strip() or environment.get(name.lower(), "").strip()

        direct = f"{environment.get('NO_PROXY', '')},{environment.get('no_proxy', '')}".lower()
        proxies = {name: read(name) for name in PROXIES if read(name)}
        return cls(environment.get(CA_FILE, "").strip(), proxies, tuple(re.findall(r"[^\s,;]+", direct)))

    def check(self) -> list[Proxy]:
        """Raises NetworkError now, rather than at the first connection."""
        self.trust()
        return [Proxy.parse(*each) for each in self.proxies.items()]

    def proxy_for(self, url: str) -> Proxy | None:
        if not self.proxies:
            return None
        parts = urlsplit(url)
        host, variable = (parts.hostname or "").rstrip("."), PROXIES[parts.scheme in ("http", "ws")]
        if parts.scheme not in _PORTS or variable not in self.proxies:
            return None
        if is_loopback(host) and LOOPBACK_TOO not in self.direct:
            return None
        if any(_covers(entry, host, parts.port or _PORTS[parts.scheme]) for entry in self.direct):
            return None
        return Proxy.parse(variable, self.proxies[variable])

    def trust(self) -> ssl.SSLContext | None:
        """Shared, so not to be changed. None for the system's certificates alone."""
        return _shared_context(self.ca_file) if self.ca_file else None

    def new_context(self) -> ssl.SSLContext:
        return _context(self.ca_file)

    def explain(self, error: BaseException, url: str, *, own_ca: bool = False) -> str:
        """Why no connection was made. The error's own text is left out, as it may quote an address with a token."""
        if trouble := tls_trouble(error, own_ca=own_ca):
            return trouble
        if isinstance(error, NetworkError):
            return str(error).rstrip(".")
        proxy, reason = self.proxy_for(url), f" ({type(error).__name__})"
        for each in _chain(error):
            if isinstance(each, socket.gaierror):
                hint = "" if proxy else f" (a closed network needs {PROXIES[url.startswith(('http:', 'ws:'))]})"
                reason = f": the name is not known{hint}"
            elif isinstance(each, TimeoutError):
                reason = " in time"
            elif isinstance(each, OSError) and each.errno and each.errno > 0:
                reason = f": {os.strerror(each.errno)}"
        return f"could not connect through {proxy}{reason}" if proxy else f"could not connect{reason}"


def tls_trouble(error: BaseException, *, own_ca: bool = False) -> str | None:
    """None if TLS is not what failed. With `own_ca`, a connector's `ca` stood in for the usual certificates."""
    for each in reversed(list(_chain(error))):
        if isinstance(each, ssl.SSLCertVerificationError) and hasattr(each, "verify_code"):
            if each.verify_code in _OUT_OF_DATE:
                mend = "have it renewed, or set this machine's clock"
            elif each.verify_code in _OTHER_NAME:
                mend = "use a name that it was issued for"
            else:
                mend = f"put its issuer's certificate in {'`ca`' if own_ca else CA_FILE}"
            return f"the certificate is not trusted: {each.verify_message.rstrip('.')} ({mend})"
        # An event loop raises these two as it waits, so they can be in the chain of any error.
        if isinstance(each, ssl.SSLError) and not isinstance(each, ssl.SSLWantReadError | ssl.SSLWantWriteError):
            return f"the TLS handshake failed ({getattr(each, 'reason', None) or type(each).__name__})"
    return None


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _covers(entry: str, host: str, port: int) -> bool:
    if ported := re.fullmatch(r"(\[.*\]|[^:]*):([0-9]+)", entry):
        return int(ported[2]) == port and _covers(ported[1], host, port)
    if entry == "*":
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith("." + entry.lstrip("*").strip("."))
    with contextlib.suppress(ValueError):
        return address in ipaddress.ip_network(entry.strip("[]"), strict=False)
    return False


def _context(ca_file: str) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except ssl.SSLError:
            mend = "Convert a binary one: openssl x509 -inform der -in ca.cer -out ca.pem"
            raise NetworkError(f"{CA_FILE} names {ca_file}, which holds no PEM certificate. {mend}") from None
        except OSError as error:
            raise NetworkError(f"{CA_FILE} names {ca_file}, which cannot be read: {error.strerror}.") from None
    return context


_shared_context = functools.cache(_context)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        # A group holds its errors, and urllib3 hands one on as an argument.
        held = error.exceptions if isinstance(error, BaseExceptionGroup) else error.args
        error = next((each for each in held if isinstance(each, BaseException)), error.__cause__ or error.__context__)
