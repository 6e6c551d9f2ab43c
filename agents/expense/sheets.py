"""Finance's two spreadsheets: the policy, and what was claimed before. Each is read again when it changes."""

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from sayso.tools import Code, ToolError
from sayso.tools.files import spellings
from sayso.tools.files.problems import Mistake, Place, Problems, choose
from sayso.tools.files.source import Source
from sayso.tools.files.table import Row, read_table

from . import settings
from .findings import KINDS
from .likeness import number_key

Per: TypeAlias = Literal["receipt", "night", "day"]
Earlier: TypeAlias = Mapping[str, list[tuple[int, str | None, Decimal | None, str | None]]]
"""By number: the line, date, total and seller."""

_HEADINGS = {
    "rule": ("rule", "条款", "规则", "编号"),
    "category": ("category", "类别", "费用类别", "费用类型"),
    "cap": ("cap", "limit", "上限", "标准", "限额"),
    "city": ("city", "cities", "城市"),
    "grade": ("grade", "grades", "职级", "级别"),
    "per": ("per", "单位"),
    "number": ("number", "invoice_number", "invoice_no", "invoice_no.", "invoice", "发票号码", "发票号", "票号"),
    "date": ("date", "invoice_date", "开票日期", "日期"),
    "total": ("total", "价税合计"),
    "seller": ("seller", "supplier", "vendor", "销售方", "销售方名称"),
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


def _rows(path: Path, *needed: str) -> list[Row]:
    """Each heading may be in English or Chinese."""
    mistakes = []
    for heading in _HEADINGS[needed[0]]:
        try:
            rows = read_table(path, [heading])
        except Mistake as mistake:
            mistakes.append(mistake)
            continue
        for name in needed if rows else ():
            if rows[0].values.keys().isdisjoint(_HEADINGS[name]):
                raise Mistake(f"There is no column `{name}`.", "Add it.", Place(path))
        return rows
    raise next((each for each in mistakes if "column" not in each.text or "This row" in each.text), mistakes[0])


def _cell(row: Row, name: str) -> str:
    cells = row.cells
    return spellings.plain(
        next((cells[heading] for heading in _HEADINGS[name] if heading in cells), "").replace("\n", ";")
    )


def _amounts(rows: list[Row], name: str) -> Iterator[Decimal | None]:
    """No amount has three decimals, so 1,200 and 1.200 are both twelve hundred."""
    for row in rows:
        exact = next(
            (cell for heading in _HEADINGS[name] if isinstance(cell := row.values.get(heading), Decimal)), None
        )
        text = _cell(row, name)
        if exact is None and text.casefold() not in _NO_AMOUNT and not spellings.numbers(text):
            raise Mistake(f"`{text}` is not an amount.", "Write a number, or leave it empty.", row.place)
        pick = min if re.search(r"\dE[+-]?\d", text, re.IGNORECASE) else max  # 1.000E+03 groups no thousands.
        yield pick(spellings.numbers(text).values(), default=None) if exact is None else exact


def _names(cell: str) -> list[str]:
    return [name for each in re.split(r"[,;/、|]", cell) if (name := each.strip()).casefold() not in _ANY]


@functools.lru_cache(maxsize=2)
def _rules(path: Path, _changed: int) -> list[Rule]:
    rows, rules = _rows(path, "category", "cap"), []
    for row, cap in zip(rows, _amounts(rows, "cap"), strict=True):
        per = next((per for per, words in _PER.items() if re.search(words, _cell(row, "per").casefold())), None)
        if per is None or not _cell(row, "category") or (cap or 0) < 0:
            mend = "Give it a category, a cap of 0 or more, and `per` as receipt, night or day."
            raise Mistake("This rule cannot be read.", mend, row.place)
        id, line = _cell(row, "rule"), row.place.line
        cities, grades = _names(_cell(row, "city")), _names(_cell(row, "grade"))
        rules.append(Rule(id or str(line), _cell(row, "category"), cities, grades, cap, per, path.name, line))
    return rules


@functools.lru_cache(maxsize=2)
def _earlier(path: Path, _changed: int) -> Earlier:
    rows = _rows(path, "number")
    listed: dict[str, list[tuple[int, str | None, Decimal | None, str | None]]] = {}
    for row, total in zip(rows, _amounts(rows, "total"), strict=True):
        number = _cell(row, "number")
        cut = len(number) > 15 and any(isinstance(row.values.get(each), Decimal) for each in _HEADINGS["number"])
        if cut or re.fullmatch(r"\d[.,]\d+E\+\d+", number, re.IGNORECASE):
            mend = "Format the column as text, and export the numbers again."
            raise Mistake(f"A spreadsheet has rounded the invoice number {number}.", mend, row.place)
        # A date that can be read in two ways is left out, which can only make more invoices match.
        days = {each.date().isoformat() for each in spellings.moments(_cell(row, "date")).values()}
        if key := number_key(number):
            day = days.pop() if len(days) == 1 else None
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
