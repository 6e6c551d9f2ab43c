"""Backups, restores and moves."""

import contextlib
import gzip
import io
import itertools
import stat

import pytest

from sayso.bot.store.opening import open_store
from sayso.bot.store.port import Commit, Deposit, Entry, Part, Post, Put, StoreError, Timer
from sayso.bot.store.transfer import backup_file, carrying, rows
from tests.harness import Bot, cards, sayso, words

slow = pytest.mark.slow
ODD = bytes(range(256))


class Place:
    """A store, and the command line's way to it."""

    def __init__(self, state, environment):
        self.state, self.environment = state, environment

    def site(self):
        return contextlib.aclosing(carrying.site_of(self.state, self.environment))

    @contextlib.asynccontextmanager
    async def store(self):
        store = await open_store(self.state, self.environment)
        try:
            yield store
        finally:
            await store.close()

    async def fill(self, count=3):
        async with self.store() as store:
            for name in ("b", "a", "c"):
                await store.accept(Post("s", name, ODD), 100)
            parts = {
                "journal": [Entry(f"run{each % 2}", b"%d" % each) for each in range(count)],
                "puts": [Put(f"once/钥{each}", b"", terms=(("index", f"{each:05}"),)) for each in range(count)],
                "vault": [Deposit(f"安{each % 7}", f"file/{each}", ODD) for each in range(count)],
                "timers": [Timer("timer", 1e9 + 0.125, "t", ODD)],
            }
            await store.commit(Commit("first", "s", 0, 123.5, ODD, "安0", **parts))
            return store.epoch

    async def backup(self):
        async with self.site() as site:
            await carrying.back_up(site, file := io.BytesIO())
        return file

    async def restore(self, file, overwrite=False):
        async with self.site() as site:
            await carrying.restore(site, file, "it", overwrite=overwrite)

    async def move_to(self, other, overwrite=False):
        async with self.site() as source, other.site() as target:
            await carrying.move(source, target, overwrite=overwrite)

    async def is_usable(self):
        async with self.site() as site:
            standing = await site.standing()
        return bool(standing.serial) and not standing.shut

    def sayso(self, *arguments):
        return sayso("store", *arguments, "--state", self.state, **self.environment)


def contents(file):
    return {repr(row) for row in backup_file.read(file, "it")[1]}


@pytest.fixture
def place(request, tmp_path):
    numbers = itertools.count()

    def place(kind):
        number = next(numbers)
        url = kind == "redis" and request.getfixturevalue("redis").url.removesuffix("0") + str(number)
        return Place(tmp_path / f"state{number}", {"SAYSO_STORE": url} if url else {})

    return place


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=slow)])
def here(request, place):
    return place(request.param)


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=slow)])
def there(request, place):
    return place(request.param)


@pytest.fixture(params=[("sqlite", "redis"), ("redis", "sqlite")], ids="-".join)
def ends(request, place):
    return [place(kind) for kind in request.param]


async def test_a_restored_store_holds_all_that_was_backed_up_in_a_new_epoch(here, there):
    epoch = await here.fill(450)
    await there.restore(backup := await here.backup())
    assert contents(await there.backup()) == contents(backup)
    async with there.store() as store:
        assert store.epoch != epoch and store.epoch_began and store.time == 123.5
        (lease,) = await store.take()
        assert (lease.stream, lease.version, lease.state) == ("s", 1, ODD)
        assert [(mail.id, mail.body, mail.redelivered) for mail in await store.unread("s")] == [
            (name, ODD, True) for name in "bac"
        ]
        assert not await store.accept(Post("s", "a", b"again"), 200)
        assert [record.key for record in await store.scan("index", limit=2)] == ["once/钥0", "once/钥1"]
        assert await store.next_due() == 1e9 + 0.125
        head = await store.head()
        await store.commit(Commit("second", "s", 1, 200, ODD, "安0", journal=[Entry("run0", b"new")]))
        assert [entry.body for entry in await store.tail(head)] == [b"new"]
        assert len(await store.tail(run="run0")) == 226
        await store.erase("安0")
        assert [await store.reveal(f"安{each}", f"file/{each}") for each in (0, 1)] == [None, ODD]
        assert [each.body for each in (await store.survey(Part.STREAMS))[0] if each.body] == []


@pytest.mark.parametrize("after", [0, 40, 700])
async def test_a_backup_shows_one_moment_whatever_is_written_while_it_is_read(here, after):
    await here.fill(450)
    expected, found = contents(await here.backup()), set()
    async with here.store() as store, here.site() as site, site.copy() as (_, copied):
        for _ in range(after):
            found.add(repr(await anext(copied)))
        puts = [Put(f"once/钥{each}", b"new" if each % 2 else None) for each in range(500)]
        vault = [Deposit("安1", f"file/{each}", b"new") for each in range(500)]
        parts = {"consume": ["a"], "journal": [Entry("run0", b"new")], "cancel": ["timer"]}
        await store.commit(Commit("second", "s", 1, 200, b"new", puts=puts, vault=vault, **parts))
        await store.accept(Post("other", "new", b""), 200)
        await store.erase("安2")
        found |= {repr(row) async for row in copied}
    assert found == expected


@slow
async def test_a_backup_fails_if_redis_restarts_under_it(place, redis):
    here = place("redis")
    await here.fill()
    async with here.site() as site, site.copy() as (_, copied):
        with pytest.raises(StoreError, match="another backup is under way"):
            await here.backup()
        redis.restart()
        with pytest.raises(StoreError):
            [row async for row in copied]


async def test_a_store_with_data_is_replaced_only_on_request_and_never_while_in_use(here, place, monkeypatch):
    monkeypatch.setattr("sayso.bot.store.transfer.redis._LOOKS", 1)
    await (other := place("sqlite")).fill(1)
    await here.fill(5)
    small, before = await other.backup(), contents(await here.backup())
    with pytest.raises(StoreError, match="--replace"):
        await here.restore(small)
    async with here.store():
        with pytest.raises(StoreError, match="Stop"):
            await here.restore(small, overwrite=True)
    assert contents(await here.backup()) == before
    await here.restore(small, overwrite=True)
    assert contents(await here.backup()) == contents(small)


async def test_a_backup_that_is_cut_or_changed_anywhere_is_refused(place):
    await (here := place("sqlite")).fill()
    whole = (await here.backup()).getvalue()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    # The first ten bytes are gzip's own heading, which has a time and other fields that nothing checks.
    faulty = [whole[:size] for size in range(len(whole))] + [whole + whole]
    faulty += [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in range(10, len(whole), 3)]
    faulty += [gzip.compress(b"".join(lines[:at] + lines[at + 1 :])) for at in range(len(lines))]
    for each in faulty:
        with pytest.raises(StoreError, match=r"cut short|damaged"):
            carrying.check(io.BytesIO(each), "it")
    with pytest.raises(StoreError, match=r"format 2.*Upgrade"):
        carrying.check(io.BytesIO(gzip.compress(b'{"sayso_backup":2}\n')), "it")


async def test_the_commands_back_up_beside_a_bot_and_mend_a_ruined_file(place, tmp_path):
    await (here := place("sqlite")).fill()
    file, cut = tmp_path / "backup", tmp_path / "cut"
    async with here.store():
        assert "timers: 1" in here.sayso("backup", file).stdout
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    cut.write_bytes(file.read_bytes()[:-9])
    (here.state / "sayso.db").write_bytes(b"ruined" * 999)
    assert "cut short" in here.sayso("restore", cut, "--replace").stderr
    assert (here.state / "sayso.db").read_bytes() == b"ruined" * 999
    assert here.sayso("restore", file, "--replace").returncode == 0
    assert stat.S_IMODE((here.state / "sayso.db").stat().st_mode) == 0o600
    assert contents(await here.backup()) == contents(io.BytesIO(file.read_bytes()))


async def test_a_backup_of_nothing_is_refused(here):
    with pytest.raises(StoreError, match="There is no store"):
        await here.backup()


async def test_a_card_that_was_run_after_the_backup_is_not_run_again(shop, here, there):
    async with Bot(shop.folder, here.state, environment=here.environment) as bot:
        (card,) = cards(await bot.say("clerk", "refund W1", chat="floor"))
        backup = await here.backup()
        await bot.click("lead", "confirm", card.id)
    await there.restore(backup)
    async with Bot(shop.folder, there.state, environment=there.environment) as bot:
        assert "Refunded 12.50 as" in words(await bot.click("lead", "confirm", card.id))
    assert len(shop.refunds) == 1


@slow
async def test_a_card_outlasts_a_move_and_a_move_back_and_only_one_store_can_run_it(shop, ends):
    here, there = ends
    async with Bot(shop.folder, here.state, environment=here.environment) as bot:
        first, second = [cards(await bot.say("clerk", f"refund W{n}", chat="floor"))[0] for n in (1, 2)]
        epoch = bot.services.store.epoch
    for source, target, card in ((here, there, first), (there, here, second)):
        await source.move_to(target)
        with pytest.raises(StoreError, match="has moved to"):
            await open_store(source.state, source.environment)
        async with Bot(shop.folder, target.state, environment=target.environment) as bot:
            assert bot.services.store.epoch == epoch
            assert "Refunded" in words(await bot.click("lead", "confirm", card.id))
    assert [order for order, _ in shop.refunds] == ["W1", "W2"]


@slow
@pytest.mark.parametrize("step", ["rows", "leave", "open"])
async def test_a_move_that_is_cut_short_leaves_one_store_at_most_and_can_be_run_again(ends, place, monkeypatch, step):
    here, there = ends
    await here.fill(450)
    expected = contents(await here.backup())

    async def fail(*_):
        raise SystemError

    async def fail_midway(copied, _):
        async for row in copied:
            yield await fail() if isinstance(row, rows.Entry) else row

    with monkeypatch.context() as patch:
        async with here.site() as source, there.site() as target:
            if step == "rows":
                patch.setattr(carrying, "_counted", fail_midway)
            else:
                patch.setattr(source if step == "leave" else target, step, fail)
            with pytest.raises(SystemError):
                await carrying.move(source, target, overwrite=False)
    assert (await here.is_usable(), await there.is_usable()) == (step != "open", False)
    await here.move_to(there)
    assert (await here.is_usable(), contents(await there.backup())) == (False, expected)
    with pytest.raises(StoreError, match="has moved to"):
        await here.move_to(place("redis"))


@slow
async def test_a_move_out_of_redis_fails_if_a_bot_wrote_meanwhile(place, monkeypatch):
    here, there = place("redis"), place("sqlite")
    await here.fill()
    counted = carrying._counted

    async def with_a_late_message(copied, tally):
        async with here.store() as store:
            await store.accept(Post("s", "late", b""), 200)
        async for row in counted(copied, tally):
            yield row

    monkeypatch.setattr(carrying, "_counted", with_a_late_message)
    with pytest.raises(StoreError, match="has changed"):
        await here.move_to(there)
    assert (await here.is_usable(), await there.is_usable()) == (True, False)
