"""A mistake in a workspace."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct


class Place(Struct, frozen=True, order=True, gc=False):
    file: Path
    line: int = 1


class Problem(Struct, frozen=True, order=True):
    place: Place
    text: str
    mend: str


class Mistake(Exception):
    """Raised by code that knows what is wrong but not, unless it says so, where it was written."""

    def __init__(self, text: str, mend: str, place: Place | None = None) -> None:
        super().__init__(f"{text} {mend}")
        self.text = text
        self.mend = mend
        self.place = place


class Problems:
    """Collects every mistake, so that one check reports them all."""

    def __init__(self) -> None:
        self.found: set[Problem] = set()

    def add(self, place: Place, text: str, mend: str) -> None:
        self.found.add(Problem(place, text, mend))

    def note(self, mistakes: Iterable[Mistake], place: Place) -> None:
        for mistake in mistakes:
            self.add(mistake.place or place, mistake.text, mistake.mend)

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Note a Mistake raised in the block, and go on after it."""
        try:
            yield
        except Mistake as mistake:
            self.note([mistake], place)


def choose(wrong: object, known: Iterable[str], otherwise: str = "Remove it.") -> str:
    """The mend for a name that is not among those known."""
    names = sorted(known)
    if close := difflib.get_close_matches(str(wrong).lower(), names, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(names)}." if names else otherwise
