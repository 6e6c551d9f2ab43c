import msgspec
import pytest

from sayso.bot.runs import searching, showing
from sayso.bot.runs.shapes import Query
from sayso.bot.runs.sources import Refusal
from sayso.tools import Code, ToolError

NESTED = """
  check:
    match: [check]
    input: {order: {type: order}}
    steps:
      - {id: sum, flow: fetch, with: {order: input.order}, optional: true}
      - {when: sum == null, answer: {en: No idea.}}
      - {id: again, call: read_mirror, with: {order: input.order}}
      - answer: {en: Fine.}
  fetch:
    intent: false
    input: {order: {type: order}}
    steps:
      - {id: again, call: read_order, with: {order: input.order}}
      - result: again.total
"""


@pytest.fixture
def latest(bot, sources):
    async def latest():
        return await showing.show(sources(bot), (await searching.search(sources(bot), Query())).runs[0].id)

    return latest


def states(detail):
    return {node.id: node.state for node in detail.graph.nodes}


async def test_a_write_shows_its_input_output_and_approver(bot, latest):
    await bot.say("clerk", "refund W1")
    assert states(await latest()) == {"input": "done", "order": "done", "paid": "waiting", "_3": "unreached"}
    await bot.click("clerk2", "confirm")
    assert (await latest()).run.status == "awaiting_approval"
    await bot.click("lead", "confirm")
    detail = await latest()
    (write,) = (call for call in detail.calls if call.approvers)
    assert (write.node, write.approvers, write.output) == ("paid", ["lead"], {"id": "R-W1"})
    assert write.input == {"order": "W1", "amount": "12.50"}
    assert set(states(detail).values()) == {"done"} and detail.graph.failing is None
    assert all(edge.taken for edge in detail.graph.edges) and detail.said == "refund W1"


async def test_the_failing_step_is_marked_in_the_version_that_the_run_had(bot, shop, latest):
    shop.before["read_order"].append(ToolError(Code.REJECTED, "no such shop"))
    await bot.say("clerk", "refund W1")
    await bot.change(
        "agents/shop/agent.yaml", "{id: order, call", "{id: first, text: {en: a}}\n      - {id: order, call"
    )
    detail = await latest()
    assert states(detail) == {"input": "done", "order": "failed", "paid": "unreached", "_3": "unreached"}
    assert (detail.graph.failing, detail.run.code, detail.calls[0].detail) == ("order", "rejected", "no such shop")
    assert [line.mark for line in detail.trace] == ["✗"]


async def test_a_missing_slot_waits_at_the_input(bot, latest):
    await bot.say("clerk", "total")
    assert states(await latest()) == {"input": "waiting", "sum": "unreached", "_2": "unreached"}


@pytest.mark.parametrize("fails", [False, True])
async def test_a_called_flow_is_opened_out_though_its_steps_have_the_callers_names(bot, shop, latest, fails):
    await bot.add("agents/shop/agent.yaml", NESTED)
    shop.before["read_order"] += [ToolError(Code.REJECTED)] * fails
    await bot.say("clerk", "check W1")
    detail = await latest()
    went = ["failed", "failed", "unreached", "done", "unreached", "unreached"]
    assert list(states(detail)) == ["input", "sum", "sum/again", "sum/_2", "_2", "again", "_4"]
    assert list(states(detail).values())[1:] == (went if fails else ["done", "done", "done", "skipped", "done", "done"])
    assert [call.node for call in detail.calls] == ["sum/again", "again"][: 2 - fails]
    taken = {(edge.source, edge.target): edge.taken for edge in detail.graph.edges}
    assert (taken["sum", "_2"], taken["sum", "again"], detail.graph.failing) == (fails, not fails, None)


async def test_an_unknown_outcome_shows_how_it_was_settled(bot, shop, latest):
    shop.after["refund"].append(ConnectionResetError())
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    detail = await latest()
    (write,) = (call for call in detail.calls if call.tool == "refund")
    assert (write.outcome, write.happened, write.settled_by) == ("unknown", True, "find_refund")
    assert states(detail)["paid"] == "done" and detail.run.unknown is None


async def test_an_undo_is_a_node_of_its_own(bot, latest):
    await bot.say("clerk", "close W1")
    await bot.click("lead", "reject")
    went = {"input": "done", "_1": "done", "_2": "stopped", "last": "unreached", "_4": "unreached"}
    assert states(await latest()) == went | {"undo": "done"}


async def test_personal_values_stay_veiled(bot, latest):
    await bot.say("clerk", "address W1, it is for Wanda Zhukova on 13800138000")
    detail = await latest()
    assert detail.calls[0].output == {"street": "(personal)"} and "W1" in detail.said
    assert not any(word in msgspec.json.encode(detail).decode() for word in ("Wanda", "Zhukova", "13800138000"))


async def test_a_run_is_found_by_the_end_of_its_id(bot, sources, latest):
    await bot.say("clerk", "total W1")
    id = (await latest()).run.id
    assert (await showing.show(sources(bot), id[-6:].upper())).run.id == id
    for wrong in ("", "%%%%%%", "ffffff", id[-2:]):
        with pytest.raises(Refusal, match="There is no run"):
            await showing.show(sources(bot), wrong)
