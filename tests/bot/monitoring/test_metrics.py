from prometheus_client.parser import text_string_to_metric_families

from sayso.bot.journal import Called
from sayso.bot.monitoring.meter import Meter
from sayso.tools.calls import Code, Ok, ToolError
from sayso.tools.spec import Effect


def total(text, name, **labels):
    samples = (each for family in text_string_to_metric_families(text) for each in family.samples)
    found = [each.value for each in samples if each.name == name and labels.items() <= each.labels.items()]
    return sum(found) if found else None


async def test_metrics_start_at_zero_follow_the_runs_and_hold_nothing_that_people_wrote(bot, shop, served):
    web = await served(bot)
    before = await (await web.get("/metrics")).text()
    assert total(before, "sayso_figure_samples_total", figure="tool_success", tool="read_order") == 0
    shop.before["read_order"] = [ToolError(Code.REJECTED, "no card 4242")]
    for text in ("total W4242", "total W4242", "address W4242"):
        await bot.say("clerk", text)
    await bot.advance()
    await bot.say("clerk", "total W4242")
    text = await (await web.get("/metrics")).text()
    shares = [total(text, f"sayso_figure_{part}_total", figure="tool_success") for part in ("hits", "samples")]
    assert shares == [3, 4]
    assert total(text, "sayso_runs_total", intent="shop.total", status="done") == 2
    assert total(text, "sayso_step_failures_total", step="sum", code="rejected") == 1
    assert total(text, "sayso_step_duration_seconds_bucket", le="+Inf", step="found") == 1
    assert total(text, "sayso_part_up", part="store") == 1
    assert not [word for word in ("W4242", "no card", "Quince", "clerk") if word in text]


async def test_with_a_token_set_metrics_need_it(bot, served, monkeypatch):
    web = await served(bot)
    monkeypatch.setenv("SAYSO_METRICS_TOKEN", "open-sesame")
    given = [{}, {"Authorization": "Bearer 芝麻"}, {"Authorization": "Bearer open-sesame"}]
    assert [(await web.get("/metrics", headers=each)).status for each in given] == [401, 401, 200]


def test_of_many_edits_only_the_versions_that_ran_last_keep_their_series():
    meter = Meter()
    for edit in range(50):
        for version in ("stable", f"v{edit}"):
            meter.note({"run": [Called("s", "t", Effect.READ, {}, Ok(None), 1, intent="a.b", version=version)]})
        meter.take()
    assert [version for _, version in meter.total().flows()] == ["stable", "v47", "v48", "v49"]
