"""The most that any tool may return, whichever connector or function is behind it."""

import re

import msgspec

from sayso.core.json import Json
from sayso.tools.calls import Code, ToolError

MOST_BYTES = 100_000_000
DEEPEST = 100

_encode = msgspec.json.Encoder().encode
_SQUARE = bytes.maketrans(b"{}", b"[]")
_CONTENT = bytes(set(range(256)) - set(b'"[]{}'))
_STRING = re.compile(rb'"[^"]*"')


def check(output: Json) -> None:
    """A run's state holds the output, and has to come out of the store again at any depth of Python's stack."""
    try:
        encoded = _encode(output)
    except RecursionError:
        encoded = None
    except UnicodeError:
        raise ToolError(Code.BAD_OUTPUT, "the output holds text that is not Unicode") from None
    if encoded and len(encoded) > MOST_BYTES:
        raise ToolError(Code.TOO_LARGE, f"the output is over {MOST_BYTES // 10**6} MB")
    if encoded is None or (len(encoded) > 2 * DEEPEST and _is_too_deep(encoded)):
        raise ToolError(Code.TOO_LARGE, f"the output nests deeper than {DEEPEST} levels")


def _is_too_deep(encoded: bytes) -> bool:
    """Peels the innermost brackets off, which takes a fraction of the time that walking the values would."""
    unescaped = encoded.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = _STRING.sub(b"", unescaped.translate(_SQUARE, _CONTENT).replace(b'""', b""))
    for _ in range(DEEPEST):
        brackets = brackets.replace(b"[]", b"")
        if not brackets:
            break
    return bool(brackets)
