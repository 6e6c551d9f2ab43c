"""A BibTeX connector: when the file is fetched, and the one search that its tools make."""

import asyncio
import contextlib
import functools
import hashlib
import os
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import aiohttp
from pydantic import ByteSize, Field

from sayso.core.json import Json, JsonObject
from sayso.tools import schema, threads
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.connectors import contracts
from sayso.tools.connectors.bibtex import index
from sayso.tools.connectors.endpoint import EndpointSpec, Url
from sayso.tools.connectors.http.client import Client, Request
from sayso.tools.connectors.http.probe import probe
from sayso.tools.connectors.http.spec import HttpSpec
from sayso.tools.connectors.http.statuses import failure
from sayso.tools.files.source import Source, Spec, Wait
from sayso.tools.spec import Effect, ToolSpec
from sayso.tools.workers import Worker, WorkError

_FETCH_SECONDS = 900
_RETRY_SECONDS = 600
# A call that finds no index waits for this share of its time limit, and then says that it is not ready.
_PATIENCE = 0.8
_TEXTS = {"type": "array", "items": schema.STRING}
_YEAR = {"type": "integer"}
_ENTRY = schema.record(
    **dict.fromkeys(("kind", "title", "venue", "abstract", "url", "doi", "pages"), schema.STRING),
    authors=_TEXTS,
    year=_YEAR,
)
_CONTRACT = {
    "effect": Effect.READ.value,
    "input": schema.record(words=_TEXTS, first_year=_YEAR, last_year=_YEAR) | {"required": ["words"]},
    "output": schema.record(
        entries={"type": "array", "items": _ENTRY}, fetched={"type": ["string", "null"], "format": "date-time"}
    ),
}


class BibtexSpec(EndpointSpec):
    type: Literal["bibtex"]
    url: Url
    """The file's address. It may be gzipped."""
    folder: str
    """Where its index is kept."""
    refresh: Wait = 30 * 86400
    """How often it is fetched again."""
    max_reply: Annotated[ByteSize, Field(gt=0)] = ByteSize(200_000_000)
    """The largest file that is taken."""


class SearchSpec(Spec):
    most: int = Field(default=20, ge=1, le=200)
    """How many entries to give."""


def build(source: Source) -> "BibtexConnector | None":
    return BibtexConnector(spec, source) if (spec := source.parse(BibtexSpec)) else None


class BibtexConnector:
    kind = "bibtex"

    def __init__(self, spec: BibtexSpec, source: Source) -> None:
        self.spec = spec
        headers = {"Accept": "*/*"} | spec.all_headers
        self._client = Client(HttpSpec(type="http", url=spec.url, headers=headers), spec.trust(source))
        name = hashlib.sha256(spec.url.encode()).hexdigest()[:16]
        self.index = (source["folder"].place.file.parent / spec.folder / f"{name}.db").resolve()
        self._worker = Worker(_FETCH_SECONDS, 1000)
        self._fetching: asyncio.Task[ToolError | None] | None = None
        self._tried = 0.0

    def complete(self, name: str, source: Source) -> Source:
        return source.over(contracts.generated(_CONTRACT, source))

    async def probe(self, context: Context) -> list[str]:
        return await probe(self._client, None, context.now)

    def bind(self, spec: ToolSpec, source: Source) -> "BibtexBinding | None":
        if spec.effect is not Effect.READ:
            source["effect"].report("A BibTeX file can only be read.", "Write `effect: read`.")
        return (
            BibtexBinding(self, search.most, spec.timeout) if (search := source["bibtex"].parse(SearchSpec)) else None
        )

    async def fetched(self, now: datetime, patience: float) -> datetime | None:
        """When the index was made, or None if the first is still being. An old one serves while the next is made."""
        made = self.index.stat().st_mtime if self.index.exists() else None
        idle = self._fetching is None or (self._fetching.done() and now.timestamp() - self._tried > _RETRY_SECONDS)
        if idle and (made is None or now.timestamp() - made > self.spec.refresh):
            self._fetching, self._tried = asyncio.create_task(self._fetch(now)), now.timestamp()
        if made is None and self._fetching:
            await asyncio.wait([self._fetching], timeout=patience)
            if self._fetching.done() and (error := self._fetching.result()):
                raise ToolError(error.code, str(error))
        return datetime.fromtimestamp(self.index.stat().st_mtime, now.tzinfo) if self.index.exists() else None

    async def _fetch(self, now: datetime) -> ToolError | None:
        try:
            self.index.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.index.parent) as scratch:
                await asyncio.wait_for(self._download(file := Path(scratch) / "fetched", now), _FETCH_SECONDS)
                await self._worker.run(index.build, str(file), str(self.index))
            os.utime(self.index, (now.timestamp(), now.timestamp()))
        except ToolError as error:
            return error
        except WorkError as error:
            return ToolError(Code.BAD_OUTPUT, str(error))
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            return ToolError(Code.ERROR, f"the file could not be fetched or kept ({type(error).__name__})")
        finally:
            self._worker.stop()
        return None

    async def _download(self, file: Path, now: datetime) -> None:
        async with self._client.send(Request("GET", self._client.base), _FETCH_SECONDS, redirects=True) as response:
            if response.status != 200:
                raise failure(response.status, response.headers, now, writes=False)
            with file.open("wb") as written:
                async for chunk in response.content.iter_any():
                    written.write(chunk)
                    if written.tell() > self.spec.max_reply:
                        raise ToolError(Code.TOO_LARGE, f"the file is over {self.spec.max_reply:,} bytes")

    async def close(self) -> None:
        if fetching := self._fetching:
            self._fetching = None
            fetching.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await fetching
        await self._client.close()


class BibtexBinding:
    simulated = False

    def __init__(self, connector: BibtexConnector, most: int, seconds: float) -> None:
        self.fingerprint = connector.spec.url
        self._connector = connector
        self._most = most
        self._patience = seconds * _PATIENCE

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        if (fetched := await self._connector.fetched(context.now, self._patience)) is None:
            return {"entries": [], "fetched": None}
        years = (args.get("first_year", 0), args.get("last_year", 9999))
        search = functools.partial(index.search, self._connector.index, args["words"], *years, self._most)
        return {"entries": await threads.call("", search), "fetched": fetched.isoformat()}
