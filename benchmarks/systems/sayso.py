"""sayso, running the workspace beside this folder with nothing switched off.

A task is a message into the inbox, a card out of the outbox, a second person's click into the inbox, and the
answer out of the outbox. Every input and output is checked, every call is journalled, and the log is written.
"""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks import CHECKOUT, workload
from benchmarks.systems import System
from sayso.adapters.local.adapter import LocalAdapter
from sayso.bot.clock import MovableClock
from sayso.bot.runtime import running
from sayso.bot.workspace.loading import load
from sayso.core.messages import Chat, Kind, Message


@asynccontextmanager
async def system(folder: Path, server: str) -> AsyncIterator[System]:
    inboxes: dict[str, asyncio.Future[Message]] = {}

    def show(chat: Chat, message: Message) -> None:
        awaited = message.kind is not Kind.TRACE and (message.buttons or message.kind is not Kind.CARD)
        if awaited and (inbox := inboxes.pop(chat.id, None)):
            inbox.set_result(message)

    adapter, loop = LocalAdapter(show), asyncio.get_running_loop()
    free: list[Chat] = []
    cards: dict[int, tuple[Chat, str]] = {}

    async def request(n: int) -> None:
        chat = free.pop() if free else adapter.group(f"line-{n}")
        reply = inboxes[chat.id] = loop.create_future()
        await adapter.say("technician", workload.message(n), chat)
        cards[n] = chat, (await reply).id

    async def click(n: int) -> None:
        chat, card = cards[n]
        reply = inboxes.setdefault(chat.id, loop.create_future())
        await adapter.click("supervisor", card, "confirm", chat)
        if f"WO-M{n} " not in (answer := (await reply).plain()):
            raise RuntimeError(f"task {n} ended with: {answer}")
        if cards.pop(n, None):
            free.append(chat)

    async def recover(_: int) -> None:
        """The start has resumed it. The clock is moved past every wait that might end in another attempt."""
        for _ in range(60):
            await runtime.idle()
            clock.advance_to(clock.now() + 60)
            await runtime.fire_due()

    clock, environment = MovableClock(), {**os.environ, "SAYSO_STORE": server}
    workspace = load(CHECKOUT / "benchmarks" / "workspace", folder, environment)
    with (folder / "sayso.log").open("ab") as log:
        async with running(workspace, folder, clock, [adapter], log, environment) as runtime:
            yield System(request, click, recover)
