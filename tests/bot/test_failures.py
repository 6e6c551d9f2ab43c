"""What follows when a call fails, comes back odd, or does not pass its checks."""

import asyncio
import time

import pytest

from sayso.tools import Code, Partial, ToolError
from sayso.tools.renaming import rename
from tests.harness import cards, tried, words
from tests.standins.shop import Gate

TOOLS, AGENT = "tools/shop.yaml", "agents/shop/agent.yaml"
READ = "  function: shop.read_order\n"
STEP = "{id: sum, call: read_order, with: {order: input.order}"
OK, FAILED, MIRRORED = ("read_order", "ok"), ("read_order", "failed"), ("read_mirror", "ok")


async def declare(bot, *fields):
    await bot.change(TOOLS, READ, READ + "".join(f"  {field}\n" for field in fields))


async def total(bot):
    return await bot.say("clerk", "total of W1")


async def test_a_read_that_times_out_is_tried_twice_more(bot, shop):
    await declare(bot, "timeout: 30ms")
    shop.before["read_order"] += [Gate(), Gate()]
    assert tried(await total(bot)) == [FAILED, FAILED, OK]


@pytest.mark.parametrize(
    ("fault", "calls", "status", "said"),
    [
        (ToolError(Code.ERROR), [FAILED, MIRRORED], "done", "So I switched, to read mirror"),
        (ToolError(Code.BAD_OUTPUT), [FAILED, MIRRORED], "done", "reply made no sense"),
        (ToolError(Code.REJECTED), [FAILED], "failed", "did not accept the call"),
        (ToolError(Code.REFUSED), [FAILED], "escalated", "handed this to people"),
        (ToolError(Code.RATE_LIMITED, retry_after=0.05), [FAILED, OK], "done", "It comes to"),
    ],
)
async def test_each_kind_of_failure_has_its_default(bot, shop, fault, calls, status, said):
    await declare(bot, "fallback: read_mirror")
    shop.before["read_order"].append(fault)
    report = await total(bot)
    assert (tried(report), report.status) == (calls, status) and said in words(report)


async def test_a_tool_may_declare_its_own_reaction(bot, shop):
    await declare(bot, "on_failure: {rejected: {retries: 1, then: escalate}}")
    shop.before["read_order"] += [ToolError(Code.REJECTED)] * 2
    report = await total(bot)
    assert (tried(report), report.status) == ([FAILED, FAILED], "escalated")


async def test_a_long_wait_is_kept_as_told_even_across_a_restart(bot, shop):
    shop.before["read_order"].append(ToolError(Code.RATE_LIMITED, retry_after=120))
    assert "Waiting 2 minutes" in words(await total(bot))
    await bot.restart()
    assert (await bot.advance(119)).calls == []
    assert (await bot.advance(1)).status == "done"


async def test_a_write_that_was_told_to_wait_is_checked_again_and_sent_once(bot, shop):
    shop.before["refund"].append(ToolError(Code.RATE_LIMITED, retry_after=60))
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    assert tried(await bot.advance(60)) == [OK, ("refund", "ok")] and len(shop.refunds) == 1


async def test_a_write_that_answers_5xx_gets_no_retry_and_no_fallback(bot, shop):
    other = "refund_again: {<<: *refund, fallback: null}\n"
    await bot.change(TOOLS, "\nrefund:\n", "\nrefund: &refund\n")
    await bot.add(TOOLS, other)
    await bot.change(TOOLS, "  timeout: 5s\n", "  timeout: 5s\n  fallback: refund_again\n")
    shop.after["refund"].append(ToolError(Code.ERROR, "502"))
    await bot.say("clerk", "refund W1")
    assert ((await bot.click("lead", "confirm")).status, len(shop.refunds)) == ("done", 1)

    shop.before["refund"].append(ToolError(Code.UNREACHABLE))
    await bot.say("clerk", "refund W2")
    assert cards(await bot.click("lead", "confirm")) and len(shop.refunds) == 1
    assert ("refund_again", "ok") in tried(await bot.click("lead", "confirm"))


async def test_a_tools_own_rate_holds_calls_back(bot, shop):
    await declare(bot, "rate: 2/m")
    assert [(await total(bot)).status for _ in range(3)] == ["done", "done", "idle"]
    assert (await bot.advance(60)).status == "done"


@pytest.mark.parametrize(("code", "requests"), [(Code.ERROR, 5), (Code.TIMEOUT, 1)])
async def test_the_breaker_opens_and_lets_one_call_through_later(bot, shop, code, requests):
    shop.before["read_order"] += [ToolError(code)] * (5 if code is Code.ERROR else 3)
    for _ in range(requests):
        await total(bot)
    assert "leaving it alone" in words(await total(bot))
    await bot.advance(30)
    assert [(await total(bot)).status for _ in range(2)] == ["done", "done"]


async def test_calls_that_a_standstill_of_this_process_cuts_off_leave_the_breaker_closed(bot, shop):
    await declare(bot, "timeout: 1s")
    services, gates = bot.services, [Gate() for _ in range(6)]
    shop.before["read_order"] += gates
    tool = services.workspace.tools["read_order"]
    reads = asyncio.gather(*(services.executor.read(tool, {"order": "W1"}, services.context()) for _ in gates))
    await gates[-1].reached.wait()
    asyncio.get_running_loop().call_soon(time.sleep, 1.1)
    outcomes = [[getattr(each.outcome, "code", "ok") for each in attempts] for attempts in await reads]
    assert outcomes == [[Code.TIMEOUT, "ok"]] * 6


async def test_a_tool_that_itself_holds_the_process_and_fails_still_opens_its_breaker(bot, shop, monkeypatch):
    def hold():
        time.sleep(0.15)
        raise TimeoutError

    monkeypatch.setattr("sayso.tools.watchdog._STANDSTILL_SECONDS", 0.1)
    shop.before["read_order"] += [hold] * 3
    await total(bot)
    assert "leaving it alone" in words(await total(bot))


async def test_a_cached_read_is_never_a_precondition_and_a_write_clears_it(bot, shop):
    await declare(bot, "cache: 30s")
    assert [tried(await total(bot)) for _ in range(2)] == [[OK], []]
    shop.orders["W1"]["state"] = "shipped"
    assert "It has shipped" in words(await bot.say("clerk", "refund W1"))
    await bot.say("clerk", "close W2")
    assert tried(await total(bot)) == [OK]


async def test_a_part_is_called_a_part_and_meets_no_precondition(bot, shop):
    shop.orders["W1"] = Partial({"state": "paid", "total": "1"})
    assert "may be incomplete" in words(await total(bot), "answer")
    assert (await bot.say("clerk", "refund W1")).status == "refused"


async def test_drifting_names_are_mapped(bot, shop):
    await declare(bot, "rename: {total: [amount, price.gross]}")
    shop.orders["W1"] = {"state": "paid", "price": {"gross": "0"}}
    assert "It comes to 0." in words(await total(bot))


def test_a_mapping_keeps_a_true_zero_and_invents_nothing():
    rows = [{"temp": 0, "t": 5}, {"temp": None, "t": 0}, {"Temp_C": False}, {}]
    mapped = rename({"data": rows}, {"rows.temp": ["t", "Temp_C"], "rows": ["data"]})
    assert mapped == {"rows": [{"temp": 0}, {"temp": 0}, {"temp": False}, {}]}


async def test_alternatives_are_tried_in_order_of_recent_success(bot, shop):
    await bot.change(AGENT, STEP, STEP.replace("read_order", "[read_order, read_mirror]") + ", optional: true")
    shop.before["read_order"].append(ToolError(Code.REJECTED))
    assert tried(await total(bot)) == [FAILED, MIRRORED]
    report = await total(bot)
    assert tried(report) == [MIRRORED] and "Chose to read mirror: it has worked best lately, 1 of 1" in words(report)


async def test_a_forced_argument_comes_from_the_asker(bot, shop):
    text = (shop.folder / AGENT).read_text().replace("read_address, with: {order: input.order}", "read_address")
    (shop.folder / AGENT).write_text(text + "force: {read_address: {order: person.id}}\n")
    await bot.restart()
    assert (await bot.say("clerk", "address of W9")).calls[0].args == {"order": "clerk"}


@pytest.mark.parametrize(
    ("contract", "said"),
    [
        ("{when: sum.total > 100, otherwise: {en: Too little.}}", "Too little."),
        ("{calls: 1}", "more than its 1 calls"),
        ("{deadline: 1m}", "run out of time"),
    ],
)
async def test_a_run_that_misses_its_exit_contract_goes_to_people(bot, shop, contract, said):
    await bot.change(
        AGENT, f"      - {STEP}}}\n", f"      - {STEP}}}\n      - {{call: read_mirror, with: {{order: sum.state}}}}\n"
    )
    await bot.change(AGENT, "    match: [total]\n", f"    match: [total]\n    exit: {contract}\n")
    shop.after["read_order"].append(lambda: bot.clock.advance_to(bot.clock.now() + 61))
    report = await total(bot)
    assert report.status == "escalated" and said in words(report, "ticket") and "It comes to" not in words(report)


async def test_a_failed_check_tries_another_path_and_then_escalates(bot, shop):
    await declare(
        bot, "fallback: read_mirror", "reflect: [{completeness: [output.state, output.total], threshold: 0.8}]"
    )
    shop.orders["W1"]["state"] = None
    report = await total(bot)
    assert tried(report) == [FAILED, MIRRORED] and "50% complete, and it needs 80%" in words(report)
    await bot.change(TOOLS, "  fallback: read_mirror\n", "")
    assert (await total(bot)).status == "escalated"


@pytest.mark.parametrize("where", [STEP, '{answer: {en: "It comes to {{ sum.total }}."}'])
async def test_a_step_and_an_answer_have_checks_too(bot, shop, where):
    await bot.change(
        AGENT, 'answer: {en: "It comes to {{ sum.total }}."}', '{answer: {en: "It comes to {{ sum.total }}."}}'
    )
    await bot.change(AGENT, where, where + ", reflect: [{consistency: sum.total >= 0}]")
    assert (await total(bot)).status == "done"
    shop.orders["W1"]["total"] = "-1"
    assert (await total(bot)).status == "escalated"


@pytest.mark.parametrize(("optional", "status"), [("true", "done"), ("false", "escalated")])
async def test_only_an_optional_check_is_skipped_for_a_proven_tool(bot, shop, optional, status):
    await declare(bot, f"reflect: [{{consistency: output.total >= 0, optional: {optional}}}]")
    for _ in range(20):
        await total(bot)
    shop.orders["W1"]["total"] = "-1"
    assert (await total(bot)).status == status


async def test_failed_checks_are_grouped_until_an_admin_marks_them_fixed(bot, shop):
    await bot.change(TOOLS, 'state: {type: [string, "null"]},', 'state: {type: [string, "null"]}, at: {type: string},')
    await declare(bot, "reflect: [{freshness: output.at, within: 5m, mend: Restart the sync job.}]")
    shop.orders["W1"]["at"] = "2027-01-13T09:50:00+08:00"
    for _ in range(3):
        await total(bot)
    assert (await bot.say("clerk", "findings")).status == "refused"
    (finding,) = (await bot.say("boss", "findings")).messages
    for expected in ("read_order: freshness (data)", "3 times", "0.5, and needs 1", "Restart the sync job."):
        assert expected in finding.text
    await bot.click("boss", "fixed")
    assert "No check has failed" in words(await bot.say("boss", "findings"))


async def test_a_read_only_agents_writes_become_tickets(bot, shop):
    await bot.add("sayso.yaml", "agents: {shop: {read_only: true}}\n")
    report = await bot.say("clerk", "refund W1")
    assert (report.status, cards(report), (await total(bot)).status) == ("escalated", [], "done")
    assert "a person must refund W1 (order: W1, amount: 12.50)" in words(report, "ticket")


async def test_an_admin_pauses_all_writes_from_chat(bot, shop):
    await bot.say("clerk", "refund W1")
    assert (await bot.say("lead", "pause writes")).status == "refused"
    await bot.say("boss", "暂停写入")
    await bot.restart()
    assert (await bot.click("lead", "confirm")).status == "refused"
    assert (await bot.say("clerk", "close W2")).status == "escalated" and shop.orders["W2"]["state"] == "paid"
    await bot.say("boss", "resume writes")
    assert ((await bot.click("lead", "confirm")).status, len(shop.refunds)) == ("done", 1)


async def test_a_read_that_is_always_told_to_wait_falls_back_in_the_end(bot, shop):
    await declare(bot, "fallback: read_mirror")
    shop.before["read_order"] += [ToolError(Code.RATE_LIMITED, retry_after=5)] * 9
    await total(bot)
    assert tried(await bot.advance(60))[-2:] == [FAILED, MIRRORED]


async def test_a_precondition_waits_for_a_rate_limit(bot, shop):
    await bot.say("clerk", "refund W1")
    shop.before["read_order"].append(ToolError(Code.RATE_LIMITED, retry_after=5))
    await bot.click("lead", "confirm")
    assert ((await bot.advance(5)).status, len(shop.refunds)) == ("done", 1)


async def test_stop_in_another_chat_reaches_a_run_that_is_only_paused(bot, shop):
    shop.before["set_state"].append(ToolError(Code.RATE_LIMITED, retry_after=60))
    await bot.say("clerk", "close W1", chat="floor")
    assert "Stopped." in words(await bot.say("clerk", "stop"), chat="floor")
    assert (await bot.advance(60)).calls == []


async def test_a_look_ups_fallback_cannot_prove_that_a_write_did_not_happen(bot, shop):
    await bot.add("tools/shop.py", "def lagging(key):\n    return {'id': None}\n")
    await bot.change(TOOLS, "find_refund:\n", "find_refund: &find\n")
    await bot.add(TOOLS, "find_in_copy: {<<: *find, fallback: null, function: shop.lagging}\n")
    await bot.change(TOOLS, "&find\n", "&find\n  fallback: find_in_copy\n")
    shop.after["refund"].append(ToolError(Code.ERROR))
    shop.before["find_refund"] += [ToolError(Code.ERROR)] * 9
    await bot.say("clerk", "refund W1")
    await bot.click("lead", "confirm")
    assert (await bot.advance(120)).status == "escalated"
