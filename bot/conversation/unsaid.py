"""Keeps a person's own words out of the journal, wherever a flow has passed them on."""

import re

import msgspec

from sayso.bot.journal import Called, Carded, Event, Intended, Rested
from sayso.core.json import Json
from sayso.tools.calls import Ok
from sayso.tools.schema import MASK

# Shorter words are hidden only where they are the whole of a value, or "a" would blot out every text.
_SHORTEST_WHOLE = 6
# In bytes. A shorter part of a message is more likely a setting, which the journal needs, as it does an id.
_SHORTEST_PART = 12
_ID = re.compile(r"[\w#.:/+-]*\d[\w#.:/+-]*", re.ASCII)


def without(value: Json, words: list[str], *, listed: bool = False) -> Json:
    """Also hides a part of the words that a function has cut out, and a list of single ones."""
    if isinstance(value, str):
        telling = (listed and value.isalpha()) or (
            len(value.encode(errors="replace")) >= _SHORTEST_PART and not _ID.fullmatch(value)
        )
        for each in words:
            if value == each or (telling and value.casefold() in each.casefold()):
                return MASK
            value = value.replace(each, MASK) if len(each) >= _SHORTEST_WHOLE else value
        return value
    if isinstance(value, msgspec.Raw):
        return without(msgspec.json.decode(value), words)
    if isinstance(value, dict):
        return {name: without(part, words) for name, part in value.items()}
    return [without(each, words, listed=True) for each in value] if isinstance(value, list | tuple) else value


def hide(event: Event, words: list[str]) -> None:
    event.human_readable_trace = without(event.human_readable_trace, words)
    if isinstance(event, Called | Carded | Intended):
        event.args = without(event.args, words)
    if isinstance(event, Called):
        field = "output" if isinstance(event.outcome, Ok) else "detail"
        event.outcome = msgspec.structs.replace(event.outcome, **{field: without(getattr(event.outcome, field), words)})
    if isinstance(event, Rested):
        event.slots = without(event.slots, words)
