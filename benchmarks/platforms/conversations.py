"""What one person asks, and what they should then see."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from tests.standins.platform import Platform, Seen, Sent

_MOST_TRIES = 20
_LOOK_SECONDS = 0.1
_DOUBT_SECONDS = 3


class Conversation:
    def __init__(self, platform: Platform, number: int, group: str, server_up: asyncio.Event) -> None:
        self.rig = f"N{number:05}"
        self.repeats = 0
        """How often the person had to write or click again, because the platform had given up."""
        self.expected: list[str] = []
        """Words that must appear, in this order."""
        self._platform = platform
        self._account = platform.account(person(number))
        self._group = group
        self._server_up = server_up

    async def check(self) -> None:
        await self._ask(f"check {self.rig}", f"Checked {self.rig}:")

    async def manual(self) -> None:
        await self._ask(f"manual {self.rig}", *(f"{self.rig}第{n}条" for n in range(1, 61)))

    async def report(self) -> None:
        await self._ask(f"report {self.rig}", f"{self.rig}.csv", f"Report on {self.rig}.")

    async def restart(self) -> None:
        done = f"Restarted {self.rig}."
        await self._ask(f"restart {self.rig}", f"Restart {self.rig}?", done)
        await self.approve(done)

    async def approve(self, done: str) -> None:
        """Each card, until these words come."""
        pressed = set[str]()
        while not self._places([done]):
            for card in self._seen():
                if card.buttons and self.rig in card.words and card.id not in pressed:
                    pressed.add(card.id)
                    await self._do(partial(self._platform.click, self._account, card, card.buttons[0]), done)
                    break
            await asyncio.sleep(_LOOK_SECONDS)

    async def finish(self) -> None:
        """A second request, made without waiting for the answer to the first."""
        await self._ask(f"check {self.rig}0", f"Checked {self.rig}0:")
        while not self.is_answered():
            await asyncio.sleep(_LOOK_SECONDS)

    def is_answered(self) -> bool:
        return bool(self._places(self.expected))

    def is_in_order(self) -> bool:
        places = self._places(self.expected)
        return places == sorted(places)

    def has_a_copy(self) -> bool:
        words = self._words()
        # A card's question is repeated where a platform cannot fit or edit the card.
        return any(words.count(each) > 1 for each in self.expected if not each.endswith("?"))

    def transcript(self) -> str:
        return f"{self.rig}: {[(seen.words[:60], *seen.buttons) for seen in self._seen() if self.rig in seen.words]}"

    async def _ask(self, text: str, *expected: str) -> None:
        self.expected += expected
        await self._do(partial(self._platform.say, self._account, text, self._group), expected[0])

    async def _do(self, deed: Callable[[], Awaitable[Sent]], sign: str) -> None:
        """It is done again only if the platform gave it up, and no `sign` shows that the bot had it after all."""
        for _ in range(_MOST_TRIES):
            if await self._platform.taken(await deed()):
                return
            await self._server_up.wait()
            for _ in range(round(_DOUBT_SECONDS / _LOOK_SECONDS)):
                if self._places([sign]):
                    return
                await asyncio.sleep(_LOOK_SECONDS)
            await self._platform.connected()
            self.repeats += 1

    def _seen(self) -> list[Seen]:
        return self._platform.seen(self._group or self._platform.direct(self._account))

    def _words(self) -> str:
        return "\n".join(" ".join(seen.files) or seen.words for seen in self._seen())

    def _places(self, wanted: list[str]) -> list[int]:
        """Where each first appears, if all do."""
        words = self._words()
        places = [words.find(each) for each in wanted]
        return [] if -1 in places else places


def person(number: int) -> str:
    return f"p{number}"
