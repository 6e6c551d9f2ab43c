"""Messages that change an earlier request rather than make a new one. Every flow gets this without asking."""

from sayso.agents.parser import chat
from sayso.agents.parser.goals import Goal, doubt_additions, gives_figures, outdated, settle_plan
from sayso.agents.parser.reading import Reader
from sayso.agents.parser.references import is_again, only_adds
from sayso.agents.parser.stance import Stance, stance_of
from sayso.bot.conversation import cards, inputs, requests
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Run, Stage
from sayso.bot.conversation.talk import Origin, Talk
from sayso.core.json import JsonObject

_FOLLOW_UP_SECONDS = 3600


def attempt(talk: Talk, origin: Origin, text: str, reader: Reader, goals: list[Goal]) -> bool:
    """False if the message is no repair. `goals` are what rules found in it."""
    if talk.heard and talk.heard.files and not chat.corrects(text):
        return False
    run = next((run for run in reversed(talk.state.runs) if not run.ending and not run.asking), None)
    last = talk.state.last
    if last and (
        talk.services.clock.now() - last.at > _FOLLOW_UP_SECONDS or any(each.asking for each in talk.state.runs)
    ):
        last = None
    if run and cards.is_open(run) and (goal := _new_amount(run, text, reader, goals)):
        correct(talk, run, goal, origin)
        return True
    if run and requests.lasts(talk, run) and (last or not chat.corrects(text)):
        run = None
    flow = reader.flows.get(run.intent if run else last.intent if last else "")
    if flow is None or any(goal.flow is not flow for goal in goals):
        return False
    goal = goals[0] if goals else reader.goal(text, flow)
    earlier = run.progress.input if run else last.slots if last else {}
    corrects = chat.corrects(text) and (not goal.span or stance_of(goal) is Stance.ORDER)
    if corrects or not goal.span:
        settle_plan(goal, reader.calendar, earlier)
    changed = bool(goal.doubts) or not goal.slots.items() <= earlier.items()
    adds = not goals and not goal.span and only_adds(goal)
    # "What if it is 5 years?" asks again with one figure changed. Said of a write, it may be another request.
    adds |= gives_figures(goal) and not flow.guarded
    if goal.loose:
        talk.turn.notify(origin.chat, talk.language, "figure_loose")
    if run and not goals and not changed and chat.cancels(text) and cards.is_open(run):
        requests.stop(Running(talk, run))
    elif (run and corrects and cards.is_open(run) and _amend(talk, goal, earlier)) or (
        run and changed and (corrects or adds)
    ):
        correct(talk, run, goal, origin)
    elif last and not run and (changed or (adds and flow.described)) and (adds or (corrects and only_adds(goal))):
        if last.done and corrects:
            requests.offer_undo(talk, origin.chat, last)
            requests.offer(talk, _merged(goal, earlier), origin.chat, "correction_too_late")
        elif flow.guarded and not corrects:
            return False
        else:
            requests.start(talk, _merged(goal, earlier), origin)
    elif last and not run and is_again(text):
        requests.start(talk, _merged(goal, earlier), origin)
    else:
        return goal.loose and not goals
    return True


def _new_amount(run: Run, text: str, reader: Reader, goals: list[Goal]) -> Goal | None:
    flow = reader.flows.get(run.intent)
    if not (flow and flow.spec.lasting and chat.restates_amount(text)) or any(each.flow is not flow for each in goals):
        return None
    name = next((slot.name for slot in flow.slots.values() if slot.built_in == "amount"), "")
    goal = reader.goal(text, flow, asked=name)
    return goal if name in goal.slots and changes(goal, run) else None


def _amend(talk: Talk, goal: Goal, earlier: JsonObject) -> bool:
    """Add the correction to the words of the request, if its flow reads them so."""
    slot = next((slot for slot in goal.flow.brought if slot.spec.amends), None)
    if slot is None or not chat.amends(goal.text):
        return False
    goal.slots[slot.name] = "\n\n".join(filter(None, (earlier.get(slot.name), inputs.own_words(talk, goal.text))))
    return True


def changes(goal: Goal, run: Run) -> bool:
    return bool(goal.doubts) or not goal.slots.items() <= run.progress.input.items()


def correct(talk: Talk, run: Run, goal: Goal, origin: Origin) -> None:
    goal = _merged(goal, run.progress.input)
    if run.write and run.write.stage in (Stage.SENT, Stage.UNKNOWN):
        requests.stop(Running(talk, run))
        requests.offer(talk, goal, origin.chat, "correction_too_late")
    else:
        requests.replace(Running(talk, run))
        requests.start(talk, goal, origin)


def _merged(goal: Goal, earlier: JsonObject) -> Goal:
    """The newest statement wins."""
    doubt_additions(goal, earlier)
    kept = goal.flow.slots.keys() - goal.doubts.keys() - outdated(goal)
    goal.slots = {name: value for name, value in earlier.items() if name in kept} | goal.slots
    return goal
