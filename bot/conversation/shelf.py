"""A person's files: those that they sent, and those made for them. The bytes are in their vault and nowhere else."""

import hashlib

from sayso.bot.store.port import Deposit
from sayso.bot.turn import Turn
from sayso.core.json import JsonObject
from sayso.core.messages import File
from sayso.tools.calls import FileGone
from sayso.tools.files.attached import standing_for

FILE = "file/"
"""How a file's key starts. Retention drops one that was sent when the workspace no longer remembers."""


class Shelf:
    def __init__(self, turn: Turn, owner: str) -> None:
        self._turn = turn
        self._owner = owner
        # Kept apart from the turn's commit, which may be on its way to the disk while a function gives a file.
        self._unsaved: dict[str, bytes] = {}
        self._saving: dict[str, bytes] = {}

    def put(self, file: File, prefix: str = "") -> JsonObject:
        id = prefix + hashlib.sha256(file.content).hexdigest()[:32]
        self._unsaved[id] = file.content
        return standing_for(file, id)

    def drop(self, id: str) -> None:
        if not self._unsaved.pop(id, None):
            self._unsaved[id] = b""

    def clear(self) -> None:
        self._unsaved.clear()

    async def open(self, file: JsonObject) -> File:
        id, store = file["id"], self._turn.services.store
        content = self._unsaved.get(id, self._saving.get(id))
        if not (content := await store.reveal(self._owner, FILE + id) if content is None else content):
            raise FileGone
        return File(file["name"], content)

    def save(self) -> None:
        """Add what has changed to the commit that is about to be made."""
        if self._unsaved:
            self._saving, self._unsaved = self._unsaved, {}
            self._turn.pending.vault += [Deposit(self._owner, FILE + id, body) for id, body in self._saving.items()]


class RunFiles:
    """What a run's functions and tools see of the shelf. What they make is dropped when the run ends."""

    def __init__(self, shelf: Shelf, run: str, made: list[str]) -> None:
        self.open = shelf.open
        self._shelf = shelf
        self._run = run
        self._made = made

    def keep(self, file: File) -> JsonObject:
        kept = self._shelf.put(file, f"{self._run}-")
        self._made.append(kept["id"])
        return kept
