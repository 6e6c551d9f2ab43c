import asyncio
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.adapters.parts import split
from sayso.bot import mail, streams
from sayso.bot.outbox.pacing import Pacer
from sayso.bot.store.port import Post
from sayso.bot.turn import encode
from sayso.core.adapter import Budget, RetryLater
from sayso.core.messages import Button, Chat, Kind, Message, Said, Text
from tests.harness import words
from tests.waiting import until


def excess(times, burst, every):
    """The most calls, in any stretch, beyond what a budget allows."""
    return max(
        last - first + 1 - burst - (times[last] - times[first]) / every
        for first in range(len(times))
        for last in range(first, len(times))
    )


@settings(max_examples=15)
@given(st.lists(st.sampled_from("abc"), min_size=5, max_size=25), st.integers(1, 4), st.integers(1, 6))
def test_calls_from_many_chats_keep_to_every_budget(chats, own, shared):
    async def calls():
        pacer, made = Pacer(), []

        async def call(chat):
            await pacer.take([Budget(chat, own, 0.004), Budget("all", shared, 0.002)])
            made.append((chat, time.monotonic()))

        began = time.monotonic()
        await asyncio.gather(*map(call, chats))
        return began, made

    began, made = asyncio.run(calls())

    assert len(made) == len(chats)
    for count, (chat, at) in enumerate(made, 1):
        assert count <= shared + (at - began) / 0.002
        assert sum(each[0] == chat for each in made[:count]) <= own + (at - began) / 0.004


def test_a_start_just_after_another_process_finds_the_budgets_spent():
    budget = [Budget("chat", 10, 60)]

    assert Pacer(quiet_for=0).wait(budget) > 59
    assert Pacer(quiet_for=61).wait(budget) <= 0
    assert not Pacer(quiet_for=61).can_spare(budget)
    assert Pacer(factor=60, quiet_for=0).wait(budget) <= 1


async def test_under_load_traces_are_left_out_and_every_card_arrives(recorder, wired):
    recorder.per_workspace = (4, 0.25)
    groups = [f"C{n}" for n in range(8)]

    await asyncio.gather(*(recorder.say("UTECHNICIAN", "restart A327", group) for group in groups))
    await wired.driver.runtime.idle()

    assert all(len(recorder.seen(group, "card")) == 1 for group in groups)
    assert sum(len(recorder.seen(group, "trace")) for group in groups) < len(groups)
    assert excess([at for at, *_ in recorder.calls], 4, 0.25) < 1


async def test_with_room_to_spare_the_trace_comes_before_its_answer(recorder, chat):
    recorder.per_chat = (6, 1)

    await chat.say("UTECHNICIAN", "restart A327")

    assert [each.kind for each in chat.seen("UTECHNICIAN")] == ["trace", "card"]


async def test_edits_that_have_no_budget_hold_up_no_answer_and_outlive_a_crash(recorder, wired, chat):
    recorder.for_edits = (4, 1000)
    await chat.say("USUPERVISOR", "restart A327")
    [card] = chat.seen("USUPERVISOR", "card")
    await wired.services.pacers["slack"].hold(Budget("edits", 4, 1000), 1000)

    await recorder.click("USUPERVISOR", card, "confirm")
    await until(lambda: chat.seen("USUPERVISOR", "answer"))
    assert chat.seen("USUPERVISOR", "card")[0].buttons
    recorder.for_edits = None
    await wired.crash()
    await wired.driver.runtime.idle()

    [card], [trace] = chat.seen("USUPERVISOR", "card"), chat.seen("USUPERVISOR", "trace")
    assert not card.buttons
    assert "Confirmed by Supervisor" in card.plain()
    assert not trace.provisional
    assert len(chat.seen("USUPERVISOR", "answer")) == 1


async def test_a_pause_that_the_platform_asks_for_is_kept_by_other_chats_and_across_a_crash(recorder, wired):
    recorder.per_workspace, recorder.failures = (50, 0.001), [RetryLater("slow down", 1.5, "all")]
    await recorder.say("UTECHNICIAN", "whoami")
    await until(lambda: recorder.calls)
    await recorder.say("UEMPLOYEE", "whoami")
    await asyncio.sleep(0.2)

    await wired.crash()
    await wired.driver.runtime.idle()

    refused, *later = [at for at, *_ in recorder.calls]
    assert len(later) == 2
    assert min(later) - refused > 1.49


async def test_an_adapters_notes_outlive_a_crash_and_go_when_their_time_is_up(recorder, wired):
    await recorder.host.remember("kept", "1")
    await recorder.host.remember("brief", "2", 60)
    await wired.crash()
    assert [await recorder.host.recall(key) for key in ("kept", "brief", "never")] == ["1", "2", None]

    await wired.advance(61)

    assert [await recorder.host.recall(key) for key in ("kept", "brief")] == ["1", None]


async def test_a_long_card_that_changes_shows_all_its_words_in_order_and_keeps_its_buttons(recorder, wired):
    recorder.split = lambda message: split(message, lambda part: len(part.blocks) <= 2)
    where, buttons = Chat("slack", "C1", False), (Button("confirm", "Confirm"),)

    for turn, lines in enumerate(["abcd", "abcde", "axcdefg", "abc", "z", "abcd"]):
        card = Message("card", Kind.CARD, blocks=tuple(map(Text, lines)), buttons=buttons)
        batch = mail.Deliveries(0, [mail.Delivery(where, card, replaces=turn > 0, final=False)])
        await wired.services.store.accept(Post(streams.outbox_stream(where), str(turn), encode(batch)), 0)
        await wired.driver.runtime.idle()

        shown = recorder.seen("C1")
        assert "".join(block.text for part in shown for block in part.blocks).replace("…", "") == lines
        assert [(at, part.id) for at, part in enumerate(shown) if part.buttons] == [(1, "card")]


@pytest.mark.parametrize("addressed", [False, True])
async def test_a_reply_that_comes_before_its_ticket_is_recorded_reaches_the_requester(recorder, wired, addressed):
    await wired.change("sayso.yaml", "{local: maintenance}", "{slack: DUTY}")
    send = recorder.send

    async def answered_at_once(chat, part):
        handle, recorder.send = await send(chat, part), send
        thread = recorder.thread(chat, handle)
        await recorder.host.accept(Said("1", "USUPERVISOR", thread, "reply: on my way", addressed=addressed))
        return handle

    recorder.send = answered_at_once

    assert "Supervisor: on my way" in words(await wired.say("technician", "human"), chat="dm:technician")
