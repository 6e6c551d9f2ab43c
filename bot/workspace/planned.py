"""The table of planned work, during which a subject's events are not announced."""

import fnmatch
import re
from datetime import datetime, time, timedelta, tzinfo
from pathlib import Path

from msgspec import Struct

from sayso.tools import schema
from sayso.tools.files.columns import read_spans
from sayso.tools.files.problems import Mistake
from sayso.tools.files.table import Row, column_name, read_table


class Stretch(Struct, frozen=True):
    subject: str
    """It may have wildcards, and is in lower case."""
    since: float
    until: float

    def covers(self, subject: str, at: float) -> bool:
        return self.since <= at < self.until and fnmatch.fnmatchcase(subject.casefold(), self.subject)


class PlannedWork:
    def __init__(self, path: Path, about: str, zone: tzinfo) -> None:
        self.path = path
        self._about = column_name(about)
        self._zone = zone
        self._read: tuple[tuple[int, int], list[Stretch]] | None = None

    def stretches(self) -> list[Stretch]:
        """As the file is now, since work is planned while the bot runs. Raises Mistake."""
        try:
            stat = self.path.stat()
        except OSError as error:
            raise Mistake(f"Cannot read {self.path.name}: {error.strerror}.", "Check its path.") from None
        stamp = (stat.st_mtime_ns, stat.st_size)
        if self._read is None or self._read[0] != stamp:
            self._read = (stamp, self._parse(read_table(self.path, (self._about, "from", "to"))))
        return self._read[1]

    def _parse(self, rows: list[Row]) -> list[Stretch]:
        starts, ends = read_spans(rows, ("from", "to"), schema.TIME, self._zone)
        found = []
        for row, since, until in zip(rows, starts, ends, strict=True):
            subjects = [each.strip(" #").casefold() for each in re.split(r"[,;，；、]", row.cells[self._about])]
            if not (isinstance(since, datetime) and isinstance(until, datetime) and any(subjects)):
                mend = f"Fill in `{self._about}`, `from` and `to`. `*` stands for all."
                raise Mistake("This planned work has no subject, no start or no end.", mend, row.place)
            if until.time() == time() and not re.search("[:：]", row.cells["to"]):
                until += timedelta(days=1)
            if until <= since:
                raise Mistake("This planned work ends before it starts.", "Check its two times.", row.place)
            found += [Stretch(each, since.timestamp(), until.timestamp()) for each in subjects if each]
        return found
