"""An address and what it takes to be let in, as several types of connector declare them."""

import base64
import re
import ssl
from collections.abc import Callable
from typing import Annotated, TypeAlias

from yarl import URL

from sayso.core.json import Json
from sayso.core.network import Network
from sayso.tools.files.forms import ANY_SCALAR
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Source, Spec, checked

# No message here quotes a value, since any of them may be a secret.


def address(noun: str, example: str, *schemes: str) -> Callable[[Json], str]:
    def check(written: Json) -> str:
        try:
            url = URL(written.strip())
        except (ValueError, AttributeError):
            url = URL()
        if url.scheme not in schemes or not url.host:
            raise Mistake(f"This is not {noun}.", f"Write it like {example}.")
        if url.user or url.password:
            raise Mistake("This address holds credentials.", "Move them to `auth: {user: ..., password: ...}`.")
        return str(url)

    return check


def _text(written: Json) -> str:
    if not isinstance(written, str | int | float):
        raise Mistake("This should be text.", "Write one value, in quotes if it starts with { or [.")
    return str(written).lower() if isinstance(written, bool) else str(written)


def _line(written: Json) -> str:
    # A secret that comes from a file tends to end in a line break.
    if not (text := _text(written).strip()).isprintable():
        raise Mistake("This value holds a line break or a control character.", "Keep it on one line.")
    return text


def header_name(written: Json) -> Json:
    if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", str(written), re.ASCII):
        raise Mistake("This is not the name of a header.", "Use letters, digits and hyphens, as in X-Api-Key.")
    return written


def pairs(written: Json) -> Json:
    if not isinstance(written, dict):
        raise Mistake("This should be a mapping.", 'Write it like {name: "${API_KEY}"}.')
    return written


def _headers(written: Json) -> Json:
    return {header_name(name): value for name, value in pairs(written).items()}


def _auth(written: Json) -> Json:
    if not (isinstance(written, dict) and set(written) in ({"bearer"}, {"user"}, {"user", "password"})):
        raise Mistake(
            "`auth` takes either `bearer`, or `user` and `password`.",
            'Write it like {bearer: "${TOKEN}"}, or put a key under `headers`.',
        )
    return written


Url: TypeAlias = Annotated[str, checked(address("a web address", "https://example.com/api", "http", "https"))]
Text: TypeAlias = Annotated[str, checked(_text), ANY_SCALAR]
Line: TypeAlias = Annotated[str, checked(_line), ANY_SCALAR]


class AuthSpec(Spec):
    bearer: Line | None = None
    """A token, in place of the other two."""
    user: Line = ""
    """The name to log in with."""
    password: Line = ""
    """Its password."""

    @property
    def header(self) -> str:
        if self.bearer is not None:
            return f"Bearer {self.bearer}"
        return "Basic " + base64.b64encode(f"{self.user}:{self.password}".encode()).decode()


def _login(written: Json) -> Json:
    if not (isinstance(written, dict) and set(written) in ({"user"}, {"user", "password"})):
        raise Mistake("`auth` takes `user` and `password`.", 'Write it like {user: bot, password: "${PASSWORD}"}.')
    return written


Login: TypeAlias = Annotated[AuthSpec | None, checked(_login)]


class TrustingSpec(Spec):
    ca: str | None = None
    """A file of the only certificates to trust."""

    def trust(self, source: Source) -> ssl.SSLContext | None:
        """None for the system's own certificates."""
        if self.ca is None:
            return Network.of().trust()
        try:
            return ssl.create_default_context(cafile=source.place.file.parent / self.ca)
        except OSError as error:
            cause = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
            source["ca"].report(f"Cannot use {self.ca}: {cause}.", "Name a PEM file, from the workspace's folder.")
            return None


class EndpointSpec(TrustingSpec):
    headers: Annotated[dict[str, Line], checked(_headers)] = {}
    """Sent with every request."""
    auth: Annotated[AuthSpec | None, checked(_auth)] = None
    """`bearer`, or `user` and `password`."""

    @property
    def all_headers(self) -> dict[str, str]:
        return self.headers | ({"Authorization": self.auth.header} if self.auth else {})
