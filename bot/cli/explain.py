"""explain: what the goal parser makes of a message. It starts nothing."""

import contextlib
import sys

import msgspec

from sayso.agents.parser.chat import remark_of
from sayso.agents.parser.goals import decimal_text, find_mentions
from sayso.agents.parser.money import find_money
from sayso.agents.parser.periods import find_period
from sayso.agents.parser.reading import Layer, Reader, Reading
from sayso.agents.parser.text import normalise
from sayso.bot.cli import stdin
from sayso.bot.cli.launch import Setting, fail
from sayso.bot.driver import Line
from sayso.bot.understanding import Understanding, Unreadable
from sayso.core.json import JsonObject
from sayso.tools.executor import Executor


async def explain(setting: Setting, user: str | None, jsonl: bool) -> None:
    workspace, bad = setting.workspace, 0
    understanding = Understanding(workspace, Executor(workspace.secrets, setting.clock), setting.clock)
    user = user or next((person.id for person in workspace.people), "")
    async with contextlib.aclosing(workspace):
        async for written in stdin.lines():
            try:
                line = msgspec.json.decode(written, type=Line) if jsonl else Line(text=written)
                found = await _explain(
                    setting, understanding, (line.user or user).casefold(), normalise(line.text or "")
                )
            except (msgspec.DecodeError, Unreadable) as error:
                bad += 1
                print(f"sayso: {error}", file=sys.stderr)
                found = {"intent": None, "slots": {}, "confidence": 0, "layer": None, "error": str(error)}
            print(msgspec.json.encode(found).decode() if jsonl else _in_words(found), file=setting.out, flush=True)
    if bad:
        fail(f"{bad} of the lines could not be read.")


async def _explain(setting: Setting, understanding: Understanding, user: str, text: str) -> JsonObject:
    person = setting.workspace.people.by_id(user)
    agents = [agent for agent in setting.workspace.agents.values() if agent.admits(person)]
    reader = await understanding.reader(agents, setting.clock.now(), lambda _: None)
    remark = remark_of(text)
    reading = (
        Reading(Layer.RULE, remark=remark)
        if remark
        else reader.by_rule(text) or await understanding.guess(reader, text)
    )
    if understanding.would_consult(reader, reading):
        opinion = await understanding.consult(reader, text, reading)
        if failure := opinion.failure:
            print(f"sayso: the language model failed ({failure.code}) {failure.detail}".rstrip(), file=sys.stderr)
        reading = opinion.reading or reading
    goal = next(iter(reading.goals or reading.candidates), None)
    # A message of several requests has its main one read from one part. Here the whole message counts.
    own = (reader.goal(text, goal.flow).slots | goal.slots) if goal else {}
    return {
        "intent": reading.intent,
        "slots": _stated(reader, text) | {name: str(value) for name, value in own.items()},
        "confidence": round(reading.confidence, 3),
        "layer": reading.layer,
        "candidates": [each.flow.intent for each in reading.candidates],
    }


def _stated(reader: Reader, text: str) -> dict[str, str]:
    """By type, the values that the text states, whether or not its flow has a slot for them."""
    now, shifts, night = msgspec.structs.astuple(reader.calendar)
    period = find_period(text, now, shifts, night)
    stated = (
        {"since": period.since.isoformat(), "until": period.until.isoformat()} if period and not period.doubt else {}
    )
    read = [period.span] if period else []
    for agent in reader.agents.values():
        for kind, mentions in find_mentions(text, agent, reader.dictionaries[agent.name], period).items():
            read += [each.span for each in mentions]
            if known := [each.value for each in mentions if each.known]:
                stated[kind] = known[0]
    for money in find_money(text, read)[:1]:
        if money.currency and not money.ambiguous:
            stated |= {"amount": decimal_text(money.amount), "currency": money.currency}
    return stated


def _in_words(found: JsonObject) -> str:
    unsure = f"unsure: {' or '.join(found['candidates'])}" if found.get("candidates") else "out of scope"
    slots = "".join(f"  {name}={value}" for name, value in found["slots"].items())
    return f"{found['intent'] or unsure}  ({found['layer']}, {found['confidence']}){slots}"
