import contextlib

import pytest

from tests.bot.store.conftest import join, wire
from tests.harness import Bot
from tests.standins.recorder import Recorder

__all__ = ["join", "wire"]

PEOPLE = ("clerk", "clerk2", "clerk3", "clerk4")


def told(chat, account, words):
    return [part for part in chat.seen(account) if words in part.plain()]


def add(shop, file, text):
    with (shop.folder / file).open("a", encoding="utf-8") as opened:
        opened.write(text)


@pytest.fixture
def chat(shop):
    """Everybody's account is their id. Tickets go to the chat ops."""
    rows = [f"{each},clerk,{each}" for each in PEOPLE]
    (shop.folder / "people.csv").write_text("\n".join(["id,roles,slack", "lead,lead;clerk,lead", *rows]))
    settings = shop.folder / "sayso.yaml"
    settings.write_text(settings.read_text().replace("local: finance", "slack: ops"))
    return Recorder()


@pytest.fixture
async def start(shop, tmp_path):
    """Starts a bot with these adapters: on SQLite, or as one more replica on the Redis at `url`."""
    async with contextlib.AsyncExitStack() as stack:
        bots = []

        async def start(*adapters, url=None, paced=False):
            state, environment = tmp_path / f"state{len(bots)}", {"SAYSO_STORE": url} if url else {}
            bots.append(Bot(shop.folder, state, environment=environment, others=adapters, paced=paced))
            return await stack.enter_async_context(bots[-1])

        yield start
