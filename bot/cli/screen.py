"""How messages look in a terminal."""

import re

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text as Styled

from sayso.core.messages import Block, Citations, Facts, Kind, Mark, Message, Steps, Style, Table, Text

WIDEST = 100

_BORDERS = {Kind.CARD: "yellow", Kind.TICKET: "magenta", Kind.ANSWER: "cyan"}
MARKS = {Mark.DONE: "green", Mark.FAILED: "red", Mark.UNKNOWN: "yellow", Mark.WAITING: "yellow"}
_BUTTONS = {Style.PRIMARY: "bold black on green", Style.DANGER: "bold white on red"}
# A terminal would obey these, whoever wrote them.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def styled(text: str, style: str = "") -> Styled:
    return Styled(_CONTROL.sub("\ufffd", text), style)


def draw(message: Message) -> RenderableType:
    parts: list[RenderableType] = [styled(message.title, "bold")] if message.title else []
    parts += map(_block, message.blocks)
    if message.buttons:
        faces = (
            styled(f" {n} {button.label} ", _BUTTONS.get(button.style, "reverse"))
            for n, button in enumerate(message.buttons, 1)
        )
        gap = "\n" if any(button.style is Style.CHOICE for button in message.buttons) else "  "
        parts += [Styled(), Styled(gap).join(faces)]
    if message.kind in _BORDERS:
        return Panel(Group(*parts), border_style=_BORDERS[message.kind], expand=False)
    return Padding(Group(*parts), (0, 2), expand=False)


def _block(block: Block) -> RenderableType:
    match block:
        case Text():
            return styled(block.text)
        case Steps():
            lines = (Styled.assemble((f"{mark} ", MARKS[mark]), styled(line, "dim")) for mark, line in block.lines)
            return Styled("\n").join(lines)
        case Facts():
            table = Grid.grid(padding=(0, 2))
            table.add_column(style="cyan", no_wrap=True)
            table.add_column(overflow="fold")
            for label, value in block.rows:
                table.add_row(styled(label), styled(value))
            return Padding(table, (1, 0, 0, 0))
        case Table():
            table = Grid(box=None, header_style="cyan", padding=(0, 2, 0, 0))
            for column in block.columns:
                table.add_column(styled(column), overflow="fold")
            for row in block.rows:
                table.add_row(*map(styled, row))
            return Padding(table, (1, 0, 0, 0))
        case Citations():
            return Padding(styled(block.plain(), "dim"), (1, 0, 0, 0))
