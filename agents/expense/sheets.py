"""Finance's two spreadsheets: the policy, and what was claimed before. Each is read again when it changes."""

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC
from decimal import Decimal
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from sayso.tools import Code, ToolError
from sayso.tools.files import spellings
from sayso.tools.files.columns import Column, Habits
from sayso.tools.files.grids import cell_text
from sayso.tools.files.problems import Mistake, Problems, choose
from sayso.tools.files.source import Source
from sayso.tools.files.table import Row, heading_mistakes, read_table

from . import settings
from .findings import KINDS
from .likeness import number_key

Per: TypeAlias = Literal["receipt", "night", "day"]
Earlier: TypeAlias = Mapping[str, list[tuple[int, str | None, Decimal | None, str | None]]]
"""By number: the line, date, total and seller."""

_POLICY = {
    "rule": ("条款", "规则", "编号"),
    "category": ("类别", "费用类别", "费用类型"),
    "cap": ("limit", "上限", "标准", "限额", "上限(元)", "标准(元)", "限额(元)"),
    "city": ("cities", "城市"),
    "grade": ("grades", "职级", "级别"),
    "per": ("单位",),
}
_CLAIMED = {
    "number": ("invoice_number", "invoice_no", "invoice_no.", "invoice", "发票号码", "发票号", "票号"),
    "date": ("invoice_date", "开票日期", "日期"),
    "total": ("价税合计", "价税合计(元)"),
    "seller": ("supplier", "vendor", "销售方", "销售方名称"),
}
_PER: dict[Per, str] = {"night": "night|晚|夜", "day": "day|天|日", "receipt": "^$|receipt|trip|meal|次|张|单|餐"}
# A formula that failed is not among them: it must not lift a cap.
_NO_AMOUNT = ("", "-", "--", "n/a", "none", "无", "不限")
_ANY = ("", "*", "all", "any", "other", "others", "elsewhere", "其他", "其它", "全部", "所有", "不限")


class Rule(Struct, frozen=True):
    id: str
    category: str
    cities: list[str]
    grades: list[str]
    cap: Decimal | None
    per: Per
    source: str
    line: int


def _rows(path: Path, headings: Mapping[str, Sequence[str]], *needed: str) -> list[Row]:
    rows = read_table(path, needed, aliases=headings)
    for mistake in heading_mistakes(rows, headings):
        raise mistake
    return rows


def _cell(row: Row, name: str) -> str:
    return spellings.plain(cell_text(row.values.get(name, "")).replace("\n", ";"))


def _amounts(rows: list[Row], name: str) -> Iterator[Decimal | None]:
    """No amount has three decimals, so 1,200 and 1.200 are both twelve hundred."""
    for row in rows:
        exact = cell if isinstance(cell := row.values.get(name), Decimal) else None
        text = _cell(row, name)
        if exact is None and text.casefold() not in _NO_AMOUNT and not spellings.numbers(text):
            raise Mistake(f"`{text}` is not an amount.", "Write a number, or leave it empty.", row.place)
        pick = min if re.search(r"\dE[+-]?\d", text, re.IGNORECASE) else max  # 1.000E+03 groups no thousands.
        yield pick(spellings.numbers(text).values(), default=None) if exact is None else exact


def _names(cell: str) -> list[str]:
    return [name for each in re.split(r"[,;/、|]", cell) if (name := each.strip()).casefold() not in _ANY]


@functools.lru_cache(maxsize=2)
def _rules(path: Path, _changed: int) -> list[Rule]:
    rows, rules = _rows(path, _POLICY, "category", "cap"), []
    for row, cap in zip(rows, _amounts(rows, "cap"), strict=True):
        per = next((per for per, words in _PER.items() if re.search(words, _cell(row, "per").casefold())), None)
        if per is None:
            raise Mistake(f"`per` cannot be `{_cell(row, 'per')}`.", "Write receipt, night or day.", row.place)
        if not _cell(row, "category"):
            raise Mistake("This rule has no category.", "Fill it in, or remove the row.", row.place)
        if (cap or 0) < 0:
            raise Mistake(f"The cap `{_cell(row, 'cap')}` is below 0.", "Write 0 to allow nothing.", row.place)
        id, line = _cell(row, "rule"), row.place.line
        cities, grades = _names(_cell(row, "city")), _names(_cell(row, "grade"))
        rules.append(Rule(id or str(line), _cell(row, "category"), cities, grades, cap, per, path.name, line))
    return rules


def _days(rows: list[Row]) -> list[str | None]:
    """A date that stays unclear is left out, which can only make more invoices match."""
    if rows and "date" in rows[0].values:
        with contextlib.suppress(Mistake):
            days = Column("date", {"format": "date"}, Habits(UTC), shown=False).read(rows)
            return [str(day) if day else None for day in days]
    readings = ({str(each.date()) for each in spellings.moments(_cell(row, "date")).values()} for row in rows)
    return [each.pop() if len(each) == 1 else None for each in readings]


@functools.lru_cache(maxsize=2)
def _earlier(path: Path, _changed: int) -> Earlier:
    rows = _rows(path, _CLAIMED, "number")
    listed: dict[str, list[tuple[int, str | None, Decimal | None, str | None]]] = {}
    for row, day, total in zip(rows, _days(rows), _amounts(rows, "total"), strict=True):
        written = _cell(row, "number")
        number = spellings.identifier(written)
        # A spreadsheet keeps 15 digits of a number.
        if number is None or (len(number) > 15 and (number != written or isinstance(row.values["number"], Decimal))):
            mend = "Format the column as text, and export the numbers again."
            raise Mistake(f"A spreadsheet has rounded the invoice number {written}.", mend, row.place)
        if key := number_key(number):
            listed.setdefault(key, []).append((row.place.line, day, total, _cell(row, "seller") or None))
    return listed


@contextlib.contextmanager
def _as_a_failure() -> Iterator[None]:
    try:
        yield
    except (Mistake, OSError) as error:
        raise ToolError(Code.BAD_OUTPUT, f"{getattr(error, 'place', '')} {error}") from error


def rules(folder: Path | None, name: str | None) -> list[Rule]:
    with _as_a_failure():
        return _rules(folder / name, (folder / name).stat().st_mtime_ns) if folder and name else []


def earlier(folder: Path | None, name: str | None) -> Earlier:
    with _as_a_failure():
        return _earlier(folder / name, (folder / name).stat().st_mtime_ns) if folder and name else {}


def check(folder: Path, problems: Problems) -> None:
    at = Source.read(folder / "sayso.yaml", Problems())["settings"]["expense"]
    if at.data is None:
        return
    try:
        chosen = settings.parse(at.data)
    except msgspec.ValidationError as error:
        problems.add(at.place, f"{error}.", "docs/agents/expense.md lists the settings.")
        return
    for kind in set(chosen.to_controller) - KINDS.keys():
        problems.add(at["to_controller"].place, f"There is no finding `{kind}`.", choose(kind, KINDS))
    for field, read in (("policy", _rules), ("claimed_before", _earlier)):
        with problems.at(at[field].place):
            if (name := getattr(chosen, field)) and "${" not in name:
                if not (folder / name).is_file():
                    raise Mistake(f"There is no file {name}.", "Give its path from the workspace's folder.")
                read(folder / name, (folder / name).stat().st_mtime_ns)
