import shutil
from collections import Counter
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest

from tests.harness import CHECKOUT, Bot, sayso, words

WORKSPACE = CHECKOUT / "examples/loan"
SLOTS = {"i": "income", "l": "late", "w": "wanted", "m": "months", "r": "repayments"}
WHOLE = {
    "@en": "I earn 10000 a month, 1 late payment, want 50000 over 24 months, my mortgage is 1000 a month",
    "@zh": "月收入10000，1次逾期，想借50000，分24个月，月供1000",
}


def test_its_conversations_pass():
    done = sayso("test", "--workspace", WORKSPACE, "--repeats", 2)
    assert done.returncode == 0, done.stdout + done.stderr


async def test_the_figures_reach_neither_a_group_nor_the_journal(tmp_path):
    async with Bot(WORKSPACE, tmp_path) as bot:
        report = await bot.say("applicant", "月收入23457元，无逾期，月供1789，想借65432，分3年", chat="hall")
        assert "23,457" in words(report, chat="dm:applicant") and "457" not in words(report, chat="hall")
        assert "每月的数吗" in words(await bot.say("applicant", "收入改成34568"))
        assert "34,568" in words(await bot.click("applicant", "34568.00"))
        await bot.click("applicant", "apply")
        assert "L1" in words(await bot.click("applicant", "confirm"))
        journal = msgspec.json.encode(await bot.journal()).decode()
    assert "file_application" in journal
    assert not [
        each
        for each in ("34568.", "34,568", "23457.", "23,457", "1789.", "1,789", "65432.", "65,432")
        if each in journal
    ]


@pytest.mark.slow
async def test_unseen_messages(tmp_path):
    """A row is a conversation, then its figures by their slots' initials. `?` is one that must be asked about."""
    # A report masks personal slots.
    flow = shutil.copytree(WORKSPACE, tmp_path / "loan") / "agents/loan/flows/check.yaml"
    flow.write_text(flow.read_text("utf-8").replace("personal: true", "personal: false"), "utf-8")
    counts = Counter()
    async with Bot(tmp_path / "loan", tmp_path) as bot:
        for user, row in enumerate(Path(__file__).with_name("loan_messages.txt").read_text("utf-8").splitlines()):
            turns, labels = row.split("|")
            labels = f"i10000 l1 w50000 m24 r1000 {labels}" if turns[0] == "@" else labels
            meant = {SLOTS[each[0]]: each[1:] for each in labels.split()}
            meant = {(name, Decimal(value)) for name, value in meant.items() if value != "?"}
            await bot.advance(60)
            for text in turns.split(" >> "):
                report = await bot.say(f"u{user}", WHOLE.get(text, text))
            taken = {(name, Decimal(value)) for name, value in report.slots.items()}
            told = "could not tell" in words(report) or "没有采用" in words(report)
            result = "wrong" if taken - meant and not told else "asked" if meant - taken else "right"
            counts[result] += 1
            print(result, row)
    print(counts)
    assert counts["wrong"] == 0 and counts["right"] >= 52
