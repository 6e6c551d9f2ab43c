import asyncio
import shutil

import pytest

from sayso.bot.intake import routing
from sayso.bot.rollouts.tape import Gap
from sayso.core.messages import Chat, Said
from sayso.tools import Code, ToolError
from tests.bot.rollouts.rig import changes, replayed
from tests.harness import cards, tried, words

LOOKUP = "{lookup: find_refund, with: {key: key}, found: result.id != null, output: result}"


@pytest.mark.parametrize("ending", ["reject", "stop", "expire"])
async def test_a_snapshot_is_restored_however_the_run_is_given_up(bot, shop, ending):
    shop.orders["W1"]["state"] = "packed"
    await bot.say("clerk", "close W1")
    assert shop.orders["W1"]["state"] == "closed"
    endings = {
        "reject": lambda: bot.click("lead", "reject"),
        "stop": lambda: bot.say("clerk", "stop"),
        "expire": lambda: bot.advance(900),
    }
    assert "Undone: mark W1 closed." in words(await endings[ending]()) and shop.orders["W1"]["state"] == "packed"


async def test_nothing_is_rolled_back_past_an_unknown_outcome(bot, shop):
    await bot.change("tools/shop.yaml", LOOKUP, "ask")
    shop.before["refund"].append(ToolError(Code.ERROR, "502"))
    await bot.say("clerk", "close W1")
    await bot.click("lead", "confirm")
    await bot.say("clerk", "stop")
    await bot.advance(86400)
    assert shop.orders["W1"]["state"] == "closed"
    await bot.click("lead", "did_not_happen")
    assert shop.orders["W1"]["state"] == "paid"


async def test_nothing_is_rolled_back_behind_an_irreversible_write(bot, shop):
    shop.before["read_mirror"].append(ToolError(Code.REJECTED))
    await bot.say("clerk", "close W1")
    report = await bot.click("lead", "confirm")
    assert (report.status, shop.orders["W1"]["state"]) == ("escalated", "closed")
    assert "Done: mark W1 closed\nrefund W1 (id R-W1)" in words(report, "ticket")


async def test_an_undo_is_retried_five_times_with_back_off_and_then_left_to_people(bot, shop):
    await bot.say("clerk", "close W1")
    shop.before["set_state"] += [ToolError(Code.REJECTED)] * 6
    attempts = [tried(await bot.click("lead", "reject")).count(("set_state", "failed"))]
    for pause in (10, 30, 90, 270, 810):
        await bot.restart()
        assert (await bot.advance(pause - 1)).calls == []
        attempts.append(tried(report := await bot.advance(1)).count(("set_state", "failed")))
    assert attempts == [1] * 6 and "Left hanging: mark W1 closed" in words(report, "ticket")
    assert "Could not be undone: mark W1 closed." in words(report, chat="dm:clerk")


async def test_a_business_key_is_claimed_once_across_runs(bot, shop):
    await bot.change("tools/shop.yaml", 'resource: "order {{ input.order }}"', 'once: "refund {{ input.order }}"')
    posted = [cards(await bot.say(who, "refund W1"))[0] for who in ("clerk", "clerk2")]
    await asyncio.gather(*(bot.driver.adapter.click("lead", card.id, "confirm") for card in posted))
    assert "I will not refund W1" in words(await bot.advance()) and len(shop.refunds) == 1
    assert "done once already" in words(await bot.say("clerk2", "refund W1"))


async def test_a_business_key_is_freed_by_proof_of_no_effect(bot, shop):
    await bot.change("tools/shop.yaml", 'resource: "order {{ input.order }}"', 'once: "refund {{ input.order }}"')
    shop.before["refund"].append(ToolError(Code.ERROR))
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    assert (await bot.say("clerk2", "refund W1")).status == "refused"
    await bot.advance(30)
    assert cards(await bot.say("clerk2", "refund W1"))


async def restored(bot, meanwhile, asked="refund W1"):
    """Back the store up with a card waiting, let something happen, and go back to the backup."""
    if asked:
        await bot.say("clerk", asked)
    await bot.__aexit__(None, None, None)
    backup = shutil.copy(bot.state / "sayso.db", bot.state.with_name("backup.db"))
    await bot.__aenter__()
    await meanwhile()
    await bot.__aexit__(None, None, None)
    shutil.copy(backup, bot.state / "sayso.db")
    await bot.__aenter__()


@pytest.mark.parametrize("button", ["confirm", "reject"])
async def test_a_write_that_a_restored_store_has_forgotten_is_not_made_again_or_denied(bot, shop, button):
    await restored(bot, lambda: bot.click("lead", "confirm"))
    assert "Refunded 12.50" in words(await bot.click("lead", button)) and len(shop.refunds) == 1


async def test_a_replay_does_not_blame_an_edit_for_what_a_restore_did(bot, tmp_path):
    await restored(bot, lambda: bot.click("lead", "confirm"))
    await bot.click("lead", "confirm")
    played = await replayed(bot, tmp_path)
    assert changes(played) == [] and Gap.RESTORED in [each.gap for each in played]


async def test_after_a_restore_a_write_that_cannot_be_looked_up_goes_to_a_person(bot, shop):
    await bot.change("tools/shop.yaml", LOOKUP, "ask")
    await restored(bot, lambda: bot.click("lead", "confirm"))
    assert (
        "restored from an earlier state" in words(await bot.click("lead", "confirm"), "ticket")
        and len(shop.refunds) == 1
    )


async def test_after_a_restore_a_card_whose_write_was_never_made_still_works(bot, shop):
    await restored(bot, lambda: bot.say("clerk2", "close W2"))
    assert ((await bot.click("lead", "confirm")).status, len(shop.refunds)) == ("done", 1)


async def leave_unread(bot, text):
    await bot.driver.runtime.stop()
    await routing.accept(bot.services, Said("1", "clerk", Chat("local", "dm:clerk", private=True), text))


@pytest.mark.parametrize(("button", "status"), [("happened", "done"), ("did_not_happen", "awaiting_approval")])
async def test_a_request_that_a_backup_holds_unread_gets_no_second_card_by_itself(bot, shop, button, status):
    await leave_unread(bot, "refund W1")
    await restored(bot, bot.advance, asked=None)
    report = await bot.advance()
    assert "restored from an earlier state" in words(report, "ticket") and not cards(report)
    assert ((await bot.click("lead", button)).status, shop.refunds) == (status, [])


# If the first write was made, so may the second have been.
@pytest.mark.parametrize(
    ("button", "status", "state"),
    [("happened", "escalated", "packed"), ("did_not_happen", "awaiting_approval", "closed")],
)
async def test_a_request_that_a_backup_holds_unread_writes_nothing_by_itself(bot, shop, button, status, state):
    await leave_unread(bot, "close W1")
    await restored(bot, bot.advance, asked=None)
    assert shop.orders["W1"]["state"] == "closed"
    shop.orders["W1"]["state"] = "packed"
    assert "a request of 10:00 to mark W1 closed" in words(await bot.advance(), "ticket")
    assert shop.orders["W1"]["state"] == "packed"
    assert (await bot.click("lead", button)).status == status
    assert shop.orders["W1"]["state"] == state


async def test_a_request_that_comes_after_a_restore_is_carried_out_and_undone_as_usual(bot, shop):
    await restored(bot, bot.advance, asked=None)
    before = shop.orders["W1"]["state"]
    assert (await bot.say("clerk", "close W1")).status == "awaiting_approval"
    assert shop.orders["W1"]["state"] == "closed"
    assert (await bot.click("lead", "reject")).status == "cancelled"
    assert shop.orders["W1"]["state"] == before


async def test_an_undo_that_a_restored_store_has_forgotten_is_not_made_again(bot, shop):
    await restored(bot, lambda: bot.click("lead", "reject"), "close W1")
    shop.orders["W1"]["state"] = "shipped"
    assert "restored from an earlier state" in words(await bot.click("lead", "reject"), "ticket")
    assert "Undone: mark W1 closed" in words(await bot.click("lead", "happened"))
    assert shop.orders["W1"]["state"] == "shipped"


async def test_a_schedule_that_a_restored_store_fires_again_writes_nothing_by_itself(bot, shop):
    await bot.add(
        "sayso.yaml", "triggers: {t: {schedule: '0 11 * * *', flow: shop.close, as: clerk, with: {order: \"'W1'\"}}}"
    )
    await restored(bot, lambda: bot.advance(3600), asked=None)
    shop.orders["W1"]["state"] = "packed"
    assert "restored from an earlier state" in words(await bot.advance(), "ticket")
    assert shop.orders["W1"]["state"] == "packed"


async def test_a_business_key_is_the_same_in_every_language(bot, shop):
    await bot.change("tools/shop.yaml", 'resource: "order {{ input.order }}"', 'once: "{{ [input.order, true] }}"')
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    assert (await bot.say("clerk2", "请 refund W1")).status == "refused"


async def test_a_write_whose_undo_cannot_be_prepared_is_still_on_record(bot, shop):
    await bot.change("tools/shop.yaml", "state: before.state}", "state: before.state | date}")
    await bot.say("clerk", "close W1")
    assert "Left hanging: mark W1 closed" in words(await bot.click("lead", "reject"), "ticket")


async def test_a_person_who_undoes_a_write_by_hand_frees_its_key(bot, shop):
    await bot.change("tools/shop.yaml", "  snapshot:", '  once: "{{ input.order }} {{ input.state }}"\n  snapshot:')
    await bot.say("clerk", "close W1")
    shop.before["set_state"].append(ToolError(Code.BAD_INPUT))
    await bot.click("lead", "reject")
    assert "done once already" in words(await bot.say("clerk", "close W1"))
    await bot.click("lead", "undone")
    assert cards(await bot.say("clerk", "close W1"))
