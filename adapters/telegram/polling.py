"""Long polling. Asking for a higher offset is what acknowledges an update, so it moves only past what is on disk."""

import asyncio
import time
from collections import defaultdict
from typing import Any

from aiogram.methods import GetUpdates

from sayso.adapters.telegram import TOKEN_MEND
from sayso.adapters.telegram.api import CALL_SECONDS, Api
from sayso.adapters.telegram.failures import BadToken, Contested, Failure
from sayso.adapters.telegram.updates import Updates
from sayso.adapters.telegram.wire import UPDATE_KINDS, Update
from sayso.core.adapter import Host, RetryLater, StoreAway

POLL_SECONDS = 25
FIRST_PAUSE = 0.25

_TRANSPORT = "polling"
_LONGEST_PAUSE = 30
_STORE_PAUSE = 1
_FAILURES_TO_BE_DOWN = 3
_SHORTEST_IDLE_POLL = 0.1


class Poller:
    def __init__(self, host: Host, api: Api, updates: Updates) -> None:
        self._host = host
        self._api = api
        self._updates = updates
        self._offset: int | None = None

    async def run(self) -> None:
        """Telegram allows one poller a token, so the other replicas stand by."""
        await self._host.keep(_TRANSPORT, self._run)

    async def _run(self) -> None:
        self._offset = None
        try:
            await self._keep_polling()
        finally:
            self._host.health(_TRANSPORT, None)

    async def _keep_polling(self) -> None:
        failures, patience = 0, POLL_SECONDS
        while True:
            try:
                await self._poll(patience)
            except Exception as error:
                failures += 1
                if isinstance(error, Contested | BadToken) or failures >= _FAILURES_TO_BE_DOWN:
                    self._host.health(_TRANSPORT, _trouble(error))
                # A poll that returns at once shows soonest that all is well, but would never meet a rival.
                patience = POLL_SECONDS if isinstance(error, Contested) else 0
                asked = error.after if isinstance(error, RetryLater) else None
                asked = _STORE_PAUSE if isinstance(error, StoreAway) else asked
                await asyncio.sleep(asked or min(FIRST_PAUSE * 2 ** min(failures - 1, 10), _LONGEST_PAUSE))
            else:
                failures, patience = 0, POLL_SECONDS
                self._host.health(_TRANSPORT, None)

    async def _poll(self, patience: int) -> None:
        await self._host.confirm(_TRANSPORT)
        began = time.monotonic()
        method = GetUpdates(offset=self._offset, timeout=patience, allowed_updates=UPDATE_KINDS)
        batch = await self._api.call(method, list[Any], patience + CALL_SECONDS)
        by_chat = defaultdict(list)
        for payload in batch:
            if update := self._updates.read(payload):
                by_chat[update.chat].append(update)
        # Chats go side by side so that they share the disk's syncs. What comes twice is dropped by its id.
        for outcome in await asyncio.gather(*map(self._take, by_chat.values()), return_exceptions=True):
            if outcome:
                raise outcome
        ids = [each["update_id"] for each in batch if isinstance(each, dict) and type(each.get("update_id")) is int]
        # No offset is kept once it has been sent: after an idle week Telegram numbers its updates afresh.
        self._offset = max(ids) + 1 if ids else None
        if not ids:
            await asyncio.sleep(began + _SHORTEST_IDLE_POLL - time.monotonic())

    async def _take(self, updates: list[Update]) -> None:
        for update in updates:
            await self._updates.take(update)


def _trouble(error: Exception) -> str:
    if isinstance(error, Contested) and "webhook" in str(error).lower():
        return "A webhook has been registered for this bot, and gets its messages. `sayso doctor` shows it."
    if isinstance(error, Contested):
        return "Another program is polling with this token. Stop it, or give both the same SAYSO_STORE."
    if isinstance(error, BadToken):
        return f"{error}. {TOKEN_MEND}"
    return str(error) if isinstance(error, Failure) else f"An update could not be stored ({type(error).__name__})."
