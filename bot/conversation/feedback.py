"""The buttons under an answer that rate it or call for a person, and the note of a question that went unanswered."""

import msgspec

from sayso.bot import mail, ratings, streams
from sayso.bot.conversation import care, handover, waiting
from sayso.bot.conversation.talk import Talk
from sayso.bot.journal import Rated
from sayso.core.messages import Kind, Message, Said, Text


async def press(talk: Talk, pressed: mail.Press) -> None:
    """`talk` is the asker's, whoever pressed."""
    turn, workspace, run = talk.turn, talk.services.workspace, pressed.subject.removeprefix(ratings.SUBJECT)
    answered = await ratings.recall(talk.services.store, talk.person.id, run)
    if answered is None or (reaction := answered.reactions.get(pressed.button)) is None:
        turn.notify(pressed.chat, workspace.people.by_id(pressed.person).language or talk.language, "no_longer_open")
        return
    if reaction.cards and not await waiting.confirm(turn, reaction.cards, pressed):
        turn.notify(pressed.chat, talk.language, "no_longer_open")
        return
    if reaction.feedback:
        rating = ratings.Rating(run, talk.person.id, reaction.feedback, pressed.person)
        repeated = await ratings.is_repeated(turn, rating)
        turn.record(
            run, Rated(pressed.person, reaction.feedback, repeated, intent=answered.intent, version=answered.version)
        )
        ratings.note(turn, rating)
        care.note_rating(talk, pressed, run, answered, reaction.feedback)
    if reaction.request:
        request = msgspec.structs.replace(reaction.request, chat=pressed.chat)
        turn.post(streams.conversation_stream(pressed.person, pressed.chat), request)
    if reaction.say:
        turn.send(pressed.chat, Message(turn.new_id(), Kind.NOTICE, blocks=(Text(reaction.say),)))
    if reaction.human and pressed.person != talk.person.id:
        turn.notify(pressed.chat, talk.language, "question_not_yours", name=talk.person.name)
    elif reaction.human:
        if answered.question[:300] not in talk.state.recent:
            talk.state.recent = [*talk.state.recent[1:], answered.question[:300]]
        talk.state.team = answered.team or talk.state.team
        said = Said(turn.new_id(), talk.person.accounts.get(pressed.chat.platform, ""), pressed.chat, answered.question)
        handover.call_person(talk, said, [], "ticket_person_wanted")
