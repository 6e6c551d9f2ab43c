"""What people do. A visit is by somebody new, about a rig that is new, and ends when its last answer is seen."""

import asyncio
import random
from datetime import UTC, datetime
from typing import Any

from ruamel.yaml import YAML

from benchmarks.soak.site import CARD_SECONDS
from sayso.bot.workspace.demo import DEMO
from tests.standins.platform import Ability, Platform, Seen

_LOOK_SECONDS = 0.25
_INVOICE: Any = YAML(typ="safe").load(DEMO / "playground.yaml")["files"]["taxi.xml"]
_QUESTIONS = (
    "#A327 alarmed again",
    "A{n}又报警了",
    "what does E{n} mean",
    "status of B105",
    "A328最近{n}小时的报警",
    "where is order W{n}",
    "how long do I have to return something bought {n} days ago",
    "餐费标准是多少，我花了{n}元",
    "has my claim been paid",
    "help",
)


class Visit:
    def __init__(self, platform: Platform, desk: Platform, number: int) -> None:
        self._platform, self._desk, self._number = platform, desk, number
        self._chance = random.Random(number)
        self._rig = f"N{number:05}"
        self._account = platform.account(f"p{number}")
        self._group = ""

    async def introduction(self) -> None:
        """WeCom's robot can write only to those who have written to it."""
        self._account = self._platform.account("supervisor")
        await self._say("how have the machines been doing lately")

    async def check(self) -> None:
        if Ability.GROUPS in self._platform.abilities:
            self._group = self._platform.group(f"g{self._number}")
        await self._say(f"check {self._rig}", "Checked")

    async def long_answer(self) -> None:
        await self._say(f"manual {self._rig}", "第60条")

    async def report(self) -> None:
        await self._say(f"report {self._rig}", "Report on")

    async def questions(self) -> None:
        for question in self._chance.sample(_QUESTIONS, 2):
            await self._say(question.format(n=self._number + 100))

    async def chart(self) -> None:
        await self._say(f"chart the temperature of A327 over the last {self._number % 40 + 2} hours")

    async def approved(self) -> None:
        await self._press(await self._card(), 0)
        await self._sees("Restarted")

    async def rejected(self) -> None:
        await self._press(await self._card(), 1)

    async def expired(self) -> None:
        await self._card()
        await asyncio.sleep(CARD_SECONDS)
        await self._sees("ran out of time")

    async def abandoned(self) -> None:
        await self._say("pick", "What was done")

    async def misunderstood(self) -> None:
        for _ in range(3):
            await self._say(" ".join(self._chance.randbytes(3).hex() for _ in range(self._chance.randint(1, 30))))

    async def stranger(self) -> None:
        self._account = self._platform.account(f"s{self._number}")
        await self._say("hello")
        await self._say(f"check {self._rig}", "Checked")

    async def upload(self) -> None:
        await self._say(f"read {self._rig}", "The file for", {"scan.png": self._chance.randbytes(50_000)})

    async def claim(self) -> None:
        if Ability.DOCUMENTS in self._platform.abilities:
            self._account = self._platform.account("employee")  # The ledger knows no other.
            invoice = _INVOICE.format(digits=f"{self._number:012}", date=datetime.now(UTC).date())
            await self._say("claim this taxi ride", files={"taxi.xml": invoice.encode()})

    async def ticket(self) -> None:
        await self._say("I want to talk to a person")
        chat, staff = self._desk.group("maintenance"), self._desk.account("supervisor")
        for label in ("Claim", "Resolve"):
            if cards := [seen for seen in self._desk.seen(chat) if label in seen.buttons]:
                await self._desk.click(staff, cards[0], label)
                await asyncio.sleep(2)

    async def _card(self) -> Seen:
        await self._say(f"cycle {self._rig}")
        while not (cards := [seen for seen in self._seen() if seen.buttons]):
            await asyncio.sleep(_LOOK_SECONDS)
        return cards[-1]

    async def _press(self, card: Seen, nth: int) -> None:
        await self._platform.taken(await self._platform.click(self._account, card, card.buttons[nth]))

    async def _say(self, text: str, answer: str = "", files: dict[str, bytes] | None = None) -> None:
        before = self._seen()
        await self._platform.say(self._account, text, self._group, files)
        while self._seen() == before:
            await asyncio.sleep(_LOOK_SECONDS)
        await self._sees(answer)

    async def _sees(self, words: str) -> None:
        while not any(words in seen.words for seen in self._seen()):
            await asyncio.sleep(_LOOK_SECONDS)

    def _seen(self) -> list[Seen]:
        return self._platform.seen(self._group or self._platform.direct(self._account))

    def transcript(self) -> str:
        return f"{self._platform.name}: {[seen.words[:80] for seen in self._seen()]}"


KINDS = [
    *[Visit.check, Visit.questions, Visit.questions, Visit.approved, Visit.stranger] * 2,
    *[Visit.long_answer, Visit.report, Visit.chart, Visit.rejected, Visit.expired, Visit.abandoned],
    *[Visit.misunderstood, Visit.upload, Visit.claim, Visit.ticket],
]
