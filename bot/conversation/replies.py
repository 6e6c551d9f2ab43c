"""A flow's own last words: their buttons, their files, and what is kept so that the buttons work later."""

import msgspec

from sayso.agents.replies import Offer, Reply
from sayso.agents.steps import Tell
from sayso.bot import mail, ratings
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Offers
from sayso.bot.intake import prompts
from sayso.core.messages import Button, Citations, Kind, Message
from sayso.tools.language.evaluation import Scope
from sayso.tools.language.voice import Voice

_MOST_BUTTONS = 12


def compose(
    running: Running, reply: Reply, scope: Scope | None = None, voice: Voice | None = None, kind: Kind = Kind.ANSWER
) -> tuple[Message, Offers | None]:
    assert reply.wording
    voice, scope, offers = voice or running.voice, scope or running.scope(), Offers()
    buttons: list[Button] = []
    for offer in reply.offers:
        if offer.spec.human and not running.workspace.teams:
            continue
        turns = offer.each.scopes(scope, voice) if offer.each else [scope]
        for turn in [turn for turn in turns if not offer.when or offer.when.evaluate(turn, voice)][:_MOST_BUTTONS]:
            assert offer.label
            id = f"{offer.id}-{len(buttons) + 1}" if any(each.id == offer.id for each in buttons) else offer.id
            buttons.append(Button(id, offer.label.text(turn, voice) or id, offer.spec.style))
            _lead(running, offers, id, offer, turn)
    return reply.wording.message(running.turn.new_id(), kind, scope, voice, tuple(buttons)), offers if buttons else None


def _lead(running: Running, offers: Offers, id: str, offer: Offer, scope: Scope) -> None:
    run, spec, request = running.run, offer.spec, None
    if spec.start:
        intent = f"{run.frame.intent.partition('.')[0]}.{spec.start}"
        request = mail.Request(intent, offer.args.evaluate(scope, running.voice), run.chat, run.language)
    if request and not spec.feedback:
        offers.requests[id] = request
        return
    thanks = "" if request or spec.human or spec.confirm else running.phrase("feedback_noted")
    say = offer.say.text(scope, running.voice) if offer.say else thanks
    cards = (offer.cards and offer.cards.evaluate(scope, running.voice)) or []
    offers.reactions[id] = ratings.Reaction(spec.feedback or "", request, say, spec.human, cards)


def tell(running: Running, step: Tell, scope: Scope) -> bool:
    """What a run has learnt from documents that only its asker may read is told to nobody else."""
    workspace, turn = running.workspace, running.turn
    person = workspace.people.by_id(step.to.evaluate(scope, running.voice) or "")
    chat = None if person.stranger else running.services.direct(person, running.run.chat.platform)
    if chat is None or running.personal != workspace.privacy(running.run.intent)[0]:
        return False
    voice = running.services.voice(person.language or running.run.language)
    message, offers = compose(running, step.reply, scope, voice, Kind.NOTICE)
    if offers:
        prompts.keep_offers(turn, running.talk.person.id, chat, message, offers.requests)
    turn.deliver(mail.Delivery(chat, message, running.personal))
    return True


async def with_files(running: Running, message: Message, reply: Reply, scope: Scope) -> Message:
    values = (each.evaluate(scope, running.voice) for each in reply.files)
    named = [file for value in values for file in (value if isinstance(value, list | tuple) else [value]) if file]
    return msgspec.structs.replace(message, files=tuple([await running.talk.shelf.open(file) for file in named]))


def file(running: Running, message: Message, offers: Offers, *, unanswered: bool) -> None:
    run, turn, asker = running.run, running.turn, running.talk.person.id
    if message.buttons:
        prompts.keep_offers(turn, asker, run.chat, message, offers.requests, ratings.SUBJECT + run.id)
    if offers.reactions or unanswered:
        question = next(iter(run.unsaid), "") or running.voice.text(run.progress.input)
        cited = [entry for block in message.blocks if isinstance(block, Citations) for entry in block.entries]
        sources = [", ".join(filter(None, (entry.source, entry.place))) for entry in cited]
        answered = ratings.Answered(run.intent, question, sources, running.team, offers.reactions, run.version)
        ratings.keep(turn, asker, run.id, answered)
    if unanswered:
        ratings.note(turn, ratings.Rating(run.id, asker, ratings.UNANSWERED))
