"""Admits a message or refuses it, and notes the personal details in it."""

import unicodedata

import msgspec

from sayso.adapters import local
from sayso.agents.parser.chat import Remark, remark_of
from sayso.agents.parser.text import language_of, normalise
from sayso.bot.conversation.talk import Talk
from sayso.bot.gateway import terms, violations
from sayso.bot.gateway.rules import Rule
from sayso.bot.gateway.spec import RateSpec
from sayso.bot.journal import Rested, Screened, Status
from sayso.bot.mail import Heard
from sayso.core.json import JsonObject
from sayso.core.messages import Said
from sayso.tools import masking

_DEFAULT_RATE = RateSpec()
_MOST_TYPED = 30
_LONGEST_STOP = 200


async def admit(talk: Talk, id: str, heard: Heard) -> Heard | None:
    """What is to be heard of a message. None if it was refused."""
    said, services = heard.said, talk.services
    rules, traffic = services.workspace.gateway, services.traffic
    # Whoever drives the local adapter can be anybody, and is mostly a script.
    rate = rules.spec.rate or (None if said.chat.platform == local.PLATFORM else _DEFAULT_RATE)
    # By when it was written, so that what piled up during an outage is no flood.
    at = said.sent or heard.at
    if rate and (counts := services.peers.counts):
        until = await counts.admit(f"person/{talk.person.id}", id, at, rate.messages, rate.per)
    else:
        until = traffic.limited_until(talk.person.id, id, at, rate) if rate else None
    if rate and until and not _cannot_wait(talk, said.text[: rules.spec.longest]):
        if talk.state.limited_until == until:
            talk.turn.record(talk.turn.new_id(), Rested(talk.turn.stream, "", {}, Status.REFUSED))
        else:
            talk.state.limited_until = until
            traffic.messages += 1
            _refuse(talk, said, Rule.RATE, "too_fast", limit=rate.messages, per=rate.per, wait=max(1, until - at))
        return None
    traffic.messages += 1
    if (length := _length(said.text, rules.spec.longest)) > rules.spec.longest:
        _refuse(talk, said, Rule.SIZE, "too_long", length=length, limit=rules.spec.longest)
        return None
    _note(talk, said.text)
    if talk.state.held or (rest := rules.without_blocked(terms.fold(said.text))) is None:
        return heard
    if remark_of(rest := normalise(rest)) in (Remark.STOP, Remark.HUMAN):
        return Heard(msgspec.structs.replace(said, text=rest), heard.at)
    _refuse(talk, said, Rule.BLOCKED_WORD, "blocked_word")
    return None


def is_stop(text: str) -> bool:
    return len(text) <= _LONGEST_STOP and remark_of(normalise(text)) is Remark.STOP


def language_for(talk: Talk, said: Said) -> str:
    """In which to refuse a message that has not been read."""
    return "zh" if language_of(said.text) == "zh" else talk.language


def _length(text: str, limit: int) -> int:
    """As it will be read, where one ligature may come to 18 characters."""
    return len(text if len(text) > limit else unicodedata.normalize("NFKC", text))


def _cannot_wait(talk: Talk, text: str) -> bool:
    """A call for a person counts only while it would open a ticket, so it is no way round the limit."""
    remark = remark_of(normalise(text))
    return remark is Remark.STOP or (
        remark is Remark.HUMAN and not talk.state.ticket and bool(talk.services.workspace.teams)
    )


def note_slots(talk: Talk, slots: JsonObject) -> None:
    """A slot may have been typed in another chat, or long ago."""
    for name, value in slots.items():
        _note(talk, f"{name} {value}")


def _note(talk: Talk, text: str) -> None:
    if found := masking.find(text):
        plain = masking.narrow(text)
        typed = {plain[start:end]: kind for start, end, kind in found}
        earlier = [each for each in talk.state.typed.items() if each[0] not in typed]
        talk.state.typed = dict(earlier[-_MOST_TYPED:]) | typed
        talk.draw_veil()


def _refuse(talk: Talk, said: Said, rule: Rule, phrase: str, /, **values: object) -> None:
    turn, run = talk.turn, talk.turn.new_id()
    language = language_for(talk, said)
    turn.notify(said.chat, language, phrase, **values)
    turn.record(run, Screened(rule, "blocked"))
    turn.record(run, Rested(turn.stream, "", {}, Status.REFUSED))
    if rule is not Rule.SIZE:
        violations.report(turn, talk.person.id, rule, said.chat, language, talk.state.team)
