from types import SimpleNamespace

import pytest

from sayso.tools import Code, ToolError
from sayso.tools.connectors.mqtt import connector
from tests.standins.mosquitto import PASSWORD, Mosquitto
from tests.tools.connectors.tagged import T0, ago, eventually

LOGIN = f"auth: {{user: bot, password: {PASSWORD}}}"


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setattr(connector, "_SETTLING", 0)
    with Mosquitto(tmp_path / "broker") as broker:
        yield broker


@pytest.fixture
async def listen(tagged, broker):
    async def listen(header, *rows, options="", url=broker.url):
        tagged.start(f"type: mqtt, url: '{url}', {LOGIN}, {options}", header, *rows)
        assert await tagged.bench.probe() == []

    yield listen
    await tagged.bench.workspace.aclose()


async def test_plain_and_json_payloads_come_over_tls_through_wildcards(tagged, broker, listen):
    rows = "P1,speed,system,site/+/p1 $.drives[1].rpm", "P1,state,system,site/a/mode", "P1,locked,system,locks/#"
    await listen("", *rows, url=broker.tls_url, options=f"ca: '{broker.ca}'")
    drives = {"Timestamp": (T0 - 60) * 1000, "drives": [{"rpm": 1}, {"rpm": 2.5}]}
    await broker.publish(
        ("site/a/p1", drives), ("site/a/p1", {"other": 1}), ("site/a/mode", "Running\n"), ("locks/p1", {"value": False})
    )
    await eventually(
        lambda: tagged.status("speed", "state", "locked", "at"), (2.5, "running", False, ago(1).isoformat())
    )
    tagged.advance(6)
    assert await tagged.status("speed", "state", "locked") == (None, None, None)


@pytest.mark.parametrize(
    "payload",
    [
        b"\xff\x00",
        "",
        '{"value": 0',
        {"value": None},
        {"value": [0]},
        {"value": 0, "quality": "BAD"},
        {"value": 0, "ts": "soon"},
        {"value": 0, "ts": T0 + 8 * 3600},
    ],
)
async def test_a_message_that_cannot_be_believed_makes_its_signal_unknown(tagged, broker, listen, payload):
    await listen("", "P1,speed,system,s")
    await broker.publish(("s", 0))
    await eventually(lambda: tagged.status("speed"), 0)
    await broker.publish(("s", payload))
    await eventually(lambda: tagged.status("speed"), None)


async def test_a_retained_message_is_live_only_if_it_says_how_old_it_is(tagged, broker, listen):
    dated = {"value": "stopped", "time": ago(1).isoformat()}
    await broker.publish(("s", 0), ("l", "false"), ("a", "E1"), ("m", dated), retain=True)
    rows = "P1,speed,system,s", "P1,locked,system,l,on change", "P1,alarm,system,a,,events", "P1,state,system,m"
    await listen("max_age,kind", *rows)
    await eventually(lambda: tagged.status("state", "speed", "locked"), ("stopped", None, None))
    assert await tagged.events() == []
    assert "1 more of `system`: It is unknown now: its last message is of unknown age" in await tagged.probe()
    await broker.publish(("s", 0), retain=True)
    await eventually(lambda: tagged.status("speed"), 0)


async def test_two_topics_under_one_wildcard_are_not_mixed_into_one_signal(tagged, broker, listen):
    await listen("", "P1,speed,system,+/rpm", "P1,state,system,m")
    await broker.publish(("p1/rpm", 900), ("p2/rpm", 0), ("m", "stopped"))
    await eventually(lambda: tagged.status("state", "speed"), ("stopped", None))
    assert "both p1/rpm and p2/rpm match" in await tagged.probe()


async def test_a_last_will_makes_a_devices_values_unknown(tagged, broker, listen):
    await listen("kind,values", "P1,speed,system,s", "P1,link,system,up,online,online=yes; *=no")
    await broker.publish(("up", "online"), ("s", 0))
    await eventually(lambda: tagged.status("speed"), 0)
    await broker.publish(("up", "offline"))
    await eventually(lambda: tagged.status("speed"), None)


async def test_only_so_many_readings_are_kept_and_the_rest_is_a_named_gap(tagged, broker, listen):
    tagged.advance(-60)
    await listen("", "P1,speed,system,s", options="keep: 10")
    tagged.advance(60)
    await broker.publish(*(("s", {"value": n, "ts": T0 - n * 60}) for n in range(30, 0, -1)))
    await eventually(tagged.readings, [(n, n) for n in range(10, 0, -1)])
    assert await tagged.gaps("readings") == [(60, 10, "not_recorded")]


async def test_alarms_come_once_and_an_outage_is_named_and_forgets_what_was_live(tagged, broker, listen):
    await listen("kind", "P1,alarm,system,alarms/#,events", "P1,speed,system,s")
    await tagged.news()
    raised = {"code": 7, "level": "error", "active": True}
    warning = [{"code": "W1", "severity": "Warning"}, {"code": "I1", "level": "info"}]
    await broker.publish(("alarms/a", raised), ("alarms/a", raised), ("alarms/b", warning), ("s", 0))
    await eventually(lambda: tagged.status("speed", "alarm"), (0, "7"))
    assert (await tagged.news(), await tagged.events()) == (["7", "W1"], [(0, "7", "fault"), (0, "W1", "warning")])

    broker.stop()

    async def down():
        return await tagged.news(), tagged.told["down"]

    await eventually(down, ([], ["P1"]))
    with pytest.raises(ToolError):
        await tagged.status("speed")
    tagged.advance(1)
    broker.start()
    await eventually(lambda: tagged.status("speed", "alarm"), (None, None))
    assert (0, -1, "disconnected") in await tagged.gaps()
    await tagged.news()
    assert [each["why"] for each in tagged.told["missed"]] == ["disconnected"]
    await tagged.news()
    assert tagged.told["missed"] == []


async def test_with_a_session_nothing_is_lost_while_the_bot_is_away_nor_taken_for_live(tagged, broker, listen):
    rows = "P1,alarm,system,a,events", "P1,speed,system,s"
    await listen("kind", *rows, options="session: bot1")
    await tagged.news()
    await tagged.bench.workspace.aclose()
    await broker.publish(("s", 0), ("a", {"code": "E1", "ts": T0 + 60}))
    tagged.bench.load()
    assert await tagged.bench.probe() == []
    await tagged.bench.workspace.aclose()
    tagged.advance(30)
    await listen("kind", *rows, options="session: bot1")
    await eventually(tagged.news, ["E1"])
    assert await tagged.status("speed") is None


async def test_only_the_replica_that_leads_takes_up_the_session(tagged, broker, listen):
    await listen("kind", "P1,alarm,system,a,events", options="session: bot1")
    await tagged.news()
    tagged.bench.workspace.lead(False)
    await eventually(lambda: is_down(tagged), False)
    await tagged.bench.workspace.aclose()
    await broker.publish(("a", {"code": "E1", "ts": T0 + 60}))
    tagged.advance(30)

    tagged.bench.workspace.start(SimpleNamespace(now=lambda: T0 + 30))
    await eventually(lambda: is_down(tagged), False)
    assert await tagged.news() == []
    tagged.bench.workspace.lead(True)
    await eventually(tagged.news, ["E1"])


async def is_down(tagged):
    return bool(await tagged.probe())


async def test_a_wrong_password_and_an_unknown_certificate_are_told_apart(tagged, broker):
    for system, code, words in [
        (f"url: '{broker.url}', auth: {{user: bot, password: wrong-one}}", Code.REJECTED, "Not authorized"),
        (f"url: '{broker.tls_url}', {LOGIN}", Code.UNREACHABLE, "SAYSO_CA_FILE"),
    ]:
        tagged.start(f"type: mqtt, {system}", "", "P1,speed,system,s")
        with pytest.raises(ToolError) as failure:
            await tagged.status("speed")
        trouble = await tagged.probe()
        assert failure.value.code is code and words in trouble and "wrong-one" not in trouble


def test_a_topic_that_no_broker_would_take_is_a_mistake(tagged):
    tagged.write(
        "type: mqtt, url: 'mqtt://127.0.0.1:1', ca: x.pem",
        "",
        "P1,a,system,a/#/b",
        "P1,b,system,a+",
        "P1,c,system,a $b",
    )
    found = tagged.bench.mistakes()
    assert "Write mqtts://" in found[0] and ["is not a topic" in each for each in found[1:]] == [True] * 3
