import contextlib
import hashlib
import io
import json
import sqlite3

import pytest

from sayso.bot.audit import chain
from sayso.bot.audit.chain import Broken, Link
from sayso.bot.audit.trail import Trail
from sayso.bot.retention import ledger
from sayso.bot.store.port import Entry
from sayso.bot.store.transfer import carrying
from tests.bot.retention.days import DAY, refund, trail
from tests.harness import Bot, sayso

LINES, TIP = chain.extend(Link(), [Entry("run", b'[{"n":%d},{"n":0}]' % each, str(each)) for each in (1, 2, 3)])
WHOLE = [*(line.text for line in LINES), chain.closing(1, 6, TIP.hash)]


def rehashed(text):
    start = text[: text.rindex(b',"hash"')]
    return b'%b,"hash":"%b"}\n' % (start, hashlib.sha256(start).hexdigest().encode())


def with_line(number, text):
    return [*WHOLE[: number - 1], text, *WHOLE[number:]]


@pytest.mark.parametrize(
    ("texts", "named"),
    [
        (with_line(3, WHOLE[2].replace(b'"n":2', b'"n":9')), "line 3 has been changed"),
        (with_line(3, WHOLE[2].replace(b'"line":3', b'"line":9')), "line 3 has been changed"),
        (with_line(3, rehashed(WHOLE[2].replace(b'"n":2', b'"n":9'))), "line 4 does not follow from line 3"),
        (with_line(6, rehashed(WHOLE[5].replace(b'"n":0', b'"n":9'))), "line 6 does not agree"),
        (with_line(3, b"not JSON\n"), "cannot be read after line 2"),
        (WHOLE[1:], "line 1 is missing"),
        (WHOLE[:2] + WHOLE[4:], "lines 3 to 4 are missing"),
        (WHOLE[:5] + WHOLE[6:], "line 6 is missing"),
        (WHOLE[6:], "lines 1 to 6 are missing"),
        ([*WHOLE[:2], WHOLE[3], WHOLE[2], *WHOLE[4:]], "line 3 is out of order"),
        ([WHOLE[1], WHOLE[0], *WHOLE[2:]], "line 1 is out of order"),
        (WHOLE[:3] + WHOLE[2:], "line 3 is out of order or repeated"),
        (WHOLE[:6], "cut off after line 6"),
        ([*WHOLE[:4], WHOLE[4][:50]], "cut off after line 4"),
        ([], "cut off at its start"),
        ([*WHOLE, WHOLE[0]], "goes on after its closing line"),
    ],
)
def test_a_fault_is_found_and_named(texts, named):
    with pytest.raises(Broken, match=named):
        list(chain.read(texts, "it"))


def test_no_byte_can_be_changed_unseen():
    whole = b"".join(WHOLE).rstrip()
    for at in range(len(whole)):
        with pytest.raises(Broken):
            list(chain.read((whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]).split(b"\n"), "it"))


def test_other_line_endings_are_no_fault():
    assert len(list(chain.read([text.replace(b"\n", b"\r\n") for text in WHOLE], "it"))) == 6


async def test_archives_and_journal_are_one_chain_that_says_who_decided_and_nothing_personal(
    shop, tmp_path, environment
):
    async with Bot(shop.folder, tmp_path / "state", environment=environment) as bot:
        await refund(bot, "W1", by="lead2")
        await bot.say("clerk", "address W1, and call me on 13812345678")
        early = await trail(bot)
        await bot.advance(50 * DAY)
        await bot.say("clerk", "forget everything")
        await bot.advance(50 * DAY)
        await refund(bot, "W2")
        lines = await trail(bot)
        assert len(await bot.journal()) == len(lines) - len(early)
    assert lines[: len(early)] == early
    assert len(list(chain.read([*lines, chain.closing(1, len(lines), json.loads(lines[-1])["hash"])], "it"))) > 20
    events = [json.loads(line)["data"] for line in lines]
    assert [each["person"] for each in events if each["event"] == "decided"] == ["lead2", "lead"]
    assert b"read_address" in b"".join(lines) and not any(b"Lane" in line or b"12345678" in line for line in lines)


def rewrite_journal(bot):
    with contextlib.closing(sqlite3.connect(bot.state / "sayso.db", isolation_level=None)) as db:
        db.execute("""UPDATE journal SET body = CAST(replace(body, '"person":"lead"', '"person":"boss"') AS BLOB)""")


async def test_a_change_to_the_stores_journal_is_named_and_never_reaches_the_archive(bot):
    await refund(bot, "W1")
    lines = await trail(bot)
    await bot.advance(DAY)
    rewrite_journal(bot)
    number = next(number for number, line in enumerate(lines, 1) if b'"decided"' in line)
    with pytest.raises(Broken, match=f"changed at line {number}\\."):
        await trail(bot)
    await bot.advance(90 * DAY)
    assert await trail(bot) == lines


async def test_a_change_that_no_archive_was_spared_stays_on_record(bot):
    await refund(bot, "W1")
    await bot.advance(DAY)
    next(bot.services.archives.iterdir()).unlink()
    rewrite_journal(bot)
    with pytest.raises(Broken, match="changed within lines 1 to"):
        await trail(bot)
    await bot.advance(90 * DAY)
    assert [path.name[:8] for path in bot.services.archives.iterdir()] == ["changed-"]
    assert await bot.journal() == []


async def test_after_a_restore_the_chain_goes_on_and_what_was_undone_stays_on_disk(shop, tmp_path):
    site = carrying.site_of(tmp_path / "state", {})
    async with Bot(shop.folder, tmp_path / "state") as bot:
        await refund(bot, "W1")
        await bot.advance(DAY)
        await carrying.back_up(site, backup := io.BytesIO())
        await refund(bot, "W2")
        await bot.advance(DAY)
    undone = max(bot.services.archives.iterdir())
    await carrying.restore(site, backup, "it", overwrite=True)
    async with bot:
        await refund(bot, "W3")
        await bot.advance(91 * DAY)
        text, store = b"".join(await trail(bot)), bot.services.store
        assert [order in text for order in (b'"W1"', b'"W2"', b'"W3"')] == [True, False, True]
        assert Trail(store, await ledger.read(store), [bot.services.archives]).strays() == [undone]


@pytest.mark.slow
async def test_the_commands_export_and_verify_beside_a_bot(bot, tmp_path):
    def runs(*arguments):
        done = sayso("runs", *arguments, "--state", bot.state)
        return done.returncode, done.stdout + done.stderr

    for order in ("W1", "W2", "W3"):
        await refund(bot, order)
        await bot.advance(50 * DAY)
    file, lines = tmp_path / "trail.jsonl", await trail(bot)
    assert runs("export", file)[0] == 0 and file.read_bytes().splitlines(keepends=True)[:-1] == lines
    code, said = runs("verify", file, "--anchor", json.loads(lines[4])["hash"])
    assert code == 0 and "The anchor is line 5" in said
    code, said = runs("verify", file, "--anchor", "f" * 64)
    assert code == 1 and "cut or rewritten" in said
    (away := tmp_path / "away").mkdir()
    oldest = min(bot.services.archives.iterdir())
    oldest.rename(away / oldest.name)
    code, said = runs("verify")
    assert code == 1 and f"lines 1 to {len(lines) // 3} are missing" in said
    assert runs("verify", "--archive", away)[0] == 0
