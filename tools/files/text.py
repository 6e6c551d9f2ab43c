"""The text of a file, whichever editor saved it."""

from pathlib import Path

import chardetng_py
import webencodings

from sayso.tools.files.problems import Mistake, Place, Problems

MOST_BYTES = 200_000_000
_MISNAMED = {".csv": (".tsv", ".xlsx", ".xls", ".ods"), ".yaml": (".yml",)}


def is_given(path: Path, problems: Problems) -> bool:
    """Whether a file that may be left out is there. Under nearly its name, it would be passed over in silence."""
    if path.exists():
        return True
    endings = (path.suffix, path.suffix * 2, f"{path.suffix}.txt", *_MISNAMED[path.suffix])
    for other in path.parent.glob("*"):
        if other.name.lower() in (path.stem + ending for ending in endings):
            mend = f"Save it as {path.name}, or under another name if it is something else."
            problems.add(Place(other), "This file would not be read.", mend)
    return False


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
        raise Mistake("This is not a text file, or not in one encoding.", "Save it as UTF-8.", Place(path))
    return text
