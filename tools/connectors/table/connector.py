"""A table connector: a folder of files, and how each tool filters one."""

import operator
import re
from datetime import tzinfo
from pathlib import Path
from typing import Literal

from sayso.core.json import JsonObject
from sayso.tools import schema, threads
from sayso.tools.calls import Context, ToolError
from sayso.tools.connectors import contracts, rows
from sayso.tools.connectors.table.binding import Filter, TableBinding
from sayso.tools.files.columns import Column, Habits, Kind
from sayso.tools.files.problems import Mistake, choose
from sayso.tools.files.source import Source, Spec, Zone
from sayso.tools.files.table import column_name
from sayso.tools.spec import Effect, Texts, ToolSpec

_SIGNS = {"==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class HabitsSpec(Spec):
    timezone: Zone | None = None
    """The zone of times that name none. By default the workspace's."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, for numbers such as 1.234 that could be read either way."""
    dates: Literal["dmy", "mdy", "ymd"] | None = None
    """The order of a date's parts, for those such as 01/02/2027."""


class FolderSpec(HabitsSpec):
    type: Literal["table"]
    folder: str = "."
    """Where the files are."""


class TableSpec(HabitsSpec):
    file: str
    """A CSV file or a workbook."""
    sheet: str | None = None
    """By default the first that has the columns."""
    columns: dict[str, str] = {}
    """The heading of each field that the file has under another name."""
    where: Texts = []
    """Comparisons of a column with an argument or `now`, such as `at >= since`."""
    omit: Texts = []
    """Arguments that filter nothing."""


def build(source: Source, zone: tzinfo) -> "TableConnector | None":
    spec = source.parse(FolderSpec)
    return TableConnector(spec, source.place.file.parent, zone) if spec else None


class TableConnector:
    kind = "table"

    def __init__(self, spec: FolderSpec, workspace: Path, zone: tzinfo) -> None:
        self.folder = workspace / spec.folder
        self.habits = Habits(spec.timezone or zone, spec.decimal, spec.dates)
        self._bindings: list[TableBinding] = []

    def complete(self, name: str, source: Source) -> Source:
        return source.over(contracts.generated({"effect": Effect.READ.value}, source))

    async def probe(self, context: Context) -> list[str]:
        found = []
        for binding in self._bindings:
            try:
                await threads.call("", binding.current)
            except ToolError as error:
                found.append(str(error))
        return list(dict.fromkeys(found))

    def bind(self, spec: ToolSpec, source: Source) -> TableBinding | None:
        if spec.table is None:
            source["connector"].report("A tool on a table connector needs a file.", "Add `table: FILE`.")
            return None
        table = TableSpec(file=spec.table) if isinstance(spec.table, str) else source["table"].parse(TableSpec)
        if table is None:
            return None
        if spec.effect is not Effect.READ:
            source["effect"].report("A table can only be read.", "Write `effect: read`.")
        rows.check(spec, source, "table")
        if not (fields := rows.columns(spec.output, spec.into)):
            source["table"].report("This tool names no columns.", "Declare a row's `properties` in `output`.")
        arguments = {"now": schema.TIME} | schema.fields(spec.input)
        filters = _filters(table, source["table"], schema.fields(spec.input), arguments, fields)
        # A column that is only filtered on is not in the output, and takes its argument's type.
        types = {each.column: schema.items(arguments[each.argument]) or arguments[each.argument] for each in filters}
        types |= fields
        for name in table.columns.keys() - types.keys():
            source["table"]["columns"][name].report(f"This tool has no field `{name}`.", choose(name, types))
        habits = Habits(
            table.timezone or self.habits.zone, table.decimal or self.habits.decimal, table.dates or self.habits.dates
        )
        columns = {
            name: Column(column_name(table.columns.get(name, name)), types[name], habits, shown=name in fields)
            for name in types
        }
        binding = TableBinding(self.folder / table.file, table.sheet, columns, filters, spec, habits.zone)
        self._bindings.append(binding)
        return binding

    async def close(self) -> None:
        """No file is held open."""


def _filters(
    table: TableSpec, source: Source, given: JsonObject, arguments: JsonObject, fields: JsonObject
) -> list[Filter]:
    filters = []
    for index, written in enumerate(table.where):
        with source["where"][index].checking():
            if not (match := re.fullmatch(r"\s*(\w+)\s*(==|[<>]=?)\s*(\w+)\s*", written)):
                raise Mistake(f"`{written}` is not a filter.", "Write a column, one of == < <= > >=, and an argument.")
            column, sign, argument = match.groups()
            if argument not in arguments:
                raise Mistake(f"`{argument}` is not an argument of this tool.", choose(argument, arguments))
            if sign != "==" and Kind.of(fields[column] if column in fields else arguments[argument]) in (
                Kind.TEXT,
                Kind.TRUTH,
            ):
                raise Mistake(f"`{column}` has no order.", "Declare it a number, a `date` or a `date-time`.")
            filters.append(Filter(column, _SIGNS[sign], argument))
    for name in set(table.omit) - given.keys():
        source["omit"].report(f"`{name}` is not an argument of this tool.", choose(name, given))
    placed = {*table.omit, *(each.argument for each in filters)}
    return filters + [Filter(name, operator.eq, name) for name in given if name not in placed]
