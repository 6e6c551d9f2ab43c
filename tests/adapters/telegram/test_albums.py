import pytest

from sayso.adapters.telegram import albums, connect
from tests.standins.telegram import NAME

PAGES = {"a.png": b"first", "b.png": b"second", "c.pdf": b"third"}


@pytest.fixture
def patient(monkeypatch):
    """An album then ends only when something else ends it."""
    monkeypatch.setattr(albums, "QUIET_SECONDS", 60)


async def test_an_album_is_one_message_and_what_follows_does_not_overtake_it(patient, either):
    either.telegram.write(either.anna, "my receipts", either.anna, files=PAGES)
    await either.telegram.say(either.anna, "submit them")

    album, after = await either.heard()

    assert (album.text, after.text) == ("my receipts", "submit them")
    assert [await either.adapter.fetch(file) for file in album.files] == list(PAGES.values())
    assert "receipts" not in str(either.inbox.notes)


async def test_an_acknowledged_album_outlives_the_process(patient, either, monkeypatch):
    either.telegram.write(either.anna, "my receipts", either.anna, files=PAGES)
    assert await either.heard() == []

    await either.restart()
    monkeypatch.setattr(albums, "QUIET_SECONDS", 0)

    [album] = await either.telegram.until(lambda: either.inbox)
    assert (album.text, len(album.files)) == ("my receipts", 3)


async def test_an_item_that_comes_again_adds_nothing_and_a_late_one_is_not_lost(line):
    telegram, floor = line.telegram, line.telegram.group("floor")
    first = telegram.write(line.anna, f"{NAME} look", floor, files={"a.pdf": b"a"}, media_group_id="7")
    await telegram.until(lambda: line.inbox)

    telegram.queue.add({"message": telegram.wire(first)}, int(floor))
    telegram.write(line.anna, "", floor, files={"b.pdf": b"b"}, media_group_id="7")

    await telegram.until(lambda: len(line.inbox) == 2)
    assert [[file.name for file in said.files] for said in line.inbox] == [["a.pdf"], ["b.pdf"]]


async def test_a_replica_that_starts_in_the_middle_of_an_album_costs_it_no_item(patient, line):
    telegram, replica = line.telegram, connect(line.telegram.environment)
    telegram.write(line.anna, "look", line.anna, files={"a.pdf": b"a"}, media_group_id="7")
    await telegram.delivered()
    await replica.start(line.inbox)
    await replica.close()

    telegram.write(line.anna, "", line.anna, files={"b.pdf": b"b"}, media_group_id="7")
    await telegram.say(line.anna, "thanks")

    heard = await line.heard()
    assert [[file.name for file in said.files] for said in heard] == [["a.pdf", "b.pdf"], []]


async def test_in_a_group_an_album_counts_if_any_of_its_captions_calls_on_the_bot(patient, line):
    telegram, floor = line.telegram, line.telegram.group("floor")
    telegram.write(line.anna, "our outing", floor, files=PAGES)
    telegram.write(line.anna, "", floor, files={"a.pdf": b"a"}, media_group_id="reports")
    captioned = telegram.write(line.anna, f"{NAME} file these", floor, files={"b.pdf": b"b"}, media_group_id="reports")
    await telegram.edit(captioned, "check these")

    album, edit = await line.heard()

    assert (album.text, [file.name for file in album.files]) == ("file these", ["a.pdf", "b.pdf"])
    assert (edit.said.id, edit.said.chat) == (album.id, album.chat)


async def test_an_album_waits_for_a_store_that_is_down(line):
    async def refuse():
        line.inbox.before = None
        raise OSError

    line.inbox.before = refuse
    line.telegram.write(line.anna, "my receipts", line.anna, files=PAGES)

    await line.telegram.until(lambda: sum(len(said.files) for said in line.inbox) == 3)
    assert line.inbox[0].text == "my receipts"
