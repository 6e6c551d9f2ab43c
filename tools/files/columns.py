"""A column's cells, as the type that a schema gives it. What could be read two ways is settled or refused."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, datetime, tzinfo
from decimal import Decimal
from enum import StrEnum
from typing import NoReturn, TypeAlias, TypeVar

from msgspec import Struct

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.files import spellings
from sayso.tools.files.problems import Mistake
from sayso.tools.files.table import Row, cell_text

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

    def json(self, value: Value) -> Json:
        if isinstance(value, Decimal):
            return format(value, "f") if self is Kind.MONEY else int(value) if value == int(value) else float(value)
        return value.isoformat() if isinstance(value, date) else value

    def argument(self, given: Json, zone: tzinfo) -> Value:
        """An argument, made fit to compare with this kind's values. Raises ValueError or ArithmeticError."""
        if self in (Kind.DATE, Kind.MOMENT):
            return _in_zone(datetime.fromisoformat(str(given)), self, zone)
        if self is Kind.TRUTH and isinstance(given, bool):
            return given
        if self is Kind.TEXT:
            return str(given)
        if self is Kind.TRUTH or not (number := Decimal(str(given))).is_finite():
            raise ValueError
        return number


class Habits(Struct, frozen=True):
    """How the people who keep a file write, as far as the workspace says."""

    zone: tzinfo
    decimal: str | None
    dates: str | None


class Column:
    def __init__(self, heading: str, field: JsonObject, habits: Habits, *, shown: bool) -> None:
        self.heading = heading
        self.kind = Kind.of(field)
        self._personal = schema.is_personal(field)
        self._may_be_blank = not shown or schema.validator(field).is_valid(None)
        self._habits = habits

    def read(self, rows: Sequence[Row]) -> list[Value]:
        """Raises Mistake."""
        values = self._read(rows)
        if not self._may_be_blank and None in values:
            raise Mistake(
                f"The column `{self.heading}` has no value here.",
                'Fill it in, or add "null" to its type in `output`.',
                rows[values.index(None)].place,
            )
        return values

    def _read(self, rows: Sequence[Row]) -> list[Value]:
        if self.kind is Kind.TEXT:
            return [cell_text(row.values[self.heading]) or None for row in rows]
        # Each different cell is read once. The number 1.234 in a workbook is clear, and the same as text is not.
        first: dict[tuple[type, str], Row] = {}
        for row in rows:
            first.setdefault((type(cell := row.values[self.heading]), cell_text(cell)), row)
        filled = {key: row for key, row in first.items() if not spellings.is_blank(self._text(row))}
        values = dict(zip(filled, self._values(list(filled.values())), strict=True))
        return [values.get((type(cell := row.values[self.heading]), cell_text(cell))) for row in rows]

    def _values(self, rows: list[Row]) -> Sequence[Value]:
        if self.kind is Kind.TRUTH:
            return [self._truth(row) for row in rows]
        if self.kind in (Kind.DATE, Kind.MOMENT):
            mend = "Set `dates:` to dmy, mdy or ymd, or write it like 2027-01-13."
            found = self._settle(rows, self._moments, spellings.ORDERS, self._habits.dates, mend)
            return [_in_zone(at, self.kind, self._habits.zone) for at in found]
        mend = 'Set `decimal:` to "." or ",", whichever starts the fraction.'
        numbers = self._settle(rows, self._numbers, spellings.MARKS, self._habits.decimal, mend)
        usual = None
        for row, number in zip(rows, numbers, strict=True):
            if self.kind is Kind.WHOLE and number != int(number):
                self._refuse(row, f"is not {self.kind}", "Mend it, or declare the column a `number`.")
            sign = spellings.currency(self._text(row))
            if sign and sign != (usual := usual or sign):
                self._refuse(row, f"is not in {usual}, as those above are", "Give the currency a column of its own.")
        return numbers

    def _settle(
        self,
        rows: list[Row],
        read: Callable[[Row], Mapping[str, _T]],
        ways: Collection[str],
        told: str | None,
        mend: str,
    ) -> list[_T]:
        readings = [read(row) for row in rows]
        for row, possible in zip(rows, readings, strict=True):
            if not possible or (told and told not in possible):
                example = "2027-01-13 08:30" if self.kind in (Kind.DATE, Kind.MOMENT) else f"1234{told or '.'}5"
                habit = f" with the setting `{told}`" if possible else ""
                self._refuse(row, f"is not {self.kind}{habit}", f"Write it like {example}, or leave it empty.")
        # A column that keeps to no one way settles nothing.
        fitting = [told] if told else [way for way in ways if all(way in possible for possible in readings)] or ways
        settled = []
        for row, possible in zip(rows, readings, strict=True):
            meanings = list(dict.fromkeys(possible[way] for way in fitting if way in possible))
            if meanings[1:]:
                shown = " or ".join(str(each).removesuffix(" 00:00:00") for each in meanings)
                self._refuse(row, "can be read in more than one way" if self._personal else f"could be {shown}", mend)
            settled.append(meanings[0])
        return settled

    def _numbers(self, row: Row) -> Mapping[str, Decimal]:
        cell = row.values[self.heading]
        return dict.fromkeys(spellings.MARKS, cell) if isinstance(cell, Decimal) else spellings.numbers(self._text(row))

    def _moments(self, row: Row) -> Mapping[str, datetime]:
        return spellings.moments(self._text(row))

    def _truth(self, row: Row) -> bool:
        if (found := spellings.truth(self._text(row))) is None:
            self._refuse(row, f"is not {self.kind}", "Write yes or no, or leave it empty.")
        return found

    def _text(self, row: Row) -> str:
        return spellings.plain(cell_text(row.values[self.heading]))

    def _refuse(self, row: Row, fault: str, mend: str) -> NoReturn:
        value = "The value" if self._personal else f"`{cell_text(row.values[self.heading]):.40}`"
        raise Mistake(f"{value} in the column `{self.heading}` {fault}.", mend, row.place)


def _in_zone(at: datetime, kind: Kind, zone: tzinfo) -> date:
    at = at if at.tzinfo else at.replace(tzinfo=zone)
    return at.astimezone(zone).date() if kind is Kind.DATE else at
