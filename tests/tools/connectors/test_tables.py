from datetime import date, datetime

import openpyxl
import pytest

from sayso.tools import Code

NUMBER = "{type: [number, 'null']}"
MONEY = "{type: [string, 'null'], format: decimal}"
DATE = "{type: [string, 'null'], format: date}"
TIME = "{type: [string, 'null'], format: date-time}"
TRUTH = "{type: [boolean, 'null']}"
ALARMS = """
Device,Logged at,Level
A327,2027-01-12 23:00,2
A327,2027-01-13 09:00,10
B105,2027-01-13 09:30,3
A327,2027-01-13 11:00,
"""


@pytest.fixture(autouse=True)
def _connected(bench):
    bench.connect("type: table, folder: data")


def rows_of(fields):
    return "into: rows", f"output: {{properties: {{rows: {{type: array, items: {{properties: {{{fields}}}}}}}}}}}"


def column(bench, field, cells, options=""):
    bench.write("data/t.csv", "id;v\n" + "".join(f"1;{cell}\n" for cell in cells))
    bench.declare(f"table: {{file: t.csv, {options}}}", *rows_of(f"v: {field}"))


@pytest.mark.parametrize(
    ("field", "cells", "values"),
    [
        (NUMBER, ["0", "", "n/a", "-", "#DIV/0!"], [0, None, None, None, None]),
        (NUMBER, ["1 234,5", "1'234.5", "１２", "−3", "(4)", "5-", "+.5"], [1234.5, 1234.5, 12, -3, -4, -5, 0.5]),
        (NUMBER, ["1.2E+3", "12.5%", "0.123", "12,34,567"], [1200, 0.125, 0.123, 1234567]),
        (NUMBER, ["1.234", "2,5"], [1234, 2.5]),
        (NUMBER, ["1.234", "2.5"], [1.234, 2.5]),
        (MONEY, ["$1,234.50", "-$0.10", "12345678901234567.10"], ["1234.50", "-0.10", "12345678901234567.10"]),
        (MONEY, ["1.234,50 €", "7 €"], ["1234.50", "7"]),
        (DATE, ["2027/1/2", "2027年1月2日", "2 Jan 2027", "January 2nd, 2027", "02-Jan-27"], ["2027-01-02"] * 5),
        (DATE, ["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"]),
        (DATE, ["01/02/2024", "02/13/2024"], ["2024-01-02", "2024-02-13"]),
        (TIME, ["2027-01-13 15:05", "1/13/2027 3:05 PM", "2027/1/13 下午3:05"], ["2027-01-13T15:05:00+08:00"] * 3),
        (TIME, ["2027-01-13T00:05:00Z", "1/13/2027 12:05 AM UTC"], ["2027-01-13T00:05:00+00:00"] * 2),
        (DATE, ["46024", "2026-01-02"], ["2026-01-02"] * 2),
        (TIME, ["46400,5"], ["2027-01-13T12:00:00+08:00"]),
        (TRUTH, ["Yes", "FALSE", "是", "0", ""], [True, False, True, False, None]),
        ("{type: [string, 'null']}", ["007", "NA", ""], ["007", "NA", None]),
    ],
)
async def test_cells_are_read_as_people_write_them(bench, field, cells, values):
    column(bench, field, cells)
    assert [row["v"] for row in (await bench.call())["rows"]] == values


@pytest.mark.parametrize(
    ("field", "cells", "says"),
    [
        (NUMBER, ["7", "1.234"], "`1.234` in the column `v` could be 1.234 or 1234. Set `decimal:`"),
        (DATE, ["2024-03-01", "01/02/2024"], "`01/02/2024` in the column `v` could be 2024-02-01 or 2024-01-02."),
        (DATE, ["13/01/2024", "01/02/2024", "01/13/2024"], "Set `dates:`"),
        (DATE, ["", "27/01/13"], "could be 2013-01-27 or 2027-01-13"),
        (DATE, ["", "2024-02-30"], "is not a date"),
        (DATE, ["", "4602"], "is not a date"),
        (NUMBER, ["7", "about 7"], "is not a number"),
        (NUMBER, ["7", "1,2,3"], "is not a number"),
        (NUMBER, ["7", "inf"], "is not a number"),
        (MONEY, ["$7", "€7"], "is not in $"),
        (TRUTH, ["yes", "maybe"], "Write yes or no"),
        ("{type: integer}", ["7", "7.5"], "is not a whole number"),
        ("{type: integer}", ["7", ""], 'add "null" to its type'),
        ("{type: number, personal: true}", ["7", "1.234"], "The value in the column `v` can be read in more than"),
    ],
)
async def test_a_cell_that_is_unclear_is_refused_with_its_line_and_mend(bench, field, cells, says):
    column(bench, field, cells)
    error = await bench.failure()
    assert error.code is Code.BAD_OUTPUT and str(error).startswith("t.csv:3: ") and says in str(error)
    assert await bench.probe() == [str(error)]


@pytest.mark.parametrize(
    ("field", "cell", "option", "value"),
    [(NUMBER, "1.234", "decimal: ','", 1234), (DATE, "01/02/2024", "dates: mdy", "2024-01-02")],
)
async def test_an_option_settles_it(bench, field, cell, option, value):
    column(bench, field, [cell], option)
    assert await bench.call() == {"rows": [{"v": value}]}


async def test_a_column_of_the_same_sort_settles_it(bench):
    bench.write("data/t.csv", "weight;price;version;from;to\n1.234;2,50;1.2;01/02/2027;13/02/2027")
    fields = f"weight: {NUMBER}, price: {MONEY}, version: {{}}, from: {DATE}, to: {DATE}"
    bench.declare("table: t.csv", f"output: {{properties: {{{fields}}}}}")
    assert list((await bench.call()).values()) == [1234, "2.50", "1.2", "2027-02-01", "2027-02-13"]


async def test_a_workbooks_own_types_are_never_in_doubt(bench):
    book = openpyxl.Workbook()
    book.active.append(["weight", "price", "day", "at", "ok", "code"])
    book.active.append([1.234, 19.99, date(2024, 2, 1), datetime.fromisoformat("2024-02-01T08:30"), True, 1001])
    bench.connect("type: table, decimal: ',', timezone: UTC")
    book.save(bench.folder / "t.xlsx")
    fields = f"weight: {NUMBER}, price: {MONEY}, day: {DATE}, at: {TIME}, ok: {TRUTH}, code: {{}}"
    bench.declare("table: t.xlsx", f"output: {{properties: {{{fields}}}}}")
    assert list((await bench.call()).values()) == [
        1.234,
        "19.99",
        "2024-02-01",
        "2024-02-01T08:30:00+00:00",
        True,
        "1001",
    ]


@pytest.mark.parametrize(
    ("args", "levels"),
    [
        ({"language": "en"}, [2, 10, 3]),
        ({"device": "A327"}, [2, 10]),
        ({"device": ["B105", "C1"]}, [3]),
        ({"device": ""}, []),
        ({"since": "2027-01-13T01:00:00Z"}, [10, 3]),
        ({"least": 3}, [10, 3]),
    ],
)
async def test_arguments_choose_the_rows(bench, args, levels):
    bench.write("data/alarms.csv", ALARMS)
    bench.declare(
        "table:",
        "  file: alarms.csv",
        "  columns: {at: Logged at}",
        "  where: [at >= since, at <= now, level >= least]",
        "  omit: language",
        f"input: {{properties: {{device: {{}}, since: {TIME}, least: {NUMBER}, language: {{}}}}}}",
        *rows_of(f"level: {NUMBER}"),
    )
    assert await bench.call(**args) == {"rows": [{"level": level} for level in levels]}


async def test_a_file_is_read_again_when_it_changes(bench):
    bench.declare("table: t.csv", "input: {properties: {id: {}}}", f"output: {{properties: {{v: {NUMBER}}}}}")
    assert (await bench.failure(id="a")).code is Code.UNREACHABLE
    bench.write("data/t.csv", "id,v\na,1\n")
    assert await bench.call(id="a") == {"v": 1} and (await bench.failure(id="b")).code is Code.NOT_FOUND
    bench.write("data/t.csv", "id,v\na,20\n")
    assert await bench.call(id="a") == {"v": 20} and await bench.probe() == []
    bench.write("data/t.csv", "id,value\na,20\n")
    assert "There is no column `v`" in str(await bench.failure(id="a"))


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (["table: t.csv"], "names no columns"),
        (["table: {file: t.csv, where: v > least}", *rows_of("v: {}")], "`least` is not an argument"),
        (["table: {file: t.csv, where: v > now}", *rows_of("v: {}")], "`v` has no order"),
        (["table: {file: t.csv, columns: {vv: V}}", *rows_of("v: {}")], "Did you mean `v`?"),
        (["effect: state", "settle: ask", "table: t.csv", *rows_of("v: {}")], "can only be read"),
    ],
)
def test_a_mistake_is_reported_at_its_line(bench, lines, says):
    [mistake] = bench.mistakes(*lines)
    assert mistake.startswith("t.yaml:3: ") and says in mistake
