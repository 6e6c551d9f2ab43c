"""Finding each row of a log once, by asking again and again for periods that overlap."""

import zlib
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

LATE_SECONDS = 600
"""A row may be stored this long after its time, and is still found."""
# Rows are remembered for longer than they are asked for, in case the clock is set back.
_REMEMBERED_SECONDS = 2 * 3600


class Place(Struct, array_like=True):
    """It is to be committed together with whatever is done about the rows."""

    floor: float
    """Every row from here on that has been found is in `seen`."""
    read: float
    seen: list[tuple[float, int]] = []

    def since(self, now: float) -> float:
        """Where the next period starts."""
        if now < self.floor:
            self.floor, self.read = now, now
        return max(self.floor, min(self.read, now) - LATE_SECONDS)

    def unseen(self, rows: Sequence[tuple[float, bytes]]) -> list[int]:
        """The positions of the new ones among rows, each a time and what tells it apart. Twins are counted."""
        seen, found = Counter(self.seen), []
        for index, (at, identity) in enumerate(rows):
            if seen[mark := (at, zlib.crc32(identity))]:
                seen[mark] -= 1
            elif at >= self.floor:
                self.seen.append(mark)
                found.append(index)
        return found

    def move_to(self, now: float) -> None:
        """All up to now has been read."""
        self.read, self.floor = now, max(self.floor, now - _REMEMBERED_SECONDS)
        self.seen = [mark for mark in self.seen if mark[0] >= self.floor]
