"""The text of a file, whichever editor saved it."""

from pathlib import Path

import chardetng_py
import webencodings

from sayso.tools.files.problems import Mistake, Place

MOST_BYTES = 200_000_000


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = b"" if (size := path.stat().st_size) > most else file.read(size or most + 1)
    except OSError as error:
        raise Mistake(
            f"Cannot read this file: {error.strerror}.", "Create it, or mend its rights.", Place(path)
        ) from None
    if max(size, len(content)) > most:
        raise Mistake(f"This file is larger than {most // 10**6} MB.", "Split it.", Place(path))
    return content


def decode(content: bytes, path: Path) -> str:
    """As a browser does it."""
    try:
        text: str = webencodings.decode(content, chardetng_py.detect(content, allow_utf8=True), "strict")[0]
    except (UnicodeError, LookupError):
        text = "\0"
    if "\0" in text[:16]:
        raise Mistake("This is not a text file.", "Save it as UTF-8.", Place(path))
    return text
