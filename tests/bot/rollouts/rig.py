"""A bot that follows its workspace's folder, as `sayso serve` does."""

import os

from sayso.bot.rollouts import reloading, replay, sandbox, status, trial
from sayso.bot.workspace.loading import load
from tests.harness import Bot, edit

AGENT, TOOLS, CODE = "agents/shop/agent.yaml", "tools/shop.yaml", "tools/shop.py"


class Served(Bot):
    async def __aenter__(self):
        await super().__aenter__()
        following = reloading.following(self.driver.runtime, self.folder, self.state, os.environ)
        self.reloader = await self._stack.enter_async_context(following)
        await self.driver.runtime.idle()
        return self

    async def reload(self):
        """Without waiting for the next look at the files. Gives what the bot then said."""
        await self.reloader.reload()
        return await self.advance()

    async def rewrite(self, file, old, new):
        edit(self.folder / file, old, new)
        return await self.reload()

    def propose(self, kind, file, old, new):
        copy = self.folder / kind / file
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not copy.exists():
            copy.write_bytes((self.folder / file).read_bytes())
        edit(copy, old, new)

    def share(self, written):
        with (self.folder / "sayso.yaml").open("a") as settings:
            settings.write(f"canary: {written}\n")

    async def status(self):
        await self.driver.runtime.idle()
        return await status.read(self.services.store)


def chats(count, *, chosen, share=0.5, person="clerk"):
    """Groups in which the person's conversation is, or is not, within the share."""
    names = (f"g{number}" for number in range(1000))
    return [name for name in names if trial.is_chosen(f"conversation/{person}/local/{name}", share) == chosen][:count]


async def replayed(bot, tmp_path):
    """Each recorded turn, on the bot's folder as it is now."""
    workspace = load(bot.folder, tmp_path / "scratch", os.environ)
    sandbox.disconnect(workspace)
    return [each async for each in replay.everything(workspace, bot.services.store, 0)]


def changes(played):
    return [(each.aspect, each.before, each.after) for turn in played for each in turn.changes]
