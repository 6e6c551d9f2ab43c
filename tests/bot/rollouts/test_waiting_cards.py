"""An approval that waited across an edit does exactly what its card said, or is replaced by a new card."""

import contextlib
import os
import sqlite3

import pytest

from tests.bot.rollouts.rig import AGENT, CODE, TOOLS
from tests.harness import cards, edit, words

LEDGER = """
pay:
  effect: irreversible
  connector: ledger
  sql: "INSERT INTO paid VALUES (:order)"
  action: "pay {{ input.order }}"
  input: *order
  approval: {by: lead}
  settle: ask
"""
PAYING = """flows:
  pay:
    match: [pay]
    input: {order: {type: order}}
    steps: [{call: pay, with: {order: input.order}}, {answer: {en: Paid.}}]
"""


@pytest.fixture(params=["reload", "restart"])
def take_up(request, served):
    return getattr(served, request.param)


async def test_after_an_edit_of_its_flow_it_does_what_it_said(served, shop, take_up):
    card = cards(await served.say("clerk", "refund W1"))[0]
    edit(served.folder / AGENT, "amount: order.total", "amount: \"'999.00'\"")
    await take_up()
    done = await served.click("lead", "confirm", card.id)
    assert "12.50" in card.text
    assert [call.args for call in done.calls if call.tool == "refund"] == [{"order": "W1", "amount": "12.50"}]
    assert len(shop.refunds) == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "approver"),
    [
        (TOOLS, "timeout: 5s", "timeout: 6s", "lead"),
        (CODE, "shop.refund(order, context.key)", "shop.refund(order[:2], context.key)", "lead"),
        (TOOLS, "approval: {by: lead}", "approval: {by: director}", "boss"),
        (TOOLS, "approval: {by: lead}", "approval: {by: lead, granted: input.amount < 100}", "lead"),
        ("sayso.yaml", "settings: {", "settings: {account: another, ", "lead"),
    ],
    ids=["contract", "function", "approver rule", "rule that needs no card", "settings"],
)
async def test_after_an_edit_of_its_write_it_is_replaced(served, shop, take_up, file, old, new, approver):
    card = cards(await served.say("clerk", "refund W1"))[0]
    edit(served.folder / file, old, new)
    await take_up()
    renewed = await served.click("lead", "confirm", card.id)
    assert (renewed.status, shop.refunds) == ("awaiting_approval", [])
    assert "no longer counts" in words(renewed)
    await served.click("lead", "confirm", card.id)
    assert shop.refunds == []
    assert (await served.click(approver, "confirm", cards(renewed)[0].id)).status == "done"
    assert len(shop.refunds) == 1


@pytest.mark.parametrize(("function", "argument"), [("praise", "order"), ("thank", "number")])
async def test_after_an_edit_that_its_later_steps_would_not_survive_it_is_replaced(served, shop, function, argument):
    async def thank_with(function, argument, old):
        (served.folder / "agents/shop/manners.py").write_text(f"def {function}({argument}: str) -> str: return 'Ta'")
        new = f"- {{run: manners.{function}, with: {{{argument}: input.order}}}}\n      "
        await served.rewrite(AGENT, old + answer, new + answer)
        return new

    answer = '- answer: {en: "Refunded'
    step = await thank_with("thank", "order", "")
    await served.say("clerk", "refund W1")
    await thank_with(function, argument, step)
    renewed = await served.click("lead", "confirm")
    assert (renewed.status, shop.refunds) == ("awaiting_approval", [])
    assert ((await served.click("lead", "confirm", cards(renewed)[0].id)).status, len(shop.refunds)) == ("done", 1)


async def test_after_an_edit_of_python_in_a_subfolder_it_is_replaced(served, shop, take_up):
    def number_orders(ending):
        helper.write_text(f"def number(order):\n    return order[:-1] + '{ending}'\n")
        os.utime(helper, (1, 1))  # As in an image, where Python's own cache cannot tell the two apart.

    (helper := served.folder / "tools/erp/orders.py").parent.mkdir()
    number_orders(1)
    edit(served.folder / CODE, "shop.refund(order, context.key)", "shop.refund(number(order), context.key)")
    with (served.folder / CODE).open("a") as code:
        code.write("from .erp.orders import number\n")
    await served.reload()
    card = cards(await served.say("clerk", "refund W1"))[0]
    number_orders(2)
    await take_up()
    renewed = await served.click("lead", "confirm", card.id)
    assert (renewed.status, shop.refunds) == ("awaiting_approval", [])
    await served.click("lead", "confirm", cards(renewed)[0].id)
    assert [order for order, _ in shop.refunds] == ["W2"]


async def test_python_that_is_imported_late_is_not_that_of_a_refused_edit(served, shop):
    (helper := served.folder / "tools/orders.py").write_text("NUMBER = 'W1'\n")
    late = "shop.refund(__import__('orders', globals(), level=1).NUMBER, context.key)"
    await served.rewrite(CODE, "shop.refund(order, context.key)", late)
    await served.say("clerk", "refund W1")
    helper.write_text("NUMBER = 'W2'\n")
    await served.rewrite(TOOLS, "timeout: 5s", "timeout: soon")
    await served.click("lead", "confirm")
    assert [order for order, _ in shop.refunds] == ["W1"]


async def test_after_an_edit_of_its_connectors_address_it_is_replaced(served, take_up):
    def paid(name):
        with contextlib.closing(sqlite3.connect(served.folder / name)) as db:
            db.execute("CREATE TABLE IF NOT EXISTS paid (id)")
            return db.execute("SELECT count(*) FROM paid").fetchone()[0]

    assert (paid("one.db"), paid("two.db")) == (0, 0)
    edit(served.folder / "sayso.yaml", "teams:", "connectors: {ledger: {type: sql, url: 'sqlite:///one.db'}}\nteams:")
    edit(served.folder / TOOLS, "\nread_address:", f"{LEDGER}\nread_address:")
    edit(served.folder / AGENT, "tools: [", "tools: [pay, ")
    await served.rewrite(AGENT, "flows:\n", PAYING)
    card = cards(await served.say("clerk", "pay W1"))[0]
    edit(served.folder / "sayso.yaml", "one.db", "two.db")
    await take_up()
    renewed = await served.click("lead", "confirm", card.id)
    assert (paid("one.db"), paid("two.db")) == (0, 0)
    await served.click("lead", "confirm", cards(renewed)[0].id)
    assert (paid("one.db"), paid("two.db")) == (0, 1)
