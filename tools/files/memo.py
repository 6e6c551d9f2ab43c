"""What a start would otherwise work out again, kept in the user's cache under a hash of all that it was made from."""

import contextlib
import functools
import hashlib
import os
import sys
import tempfile
from pathlib import Path

_MOST = 2000
_CHECK = 16


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "sayso"


@functools.cache
def _code() -> bytes:
    """Changes with Python, and with the code that reads and checks a workspace."""
    rooms = Path(__file__).parents[2]
    walked = (found for room in ("tools", "agents") for found in os.walk(rooms / room))
    files = sorted(f"{folder}/{name}" for folder, _, names in walked for name in names if name.endswith(".py"))
    return hashlib.sha256(b"".join([sys.version.encode(), *(Path(file).read_bytes() for file in files)])).digest()


def _file(made_from: bytes) -> Path:
    return cache_folder() / "memos" / hashlib.sha256(_code() + made_from).hexdigest()[:32]


def recall(made_from: bytes) -> bytes | None:
    """None if it was not kept, or is damaged."""
    with contextlib.suppress(OSError):
        kept = _file(made_from).read_bytes()
        if hashlib.sha256(kept[_CHECK:]).digest()[:_CHECK] == kept[:_CHECK]:
            return kept[_CHECK:]
    return None


def keep(made_from: bytes, value: bytes) -> None:
    """Only its owner can read it. What cannot be written is not kept, and the oldest make room."""
    file = _file(made_from)
    with contextlib.suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(hashlib.sha256(value).digest()[:_CHECK] + value)
        os.replace(draft.name, file)
        if len(names := os.listdir(file.parent)) > _MOST:
            for old in sorted((file.parent / name for name in names), key=os.path.getatime)[: _MOST // 2]:
                old.unlink()
