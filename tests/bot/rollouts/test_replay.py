import hashlib
import json

import pytest

from sayso.bot.rollouts.tape import Gap
from tests.bot.rollouts.rig import AGENT, CODE, TOOLS, changes, replayed
from tests.harness import cards, edit, sayso, words


async def work(bot):
    """A read, a personal read, a question, a confirmed and a rejected card, and a message that is not understood."""
    for text in ("total", "W2", "total W1", "address W1", "tally W3", "refund W4"):
        await bot.say("clerk", text)
    await bot.click("lead", "confirm")
    await bot.say("clerk", "close W5")
    await bot.click("lead", "reject")


async def test_an_unchanged_workspace_changes_nothing_and_no_system_is_called(bot, shop, tmp_path):
    shop.before["read_order"].append(OSError())
    await bot.say("clerk", "total W9")
    await work(bot)
    await bot.say("clerk", "refund W6")
    await bot.advance(3600)
    shop.before["read_order"].append(OSError())
    played = await replayed(bot, tmp_path)
    assert len(played) >= 12
    assert (changes(played), [each.gap for each in played if each.gap]) == ([], [])
    assert (len(shop.refunds), len(shop.before["read_order"])) == (1, 1)


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (AGENT, "match: [total]", "match: [total, tally]", ("understanding", "no request", 'shop.total order="W3"')),
        (AGENT, "id: sum, call: read_order", "id: sum, call: read_mirror", ("steps", "read_order", "read_mirror")),
        (
            AGENT,
            "amount: order.total",
            "amount: \"'5.00'\"",
            ("arguments", 'refund amount="12.50"', 'refund amount="5.00"'),
        ),
        (TOOLS, "{by: lead}", "{by: lead, count: 2}", ("approvals", "1 × lead", "2 × lead")),
        (AGENT, "Refunded", "Paid back", ("words", "Refunded 12.50 as R-W4.", "Paid back 12.50 as R-W4.")),
        (AGENT, "It goes to", "It is for", ("words", "(personal, so not shown)", "(personal, so not shown)")),
        (
            TOOLS,
            "total: {type: string, format: decimal}",
            "total: {type: string, format: decimal, maxLength: 4}",
            ("steps", "read_order → done", "read_order (bad_output) → failed"),
        ),
    ],
)
async def test_each_kind_of_change_is_shown(bot, tmp_path, file, old, new, expected):
    await work(bot)
    edit(bot.folder / file, old, new)
    found = changes(await replayed(bot, tmp_path))
    assert expected in found
    assert "Quince" not in str(found)


async def test_what_cannot_be_replayed_is_said_so(bot, tmp_path):
    await bot.say("clerk", "address W1")
    await bot.say("clerk2", "total W1")
    await bot.services.store.erase("clerk2")
    await bot.advance(8 * 86400)
    await bot.say("lead", "total W2")
    edit(bot.folder / AGENT, "id: sum, call: read_order", "id: sum, call: read_mirror")
    found = sorted((*each.runs.values(), each.gap, each.lacking) for each in await replayed(bot, tmp_path))
    assert found == [
        ("shop.address", Gap.GONE, ""),
        ("shop.total", Gap.UNRECORDED, "read_mirror"),
        ("shop.total", Gap.GONE, ""),
    ]


async def test_what_another_looked_up_goes_when_anybody_is_erased(bot, tmp_path):
    def has_the_address():
        return any(b"Quince" in each.read_bytes() for each in bot.state.glob("sayso.db*"))

    await bot.say("clerk", "total W1")
    await bot.say("clerk", "address W1")
    assert has_the_address()
    await bot.say("clerk2", "forget everything")
    found = [(*each.runs.values(), each.gap) for each in await replayed(bot, tmp_path)]
    assert found == [("shop.total", None), ("shop.address", Gap.GONE)]
    await bot.restart()
    assert not has_the_address()


async def test_a_result_too_large_to_keep_is_no_change(bot, shop, tmp_path):
    shop.orders["W1"]["notes"], shop.orders["W2"]["notes"] = "x" * 100_000, "x" * 5_000_000
    for text in ("total W1", "total W2"):
        await bot.say("clerk", text)
    assert [(each.gap, each.changes) for each in await replayed(bot, tmp_path)] == [(None, []), (Gap.ABRIDGED, [])]


@pytest.mark.slow
async def test_the_command_works_beside_a_server_and_leaves_its_store_alone(bot):
    def stored():
        return {
            each.name: hashlib.sha256(each.read_bytes()).digest()
            for each in bot.state.glob("sayso.db*")
            if "shm" not in each.name
        }

    await work(bot)
    (bot.folder / "canary/agents/shop").mkdir(parents=True)
    (bot.folder / "canary" / AGENT).write_text((bot.folder / AGENT).read_text().replace("It comes to", "That makes"))
    await bot.say("clerk", "total W1 for 88 Zanzibar Road")
    before = stored()
    same = sayso("test", "--replay", "--workspace", bot.folder, "--state", bot.state)
    other = sayso("test", "--replay", "--json", "--workspace", bot.folder / "canary", "--state", bot.state)
    assert (same.returncode, same.stdout) == (0, "0 would change, 7 unchanged, 0 not replayed\n")
    assert (other.returncode, [each["intent"] for each in json.loads(other.stdout)["changed"]]) == (
        1,
        ["shop.total"] * 3,
    )
    assert "total W1 for [address]" in other.stdout and "Zanzibar" not in other.stdout
    assert stored() == before


async def test_a_shadow_reports_differences_and_neither_writes_nor_speaks(served, shop):
    served.propose("shadow", AGENT, "amount: order.total", "amount: \"'999.00'\"")
    served.propose("shadow", AGENT, "id: sum, call: read_order", "id: sum, call: read_mirror")
    assert words(await served.reload()) == ""
    shop.before["read_mirror"].append(lambda: None)
    reports = [await served.say("clerk", text) for text in ("address W1", "total W1", "refund W1")]
    assert shop.before["read_mirror"] == [], "a read that only the shadow makes goes to the real system"
    reports.append(await served.click("lead", "confirm", cards(reports[-1])[0].id))
    assert "999" not in "".join(map(words, reports))
    assert (len(shop.refunds), [call.tool for call in reports[1].calls]) == (1, ["read_order"])
    now = await served.status()
    assert (now.compared, now.changed, now.skipped) == (4, 3, 0)
    assert [each.aspect for each in now.differences] == ["steps", "words", "arguments"]


async def test_a_broken_shadow_opens_no_breaker_and_holds_no_key(served, shop):
    await served.rewrite(TOOLS, "  approval:", '  once: ["refund {{ input.order }}"]\n  approval:')
    served.propose("shadow", CODE, "lambda: shop.orders[order])", "lambda: 1 / 0)")
    served.propose("shadow", TOOLS, "{by: lead}", "{by: lead, granted: input.amount < 100}")
    await served.reload()
    for _ in range(7):
        assert (await served.say("clerk", "total W1")).status == "done"
    await served.say("clerk", "refund W1")
    assert (await served.click("lead", "confirm")).status == "done"
    assert "read_order (error)" in (await served.status()).differences[0].after
    assert len(shop.refunds) == 1


async def test_a_shadow_that_calls_a_write_a_read_still_does_not_send_it(served, shop):
    tools = (served.folder / TOOLS).read_text()
    served.propose("shadow", TOOLS, tools[tools.index("  snapshot:") :], "  output: {type: object}\n")
    served.propose("shadow", TOOLS, "effect: state", "effect: read")
    step = "{call: set_state, with: {order: input.order, state: \"'seen'\"}}"
    served.propose("shadow", AGENT, "- {id: sum,", f"- {step}\n      - {{id: sum,")
    await served.reload()
    await served.say("clerk", "total W1")
    assert (await served.status()).differences[0].after == "set_state"
    assert shop.orders["W1"]["state"] == "paid"
