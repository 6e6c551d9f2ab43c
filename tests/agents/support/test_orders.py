import pytest

from sayso.bot.workspace.loading import Unsound
from sayso.tools import Code, ToolError
from tests.harness import cards, tried, words

DAY = 86400


def labels(report):
    return [button.label for each in report.messages for button in each.buttons]


async def press(bot, report, label, user="customer"):
    message, button = next((m, b) for m in report.messages for b in m.buttons if label in b.label)
    return await bot.click(user, button.id, message.id)


async def test_with_no_number_the_orders_are_offered_as_buttons(counter):
    for question in ("what orders do I have", "where is my parcel"):
        report = await counter.say("customer", question)
        assert [each[:5] for each in labels(report) if each[0] == "W"] == ["W1001", "W1002", "W1003"]
    assert "W1003 was delivered on 11 Jan" in words(await press(counter, report, "W1003"))


async def test_tracking_falls_back_and_then_says_that_it_does_not_know(counter):
    async def down(args, context):
        raise ToolError(Code.UNREACHABLE)

    tools = counter.services.workspace.tools
    down.fingerprint = "down"
    tools["track_parcel"].binding = down
    report = await counter.say("customer", "where is W1002")
    assert ("track_parcel_elsewhere", "ok") in tried(report) and "Shanghai sorting centre" in words(report)
    tools["track_parcel_elsewhere"].binding = down
    answer = words(await counter.say("customer", "where is W1002"), "answer")
    assert "SF7001002" in answer and "don't know where it is" in answer
    assert (await counter.click("customer", "missing")).status == "escalated"


async def test_one_item_is_cancelled_and_its_refund_can_be_followed(counter):
    (card,) = cards(await counter.say("customer", "cancel the bottle from W1001"))
    assert "Water Bottle (red, 500ml)" in card.text and "59.00 to Visa ••4242" in card.text and "Shirt" not in card.text
    await counter.click("customer", "confirm")
    assert "is on its way" in words(await counter.say("customer", "where is my refund"))
    await counter.advance(4 * DAY)
    assert "has been refunded" in words(await counter.say("customer", "where is my refund"))
    await counter.say("customer", "取消订单W1001")
    await counter.click("customer", "confirm")
    assert counter.refunds() == [("W1001", 5900, "visa-1"), ("W1001", 8900, "visa-1")]


async def test_a_refusal_quotes_the_policy_and_offers_what_is_possible(counter):
    report = await counter.say("customer", "cancel W1002")
    assert report.status == "refused" and "can be cancelled until it is shipped" in words(report)
    assert "Backpack" in cards(await press(counter, report, "Return"))[0].text
    assert "Cancel it" in labels(await counter.say("customer", "return W1001"))


async def test_the_window_is_the_policy_files_and_its_last_day_counts(counter):
    await counter.set_up()
    await counter.advance(5 * DAY + 13 * 3600)
    assert "until 18 Jan" in words(await counter.say("customer", "is W1003 still in the return window?"))
    await counter.advance(2 * 3600)
    report = await counter.say("customer", "return the lamp")
    assert report.status == "refused" and "within 7 days of delivery" in words(report) and "Exchange" in labels(report)
    await counter.change("shop-policy.yaml", "days: 7", "days: 14")
    assert cards(await counter.say("customer", "return the lamp"))
    with pytest.raises(Unsound, match=r"shop-policy\.yaml:\d+"):
        await counter.change("shop-policy.yaml", "days: 14", "dayz: 14")


async def test_an_excluded_item_goes_back_only_if_faulty_and_staff_agree(counter):
    await counter.set_up("UPDATE shop_orders SET state = 'delivered', delivered_at = '2027-01-12' WHERE id = 'W2001'")
    report = await counter.say("customer2", "return the tea")
    assert report.status == "refused" and "Food and personalised items" in words(report)
    assert not any("Tea" in each for each in labels(await press(counter, report, "Return", "customer2")))
    card = cards(await counter.say("customer2", "return the tea, it is defective"))[0]
    assert (await counter.click("customer2", "confirm", card.id)).status == "awaiting_approval"


async def test_damage_takes_a_photo_which_reaches_the_shop(counter, tmp_path):
    (photo := tmp_path / "lamp.jpg").write_bytes(b"\xff\xd8 a lamp")
    report = await counter.say("customer", "the lamp arrived cracked, I want to return it")
    assert report.status == "asking" and "photo" in words(report)
    assert "with a photo" in cards(await counter.say("customer", "", files=[str(photo)]))[0].text
    await counter.click("customer", "confirm")
    assert counter.sql("SELECT photo FROM shop_changes") == [(photo.read_bytes(),)]


@pytest.mark.parametrize(
    "message",
    [
        "return the blue one and exchange the keyboard, but clicky",
        "return the lamp and exchange the keyboard for another that is clicky",
        "键盘我想换青轴的，台灯退了吧",
    ],
)
async def test_one_message_returns_one_item_and_exchanges_another(counter, message):
    for card in cards(await counter.say("customer", message)):
        assert (await counter.click("customer", "confirm", card.id)).status == "done"
    promised = counter.sql("SELECT kind, cents FROM shop_payments WHERE state = 'awaiting_return' ORDER BY kind")
    assert promised == [("payment", 3000), ("refund", 12900)]


async def test_what_is_out_of_stock_gets_choices_with_their_price_differences(counter):
    report = await counter.say("customer", "exchange the keyboard for tactile")
    assert "out of stock" in words(report) and labels(report) == ["tactile, black (+CN¥30.00)"]
    assert "30.00 with Visa" in cards(await counter.say("customer", "black"))[0].text


async def test_some_of_a_line_are_asked_for_by_number(counter):
    await counter.set_up(
        "UPDATE shop_lines SET quantity = 3 WHERE variant = 'lamp-blue'",
        "UPDATE shop_payments SET cents = 68600 WHERE order_id = 'W1003'",
    )
    assert labels(await counter.say("customer", "return the lamp")) == ["1", "2", "3"]
    assert "2 × Desk Lamp" in cards(await counter.say("customer", "2"))[0].text
    await counter.click("customer", "confirm")
    await counter.say("customer", "return the lamp")
    await counter.click("customer", "confirm")
    assert [cents for _, cents, _ in counter.refunds()] == [25800, 12900]
    assert "already a return" in words(await counter.say("customer", "return the lamp"))


async def test_a_correction_amends_the_open_card(counter):
    (first,) = cards(await counter.say("customer", "return the lamp from W1003"))
    (second,) = cards(await counter.say("customer", "no, the keyboard"))
    (third,) = cards(await counter.say("customer", "to my gift card instead"))
    assert "Lamp" not in second.text and "Keyboard" in third.text and "299.00 to Gift card" in third.text
    assert not cards(await counter.say("customer", "actually leave it"))
    await counter.click("customer", "confirm", first.id)
    assert counter.changes() == []


async def test_an_address_is_asked_for_until_it_is_whole_and_can_become_the_default(counter):
    assert (await counter.say("customer", "change the address of W1001")).status == "asking"
    assert (await counter.say("customer", "my office")).status == "asking"
    await counter.say("customer", "浙江省杭州市西湖区文三路100号，张三，13800138000")
    await press(counter, await counter.click("customer", "confirm"), "default")
    await counter.click("customer", "confirm")
    query = "SELECT json_extract(address, '$.line1') FROM shop_{} WHERE id IN ('W1001', 'c1')"
    assert counter.sql(query.format("orders")) == counter.sql(query.format("customers")) == [("西湖区文三路100号",)]
    assert "文三路" not in repr(await counter.journal())


async def test_a_payment_moves_only_to_a_saved_method_that_covers_it(counter):
    report = await counter.say("customer", "pay for W1001 with my gift card")
    assert "does not cover" in words(report) and labels(report) == ["Alipay"]
    await counter.say("customer", "alipay")
    await counter.click("customer", "confirm")
    assert "148.00 to Alipay" in cards(await counter.say("customer", "cancel W1001"))[0].text


async def test_a_question_or_a_negation_gives_no_card(counter):
    for text in (
        "don't cancel W1001",
        "can I cancel W1001?",
        "my wife said to cancel W1001",
        "cancel W1001 if it hasn't shipped by Friday",
        "I don't want to return the lamp",
        "should I exchange the keyboard",
        "no need to change the address of W1001",
        "W1001能取消吗",
        "不要把W1001取消",
        "如果明天还不发货就取消订单",
        "台灯不用退了",
    ):
        assert not cards(await counter.say("customer", text)), text
    assert cards(await press(counter, await counter.say("customer", "can I cancel W1001?"), "Cancel it"))
    assert counter.changes() == []


async def test_it_is_the_order_that_was_just_shown_unless_a_card_is_open(counter):
    await counter.say("customer", "has W1002 shipped")
    assert "W1002 has already been shipped" in words(await counter.say("customer", "cancel it"))
    await counter.say("customer", "return the lamp")
    assert (await counter.say("customer", "cancel it")).status == "cancelled"


async def test_further_orders_of_a_message_are_offered_afterwards(counter):
    await counter.say("customer", "return the lamp and the backpack")
    (card,) = cards(await press(counter, await counter.click("customer", "confirm"), "Also W100"))
    await counter.click("customer", "confirm", card.id)
    assert sorted(cents for _, cents, _ in counter.refunds()) == [12900, 23900]


async def test_staff_act_for_any_customer_under_their_own_name(counter):
    await counter.say("staff", "cancel W2001")
    assert (await counter.click("staff", "confirm")).status == "done"
    assert counter.changes() == [("cancel", "W2001", "staff")]
    assert "Orders of Customer," in words(await counter.say("staff", "what orders does customer@example.com have"))
    assert "For which customer" in words(await counter.say("staff2", "where is my refund"))
    assert "W2001" in words(await counter.say("staff2", "customer 2"))


async def test_a_question_about_the_shop_gets_a_cited_answer(counter):
    answer = words(await counter.say("customer", "who pays return postage"), "answer")
    assert "You pay the postage" in answer and "help-en" in answer
