"""What the index keeps of the journal's entries."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from sayso.bot import journal
from sayso.bot.journal import Event, Status
from sayso.bot.runs import summing
from sayso.bot.runs.shapes import Summary
from sayso.bot.store.port import Entry
from sayso.core.json import Json

SUMMARY = msgspec.json.Decoder(Summary)
_ENCODE = msgspec.json.Encoder().encode
_LONGEST_VALUE = 80
_MOST_VALUES = 100
_PUT = """
    INSERT INTO runs (id, started, position, status, waits, intent, person, message, keys, words, summary)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        position = ?3, status = ?4, waits = ?5, intent = ?6, person = ?7, message = ?8, keys = ?9, words = ?10,
        summary = ?11
"""


def fold(text: str) -> str:
    """As text is compared."""
    return unicodedata.normalize("NFKC", text).casefold().encode(errors="replace").decode()


def key(kind: str, value: str) -> str:
    """What a run's `keys` hold if it has that person, tool or value."""
    return fold(f"\n{kind}:{value.strip().removeprefix('#')}\n")


class _Row:
    def __init__(self, run: Summary, keys: str = "", words: str = "") -> None:
        self.run = run
        self.position = 0
        """Of its last entry."""
        self.keys = set(keys.split("\n"))
        self.words = set(words.split("\n"))

    def add(self, event: Event) -> None:
        summing.add(self.run, event)
        self.words.add(event.human_readable_trace)
        if isinstance(event, journal.Called | journal.Carded):
            self._add_values(event.args.values())
        elif isinstance(event, journal.Rested):
            self._add_values(event.slots.values())

    def _add_values(self, values: Iterable[Json]) -> None:
        for value in values:
            if isinstance(value, str | int):
                if len(text := str(value)) <= _LONGEST_VALUE and len(self.keys) < _MOST_VALUES:
                    self.keys.add(f"value:{text.removeprefix('#')}")
                    self.words.add(text)
            elif isinstance(value, list | dict):
                self._add_values(value.values() if isinstance(value, dict) else value)

    def columns(self) -> tuple[object, ...]:
        run, people = self.run, [self.run.person, *self.run.approvers]
        keys = self.keys.union([f"person:{each}" for each in people], [f"tool:{each}" for each in run.tools])
        words = self.words.union(people, run.tools, (run.id, run.intent))
        waits = bool(run.version) and not run.ended
        texts = ("\n".join(["", *set(fold("\n".join(some)).split("\n")), ""]) for some in (keys, words))
        head = (run.id, run.started, self.position, run.status.value, waits, run.intent, run.person, run.message)
        return (*head, *texts, _ENCODE(run))


def file(db: sqlite3.Connection, entries: Sequence[Entry]) -> None:
    ids = _ENCODE([entry.run for entry in entries]).decode()
    known = db.execute("SELECT id, summary, keys, words FROM runs WHERE id IN (SELECT value FROM json_each(?))", (ids,))
    rows = {id: _Row(SUMMARY.decode(summary), keys, words) for id, summary, keys, words in known}
    for entry in entries:
        events = journal.events_of(entry)
        if entry.run not in rows and any(isinstance(each, journal.Started | journal.Rested) for each in events):
            rows[entry.run] = _Row(Summary(entry.run, events[0].at, events[0].at))
        row = rows.get(entry.run)
        for event in events:
            if row:
                row.add(event)
                row.position = int(entry.cursor)
                for trouble in _troubles(row.run, event):
                    where = (event.at, entry.run, row.position)
                    db.execute("INSERT INTO troubles VALUES (?, ?, ?, ?, ?, ?)", (*where, *trouble))
            elif isinstance(event, journal.Misread):
                misread = (event.at, event.person, event.message, " ".join(event.offered), int(entry.cursor))
                db.execute("INSERT INTO misread VALUES (?, ?, ?, ?, ?)", misread)
    db.executemany(_PUT, (row.columns() for row in rows.values()))


def _troubles(run: Summary, event: Event) -> Iterator[tuple[str, str, str]]:
    """The source, subject and cause of each finding that the event adds to."""
    if isinstance(event, journal.Rested):
        if event.status is Status.ESCALATED and not run.version:
            yield "handover", run.intent, event.step
        elif event.status is Status.ESCALATED:
            cause = "unknown" if run.unknown else "undo" if run.undo else run.code
            yield "handover", f"{run.intent}, step {run.step.removeprefix('_')}" if run.step else run.intent, cause
    elif isinstance(event, journal.Decided) and not event.approved:
        yield "reviewer", run.approval.tool if run.approval else run.intent, "card_rejected"
    elif isinstance(event, journal.Reviewed) and event.person:
        yield "reviewer", run.intent, "answer_sent" if event.sent else "answer_discarded"
