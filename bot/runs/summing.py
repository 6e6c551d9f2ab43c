"""Folds a run's events into its summary."""

from sayso.bot import journal, streams
from sayso.bot.journal import Event
from sayso.bot.runs.shapes import Approval, Doubt, State, Summary
from sayso.core.messages import Mark
from sayso.tools.calls import Ok, Unknown
from sayso.tools.spec import Effect

UNDO = "undo"
"""The step that an undo's calls are filed under."""
# These come from outside, and leave the run as it was.
_ASIDE = (journal.Denied, journal.Rated, journal.Explained, journal.Reviewed)
_STATES = {status: State(status) for status in journal.Status}


def mark_of(event: Event) -> Mark:
    match event:
        case journal.Called(outcome=Ok()):
            return Mark.DONE
        case journal.Called(outcome=Unknown()):
            return Mark.UNKNOWN
        case journal.Called() | journal.Reflected() | journal.Decided(approved=False) | journal.Settled(happened=False):
            return Mark.FAILED
        case _:
            return Mark.DONE


def add(run: Summary, event: Event) -> None:
    if isinstance(event, _ASIDE):
        return
    run.updated = event.at
    if line := event.human_readable_trace:
        run.line = line
        if mark_of(event) is not Mark.DONE:
            run.failure = line
    if isinstance(event, journal.Rested):
        _rest(run, event)
        return
    run.status = State.RUNNING
    if isinstance(event, journal.Called):
        _call(run, event)
    elif isinstance(event, journal.Started):
        run.intent, run.version, run.person, run.message = event.intent, event.version, event.person, event.message
    elif isinstance(event, journal.Carded):
        run.approval = Approval(event.card, event.step, event.tool, event.args, event.needs, event.at, event.expires)
        if event.tool not in run.tools:
            run.tools.append(event.tool)
    elif isinstance(event, journal.Decided):
        if event.person not in run.approvers:
            run.approvers.append(event.person)
        if run.approval and event.approved:
            run.approval.confirmed.append(event.person)
    elif isinstance(event, journal.Screened) and event.verdict != "masked":
        run.code = f"gateway_{event.verdict}"
        run.line = run.failure = event.rule
    elif isinstance(event, journal.Intended):
        run.approval = None
    elif isinstance(event, journal.Settled):
        run.unknown = None
        run.undo = None if event.happened else run.undo


def _rest(run: Summary, event: journal.Rested) -> None:
    run.status, run.slots, run.step = _STATES[event.status], event.slots, event.step
    run.intent, run.person = event.intent, run.person or streams.subject_of(event.stream)
    if event.end:
        run.code, run.ended = run.code or event.end.fault or "", True
    if run.status is not State.AWAITING_APPROVAL:
        run.approval = None


def _call(run: Summary, event: journal.Called) -> None:
    outcome = event.outcome
    run.calls += 1
    run.milliseconds += event.milliseconds
    if event.tool not in run.tools:
        run.tools.append(event.tool)
    if event.effect is Effect.READ:
        return
    doubt = None if isinstance(outcome, Ok) else Doubt(event.tool, event.args, event.at, outcome.code)
    # A refusal of a second sending says nothing about the first.
    if doubt is None or (isinstance(outcome, Unknown) and not run.unknown):
        run.unknown = doubt
    if event.step == UNDO:
        run.undo = doubt and (run.undo or doubt)
