"""Chatting as any of the demo's people. It needs the local adapter, which a server never has."""

import functools
import secrets
import tempfile
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta, Struct

from sayso.bot.console import wire
from sayso.bot.console.transcript import Transcript
from sayso.bot.console.wire import Refusal
from sayso.bot.driver import Driver, Line
from sayso.bot.suggestions import examples
from sayso.bot.workspace.demo import DEMO, is_only_a_demo
from sayso.core.adapter import LARGEST_FILE
from sayso.core.messages import Chat
from sayso.core.people import Person
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source

_POLL_SECONDS = 20
_MOST_FILES = 20
_LONGEST_NAME = 200

_Name = Annotated[str, Meta(pattern=r"^[\w-]*$", max_length=64)]


class _Act(Struct, kw_only=True, forbid_unknown_fields=True):
    person: Annotated[_Name, Meta(min_length=1)]
    group: _Name = ""
    thread: _Name = ""


class _Words(_Act):
    text: str = ""
    files: Annotated[list[str], Meta(max_length=_MOST_FILES)] = []
    """As `upload` named them."""


class _Press(_Act):
    message: str
    button: str


class _Wait(Struct):
    seconds: Annotated[int, Meta(gt=0, le=86400)]


class _Following(Struct):
    after: int = 0
    start: str = ""


class Playground:
    def __init__(self, driver: Driver, transcript: Transcript, state: Path) -> None:
        self._driver = driver
        self._services = driver.runtime.services
        self._state = state
        self._start = secrets.token_hex(4)
        """Tells a page that the demo has been started again."""
        self._uploads: dict[str, Path] = {}
        self._transcript = transcript

    def routes(self) -> list[web.RouteDef]:
        routes: list[tuple[str, str, Handler]] = [
            ("GET", "", self._stage),
            ("GET", "/posts", self._posts),
            ("GET", r"/files/{post}/{index:\d{1,3}}", self._download),
            ("POST", "/upload", self._upload),
            ("POST", "/say", self._say),
            ("POST", "/press", self._press),
            ("POST", "/wait", self._wait),
        ]
        return [
            web.route(method, f"/api/playground{path}", functools.partial(self._if_a_demo, handler))
            for method, path, handler in routes
        ]

    async def _if_a_demo(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        """The demo's copy can be edited while it runs."""
        if not is_only_a_demo(self._services.workspace.folder):
            raise Refusal(404, "not_the_demo")
        return await handler(request)

    async def _stage(self, request: web.Request) -> web.Response:
        workspace = self._services.workspace
        scenes = Source.read(DEMO / "playground.yaml", Problems()).data
        people = [*workspace.people, workspace.people.by_id("stranger")]
        return wire.reply({"people": list(map(self._introduce, people)), "largest": LARGEST_FILE} | scenes)

    def _introduce(self, person: Person) -> dict[str, object]:
        agents = [agent for agent in self._services.workspace.agents.values() if agent.admits(person)]
        return {
            "id": person.id,
            "name": person.name,
            "chat": self._driver.adapter.direct(person.id).id,
            "examples": {language: examples(agents, language) for language in wire.LANGUAGES},
        }

    async def _posts(self, request: web.Request) -> web.Response:
        following = wire.query(request, _Following)
        after = following.after if following.start == self._start else -1
        posts = await self._transcript.since(after, _POLL_SECONDS)
        now, revision = self._services.clock.now(), self._transcript.revision
        return wire.reply({"start": self._start, "revision": revision, "now": now, "posts": posts})

    async def _download(self, request: web.Request) -> web.Response:
        file = self._transcript.file(request.match_info["post"], int(request.match_info["index"]))
        if file is None:
            raise Refusal(404, "not_found")
        if file.is_image:
            return web.Response(
                body=file.content, content_type="image/png" if file.content[0] == 0x89 else "image/jpeg"
            )
        return web.Response(
            body=file.content,
            content_type="application/octet-stream",
            headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"},
        )

    async def _upload(self, request: web.Request) -> web.Response:
        content = await request.clone(client_max_size=LARGEST_FILE + 1).read()
        name = request.query.get("name", "").replace("/", "_").replace("\0", "").lstrip(".")
        (folder := self._state / "uploads").mkdir(exist_ok=True)
        path = Path(tempfile.mkdtemp(dir=folder), name.encode()[-_LONGEST_NAME:].decode(errors="ignore") or "file")
        path.write_bytes(content)
        self._uploads[path.parent.name] = path
        return wire.reply(path.parent.name)

    def _chat(self, act: _Act) -> Chat:
        adapter = self._driver.adapter
        return adapter.thread(adapter.group(act.group) if act.group else adapter.direct(act.person), act.thread)

    async def _say(self, request: web.Request) -> web.Response:
        words = await wire.body(request, _Words)
        if not (words.text.strip() or words.files) or not self._uploads.keys() >= set(words.files):
            raise Refusal(400, "bad_request", "A message needs words, or files that have been uploaded.")
        files = [self._uploads[each] for each in words.files]
        await self._driver.adapter.say(words.person, words.text, self._chat(words), files)
        return wire.reply()

    async def _press(self, request: web.Request) -> web.Response:
        press = await wire.body(request, _Press)
        await self._driver.adapter.click(press.person, press.message, press.button, self._chat(press))
        return wire.reply()

    async def _wait(self, request: web.Request) -> web.Response:
        await self._driver.send(Line(advance=(await wire.body(request, _Wait)).seconds))
        return wire.reply(self._services.clock.now())
