import asyncio
import itertools
import os
import shutil
import signal

import pytest

from sayso.bot.intake import prompts
from sayso.bot.retention import rounds
from sayso.bot.store.port import Commit, Deposit, Post, Put, StoreError
from sayso.bot.tickets import opening
from tests.bot.retention.days import DAY, held, jump, refund, trail
from tests.harness import NOW, Bot, cards, edit, jsonl, sayso, words

ONCE = ("  approval:", '  once: "refund {{ input.order }}"\n  approval:')


@pytest.fixture
async def bot(shop, tmp_path, environment):
    edit(shop.folder / "tools/shop.yaml", *ONCE)
    async with Bot(shop.folder, tmp_path / "state", environment=environment) as bot:
        yield bot


def ticket_in(report):
    return next(each for each in report.messages if each.kind == "ticket" and each.buttons)


async def test_the_store_levels_off_but_for_business_keys(bot):
    sizes = []
    for month in range(8):
        await refund(bot, f"W{month}")
        await bot.say("clerk2", f"address W{month}", chat=f"room{month}")
        ticket = ticket_in(await bot.say("clerk", "talk to a person", chat=f"hall{month}"))
        await bot.click("lead", "resolve", ticket.id)
        await bot.advance(31 * DAY)
        sizes.append(await held(bot))
    assert sizes[-1] - sizes[-3] == {"record once": 2}
    await bot.advance(91 * DAY)
    gone = {"entry", "deposit", "record prompt", "record conversation", "stream conversation", "stream ticket"}
    assert gone <= sizes[-1].keys() and not gone & (await held(bot)).keys()


async def test_a_business_key_outlasts_all_else_of_its_run(bot, shop):
    await refund(bot, "W1")
    await bot.advance(400 * DAY)
    assert await bot.journal() == []
    assert (await bot.say("clerk", "refund W1")).status == "refused"
    assert "Refunded" in words(await refund(bot, "W2"))
    assert [order for order, _ in shop.refunds] == ["W1", "W2"]


async def test_an_unknown_outcome_keeps_all_that_it_needs_however_old(bot, shop):
    settle = "{lookup: find_refund, with: {key: key}, found: result.id != null, output: result}"
    await bot.change("tools/shop.yaml", settle, "ask")
    await bot.say("clerk2", "total W9")
    shop.after["refund"].append(ConnectionResetError())
    ticket = ticket_in(await refund(bot, "W1"))
    (listed,) = [each async for each in opening.all_open(bot.services.store)]
    before = await bot.services.store.tail(run=listed.run)
    await bot.change("agents/shop/agent.yaml", "Refunded", "Paid back")
    await bot.change("sayso.yaml", "teams:", "retention: 3d\nteams:")
    await bot.advance(4 * DAY)
    await bot.restart()
    assert [entry for entry in await bot.services.store.tail() if entry.run] == before
    assert await bot.services.store.reveal("clerk", (await bot.journal())[0].message) == b"refund W1"
    assert "Refunded 12.50" in words(await bot.click("lead", "happened", ticket.id))
    await bot.advance(4 * DAY)
    left = await held(bot)
    assert (left["entry"], left["record resource"], left["record flow"]) == (0, 0, 1)  # That of today's `total`.


async def test_a_card_that_waits_longer_than_the_retention_still_works(bot, shop):
    edit(shop.folder / "tools/shop.yaml", "{by: lead}", "{by: lead, expires: 9d, remind: 8d}")
    await bot.change("sayso.yaml", "teams:", "retention: 2d\nteams:")
    (card,) = cards(await bot.say("clerk", "refund W1", chat="floor"))
    await bot.advance(5 * DAY)
    assert "Refunded" in words(await bot.click("lead", "confirm", card.id))


async def test_an_event_is_remembered_as_told_while_a_poll_could_bring_it_again(bot):
    store, stream = bot.services.store, "notice/gone"
    puts = [Put(f"{stream}/told/{at}", b'{"at": %d}' % at) for at in (99, 100)]
    await store.commit(Commit("polled", stream, 0, 0, b'{"since": 100}', puts=puts))
    await bot.advance(91 * DAY)
    assert [bool(await store.get(put.key)) for put in puts] == [False, True]


async def test_what_an_agent_keeps_stays(bot):
    store, key = bot.services.store, "agent/shop/mine"
    await store.commit(Commit("kept", "other/x", 0, 0, puts=[Put(key, b"1")], vault=[Deposit("clerk", key, b"2")]))
    await bot.advance(400 * DAY)
    assert ((await store.get(key)).body, await store.reveal("clerk", key)) == (b"1", b"2")


async def test_a_button_of_a_ticket_that_has_gone_says_so(bot):
    ticket = ticket_in(await bot.say("clerk", "talk to a person"))
    await bot.click("lead", "resolve", ticket.id)
    prompt = await prompts.get(bot.services.store, ticket.id)
    await bot.advance(91 * DAY)
    assert "has expired" in words(await bot.click("lead", "reopen", ticket.id))
    # A button that was sent after the ticket's last change outlasts it by a pass.
    await bot.services.store.commit(Commit("late", "other/x", 0, 0, puts=[prompts.put_prompt(prompt)]))
    assert "has expired" in words(await bot.click("lead", "reopen", ticket.id))


async def test_a_person_who_returns_can_still_be_forgotten_in_every_chat(bot):
    await bot.say("clerk", "total W1", chat="floor")
    await bot.advance(91 * DAY)
    await bot.say("clerk", "total W2", chat="floor")
    assert (await held(bot))["record conversation"] == 1


async def test_notes_are_kept_for_as_long_as_they_are_remembered(bot):
    await bot.change("sayso.yaml", "teams:", "retention: 7d\nteams:")
    await bot.say("clerk", "remember my order is W7")
    await bot.advance(30 * DAY)
    assert "W7" in words(await bot.say("clerk", "what do you remember"))


async def test_a_clock_that_jumps_years_ahead_and_back_deletes_nothing(bot):
    store = bot.services.store
    await refund(bot, "W1")
    await bot.say("clerk", "remember my order is W7")
    await store.accept(event := Post(rounds.STREAM, "an event", b"{}"), bot.clock.now())
    await bot.advance()
    before, journal = await held(bot), await bot.journal()
    for seconds in (3650 * DAY, -3650 * DAY) * 3:
        await jump(bot, seconds)
    assert (before - await held(bot)).keys() <= {"timer", "record tally"} and await bot.journal() == journal
    assert "W7" in words(await bot.say("clerk", "what do you remember"))
    assert not await store.accept(event, bot.clock.now())


async def test_nothing_leaves_the_journal_while_it_cannot_be_archived(bot):
    await refund(bot, "W1")
    lines = await trail(bot)
    bot.services.archives.write_text("in the way")
    await bot.advance(91 * DAY)
    assert len(await bot.journal()) == len(lines)
    bot.services.archives.unlink()
    await bot.advance(DAY)
    assert (await bot.journal(), await trail(bot)) == ([], lines)


async def test_an_archive_that_was_damaged_is_written_again_before_its_lines_go(bot):
    await refund(bot, "W1")
    lines = await trail(bot)
    await bot.advance(DAY)
    (archive,) = bot.services.archives.iterdir()
    archive.write_bytes(archive.read_bytes()[:-40])
    await bot.advance(90 * DAY)
    assert (await bot.journal(), await trail(bot)) == ([], lines)


async def test_a_pass_can_be_cut_short_after_any_of_its_writes(shop, tmp_path):
    async with Bot(shop.folder, tmp_path / "state") as bot:
        await refund(bot, "W1")
        await bot.advance(DAY)
        await refund(bot, "W2")
        await bot.advance(DAY)
        lines = await trail(bot)
    ends = []
    for cut in itertools.count(1):
        async with Bot(shop.folder, shutil.copytree(tmp_path / "state", tmp_path / f"{cut}")) as bot:
            store, writes, reached = bot.services.store, itertools.count(1), asyncio.Event()

            async def flush(*arguments, store=store, writes=writes, cut=cut, reached=reached, real=store._transact):
                if next(writes) > cut:
                    reached.set()
                    raise StoreError("killed")
                return await real(*arguments)

            store._transact = flush
            bot.clock._frozen += 99 * DAY
            await rounds.ask(bot.services, rounds.Pass(forced=True, skipped=99 * DAY))
            waits = [asyncio.create_task(each) for each in (reached.wait(), bot.driver.runtime.idle())]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            for each in waits:
                each.cancel()
            assert await trail(bot) == lines
            await bot.crash()
            await bot.advance()
            assert (await bot.journal(), await trail(bot)) == ([], lines)
            ends.append({kind for kind in await held(bot) if kind != "stream suspects"})
            if not reached.is_set():
                break
    assert len(ends) > 8 and all(each == ends[-1] for each in ends)


@pytest.mark.slow
def test_a_kill_in_mid_pass_leaves_the_trail_whole(shop, tmp_path):
    options = ("--workspace", shop.folder, "--state", tmp_path / "state", "--now", NOW)
    jsonl([{"user": "clerk", "text": "address W1"}], *options)
    whole = sayso("runs", "export", *options[2:4]).stdout
    for nth in (2, 4, 6, 7):
        killed, _ = jsonl([{"advance": 91 * DAY}], *options, SAYSO_CRASH_AT=f"chore.after:{nth}")
        assert killed.returncode == -signal.SIGKILL
        assert sayso("runs", "export", *options[2:4]).stdout == whole and "read_address" in whole


@pytest.mark.slow
async def test_each_replica_has_the_whole_trail_whichever_deletes(shop, tmp_path, redis):
    environment = {"SAYSO_STORE": redis.url}
    async with Bot(shop.folder, tmp_path / "a", environment=environment) as first:
        await refund(first, "W1")
        await first.advance(DAY)
        lines = await trail(first)
    async with Bot(shop.folder, tmp_path / "b", environment=environment) as second:
        second.clock._frozen += DAY
        await rounds.tidy(second.services, second.state)
        assert [path.read_bytes() for path in (tmp_path / "b/audit").iterdir()] == [
            path.read_bytes() for path in (tmp_path / "a/audit").iterdir()
        ]
    async with first, second:
        await first.advance(91 * DAY)
        assert (await first.journal(), await trail(first), await trail(second)) == ([], lines, lines)


async def test_a_server_makes_passes_by_itself(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "pace", lambda _: rounds.Pace(0.01, 0, 100 * DAY))
    async with Bot(shop.folder, tmp_path / "state") as bot, asyncio.timeout(30):
        await bot.say("clerk", "total W1")
        while await bot.journal():
            bot.clock._frozen += 30 * DAY
            await asyncio.sleep(0.02)
        assert any(b"read_order" in line for line in await trail(bot))


async def test_a_long_log_is_put_aside(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "_LARGEST_LOG", 1000)
    async with Bot(shop.folder, tmp_path / "state") as bot:
        bot.services.log.error("x" * 2000)
        await rounds.tidy(bot.services, bot.state)
        bot.services.log.error("after")
    assert (bot.state / "sayso.log").stat().st_size < 1000 < (bot.state / "sayso.log.1").stat().st_size


async def test_old_files_in_the_state_folder_go(shop, tmp_path):
    async with Bot(shop.folder, tmp_path / "state") as bot:
        for name, days in (("old", 1), ("new", -5)):
            (folder := bot.state / "files" / name).mkdir(parents=True)
            os.utime(folder, (at := bot.clock.now() - days * DAY, at))
        await bot.advance(91 * DAY)
    assert [folder.name for folder in (bot.state / "files").iterdir()] == ["new"]


async def test_an_erased_value_is_in_no_file_of_the_store(shop, tmp_path):
    async with Bot(shop.folder, tmp_path / "state") as bot:
        await bot.say("clerk", "remember the door code is zebra")
        await bot.say("clerk", "forget everything")
        await bot.advance(DAY)
        assert [path.name for path in bot.state.glob("sayso.db*") if b"zebra" in path.read_bytes()] == []
