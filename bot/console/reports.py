"""The data of the pages on runs. Nothing here speaks to a chat, a card or a tool: an action writes a file or a mark."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from sayso.bot.console import wire
from sayso.bot.monitoring import findings
from sayso.bot.runs import grouping, questions, scripting, searching, showing, teaching, waiting
from sayso.bot.runs.shapes import Query, Written
from sayso.bot.runs.sources import Sources
from sayso.bot.services import Services

MOST_ROWS = 200


class _Looking(Struct):
    days: Annotated[int, Meta(ge=1, le=366)] = 30


class _Lesson(Struct, forbid_unknown_fields=True):
    id: str
    intent: str
    text: str | None = None


class Reports:
    def __init__(self, services: Services, state: Path) -> None:
        self._services = services
        self._state = state

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/runs", self._search),
            web.get("/api/runs/{id}", self._run),
            web.post("/api/runs/{id}/test", self._make_test),
            web.get("/api/waiting", self._waiting),
            web.get("/api/findings", self._findings),
            web.post("/api/findings/{id:[0-9a-f]{32}}/fixed", self._mark_fixed),
            web.post("/api/examples", self._teach),
        ]

    def _sources(self, request: web.Request) -> Sources:
        services, language = self._services, "zh" if request.headers.get("Accept-Language") == "zh" else "en"
        return Sources(services.workspace, services.store, self._state, services.clock.now(), language)

    async def _search(self, request: web.Request) -> web.Response:
        return wire.reply(await searching.search(self._sources(request), wire.query(request, Query)))

    async def _run(self, request: web.Request) -> web.Response:
        return wire.reply(await showing.show(self._sources(request), request.match_info["id"]))

    async def _waiting(self, request: web.Request) -> web.Response:
        found = await waiting.waiting(self._sources(request))
        lists = {name: _first(getattr(found, name)) for name in found.__struct_fields__}
        return wire.reply({"now": self._services.clock.now() // 60 * 60, **lists})

    async def _findings(self, request: web.Request) -> web.Response:
        looking, sources = wire.query(request, _Looking), self._sources(request)
        since = sources.now - 86400 * looking.days
        return wire.reply(
            {
                "findings": _first(await grouping.findings(sources, since)),
                "questions": _first(await questions.questions(sources, since)),
                "intents": teaching.intents(sources.workspace),
            }
        )

    async def _mark_fixed(self, request: web.Request) -> web.Response:
        await findings.mark_fixed(self._services, request.match_info["id"])
        self._services.log.info("console marked a finding", finding=request.match_info["id"], address=request.remote)
        return wire.reply()

    async def _teach(self, request: web.Request) -> web.Response:
        lesson = await wire.body(request, _Lesson)
        written = await teaching.teach(self._sources(request), lesson.id, lesson.intent, lesson.text)
        return self._wrote(request, written)

    async def _make_test(self, request: web.Request) -> web.Response:
        return self._wrote(request, await scripting.make_test(self._sources(request), request.match_info["id"]))

    def _wrote(self, request: web.Request, written: Written) -> web.Response:
        if not written.problem:
            self._services.log.info("console wrote to the workspace", file=written.file, address=request.remote)
        return wire.reply(written)


def _first(rows: Sequence[object]) -> dict[str, object]:
    return {"rows": rows[:MOST_ROWS], "total": len(rows)}
