"""What every back end of the store port must do."""

import asyncio

import pytest

from sayso.bot.store import port
from sayso.bot.store.opening import open_store
from sayso.bot.store.port import Commit, Deposit, Entry, Post, Put, Timer


class Backend:
    def __init__(self, connect):
        self._connect = connect
        self.versions = {}

    async def open(self):
        self.store = await self._connect()

    async def reopen(self):
        await self.store.close()
        await self.open()

    async def commit(self, stream="s", at=100, **parts):
        version = self.versions.get(stream, 0)
        await self.store.commit(Commit(f"{stream}-{version}", stream, version, at, **parts))
        self.versions[stream] = version + 1

    async def bodies(self, stream="s"):
        return [mail.body for mail in await self.store.unread(stream)]

    async def taken(self, seconds=5):
        try:
            return await asyncio.wait_for(self.store.take(), seconds)
        except TimeoutError:
            return []


@pytest.fixture
async def it(tmp_path, environment):
    backend = Backend(lambda: open_store(tmp_path / "state", environment))
    await backend.open()
    yield backend
    await backend.store.close()


async def test_mail_is_read_in_order_until_it_is_consumed(it):
    for number in "123":
        await it.store.accept(Post("s", number, number.encode()), 100)
    await it.commit(consume=["2"])
    assert await it.bodies() == [b"1", b"3"]
    assert await it.store.backlog() == {"s"}
    await it.commit(consume=["1", "3"])
    assert await it.store.backlog() == set()


async def test_an_id_is_accepted_once_in_48_hours(it):
    post = Post("s", "a", b"x")
    assert sorted(await asyncio.gather(it.store.accept(post, 100), it.store.accept(post, 100))) == [False, True]
    await it.commit(consume=["a"])
    await it.reopen()
    assert not await it.store.accept(post, 99 + port.DEDUPLICATION_SECONDS)
    assert await it.store.accept(post, 100 + port.DEDUPLICATION_SECONDS)


async def test_a_stream_has_one_worker_and_comes_back_while_it_has_mail(it):
    await it.store.accept(Post("s", "a", b"x"), 100)
    assert await it.taken() == [port.Lease("s", 0, None)]
    await it.store.accept(Post("s", "b", b"y"), 100)
    assert await it.taken(0.2) == []
    await it.commit(consume=["a"], state=b"half")
    await it.store.release("s")
    assert await it.taken() == [port.Lease("s", 1, b"half")]
    await it.commit(consume=["b"])
    await it.store.release("s")
    assert await it.taken(0.2) == []


async def test_everything_committed_is_there_after_reopening(it):
    await it.commit(
        state=b"state",
        journal=[Entry("run", b"events")],
        puts=[Put("key", b"\xff\x00record", terms=(("index", "term"),))],
        vault=[Deposit("ann", "note", b"secret")],
        posts=[Post("s", "p", b"posted")],
        timers=[Timer("t", 500, "s", b"later")],
    )
    await it.taken()
    await it.reopen()
    assert await it.taken() == [port.Lease("s", 1, b"state")]
    assert await it.store.unread("s") == [port.Mail("p", b"posted", redelivered=True)]
    assert [entry.body for entry in await it.store.tail()] == [b"events"]
    assert [record.body for record in await it.store.scan("index")] == [b"\xff\x00record"]
    assert await it.store.reveal("ann", "note") == b"secret"
    assert (await it.store.next_due(), it.store.time) == (500, 100)


@pytest.mark.parametrize(
    ("conflict", "condition"),
    [
        (port.StaleStream, {"version": 7}),
        (port.UnreadMail, {"quiet": True}),
        (port.PastDeadline, {"deadline": 100}),
        (port.StaleRecord, {"puts": [Put("new", b"x"), Put("old", b"x", version=0)]}),
    ],
)
async def test_a_refused_commit_writes_nothing(it, conflict, condition):
    await it.commit(puts=[Put("old", b"kept")], posts=[Post("s", "a", b"a"), Post("s", "b", b"b")])
    parts = {"version": 1, "puts": [Put("new", b"x")]} | condition
    commit = Commit(
        "refused",
        "s",
        at=100,
        consume=["a"],
        journal=[Entry("r", b"x")],
        vault=[Deposit("ann", "k", b"x")],
        posts=[Post("other", "p", b"x")],
        timers=[Timer("t", 1, "s", b"x")],
        **parts,
    )
    with pytest.raises(conflict):
        await it.store.commit(commit)
    assert await it.bodies() == [b"a", b"b"]
    assert (await it.store.get("new"), await it.store.reveal("ann", "k"), await it.store.next_due()) == (None,) * 3
    assert (list(await it.store.tail()), await it.store.backlog()) == ([], {"s"})
    await it.commit(consume=["a", "b"], quiet=True, deadline=101)


async def test_a_quiet_commit_sees_mail_accepted_just_before_it(it):
    accepted, refused = await asyncio.gather(
        it.store.accept(Post("s", "stop", b"x"), 100), it.commit(quiet=True), return_exceptions=True
    )
    assert accepted is True and isinstance(refused, port.UnreadMail)


async def test_a_deadline_holds_when_the_clock_goes_back(it):
    await it.commit("other", at=1000)
    await it.reopen()
    with pytest.raises(port.PastDeadline):
        await it.commit(at=100, deadline=900)


async def test_repeating_a_commit_changes_nothing(it):
    commit = Commit("once", "s", 0, 100, journal=[Entry("r", b"x")], puts=[Put("claim", b"x", version=0)])
    await asyncio.gather(it.store.commit(commit), it.store.commit(commit))
    await it.store.commit(commit)
    assert len(await it.store.tail()) == 1


async def test_one_of_many_claims_wins(it):
    claims = (it.commit(f"s{n}", puts=[Put("claim", str(n).encode(), version=0)]) for n in range(20))
    outcomes = await asyncio.gather(*claims, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes].count(port.StaleRecord) == 19
    assert (await it.store.get("claim")).body == str(outcomes.index(None)).encode()


async def test_a_record_never_has_the_same_version_twice(it):
    await it.commit(puts=[Put("key", b"first")])
    first = await it.store.get("key")
    await it.commit(puts=[Put("key", None, first.version)])
    await it.reopen()
    await it.commit(puts=[Put("key", b"second", 0)])
    with pytest.raises(port.StaleRecord):
        await it.commit(puts=[Put("key", b"third", first.version)])


async def test_a_scan_pages_through_a_prefix_either_way(it):
    terms = {"a": "x1", "b": "x2", "c": "x2", "d": "x警", "e": "y", "f": "w", "gone": "x0", "moved": "x0"}
    await it.commit(puts=[Put(key, b"", terms=(("index", term), ("other", "x"))) for key, term in terms.items()])
    await it.commit(puts=[Put("gone", None), Put("moved", b"", terms=(("index", "z"),))])
    for reverse, expected in ((False, "abcd"), (True, "dcba")):
        keys, cursor = "", ""
        while page := await it.store.scan("index", "x", cursor, limit=2 if keys else 1, reverse=reverse):
            keys, cursor = keys + "".join(record.key for record in page), page[-1].cursor
        assert keys == expected


async def test_the_journal_is_followed_whole_or_by_run(it):
    await it.commit(journal=[Entry("a", b"1"), Entry("b", b"2")])
    head = await it.store.head()
    await it.commit(journal=[Entry("a", b"3")])
    assert [entry.body for entry in await it.store.tail(head)] == [b"3"]
    first, second = await it.store.tail(run="a")
    assert (first.body, second.body) == (b"1", b"3")
    assert [entry.body for entry in await it.store.tail(first.cursor, run="a")] == [b"3"]
    assert [entry.body for entry in await it.store.tail(first.cursor, limit=1)] == [b"2"]


async def test_timers_fire_once_and_in_order_unless_cancelled_or_replaced(it):
    await it.commit(
        timers=[Timer(id, due, "s", id.encode()) for id, due in (("a", 300), ("b", 200), ("c", 150), ("d", 150))]
    )
    await it.commit(cancel=["c"], timers=[Timer("d", 900, "s", b"d")])
    await it.store.fire(199)
    assert await it.bodies() == []
    await it.store.fire(300)
    await it.store.fire(300)
    assert (await it.bodies(), await it.store.next_due()) == ([b"b", b"a"], 900)


async def test_erasing_a_person_leaves_the_others(it):
    for owner in ("ann", "bob"):
        await it.commit(owner, owner=owner, state=b"state", vault=[Deposit(owner, "note", b"words")])
    await it.store.erase("ann")
    with pytest.raises(port.StaleStream):
        await it.commit("ann", owner="ann", state=b"state")
    await it.commit(posts=[Post("ann", "p", b""), Post("bob", "p", b"")])
    assert {lease.stream: lease.state for lease in await it.taken()} == {"ann": None, "bob": b"state"}
    assert [await it.store.reveal(owner, "note") for owner in ("ann", "bob")] == [None, b"words"]


async def test_a_worker_sees_the_mail_that_comes_while_it_holds_the_stream(it):
    await it.store.accept(Post("s", "a", b"1"), 100)
    await it.taken()
    await it.commit("other", posts=[Post("s", "b", b"2")], timers=[Timer("t", 200, "s", b"3")])
    await it.store.fire(200)
    await it.commit(consume=["a"], posts=[Post("s", "c", b"4")])
    assert await it.bodies() == [b"2", b"3", b"4"]
    assert not any(mail.redelivered for mail in await it.store.unread("s"))


@pytest.mark.parametrize("turns", range(8))
async def test_a_cancelled_take_loses_no_stream(it, turns):
    taking = asyncio.create_task(it.store.take())
    accepting = asyncio.create_task(it.store.accept(Post("s", "a", b"x"), 100))
    for _ in range(turns):
        await asyncio.sleep(0.0005)
    leases = await it.taken() if taking.cancel() else taking.result()
    assert await accepting and leases == [port.Lease("s", 0, None)]


async def test_empty_is_not_absent_and_zero_is_not_none(it):
    await it.commit(state=b"", puts=[Put("key", b"")], vault=[Deposit("ann", "k", b"")], posts=[Post("s", "a", b"")])
    assert ((await it.store.get("key")).body, await it.store.reveal("ann", "k")) == (b"", b"")
    assert await it.taken() == [port.Lease("s", 1, b"")]
    with pytest.raises(port.PastDeadline):
        await it.commit(deadline=0)
    assert (await it.store.head(), await it.store.next_due()) == ("", None)


async def test_times_keep_every_digit(it):
    at = 1_800_000_000.1234567
    await it.commit(at=at, timers=[Timer("t", at + 1e-6, "s", b"")])
    await it.store.fire(at)
    assert (it.store.time, await it.store.next_due()) == (at, at + 1e-6)


async def test_a_large_commit_and_a_burst_are_stored_whole(it):
    ids, large = [str(n) for n in range(9000)], bytes(range(256)) * 8192
    assert all(await asyncio.gather(*(it.store.accept(Post("s", id, b""), 100) for id in ids)))
    assert [mail.id for mail in await it.store.unread("s")] == ids
    await it.commit(consume=ids, quiet=True, puts=[Put("large", large)])
    assert (await it.store.backlog(), (await it.store.get("large")).body) == (set(), large)


async def test_the_epoch_outlasts_reopening(it):
    epoch = it.store.epoch
    await it.commit(quiet=True)
    await it.reopen()
    assert epoch and (it.store.epoch, it.store.epoch_began) == (epoch, 0)


async def surveyed(store, part, until=None):
    found, cursor = {}, None
    while cursor != "":
        page, cursor = await store.survey(part, cursor or "", until=until)
        found |= {each.key: each for each in page}
    return found


async def test_a_survey_finds_all_that_was_written_by_a_serial(it):
    names = [f"{number:04}" for number in range(1200)]
    await it.commit(puts=[Put(name, b"x") for name in names], vault=[Deposit("ann", name, b"x") for name in names])
    await it.commit("mark", puts=[Put("mark", b"")])
    await it.commit("new", puts=[Put("0000", b"x")], vault=[Deposit("ann", "0000", b"x")])
    until = (await it.store.get("mark")).version
    assert sorted(await surveyed(it.store, port.Part.RECORDS, until)) == [*names[1:], "mark"]
    assert sorted(await surveyed(it.store, port.Part.VAULT, until)) == names[1:]
    assert sorted(await surveyed(it.store, port.Part.STREAMS, until)) == ["mark", "s"]


async def test_discarding_spares_what_was_written_since_and_streams_with_mail(it):
    async def write(name):
        parts = {"puts": [Put(name, b"x", terms=(("i", "t"),))], "vault": [Deposit("ann", name, b"x")]}
        await it.commit(name, state=b"x", journal=[Entry(name, b"x")], **parts)

    for name in ("idle", "busy", "called"):
        await write(name)
    parts = (port.Part.STREAMS, port.Part.RECORDS, port.Part.VAULT)
    old = [each for part in parts for each in (await surveyed(it.store, part)).values()]
    old += [port.Kept(port.Part.JOURNAL, each.run, int(each.cursor)) for each in await it.store.tail()]
    await write("busy")
    await it.store.accept(Post("called", "id", b""), 100)
    await it.store.discard(old)
    assert [sorted(await surveyed(it.store, part)) for part in parts] == [["busy", "called"], ["busy"], ["busy"]]
    assert [each.key for each in await it.store.scan("i")] == [each.run for each in await it.store.tail()] == ["busy"]
    assert (await it.store.get("idle"), await it.store.tail(run="idle")) == (None, [])
    await it.store.commit(Commit("anew", "idle", 0, 100))
