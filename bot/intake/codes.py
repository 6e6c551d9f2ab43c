"""A card's short code, with which a typed word counts as a press of its button."""

import hashlib
import re
import unicodedata

# No vowels, so that it spells no word, and no sign that looks like another.
_DIGITS, _LETTERS = "23456789", "BCDFGHJKMNPQRSTVWXZ"
_PLACES = (_DIGITS, _DIGITS, _LETTERS, _LETTERS, _LETTERS, _LETTERS)
_TYPED = re.compile(
    r"[\s\"'“「`*]*(?:(confirm|approve|yes|ok|确认|確認|同意|批准)|reject|deny|no|拒[绝絕]|驳回|駁回|不同意)[\s:#]*"
    r"([0-9]{2}[a-z]{4})(?:\s+(?:as\s+)?([\w-]+))?[\s.。!\"'”」`*]*",
    re.IGNORECASE,
)
_LONGEST = 80
CONFIRM, REJECT = "confirm", "reject"


def code_of(card: str) -> str:
    return "".join(
        signs[byte % len(signs)]
        for signs, byte in zip(_PLACES, hashlib.blake2s(card.encode(), digest_size=6).digest(), strict=True)
    )


def typed_press(text: str) -> tuple[str, str] | None:
    """The code and the button, if the text is nothing else. A word after the code names one of several buttons."""
    match = len(text) <= _LONGEST and _TYPED.fullmatch(unicodedata.normalize("NFKC", text))
    if not match or (match[3] and not match[1]):
        return None
    return match[2].upper(), f"{CONFIRM}:{match[3].casefold()}" if match[3] else CONFIRM if match[1] else REJECT
