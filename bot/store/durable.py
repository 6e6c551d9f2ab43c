"""Files that are either whole or absent after a kill or a power cut."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

UNFINISHED = ".unfinished"
"""How the name ends of what a kill leaves behind."""


@contextlib.contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it. It takes its name when the block ends without an error."""
    handle, name = tempfile.mkstemp(UNFINISHED, f".{path.name}.", path.parent)
    try:
        with open(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        rename(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)


def rename(synced: Path, path: Path) -> None:
    synced.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
