"""The audit trail's lines: one for each event of the journal, each holding the hash of the one before.

A line depends on nothing but the journal, so every replica, archive and export comes to the same hashes.
"""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Raw, Struct

from sayso.bot.store.port import Entry

_ENDING = len(b',"hash":""}') + 64
_EVENTS = msgspec.json.Decoder(list[Raw])
_encode = msgspec.json.Encoder().encode


class Broken(Exception):
    """The text names the first place at which the chain does not hold."""


class Link(Struct, frozen=True):
    """A place in the chain: the line that ends there, its hash, and the journal's cursor."""

    line: int = 0
    hash: str = "0" * 64
    cursor: str = ""


class Line(Struct):
    line: int
    prev: str
    hash: str
    text: bytes = b""


class _End(Struct, forbid_unknown_fields=True):
    first: int
    last: int
    head: str


_LINE = msgspec.json.Decoder(Line)


def extend(link: Link, entries: Iterable[Entry]) -> tuple[list[Line], Link]:
    lines, number, prev, cursor = [], link.line, link.hash, link.cursor
    for entry in entries:
        run, cursor = _encode(entry.run), entry.cursor
        for event in _events(entry):
            number += 1
            start = b'{"line":%d,"run":%b,"data":%b,"prev":"%b"' % (number, run, event, prev.encode())
            digest = hashlib.sha256(start).hexdigest()
            lines.append(Line(number, prev, digest, b'%b,"hash":"%b"}\n' % (start, digest.encode())))
            prev = digest
    return lines, Link(number, prev, cursor)


def _events(entry: Entry) -> list[Raw]:
    try:
        return _EVENTS.decode(entry.body)
    except (msgspec.DecodeError, ValueError):
        # An entry that was tampered with must still be shown as a line, and must not stop retention for good.
        return [Raw(_encode({"unreadable": entry.body}))]


def closing(first: int, last: int, head: str) -> bytes:
    """A file's last line, without which nobody could tell that it was cut."""
    return _encode(_End(first, last, head)) + b"\n"


def read(texts: Iterable[bytes], name: str) -> Iterator[Line]:
    """A file's lines, each checked before it is given. Raises Broken."""
    rest = (text for each in texts if (text := each.strip()))
    first = last = None
    for text in rest:
        place = f"after line {last.line}" if last else "at its start"
        if (line := _parsed(text)) is None:
            try:
                end = msgspec.json.decode(text, type=_End)
            except (msgspec.DecodeError, ValueError):
                fault = "is cut off" if next(rest, None) is None else "has a line that cannot be read"
                raise Broken(f"{name} {fault} {place}.") from None
            _check_end(end, first, last, rest, name)
            return
        if hashlib.sha256(text[:-_ENDING]).hexdigest() != line.hash or not text.endswith(b'"%b"}' % line.hash.encode()):
            raise Broken(f"{name}: line {last.line + 1 if last else line.line} has been changed.")
        if last:
            _check_order(last, line, rest, name)
        line.text = text + b"\n"
        first, last = first or line, line
        yield line
    raise Broken(f"{name} is cut off {f'after line {last.line}' if last else 'at its start'}: it has no closing line.")


def _parsed(text: bytes) -> Line | None:
    try:
        return _LINE.decode(text)
    except (msgspec.DecodeError, ValueError):
        return None


def _check_order(last: Line, line: Line, rest: Iterator[bytes], name: str) -> None:
    wanted = last.line + 1
    if line.line < wanted:
        raise Broken(f"{name}: line {line.line} is out of order or repeated. It comes after line {last.line}.")
    if line.line > wanted:
        if any(later and later.line == wanted for later in map(_parsed, rest)):
            raise Broken(f"{name}: line {wanted} is out of order. It comes after line {line.line}.")
        raise Broken(f"{name}: {span(wanted, line.line - 1)} missing.")
    if line.prev != last.hash:
        raise Broken(f"{name}: line {line.line} does not follow from line {last.line}. One of them has been replaced.")


def _check_end(end: _End, first: Line | None, last: Line | None, rest: Iterator[bytes], name: str) -> None:
    if next(rest, None) is not None:
        raise Broken(f"{name} goes on after its closing line, which follows line {last.line if last else 0}.")
    if first is None or last is None:
        if end.first <= end.last:
            raise Broken(f"{name}: {span(end.first, end.last)} missing.")
    elif first.line > end.first:
        raise Broken(f"{name}: {span(end.first, first.line - 1)} missing.")
    elif last.line < end.last:
        raise Broken(f"{name}: {span(last.line + 1, end.last)} missing.")
    elif end != _End(first.line, last.line, last.hash):
        raise Broken(f"{name}: line {last.line} does not agree with the closing line. One of them has been replaced.")


def span(first: int, last: int) -> str:
    return f"line {first} is" if first == last else f"lines {first} to {last} are"
