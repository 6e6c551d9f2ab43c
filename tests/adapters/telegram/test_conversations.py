"""The real bot, on the demo workspace."""

import contextlib

import pytest

from sayso.adapters.telegram import albums, connect
from tests.harness import Bot, edit, restarts
from tests.standins.platform import Fault
from tests.standins.telegram import NAME, Telegram


class Plant:
    def __init__(self, telegram, bot):
        self.telegram, self.bot = telegram, bot

    async def sees(self, chat, words="", button=None):
        def found():
            shown = self.telegram.seen(chat)
            return next((each for each in shown if words in each.words and button in (None, *each.buttons)), None)

        return await self.telegram.until(found)

    async def settled(self):
        await self.telegram.delivered()
        await self.bot.driver.runtime.idle()

    async def restart(self):
        await self.settled()
        self.bot.others = [connect(self.telegram.environment)]
        await self.bot.restart()


@pytest.fixture
async def opening(demo, tmp_path):
    """Starts the bot, with the support team in the given chat."""
    async with contextlib.AsyncExitStack() as stack:
        telegram = await stack.enter_async_context(Telegram(speed=1000))
        for person in ("technician", "supervisor", "customer", "staff"):
            edit(demo / "people.csv", f"U{person.upper()},", f"U{person.upper()},{telegram.account(person)}")
        with (demo / "sayso.yaml").open("a", encoding="utf-8") as settings:
            settings.write("rates: {telegram: 1000}\n")

        async def start(team_chat=None):
            chat = f'{{telegram: "{team_chat}"}}' if team_chat else "{}"
            edit(demo / "sayso.yaml", "{local: support}", chat)
            edit(demo / "sayso.yaml", "{local: maintenance}", chat)
            edit(demo / "sayso.yaml", "role: supervisor", "role: staff")
            bot = Bot(demo, tmp_path / "state", others=[connect(telegram.environment)])
            return Plant(telegram, await stack.enter_async_context(bot))

        yield telegram, start
        assert not telegram.broken


async def test_a_card_in_a_group_refuses_a_bystander_and_works_once_after_a_restart(opening):
    telegram, start = opening
    plant, floor = await start(), telegram.group("floor")
    technician, supervisor = telegram.account("technician"), telegram.account("supervisor")
    await telegram.say(supervisor, "restart #A327", floor)
    card = await plant.sees(floor, button="Confirm")

    await telegram.click(technician, card, "Confirm")
    await plant.restart()
    assert restarts(plant.bot.state) == []
    await telegram.click(supervisor, card, "Confirm")
    await telegram.click(supervisor, card, "Confirm")
    await plant.settled()

    assert restarts(plant.bot.state) == ["A327"]
    decided = next(each for each in telegram.seen(floor) if each.id == card.id)
    assert not decided.buttons
    assert "Supervisor" in decided.words


@pytest.mark.slow
async def test_in_privacy_mode_a_mention_goes_unheard_and_a_question_is_answered_by_a_reply(opening):
    telegram, start = opening
    plant, floor, technician = await start(), telegram.group("floor"), telegram.account("technician")
    telegram.write(technician, f"{NAME} restart #A327", floor)
    await plant.settled()
    assert telegram.seen(floor) == []

    asked = telegram.write(technician, f"/ask{NAME} restart the machine", floor)
    question = await plant.sees(floor, "Which")
    await telegram.reply(technician, "A327", question)

    answer = await plant.sees(floor, "A327", button="Confirm")
    assert telegram.wire(answer)["reply_to_message"]["message_id"] == int(asked.id)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["group", "supergroup", "forum", "private"])
async def test_staff_and_a_customer_talk_through_a_ticket(opening, kind):
    telegram, start = opening
    customer, staff = telegram.account("customer"), telegram.account("staff")
    desk = staff if kind == "private" else telegram.group("desk", kind)
    topic = telegram.topic(desk, staff) if kind == "forum" else 0
    plant = await start(None if kind == "private" else f"{desk}:{topic}" if topic else desk)
    await telegram.say(staff, "/start")
    await telegram.say(customer, "talk to a human")
    ticket = await plant.sees(desk, button="Claim")
    await plant.settled()

    await telegram.reply(staff, "this one looks odd", ticket)
    await telegram.reply(staff, "reply: How can I help?", ticket)
    await plant.sees(customer, "How can I help?")
    await telegram.say(customer, "It came broken, @staff_boss /stop", files={"crack.pdf": b"%PDF crack"})
    passed_on = await plant.sees(desk, "It came broken, @staff_boss /stop")
    await plant.restart()
    await telegram.reply(staff, "reply: A new one is on its way.", passed_on)

    await plant.sees(customer, "A new one is on its way.")
    assert not passed_on.live
    assert telegram.wire(passed_on).get("is_topic_message", False) == bool(topic)
    assert {"crack.pdf": b"%PDF crack"} in [each.files for each in telegram.seen(desk)]
    assert all("looks odd" not in each.words for each in telegram.seen(customer))


@pytest.mark.slow
@pytest.mark.parametrize("announced", [True, False])
async def test_a_ticket_a_card_and_the_teams_chat_outlive_a_migration(opening, announced):
    telegram, start = opening
    customer, staff, supervisor = map(telegram.account, ("customer", "staff", "supervisor"))
    old = telegram.group("desk", "group")
    plant = await start(old)
    await telegram.say(customer, "talk to a human")
    await telegram.say(supervisor, "restart #A327", old)
    ticket, card = await plant.sees(old, button="Claim"), await plant.sees(old, button="Confirm")
    await plant.settled()

    new = telegram.migrate(old, staff, announced)
    await plant.restart()
    await telegram.click(staff, ticket, "Claim")
    copy = await plant.sees(new, button="Hand back")
    await plant.restart()
    await telegram.reply(staff, "reply: Still here.", copy)
    await plant.sees(customer, "Still here.")
    await telegram.click(supervisor, card, "Confirm")
    await plant.settled()
    assert restarts(plant.bot.state) == ["A327"]

    await telegram.say(telegram.account("technician"), "talk to a human")
    await plant.sees(new, "Technician", button="Claim")


@pytest.mark.slow
async def test_a_question_asked_before_a_migration_is_answered_after_it(opening):
    telegram, start = opening
    plant, old, supervisor = await start(), telegram.group("floor", "group"), telegram.account("supervisor")
    await telegram.say(supervisor, "restart the machine", old)
    await plant.sees(old, "Which")
    new = telegram.migrate(old, supervisor)
    await plant.restart()

    await telegram.say(supervisor, "A327", new)

    await plant.sees(new, "A327", button="Confirm")


@pytest.mark.slow
async def test_an_edit_corrects_a_waiting_request_and_a_repeated_update_starts_nothing(opening):
    telegram, start = opening
    plant, floor, supervisor = await start(), telegram.group("floor"), telegram.account("supervisor")
    sent = await telegram.say(supervisor, "restart the machine", floor)
    await plant.settled()
    await telegram.edit(sent, "restart #A327")
    await plant.sees(floor, "A327", button="Confirm")
    await plant.settled()
    before = telegram.seen(floor)

    telegram.queue.add({"message": telegram.wire(sent)})
    await telegram.edit(sent, "restart #A327")
    await plant.settled()

    assert telegram.seen(floor) == before


@pytest.mark.slow
async def test_whoami_in_a_topic_gives_the_id_that_a_team_needs(opening):
    telegram, start = opening
    plant, forum, staff = await start(), telegram.group("desk", "forum"), telegram.account("staff")
    topic = telegram.topic(forum, staff)

    telegram.write(staff, f"/whoami{NAME}", forum, topic=topic)

    await plant.sees(forum, f"{forum}:{topic}")


@pytest.mark.slow
async def test_an_acknowledged_album_reaches_its_ticket_whole_after_a_crash(opening, monkeypatch):
    telegram, start = opening
    customer, desk = telegram.account("customer"), telegram.group("desk")
    monkeypatch.setattr(albums, "QUIET_SECONDS", 60)
    plant = await start(desk)
    await telegram.say(customer, "talk to a human")
    await telegram.click(telegram.account("staff"), await plant.sees(desk, button="Claim"), "Claim")
    await plant.settled()
    await telegram.say(customer, "both pages", files={"1.pdf": b"one", "2.pdf": b"two"})
    await telegram.delivered()

    plant.bot.others = [connect(telegram.environment)]
    await plant.bot.crash()
    monkeypatch.setattr(albums, "QUIET_SECONDS", 0)

    await plant.sees(desk, "both pages")
    assert [each.files for each in telegram.seen(desk) if each.files] == [{"1.pdf": b"one"}, {"2.pdf": b"two"}]


@pytest.mark.slow
async def test_a_throttled_edit_is_waited_for_and_never_becomes_a_post(opening):
    telegram, start = opening
    plant, supervisor = await start(), telegram.account("supervisor")
    await telegram.say(supervisor, "restart #A327")
    card = await plant.sees(supervisor, button="Confirm")
    await plant.settled()
    telegram.fail("editMessageText", Fault.RATE_LIMIT)

    await telegram.click(supervisor, card, "Confirm")
    await plant.settled()

    headline = card.words.splitlines()[0]
    copies = [each for each in telegram.seen(supervisor) if each.words.startswith(headline)]
    assert [(each.id, each.buttons) for each in copies] == [(card.id, ())]


@pytest.mark.slow
async def test_a_429_in_the_middle_of_a_long_message_repeats_no_part(opening):
    telegram, start = opening
    customer, staff, desk = telegram.account("customer"), telegram.account("staff"), telegram.group("desk")
    plant = await start(desk)
    await telegram.say(customer, "talk to a human")
    ticket = await plant.sees(desk, button="Claim")
    await telegram.click(staff, ticket, "Claim")
    await plant.settled()
    before, lines = len(telegram.seen(customer)), [f"第{n:04}行：主轴温度偏高😀" for n in range(900)]
    telegram.fail("sendMessage", None, None, Fault.RATE_LIMIT)

    await telegram.reply(staff, "reply: " + "\n".join(lines), ticket)
    await plant.settled()

    parts = [each.words for each in telegram.seen(customer)[before:]]
    assert len(parts) >= 4
    assert [line[line.index("第") :] for part in parts for line in part.splitlines() if "第" in line] == lines
