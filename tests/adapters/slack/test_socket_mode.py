import asyncio

import aiohttp
import pytest

from sayso.adapters.slack import connect
from sayso.core.adapter import AdapterError
from tests.standins.slack import SIGNING_SECRET, Error, RateLimit, Status
from tests.waiting import until

EVENT = {"type": "message", "user": "U1", "channel": "D1", "ts": "1.000001", "text": "hi"}


@pytest.fixture
def socket_mode(monkeypatch):
    monkeypatch.setattr("sayso.adapters.slack.socket_mode.FIRST_PAUSE", 0.02)
    return True


def openings(slack):
    return sum(method == "apps.connections.open" for method, _ in slack.calls)


@pytest.mark.parametrize(("more", "routes"), [({}, []), ({"SLACK_SIGNING_SECRET": SIGNING_SECRET}, ["/slack/events"])])
async def test_it_hears_once_started_and_serves_a_webhook_only_with_a_secret(slack, inbox, more, routes):
    adapter = connect(slack.environment | more)
    assert list(await adapter.start(inbox)) == routes
    assert (await slack.dm("hello")).status == 200
    await adapter.close()
    await until(lambda: not slack.sockets.open)
    assert (len(inbox), inbox.troubles) == (1, {"socket": None})


@pytest.mark.parametrize("token", ["xapp-1-wrong", "xoxb-stand-in"])
async def test_a_wrong_app_token_stops_the_start_and_is_not_quoted(slack, inbox, token):
    with pytest.raises(AdapterError, match="Set SLACK_APP_TOKEN") as refused:
        await connect(slack.environment | {"SLACK_APP_TOKEN": token}).start(inbox)
    assert token not in str(refused.value)


async def test_an_event_is_acknowledged_only_once_it_is_stored_and_holds_up_no_other(slack, adapter, inbox):
    reached, stored = asyncio.Event(), asyncio.Event()

    async def slow():
        reached.set()
        await stored.wait()

    inbox.before = slow
    first = asyncio.create_task(slack.dm("first"))
    await reached.wait()
    inbox.before = None
    await slack.dm("second")
    assert not first.done()
    stored.set()
    assert ((await first).status, len(inbox)) == (200, 2)


async def test_what_could_not_be_stored_is_not_acknowledged(slack, adapter, inbox):
    async def fail():
        raise OSError("disk full")

    inbox.before = fail
    first = asyncio.create_task(slack.event(EVENT))
    await until(lambda: inbox.warnings)
    inbox.before = None
    assert (await slack.deliver(slack.callback(EVENT), retry=1)).status == 200
    assert (first.done(), len(inbox)) == (False, 1)
    first.cancel()


async def test_no_malformed_frame_blocks_the_next(slack, adapter, inbox):
    [socket] = slack.sockets.open
    for frame in ["", "{broken", "[]", "[" * 5000, '{"type":7}', '{"type":"new_kind"}', '{"envelope_id":[]}']:
        await socket.send_str(frame)
    await socket.send_bytes(b"\xff")
    for payload in [
        None,
        "text",
        {},
        {"type": "event_callback"},
        {"type": "event_callback", "event": {"type": "message"}},
    ]:
        assert await slack.sockets.send("events_api", payload)
    await slack.dm("hello")
    assert ([said.text for said in inbox], openings(slack)) == (["hello"], 1)


@pytest.mark.parametrize("reason", ["warning", "refresh_requested"])
async def test_the_old_socket_is_still_heard_while_the_next_is_opened(slack, adapter, inbox, reason):
    [old] = slack.sockets.open
    await until(lambda: inbox.troubles)
    told = []
    inbox.health = lambda transport, trouble: told.append(trouble)
    await slack.sockets.disconnect(reason)
    await until(lambda: len(slack.sockets.open) == 2)
    assert await slack.sockets.send("events_api", slack.callback(EVENT), socket=old)
    await old.close()
    await until(lambda: len(slack.sockets.open) == 1)
    await slack.dm("hello")
    assert (len(inbox), openings(slack), any(told)) == (2, 2, False)


@pytest.mark.parametrize("fault", [Status(503), RateLimit(0.05), Error("token_revoked")])
async def test_it_says_that_it_is_cut_off_and_keeps_trying(slack, adapter, inbox, fault):
    await until(lambda: inbox.troubles)
    told = []
    inbox.health = lambda transport, trouble: told.append(trouble)
    slack.fail("apps.connections.open", fault, fault)
    slack.sockets.cut()
    await until(lambda: None in told)
    assert (len(told), (await slack.dm("hello")).status) == (4, 200)


async def test_an_outage_at_the_start_is_waited_out(slack, inbox):
    slack.fail("apps.connections.open", *[Status(503)] * 4)
    adapter = connect(slack.environment)
    await adapter.start(inbox)
    assert "Check the network" in inbox.troubles["socket"]
    await until(lambda: slack.sockets.open and not inbox.troubles["socket"])
    await adapter.close()


async def test_socket_mode_switched_off_is_named_and_tried_ever_less_often(slack, adapter, inbox):
    slack.sockets.enabled = False
    await slack.sockets.disconnect("link_disabled")
    await until(lambda: inbox.troubles["socket"])
    began = asyncio.get_running_loop().time()
    await until(lambda: openings(slack) >= 7)
    assert asyncio.get_running_loop().time() - began > 0.2
    assert "Socket Mode is off" in inbox.troubles["socket"]
    slack.sockets.enabled = True
    await until(lambda: not inbox.troubles["socket"])


async def test_a_socket_that_has_gone_quiet_is_replaced(slack, inbox, monkeypatch):
    monkeypatch.setattr("sayso.adapters.slack.socket_mode.PING_SECONDS", 0.1)
    adapter = connect(slack.environment)
    await adapter.start(inbox)
    slack.sockets.deaf = True
    await until(lambda: openings(slack) > 1)
    await adapter.close()


async def test_a_socket_outlives_the_time_allowed_for_a_call(slack, inbox, monkeypatch):
    monkeypatch.setattr("sayso.adapters.slack.adapter.TIMEOUT", aiohttp.ClientTimeout(total=1))
    adapter = connect(slack.environment)
    await adapter.start(inbox)
    before = list(slack.sockets.open)
    await asyncio.sleep(1.1)
    assert ((await slack.dm("hello")).status, list(slack.sockets.open)) == (200, before)
    await adapter.close()


async def test_a_sockets_ticket_is_told_to_nobody(slack, adapter, inbox, monkeypatch):
    monkeypatch.setattr(slack.sockets, "ticket", lambda: "spent-ticket")
    slack.sockets.cut()
    await until(lambda: "could not open" in (inbox.troubles["socket"] or ""))
    assert "spent-ticket" not in inbox.troubles["socket"]
