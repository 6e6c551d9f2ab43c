"""What becomes of an answer that waits on a ticket."""

from sayso.bot.gateway import violations
from sayso.bot.journal import Reviewed
from sayso.bot.tickets.desk import Desk
from sayso.core.people import Person


def decide(desk: Desk, reviewer: Person | None, *, send: bool) -> None:
    """With no reviewer, the time is up."""
    ticket, draft = desk.ticket, desk.ticket.draft
    assert draft
    desk.state.verdict_given = True
    desk.turn.record(ticket.run, Reviewed(reviewer.id if reviewer else "", send))
    if send:
        desk.turn.deliver(draft)
        return
    desk.tell_requester("answer_discarded" if reviewer else "answer_not_reviewed")
    if reviewer:
        violations.report(desk.turn, ticket.requester, "review", draft.chat, ticket.language, ticket.team)
