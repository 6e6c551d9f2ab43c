"""The workspace's fault table, read from faults.csv or a workbook."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

from rapidfuzz.distance import OSA

from sayso.tools.files.problems import Mistake, Place, Problem, Problems
from sayso.tools.files.table import Row, read_table, repeated, twice

from .faults_facts import code_key
from .faults_grammar import parse

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_HEADINGS = {
    "code": "alarm_code fault_code 代码 报警代码 故障代码",
    "machine": "machines device 设备",
    "meaning": "含义",
    "when": "condition conditions 条件",
    "manual": "manual_page page 手册 手册页码",
    "cause": "causes 原因",
    "evidence": "依据",
    "against": "反证",
    "checks": "check 检查",
    "parts": "part 备件",
}
_COLUMNS = {heading: column for column, others in _HEADINGS.items() for heading in (column, *others.split())}
_WORDED = ("meaning", "manual", "cause", "checks")
_BLANKS = re.compile(r"(?:[^\S\n]|[\x00-\x08\u200b\ufeff])+")
_LANGUAGES = {"en": "en", "英文": "en", "zh": "zh", "cn": "zh", "中文": "zh"}
_IN_LANGUAGE = re.compile(rf"(.+?)[_(]+({'|'.join(_LANGUAGES)})\)?")

Wording = dict[str, str]
"""By language. A column that names none is under the empty key."""


@dataclass
class Line:
    """A row that names a cause."""

    cause: Wording
    evidence: list[str]
    against: list[str]
    checks: Wording
    parts: list[str]


@dataclass
class Entry:
    place: Place
    code: str
    machines: tuple[str, ...]
    """Patterns. With none, it is for every machine."""
    meaning: Wording = field(default_factory=dict)
    when: Wording = field(default_factory=dict)
    manual: Wording = field(default_factory=dict)
    checks: list[Wording] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def fit(self, device: str | None) -> int:
        """0 if it is not for that machine. Otherwise, the more closely it names the machine the higher."""
        if not self.machines:
            return 1
        name = (device or "").upper()
        fitting = (each for each in self.machines if device and (each == name or fnmatchcase(name, each)))
        return max((2 + len(re.sub(r"[*?]", "", each)) + (each == name) for each in fitting), default=0)


@dataclass
class Table:
    entries: dict[str, list[Entry]] = field(default_factory=dict)
    """By `code_key`."""
    problems: list[Problem] = field(default_factory=list)


def load(folder: Path) -> Table:
    """Empty if the workspace has none. It is read again when the file has changed."""
    files = sorted(path for path in folder.glob("[Ff][Aa]*") if path.stem.lower() == "faults")
    files = [path for path in files if path.suffix.lower() in _SUFFIXES]
    if len(files) > 1:
        return Table(problems=[Problem(Place(files[1]), f"There is also {files[0].name}.", "Keep one of the two.")])
    if not files:
        return Table()
    status = files[0].stat()
    return _read(files[0], (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=4)
def _read(path: Path, version: tuple[int, ...]) -> Table:
    problems, rows = Problems(), list[Row]()
    with problems.at(Place(path)):
        rows = read_table(path, ["code"], aliases={"code": _HEADINGS["code"].split()})
    columns = _columns(rows[0], problems) if rows else {}
    entries: dict[tuple[str, tuple[str, ...]], Entry] = {}
    entry = None
    for row in rows if not problems.found else ():
        cells: dict[str, Wording] = {column: {} for column in _HEADINGS}
        for heading, written in row.cells.items():
            text = _BLANKS.sub(" ", written).strip()
            if heading in columns and text not in ("", "-", "—", "/"):
                cells[columns[heading][0]][columns[heading][1]] = text
        code, machines = cells["code"].get(""), tuple(sorted(_split(cells["machine"], ";；,，、\n", upper=True)))
        with problems.at(row.place):
            if code or (entry and machines):
                code = code or (entry.code if entry else "")
                entry = entries.setdefault((code_key(code), machines), Entry(row.place, code, machines))
            if entry:
                _add(entry, cells, row.place, problems)
            elif any(cells.values()):
                raise Mistake("This row has no code, and no row above it has one.", "Fill in its code.")
    table = Table()
    for (key, _), entry in entries.items():
        table.entries.setdefault(key, []).append(entry)
    for own in table.entries.values():
        _complete(own, problems)
    table.problems = sorted(problems.found)
    return table


def _complete(own: list[Entry], problems: Problems) -> None:
    """A machine's entry with no meaning of its own is the same fault, and takes its blanks from the general entry."""
    general = next((entry for entry in own if not entry.machines), Entry(own[0].place, "", ()))
    meaning = general.meaning or next((entry.meaning for entry in own if entry.meaning), {})
    if not meaning:
        problems.add(own[0].place, f"{own[0].code} has no meaning.", "Fill in `meaning`.")
    for index, entry in enumerate(own):
        if not entry.meaning:
            for column in ("when", "manual", "checks", "parts", "lines"):
                setattr(entry, column, getattr(entry, column) or getattr(general, column))
        entry.meaning = entry.meaning or meaning
        for other in own[:index]:
            if shared := set(other.machines) & set(entry.machines):
                text = f"{entry.code} for {min(shared)} is also in row {other.place.line}."
                problems.add(entry.place, text, "Name each machine in one of them.")


def _columns(row: Row, problems: Problems) -> dict[str, tuple[str, str]]:
    """Each heading's column and language. Other columns are the engineer's own, unless they look misspelt."""
    columns: dict[str, tuple[str, str]] = {}
    header = Place(row.place.file, max(row.place.line - 1, 1))
    problems.note((twice(name, header) for name in repeated([row]) if _heading(name)[0] in _COLUMNS), header)
    named = {heading: _heading(heading) for heading in row.values}
    present = {(_COLUMNS.get(name), language) for name, language in named.values()}
    for heading, (name, language) in named.items():
        if (column := _COLUMNS.get(name)) is None:
            for other in (each for each in _HEADINGS if (each, language) not in present):
                if OSA.distance(name, other) <= 1 + len(other) // 7:
                    mend = f"Did you mean `{other}`? If not, give it a name less like that."
                    problems.add(header, f"There is no such column as `{heading}`.", mend)
        elif language and column not in _WORDED:
            problems.add(header, f"`{column}` is the same in every language.", f"Rename `{heading}` to `{column}`.")
        elif (column, language) in columns.values():
            problems.add(header, f"`{heading}` is a second column for `{column}`.", "Keep one of the two.")
        else:
            columns[heading] = column, language
    if all(column != "meaning" for column, _ in columns.values()) and not problems.found:
        problems.add(header, "There is no column `meaning`.", "Add it.")
    return columns


def _heading(heading: str) -> tuple[str, str]:
    match = _IN_LANGUAGE.fullmatch(heading)
    return (match[1], _LANGUAGES[match[2]]) if match else (heading, "")


def _add(entry: Entry, cells: dict[str, Wording], place: Place, problems: Problems) -> None:
    conditions = {column: _split(cells[column], ";；\n") for column in ("when", "evidence", "against")}
    for column, written in conditions.items():
        for each in written:
            try:
                parse(each)
            except Mistake as mistake:
                problems.add(place, f"Column `{column}`: {mistake.text}", mistake.mend)
    when = conditions["when"]
    cells["when"] = {"": " and ".join(f"({each})" for each in when) if when[1:] else when[0]} if when else {}
    for column, known in (("meaning", entry.meaning), ("when", entry.when), ("manual", entry.manual)):
        for language, text in cells[column].items():
            if (earlier := known.setdefault(language, text)) == text:
                continue
            if column != "manual":
                raise Mistake(
                    f"{entry.code} already has another `{column}`, from row {entry.place.line} on.",
                    "Leave this cell empty, or give the row its own code or machine.",
                )
            if text not in earlier.split("; "):
                known[language] = f"{earlier}; {text}"
    if when[1:] and not problems.found:
        parse(entry.when[""])
    parts = _split(cells["parts"], ";；、\n")
    if cells["cause"]:
        entry.lines.append(Line(cells["cause"], conditions["evidence"], conditions["against"], cells["checks"], parts))
    elif conditions["evidence"] or conditions["against"]:
        raise Mistake("This row has evidence, but no cause that it is for or against.", "Fill in `cause`.")
    else:
        entry.checks += [cells["checks"]] if cells["checks"] else []
        entry.parts += parts


def _split(cell: Wording, separators: str, upper: bool = False) -> list[str]:
    text = cell.get("", "")
    return [each.strip() for each in re.split(f"[{separators}]", text.upper() if upper else text) if each.strip()]
