import pytest

from sayso.bot.monitoring import history
from sayso.bot.monitoring.figures import Figure, Share, figures_of
from sayso.bot.monitoring.tally import Row
from sayso.tools.calls import Code, ToolError
from tests.harness import edit
from tests.standins.shop import Gate

AGENT = "agents/shop/agent.yaml"


async def figures(bot, seconds=3600, **only):
    tally = await history.live(bot.services, bot.clock.now() - seconds)
    return figures_of(tally.only(**only) if only else tally)


async def test_with_nothing_to_judge_by_no_figure_has_a_value(bot):
    await bot.say("clerk", "hello")
    found = await figures(bot)
    assert [share.value for share in found.shares.values()] == [None] * 6
    assert (found.reply_p95, found.runs, found.steps) == (None, {}, [])


async def test_a_run_that_waits_is_counted_once_when_it_ends(bot):
    await bot.say("clerk", "refund W1")
    assert (await figures(bot)).runs == {}
    await bot.click("clerk2", "confirm")
    await bot.advance(600)
    await bot.restart()
    await bot.click("lead", "confirm")
    found = await figures(bot)
    assert found.runs == {"done": 1}
    assert found.shares[Figure.OUTPUT_FULFILMENT] == found.shares[Figure.TRACE_COVERAGE] == Share(1, 1)
    assert found.shares[Figure.TOOL_SUCCESS] == Share(4, 4)
    assert found.reply_p95 <= 1, "the wait for a person is not the bot's time"


async def test_a_failing_system_lowers_tool_success_and_fulfilment_but_its_plain_no_does_not(bot, shop):
    shop.before["read_order"] = [ToolError(Code.NOT_FOUND), ToolError(Code.REJECTED)]
    for order in ("W1", "W2", "W3"):
        await bot.say("clerk", f"total {order}")
    found = await figures(bot)
    assert found.shares[Figure.TOOL_SUCCESS] == found.shares[Figure.OUTPUT_FULFILMENT] == Share(2, 3)
    assert found.shares[Figure.INPUT_COMPLIANCE] == Share(3, 3)
    (step,) = found.steps
    assert (step.intent, step.step, step.tool, step.failures) == ("shop.total", "sum", "read_order", {"rejected": 1})
    assert step.success == Share(2, 3) and step.p50 <= step.p95


async def test_bad_arguments_count_against_the_input_contract_and_not_against_the_tool(bot):
    await bot.change("tools/shop.yaml", "{order: {type: string}}}", "{order: {type: string, maxLength: 2}}}")
    await bot.say("clerk", "total W1")
    await bot.say("clerk", "total W100")
    shares = (await figures(bot)).shares
    assert (shares[Figure.INPUT_COMPLIANCE], shares[Figure.TOOL_SUCCESS]) == (Share(1, 2), Share(1, 1))


async def test_a_check_that_misses_raises_the_reflection_rate(bot, shop):
    await bot.change(AGENT, "{id: sum,", "{id: sum, reflect: [{completeness: [output.state]}],")
    shop.orders["W2"]["state"] = None
    await bot.say("clerk", "total W1")
    await bot.say("clerk", "total W2")
    shares = (await figures(bot)).shares
    assert shares[Figure.REFLECTION_RATE] == shares[Figure.OUTPUT_FULFILMENT] == Share(1, 2)


async def test_feedback_gives_intent_accuracy_and_pressing_again_changes_nothing(bot):
    buttons = "\n        buttons: [{feedback: helpful, label: {en: Good}}, {feedback: wrong, label: {en: Bad}}]"
    await bot.change(AGENT, '{{ sum.total }}."}', '{{ sum.total }}."}' + buttons)
    await bot.say("clerk", "total W1")
    await bot.click("clerk", "helpful")
    await bot.say("clerk", "total W2")
    for _ in range(3):
        await bot.click("clerk", "wrong")
    version = bot.services.workspace.flows["shop.total"].version
    assert (await figures(bot, versions=[version])).shares[Figure.INTENT_ACCURACY] == Share(1, 2)


async def test_a_result_lost_in_a_crash_is_a_gap_in_the_trace(bot, shop):
    shop.after["refund"] = [gate := Gate()]
    await bot.say("clerk", "refund W1")
    await bot.driver._click("lead", "confirm", None, None)
    await gate.reached.wait()
    await bot.crash()
    await bot.advance(60)
    assert (await figures(bot)).shares[Figure.TRACE_COVERAGE] == Share(0, 1)


async def test_each_version_of_a_flow_has_its_own_figures(bot, shop):
    await bot.say("clerk", "total W1")
    old = bot.services.workspace.flows["shop.total"].version
    edit(shop.folder / AGENT, "It comes to", "That makes")
    await bot.restart()
    shop.before["read_order"] = [ToolError(Code.REJECTED)]
    await bot.say("clerk", "total W1")
    new = bot.services.workspace.flows["shop.total"].version
    by_version = [(await figures(bot, versions=[each])).shares[Figure.OUTPUT_FULFILMENT].value for each in (old, new)]
    assert by_version == [1, 0]


async def test_the_history_goes_by_the_minute_for_a_day_and_by_the_hour_for_90_days(bot):
    for seconds in (1800, 3600, 120):
        await bot.say("clerk", "total W1")
        await bot.advance(seconds)
    counts = [(await figures(bot, seconds)).runs.get("done") for seconds in (30, 120, 3720, 5460, 5520)]
    assert counts == [None, 1, 2, 2, 3]
    for days, minutes, hours in ((2, 1, 3), (91, 1, 1)):
        await bot.advance(days * 86400)
        await bot.say("clerk", "total W1")
        await bot.advance()
        assert len(await history.series(bot.services.store, 0)) == minutes
        assert len(await history.series(bot.services.store, 0, history.HOUR)) == hours


def test_a_quantile_lies_within_its_bucket():
    row = Row(buckets={0: 50, 6: 50})
    assert (row.quantile(0.25), row.quantile(0.95)) == (0.5, pytest.approx(95))
    assert Row(buckets={16: 1}).quantile(0.5) == 300_000
