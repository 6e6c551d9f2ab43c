"""What people made of answers, and the questions that got none. The words are in the asker's vault."""

from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct

from sayso.agents.parser.text import normalise
from sayso.bot.mail import Request
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Deposit, Put, Reader
from sayso.bot.turn import Turn, encode

SUBJECT = "answered/"
"""How the subject of an answer's buttons starts, and the key of what they need."""
UNANSWERED = "unanswered"
_BY_TIME = "rating"


class Reaction(Struct, frozen=True, omit_defaults=True):
    """What a press of one button leads to."""

    feedback: str = ""
    request: Request | None = None
    say: str = ""
    human: bool = False
    cards: list[str] = []
    """Those that it confirms."""


class Answered(Struct, frozen=True):
    intent: str
    question: str
    sources: list[str]
    """What the answer cited."""
    team: str | None
    reactions: dict[str, Reaction]
    version: str = ""


class Rating(Struct):
    run: str
    asker: str
    feedback: str
    person: str = ""
    """Who gave it. Empty for the bot's own UNANSWERED."""
    at: float = 0


def gist(question: str) -> str:
    """The same for questions that count as one."""
    return normalise(question).casefold().rstrip("?.!。 ")


def keep(turn: Turn, asker: str, run: str, answered: Answered) -> None:
    turn.pending.vault.append(Deposit(asker, SUBJECT + run, encode(answered)))


async def recall(store: Reader, asker: str, run: str) -> Answered | None:
    """None once the asker has been forgotten."""
    kept = await store.reveal(asker, SUBJECT + run)
    return msgspec.json.decode(kept, type=Answered) if kept else None


def note(turn: Turn, rating: Rating) -> None:
    """Pressing a button again changes only the time."""
    rating.at = turn.services.clock.now()
    key = _key(rating)
    turn.pending.puts = [put for put in turn.pending.puts if put.key != key]
    turn.pending.puts.append(Put(key, encode(rating), terms=((_BY_TIME, f"{rating.at:017.3f}"),)))


async def is_repeated(turn: Turn, rating: Rating) -> bool:
    key = _key(rating)
    return any(put.key == key for put in turn.pending.puts) or await turn.services.store.get(key) is not None


def _key(rating: Rating) -> str:
    return f"rating/{rating.run}/{rating.feedback}/{rating.person}"


async def newest_first(store: Reader, since: float) -> AsyncIterator[Rating]:
    async for record in scan_all(store, _BY_TIME, reverse=True):
        if (rating := msgspec.json.decode(record.body, type=Rating)).at < since:
            return
        yield rating
