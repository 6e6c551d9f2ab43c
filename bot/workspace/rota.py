"""rota.csv and holidays.csv: who is on duty, who is away, and who stands in for them."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from sayso.bot.workspace.hours import Hours, parse_hours
from sayso.bot.workspace.people import People, person_id
from sayso.core.people import Person
from sayso.tools.files.columns import read_spans
from sayso.tools.files.problems import Mistake, Place, Problems, choose
from sayso.tools.files.spellings import plain
from sayso.tools.files.table import Row, heading_mistakes, read_table
from sayso.tools.files.text import is_given

_LONGEST_HOLIDAY = 1000


class Leave(Struct, frozen=True):
    person: Person
    first: date
    last: date
    deputy: str


class Rota:
    def __init__(self) -> None:
        self.shifts: dict[str, list[Hours]] = {}
        self.leaves: list[Leave] = []
        self.closed: set[date] = set()
        """Everybody's holidays."""

    def is_away(self, person: Person, at: datetime) -> bool:
        return any(leave.person.id == person.id and leave.first <= at.date() <= leave.last for leave in self.leaves)

    def covered_by(self, deputy: Person, at: datetime) -> Sequence[Person]:
        return [
            each.person for each in self.leaves if each.deputy == deputy.id and each.first <= at.date() <= each.last
        ]

    def is_on_duty(self, person: Person, at: datetime) -> bool:
        """Somebody who has no shifts always is, unless they are away."""
        shifts = self.shifts.get(person.id)
        return not self.is_away(person, at) and (
            not shifts or any(each.opens(at, self.closed) == at for each in shifts)
        )


def read_rota(folder: Path, people: People, problems: Problems) -> Rota:
    rota = Rota()
    for row in _rows(folder / "rota.csv", ("person", "days", "hours"), problems):
        with problems.at(row.place):
            shift = parse_hours(plain(f"{row.cells['days']} {row.cells['hours']}"))
            rota.shifts.setdefault(_person(row.cells["person"], people).id, []).append(shift)
    with problems.at(Place(path := folder / "holidays.csv")):
        rows = _rows(path, ("person", "first", "last"), problems)
        problems.note(heading_mistakes(rows, ("person", "first", "last", "deputy")), Place(path))
        _add_holidays(rota, rows, people, problems)
    return rota


def _add_holidays(rota: Rota, rows: list[Row], people: People, problems: Problems) -> None:
    for row, first, end in zip(rows, *read_spans(rows, ("first", "last"), {"format": "date"}, UTC), strict=True):
        with problems.at(row.place):
            last = end if row.cells["last"].strip("-") else first
            if not (isinstance(first, date) and isinstance(last, date)):
                raise Mistake("This holiday has no first day, or no last.", "Write them like 2027-01-31.")
            if not 0 <= (last - first).days <= _LONGEST_HOLIDAY:
                raise Mistake(f"This holiday runs from {first} to {last}.", "Check its two dates.")
            deputy = _person(row.cells["deputy"], people).id if row.cells.get("deputy") else ""
            if row.cells["person"]:
                rota.leaves.append(Leave(_person(row.cells["person"], people), first, last, deputy))
            else:
                rota.closed.update(first + timedelta(days) for days in range((last - first).days + 1))


def _rows(path: Path, columns: Sequence[str], problems: Problems) -> list[Row]:
    with problems.at(Place(path)):
        return read_table(path, columns) if is_given(path, problems) else []
    return []


def _person(id: str, people: People) -> Person:
    if (person := people.by_id(person_id(id))).stranger:
        raise Mistake(f"`{id}` is not in people.csv.", choose(id, (each.id for each in people)))
    return person
