"""An HTTP connector, and a tool's `http:`, as they are written."""

import re
from typing import Annotated, Literal, TypeAlias, get_args
from urllib.parse import parse_qsl

from pydantic import ByteSize, Field, StrictBool

from sayso.core.json import Json, JsonObject
from sayso.tools.connectors.contracts import generated
from sayso.tools.connectors.endpoint import EndpointSpec, Line, Url, header_name, pairs
from sayso.tools.files.forms import TEXT, Also
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Source, Spec, checked
from sayso.tools.spec import Texts

PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")

Method: TypeAlias = Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]
_By: TypeAlias = Literal["link", "cursor", "page", "offset"]


def _path(written: Json) -> Json:
    if not (isinstance(written, str) and re.fullmatch(r"/[^?#]*", written)):
        raise Mistake(
            "This is not a path.", "Start it with /, leave the host to the connector, and put a query under `query`."
        )
    if re.search(r"[{}]", PLACEHOLDER.sub("", written)):
        raise Mistake("This path has a stray brace.", "Write an argument as {name}.")
    return written


def _listed(written: Json) -> Json:
    return written if isinstance(written, list) else [written]


_OR_ONE = Also({"type": "integer"})
Path: TypeAlias = Annotated[str, checked(_path)]
KeyHeader: TypeAlias = Annotated[
    str | None, checked(lambda name: header_name(name) if name else None), Also({"const": False})
]


class HttpSpec(EndpointSpec):
    type: Literal["http"]
    url: Url
    """The base address."""
    query: Annotated[dict[str, Line], checked(pairs)] = {}
    """Sent with every request, for a system that takes its key there."""
    openapi: str | None = None
    """An OpenAPI 3.0 or 3.1 file."""
    idempotency_header: KeyHeader = "Idempotency-Key"
    """Carries a write's key. `null` sends none."""
    max_reply: Annotated[ByteSize, Field(gt=0)] = ByteSize(10_000_000)
    """The largest reply that is taken, after decompression."""
    probe: Path | None = None
    """A path that must answer a GET with 2xx. Without it, the probe is a HEAD of `url`."""
    connections: int = Field(default=100, ge=1)
    """How many may be open at once."""


class RefusalSpec(Spec):
    status: Annotated[list[Annotated[int, Field(ge=200, le=599)]], checked(_listed), _OR_ONE] = []
    """The statuses that may be a refusal."""
    when: str | None = None
    """A condition on `status` and `result`."""


def _refusal(written: Json) -> Json:
    if isinstance(written, str) and not written.isdecimal():
        return {"when": written}
    return written if isinstance(written, dict) else {"status": written}


class PagingSpec(Spec):
    by: _By
    """How the next page is found."""
    items: str = ""
    """The dotted path of the list in a reply, unless the reply is the list."""
    next: str | None = None
    """An expression for the next cursor or address."""
    more: str | None = None
    """A condition that is false on the last page."""
    param: str | None = None
    """The parameter that names the page. By default as `by` is called."""
    place: Literal["query", "body"] | None = Field(None, alias="in")
    """Where that parameter goes."""
    first: int | None = None
    """The first page (1) or offset (0)."""
    max_pages: int = Field(20, gt=0)
    """Past this, the result is partial."""


class RouteSpec(Spec):
    method: Annotated[
        Method, checked(lambda method: str(method).upper()), Also({"enum": [each.lower() for each in get_args(Method)]})
    ] = "GET"
    """The request's method."""
    path: Path
    """With `{name}` for an argument. An `operation` supplies it."""
    query: JsonObject = {}
    """Fixed values and placeholders."""
    headers: JsonObject = {}
    """Fixed values and placeholders."""
    body: Json = None
    """Fixed values and placeholders, sent as JSON."""
    omit: Texts = []
    """Arguments not to send."""
    numbers: Texts = []
    """Arguments that are decimal text here, and JSON numbers to the system."""
    join: dict[str, str] = {}
    """Query parameters whose list is one value, each with its separator."""
    idempotency_header: KeyHeader = None
    """Replaces the connector's."""
    may_be_empty: StrictBool = False
    """An empty 200 counts as `{}`."""
    xml: Texts | None = None
    """The reply is XML, and these of its elements are lists."""
    status: Annotated[list[Annotated[int, Field(ge=200, le=499)]], checked(_listed), _OR_ONE] = []
    """For these, the output is the status alone."""
    refused: Annotated[
        RefusalSpec, checked(_refusal), _OR_ONE, Also({"type": "array", "items": {"type": "integer"}}), Also(TEXT)
    ] = RefusalSpec()
    """The replies that are a business "no"."""
    paging: Annotated[
        PagingSpec | None,
        checked(lambda by: {"by": by} if isinstance(by, str) else by),
        Also({"enum": list(get_args(_By))}),
    ] = None
    """How to read a list that comes in pages."""

    @property
    def takes_body(self) -> bool:
        return self.method not in ("GET", "HEAD", "DELETE")


def long_form(source: Source) -> Source:
    """`GET /orders?state={state}` as the mapping that it stands for."""
    if not isinstance(source.data, str):
        return source
    method, target = match.groups() if (match := re.fullmatch(r"(\w+)\s+(.*)", source.data)) else ("GET", source.data)
    path, _, query = target.partition("?")
    values: dict[str, list[str]] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        values.setdefault(name, []).append(value)
    fixed = {name: some if some[1:] else some[0] for name, some in values.items()}
    return generated({"method": method, "path": path, "query": fixed}, source)
