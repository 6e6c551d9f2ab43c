"""SQLite has no type for times, and compares them as it finds them. So a time is bound in its column's own form.

Text with a `T` sorts after any of that day with a space, and a number before any text. Either would give too few rows,
and no error.
"""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import datetime, tzinfo
from typing import TypeAlias

import sqlalchemy

from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.sql.values import scale_of

_Form: TypeAlias = Callable[[datetime], object]

_COLUMN = r"""(?<![:\w])(?:\w+\.)?["`\[]?(?P<column>[^\W\d]\w*)["`\]]?"""
_SIGN = r"\s*(?:[<>=!]=?|<>)\s*"
_COMPARISONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COLUMN}{_SIGN}:(?P<time>\w+)",
        rf":(?P<time>\w+){_SIGN}{_COLUMN}(?![\w(.]|\s+\()",
        rf"{_COLUMN}\s+(?:NOT\s+)?BETWEEN\s+:(?P<time>\w+)",
        rf"{_COLUMN}\s+(?:NOT\s+)?BETWEEN\s+\S+\s+AND\s+:(?P<time>\w+)",
    )
]
_TABLES = sqlalchemy.text(
    "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c"
    " WHERE m.type IN ('table', 'view') AND instr(lower(:sql), lower(m.name)) AND c.name = :column COLLATE NOCASE"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:([ T])\d\d:\d\d.*)?")


class StoredTimes:
    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self._fitted: dict[tuple[str, ...], tuple[sqlalchemy.TextClause, dict[str, tuple[str, _Form]]]] = {}

    def fit(
        self, connection: sqlalchemy.Connection, statement: sqlalchemy.TextClause, times: Mapping[str, datetime]
    ) -> tuple[sqlalchemy.TextClause, dict[str, object]]:
        """The statement with a parameter more for each comparison that needs another form, and their values."""
        fitted, extra = self._fitted.get((statement.text, *times)) or self._rewrite(connection, statement.text, times)
        return fitted, {name: form(times[time]) for name, (time, form) in extra.items()}

    def _rewrite(
        self, connection: sqlalchemy.Connection, written: str, times: Collection[str]
    ) -> tuple[sqlalchemy.TextClause, dict[str, tuple[str, _Form]]]:
        found = (match for pattern in _COMPARISONS for match in pattern.finditer(written) if match["time"] in times)
        sql, extra, settled = written, {}, True
        for end, match in sorted({match.end("time"): match for match in found}.items(), reverse=True):
            cells = self._cells(connection, written, match["column"])
            settled &= None not in cells
            cell = next((cell for cell in cells if cell is not None), None)
            if cell is not None and (form := self._form(match["column"], cell)):
                sql = f"{sql[:end]}__{end}{sql[end:]}"
                extra[f"{match['time']}__{end}"] = (match["time"], form)
        fitted = sqlalchemy.text(sql), extra
        if settled:
            self._fitted[written, *times] = fitted
        return fitted

    def _cells(self, connection: sqlalchemy.Connection, sql: str, column: str) -> list[object]:
        """One from each of the statement's tables that has such a column, or None from one that has no value yet."""
        quote = connection.dialect.identifier_preparer.quote_identifier
        tables = connection.execute(_TABLES, {"sql": sql, "column": column}).scalars().all()
        cell = quote(column)
        return [
            connection.exec_driver_sql(
                f"SELECT {cell} FROM {quote(table)} WHERE {cell} NOT IN ('', 0) LIMIT 1"
            ).scalar()
            for table in tables
            if re.search(rf"(?i)(?<!\w){re.escape(table)}(?!\w)", sql)
        ]

    def _form(self, column: str, cell: object) -> _Form | None:
        """None for that of SQLite's own datetime(), in which every time is bound anyway."""
        if isinstance(cell, int | float) or (isinstance(cell, str) and re.fullmatch(r"\d{9,13}(\.\d+)?", cell)):
            origin, unit = scale_of(float(cell))
            return lambda at: origin + at.timestamp() / unit
        if not (isinstance(cell, str) and (match := _ISO.fullmatch(cell))):
            text = f"the column {column} does not write its times year first. Compare an expression that does"
            raise ToolError(Code.BAD_OUTPUT, text)
        stored, separator = datetime.fromisoformat(cell), match[1] or " "
        # A zone with summer time has two offsets.
        local = stored.tzinfo is None or stored.utcoffset() == stored.astimezone(self._zone).utcoffset()
        zone = self._zone if local and not cell.endswith("Z") else stored.tzinfo
        if separator == " " and zone is self._zone:
            return None
        return lambda at: at.astimezone(zone).replace(tzinfo=None).isoformat(separator)
