"""Notices, the offer of a person, ratings, what staff see in a ticket, and their digest."""

import pytest

from sayso.agents.parser.mood import is_upset
from sayso.bot.workspace.demo import DEMO
from tests.harness import Bot, edit, words


@pytest.fixture
def bot(plant):
    return plant


def buttons(report, chat="dm:customer"):
    return [button.id for each in report.messages if each.chat == chat for button in each.buttons]


async def confirmed(bot, text, user="customer"):
    await bot.say(user, text)
    return await bot.click(user, "confirm")


async def test_each_event_is_told_once_to_its_own_customer_also_across_a_crash(bot):
    await confirmed(bot, "return the lamp from W1003")
    assert words(await bot.advance(60)) == ""
    bot.sql("UPDATE shop_changes SET state = 'received'")
    bot.sql("UPDATE shop_orders SET state = 'shipped' WHERE id = 'W2001'")
    await bot.crash()
    told = await bot.advance(60)
    assert words(told, chat="dm:customer") == "What you sent back from order W1003 has reached us."
    assert words(told, chat="dm:customer2") == "Order W2001 has shipped."
    await bot.crash()
    assert words(await bot.advance(86400)) == ""


async def test_somebody_who_opts_out_hears_nothing_until_they_opt_in(bot):
    await confirmed(bot, "cancel W1001")
    assert (await bot.say("customer", "please stop sending me notifications")).intent == "support.notices_off"
    await bot.restart()
    assert words(await bot.advance(4 * 86400)) == ""
    await bot.say("customer", "开启通知")
    bot.sql("INSERT INTO shop_payments (order_id, kind, state, cents) VALUES ('W1002', 'refund', 'done', 900)")
    assert words(await bot.advance(60)) == "订单 W1002 的退款 ¥9.00 已完成。"


async def test_news_waits_out_a_failing_shop_and_the_team_is_told(bot):
    await bot.advance(60)
    bot.sql("UPDATE shop_orders SET state = 'shipped' WHERE id = 'W1001'")
    bot.sql("ALTER TABLE shop_accounts RENAME TO hidden")
    assert "notices wait" in words(await bot.advance(7200), "ticket")
    bot.sql("ALTER TABLE hidden RENAME TO shop_accounts")
    assert "W1001 has shipped" in words(await bot.advance(120), chat="dm:customer")


@pytest.mark.parametrize(
    ("text", "upset"),
    [
        ("I am really not happy with this", True),
        ("WHERE IS MY STUFF ALREADY!", True),
        ("催了好几次都没人管", True),
        ("I'm not upset, just asking", False),
        ("no complaints, where is W1002", False),
        ("垃圾桶还有货吗", False),
        ("给妈妈的礼物到了吗", False),
    ],
)
def test_being_upset_is_told_from_words_that_only_look_so(text, upset):
    assert is_upset(text) is upset


async def test_an_upset_customer_is_answered_and_then_offered_a_person_once(bot):
    report = await bot.say("customer", "This is ridiculous, has W1001 shipped yet?")
    assert report.status == "done" and "person" in report.messages[-1].text
    assert "human" not in buttons(await bot.say("customer", "useless. has W1001 shipped yet?"))
    assert "ridiculous" in words(await bot.click("customer", "human"), chat="support")
    assert "human" not in buttons(await bot.say("staff", "ridiculous, has W1001 shipped yet?"), "dm:staff")


async def test_the_second_failure_in_a_row_brings_the_offer(bot):
    assert "human" not in buttons(await bot.say("customer", "blorp frimble"))
    await bot.say("customer", "has W1001 shipped yet")
    assert "human" not in buttons(await bot.say("customer", "blorp frimble"))
    assert "human" in buttons(await bot.say("customer", "zang quuxle"))


@pytest.mark.parametrize("before", [["link my account"], ["cancel W1001"], ["hello"] * 4])
async def test_no_question_card_or_rate_limit_bars_the_way_to_a_person(demo, tmp_path, before):
    edit(demo / "sayso.yaml", "teams:", "gateway: {rate: {messages: 2, per: 1m}}\nteams:")
    async with Bot(demo, tmp_path / "state") as bot:
        for text in before:
            await bot.say("customer", text)
        assert (await bot.say("customer", "转人工")).status == "escalated"


async def test_a_rating_follows_a_change_but_no_answer_and_not_twice_a_day(bot):
    assert "good" not in buttons(await bot.say("customer", "has W1001 shipped yet"))
    assert "good" in buttons(await confirmed(bot, "cancel W1001"))
    assert "human" in buttons(await bot.click("customer", "bad"))
    assert "good" not in buttons(await confirmed(bot, "return the lamp from W1003"))


async def test_a_ticket_shows_the_orders_and_a_reply_that_only_a_click_of_the_team_sends(bot):
    await bot.say("customer", "do you ship abroad?")
    opened = await bot.say("customer", "human")
    assert (opened.intent, opened.status) == ("chat.human", "escalated")
    shown = words(opened, chat="support")
    assert "W1002, shipped" in shown and "W2001" not in shown and "help-en.md" in shown
    assert "abroad" not in words(opened, chat="dm:customer")
    assert words(await bot.click("customer2", "send_reply"), chat="dm:customer") == ""
    await bot.restart()
    assert "do not ship abroad" in words(await bot.click("staff", "send_reply"), chat="dm:customer")
    assert words(await bot.click("staff", "send_reply"), chat="dm:customer") == ""
    asked = await bot.say("customer", "how long do I have to return an item?")
    assert "7 days" in words(asked, chat="support") and words(asked, chat="dm:customer") == ""
    assert "send_reply" not in buttons(await bot.say("customer", "zang quuxle"), "support")


async def test_a_suggestion_quotes_nothing_that_the_customer_may_not_read(demo, tmp_path):
    (demo / "knowledge/internal.md").write_text("# Goodwill vouchers\n\nA goodwill voucher may be up to 500 yuan.\n")
    async with Bot(demo, tmp_path / "state") as bot:
        await bot.say("customer", "human")
        await bot.click("staff", "claim")
        assert "500 yuan" not in words(await bot.say("customer", "how much may a goodwill voucher be?"))


async def test_a_shop_that_is_down_spoils_no_ticket_and_opens_no_second(bot):
    await bot.say("customer", "has W1001 shipped yet")
    bot.sql("ALTER TABLE shop_lines RENAME TO hidden")
    report = await bot.say("customer", "human")
    assert buttons(report, "support").count("claim") == 1 and "could not" in words(report, chat="support").lower()
    assert len([each for each in report.messages if each.chat == "dm:customer"]) == 1


async def test_the_digest_counts_the_day_for_staff_on_request_and_on_schedule(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_DEMO_ALERTS", "on")
    async with Bot(DEMO, tmp_path / "state", now="2027-01-13T17:58:00+08:00") as bot:
        await confirmed(bot, "cancel W1001")
        await bot.click("customer", "bad")
        await bot.click("customer", "good")
        await bot.say("customer2", "human")
        await bot.click("staff", "resolve")
        await bot.click("staff", "good")
        await bot.click("customer2", "bad")
        assert (await bot.say("customer", "support digest")).status == "refused"
        asked = await bot.say("staff", "what did the bot resolve today?", chat="lobby")
        assert "Refunded" not in words(asked, chat="lobby")
        for digest in (words(asked, chat="dm:staff"), words(await bot.advance(120), chat="support")):
            for line in (
                "by the bot: 1 (Cancel",
                "Refunded: CN¥148.00 (W1001)",
                "Escalated: 1\n",
                "1 of 2: Customer 2",
            ):
                assert line in digest
        assert "Refunded: nothing" in words(await bot.say("staff", "yesterday's digest"))


async def test_talk_of_notices_and_codes_changes_nothing(bot):
    for text in ("why didn't you notify me?", "don't stop the notifications", "I need a new code for my voucher"):
        assert (await bot.say("customer", text)).intent not in (
            "support.notices_on",
            "support.notices_off",
            "support.link",
        )
