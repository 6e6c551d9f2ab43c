import socket
import time
import traceback

import aiohttp
import pytest

from sayso.adapters.slack import connect
from sayso.core.adapter import RetryLater, SendLost, Undeliverable
from sayso.core.messages import Button, Chat, Kind, Message, Table, Text
from tests.standins.slack import (
    CHANNEL,
    TECHNICIAN,
    TOKEN,
    Drop,
    Error,
    Hang,
    RateLimit,
    Status,
    dm_channel,
)

FLOOR = Chat("slack", CHANNEL, private=False)
CARD = Message("m1", Kind.CARD, "Restart #A327?", buttons=(Button("confirm", "Restart"),))
SETTLED = Message("m1", Kind.CARD, "Restarted #A327")


async def test_a_card_is_posted_and_then_edited_in_place(slack, adapter, chat):
    handle = await adapter.send(chat, CARD)
    [card] = slack.messages(dm_channel(TECHNICIAN) if chat.private else CHANNEL)
    assert (card.thread, card.words, card.buttons) == (chat.thread, "Restart #A327?", {"confirm": "Restart"})

    await adapter.edit(chat, handle, SETTLED)
    assert slack.messages() == [card]
    assert (card.words, card.buttons, card.edits) == ("Restarted #A327", {}, 1)


async def test_slack_is_told_to_parse_and_unfurl_nothing(slack, adapter):
    await adapter.edit(FLOOR, await adapter.send(FLOOR, CARD), SETTLED)
    (_, post), (_, edit) = slack.calls[-2:]
    assert post["parse"] == edit["parse"] == "none"
    assert {post[flag] for flag in ("mrkdwn", "link_names", "unfurl_links", "unfurl_media")} == {False}
    assert edit["link_names"] is False


async def test_an_edit_of_more_bytes_than_the_fallback_holds_still_lands(slack, adapter):
    handle = await adapter.send(FLOOR, CARD)
    await adapter.edit(FLOOR, handle, Message("m1", Kind.ANSWER, blocks=(Text("警" * 1500),)))
    assert slack.messages()[0].words == "警" * 1500


@pytest.mark.parametrize(
    ("fault", "meaning"),
    [
        (Error("ratelimited"), RetryLater),
        (Error("token_revoked"), RetryLater),
        (Error("invalid_auth"), RetryLater),
        (Error("missing_scope"), RetryLater),
        (Status(429), RetryLater),
        (Status(403), RetryLater),
        (Status(503), SendLost),
        (Status(502, "bad gateway", "text/plain"), SendLost),
        (Status(200), SendLost),
        (Status(200, "ok", "text/plain"), SendLost),
        (Status(200, '{"ok": tr', "application/json"), SendLost),
        (Error("internal_error"), SendLost),
        (Error("fatal_error"), SendLost),
        (Drop(), SendLost),
        (Error("channel_not_found"), Undeliverable),
        (Error("not_in_channel"), Undeliverable),
        (Error("is_archived"), Undeliverable),
        (Error("invalid_blocks"), Undeliverable),
    ],
)
async def test_a_failed_post_is_tried_once_and_says_what_may_follow(slack, adapter, fault, meaning):
    slack.fail("chat.postMessage", fault)
    with pytest.raises(meaning) as failed:
        await adapter.send(FLOOR, CARD)
    assert [method for method, _ in slack.calls] == ["auth.test", "chat.postMessage"]
    assert TOKEN not in "".join(traceback.format_exception(failed.value))


async def test_a_table_that_slack_refuses_goes_as_lines(slack, adapter):
    slack.fail("chat.postMessage", Error("invalid_blocks"))
    await adapter.send(FLOOR, Message("m1", Kind.ANSWER, blocks=(Table(("Part", "Stock"), (("Belt", "2"),)),)))
    [posted] = slack.messages()
    assert (posted.blocks[0]["type"], posted.words) == ("rich_text", "Part | Stock\nBelt | 2")


async def test_a_post_that_could_not_connect_can_be_sent_again(slack):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/api"
        adapter = connect(slack.environment | {"SLACK_API_URL": url})
        async with adapter._connected():
            with pytest.raises(RetryLater, match="could not connect"):
                await adapter.send(FLOOR, CARD)


async def test_a_post_that_gets_no_reply_in_time_is_lost(slack, inbox, monkeypatch):
    monkeypatch.setattr("sayso.adapters.slack.adapter.TIMEOUT", aiohttp.ClientTimeout(total=0.5))
    adapter = connect(slack.environment)
    await adapter.start(inbox)
    slack.fail("chat.postMessage", Hang())
    with pytest.raises(SendLost):
        await adapter.send(FLOOR, CARD)
    await adapter.close()


@pytest.mark.parametrize(("fault", "meaning"), [(Drop(), RetryLater), (Error("message_not_found"), Undeliverable)])
async def test_an_edit_may_be_repeated_unless_it_was_refused(slack, adapter, fault, meaning):
    handle = await adapter.send(FLOOR, CARD)
    slack.fail("chat.update", fault)
    with pytest.raises(meaning):
        await adapter.edit(FLOOR, handle, SETTLED)


async def test_a_lost_post_is_found_and_can_be_edited(slack, adapter, chat):
    since = time.time()
    await adapter.send(chat, Message("m10", Kind.NOTICE, "Another message"))
    assert await adapter.find(chat, CARD, since) is None

    slack.fail("chat.postMessage", Drop())
    with pytest.raises(SendLost):
        await adapter.send(chat, CARD)
    await adapter.edit(chat, await adapter.find(chat, CARD, since), SETTLED)
    assert [posted.words for posted in slack.messages()] == ["Another message", "Restarted #A327"]


@pytest.mark.parametrize(("field", "stripped"), [("metadata", {"event_type": "sayso_message"}), ("blocks", [])])
async def test_either_mark_is_enough_to_find_a_post(slack, adapter, field, stripped):
    handle = await adapter.send(FLOOR, CARD)
    setattr(slack.messages()[0], field, stripped)
    assert await adapter.find(FLOOR, CARD, 0) == handle


async def test_a_post_is_found_in_a_busy_channel_though_our_clock_is_ahead(slack, adapter):
    handle = await adapter.send(FLOOR, CARD)
    slack.page_size = 2
    for _ in range(5):
        slack.write(CHANNEL, TECHNICIAN, "chatter")
    assert await adapter.find(FLOOR, CARD, time.time() + 60) == handle


async def test_somebody_elses_copy_is_not_taken_for_the_post(slack, adapter):
    await adapter.send(FLOOR, CARD)
    slack.messages()[0].user = "UOTHERBOT"
    assert await adapter.find(FLOOR, CARD, 0) is None


@pytest.mark.parametrize("name", ["missing_scope", "not_allowed_token_type", "not_in_channel"])
async def test_a_look_up_that_is_not_permitted_finds_nothing(slack, adapter, name):
    await adapter.send(FLOOR, CARD)
    slack.fail("conversations.history", Error(name))
    assert await adapter.find(FLOOR, CARD, 0) is None


@pytest.mark.parametrize("fault", [RateLimit(), Status(503), Error("token_revoked")])
async def test_a_look_up_that_failed_is_not_taken_for_an_absent_post(slack, adapter, fault):
    slack.fail("conversations.history", fault)
    with pytest.raises(RetryLater):
        await adapter.find(FLOOR, CARD, 0)
