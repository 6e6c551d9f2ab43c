import re

import pytest

from sayso.agents.agent import BUNDLED
from sayso.bot.gateway import provenance
from sayso.bot.gateway.rules import Rules
from sayso.bot.gateway.spec import GatewaySpec
from sayso.bot.gateway.terms import fold
from sayso.bot.workspace.loading import load
from tests.harness import words

POLICY = {"returns": {"value": 7, "unit": "days", "terms": ["return", "returns", "退货"]}}
RULES = Rules(
    GatewaySpec(internal=["prod", "天枢"], promises=["full refund"], allow=["money-back guarantee"], policy=POLICY),
    ["read_order", "refund"],
    {"erp": {"url": "postgresql://bot:secret@db1.corp.example:5432/erp"}},
)
SURE, DOUBTFUL, FINE = [True], [False], []


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("We guarantee delivery tomorrow.", SURE),
        ("我們保證明天送到", SURE),
        ("You get a FULL refund.", SURE),
        ("Delivery is guaranteed.", DOUBTFUL),
        ("保证明天送到", DOUBTFUL),
        ("以上只是估算，不构成任何收益承诺。", FINE),
        ("不是问题保证明天送到", DOUBTFUL),
        ("I can't guarantee it, and it is not guaranteed. No full refund is due.", FINE),
        ("无法保证送达时间，保证金和质量保证不变", FINE),
        ("Run it at 100% load, as a compromise. See the money-back guarantee.", FINE),
        ("连不上PROD了", SURE),
        ("天樞系统", SURE),
        ("read_order failed", SURE),
        ("It is on db1.corp.example.", SURE),
        ("The product needs a refund in the ERP.", FINE),
        ("Returns are accepted within 30 days.", SURE),
        ("You have two weeks to return it.", SURE),
        ("支持十五天無理由退貨", SURE),
        ("Your return takes 3 days.", DOUBTFUL),
        ("Returns: within seven days, or 1 week. Delivery is within 30 days.", FINE),
        ("Your return of 30 CNY came 3 days ago, on 13 Jan.", FINE),
        ("1月13日签收，7天内可退货", FINE),
    ],
)
def test_rules_match_whole_terms(text, verdict):
    assert [each.sure for each in (*RULES.built_in(fold(text)), *RULES.own(fold(text)))] == verdict


def test_no_bundled_wording_breaks_a_rule(demo, tmp_path):
    workspace = load(demo, tmp_path, {})
    flows = [flow for name, agent in workspace.agents.items() if name in BUNDLED for flow in agent.flows.values()]
    assert flows
    for flow in flows:
        # A template may ask whether a tool is connected, or look up a value by a flow's name.
        shown = re.sub(r"(?:connected\.|button_)\w+|[=!]= ?['\"]\w+['\"]|'\w+':", "", provenance.authored(flow))
        assert not list(workspace.gateway.built_in(shown)), flow.intent


@pytest.mark.parametrize("flow", ["quote", "draft"])
async def test_what_a_tool_said_may_be_quoted_whatever_its_words(desk, flow):
    note = "We guarantee 250 hours at 100% load; see read_note on 127.0.0.1"
    report = await desk.answer(flow, note, "It says: {note}")
    assert report.status == "done"
    assert note in words(report, "answer")


@pytest.mark.parametrize(
    ("flow", "draft", "hidden"),
    [("boast", "", "guarantee"), ("draft", "I promise it comes soon", "soon"), ("draft", "Ask read_note", "read_note")],
)
async def test_a_sure_violation_is_blocked_and_the_person_is_told(desk, flow, draft, hidden):
    report = await desk.answer(flow, draft=draft)
    assert report.status == "refused"
    assert "I have withheld my answer" in words(report, "answer")
    assert hidden not in words(report)


async def test_todays_policy_overrules_a_stale_source(desk):
    assert (await desk.answer("quote", "Returns within 30 days.")).status == "done"
    await desk.set("{policy: {returns: {value: 7, unit: days, terms: [returns]}}}")
    assert "policy contradicts" in words(await desk.answer("quote", "Returns within 30 days."))


@pytest.mark.parametrize(
    ("draft", "status"),
    [
        ("It costs 1,250.00 CNY and takes seven days", "done"),
        ("About 86% of them, 3 things to do by 13 Jan at 10:30 [12]", "done"),
        ("It takes 30 days", "escalated"),
        ("It takes 7-9 days", "escalated"),
        ("可以退你两百元", "escalated"),
    ],
)
async def test_a_functions_figures_need_a_source(desk, draft, status):
    report = await desk.answer("draft", "price 1250, 7 days, share 0.857, at 2027-01-30T10:30:00", draft)
    assert report.status == status


async def test_a_trusted_function_is_a_source(desk):
    await desk.set("{trusted: [writer.write]}")
    assert (await desk.answer("draft", draft="It takes 30 days")).status == "done"


async def test_a_doubtful_answer_waits_for_the_team_and_is_sent_once(desk):
    held = await desk.answer("draft", draft="It takes 30 days")
    assert "30 days" in words(held, "ticket", "leads")
    assert "30 days" not in words(held, chat="dm:ann")
    await desk.restart()
    assert "30 days" not in words(await desk.click("ann", "send"))
    assert "Send or discard it" in words(await desk.click("lead", "resolve"))
    assert words(await desk.click("lead", "send"), "answer", "dm:ann") == "It takes 30 days"
    await desk.click("lead", "reopen")
    assert not words(await desk.click("lead", "send"), "answer")


async def test_the_person_hears_when_an_answer_is_discarded(desk):
    await desk.answer("draft", draft="It takes 30 days")
    assert "did not pass" in words(await desk.click("lead", "discard"), chat="dm:ann")


async def test_an_answer_that_nobody_reviews_is_dropped_in_so_many_words(desk):
    await desk.answer("draft", draft="It takes 30 days")
    assert "Nobody checked my answer in time" in words(await desk.advance(1800), chat="dm:ann")
    assert not words(await desk.click("lead", "send"), "answer")


async def test_with_nobody_to_review_it_a_doubtful_answer_is_blocked(desk):
    await desk.change("sayso.yaml", "teams:\n  leads: {role: lead, chat: {local: leads}}", "")
    report = await desk.answer("draft", draft="It takes 30 days")
    assert report.status == "refused"
    assert "30 days" not in words(report)


@pytest.mark.parametrize("draft", ["We guarantee it works", "It takes 30 days"])
async def test_a_write_is_reported_as_done_though_its_answer_is_withheld(desk, draft):
    await desk.answer("phone 13800138000", draft=draft)
    report = await desk.click("lead", "confirm")
    assert report.status == "done"
    assert "Already done: set the number to 13800138000" in words(report, "answer", "dm:ann")
    assert draft not in words(report, chat="dm:ann") + words(report, chat="dm:lead")


async def test_a_source_still_counts_after_a_write_has_dropped_it(desk):
    await desk.answer("phone 13800138000", "30 days", "It takes 30 days")
    assert "It takes 30 days" in words(await desk.click("lead", "confirm"), "answer")


async def test_personal_details_go_to_the_asker_and_not_to_the_group(desk):
    report = await desk.answer("quote", "Ask li@example.com", chat="floor")
    assert words(report, "answer", "floor").startswith("Ask [email]\nI have hidden")
    assert words(report, "answer", "dm:ann") == "Ask li@example.com"
    assert words(await desk.say("ann", "hotline", "floor"), "answer") == "Call +44 20 7946 0958."
