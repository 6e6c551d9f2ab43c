"""Writes a store with unfinished work of each kind, for later versions to finish.

    python -m tests.bot.store.freeze tests/bot/store/NAME

The folder must hold a copy of `first/workspace`, without its books.txt, and nothing else. What is there is never
written again: a version that stores something new adds a folder, and test_frozen.py takes each.
"""

import asyncio
import contextlib
import json
import sqlite3
import sys
import tempfile
from pathlib import Path

from sayso.bot.retention import ledger
from sayso.bot.store.transfer import carrying
from tests.harness import Bot, cards

DAY = 86400


async def leave_work(bot):
    async def card(person, text):
        return cards(await bot.say(person, text, chat="floor"))[0].id

    def ticket(report):
        return next(each.id for each in report.messages if each.kind == "ticket" and each.buttons)

    done = await card("ann", "refund W1")
    for lead in ("lead", "lead2"):
        await bot.click(lead, "confirm", done)
    await bot.say("ann", "remember my order is W7")
    await bot.advance(DAY)
    left = {"half approved": await card("ann", "refund W2"), "to expire": await card("bob", "refund W3")}
    await bot.click("lead", "confirm", left["half approved"])
    left["unknown"] = ticket(await bot.click("lead", "confirm", await card("cai", "wire W4")))
    left["handover"] = ticket(await bot.say("dee", "talk to a person"))
    assert (await bot.say("eve", "refund")).status == "asking"
    left["sealed"] = (await ledger.read(bot.services.store)).tip.hash
    await bot.driver.runtime.stop()
    await bot.driver.adapter.say("bob", "refund W5", None)
    return left


async def freeze(folder):
    assert [path.name for path in folder.iterdir()] == ["workspace"]
    with tempfile.TemporaryDirectory() as state:
        # Leaving by an error drains nothing, so the last message stays unread.
        with contextlib.suppress(InterruptedError):
            async with Bot(folder / "workspace", Path(state)) as bot:
                (folder / "left.json").write_text(json.dumps(await leave_work(bot), indent=2) + "\n")
                raise InterruptedError
        with (folder / "backup.jsonl.gz").open("wb") as file:
            await carrying.back_up(carrying.site_of(Path(state), {}), file)
        with contextlib.closing(sqlite3.connect(Path(state, "sayso.db"))) as db:
            db.execute("VACUUM INTO ?", (str(folder / "sayso.db"),))


if __name__ == "__main__":
    asyncio.run(freeze(Path(sys.argv[1]).resolve()))
