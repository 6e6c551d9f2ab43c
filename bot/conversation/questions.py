"""Asking for a slot that the request left open, or what a step wants to know, and taking the answer."""

import msgspec

from sayso.agents.agent import QUESTION_SECONDS
from sayso.agents.parser import chat as chatter
from sayso.agents.parser.goals import Doubt, Goal, choices, doubt_additions, gives_figures, outdated, settle_plan
from sayso.agents.parser.periods.plans import Asked
from sayso.agents.parser.picking import NO, YES, Option, pick
from sayso.agents.parser.placing import completed
from sayso.agents.parser.reading import Reader
from sayso.agents.parser.references import only_adds
from sayso.agents.parser.slots import FILES, WORDS
from sayso.agents.steps import Question, Slot
from sayso.bot.conversation import endings, inputs, memory, requests
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Run
from sayso.bot.conversation.talk import Origin, Talk
from sayso.bot.intake import prompts
from sayso.bot.journal import Denied, Replied, Status
from sayso.bot.mail import Press
from sayso.core.json import Json
from sayso.core.messages import Button, Chat, Kind, Message, Style, Text
from sayso.tools.language.evaluation import Scope

_SHORT = 25
_MOST_BUTTONS = 10
_LONGEST_PLAIN_LABEL = 16
_ALL = "all"
_FREE = ("text", *WORDS)


def pending(talk: Talk, chat: Chat) -> Run | None:
    """The run whose question a message in this chat would answer: the newest in its thread, else the newest."""
    asking = [run for run in talk.state.runs if run.asking]
    return next(reversed([run for run in asking if run.chat.thread == chat.thread] or asking), None)


async def ask(running: Running, slot: Slot) -> None:
    scope = {"input": running.progress.input}
    await _ask_for(running, slot, slot.ask.message("", Kind.QUESTION, scope, running.voice) if slot.ask else None)


async def ask_step(running: Running, step: Question, scope: Scope) -> None:
    assert step.wording
    run, question = running.run, step.wording.message("", Kind.QUESTION, scope, running.voice)
    if step.slot:
        await _ask_for(running, step.slot, question, of_step=True)
        return
    options = _options(running, step, scope)
    if not options:
        running.keep(step.id, None)
    elif len(options) == 1 and step.spec.if_one == "take":
        running.keep(step.id, [options[0].value] if step.spec.several else options[0].value)
    else:
        narrowed = [each for each in options if run.doubt and each.id in run.doubt.choices]
        _wait(running, step.id, question, narrowed or options, of_step=True, several=step.spec.several)


def _options(running: Running, step: Question, scope: Scope) -> list[Option]:
    voice, listed = running.voice, step.choices
    if listed is None:
        return [
            Option(value, value, label.text(scope, voice), [value]) for value, label in step.options.items() if label
        ]
    assert listed.label
    options = []
    for number, turn in enumerate(listed.each.scopes(scope, voice), 1):
        words = (listed.words and listed.words.evaluate(turn, voice)) or []
        names = [voice.text(each) for each in ([words] if isinstance(words, str) else words) if each is not None]
        options.append(
            Option(str(number), turn[listed.each.name], listed.label.text(turn, voice) or str(number), names)
        )
    return options


async def _ask_for(running: Running, slot: Slot, question: Message | None, *, of_step: bool = False) -> None:
    assert running.agent
    run, voice, agent = running.run, running.voice, running.agent
    kind = agent.types.get(slot.spec.type)
    known = (await running.talk.reader([agent], voice.now)).dictionaries[agent.name].get(slot.spec.type)
    doubt = (run.doubt if of_step else run.doubts.get(slot.name)) or Doubt(choices(known))
    thing = (kind and kind.title.render({}, voice)) or slot.name.replace("_", " ")
    if question is None:
        phrase = "which_file" if slot.built_in in FILES else "which_words" if slot.built_in in WORDS else "which"
        phrase = f"which_{slot.built_in}" if slot.built_in in ("since", "until") else phrase
        question = running.message(Kind.QUESTION, phrase, thing=thing)
    if doubt.trouble or doubt.unknown or not of_step:
        values = {"question": question.plain(), "thing": thing, "unknown": doubt.unknown or None}
        if doubt.trouble:
            values |= slot.spec.model_dump(mode="json", include={"per", "currency", "min", "max", "unit"})
        question = running.message(Kind.QUESTION, f"doubt_{doubt.trouble}" if doubt.trouble else "question", **values)
    options = []
    if slot.built_in == "yes_no":
        options = [
            Option("yes", True, running.phrase("button_yes"), YES),
            Option("no", False, running.phrase("button_no"), NO),
        ]
    question = msgspec.structs.replace(question, buttons=tuple(Button(choice, choice) for choice in doubt.choices))
    _wait(running, slot.name, question, options, of_step=of_step)


def _wait(
    running: Running, name: str, question: Message, options: list[Option], *, of_step: bool, several: bool = False
) -> None:
    run, shown, blocks = running.run, options[:_MOST_BUTTONS], question.blocks
    style = Style.CHOICE if any(len(each.label) > _LONGEST_PLAIN_LABEL for each in shown) else Style.PLAIN
    buttons = [*question.buttons, *(Button(each.id, each.label, style) for each in shown)]
    if several and len(options) > 1 and not run.doubt:
        buttons.append(Button(_ALL, running.phrase("button_all", count=len(options)), style))
    if hint := options and running.phrase("choosing", more=len(options) - len(shown), several=several):
        blocks = (*blocks, Text(hint))
    run.question = Message(running.turn.new_id(), Kind.QUESTION, question.title, blocks, tuple(buttons))
    running.wait(run.question.id, Status.ASKING, min(running.services.steady() + QUESTION_SECONDS, run.deadline))
    run.asking, run.asks_step, run.options, run.several, run.doubt = name, of_step, options, several, None
    _put(running, run.question)


def _put(running: Running, question: Message) -> None:
    if question.buttons:
        running.turn.pending.puts.append(
            prompts.put(running.run.chat, question, running.turn.stream, running.run.waits_for)
        )
    running.say(question)


def come_back(running: Running) -> None:
    """Put the question again, once what interrupted it has been dealt with."""
    run = running.run
    run.interrupted = False
    if run.asking and run.question:
        again = running.message(Kind.QUESTION, "back_to_question", question=run.question.plain())
        _put(running, msgspec.structs.replace(again, buttons=run.question.buttons))


async def asked_slot(talk: Talk, run: Run) -> Slot | None:
    """None if the question has a list of options."""
    flow = await talk.flow(run.frame)
    if flow and run.asks_step:
        return step.slot if isinstance(step := flow.by_id[run.asking], Question) else None
    return flow.slots[run.asking] if flow else None


async def _read(talk: Talk, run: Run, text: str, reader: Reader) -> Goal | None:
    flow, slot = await talk.flow(run.frame), await asked_slot(talk, run)
    if run.frames and flow and (agent := talk.services.workspace.all_agents.get(flow.agent)):
        reader = await talk.reader([agent], reader.calendar.now.timestamp())
    if not (flow and slot and flow.agent in reader.agents):
        return None
    if (doubt := run.doubts.get(run.asking)) and doubt.trouble == "per" and doubt.choices:
        text = completed(doubt.choices[0], text)
    goal = reader.goal(text, flow.asking(slot) if run.asks_step else flow, asked=run.asking)
    if goal.flow.plans:
        end = Asked.END if run.asking == goal.flow.plans[1] else Asked.NOTHING
        asked = Asked.BOTH_ENDS if doubt and doubt.trouble == "length" else end
        settle_plan(goal, reader.calendar, run.progress.input, asked)
    if slot.built_in in _FREE and text:
        # The words of a free answer are only that, whatever else they could be read as.
        goal.slots, goal.doubts = {slot.name: text if slot.built_in == "text" else inputs.own_words(talk, text)}, {}
    return goal


def _correction(run: Run, text: str, reader: Reader) -> Goal | None:
    """The request with another value in it, if the text is the like of "no, A328"."""
    if not (chatter.corrects(text) and (flow := reader.flows.get(run.intent))):
        return None
    goal, earlier = reader.goal(text, flow), run.progress.input
    settle_plan(goal, reader.calendar, earlier)
    if not (only_adds(goal) or gives_figures(goal)) or (not goal.doubts and goal.slots.items() <= earlier.items()):
        return None
    goal.slots = {
        name: earlier[name] for name in flow.slots if name in earlier and name not in goal.doubts
    } | goal.slots
    return goal


async def is_answer(talk: Talk, run: Run, text: str, reader: Reader) -> bool:
    """Whether the text is surely no new request."""
    if _correction(run, text, reader):
        return True
    if run.options:
        return bool(pick(text, run.options, several=run.several)[0])
    goal = await _read(talk, run, text, reader)
    return goal is not None and _is_plain_answer(goal, run.asking)


async def goes_on(talk: Talk, run: Run, text: str, reader: Reader, goals: list[Goal]) -> bool:
    """Whether a message that reads as a request only gives more figures of the one that is being asked about."""
    if not all(goal.flow.intent == run.intent and goal.flow.described for goal in goals) or run.asks_step or run.frames:
        return False
    goal = await _read(talk, run, text, reader)
    return goal is not None and (gives_figures(goal) or not goal.flow.guarded)


def means_none(talk: Talk, chat: Chat, text: str) -> bool:
    """To a question about a figure that may be 0, "no" is an answer and not a stop."""
    run = pending(talk, chat)
    flow = talk.services.workspace.flows.get(run.frame.intent) if run and not run.asks_step else None
    spec = flow.described.get(run.asking) if run and flow else None
    return bool(spec and spec.min == 0 and text.lower().strip(".! ") == "no")


def _is_plain_answer(goal: Goal, asked: str) -> bool:
    if goal.loose or gives_figures(goal) or (goal.planned and len(goal.text) < _SHORT):
        return True
    kind, given = goal.flow.slots[asked].built_in, asked in goal.slots or asked in goal.doubts
    if kind == "text" and goal.read and chatter.enquires(goal.text):
        return False  # "Where is W1002?" is no address, unless nothing else takes it.
    # A figure comes with its unit: "3 boxes".
    return kind in _FREE or only_adds(goal) or (kind in ("number", "amount") and given and len(goal.text) < _SHORT)


async def answer(running: Running, text: str, origin: Origin, reader: Reader) -> bool:
    """False if it settles nothing. The question is then asked again."""
    run, asked, talk = running.run, running.run.asking, running.talk
    running.record(Replied(origin.message))
    picked, sure = pick(text, run.options, several=run.several)
    if sure:
        choose(running, picked)
        return True
    goal = None if run.options else await _read(talk, run, text, reader)
    # A value that turns up in other talk is not enough to aim a write at.
    if goal and goal.flow.guarded and not _is_plain_answer(goal, asked):
        goal = None
    free = goal is not None and goal.flow.slots[asked].built_in in _FREE
    spoken_of = goal is not None and (asked in goal.slots or asked in goal.doubts)
    if (free or ((run.asks_step or run.frames or not goal) and not spoken_of)) and (
        corrected := _correction(run, text, reader)
    ):
        requests.replace(running)
        requests.start(talk, corrected, origin)
        return True
    if goal:
        if goal.loose:
            talk.turn.notify(run.chat, talk.language, "figure_loose")
        _take(running, goal, origin)
    elif picked:
        run.doubt = Doubt([each.id for each in picked])
    inputs.excuse_files(talk)
    running.resume()
    return bool(picked) or (goal is not None and (asked in goal.slots or bool(goal.planned and not goal.doubts)))


def _take(running: Running, goal: Goal, origin: Origin) -> None:
    run, asked = running.run, running.run.asking
    kind = goal.flow.slots[asked].built_in
    if asked in goal.slots and (kind in WORDS or (kind == "text" and run.asks_step)):
        inputs.keep_unsaid(run, goal.slots[asked])
    if not run.asks_step:
        doubt_additions(goal, running.progress.input)
        for name in outdated(goal):
            running.progress.input.pop(name, None)
            run.doubts.pop(name, None)
        running.progress.input |= goal.slots
        run.doubts = {name: doubt for name, doubt in (run.doubts | goal.doubts).items() if name not in goal.slots}
    elif asked in goal.slots:
        running.keep(asked, goal.slots[asked])
    else:
        run.doubt = goal.doubts.get(asked)
    memory.note(
        running.talk, goal.flow, goal.slots if run.asks_step else running.progress.input, run.chat, origin.message
    )


def choose(running: Running, picked: list[Option]) -> None:
    _settle(running, [each.value for each in picked] if running.run.several else picked[0].value)


def _settle(running: Running, value: Json) -> None:
    run = running.run
    running.take_answer(run.asking, value, of_step=run.asks_step)
    running.resume()


def press(running: Running, pressed: Press) -> None:
    run, talk = running.run, running.talk
    if pressed.person != talk.person.id:
        running.record(Denied(running.turn.stream, run.intent, running.slots, Status.REFUSED, pressed.person))
        running.turn.notify(pressed.chat, run.language, "question_not_yours", name=talk.person.name)
        return
    # Unless there are options, a button's id is the slot's value.
    hidden = not run.options and run.asking in running.workspace.privacy(run.frame.intent)[1]
    running.record(Replied(button="" if hidden else pressed.button))
    if run.options:
        choose(running, [each for each in run.options if each.id == pressed.button] or run.options)
    else:
        _settle(running, pressed.button)
        if running.flow and running.agent:
            memory.note(talk, running.flow, running.progress.input, run.chat, "")


def expire(running: Running) -> None:
    if running.talk.state.held:
        # What the person writes goes to somebody else for now, so they have had no chance to answer.
        running.turn.wake(running.run.waits_for, running.services.steady() + QUESTION_SECONDS)
        return
    endings.abort_saying(running, Status.CANCELLED, "question_expired")
