"""A workspace that is read once and lent to test after test, since reading the demo takes longer than most tests."""

import contextlib
import os
import shutil

from sayso.bot.workspace.loading import load
from sayso.tools.knowledge.shelf import scan


class Kept:
    """Each test gets an empty store, and the workspace and its database as they were before the first."""

    def __init__(self, home, write, kind, opening=()):
        """`write` fills a folder, `kind` is the class of the bot, and the `opening` messages create its database."""
        self._write, self._kind, self._opening = write, kind, opening
        self._folder, self._state, self._database = home / "demo", home / "state", home / "demo.db"
        self._files = self._workspace = None

    async def _reset(self):
        if self._files != scan(self._folder):
            shutil.rmtree(self._folder, ignore_errors=True)
            self._write(self._folder)
            self._files = scan(self._folder)
        if self._workspace is None:
            await self._read()
        self._empty()
        if self._opening:
            shutil.copyfile(self._database, self._state / "demo.db")

    def _empty(self):
        """The index of the knowledge stays. It is kept by the documents' content."""
        self._state.mkdir(mode=0o700, exist_ok=True)
        for path in set(self._state.iterdir()) - {self._state / "knowledge"}:
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    async def _read(self):
        self._workspace = load(self._folder, self._state, os.environ)
        if self._opening:
            async with self._bot() as bot:
                for user, text in self._opening:
                    assert (await bot.say(user, text)).status == "done"
            shutil.copyfile(self._state / "demo.db", self._database)

    @contextlib.asynccontextmanager
    async def _bot(self, **options):
        workspace = self._workspace
        before = [(part, dict(vars(part))) for part in (workspace, *workspace.tools.values())]
        try:
            async with self._kind(self._folder, self._state, workspace=workspace, **options) as bot:
                yield bot
        finally:
            for part, fields in before:
                vars(part).update(fields)

    @contextlib.asynccontextmanager
    async def lent(self, request, **options):
        """A test that has a folder or patches of its own gets a workspace and a store in `tmp_path`, read afresh."""
        if {"tmp_path", "monkeypatch"}.intersection(request.fixturenames):
            own = request.getfixturevalue("tmp_path")
            if "demo" in request.fixturenames:
                request.getfixturevalue("demo")
            else:
                self._write(own / "demo")
            async with self._kind(own / "demo", own / "state", **options) as bot:
                yield bot
            return
        await self._reset()
        async with self._bot(**options) as bot:
            yield bot
