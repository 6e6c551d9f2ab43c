"""A column's cells, as the type that a schema gives it. What could be read two ways is settled or refused."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, tzinfo
from decimal import Decimal
from enum import StrEnum
from typing import NoReturn, TypeAlias, TypeVar

from msgspec import Struct

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.files import spellings
from sayso.tools.files.grids import Cell, cell_text
from sayso.tools.files.problems import Mistake
from sayso.tools.files.table import Row

Value: TypeAlias = str | bool | Decimal | date | None
_T = TypeVar("_T", Decimal, datetime)


class Kind(StrEnum):
    TEXT = "text"
    TRUTH = "yes or no"
    WHOLE = "a whole number"
    NUMBER = "a number"
    MONEY = "an amount"
    DATE = "a date"
    MOMENT = "a time"

    @classmethod
    def of(cls, field: JsonObject) -> "Kind":
        types = schema.types(field)
        if types == {"number"}:
            return cls.WHOLE if "integer" in (schema.keyword(field, "type") or ()) else cls.NUMBER
        if types == {"boolean"}:
            return cls.TRUTH
        if schema.is_money(field):
            return cls.MONEY
        return {"date": cls.DATE, "date-time": cls.MOMENT}.get(schema.keyword(field, "format"), cls.TEXT)

    @property
    def is_time(self) -> bool:
        return self in (Kind.DATE, Kind.MOMENT)

    @property
    def is_number(self) -> bool:
        return self in (Kind.WHOLE, Kind.NUMBER, Kind.MONEY)

    def json(self, value: Value) -> Json:
        if isinstance(value, Decimal):
            return format(value, "f") if self is Kind.MONEY else int(value) if value == int(value) else float(value)
        return value.isoformat() if isinstance(value, date) else value

    def argument(self, given: Json, zone: tzinfo) -> Value:
        """An argument, made fit to compare with this kind's values. Raises ValueError or ArithmeticError."""
        if self.is_time:
            return _in_zone(datetime.fromisoformat(str(given)), self, zone)
        if self is Kind.TRUTH and isinstance(given, bool):
            return given
        if self is Kind.TEXT:
            return str(given)
        if self is Kind.TRUTH or not (number := Decimal(str(given))).is_finite():
            raise ValueError
        return number


_EXAMPLES = {Kind.DATE: "2027-01-13", Kind.MOMENT: "2027-01-13 08:30"}


class Habits(Struct, frozen=True):
    """How the people who keep a file write, as far as the workspace says."""

    zone: tzinfo
    decimal: str | None = None
    dates: str | None = None
    settable: bool = True
    """Whether the file has those two settings."""


class Column:
    def __init__(self, heading: str, field: JsonObject, habits: Habits, *, shown: bool) -> None:
        self.heading = heading
        self.kind = Kind.of(field)
        self._personal = schema.is_personal(field)
        self._may_be_blank = not shown or schema.validator(field).is_valid(None)
        self._habits = habits

    def read(self, rows: Sequence[Row], beside: Iterable[Cell] = ()) -> list[Value]:
        """Raises Mistake. What its own cells leave open, those `beside` them in columns of its sort may settle."""
        values = self._read(rows, beside)
        if not self._may_be_blank and None in values:
            raise Mistake(
                f"The column `{self.heading}` has no value here.",
                'Fill it in, or add "null" to its type in `output`.',
                rows[values.index(None)].place,
            )
        return values

    def _read(self, rows: Sequence[Row], beside: Iterable[Cell]) -> list[Value]:
        if self.kind is Kind.TEXT:
            return [cell_text(row.values[self.heading]) or None for row in rows]
        # Each different cell is read once. The number 1.234 in a workbook is clear, and the same as text is not.
        first: dict[tuple[type, str], Row] = {}
        for row in rows:
            first.setdefault((type(cell := row.values[self.heading]), cell_text(cell)), row)
        texts = {key: spellings.plain(key[1]) for key in first}
        filled = [key for key, text in texts.items() if not spellings.is_blank(text)]
        found = self._values([first[key] for key in filled], [texts[key] for key in filled], beside)
        values = dict(zip(filled, found, strict=True))
        return [values.get((type(cell := row.values[self.heading]), cell_text(cell))) for row in rows]

    def _values(self, rows: list[Row], texts: list[str], beside: Iterable[Cell]) -> Sequence[Value]:
        if self.kind is Kind.TRUTH:
            return [self._truth(row, text) for row, text in zip(rows, texts, strict=True)]
        others, habits = _texts(beside), self._habits
        if self.kind.is_time:
            mend = "Set `dates:` to dmy, mdy or ymd, or write" if habits.settable else "Write"
            moments = [*map(_moments, texts)]
            found = self._settle(
                rows, moments, map(_moments, others), spellings.ORDERS, habits.dates, f"{mend} it like 2027-01-13."
            )
            return [_in_zone(at, self.kind, habits.zone) for at in found]
        mend = 'Set `decimal:` to "." or ",", whichever starts the fraction.'
        readings = [
            dict.fromkeys(spellings.MARKS, cell)
            if isinstance(cell := row.values[self.heading], Decimal)
            else spellings.numbers(text)
            for row, text in zip(rows, texts, strict=True)
        ]
        numbers = self._settle(rows, readings, map(spellings.numbers, others), spellings.MARKS, habits.decimal, mend)
        usual = None
        for row, text, number in zip(rows, texts, numbers, strict=True):
            if self.kind is Kind.WHOLE and number != int(number):
                self._refuse(row, f"is not {self.kind}", "Mend it, or declare the column a `number`.")
            sign = spellings.currency(text)
            if sign and sign != (usual := usual or sign):
                self._refuse(row, f"is not in {usual}, as those above are", "Give the currency a column of its own.")
        return numbers

    def _settle(
        self,
        rows: list[Row],
        readings: Sequence[Mapping[str, _T]],
        beside: Iterable[Mapping[str, _T]],
        ways: Collection[str],
        told: str | None,
        mend: str,
    ) -> list[_T]:
        for row, possible in zip(rows, readings, strict=True):
            if not possible or (told and told not in possible):
                example = _EXAMPLES.get(self.kind, f"1234{told or '.'}5")
                habit = f" with the setting `{told}`" if possible else ""
                self._refuse(row, f"is not {self.kind}{habit}", f"Write it like {example}, or leave it empty.")
        # A column that keeps to no one way settles nothing.
        fitting = [told] if told else _fitting(ways, readings)
        if any(possible[way] != possible[fitting[0]] for way in fitting[1:] for possible in readings):
            fitting = _fitting(fitting, filter(None, beside)) or fitting
        settled = []
        for row, possible in zip(rows, readings, strict=True):
            meanings = list(dict.fromkeys(possible[way] for way in fitting or ways if way in possible))
            if meanings[1:]:
                shown = " or ".join(str(each).removesuffix(" 00:00:00") for each in meanings)
                self._refuse(row, "can be read in more than one way" if self._personal else f"could be {shown}", mend)
            settled.append(meanings[0])
        return settled

    def _truth(self, row: Row, text: str) -> bool:
        if (found := spellings.truth(text)) is None:
            self._refuse(row, f"is not {self.kind}", "Write yes or no, or leave it empty.")
        return found

    def _refuse(self, row: Row, fault: str, mend: str) -> NoReturn:
        value = "The value" if self._personal else f"`{cell_text(row.values[self.heading]):.40}`"
        raise Mistake(f"{value} in the column `{self.heading}` {fault}.", mend, row.place)


def cells_in(rows: Sequence[Row], headings: Iterable[str]) -> Iterator[Cell]:
    for heading in headings:
        yield from (row.values[heading] for row in rows)


def read_spans(rows: Sequence[Row], names: tuple[str, str], field: JsonObject, zone: tzinfo) -> list[list[Value]]:
    """A column of starts and one of ends. A clear date in either settles the order of day and month in both."""
    habits = Habits(zone, settable=False)
    return [Column(name, field, habits, shown=False).read(rows, cells_in(rows, names)) for name in names]


def _texts(cells: Iterable[Cell]) -> Iterator[str]:
    """A workbook's own numbers and dates tell nothing of how its text is written."""
    yield from map(spellings.plain, {cell for cell in cells if isinstance(cell, str)})


def _moments(text: str) -> Mapping[str, datetime]:
    return dict.fromkeys(spellings.ORDERS, at) if (at := spellings.serial(text)) else spellings.moments(text)


def _fitting(ways: Collection[str], readings: Iterable[Mapping[str, object]]) -> list[str]:
    possible = set(ways)
    for each in readings:
        possible.intersection_update(each)
    return [way for way in ways if way in possible]


def _in_zone(at: datetime, kind: Kind, zone: tzinfo) -> date:
    at = at if at.tzinfo else at.replace(tzinfo=zone)
    return at.astimezone(zone).date() if kind is Kind.DATE else at
