"""A backup's file: gzipped JSON Lines. A heading, the rows, and a last line with the SHA-256 of all before it."""

import gzip
import hashlib
import zlib
from collections.abc import AsyncIterator, Iterator
from typing import IO

import msgspec
from msgspec import Struct

from sayso.bot.store.port import StoreError
from sayso.bot.store.transfer.rows import Progress, Row

_FORMAT = 1
_LONGEST_HEADING = 4096


class _Format(Struct):
    sayso_backup: int


class Heading(_Format):
    made: float
    progress: Progress


class _End(Struct, tag_field="row", tag="end"):
    sha256: str


_encode = msgspec.json.Encoder().encode
_LINE = msgspec.json.Decoder(Row | _End)


async def write(file: IO[bytes], made: float, progress: Progress, rows: AsyncIterator[Row]) -> None:
    heading = _encode(Heading(_FORMAT, made, progress)) + b"\n"
    digest = hashlib.sha256(heading)
    with gzip.GzipFile("", "wb", 3, file) as packed:
        packed.write(heading)
        async for row in rows:
            digest.update(line := _encode(row) + b"\n")
            packed.write(line)
        packed.write(_encode(_End(digest.hexdigest())) + b"\n")


def read(file: IO[bytes], name: str) -> tuple[Heading, Iterator[Row]]:
    """From the file's start. A fault raises StoreError when it is reached, which may be after the last row."""
    file.seek(0)
    packed = gzip.GzipFile("", "rb", fileobj=file)
    try:
        first = packed.readline(_LONGEST_HEADING)
        if (found := msgspec.json.decode(first, type=_Format).sayso_backup) > _FORMAT:
            raise StoreError(f"{name} has format {found}, and this sayso reads up to {_FORMAT}. Upgrade sayso.")
        return msgspec.json.decode(first, type=Heading), _rows(packed, first, name)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, RecursionError, ValueError):
        raise StoreError(f"{name} is not a backup as `sayso store backup` writes it, or is damaged.") from None


def _rows(packed: gzip.GzipFile, first: bytes, name: str) -> Iterator[Row]:
    digest = hashlib.sha256(first)
    try:
        for line in packed:
            if isinstance(row := _LINE.decode(line), _End):
                if row.sha256 != digest.hexdigest() or packed.read(1):
                    raise ValueError
                return
            digest.update(line)
            yield row
        raise EOFError
    except EOFError:
        raise StoreError(f"{name} is cut short.") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, RecursionError, ValueError):
        raise StoreError(f"{name} is damaged.") from None
