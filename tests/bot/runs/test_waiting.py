import msgspec

from sayso.bot.monitoring import findings
from sayso.bot.runs import grouping, showing, waiting
from sayso.bot.store.port import Post
from sayso.tools import Code, ToolError
from tests.bot.gateway.conftest import desk as desk
from tests.bot.test_undo import LOOKUP


def counts(found):
    return {name: len(some) for name, some in msgspec.structs.asdict(found).items() if some}


async def test_an_approval_is_listed_until_it_is_decided_or_expires(bot, sources):
    await bot.change("tools/shop.yaml", "{by: lead}", "{by: lead, count: 2}")
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    (run,) = (await waiting.waiting(sources(bot))).approvals
    card = run.approval
    assert (card.tool, card.args["order"], card.needs[0].count, card.confirmed) == ("refund", "W1", 2, ["lead"])
    await bot.advance(card.expires - bot.clock.now())
    assert counts(await waiting.waiting(sources(bot))) == {}


async def test_an_unknown_outcome_is_listed_before_and_after_it_gets_a_ticket(bot, shop, sources):
    shop.after["refund"].append(ConnectionResetError())
    shop.before["find_refund"] += [ToolError(Code.ERROR)] * 30
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    (doubt,) = (await waiting.waiting(sources(bot))).unknown
    assert (doubt.ticket, doubt.run.unknown.tool) == (None, "refund")
    await bot.advance(120)
    found = await waiting.waiting(sources(bot))
    assert counts(found) == {"unknown": 1} and found.unknown[0].ticket.team == "finance"
    graph = (await showing.show(sources(bot), found.unknown[0].ticket.run)).graph
    assert (graph.failing, graph.nodes[2].state) == ("paid", "unknown")
    await bot.click("lead", "happened")
    assert counts(await waiting.waiting(sources(bot))) == {}


async def test_an_undo_hangs_until_somebody_has_done_it(bot, shop, sources):
    await bot.say("clerk", "close W1")
    shop.before["set_state"] += [ToolError(Code.REJECTED)] * 6
    await bot.click("lead", "reject")
    (undo,) = (await waiting.waiting(sources(bot))).undos
    assert (undo.ticket, undo.run.undo.args) == (None, {"order": "W1", "state": "paid"})
    await bot.advance(1300)
    found = await waiting.waiting(sources(bot))
    assert counts(found) == {"undos": 1} and found.undos[0].ticket
    await bot.click("lead", "undone")
    assert counts(await waiting.waiting(sources(bot))) == {}


async def test_a_ticket_shows_who_has_claimed_it(bot, sources):
    await bot.say("clerk", "I want a human")
    await bot.click("lead", "claim")
    (ticket,) = (await waiting.waiting(sources(bot))).tickets
    assert (ticket.requester, ticket.owner, ticket.opened) == ("clerk", "lead", bot.clock.now())


async def test_an_event_that_was_set_aside_is_listed(bot, sources):
    await bot.services.store.accept(Post("conversation/clerk/local/x", "poison", b"{}"), bot.clock.now())
    await bot.advance()
    assert counts(await waiting.waiting(sources(bot))) == {"set_aside": 1}


async def test_a_personal_writes_ticket_shows_only_what_the_journal_has(bot, shop, sources):
    await bot.change(
        "tools/shop.yaml", "{order: {type: string}, amount", "{order: {type: string, personal: true}, amount"
    )
    await bot.change("tools/shop.yaml", LOOKUP, "ask")
    shop.after["refund"].append(ConnectionResetError())
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    summary = (await waiting.waiting(sources(bot))).unknown[0].ticket.summary
    assert "refund (personal)" in summary and "W1" not in summary


async def test_findings_are_grouped_by_their_cause(bot, shop, sources):
    await bot.change(
        "agents/shop/agent.yaml",
        "{id: sum, call: read_order,",
        "{id: sum, reflect: [{consistency: [sum.total > 100]}], call: read_order,",
    )
    for number in range(3):
        await bot.say("clerk", f"total W{number}")
    await bot.advance(10)
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "reject")
    found = await grouping.findings(sources(bot))
    assert sorted((each.source, each.subject, each.cause, each.count) for each in found) == [
        ("handover", "shop.total, step sum", "check_failed", 3),
        ("reflection", "shop.total, step sum", "consistency", 3),
        ("reviewer", "refund", "card_rejected", 1),
    ]
    assert (await showing.show(sources(bot), found[0].runs[0])).graph.failing == "sum"
    assert [each.text for each in await grouping.findings(sources(bot, "zh"), bot.clock.now())] == ["审批被驳回"]

    for each in found:
        await findings.mark_fixed(bot.services, each.id)
    await bot.advance()
    assert await grouping.findings(sources(bot)) == []
    await bot.say("clerk", "total W1")
    again = sorted((each.source, each.count) for each in await grouping.findings(sources(bot)))
    assert again == [("handover", 1), ("reflection", 1)]


async def test_what_reviewers_decide_is_a_finding(desk, sources):
    for button in ("discard", "discard", "send"):
        await desk.answer("draft", draft="It takes 30 days")
        assert [each.kind for each in (await waiting.waiting(sources(desk))).tickets] == ["review"]
        await desk.click("lead", button)
    found = [(each.cause, each.count) for each in await grouping.findings(sources(desk))]
    assert found == [("gateway_held", 3), ("answer_discarded", 2), ("answer_sent", 1)]
