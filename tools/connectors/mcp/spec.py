"""An MCP connector, and a tool's `mcp:`, as they are written."""

import shlex
from typing import Annotated, Literal

from sayso.core.json import Json
from sayso.tools.connectors.endpoint import EndpointSpec, Text, Url, pairs
from sayso.tools.files.forms import TEXT, Also
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Spec, checked


def _words(written: Json) -> Json:
    try:
        return shlex.split(written) if isinstance(written, str) else written
    except ValueError:
        raise Mistake("This command has an open quote.", "Close it, or write the command as a list.") from None


class McpSpec(EndpointSpec):
    type: Literal["mcp"]
    url: Url | None = None
    """A server on streamable HTTP."""
    command: Annotated[list[Text], checked(_words), Also(TEXT)] = []
    """Or one to start, in the workspace's folder."""
    env: Annotated[dict[str, Text], checked(pairs)] = {}
    """The only variables that the command gets."""


class RemoteSpec(Spec):
    tool: str
    """Its name on the server."""
    key: str | None = None
    """The remote tool's argument that takes a write's key."""
