import asyncio
import json

import aiohttp
import pytest

from tests.standins.slack import signed

pytestmark = pytest.mark.usefixtures("adapter")

EVENT = {"type": "app_mention", "user": "U1", "channel": "C1", "ts": "1.000001", "text": "hi"}
MENTION = json.dumps({"type": "event_callback", "event": EVENT}).encode()


async def test_the_request_url_is_verified(slack):
    delivery = await slack.deliver({"type": "url_verification", "challenge": "abc"})
    assert (delivery.status, json.loads(delivery.reply)) == (200, {"challenge": "abc"})


@pytest.mark.parametrize("body", [MENTION, b"{broken", b"ssl_check=1", b"\xff"], ids=range(4))
async def test_a_request_that_slack_did_not_just_sign_is_refused_unread(slack, inbox, body):
    for headers in [
        {},
        signed(body, secret="another"),
        signed(body + b" "),
        signed(body, age=310),
        signed(body, age=-310),
        signed(body) | {"x-slack-request-timestamp": "noon"},
        signed(body) | {"x-slack-request-timestamp": "9" * 400},
        signed(body) | {"x-slack-signature": "v0=é"},
    ]:
        assert (await slack.post(body, headers)).status == 401
    assert inbox == []


async def test_a_signed_but_malformed_request_is_a_bad_request(slack, inbox):
    for body in [
        b"",
        b"{broken",
        b"{}",
        b"[]",
        b"payload=7",
        b"payload=null",
        b"payload=[]",
        b'{"a":' * 5000,
        b'{"type":"event_callback"}',
        b'{"type":"event_callback","event":"hi"}',
        b'{"type":"event_callback","event":{"type":"message"}}',
        b'{"type":"event_callback","authorizations":{"a":1}}',
        b'payload={"type":"block_actions","user":{"id":"U1"},"actions":[]}',
        MENTION.replace(b"1.000001", b"nan"),
        MENTION.replace(b'"hi"', b"7"),
    ]:
        assert (await slack.post(body, signed(body))).status == 400, body[:80]
    assert inbox == []


async def test_only_a_post_is_read(slack, inbox):
    async with aiohttp.ClientSession() as web, web.get(slack.events_url, data=MENTION, headers=signed(MENTION)) as got:
        assert (got.status, inbox) == (405, [])


async def test_what_the_bot_does_not_handle_is_acknowledged(slack, inbox):
    for payload in [
        {"ssl_check": "1"},
        {"type": "app_rate_limited"},
        {"type": "shortcut", "user": {"id": "U1"}},
        {"type": "event_callback", "event": {"type": "user_change", "user": {"id": "U1"}}},
        {"type": "event_callback", "event": {"type": "tokens_revoked"}},
    ]:
        assert (await slack.deliver(payload)).status == 200
    assert inbox == []


async def test_what_could_not_be_stored_is_not_acknowledged(slack, inbox):
    async def fail():
        raise OSError("disk full")

    inbox.before = fail
    mention = await slack.mention("restart #A327")
    actions = [{"action_id": "confirm", "value": "m1"}]
    click = await slack.deliver(
        {"type": "block_actions", "user": {"id": "U1"}, "channel": {"id": "C1"}, "actions": actions}
    )
    assert (mention.status, click.status) == (500, 500)

    inbox.before = None
    assert (await slack.redeliver(mention)).status == 200
    assert [said.text for said in inbox] == ["restart #A327"]


async def test_a_slow_store_holds_the_acknowledgement_past_slacks_three_seconds(slack, inbox):
    stored = asyncio.Event()
    inbox.before = stored.wait
    delivery = asyncio.create_task(slack.mention("restart #A327"))
    answered, _ = await asyncio.wait([delivery], timeout=3.2)
    stored.set()
    assert not answered
    assert ((await delivery).status, len(inbox)) == (200, 1)
