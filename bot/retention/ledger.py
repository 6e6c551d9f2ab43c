"""What retention has noted: how much time has passed, and how far the store and the chain had come at each point.

Nothing is judged old by its date. The ledger counts time in small steps, each with a limit, and notes the store's
serial as it goes. What was written by then is at least as old as the time counted since, wherever the clock jumps.
"""

from itertools import pairwise

import msgspec
from msgspec import Struct

from sayso.bot.audit.chain import Link
from sayso.bot.store.port import Reader

KEY = "keeper"


class Milestone(Struct, frozen=True):
    age: float
    serial: int
    clock: float
    link: Link


class Ledger(Struct):
    age: float = 0
    """The time that has been counted."""
    looked: float | None = None
    """The clock, when it was last counted."""
    milestones: list[Milestone] = []
    base: Link = Link()
    """Up to here the chain is only in the archives."""
    tip: Link = Link()
    """Up to here it is sealed: a change to the journal would show."""
    flows: dict[str, int] = {}
    """By version, the last entry of the journal that names it."""
    swept: tuple[int, int, int] = (0, 0, 0)
    """The serials and the base that the last whole sweep went by."""

    def count(self, now: float, most: float) -> None:
        """A step back is counted too, so that a clock which jumps to and fro gains nothing."""
        if self.looked is not None:
            self.age += max(-most, min(most, now - self.looked))
        self.looked = now

    def older_than(self, seconds: float) -> Milestone | None:
        return next((each for each in reversed(self.milestones) if each.age <= self.age - seconds), None)

    def stretches(self) -> list[tuple[Link, Link]]:
        """The parts of the chain that are closed and still in the journal. Each has an archive."""
        links = [self.base, *(each.link for each in self.milestones if each.link.line > self.base.line)]
        return [(start, end) for start, end in pairwise(links) if end.line > start.line]


async def read(store: Reader) -> Ledger:
    record = await store.get(KEY)
    return msgspec.json.decode(record.body, type=Ledger) if record else Ledger()
