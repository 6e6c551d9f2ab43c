"""Buttons as an inline keyboard, and a press read back."""

import hashlib
import json

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup
from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size

from sayso.adapters.telegram.render import PHONE_WIDTH, cleaned
from sayso.core.adapter import Host
from sayso.core.messages import Button, Message, Style, Text

_BUTTON_SECONDS = 366 * 24 * 3600
_DATA_BYTES = 64
_MOST_IN_A_ROW = 3
_PADDING = 4


def spelt_out(message: Message) -> Message:
    """Telegram's apps cut a label that is wider than its button, so such options are listed in the text, by number."""
    if not any(map(_too_wide, message.buttons)):
        return message
    lines: list[str] = []
    buttons = []
    for button in message.buttons:
        if button.style is Style.CHOICE or _too_wide(button):
            lines.append(f"{len(lines) + 1}. {button.label}")
            label = " ".join(lines[-1].split())
            short = label if cell_len(label) <= PHONE_WIDTH else set_cell_size(label, PHONE_WIDTH - 1).rstrip() + "…"
            button = replace(button, label=short)
        buttons.append(button)
    return replace(message, blocks=(*message.blocks, Text("\n".join(lines))), buttons=tuple(buttons))


async def markup(host: Host, part: Message) -> InlineKeyboardMarkup | None:
    rows: list[list[Button]] = []
    for button in part.buttons:
        if rows and _share_a_row([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    keys = [[await _key(host, part.id, button) for button in row] for row in rows]
    return InlineKeyboardMarkup(inline_keyboard=keys) if keys else None


async def pressed(host: Host, data: str) -> tuple[str, str]:
    """The ids of the message and the button. The first is empty if the button is not one of ours."""
    if "|" in data:
        message, _, button = data.partition("|")
    else:
        message, button = json.loads(await host.recall(f"button/{data}") or "null") or ("", data)
    return message, button


async def _key(host: Host, message: str, button: Button) -> InlineKeyboardButton:
    data = f"{message}|{button.id}"
    # Telegram tidies control characters out of what it is given.
    if "|" in message or not data.isprintable() or len(data.encode()) > _DATA_BYTES:
        ids = json.dumps([message, button.id])
        data = hashlib.blake2b(ids.encode(), digest_size=16).hexdigest()
        await host.remember(f"button/{data}", ids, _BUTTON_SECONDS)
    style = button.style.value if button.style in (Style.PRIMARY, Style.DANGER) else None
    return InlineKeyboardButton(text=cleaned(button.label).strip() or "…", callback_data=data, style=style)


def _too_wide(button: Button) -> bool:
    return cell_len(button.label) > PHONE_WIDTH or "\n" in button.label


def _share_a_row(buttons: list[Button]) -> bool:
    """The buttons of a row are equally wide."""
    room = (PHONE_WIDTH + _PADDING) // len(buttons) - _PADDING
    return len(buttons) <= _MOST_IN_A_ROW and all(cell_len(button.label) <= room for button in buttons)
