"""Reads a conversation's mail, and steps its runs until each has ended or waits."""

from sayso.bot import mail, ratings, streams
from sayso.bot.conversation import (
    cards,
    care,
    endings,
    feedback,
    handover,
    joining,
    listening,
    notebook,
    questions,
    requests,
    revisions,
    settling,
    steps,
)
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Stage
from sayso.bot.conversation.talk import Talk
from sayso.bot.crash import Point
from sayso.bot.gateway import inbound
from sayso.bot.journal import Status
from sayso.bot.rollouts import status, tape, trial
from sayso.bot.roster import entries
from sayso.bot.turn import Turn, give_way


async def work(turn: Turn) -> None:
    talk = Talk(turn)
    misunderstood = talk.state.misunderstood
    talk.enrol()
    for run in talk.state.runs:
        write = run.write
        if (
            write
            and write.card
            and write.card.epoch != turn.services.store.epoch
            and write.stage in (Stage.CARDED, Stage.APPROVED)
        ):
            await settling.recheck(Running(talk, run), write)
    if any(run.canary for run in talk.state.runs):
        await _stop_withdrawn(talk)
    running = None
    while True:
        # Mail is read between any two steps, which is how "stop" gets in ahead of a write.
        for item in await turn.unread():
            await give_way()
            await _read(talk, item.id, mail.for_conversation(item.body))
            turn.consume(item)
        if (ready := talk.ready()) is None:
            break
        ready.canary = turn.services.canary or ready.canary
        talk.taping.step(ready)
        if running is None or running.progress is not ready.frame.progress:
            running = Running(talk, ready)
            inbound.note_slots(talk, ready.progress.input)
        await give_way()
        await steps.step(running)
    for run in talk.state.runs:
        if run.interrupted and not any(other.asking and not other.interrupted for other in talk.state.runs):
            questions.come_back(Running(talk, run))
    if talk.state.owed_person:
        care.offer_person(talk)
    if streams.is_backstage(turn.stream):
        notebook.clear(talk.state)
    taped = talk.taping.finish(talk.state)
    if turn.services.trial:
        trial.report(turn, talk.state.misunderstood > misunderstood, taped)
    await talk.commit(Point.REST)


async def _stop_withdrawn(talk: Talk) -> None:
    """What a withdrawn canary has worked out is not to be trusted. A write that is under way is settled first."""
    halted = (await status.standing(talk.services.store)).halted
    for run in [run for run in talk.state.runs if run.canary in halted and not run.ending]:
        if run.write and run.write.stage in (Stage.SENT, Stage.UNKNOWN):
            run.stopped = True
        else:
            running = Running(talk, run)
            cards.close(running, "card_void")
            endings.abort_saying(running, Status.CANCELLED, "version_withdrawn")


async def _read(talk: Talk, id: str, item: mail.ConversationMail) -> None:
    talk.turn.urgent |= isinstance(item, mail.Press)
    talk.epoch = item.epoch if isinstance(item, mail.Heard | mail.Request) else ""
    if type(item) is not mail.Heard:
        talk.taping.hear(id, item)
    match item:
        case mail.Heard():
            if heard := await inbound.admit(talk, id, item):
                talk.taping.hear(id, heard)
                talk.heard, talk.claimed = heard.said, set()
                await listening.hear(talk, id, heard)
                talk.heard = None
        case mail.Press() if item.subject.startswith(ratings.SUBJECT):
            await feedback.press(talk, item)
        case mail.Press() if talk.state.undoable and item.subject == talk.state.undoable.run:
            requests.undo(talk, item)
        case mail.Press():
            if not (running := await _waiting_for(talk, item.subject)):
                language = talk.services.workspace.people.by_id(item.person).language or talk.language
                talk.turn.notify(item.chat, language, "no_longer_open")
            elif running.run.asking:
                questions.press(running, item)
            else:
                await cards.press(running, item)
        case mail.Retract():
            revisions.retract(talk, item.message)
        case mail.Request():
            await requests.take(talk, item)
        case mail.Wake() if item.subject.startswith(notebook.PURGE):
            await notebook.purge(talk)
        case mail.Wake() if item.subject.startswith(tape.PREFIX):
            talk.taping.expire(item.subject)
        case mail.Forget():
            notebook.clear(talk.state)
        case mail.Wake():
            if running := await _waiting_for(talk, item.subject):
                _wake(running)
                await cards.send_files(running)
        case mail.Void():
            if running := await _waiting_for(talk, item.card):
                cards.void(running)
        case mail.Remind():
            if running := await _waiting_for(talk, item.card):
                cards.remind(running, "card_after_outage")
                await cards.send_files(running)
        case mail.Recheck():
            await entries.follow(talk.services)
            talk.person = talk.services.workspace.people.by_id(talk.person.id)
            if running := await _waiting_for(talk, item.subject):
                cards.recheck(running)
                await cards.send_files(running)
        case mail.Withdraw():
            requests.stop_recent(talk, item)
        case mail.Verdict():
            if running := await _waiting_for(talk, item.ticket):
                settling.hear_verdict(running, item)
        case mail.Why():
            handover.ask_reason(talk, item)
        case mail.Handover():
            handover.note_custody(talk, item)
        case mail.Join():
            joining.admit(talk, item)
        case mail.Answered():
            if (running := await _waiting_for(talk, item.subject)) and (answer := joining.take(running, item)):
                endings.end(running, Status.DONE, *answer, result=item.result)
        case mail.Resume():
            pass


async def _waiting_for(talk: Talk, subject: str) -> Running | None:
    for run in talk.state.runs:
        if subject and run.waits_for == subject:
            running = Running(talk, run)
            running.flow = await talk.flow(run.frame)
            return running
    return None


def _wake(running: Running) -> None:
    if running.run.asking:
        questions.expire(running)
    elif cards.is_open(running.run):
        cards.remind(running, "card_reminder")
    else:
        running.resume()
