"""One tool on a table: its columns, kept until the file changes, and the rows that a call asks for."""

import threading
from collections.abc import Callable
from datetime import tzinfo
from pathlib import Path
from typing import Any

from msgspec import Struct

from sayso.core.json import Json, JsonObject
from sayso.tools import threads
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.connectors import rows
from sayso.tools.files.columns import Column, Value, cells_in
from sayso.tools.files.problems import Mistake
from sayso.tools.files.table import read_table
from sayso.tools.spec import ToolSpec


class Filter(Struct, frozen=True):
    column: str
    compare: Callable[[Any, Any], bool]
    argument: str


class TableBinding:
    simulated = False

    def __init__(
        self,
        file: Path,
        sheet: str | None,
        columns: dict[str, Column],
        filters: list[Filter],
        spec: ToolSpec,
        zone: tzinfo,
    ) -> None:
        self.fingerprint = str(file)
        self._file = file
        self._sheet = sheet
        self._columns = columns
        self._filters = filters
        self._zone = zone
        self._into = spec.into
        self._shown = {name: columns[name].kind for name in rows.columns(spec.output, spec.into)}
        self._reading = threading.Lock()
        self._version: tuple[int, ...] = ()
        self._values: dict[str, list[Value]] = {}

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        return await threads.call("", lambda: self._select({"now": context.now.isoformat()} | args))

    def current(self) -> dict[str, list[Value]]:
        """Each column's values, read again if the file has changed."""
        with self._reading:
            try:
                status = self._file.stat()
                if (
                    version := (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
                ) != self._version:
                    found = read_table(self._file, [column.heading for column in self._columns.values()], self._sheet)
                    self._values = {
                        name: column.read(found, cells_in(found, self._of_its_sort(column)))
                        for name, column in self._columns.items()
                    }
                    self._version = version
            except OSError as error:
                detail = f"Cannot read {self._file}: {error.strerror}. Check `folder` and `table`."
                raise ToolError(Code.UNREACHABLE, detail) from None
            except Mistake as mistake:
                line = mistake.place.line if mistake.place else 1
                raise ToolError(Code.BAD_OUTPUT, f"{self._file.name}:{line}: {mistake}") from None
            return self._values

    def _of_its_sort(self, column: Column) -> list[str]:
        sort = (column.kind.is_time, column.kind.is_number)
        return [each.heading for each in self._columns.values() if (each.kind.is_time, each.kind.is_number) == sort]

    def _select(self, args: JsonObject) -> Json:
        values = self.current()
        kept = list(range(len(next(iter(values.values())))))
        for each in self._filters:
            if (given := args.get(each.argument)) is None:
                continue
            kind, cells = self._columns[each.column].kind, values[each.column]
            try:
                wanted = [kind.argument(one, self._zone) for one in (given if isinstance(given, list) else [given])]
            except (ValueError, ArithmeticError):
                raise ToolError(Code.BAD_INPUT, f"`{each.argument}` is not {kind}") from None
            kept = [at for at in kept if cells[at] is not None and any(each.compare(cells[at], one) for one in wanted)]
        rows.check_count(len(kept))
        return rows.output(
            [{name: kind.json(values[name][at]) for name, kind in self._shown.items()} for at in kept], self._into
        )
