"""Turning a run into a conversation test. It is written only once it has been played and has passed."""

import asyncio
import io
import itertools
import sys
from pathlib import Path

import msgspec
from ruamel.yaml import YAML

from sayso.agents.flow import Flow
from sayso.agents.parser.slots import FILES
from sayso.bot import journal
from sayso.bot.intake.codes import CONFIRM, REJECT
from sayso.bot.journal import Event, Status
from sayso.bot.runs import showing, stubbing, writing
from sayso.bot.runs.shapes import Summary, Written
from sayso.bot.runs.sources import Sources
from sayso.bot.runs.veiling import is_veiled
from sayso.bot.tickets import desk, opening
from sayso.core.json import JsonObject
from sayso.tools.approval import Need
from sayso.tools.files.slips import Quoting
from sayso.tools.spec import Effect

_PLAYING_SECONDS = 120


async def make_test(sources: Sources, id: str) -> Written:
    """Raises Refusal."""
    run, events = await showing.events_of(sources, id)
    folder, file = sources.workspace.folder, f"tests/{run.intent}-{opening.number(run.id).lower()}.yaml"
    if (folder / file).exists():
        raise sources.refusal(f"That run is already a test, in {file}.", f"这次运行已经存为测试：{file}。")
    texts = await drafts(sources, run, events)
    passed, why = await _rehearse(folder, texts)
    if passed is None:
        why = sources.veiling.details(why)
        raise sources.refusal(
            f"Played again, the run goes another way, so no test was written. {why}",
            f"重放时走向和当时不同，所以没有生成测试。sayso test 的报告：{why}",
        )
    return writing.append(sources, file, texts[passed])


async def drafts(sources: Sources, run: Summary, events: list[Event]) -> list[str]:
    """The files that might play the run again, the most faithful first."""
    flow = sources.workspace.flows.get(run.intent)
    if not (flow and flow.spec.intent and run.version):
        raise sources.refusal(
            "Only a run of a flow that a message can start can become a test.", "只有能由消息发起的流程才能存为测试。"
        )
    if any(slot.built_in in FILES and not slot.spec.optional for slot in flow.slots.values()):
        raise sources.refusal(
            "That run read a file, and a test cannot hold somebody's file.",
            "这次运行读取了文件，而测试里不能保存别人的文件。",
        )
    user = _stand_in(sources, run.person, flow)
    turns, whole = await _turns(sources, run, events, flow)
    name = f"{run.intent} goes as in run {opening.number(run.id)}"
    now = sources.workspace.moment(run.started).isoformat(timespec="seconds")
    note = "" if whole else "# It stops early: what came next is personal, or is not in the run's journal.\n"
    texts = []
    openings = await _openings(sources, run, events, flow)
    for words, stubs in itertools.product(openings, stubbing.stubs(sources.workspace.tools, events)):
        script = {"now": now, "user": user, "turns": [{"say": words, **turns[0]}, *turns[1:]]}
        texts.append(note + _dump({name: script | ({"tools": stubs} if stubs else {})}))
    return list(dict.fromkeys(texts))


def _stand_in(sources: Sources, person: str, flow: Flow) -> str:
    """A test knows only those in people.csv."""
    people, agent = sources.workspace.people, sources.workspace.all_agents[flow.agent]
    if people.is_in_file(person):
        return person
    admitted = (each.id for each in people if people.is_in_file(each.id) and agent.admits(each))
    return "stranger" if agent.spec.public else next(admitted, "stranger")


def _approver(sources: Sources, person: str, needs: list[Need]) -> str:
    people = sources.workspace.people
    fit = (each.id for each in people if people.is_in_file(each.id) and any(each.holds(n.by, n.scope) for n in needs))
    return person if people.is_in_file(person) else next(fit, "stranger")


async def _openings(sources: Sources, run: Summary, events: list[Event], flow: Flow) -> list[str]:
    """The message, and then words that might do as well, since it may be erased or have leant on earlier ones."""
    slots = _slots(next((each.slots for each in events if isinstance(each, journal.Rested)), {}), flow)
    said = sources.veiling.request(await sources.words(run.person, run.message), run.intent, run.slots.values())
    openings = []
    for words in filter(None, (said, *showing.title_of(flow).values(), flow.name.replace("_", " "))):
        unsaid = (str(value) for value in slots.values() if str(value).casefold() not in words.casefold())
        openings += [words] * (words is said) + [" ".join([words, *unsaid])]
    return list(dict.fromkeys(openings))[:3]


def _slots(slots: JsonObject, flow: Flow) -> JsonObject:
    """Those that are the same when it is played again."""
    timed = [name for name, slot in flow.slots.items() if slot.built_in in ("since", "until")]
    return {name: value for name, value in slots.items() if name not in timed and not is_veiled(value)}


async def _turns(sources: Sources, run: Summary, events: list[Event], flow: Flow) -> tuple[list[JsonObject], bool]:
    """One for each time that the run came to rest, the first without its words. False if some are missing."""
    turns: list[JsonObject] = []
    stretch: list[Event] = []
    rested: journal.Rested | None = None
    card: journal.Carded | None = None
    recalled = [each.slot for each in events if isinstance(each, journal.Recalled)]
    for event in events:
        if not isinstance(event, journal.Rested):
            stretch.append(event)
        elif not isinstance(event, journal.Denied):
            turn = await _cause(sources, run, rested, card, [*stretch, event]) if rested else {}
            if turn is None:
                return turns, False
            calls = [each for each in stretch if isinstance(each, journal.Called) and not each.cached]
            expect: JsonObject = {"intent": event.intent, "status": event.status.value}
            if slots := {name: value for name, value in _slots(event.slots, flow).items() if name not in recalled}:
                expect["slots"] = slots
            if reads := list(dict.fromkeys(each.tool for each in calls if each.effect is Effect.READ)):
                expect["calls"] = reads
            expect["writes"] = [each.tool for each in calls if each.effect is not Effect.READ]
            turns.append(turn | {"expect": expect})
            card = next((each for each in stretch if isinstance(each, journal.Carded)), card)
            rested, stretch = event, []
    if not turns:
        raise sources.refusal(
            "That run is still at work. Try again when it has ended or waits.",
            "这次运行还在进行，请等它结束或进入等待后再试。",
        )
    return turns, True


async def _cause(
    sources: Sources, run: Summary, rested: journal.Rested, card: journal.Carded | None, stretch: list[Event]
) -> JsonObject | None:
    """What made a resting run go on."""
    first, people = stretch[0], sources.workspace.people
    if isinstance(first, journal.Decided):
        clicker = (
            {} if first.person == run.person else {"user": _approver(sources, first.person, card.needs if card else [])}
        )
        return clicker | {"click": CONFIRM if first.approved else REJECT}
    if isinstance(first, journal.Replied) and first.button:
        return {"click": first.button}
    if isinstance(first, journal.Replied):
        said = sources.veiling.request(await sources.words(run.person, first.message), run.intent, run.slots.values())
        return {"say": said} if said and not is_veiled(said) else None
    if isinstance(first, journal.Settled) and people.is_in_file(first.by) and first.happened:
        return {"user": first.by, "click": desk.HAPPENED}
    expired = rested.status is Status.AWAITING_APPROVAL and card and first.at >= card.expires
    if rested.status is Status.IDLE or expired:
        return {"advance": f"{int(first.at - rested.at) + 1}s"}
    return None


def _dump(script: JsonObject) -> str:
    yaml, out = YAML(typ="safe", pure=True), io.StringIO()
    yaml.Representer = Quoting
    yaml.width, yaml.representer.sort_base_mapping_type_on_output = 120, False
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(msgspec.json.decode(msgspec.json.encode(script)), out)
    return out.getvalue()


async def _rehearse(folder: Path, texts: list[str]) -> tuple[int | None, str]:
    """In another process, since a second copy of the workspace's Python must not run inside a server."""
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-P", "-m", "sayso.bot.runs.rehearsing", str(folder))
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        out, errors = await asyncio.wait_for(process.communicate(msgspec.json.encode(texts)), _PLAYING_SECONDS)
    except TimeoutError:
        return None, f"It took more than {_PLAYING_SECONDS} seconds."
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        return None, errors.decode(errors="replace").strip().rpartition("\n")[2]
    return msgspec.json.decode(out, type=tuple[int | None, str])
