"""Values on their way into and out of a database, whose types are fewer than JSON Schema's, or others."""

import math
from collections.abc import Callable
from datetime import date, datetime, time, tzinfo
from decimal import Decimal, InvalidOperation
from typing import Any

import msgspec

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.calls import Code, ToolError


def parameter(value: Json, field: JsonObject, zone: tzinfo) -> object:
    if isinstance(value, str) and schema.keyword(field, "format") == "date-time":
        return datetime.fromisoformat(value).astimezone(zone)
    if isinstance(value, str) and schema.is_money(field):
        try:
            # PostgreSQL would store NaN, and count it as more than any amount.
            if (amount := Decimal(value)).is_finite() and "e" not in value.lower():
                return amount
        except InvalidOperation:
            pass
        raise ToolError(Code.BAD_INPUT, "an amount is not a decimal number")
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list) else value


def scale_of(time: float) -> tuple[float, float]:
    """For a time that is stored as a number: what 1970 is, and the seconds in a unit. It holds from 1973 to 2200."""
    if 2.4e6 < time < 2.6e6:
        return 2440587.5, 86400
    if 1e8 < time < 1e13:
        return 0, 1 if time < 1e10 else 0.001
    raise ToolError(Code.BAD_OUTPUT, "a time is a number, but not Unix seconds, milliseconds or a Julian day")


def reader(field: JsonObject, zone: tzinfo) -> Callable[[Any], Json]:
    """Turns a column's cells, other than NULL, into what the schema says they are."""

    def moment(cell: object) -> str:
        if isinstance(cell, int | float | Decimal) and not 1e7 < cell < 1e8:
            origin, unit = scale_of(float(cell))
            return datetime.fromtimestamp(round((float(cell) - origin) * unit, 3), zone).isoformat()
        at = cell if isinstance(cell, datetime) else datetime.fromisoformat(str(cell))
        return (at if at.tzinfo else at.replace(tzinfo=zone)).isoformat()

    def plain(cell: object) -> Json:
        if isinstance(cell, float | Decimal):
            return _number(cell) if isinstance(cell, float) else _digits(cell)
        return moment(cell) if isinstance(cell, datetime) else msgspec.to_builtins(cell, enc_hook=str)

    types = schema.types(field)
    if schema.keyword(field, "format") == "date-time":
        return moment
    if types in ({"array"}, {"object"}):
        return _nested(field, zone)
    if types == {"boolean"}:
        return lambda cell: bool(cell) if cell in (0, 1) else cell
    if types == {"number"}:
        return _number
    return _text if types == {"string"} else plain


def _nested(field: JsonObject, zone: tzinfo) -> Callable[[Any], Json]:
    """SQLite's JSON is text, and has its times and truth values in the same forms as its columns."""
    readers = {name: reader(each, zone) for name, each in schema.fields(field).items()}
    other = reader(schema.items(field), zone)

    def read(cell: object) -> Json:
        value = msgspec.json.decode(cell) if isinstance(cell, str) else cell
        if isinstance(value, dict):
            return {name: None if part is None else readers.get(name, other)(part) for name, part in value.items()}
        return [None if part is None else other(part) for part in value] if isinstance(value, list) else value

    return read


def _number(cell: object) -> Json:
    if isinstance(cell, float | Decimal) and not math.isfinite(cell):
        return None
    if isinstance(cell, Decimal):
        return int(cell) if cell == cell.to_integral_value() else float(cell)
    return cell


def _digits(cell: float | Decimal) -> str | None:
    return format(Decimal(str(cell)), "f") if math.isfinite(cell) else None


def _text(cell: object) -> str | None:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float | Decimal):
        return _digits(cell)
    if isinstance(cell, dict | list):
        return msgspec.json.encode(cell).decode()
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)
