"""A message as parts that a platform takes: one a file, and as many as its words need."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from msgspec.structs import replace

from sayso.core.adapter import LONGEST_REPLY, Undeliverable
from sayso.core.messages import (
    Block,
    Citation,
    Citations,
    Facts,
    File,
    Kind,
    Mark,
    Message,
    Steps,
    Table,
    Text,
    shortened,
)

Fits: TypeAlias = Callable[[Message], bool]
"""Whether the platform takes this as one message, with nothing cut."""

# No platform takes more characters in one message.
_LONGEST = 32_768
# Platforms take a file's type from its extension.
_NAME_END = 20


@dataclass(frozen=True)
class _Row:
    """A paragraph, a fact, a step, a citation or a table's row: what is kept whole where it can be."""

    lead: Mark | str | Citation | tuple[str, ...] | None
    """A mark, a label, a citation or a table's columns. It is repeated when the words run on into the next part."""
    words: str
    cells: tuple[str, ...] = ()


def split(message: Message, fits: Fits, short: int = 250) -> Sequence[Message]:
    """A title and one row of `short` characters each must fit a part, whatever the characters are.

    A trace is always one part, which keeps its newest lines. Words past LONGEST_REPLY are counted, and not sent.
    """
    files = [_file_part(f"{message.id}~f{n}", message.kind, file, short) for n, file in enumerate(message.files, 1)]
    if files and not message.buttons and not message.plain().strip():
        return (*files[:-1], replace(files[-1], id=message.id))
    # The words come last because a thread needs a handle, and not every platform gives one for a file.
    return (*files, *_word_parts(replace(message, files=()), fits, short))


def _file_part(part_id: str, kind: Kind, file: File, short: int) -> Message:
    name = file.name.strip() or "file"
    if len(name) > short:
        name = f"{name[: short - _NAME_END - 1]}…{name[-_NAME_END:]}"
    # Platforms refuse an empty file, and the rest of the message would be lost with it.
    if not file.content:
        return Message(part_id, kind, blocks=(Text(f"{name} (0 B)"),))
    return Message(part_id, kind, blocks=(Text(name),), files=(File(name, file.content),))


def _word_parts(message: Message, fits: Fits, short: int) -> Sequence[Message]:
    if fits(message):
        return (message,)
    if message.kind is Kind.TRACE:
        return (_newest(message, fits, short),)
    if (over := len(message.plain()) - LONGEST_REPLY) > 0:
        message = _cut(message, over)
    parts = list(_filled(message, fits, short))
    earlier = [replace(part, id=f"{message.id}~{n}", buttons=()) for n, part in enumerate(parts[:-1], 1)]
    return (*earlier, parts[-1])


def _cut(message: Message, over: int) -> Message:
    if message.kind is Kind.CARD:
        # Nobody may approve what they have not been shown.
        raise Undeliverable(f"the card is over {LONGEST_REPLY:,} characters")
    return replace(message, title="", blocks=(Text(message.plain()[:LONGEST_REPLY]), Text(f"… (+{over:,})")))


def _newest(trace: Message, fits: Fits, short: int) -> Message:
    frame = replace(trace, title=shortened(trace.title, short))
    rows = [_Row(row.lead, shortened(row.words, short), row.cells) for row in _rows(trace, short)]

    def without(dropped: int) -> Message:
        gap = [_Row(Mark.WAITING, f"+{dropped}")] if dropped else []
        return _holding(frame, gap + rows[dropped:])

    return without(bisect_left(range(len(rows)), True, key=lambda dropped: fits(without(dropped))))


def _filled(message: Message, fits: Fits, short: int) -> Iterator[Message]:
    """Each part is measured with the buttons, so that they never end up in a part without words."""
    # Trailing space could otherwise run over into a blank last part.
    waiting = deque(_Row(row.lead, row.words.rstrip(), row.cells) for row in _rows(message, short))
    frame = message
    untitled = replace(message, title="")
    if len(message.title) > short:
        waiting.appendleft(_Row(None, message.title))
        frame = untitled
    taken: list[_Row] = []
    while waiting:
        row = waiting.popleft()
        if fits(_holding(frame, [*taken, row])):
            taken.append(row)
            continue
        if taken and fits(_holding(untitled, [row])):
            waiting.appendleft(row)
        elif isinstance(row.lead, tuple):
            facts = Message(message.id, message.kind, blocks=(Facts(tuple(zip(row.lead, row.cells, strict=True))),))
            waiting.extendleft(reversed(list(_rows(facts, short))))
            continue
        elif end := _break(frame, taken, row, fits):
            taken.append(_Row(row.lead, row.words[:end]))
            waiting.appendleft(_Row(row.lead, row.words[end:]))
        elif taken:
            waiting.appendleft(row)
        else:
            # The buttons alone are too much. The platform's refusal gets reported, which leaving some out would not.
            taken = [row, *waiting]
            break
        yield _holding(frame, taken)
        frame, taken = untitled, []
    yield _holding(frame, taken)


def _break(frame: Message, taken: list[_Row], row: _Row, fits: Fits) -> int:
    """How much of the row's words to add to the part: up to a line, a sentence or a word, if one is near."""
    room = bisect_left(
        range(1, min(len(row.words), _LONGEST) + 1),
        True,
        key=lambda end: not fits(_holding(frame, [*taken, _Row(row.lead, row.words[:end])])),
    )
    for gap in ("\n", "。", ". ", " "):
        if (found := row.words.rfind(gap, room // 2, room)) >= 0:
            return found + len(gap)
    return room


def _rows(message: Message, short: int) -> Iterator[_Row]:
    for block in message.blocks:
        match block:
            case Text():
                if block.text.strip():
                    yield _Row(None, block.text)
            case Facts():
                for label, value in block.rows:
                    yield _Row(label, value) if len(label) <= short else _Row(None, f"{label}: {value}")
            case Table():
                yield from (_Row(block.columns, "", cells) for cells in block.rows)
            case Citations():
                for entry in block.entries:
                    lead = replace(entry, snippet="")
                    yield _Row(lead, entry.snippet) if len(lead.plain()) <= short else _Row(None, entry.plain())
            case Steps():
                yield from (_Row(mark, line) for mark, line in block.lines)


def _holding(frame: Message, rows: list[_Row]) -> Message:
    blocks: list[Block] = []
    for _, alike in groupby(rows, key=lambda row: row.lead if row.cells else type(row.lead)):
        run = list(alike)
        match lead := run[0].lead:
            case tuple():
                blocks.append(Table(lead, tuple(row.cells for row in run)))
            case Citation():
                cited = (replace(row.lead, snippet=row.words) for row in run if isinstance(row.lead, Citation))
                blocks.append(Citations(tuple(cited)))
            case Mark():
                blocks.append(Steps(tuple((Mark(str(row.lead)), row.words) for row in run)))
            case str():
                blocks.append(Facts(tuple((str(row.lead), row.words) for row in run)))
            case None:
                blocks += [Text(row.words) for row in run]
    return replace(frame, blocks=tuple(blocks))
