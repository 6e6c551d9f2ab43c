"""What a person, a tool or a flow can make too much of, in a conversation."""

import pytest

from sayso.adapters import parts
from sayso.core.adapter import LARGEST_FILE, LONGEST_REPLY, Undeliverable
from sayso.core.messages import Button, Kind, Message, Text
from tests.harness import Bot, cards, words

TOOLS = """
make:
  effect: read
  function: making.make
  input: {type: object, required: [what], properties: {what: {type: string}}}
  output: {type: object, properties: {text: {type: string}, items: {type: array}}}
"""
MAKING = """
import functools


async def make(what: str):
    size = int(what[1:])
    return {
        "T": lambda: {"text": "x" * size},
        "I": lambda: {"items": list(range(size))},
        "N": lambda: functools.reduce(lambda inner, _: {"a": inner}, range(size), 1),
    }[what[0]]()
"""
AGENT = r"""
roles: [staff]
tools: [make, weigh, hold, scrap]
types: {what: {pattern: '\b[TIN]\d+'}}
"""
FLOWS = """
show:
  match: [^show]
  input: {what: {type: what}}
  steps:
    - &make {id: made, call: make, with: {what: input.what}}
    - &show {answer: {en: "{{ made.text }}"}}
keep:
  match: [^keep]
  input: {what: {type: what}}
  steps: [*make, {call: hold, with: {part: "'P1'"}}, *show]
each:
  match: [^each]
  input: {what: {type: what}}
  steps: [*make, {for: item in made.items, call: make, with: {what: "'T1'"}}, {answer: {en: Done.}}]
scan:
  match: [^scan]
  input: {slips: {type: files}}
  steps: [{for: slip in input.slips, call: weigh, with: {file: slip}}, {answer: {en: Weighed.}}]
scrap:
  match: [^scrap]
  input: {what: {type: what}}
  steps: [{call: scrap, with: {part: input.what}}, {answer: {en: Scrapped.}}]
"""


@pytest.fixture
async def bot(desk):
    desk.write("tools/making.yaml", TOOLS)
    desk.write("tools/making.py", MAKING)
    desk.agent(FLOWS, head=AGENT)
    async with Bot(desk.folder, desk.state) as bot:
        await bot.say("ann", "show T1")
        yield bot


def test_the_cap_itself_holds(capped):
    with pytest.raises(MemoryError), capped():
        bytes(1 << 30)
    with pytest.raises(AssertionError), capped(seconds=0):
        pass


async def test_each_excess_is_refused_with_its_cause_and_the_next_request_is_served(bot, desk, capped):
    small, large = desk.file("small.pdf"), desk.file("large.pdf")
    with open(large, "wb") as file:
        file.truncate(100 * LARGEST_FILE)
    for text, files, refusal in [
        ("show " * 200_000, [], "has 1000000 characters and I read up to 8000"),
        ("ﷺ" * 8000, [], "has 144000 characters"),
        ("remember that " + "it leaks " * 60, [], "50 notes of up to 500 characters"),
        ("scan", [small] * 21, "up to 20 files"),
        ("scan", [large], "large.pdf is over 20 MB"),
        ("show T5000000", [], "has 5000000 characters and I send up to 100000"),
        ("show N101", [], "too much data"),
        ("each I101", [], "101 items, and I take up to 100"),
        ("show T100000001", [], "too much data"),
    ]:
        with capped():
            assert refusal in words(await bot.say("ann", text, files=files))
        await bot.say("ann", "stop")
        assert words(await bot.say("ann", "show T3"), "answer") == "xxx"


async def test_what_is_just_within_a_limit_is_served(bot):
    assert len(words(await bot.say("ann", f"show T{LONGEST_REPLY}"), "answer")) == LONGEST_REPLY
    assert (await bot.say("ann", "show N100")).status == "done"


async def test_an_answer_that_is_too_long_still_says_what_was_done(bot, desk):
    report = await bot.say("ann", f"keep T{LONGEST_REPLY + 1}")
    assert (report.status, desk.writes) == ("done", ["hold P1"])
    assert "I send up to" in words(report, "answer") and "hold P1" in words(report, "answer")


async def test_no_more_runs_are_opened_until_one_has_ended(bot, capped):
    opened = [cards(await bot.say("ann", f"scrap T{n}"))[0] for n in range(20)]
    with capped():
        assert "already have 20 requests open" in words(await bot.say("ann", "scrap T20"))
    assert cards(await bot.say("bob", "scrap T21"))
    await bot.click("ann", "reject", opened[0].id)
    assert cards(await bot.say("ann", "scrap T20"))


def test_a_notice_past_the_limit_is_cut_and_says_so_but_a_card_is_never_cut(capped):
    def split(kind):
        message = Message("m", kind, blocks=(Text("word " * 2_000_000),), buttons=(Button("b", "Go"),))
        return parts.split(message, lambda part: len(part.plain()) <= 4000)

    with capped():
        sent = split(Kind.NOTICE)
    assert sum(part.plain().count("word") for part in sent) == LONGEST_REPLY // 5
    assert sent[-1].plain().endswith("… (+9,900,000)") and sent[-1].buttons
    with pytest.raises(Undeliverable, match="over 100,000 characters"):
        split(Kind.CARD)
