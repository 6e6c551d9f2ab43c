"""Values as a person reads them, in their language and the workspace's time zone."""

import functools
from collections.abc import Sequence
from datetime import date as Date
from datetime import datetime, timedelta, tzinfo
from datetime import time as Time
from decimal import Decimal

import babel
import babel.dates
import babel.lists
import babel.numbers
import babel.units
from msgspec import Struct

from sayso.core.json import Json

_WORDS = {
    "en": {
        "null": "unknown",
        "true": "yes",
        "false": "no",
        "yesterday": "{time} yesterday",
        "on": "{time} on {date}",
    },
    "zh": {"null": "未知", "true": "是", "false": "否", "yesterday": "昨天{time}", "on": "{date}{time}"},
}
# The largest unit that still gives a count of two or more.
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


@functools.cache
def _locale(language: str) -> babel.Locale:
    return babel.Locale.parse({"en": "en_GB"}.get(language, language))


def is_language(language: str) -> bool:
    try:
        _locale(language)
    except (ValueError, babel.UnknownLocaleError):
        return False
    return True


class Voice(Struct, frozen=True):
    language: str
    now: float
    zone: tzinfo

    def text(self, value: Json) -> str:
        if isinstance(value, str):
            return value
        if type(value) is int:
            return str(value)
        if value is None or isinstance(value, bool):
            return self._word("null" if value is None else str(value).lower())
        if isinstance(value, float):
            return format(Decimal(repr(value)).normalize(), "f")
        if isinstance(value, dict):
            return ", ".join([f"{name} {self.text(part)}" for name, part in value.items()])
        return self.join(value) if isinstance(value, list | tuple) else str(value)

    def join(self, values: Sequence[Json], separator: str | None = None) -> str:
        if len(values) < 2:
            return self.text(values[0]) if values else ""
        texts = [self.text(value) for value in values]
        if separator is None:
            return babel.lists.format_list(texts, locale=_locale(self.language))
        return separator.join(texts)

    def time(self, moment: str) -> str:
        """The time of day, with as much of the date as it takes to be unambiguous."""
        at = datetime.fromisoformat(moment).astimezone(self.zone)
        time, days = at.time().isoformat("minutes"), self._today().toordinal() - at.toordinal()
        if days == 0:
            return time
        return self._word("yesterday" if days == 1 else "on").format(time=time, date=self.date(moment))

    def date(self, moment: str) -> str:
        at = datetime.fromisoformat(moment)
        day = at.astimezone(self.zone).date() if at.tzinfo else at.date()
        skeleton = "MMMd" if day.year == self._today().year else "yMMMd"
        return babel.dates.format_skeleton(skeleton, day, locale=_locale(self.language))

    def period(self, since: str, until: str) -> str:
        """`until` is exclusive, so whole days end on the day before it."""
        start, end = (datetime.fromisoformat(each).astimezone(self.zone) for each in (since, until))
        if start.time() == end.time() == Time.min and start < end:
            return " – ".join(dict.fromkeys((self.date(since), self.date((end - timedelta(days=1)).isoformat()))))
        last = "–" if start.date() == end.date() else f" – {self.date(until)} "
        return f"{self.date(since)} {start:%H:%M}{last}{end:%H:%M}"

    def duration(self, seconds: float) -> str:
        unit, size = next(((unit, size) for unit, size in _UNITS if seconds >= 2 * size), ("second", 1))
        return babel.units.format_unit(round(seconds / size), f"duration-{unit}", locale=_locale(self.language))

    def money(self, amount: str | float, currency: str) -> str:
        # The currency's usual places are a least, so that nothing is ever rounded away.
        locale = _locale(self.language)
        return babel.numbers.format_currency(Decimal(str(amount)), currency, locale=locale, decimal_quantization=False)

    def _today(self) -> Date:
        return datetime.fromtimestamp(self.now, self.zone).date()

    def _word(self, name: str) -> str:
        return _WORDS.get(self.language, _WORDS["en"])[name]
