import asyncio
import json

import msgspec
import pytest

from sayso.bot.conversation import listening
from sayso.bot.driver import Line
from tests.harness import Bot, cards, edit, restarts, words
from tests.standins.shop import Gate


@pytest.mark.parametrize(
    "text",
    [
        "don't restart A327",
        "A327先别重启",
        "what happens if I restart A327?",
        "can I restart A327",
        "who restarted A327 yesterday",
        "A327要不要重启",
        "A327重启过了吗",
        "A327 faulted again after the reboot",
        "I restarted A327",
        "A327 keeps restarting",
        "A327 won't restart",
        "A327 restart failed",
        "nobody restart A327",
        "stop restarting A327",
        "我刚重启了A327",
        "A327没重启",
        "restart A327 at 3pm",
        "下午三点重启A327",
        "if it trips again, restart A327",
        "the fitter said to restart A327",
        "A327 does not need a restart",
        "restart A327... no wait",
        "remind me to restart A327",
        "重启A327的流程",
        "班长建议重启A327",
        "重启A327 算了",
        "A327 restart light is blinking",
        "yet another A327 reboot",
        "A327重启按钮坏了",
        "昨天差点重启A327",
    ],
)
async def test_talk_of_a_restart_is_no_order(plant, text):
    report = await plant.say("supervisor", text)
    assert cards(report) == [] and words(report)


async def test_no_published_sample_of_such_talk_gives_a_card(plant, shared):
    for line in map(json.loads, (shared / "data/messages/no_write.jsonl").read_text(encoding="utf-8").splitlines()):
        assert cards(await plant.say(line["user"], line["text"])) == [], line


@pytest.mark.parametrize(
    "text",
    [
        "restart #A327",
        "restart A327, it's not responding",
        "A327 has stopped, please restart it",
        "restart A327 instead of B105",
        "A327已经修好了，重启吧",
        "Can you reboot a-327?",
        "pls power cycle A 327",
        "重启＃Ａ３２７",
        "能帮我重启一下A327吗",
        "A327 alarmed, restart it",
        "A327 is not moving just restart it",
        "I need A327 restarted",
        "别查了 直接重启A327",
    ],
)
async def test_an_order_is_understood_however_it_is_put(plant, text):
    report = await plant.say("technician", text)
    assert (report.status, report.slots) == ("awaiting_approval", {"device": "A327"})


@pytest.mark.parametrize(
    "later",
    [
        ["restart the compressor"],
        ["restart A3270"],
        ["restart 328, it is stuck"],
        ["restart the lathe, it froze"],
        ["重启那台磨床"],
        ["restart everything except A327"],
        ["restart the one next to A327"],
        ["restart the lathe", "not A327"],
        ["restart A327-2"],
        ["restart A327 and B105"],
        ["A327 is fine, restart C999"],
        ["the weather is odd", "restart it"],
        ["restart the lathe", "the boss said A327 was bought in May"],
        ["C999 alarmed", "restart it"],
    ],
)
async def test_the_machine_to_restart_is_never_guessed(plant, later):
    await plant.say("technician", "A327 alarmed")
    for text in later:
        report = await plant.say("technician", text)
    assert (report.intent, report.status) == ("equipment.restart", "asking")


async def test_it_is_not_what_somebody_else_spoke_of(plant):
    await plant.say("technician", "A327 alarmed", chat="floor")
    assert (await plant.say("supervisor", "restart it", chat="floor")).status == "asking"


async def test_a_question_survives_a_side_question_and_a_restart(plant):
    await plant.say("technician", "restart")
    assert (await plant.say("technician", "B105 alarmed")).status == "done"
    await plant.restart()
    assert (await plant.click("supervisor", "A327")).status == "refused"
    assert (await plant.click("technician", "A327")).status == "awaiting_approval"


async def test_a_question_left_unanswered_is_dropped_aloud(plant):
    await plant.say("technician", "restart")
    assert "no answer" in words(await plant.advance(1800))


async def test_a_button_on_an_answer_acts_with_the_pressers_rights(plant):
    await plant.say("technician", "A327 alarmed", chat="floor")
    assert "not open to your role" in words(await plant.click("customer", "restart"))
    assert "Asked by: Supervisor" in cards(await plant.click("supervisor", "restart"))[0].text


async def test_negating_a_request_withdraws_its_card(plant):
    await plant.say("technician", "restart A327")
    assert (await plant.say("technician", "别重启了")).status == "cancelled"


async def test_a_card_is_withdrawn_from_any_of_the_requesters_chats(plant):
    await plant.say("technician", "restart A327")
    assert "Withdrawn by Technician" in words(await plant.say("technician", "don't restart A327", chat="floor"))
    await plant.click("supervisor", "confirm")
    assert restarts(plant.state) == []


async def test_a_changed_argument_voids_the_card_and_makes_a_new_one(bot, shop):
    old = cards(await bot.say("clerk", "refund W1"))[0]
    assert "still open" in words(await bot.say("clerk", "hmm"))
    assert "Refund W2?" in cards(await bot.say("clerk", "no, I meant W2"))[0].text
    await bot.click("lead", "confirm", old.id)
    await bot.click("lead", "confirm")
    assert [order for order, _ in shop.refunds] == ["W2"]


async def test_in_a_thread_it_is_not_another_threads_machine(plant):
    await plant.driver.send(Line("technician", "A327 tripped", chat="floor", thread="one"))
    assert (await plant.driver.send(Line("technician", "restart it", chat="floor", thread="two"))).status == "asking"
    assert (await plant.driver.send(Line("technician", "restart it", chat="floor", thread="one"))).slots


@pytest.mark.parametrize(
    "text",
    [
        "A327 alarmed again, same as last week",
        "A327又报警了，跟昨天一样吗",
        "A327故障2个小时了",
        "what's going on with A327",
    ],
)
async def test_a_comparison_or_a_duration_does_not_narrow_the_question(plant, text):
    assert (await plant.say("technician", text)).slots == {"device": "A327"}


async def test_what_led_to_an_alarm_stays_the_same_as_time_passes(plant):
    await plant.advance(3 * 3600)
    assert "coolant flow fell to" in words(await plant.say("technician", "A327 alarmed"))


async def test_the_same_input_gives_the_same_output(demo, tmp_path):
    async def transcript(state):
        async with Bot(demo, state) as bot:
            said = [await bot.say("technician", text) for text in ("#A327 alarmed again", "restart it")]
            return [
                sorted(each.text for each in report.messages)
                for report in [*said, await bot.click("supervisor", "confirm")]
            ]

    assert await transcript(tmp_path / "one") == await transcript(tmp_path / "two")


async def test_the_diagnosis_follows_the_data(plant):
    await plant.say("technician", "A327 alarmed")
    plant.sql("UPDATE readings SET value = 70 WHERE signal = 'spindle_temp' AND at GLOB '* 09:3[012]:00'")
    plant.sql("DELETE FROM alarms WHERE at = '2027-01-12 23:40:00'")
    said = words(await plant.say("technician", "A327 alarmed"), "answer")
    assert "3 times in" in said and "That is too short" in said


async def test_a_slow_read_shows_in_the_trace_while_it_runs(bot, shop):
    shown = asyncio.Queue()
    bot.driver.watch = lambda chat, message: shown.put_nowait(message)
    shop.before["read_order"].append(gate := Gate())
    await bot.driver.adapter.say("clerk", "refund W1")
    first = await asyncio.wait_for(shown.get(), 5)
    gate.open.set()
    (trace,) = [each for each in (await bot.advance()).messages if each.kind == "trace"]
    assert first.plain() == "… Trying to read order" and trace.id == first.id and "✓ Done: read order" in trace.text


async def test_personal_details_reach_no_group_journal_or_log(bot):
    report = await bot.say("clerk", "address of W1", chat="floor")
    assert "Quince" in words(report, "answer", "dm:clerk") and "privately" in words(report, chat="floor")
    kept = msgspec.json.encode(await bot.journal()).decode() + (bot.state / "sayso.log").read_text()
    assert "Quince" not in words(report, chat="floor") + kept and "address of W1" not in kept.replace("the address", "")


async def test_a_secret_in_an_error_reaches_no_chat_journal_or_log(bot, shop, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "tok-5e3c7e7")
    await bot.restart()
    shop.before["read_order"] += [ValueError("GET https://u:hunter2@shop.example/?t=tok-5e3c7e7")] * 5
    report = await bot.say("clerk", "refund W1")
    kept = msgspec.json.encode([report, await bot.journal()]).decode() + (bot.state / "sayso.log").read_text()
    assert report.status == "failed" and "shop.example" in kept and "tok-5e" not in kept and "hunter2" not in kept


async def test_text_that_looks_like_a_template_stays_text(bot, shop):
    shop.orders["W1"]["total"] = "{{ person.id }}"
    assert "amount: {{ person.id }}" in cards(await bot.say("clerk", "refund W1"))[0].text


async def test_an_unknown_condition_stops_the_run(bot, shop):
    guard = '      - {when: order.state == "held", refuse: {en: It is held.}}\n      - {id: paid'
    edit(shop.folder / "agents/shop/agent.yaml", "      - {id: paid", guard)
    await bot.restart()
    shop.orders.update(W1={"state": None, "total": "1"}, W2={"state": "held", "total": "1"})
    assert "will not guess" in words(await bot.say("clerk", "refund W1"))
    assert (await bot.say("clerk", "refund W2")).status == "refused"


async def test_a_message_past_the_limit_is_refused(bot):
    assert "8000" in words(await bot.say("clerk", "refund W1 " + "x" * 8000))


async def test_a_message_that_breaks_its_worker_becomes_a_ticket_and_blocks_nothing(bot, monkeypatch):
    normalise = listening.normalise
    monkeypatch.setattr(listening, "normalise", lambda text: 1 / 0 if text == "poison" else normalise(text))
    assert "clerk's conversation" in words(await bot.say("clerk", "poison"), "ticket")
    assert cards(await bot.say("clerk", "refund W1"))
