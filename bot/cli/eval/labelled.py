"""What the eval commands share: labelled rows in, figures out."""

import json
import re
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from sayso.bot.cli.launch import fail
from sayso.tools.files.problems import Mistake
from sayso.tools.files.text import read_text

_Row = TypeVar("_Row")


def read(file: Path, kind: type[_Row], example: str) -> list[_Row]:
    try:
        lines = re.split(r"\r\n?|\n", read_text(file))
    except Mistake as mistake:
        fail(f"{file} could not be read. {mistake}")
    rows = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                rows.append(msgspec.json.decode(line, type=kind))
            except msgspec.DecodeError as error:
                fail(f"{file}:{number}: {error}. Write each line as {example}.")
    return rows or fail(f"{file} has no rows.")


def fractions(shares: Mapping[str, Sequence[bool]]) -> dict[str, float | None]:
    return {name: round(statistics.fmean(marks), 4) if marks else None for name, marks in shares.items()}


def p95_ms(seconds: Sequence[float]) -> float:
    return round(1000 * sorted(seconds)[int(0.95 * len(seconds))], 2)


def show(figures: Mapping[str, object], as_json: bool) -> None:
    width = max(map(len, figures)) + 2
    table = "\n".join(f"{name:{width}}{'-' if value is None else value}" for name, value in figures.items())
    print(json.dumps(figures) if as_json else table)
