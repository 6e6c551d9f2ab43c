"""Stores that earlier versions wrote. Every version must finish their work. Never write their files again."""

import contextlib
import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from sayso.bot.store.transfer import carrying
from tests.bot.retention.days import DAY, trail
from tests.harness import NOW, Bot, cards, words

FROZEN = sorted(path.parent for path in Path(__file__).parent.glob("*/left.json"))
LATER = (datetime.fromisoformat(NOW) + timedelta(days=1, minutes=1)).isoformat()


async def put_in_place(frozen, way, state, environment):
    state.mkdir()
    if way == "file":
        shutil.copy(frozen / "sayso.db", state)
        return
    async with contextlib.aclosing(carrying.site_of(state, environment)) as site:
        with (frozen / "backup.jsonl.gz").open("rb") as file:
            carrying.check(file, "it")
            await carrying.restore(site, file, "it", overwrite=False)


def test_the_first_store_is_among_them():
    assert "first" in [folder.name for folder in FROZEN]


@pytest.mark.parametrize("way", ["file", "backup", pytest.param("redis", marks=pytest.mark.slow)])
@pytest.mark.parametrize("frozen", FROZEN, ids=lambda folder: folder.name)
async def test_the_work_that_an_earlier_version_left_is_finished(frozen, way, tmp_path, request, monkeypatch):
    left = json.loads((frozen / "left.json").read_text())
    environment = {"SAYSO_STORE": request.getfixturevalue("redis").url} if way == "redis" else {}
    workspace = shutil.copytree(frozen / "workspace", tmp_path / "workspace")
    with monkeypatch.context() as patch:
        # Restored long enough ago that a look-up which finds nothing is proof, and the cards stay.
        patch.setattr(carrying, "time", type("time", (), {"time": lambda: 1.0}))
        await put_in_place(frozen, way, tmp_path / "state", environment)

    async with Bot(workspace, tmp_path / "state", LATER, environment) as bot:
        unread = cards(await bot.advance())[0]
        assert "W5" in unread.text
        assert "Refunded 12.50 for W2" in words(await bot.click("lead2", "confirm", left["half approved"]))
        assert "Wired for W4" in words(await bot.click("lead", "happened", left["unknown"]))
        assert (await bot.say("eve", "W6")).status == "awaiting_approval"
        assert (await bot.say("ann", "refund W1")).status == "refused"
        assert "W7" in words(await bot.say("ann", "what do you remember"))

        assert words(await bot.advance(1800), "ticket", "board")
        assert "Reopen" in str((await bot.click("boss", "resolve", left["handover"])).messages)
        assert "did not refund W3" in words(await bot.advance(2 * 3600))

        lines = await trail(bot)
        assert left["sealed"] in [json.loads(line)["hash"] for line in lines]
        assert len(await bot.journal()) == len(lines)
        await bot.advance(91 * DAY)
        assert (await bot.journal(), await trail(bot)) == ([], lines)
    assert (workspace / "books.txt").read_text().splitlines() == ["refund W1", "wire W4", "refund W2"]
