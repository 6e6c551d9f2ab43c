"""What a report is read from."""

import functools
from dataclasses import dataclass
from pathlib import Path

from sayso.bot.runs.veiling import Veiling
from sayso.bot.store.port import Reader
from sayso.bot.workspace.workspace import Workspace


class Refusal(Exception):
    """The text says why, for the person who asked."""


@dataclass(frozen=True)
class Sources:
    """It holds nothing open, so make one for each request."""

    workspace: Workspace
    store: Reader
    state: Path
    """The folder for the index."""
    now: float
    language: str = "en"
    """The reader's."""

    def worded(self, en: str, zh: str) -> str:
        return zh if self.language == "zh" else en

    def refusal(self, en: str, zh: str) -> Refusal:
        return Refusal(self.worded(en, zh))

    @functools.cached_property
    def veiling(self) -> Veiling:
        return Veiling(self.workspace)

    async def words(self, person: str, message: str) -> str:
        """A message as it was written, which is yet to be veiled. Empty once it is erased."""
        kept = await self.store.reveal(person, message) if message else None
        return (kept or b"").decode()
