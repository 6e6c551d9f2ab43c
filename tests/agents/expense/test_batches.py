"""Payment by batch, from an approved claim to the bank's statement."""

import asyncio
import shutil
import signal
from decimal import Decimal
from pathlib import Path

import pytest

from tests.harness import NOW, Bot, cards, jsonl, words
from tests.standins import bank
from tests.standins.bank import credit, debit

BY_BATCH = """    pay: batch
    accounts: [{currency: CNY, name: Sayso Demo Ltd, account: "9900000000000001", bank: DEMOCNSH}]
    controller_above:"""
RUN = "prepare the payment run"


@pytest.fixture
def office(office):
    office.edit("sayso.yaml", "    controller_above:", BY_BATCH)
    with (office.folder / "people.csv").open("a", encoding="utf-8") as people:
        people.write("deputy,Deputy,controller,,,,,\nsales,Sales,controller@Sales,,,,,\n")
    return office


@pytest.fixture(scope="module")
def queued(tmp_path_factory):
    return tmp_path_factory.mktemp("queued") / "demo.db"


@pytest.fixture
async def bot(office, queued):
    """With two approved claims, which are filed once for all the tests."""
    office.state.mkdir(exist_ok=True)
    if queued.exists():
        shutil.copy(queued, office.state / "demo.db")
    async with office.bot() as bot:
        if not queued.exists():
            for total, day in ((58, "2027-01-11"), (23.5, "2027-01-05")):
                await bot.say("employee", "claim this", files=[office.xml(total, date=day)])
                await bot.click("manager", "confirm")
            office.sql(f"VACUUM INTO '{queued}'")
        assert office.states == ["queued", "queued"]
        yield bot


def file_in(report):
    [path] = [path for message in report.messages for path in message.files]
    return Path(path).read_bytes()


async def release(bot):
    await bot.say("controller", RUN)
    return bank.upload(file_in(await bot.click("controller", "confirm")))


async def send(bot, office, *entries, text="import the bank statement", user="controller"):
    return await bot.say(user, text, files=[office.file("statement.xml", bank.statement(*entries))])


async def test_a_batch_is_shown_whole_released_once_and_downloaded_unchanged(bot, office):
    [card] = cards(await bot.say("controller", RUN))
    assert "CN¥81.50 in 2 transfers" in card.text and "\n• EX1002 · CN¥23.50 · Employee · 9900000000004417" in card.text
    assert "No batch has been released" in words(await bot.say("deputy", "send the payment file again"))
    content = file_in(await bot.click("controller", "confirm", card.id))
    assert [(each.amount, each.account) for each in bank.upload(content)] == [
        (Decimal("58.00"), "9900000000004417"),
        (Decimal("23.50"), "9900000000004417"),
    ]
    await bot.advance(86400)
    await bot.restart()
    assert file_in(await bot.say("deputy", "send the payment file again")) == content
    assert "No approved claim waits" in words(await bot.say("controller", RUN))
    assert office.states == ["batched", "batched"] and office.payments == []


async def test_two_controllers_who_confirm_together_release_one_batch(bot, office):
    [first] = cards(await bot.say("controller", RUN))
    await bot.say("employee", "claim this", files=[office.xml(31, date="2026-12-20", number="27312000000000088850")])
    await bot.click("manager", "confirm")
    [second] = cards(await bot.say("deputy", RUN))
    await asyncio.gather(bot.click("controller", "confirm", first.id), bot.click("deputy", "confirm", second.id))
    await bot.advance(60)
    assert office.sql("SELECT count(*), count(released) FROM expense_batches") == [(1, 1)]
    assert office.sql("SELECT DISTINCT attempt FROM expense_transfers") == [(1,)]


async def test_an_account_that_changes_after_approval_is_paid_only_on_a_card_that_says_so(bot, office):
    await bot.say("controller", RUN)
    office.sql("UPDATE employees SET account = '9900000000007777' WHERE id = 'employee'")
    stale = await bot.click("controller", "confirm")
    assert stale.status == "refused" and office.sql("SELECT * FROM expense_batches") == []
    held = await bot.say("controller", RUN)
    assert "EX1001 · Employee: the account on file has changed" in words(held) and not cards(held)
    [card] = cards(await bot.click("controller", "new_accounts", held.messages[-1].id))
    assert "9900000000007777 at DEMOCNSH · ⚠ approved for account 9900000000004417" in card.text


async def test_a_changed_amount_or_a_voided_invoice_is_left_out(bot, office):
    office.sql("UPDATE expense_claims SET amount = '580' WHERE id = 'EX1001'")
    provider = "\nverify_invoice: {connector: ledger, sql: \"SELECT 'voided' AS state, 'Tax office' AS provider\"}\n"
    await bot.add("tools/ledger.yaml", provider)
    said = words(await bot.say("controller", RUN))
    assert "EX1001 · Employee: its amount is no longer" in said and "EX1002 · Employee: one of its invoices" in said


async def test_only_the_statement_marks_a_claim_and_a_bounced_one_is_paid_again_once(bot, office):
    one, two = await release(bot)
    story = debit(one, two), credit(two, reason="AC04")
    first = await send(bot, office, *story, text="")
    assert "1 paid and 1 bounced" in words(first, chat="dm:controller") and office.states == ["paid", "bounced"]
    assert "EX1001 is paid" in words(first, chat="dm:employee") and "is closed" in words(first, chat="dm:employee")
    events = office.sql("SELECT * FROM expense_events")
    again = await send(bot, office, *story)
    assert "Recorded before" in words(again) and not words(again, chat="dm:employee")
    assert office.sql("SELECT * FROM expense_events") == events
    assert "do not upload it again" in words(await bot.say("controller", f"download {one.batch}"))
    assert "EX1002 · Employee · CN¥23.50: the account is closed" in words(
        await bot.say("controller", "which payments bounced?")
    )

    assert "has not been corrected" in words(await bot.say("controller", RUN))
    office.sql("UPDATE employees SET account = '9900000000007777' WHERE id = 'employee'")
    [retry] = await release(bot)
    assert retry.account == "9900000000007777" and retry.reference != two.reference
    await send(bot, office, *story)
    assert office.states == ["paid", "batched"]
    await send(bot, office, debit(retry), credit(retry, reason="MS03"))
    last = await bot.say("controller", "生成付款批次")
    assert "已退票两次" in words(last) and not cards(last)
    assert "99000000000" not in str(await bot.journal()) + (office.state / "sayso.log").read_text(encoding="utf-8")


async def test_nobody_else_releases_reads_or_settles_a_batch(bot, office):
    [card] = cards(await bot.say("controller", RUN))
    assert (await bot.click("manager", "confirm", card.id)).status == "refused"
    one, _ = bank.upload(file_in(await bot.click("controller", "confirm", card.id)))
    for user in ("employee", "sales"):
        for text in (RUN, "send the payment file again", "which payments bounced?"):
            assert (await bot.say(user, text)).status == "refused"
        assert (await send(bot, office, credit(one, reason="AC04"), text="", user=user)).status == "refused"
    in_group = await bot.say("controller", "send the payment file again", chat="floor")
    assert [message.chat for message in in_group.messages if message.files] == ["dm:controller"]
    assert office.states == ["batched", "batched"]


@pytest.mark.slow
@pytest.mark.parametrize("point", [f"{point}.after:{nth}" for point in ("intent", "write") for nth in (1, 2, 3)])
async def test_a_kill_leaves_one_batch_and_one_result(bot, office, queued, point):
    """The three writes confirm the batch, release it, and record its statement."""
    state, nth = office.files / "killed", int(point[-1])
    state.mkdir()
    shutil.copy(queued, state / "demo.db")
    office.state = state
    lines = [{"user": "controller", "text": RUN}, {"user": "controller", "click": "confirm"}]
    if nth == 3:
        async with Bot(office.folder, state) as first:
            statement = office.file("statement.xml", bank.statement(debit(*await release(first))))
        lines, point = [{"user": "controller", "text": "", "files": [statement]}], point.replace(":3", ":1")
    killed, _ = jsonl(lines, "--workspace", office.folder, "--state", state, "--now", NOW, SAYSO_CRASH_AT=point)
    async with Bot(office.folder, state) as again:
        reports = [await again.advance(), await again.advance(120)]
    assert killed.returncode == -signal.SIGKILL
    assert office.sql("SELECT count(*), count(released) FROM expense_batches") == [(1, 1)]
    if nth == 3:
        assert office.states == ["paid", "paid"] and "2 paid and 0 bounced" in "".join(map(words, reports))
    else:
        [path] = [path for report in reports for message in report.messages for path in message.files]
        assert len(bank.upload(Path(path).read_bytes())) == 2 and office.states == ["batched", "batched"]
