"""What a report is read from."""

from dataclasses import dataclass
from pathlib import Path

from sayso.bot.store.port import Reader
from sayso.bot.workspace.workspace import Workspace
from sayso.tools.masking import mask

LONGEST_MESSAGE = 1000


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

    def veiled(self, text: str) -> str:
        """For text that has not been through the journal."""
        return mask(self.workspace.secrets.scrub(text))

    async def words(self, person: str, message: str) -> str | None:
        """A message from its writer's vault. None once it is erased."""
        kept = await self.store.reveal(person, message) if message else None
        return self.veiled(kept.decode())[:LONGEST_MESSAGE] if kept else None
