"""An OPC UA connector, and the addresses in it, as they are written."""

import re
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from sayso.tools.connectors.endpoint import Line, Login, address
from sayso.tools.connectors.tags.feed import Role
from sayso.tools.connectors.tags.live import KEEP, Keep
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Spec, checked

_NODE = re.compile(r"(ns=\d{1,4};|nsu=[^;]+;)?(i=\d{1,9}|s=.+|g=[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|b=\S+)")


class Security(StrEnum):
    ENCRYPT = "encrypt"
    SIGN = "sign"
    NONE = "none"


class OpcuaSpec(Spec):
    type: Literal["opcua"]
    url: Annotated[str, checked(address("a server's address", "opc.tcp://server:4840", "opc.tcp"))]
    """Such as `opc.tcp://plc:4840`."""
    security: Security = Security.ENCRYPT
    """What is done to each message."""
    certificate: str | None = None
    """The bot's own, in PEM or DER."""
    key: str | None = None
    """That certificate's key."""
    key_password: Line | None = None
    """That key's password."""
    server_certificate: str | None = None
    """The server's own certificate."""
    ca: str | None = None
    """Or that of its direct issuer."""
    auth: Login = None
    """`user` and `password`."""
    code: Annotated[str, Field(pattern=r"^(\d+:)?[^/:]+(/(\d+:)?[^/:]+)*$")] = "ConditionName"
    """The field of an event that holds its code."""
    fault_severity: int = Field(601, ge=1, le=1000)
    """From which severity an alarm is a fault."""
    keep: Keep = KEEP
    """How many readings or alarms of each address are kept in memory."""


def split(written: str, role: Role) -> tuple[str, str]:
    """The node, and for events the source that they must be from."""
    node, _, origin = written.partition(" from ") if role is Role.EVENTS else (written, "", "")
    if not _NODE.fullmatch(node.strip()):
        raise Mistake(f"`{node}` is not a node id.", "Write it like ns=2;s=Pump.Speed, i=2253 or nsu=urn:site;i=7.")
    return node.strip(), origin.strip()
