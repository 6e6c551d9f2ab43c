"""`search_knowledge`, which every workspace has. Nothing that needs numpy is imported until it is first used."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.core.json import Json
from sayso.tools.calls import Context
from sayso.tools.contract import Tool
from sayso.tools.files.functions import Function
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source
from sayso.tools.knowledge import audience
from sayso.tools.knowledge.audience import Audiences
from sayso.tools.knowledge.found import Found
from sayso.tools.spec import ToolSpec

if TYPE_CHECKING:
    from sayso.tools.knowledge.library import Library

SEARCH = "search_knowledge"
NO_ENCODER = "none"


class Knowledge:
    def __init__(self, folder: Path, state: Path, audiences: Audiences, encoder: str | None) -> None:
        """With no `encoder` named, the default one is used if it is installed."""
        self.folder = folder
        self.audiences = audiences
        self._state = state
        self._encoder = encoder

    @functools.cached_property
    def library(self) -> "Library":
        from sayso.tools import encoder
        from sayso.tools.knowledge.library import Library

        source = self._encoder or (encoder.DEFAULT if encoder.installed() else NO_ENCODER)
        return Library(self.folder, self._state, self.audiences, None if source == NO_ENCODER else source)

    def is_like(self, other: "Knowledge") -> bool:
        same = (self.audiences, self._state, self._encoder) == (other.audiences, other._state, other._encoder)
        return same and self.folder.resolve() == other.folder.resolve()

    def tool(self, problems: Problems) -> Tool:
        function, source = (
            Function(self._search, SEARCH),
            Source.read(Path(__file__).with_suffix(".yaml"), problems)[SEARCH],
        )
        source.data |= {"input": function.input, "output": function.output}
        return Tool(SEARCH, ToolSpec.model_validate(source.data), source, function)

    def is_restricted(self, found: Json) -> bool:
        """Whether a search's output names a document that is not public. That of a workspace's own search may."""
        if not (isinstance(found, dict) and found.keys() >= {"evidence", "nearest"}):
            return True
        named = (*found["evidence"], *found["nearest"])
        return not all(audience.of(str(each.get("source")), self.audiences).public for each in named)

    async def close(self) -> None:
        if "library" in vars(self):
            await self.library.close()

    async def _search(
        self, question: str, context: Context, about: str = "", folders: list[str] | None = None, wider: bool = False
    ) -> Found:
        return await self.library.search(question, about, folders, wider, context)
