import sqlite3

import pytest

from sayso.bot.journal import Recalled
from tests.harness import words

DAY = 86400


@pytest.mark.parametrize("text", ["again", "再查一次"])
async def test_again_is_the_last_request(plant, text):
    await plant.say("technician", "A328 alarmed")
    report = await plant.say("technician", text)
    assert (report.intent, report.slots) == ("equipment.diagnose", {"device": "A328"})


@pytest.mark.parametrize("text", ["restart yesterday's machine", "昨天那台又报警了"])
async def test_yesterdays_machine_is_not_todays(plant, text):
    await plant.say("technician", "A327 alarmed", chat="floor")
    await plant.advance(DAY)
    await plant.say("technician", "B105 alarmed")
    assert (await plant.say("technician", text)).slots == {"device": "A327"}


async def test_a_note_is_used_by_its_owner_alone_and_the_newest_wins(plant):
    await plant.say("technician", "remember that my machine is B105")
    await plant.say("technician", "记住我的设备是A328", chat="floor")
    await plant.advance(89 * DAY)
    await plant.restart()
    report = await plant.say("technician", "my machine alarmed again")
    assert report.slots == {"device": "A328"} and "Took A328 from what you asked me to remember" in words(report)
    assert (await plant.say("supervisor", "my machine alarmed again")).status == "asking"


async def test_a_recall_is_journalled_with_its_source(plant):
    await plant.say("technician", "A327 alarmed")
    await plant.say("technician", "restart it")
    (recall,) = [event for event in await plant.journal() if isinstance(event, Recalled)]
    assert (recall.layer, await plant.services.store.reveal("technician", recall.source)) == ("turns", b"A327 alarmed")


async def test_an_old_note_is_not_what_it_means_for_a_write(plant):
    await plant.say("technician", "remember my machine is A327")
    await plant.advance(DAY)
    assert (await plant.say("technician", "restart it")).status == "asking"
    assert (await plant.say("technician", "restart my machine")).status == "awaiting_approval"


async def test_a_note_is_deleted_after_its_time(plant):
    await plant.say("technician", "remember my machine is A327")
    await plant.advance(90 * DAY)
    assert await plant.services.store.reveal("technician", "notes") == b"[]"


async def test_notes_are_listed_privately_and_dropped_by_their_words(plant):
    for note in ("I work nights", "my machine is A327"):
        await plant.say("technician", f"remember {note}")
    await plant.say("technician", "forget nights")
    report = await plant.say("technician", "what do you remember about me?", chat="floor")
    assert "my machine is A327" in words(report, chat="dm:technician") and "A327" not in words(report, chat="floor")
    assert "nights" not in words(report)


async def test_erasing_reaches_every_chat_and_spares_open_runs_and_other_people(plant):
    await plant.say("supervisor", "remember my locker is teal")
    await plant.say("technician", "remember my locker is mauve", chat="floor")
    await plant.say("technician", "restart A327")
    await plant.say("technician", "forget everything")
    with sqlite3.connect(plant.state / "sayso.db") as db:
        stored = "".join(db.iterdump())
    assert b"mauve".hex().upper() not in stored and b"teal".hex().upper() in stored
    assert (await plant.click("supervisor", "confirm")).status == "done"


async def test_erasure_reaches_what_a_button_would_have_passed_on(plant):
    await plant.say("customer", "send W1001 to 88 Zanzibar Road, Springfield, IL 62704, USA")
    done = await plant.click("customer", "confirm")
    offer = next(each.id for each in done.messages if "default" in [button.id for button in each.buttons])
    assert "Zanzibar" in words(await plant.click("customer", "default", offer), "card")
    await plant.click("customer", "reject")
    await plant.say("customer", "forget everything")
    with sqlite3.connect(plant.state / "sayso.db") as db:
        assert b"Zanzibar".hex().upper() not in "".join(db.iterdump())
    assert "has expired" in words(await plant.click("customer", "default", offer))


async def test_why_explains_the_askers_own_last_answer(plant):
    await plant.say("technician", "A327 alarmed", chat="floor")
    said = words(await plant.say("technician", "how did you work that out?", chat="floor"))
    assert '"Diagnose" for A327, by its exact wording' in said and "Read 12 alarms of #A327" in said
    assert "no answer here" in words(await plant.say("supervisor", "why", chat="floor"))


async def test_whoami_tells_even_a_stranger_their_account(plant):
    assert "Supervisor (supervisor), with the roles admin and supervisor" in words(
        await plant.say("supervisor", "whoami")
    )
    assert "Your account is nobody" in words(await plant.say("nobody", "who am i"))
