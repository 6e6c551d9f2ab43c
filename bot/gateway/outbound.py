"""Judges the answer that ends a run: it passes, waits for a reviewer, or is blocked."""

import msgspec

from sayso.agents.parser.figures import figures
from sayso.bot import mail
from sayso.bot.conversation.running import Running
from sayso.bot.gateway import provenance, violations
from sayso.bot.gateway.rules import Breach, Rule
from sayso.bot.gateway.terms import fold
from sayso.bot.gateway.veil import reworded
from sayso.bot.journal import Screened, Status
from sayso.bot.tickets import opening
from sayso.bot.tickets.letters import Ticket
from sayso.core.adapter import LONGEST_REPLY
from sayso.core.messages import Kind, Message, Text
from sayso.tools import masking


def screen(running: Running, status: Status, message: Message) -> tuple[Status, Message]:
    """How the run ends after all, and what is said."""
    if message.kind is not Kind.ANSWER:
        return status, message
    running.services.traffic.answers += 1
    if (length := len(message.plain())) > LONGEST_REPLY:
        running.record(Screened(Rule.SIZE, "blocked"))
        return _instead(running, status, running.phrase("answer_too_long", length=length, limit=LONGEST_REPLY))
    breaches = _breaches(running, message)
    if not running.run.chat.private:
        message = _for_a_group(running, message, whole_in_private=not breaches)
    return _withhold(running, status, message, breaches) if breaches else (status, message)


def _breaches(running: Running, message: Message) -> list[Breach]:
    rules, run = running.workspace.gateway, running.run
    written = provenance.authored_breaches(rules, running.flow) if running.flow else ()
    if not (written or run.coined or rules.has_own):
        return []
    text = fold("\n".join([message.plain(), *(button.label for button in message.buttons)]))
    own = {each.words for each in (*written, *run.coined) if each.rule is not Rule.UNSOURCED_FIGURE}
    # A template may put a promise together from parts: "{{ who }} guarantee".
    breaches = [each for each in rules.built_in(text) if any(words in each.words for words in own)]
    if unsourced := [each for each in run.coined if each.rule is Rule.UNSOURCED_FIGURE]:
        shown = {figure.words for figure in figures(text)}
        breaches += [each for each in unsourced if each.words in shown]
    asked = fold(" ".join(map(str, run.progress.input.values())))
    return breaches + [
        each for each in rules.own(text) if each.rule is not Rule.INTERNAL_NAME or each.words not in asked
    ]


def _for_a_group(running: Running, message: Message, *, whole_in_private: bool) -> Message:
    if not masking.find(message.plain()):
        return message
    turn, run, veil = running.turn, running.run, running.turn.veil
    public = provenance.authored(running.flow) if running.flow else ""

    def hide(text: str) -> str:
        found = masking.find(text)
        return masking.replace(text, (each for each in found if fold(text[each.start : each.end]) not in public))

    # What the person typed, they need not be sent.
    known = reworded(message, veil.text) if veil else message
    if (masked := reworded(known, hide)) == known:
        return known
    running.record(Screened(Rule.PERSONAL_DETAIL, "masked"))
    direct = running.services.direct(running.talk.person, run.chat.platform) if whole_in_private else None
    if direct:
        turn.deliver(mail.Delivery(direct, msgspec.structs.replace(message, id=turn.new_id(), buttons=()), True))
    note = Text(running.phrase("details_hidden", sent=direct is not None))
    return msgspec.structs.replace(masked, blocks=(*masked.blocks, note))


def _withhold(running: Running, status: Status, message: Message, breaches: list[Breach]) -> tuple[Status, Message]:
    run, turn, talk, workspace = running.run, running.turn, running.talk, running.workspace
    worst = max(breaches, key=lambda each: each.sure)
    # With no team a ticket goes to its requester, who must not be the one to review it.
    # Nor may a reviewer be shown a document that is not for them.
    held = not worst.sure and bool(workspace.teams) and not run.confided
    running.record(Screened(worst.rule, "held" if held else "blocked"))
    team = running.team
    if held:
        doubts = [
            running.phrase("doubt", words=each.words, rule=running.phrase(f"rule_{each.rule}"))
            for each in dict.fromkeys(breaches)
        ]
        summary = running.phrase("ticket_review", doubts=doubts, answer=message.plain())
        id, reviewers = turn.new_id(), workspace.gateway.spec.review or team
        draft = mail.Delivery(run.chat, message, running.personal)
        asker, personal = talk.person.id, running.personal
        opening.open_ticket(
            turn,
            Ticket(id, reviewers, run.language, summary, asker, run.chat, draft=draft, run=run.id, personal=personal),
        )
        text = running.phrase("answer_held", number=opening.number(id))
    else:
        violations.report(turn, talk.person.id, worst.rule, run.chat, run.language, team)
        text = running.phrase("answer_blocked", rule=running.phrase(f"rule_{worst.rule}"))
    return _instead(running, status, text, held=held)


def _instead(running: Running, status: Status, text: str, *, held: bool = False) -> tuple[Status, Message]:
    """Why there is no answer, and what was done all the same."""
    run, talk = running.run, running.talk
    done, stuck = ([each.action for each in writes] for writes in (run.done, run.stuck))
    lines = [running.phrase("standing", undone=run.undone, done=done, stuck=stuck)]
    if status is Status.ESCALATED and talk.state.ticket:
        lines.append(running.phrase("handed_over", number=opening.number(talk.state.ticket)))
    for line in lines:
        text = running.phrase("sentences", first=text, second=line)
    if status is Status.DONE and not run.done:
        status = Status.ESCALATED if held else Status.REFUSED
    return status, Message(running.turn.new_id(), Kind.ANSWER, blocks=(Text(text),))
