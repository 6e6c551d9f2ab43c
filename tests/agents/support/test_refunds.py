import asyncio

import pytest

from sayso.tools import Code, ToolError
from tests.harness import cards, tried, words


def make_careless(counter, write):
    """A shop that checks nothing and shows no write in its reads, so that only the bot can stop a second refund."""
    made = []

    class Careless:
        fingerprint, simulated = "careless", True

        async def __call__(self, args, context):
            made.append(args)
            await asyncio.sleep(0)
            return {}

    for name in write:
        counter.services.workspace.tools[name].binding = Careless()
    return made


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("return the lamp from W1003", "return everything from W1003"),
        ("return the lamp from W1003", "exchange the lamp from W1003 for white"),
        ("cancel W1001", "cancel the bottle from W1001"),
    ],
)
async def test_two_chats_that_race_for_one_refund_make_one(counter, first, second):
    made = make_careless(counter, ["return_items", "exchange_items", "cancel_order", "cancel_items"])
    open_cards = [
        (user, cards(await counter.say(user, text))[0]) for user, text in (("customer", first), ("staff", second))
    ]
    await asyncio.gather(*(counter.driver.adapter.click(user, card.id, "confirm", None) for user, card in open_cards))
    await counter.advance()
    assert len(made) == 1
    await counter.restart()
    made = make_careless(counter, ["return_items", "exchange_items", "cancel_order", "cancel_items"])
    report = await counter.say("staff2", second if "bottle" in second else first)
    assert "done once already" in words(report) and not cards(report) and not made


async def test_a_refund_whose_reply_was_lost_is_found_and_not_made_again(counter):
    tool = counter.services.workspace.tools["cancel_order"]
    real = tool.binding

    async def lossy(args, context):
        await real(args, context)
        raise ToolError(Code.ERROR, "502")

    lossy.fingerprint = real.fingerprint
    tool.binding = lossy
    await counter.say("customer", "cancel W1001")
    report = await counter.click("customer", "confirm")
    assert tried(report)[-2:] == [("cancel_order", "unknown"), ("find_change", "ok")] and report.status == "done"
    assert not cards(await counter.say("staff", "cancel W1001"))
    assert counter.refunds() == [("W1001", 14800, "visa-1")]


async def test_a_refund_that_never_reached_the_shop_is_not_called_done(counter):
    async def lost(args, context):
        raise ToolError(Code.TIMEOUT)

    lost.fingerprint = "lost"
    counter.services.workspace.tools["cancel_order"].binding = lost
    await counter.say("customer", "cancel W1001")
    said = words(await counter.click("customer", "confirm")) + words(await counter.advance(120))
    assert "is cancelled" not in said and counter.refunds() == []


async def test_an_order_that_ships_while_its_card_waits_is_not_cancelled(counter):
    await counter.say("customer", "cancel W1001")
    counter.sql("UPDATE shop_orders SET state = 'shipped' WHERE id = 'W1001'")
    assert (await counter.click("customer", "confirm")).status == "refused" and counter.refunds() == []


@pytest.mark.parametrize("place", ["my alipay", "my friend's card", "the card ending in 4444", "my bank account"])
async def test_a_refund_goes_only_to_the_original_payment_or_their_own_gift_card(counter, place):
    question = (await counter.say("customer", f"return the lamp. Refund it to {place}")).messages[-1]
    assert [each.label for each in question.buttons] == ["Visa ••4242", "Gift card"]


async def test_no_refund_is_above_what_was_paid(counter):
    await counter.set_up("UPDATE shop_payments SET cents = 10000 WHERE order_id = 'W1003'")
    report = await counter.say("customer", "return the lamp. Refund it to my gift card")
    assert report.status == "escalated" and not cards(report)


async def test_above_the_threshold_staff_approve_too_even_if_it_is_asked_for_in_parts(counter):
    await counter.say("customer2", "cancel the black shoes from W2001")
    assert (await counter.click("customer2", "confirm")).status == "done"
    shown = {each.chat: each.id for each in cards(await counter.say("customer2", "cancel W2001"))}
    assert (await counter.click("customer2", "confirm", shown["dm:customer2"])).status == "awaiting_approval"
    assert len(counter.refunds()) == 1
    await counter.click("staff", "confirm", shown["dm:staff"])
    assert [cents for _, cents, _ in counter.refunds()] == [39900, 44700]


async def test_staff_do_not_approve_their_own_refund_and_no_policy_approves_none(counter):
    (counter.folder / "shop-policy.yaml").unlink()
    await counter.set_up("INSERT INTO shop_accounts VALUES ('staff', 'c1')")
    shown = {each.chat: each.id for each in cards(await counter.say("staff", "cancel W1001"))}
    assert (await counter.click("staff", "confirm", shown["dm:staff"])).status == "awaiting_approval"
    assert shown.keys() == {"dm:staff", "dm:staff2"} and counter.refunds() == []
