"""The text of a file, whichever editor saved it."""

from pathlib import Path

import charset_normalizer

from sayso.tools.files.problems import Mistake, Place

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp1252"]


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Mistake(
            f"Cannot read this file: {error.strerror}.", "Create it, or mend its rights.", Place(path)
        ) from None


def decode(content: bytes, path: Path) -> str:
    if not (matches := charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS)):
        raise Mistake("This is not a text file.", "Save it as UTF-8.", Place(path))
    # The library ranks "âˆ’5" above "−5", for having fewer odd signs.
    return str(max(matches, key=lambda match: "utf_8" in match.could_be_from_charset))
