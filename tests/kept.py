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
        self._home, self._write, self._kind, self._opening = home, write, kind, opening
        self._folder, self._state, self._database = home / "demo", home / "state", home / "demo.db"
        self._read_from = None

    def _sources(self):
        return scan(self._folder), {name: value for name, value in os.environ.items() if "PYTEST" not in name}

    async def _read(self):
        shutil.rmtree(self._home)
        self._write(self._folder)
        self._workspace = load(self._folder, self._state, os.environ)
        if self._opening:
            async with self._bot() as bot:
                for user, text in self._opening:
                    assert (await bot.say(user, text)).status == "done"
            shutil.copyfile(self._state / "demo.db", self._database)
        self._read_from = self._sources()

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
        """A test that has a folder of its own gets the workspace and the store in that, read afresh."""
        if "tmp_path" in request.fixturenames:
            own = request.getfixturevalue("tmp_path")
            if "demo" in request.fixturenames:
                request.getfixturevalue("demo")
            else:
                self._write(own / "demo")
            async with self._kind(own / "demo", own / "state", **options) as bot:
                yield bot
            return
        if self._read_from != self._sources():
            await self._read()
        shutil.rmtree(self._state, ignore_errors=True)
        self._state.mkdir(mode=0o700)
        if self._opening:
            shutil.copyfile(self._database, self._state / "demo.db")
        async with self._bot(**options) as bot:
            yield bot
