import sqlite3

import pytest

from sayso.bot.monitoring import history, incidents
from sayso.bot.monitoring.figures import Figure
from sayso.bot.monitoring.spec import MonitoringSpec
from sayso.bot.monitoring.tally import Of, Row, Tally
from sayso.bot.monitoring.trends import Trends
from sayso.bot.workspace.loading import Unsound, load
from sayso.tools.calls import Code, ToolError
from tests.harness import edit, words

AGENT = "agents/shop/agent.yaml"
FEW = "monitoring:\n  samples: 4\n  failures: 3\n  incidents: {output_fulfilment: off}\n"
LEVELS = """  levels:
    minor: {chat: {local: later}}
    major: {chat: {local: ops}, respond: 20m}
    critical: {chat: {local: pager}}
"""


async def ask(bot, shop, times, *, failing=False, text="total", tool="read_order"):
    shop.before[tool] = [ToolError(Code.REJECTED)] * times * failing
    for number in range(times):
        await bot.say("clerk", f"{text} W{number}")
    return await bot.advance()


def chats(report):
    return sorted({each.chat for each in report.messages})


async def test_with_nothing_set_up_admins_hear_of_a_failing_tool_but_not_from_a_handful_of_calls(bot, shop):
    assert chats(await ask(bot, shop, 19, failing=True)) == []
    report = await ask(bot, shop, 1, failing=True)
    assert chats(report) == ["dm:boss"]
    tools, runs = (each.text for each in report.messages)
    assert "Major incident: tool calls are failing\nread_order: 0% (0 of 20 since" in tools
    assert "runs end without their answer" in runs and "read_order: 0 of 20 calls worked" in runs
    failed = (await bot.services.store.tail())[-1].run
    assert f"20×: the system did not accept the call (run {failed})" in tools


async def test_an_incident_that_nobody_takes_climbs_and_then_reminds_ever_less_often(bot, shop):
    await bot.add("sayso.yaml", FEW.replace("off}", "off, tool_success: minor}") + LEVELS)
    assert chats(await ask(bot, shop, 4, failing=True)) == ["later"]
    await bot.advance(23 * 3600)
    assert chats(await ask(bot, shop, 4, failing=True)) == []
    assert "Major incident" in words(await bot.advance(3600), chat="ops")
    await bot.restart()
    assert chats(await bot.advance(1199)) == []
    assert "Critical incident" in words(await bot.advance(1), chat="pager")
    report = await bot.advance(300 + 600 + 1200 + 2399)
    assert words(report, chat="pager").count("and nobody has taken it") == 3


async def test_whoever_takes_it_stops_the_climb_and_all_hear_once_when_it_is_over(bot, shop):
    await bot.add("sayso.yaml", FEW + LEVELS)
    await ask(bot, shop, 4, failing=True)
    assert "took it" not in words(await bot.click("nobody", "take"))
    (face,) = (await bot.click("lead", "take")).messages
    assert "took it" in face.text and not face.buttons
    assert [each.owner for each in await incidents.all_open(bot.services.store)] == ["lead"]
    assert chats(await bot.advance(3600)) == []
    assert chats(await ask(bot, shop, 4)) == []
    face, word = (await bot.advance(600)).messages
    assert word.text == "✓ The incident “tool calls are failing” is over, after 60 minutes." and word.text in face.text
    assert chats(await bot.advance(7 * 86400)) == []


async def test_a_figure_that_swings_about_its_target_is_one_incident(bot, shop):
    await bot.add("sayso.yaml", FEW + LEVELS)
    await ask(bot, shop, 4, failing=True)
    await bot.click("boss", "take")
    for _ in range(3):
        await bot.advance(900)
        reports = [await ask(bot, shop, 4), await bot.advance(300), await ask(bot, shop, 1, failing=True)]
        assert [each.messages for each in reports] == [[], [], []]


async def test_silence_is_not_called_a_recovery(bot, shop):
    await bot.add("sayso.yaml", FEW)
    await ask(bot, shop, 4, failing=True)
    await bot.click("boss", "take")
    assert chats(await bot.advance(86000)) == []
    assert "cannot tell whether it is mended" in words(await bot.advance(1000))


async def test_a_second_tool_joins_the_incident_and_its_owner_hears_of_it(bot, shop):
    edit(shop.folder / AGENT, "call: read_address", "call: read_mirror")
    edit(shop.folder / AGENT, "found.street", "found.state")
    await bot.add("sayso.yaml", FEW)
    await ask(bot, shop, 4, failing=True)
    await bot.click("boss", "take")
    assert chats(await ask(bot, shop, 4, failing=True, text="address", tool="read_mirror")) == []
    _, news = (await bot.advance(900)).messages
    assert news.text.startswith("The incident has spread") and "read_mirror: 0%" in news.text


async def test_its_clues_name_the_last_change_and_the_fallback_in_the_workspaces_language(bot, shop):
    await bot.add("sayso.yaml", FEW + "language: zh\n")
    await bot.advance(7200)
    fallback = "read_order:\n  fallback: read_mirror\n  on_failure: {rejected: {then: fallback}}\n"
    await bot.change("tools/shop.yaml", "read_order:\n", fallback)
    await bot.advance()
    await bot.advance(600)
    text = words(await ask(bot, shop, 4, failing=True))
    assert "机器人异常（严重）：工具调用成功率过低" in text
    assert "12:00改过定义" in text and "read_mirror（read_order 的备用）：调用成功 4/4" in text


async def test_its_clues_reach_through_a_called_flow_to_a_system_whose_address_has_changed(bot, shop):
    sqlite3.connect(shop.folder / "good.db").close()
    edit(shop.folder / AGENT, "tools: [", "tools: [read_stock, ")
    more = {
        AGENT: "  stock: {match: [stock], steps: [{id: got, flow: count}, {answer: {en: Counted.}}]}\n"
        "  count: {steps: [{id: rows, call: read_stock}, {answer: {en: Counted.}}]}\n",
        "tools/shop.yaml": "read_stock: {effect: read, connector: depot, sql: SELECT 1 AS one}\n",
        "sayso.yaml": FEW.replace("output_fulfilment", "tool_success")
        + f"connectors: {{depot: {{type: sql, url: 'sqlite:///{shop.folder}/good.db'}}}}\n",
    }
    for file, text in more.items():
        (shop.folder / file).write_text((shop.folder / file).read_text() + text)
    await bot.restart()
    await bot.advance(600)
    await bot.change("sayso.yaml", "good.db", "gone/good.db")
    text = words(await ask(bot, shop, 4, text="stock"))
    assert "runs end without their answer\nshop.stock: 0%" in text
    assert "read_stock: address or code, 10:10" in text and "depot fails its connection test" in text


async def test_a_channel_that_stays_down_is_critical_and_a_short_break_is_nothing(bot):
    bot.services.troubles["slack socket"] = "The socket was closed."
    assert [chats(await bot.advance(30)) for _ in range(4)] == [[]] * 4
    assert "Critical incident: a channel is down\nslack socket has been down" in words(await bot.advance())
    await bot.click("boss", "take")
    bot.services.troubles.clear()
    assert "is over" in words(await bot.advance(900))


async def test_a_long_queue_is_reported_with_how_full_the_pool_was(bot):
    for _ in range(3):
        bot.services.meter.unposted().press(25, 1)
        report = await bot.advance(60)
    assert "messages wait too long" in words(report) and "25 seconds, with up to 100% of the workers" in words(report)
    assert (await history.read(bot.services.store, 0)).queue_age == 25


def calls(**by_tool):
    rows = {(Of.CALL, "a.b", "v", "s", tool): Row({"ok": ok, "timeout": bad}) for tool, (ok, bad) in by_tool.items()}
    return Tally(rows)


@pytest.mark.parametrize(
    ("minutes", "subjects"),
    [
        ({0: calls(busy=(1000, 0), rare=(10, 10))}, ["rare"]),
        ({0: calls(one=(16, 4))}, []),
        ({0: calls(one=(95, 5))}, []),
        ({0: calls(one=(5, 3), two=(5, 3), three=(5, 3))}, [""]),
        ({hour * 60: calls(one=(1, 1)) for hour in range(10)}, ["one", ""]),
        ({0: calls(one=(0, 50)), 15: calls(one=(20, 0))}, []),
        ({0: calls(one=(0, 19)), 1440: calls(one=(0, 19))}, []),
    ],
)
def test_a_figure_is_judged_by_enough_of_its_latest_samples(minutes, subjects):
    trends, spec = Trends(), MonitoringSpec()
    for minute, tally in minutes.items():
        trends.add(minute * 60, tally, (), spec)
        trends.trim(minute * 60, spec)
    assert [each.subject for each in trends.troubles(Figure.TOOL_SUCCESS, spec)] == subjects


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("targets: {tool_success: 95}", "Write it like 95% or 0.95"),
        ("targets: {tool_sucess: 95%}", "tool_success"),
        ("incidents: {channel: urgent}", "minor, major, critical, off"),
        ("levels: {p1: {role: admin}}", "has no `p1`"),
        ("levels: {major: {role: admn}}", "Nobody in people.csv has the role"),
        ("levels: {major: {chat: {slak: C1}}}", "no platform `slak`"),
        ("levels: {major: {respond: 30}}", "30m"),
    ],
)
def test_a_mistake_in_the_settings_is_named(shop, tmp_path, written, said):
    edit(shop.folder / "sayso.yaml", "teams:", f"monitoring: {{{written}}}\nteams:")
    with pytest.raises(Unsound, match=said):
        load(shop.folder, tmp_path, {})
