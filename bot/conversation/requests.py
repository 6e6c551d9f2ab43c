"""Starting a run, offering to, and stopping one."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from sayso.agents.flow import Flow
from sayso.agents.interpreter import Progress
from sayso.agents.parser.goals import Goal, look_up
from sayso.agents.parser.slots import FILES
from sayso.agents.parser.stance import Stance, stance_of
from sayso.bot import mail, streams
from sayso.bot.conversation import cards, endings, inputs, joining, memory
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Past, Run, Stage
from sayso.bot.conversation.talk import Origin, Talk
from sayso.bot.intake import prompts
from sayso.bot.journal import Moved, Recalled, Rested, Started, Status
from sayso.bot.understanding import Unreadable
from sayso.core.json import JsonObject
from sayso.core.messages import Button, Chat, Kind, Said, Style
from sayso.tools.calls import Code, Decision

MOST_OPEN_RUNS = 20
_RECENT_SECONDS = 3600
_STALE_SECONDS = 600


def is_late(talk: Talk, origin: Origin) -> bool:
    """The message is old, or was written before the last "stop"."""
    sent = (talk.heard and talk.heard.sent) or float("inf")
    return talk.services.clock.now() - origin.at > _STALE_SECONDS or sent < talk.state.stopped_at


def _is_order(goal: Goal) -> bool:
    """Of a flow that also answers questions, only its own words for the action make one."""
    return not goal.flow.spec.answers_questions or (goal.span is not None and stance_of(goal) is Stance.ORDER)


def _is_ordered(talk: Talk, goal: Goal, origin: Origin) -> bool:
    if not (talk.heard and goal.flow.spec.answers_questions):
        return True
    last = talk.state.last
    # A correction, which no layer has read, is what the request that it corrects was.
    corrects_one = bool(
        not origin.layer and not goal.span and last and last.intent == goal.flow.intent and last.ordered
    )
    return (corrects_one or _is_order(goal)) and not is_late(talk, origin)


def start(talk: Talk, goal: Goal, origin: Origin, recalled: Sequence[Recalled] = (), *, ordered: bool = True) -> None:
    services, turn, flow, chat = talk.services, talk.turn, goal.flow, origin.chat
    ordered = ordered and _is_ordered(talk, goal, origin)
    if flow.brought:
        inputs.bring(talk, goal)
    memory.note(talk, flow, goal.slots, chat, origin.message, task=not origin.report_to)
    team = services.workspace.all_agents[flow.agent].spec.team
    talk.state.team = team if flow.spec.intent else team or talk.state.team
    if not flow.steps:
        _say_not_connected(talk, goal, chat)
        return
    if not chat.private and services.workspace.privacy(flow.intent)[0]:
        request = mail.Request(
            flow.intent, goal.slots, chat, talk.language, goal.doubts, ordered=ordered, epoch=talk.epoch
        )
        _move_to_private(talk, request, "moved_to_private", "write_privately")
        return
    for run in [run for run in talk.state.runs if run.intent == flow.intent]:
        if (run.asking and not _has_other_files(run, goal)) or (
            cards.is_open(run) and run.progress.input == goal.slots
        ):
            replace(Running(talk, run))
    if len(talk.state.runs) >= MOST_OPEN_RUNS:
        turn.notify(chat, talk.language, "too_many_runs", limit=MOST_OPEN_RUNS)
        return
    run = _open(talk, flow.intent, flow.version, origin, goal.slots)
    run.doubts, run.ordered, run.report_to = goal.doubts, ordered, origin.report_to
    if flow.spec.joinable:
        joining.prepare(talk, run, goal)
    if flow.brought:
        inputs.settle_in(talk, run, flow.brought)
    talk.pin(flow)
    for recall in recalled:
        run.recalled.append(recall.slot)
        running = Running(talk, run)
        running.record(recall, line=running.phrase(f"trace_recalled_{recall.layer}", value=running.slots[recall.slot]))


def _has_other_files(run: Run, goal: Goal) -> bool:
    """A second receipt is another request, and does not take the place of the first."""
    names = [slot.name for slot in goal.flow.brought if slot.built_in in FILES]
    return any(name in run.progress.input and run.progress.input[name] != goal.slots.get(name) for name in names)


def _open(talk: Talk, intent: str, version: str, origin: Origin, slots: JsonObject) -> Run:
    services = talk.services
    progress = Progress(services.moment(origin.at).isoformat(), slots)
    deadline = services.steady() + services.workspace.deadlines.get(intent, 0)
    run = Run(talk.turn.new_id(), intent, version, origin.chat, talk.language, progress, deadline)
    run.began = run.woke = services.clock.now()
    run.epoch = talk.epoch or services.store.epoch
    talk.state.runs.append(run)
    talk.turn.record(run.id, Started(intent, version, talk.person.id, origin.message, origin.layer, origin.confidence))
    return run


def _say_not_connected(talk: Talk, goal: Goal, chat: Chat) -> None:
    turn, flow = talk.turn, goal.flow
    turn.notify(chat, talk.language, "intent_not_connected", title=_title(talk, flow))
    hidden = [slot.name for slot in flow.slots.values() if slot.spec.personal or slot in flow.brought]
    slots = {name: value for name, value in goal.slots.items() if name not in hidden}
    turn.record(turn.new_id(), Rested(turn.stream, flow.intent, slots, Status.FAILED))


def _move_to_private(talk: Talk, request: mail.Request, moved: str, stranded: str) -> bool:
    """The group hears the phrase `moved` or, if the person has no private chat, `stranded`."""
    group = request.chat
    if chat := talk.services.direct(talk.person, group.platform):
        talk.turn.post(streams.conversation_stream(talk.person.id, chat), msgspec.structs.replace(request, chat=chat))
    talk.turn.notify(group, request.language, moved if chat else stranded)
    return chat is not None


def move(running: Running) -> None:
    """Begin again in private. A run that has written would write twice, and so is undone instead."""
    run = running.run
    if run.done:
        endings.abort_saying(running, Status.CANCELLED, "ask_privately")
        return
    running.show_trace(final=True)
    run.trace = []
    request = mail.Request(run.intent, run.progress.input, run.chat, run.language, ordered=run.ordered, epoch=run.epoch)
    if _move_to_private(running.talk, request, "answered_privately", "ask_privately"):
        endings.end(running, Status.CANCELLED, None, event=Moved)
    else:
        endings.end(running, Status.REFUSED, None)


def _title(talk: Talk, flow: Flow) -> str:
    return flow.title.render({}, talk.services.voice(talk.language)) or flow.name.replace("_", " ")


def offer(talk: Talk, goal: Goal, chat: Chat, phrase: str, /, **values: object) -> None:
    """Start nothing, and give a button that would."""
    offer_choice(talk, [goal], chat, phrase, **values)


def offer_choice(talk: Talk, goals: Sequence[Goal], chat: Chat, phrase: str, /, **values: object) -> None:
    turn, workspace, voice = talk.turn, talk.services.workspace, talk.services.voice(talk.language)
    buttons, offers = [], {}
    for goal in goals:
        flow = goal.flow
        inputs.bring(talk, goal)
        # Whoever presses it gets its slots, so in a group it carries no personal ones.
        slots = goal.slots if chat.private or not workspace.privacy(flow.intent)[0] else {}
        id = flow.intent if len(goals) > 1 else flow.name
        buttons.append(Button(id, _title(talk, flow)))
        offers[id] = mail.Request(
            flow.intent, slots, chat, talk.language, goal.doubts if slots else {}, ordered=_is_order(goal)
        )
        named = [
            voice.text(value)
            for name, value in slots.items()
            if flow.slots[name].spec.type not in ("since", "until") and flow.slots[name] not in flow.brought
        ]
        values["request"] = " ".join([buttons[-1].label, *named])
    kind = Kind.QUESTION if phrase in ("unsure", "what_for") else Kind.NOTICE
    message = workspace.phrases[phrase].message(turn.new_id(), kind, values, voice, tuple(buttons))
    prompts.keep_offers(turn, talk.person.id, chat, message, offers)
    turn.send(chat, message)


def offer_undo(talk: Talk, chat: Chat, past: Past) -> None:
    """Say that a run's writes have been made, with a button to take them back if they all can be."""
    turn, workspace, voice = talk.turn, talk.services.workspace, talk.services.voice(talk.language)
    possible = all(each.undo for each in past.done)
    buttons = (Button("undo", workspace.words("button_undo", talk.language), Style.DANGER),) if possible else ()
    values = {"actions": [each.action for each in past.done], "possible": possible}
    message = workspace.phrases["already_made"].message(turn.new_id(), Kind.NOTICE, values, voice, buttons)
    if possible:
        turn.pending.puts.append(prompts.put(chat, message, turn.stream, past.run))
        talk.state.undoable = past
    turn.send(chat, message)


def undo(talk: Talk, pressed: mail.Press) -> None:
    """The button of `offer_undo` has been pressed."""
    past, state = talk.state.undoable, talk.state
    assert past
    if pressed.person != talk.person.id:
        talk.turn.notify(pressed.chat, talk.language, "question_not_yours", name=talk.person.name)
    elif talk.services.clock.now() - past.at > _RECENT_SECONDS:
        talk.turn.notify(pressed.chat, talk.language, "no_longer_open")
    else:
        state.undoable = state.last = None
        run = _open(talk, past.intent, past.version, Origin(pressed.chat, talk.services.clock.now()), past.slots)
        run.done = list(past.done)
        endings.abort_saying(Running(talk, run), Status.CANCELLED, "undoing_as_asked")


async def take(talk: Talk, request: mail.Request) -> None:
    talk.state.language = talk.state.language or talk.person.language or request.language
    talk.state.misunderstood, talk.state.fragment = 0, None
    workspace = talk.services.workspace
    origin = Origin(request.chat, talk.services.clock.now(), report_to=request.report_to)
    if request.report_to:
        talk.state.language = request.language
    if (flow := workspace.flows.get(request.intent)) is None or not flow.speaks:
        talk.turn.notify(request.chat, talk.language, "no_longer_open")
    elif not ((agent := workspace.all_agents[flow.agent]).admits(talk.person) or flow.spec.public):
        talk.turn.notify(request.chat, talk.language, "not_yours")
    else:
        # Only a message can name a file to fetch.
        barred = [slot.name for slot in flow.brought if request.unchecked and slot.built_in in FILES]
        slots = {key: value for key, value in request.slots.items() if key in flow.slots and key not in barred}
        if request.chat.private and any(slot.name in slots for slot in flow.brought):
            talk.state.language = request.language  # It goes on from words that were written in it.
        goal = Goal(flow, slots, dict(request.doubts))
        try:
            if request.unchecked:
                look_up(goal, (await talk.reader([agent], origin.at)).dictionaries[agent.name])
        except Unreadable as error:
            excuse(talk, request.chat, error)
        else:
            start(talk, goal, origin, ordered=request.ordered)


def excuse(talk: Talk, chat: Chat, error: Unreadable) -> None:
    action = error.tool.action({}, talk.services.voice(talk.language))
    reason = talk.services.workspace.words(f"reason_{error.code}", talk.language)
    phrase = "not_connected" if error.code is Code.NOT_CONNECTED else "dictionary_failed"
    talk.turn.notify(chat, talk.language, phrase, action=action, reason=reason)


def replace(running: Running) -> None:
    """A newer request takes its place. Unless it has something to undo, it goes without a word."""
    cards.close(running, "card_replaced")
    running.run.decision = Decision("replaced")
    if running.run.done:
        endings.abort_saying(running, Status.CANCELLED, "replaced")
    else:
        endings.end(running, Status.CANCELLED, None)


def _means(withdrawal: mail.Withdraw, intent: str, slots: JsonObject) -> bool:
    return withdrawal.intent in ("", intent) and all(
        slots.get(name, value) == value for name, value in withdrawal.slots.items()
    )


def lasts(talk: Talk, run: Run) -> bool:
    """Its card is meant to wait for days, and the person has moved on, so that "stop" is about something else."""
    flow = talk.services.workspace.flows.get(run.intent)
    if not (flow and flow.spec.lasting and cards.is_open(run)):
        return False
    asked = datetime.fromisoformat(run.progress.asked).timestamp()
    moved_on = run.passed or run is not talk.state.runs[-1]
    return moved_on or talk.services.clock.now() - asked > _RECENT_SECONDS


async def withdraw(talk: Talk, said: Said, goal: Goal | None = None) -> None:
    """Stop the runs that the goal speaks of, or all. If there are none here, those in the person's other chats."""
    state, withdrawal = talk.state, mail.Withdraw(goal.flow.intent, goal.slots) if goal else mail.Withdraw()
    state.stopped_at, last = max(state.stopped_at, said.sent or 0), state.last
    if here := [
        run for run in state.runs if _means(withdrawal, run.intent, run.progress.input) and not lasts(talk, run)
    ]:
        for run in here:
            stop(Running(talk, run))
        return
    elsewhere = await talk.tell_other_chats(withdrawal)
    if (
        last
        and last.done
        and _means(withdrawal, last.intent, last.slots)
        and talk.services.clock.now() - last.at < _RECENT_SECONDS
    ):
        offer_undo(talk, said.chat, last)
    elif waits := [run.write.action for run in state.runs if run.write and lasts(talk, run)]:
        talk.turn.notify(said.chat, talk.language, "left_waiting", actions=waits)
    else:
        phrase = "withdrawn_elsewhere" if elsewhere else "not_started" if goal else "nothing_to_stop"
        talk.turn.notify(said.chat, talk.language, phrase)


def stop_recent(talk: Talk, withdrawal: mail.Withdraw) -> None:
    """A bare "stop" elsewhere is not meant for a request that has waited here for hours."""
    oldest = talk.services.clock.now() - _RECENT_SECONDS
    for run in list(talk.state.runs):
        recent = withdrawal.intent or datetime.fromisoformat(run.progress.asked).timestamp() > oldest
        if recent and _means(withdrawal, run.intent, run.progress.input) and not lasts(talk, run):
            stop(Running(talk, run))


def stop(running: Running) -> None:
    run, write = running.run, running.run.write
    if write and write.stage in (Stage.SENT, Stage.UNKNOWN):
        run.stopped = True
        running.say(running.message(Kind.NOTICE, "too_late_to_stop", action=write.action))
    elif run.ending:
        running.say(running.message(Kind.NOTICE, "already_undoing"))
    else:
        cards.close(running, "card_withdrawn", name=running.talk.person.name)
        run.decision = Decision("stopped")
        endings.abort_saying(running, Status.CANCELLED, "stopped")
