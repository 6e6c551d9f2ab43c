import asyncio
import random
import shutil

import pytest

from sayso.bot.cli import rollout
from sayso.bot.monitoring.figures import figures_of
from sayso.bot.rollouts import figures, trial
from sayso.bot.rollouts.status import Figure, Measure
from tests.bot.rollouts.rig import AGENT, CODE, TOOLS, chats
from tests.harness import cards, words
from tests.standins.shop import Gate

BREAKAGES = {
    "a function that raises": (CODE, "lambda: shop.orders[order])", "lambda: 1 / 0)", "Tool success"),
    "a reply that breaks its contract": (CODE, "lambda: shop.orders[order])", "lambda: {})", "Tool success"),
    "a flow that gives up": (
        AGENT,
        'answer: {en: "It comes to {{ sum.total }}."}',
        "escalate: {reason: {en: No.}}",
        "did not fail",
    ),
}


async def start(served, *change, share="50%"):
    served.share(share)
    served.propose("canary", *change or (AGENT, "It comes to", "That makes"))
    return await served.reload()


async def test_a_canary_takes_a_sticky_share(served):
    assert "takes 50% of conversations" in words(await start(served), chat="dm:boss")
    for _ in range(2):
        for chosen, expected in ((True, "That makes"), (False, "It comes to")):
            for chat in chats(2, chosen=chosen):
                assert expected in words(await served.say("clerk", "total W1", chat))
        await served.restart()


def test_the_share_is_about_right_and_raising_it_moves_nobody_back():
    streams = [f"conversation/p{number}/slack/" for number in range(5000)]
    few, more = ({each for each in streams if trial.is_chosen(each, share)} for share in (0.1, 0.3))
    assert few < more
    assert 430 < len(few) < 570


@pytest.mark.parametrize("breakage", BREAKAGES)
async def test_a_broken_canary_rolls_back_by_itself_and_stays_so(served, breakage):
    *change, named = BREAKAGES[breakage]
    await start(served, *change)
    told, tries = "", 0
    for ours, theirs in zip(chats(10, chosen=True), chats(10, chosen=False), strict=True):
        assert (await served.say("clerk", "total W1", theirs)).status == "done"
        report, tries = await served.say("clerk", "total W1", ours), tries + 1
        assert report.status != "done"
        if told := words(report, chat="dm:boss"):
            break
    assert 5 <= tries <= 8
    assert all(each in told for each in ("was rolled back", named, "shop.total", f"Canary: 0 of {tries}"))
    assert (await served.say("clerk", "total W1", ours)).status == "done"
    await served.rewrite("people.csv", "lead2,", "lead3,")
    await served.restart()
    assert (await served.say("clerk", "total W1", ours)).status == "done"
    assert (await served.status()).trial.stage == "rolled_back"
    served.propose("canary", AGENT, "It goes to", "It is sent to")
    assert "now takes" in words(await served.reload())


async def test_an_outage_that_hits_both_versions_is_not_the_canarys(served, shop):
    await start(served)
    shop.before["read_order"] += [OSError()] * 100
    for pair in zip(chats(12, chosen=True), chats(12, chosen=False), strict=True):
        for chat in pair:
            assert (await served.say("clerk", "total W1", chat)).status == "failed"
    assert (await served.status()).trial.stage == "running"


async def test_a_canarys_figures_are_monitorings(served, shop):
    await start(served, share="100%")
    shop.before["read_order"].append(OSError())
    for text in ("total W1", "total W99", "total W99", "refund W2"):
        await served.say("clerk", text)
    await served.click("lead", "confirm")
    shown = {each.measure: each.canary for each in (await served.status()).figures if not each.intent}
    shares = figures_of(served.services.meter.total()).shares
    for name in ("input_compliance", "tool_success", "output_fulfilment"):
        assert (shown[name].good, shown[name].of) == (shares[name].count, shares[name].of)
    assert shown["tool_success"].of > shown["tool_success"].turns


async def test_one_person_who_is_not_understood_rolls_nothing_back(served):
    await start(served, share="100%")
    for _ in range(8):
        await served.say("clerk", "blorp the wug")
        await served.say("clerk", "total W1")
    assert (await served.status()).trial.stage == "running"


@pytest.mark.parametrize(
    ("stable", "canary", "least", "most"), [(0.05, 0.05, 0, 0), (0.3, 0.3, 0, 1), (0.02, 0.3, 20, 20)]
)
def test_noise_is_told_from_a_drop(stable, canary, least, most):
    def is_rolled_back(chance):
        figure = Figure("", Measure.FINISHED)
        for _ in range(800):
            chosen = chance.random() < 0.1
            good = chance.random() >= (canary if chosen else stable)
            figures.add(figure, canary=chosen, good=good)
            if chosen != good and figures.has_dropped(figure):
                return True
        return False

    assert least <= sum(is_rolled_back(random.Random(seed)) for seed in range(20)) <= most


async def test_withdrawing_voids_the_canarys_cards_and_no_others(served, shop):
    began = await start(served, AGENT, "amount: order.total", "amount: \"'999.00'\"")
    ours = cards(await served.say("clerk", "refund W1", *chats(1, chosen=True)))[0]
    theirs = cards(await served.say("clerk", "refund W2", *chats(1, chosen=False)))[0]
    assert "999.00" in ours.text
    await served.click("clerk", "withdraw", began.messages[0].id)
    assert (await served.status()).trial.stage == "running"
    withdrawn = await served.click("boss", "withdraw", began.messages[0].id)
    assert all(each in words(withdrawn) for each in ("No longer valid", "Please ask me again", "is withdrawn"))
    for card in (ours, theirs):
        await served.click("lead", "confirm", card.id)
    assert [order for order, _ in shop.refunds] == ["W2"]


async def test_a_write_that_is_under_way_at_the_withdrawal_is_made_once_and_reported(served, shop):
    await start(served, share="100%")
    card = cards(await served.say("clerk", "refund W1"))[0]
    shop.before["refund"].append(gate := Gate())
    clicking = asyncio.create_task(served.click("lead", "confirm", card.id))
    await gate.reached.wait()
    shutil.rmtree(served.folder / "canary")
    await served.reloader.reload()
    gate.open.set()
    assert "Refunded" in words(await clicking)
    assert (len(shop.refunds), (await served.status()).trial.stage) == (1, "withdrawn")


async def test_promoting_keeps_the_canarys_cards(served, shop):
    await start(served, AGENT, "Refunded", "Paid back")
    card = cards(await served.say("clerk", "refund W1", *chats(1, chosen=True)))[0]
    await asyncio.to_thread(rollout.act, "promote", served.folder, served.state, False)
    assert "is now the stable version" in words(await served.reload())
    assert not (served.folder / "canary").exists()
    assert "Paid back" in words(await served.click("lead", "confirm", card.id))


async def test_a_run_that_waits_on_the_stable_version_is_not_moved_to_the_canary(served, shop):
    card = cards(await served.say("clerk", "refund W1"))[0]
    await start(served, TOOLS, "timeout: 5s", "timeout: 6s", share="100%")
    assert (await served.click("lead", "confirm", card.id)).status == "done"


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (AGENT, "call: refund", "call: refnud", f"canary/{AGENT}:"),
        ("people.csv", "clerk2,clerk", "clerk2,lead", "same in every version"),
    ],
)
async def test_an_unsound_canary_is_refused_and_the_server_still_starts(served, file, old, new, cause):
    assert cause in words(await start(served, file, old, new), chat="dm:boss")
    await served.restart()
    assert (await served.say("clerk", "total W1")).status == "done"
    assert (await served.status()).trial is None
