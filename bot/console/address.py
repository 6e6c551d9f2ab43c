"""Where the console listens, and the names by which it may be reached."""

import ipaddress
import os
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from sayso.tools.files.problems import Mistake

PORT = 8700
URL_VARIABLE = "SAYSO_CONSOLE_URL"
_USUAL_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Address:
    listener: socket.socket
    public: str = ""
    """Its origin behind a proxy or under a name, if it has one."""

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])

    @property
    def url(self) -> str:
        host = ipaddress.ip_address(self.listener.getsockname()[0])
        if host.version == 6:
            return self.public or f"http://[{'::1' if host.is_unspecified else host}]:{self.port}"
        return self.public or f"http://{'127.0.0.1' if host.is_unspecified else host}:{self.port}"

    def answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot make a number its own."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", urlsplit(self.public).hostname) or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def is_own(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", f"https://{host}", self.public or None)


def listen(host: str, port: int, *, or_any: bool = False) -> socket.socket:
    """With `or_any`, a port that cannot be had gives way to a free one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if or_any and port:
            return listen(host, 0)
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Mistake(f"The console cannot listen on {host}:{port}: {cause}.", "Choose another host or port.") from None


def origin_of(url: str) -> str:
    """As a browser writes it."""
    if not (written := url.strip().lower()):
        return ""
    if not (origin := re.fullmatch(r"((https?)://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?)/?", written)):
        raise Mistake(f"{URL_VARIABLE} is not an address without a path.", "Write it like https://sayso.example.com.")
    return origin[1].removesuffix(_USUAL_PORTS[origin[2]])
