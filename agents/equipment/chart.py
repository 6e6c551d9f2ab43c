"""A picture of a machine's signals, with limits and alarms marked, that can be read on a phone."""

import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, tzinfo

import numpy as np

from . import chart_letters as letters
from .chart_sheet import COLUMNS, Marked, Sheet
from .faults_facts import Limit
from .signals import Floats, Series

MOST_PANELS = 4
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_TICKS = (
    *(1, 2, 5, 10, 15, 30),
    *(each * _MINUTE for each in (1, 2, 5, 10, 15, 30)),
    *(each * _HOUR for each in (1, 2, 3, 6, 12)),
    *(each * _DAY for each in (1, 2, 4, 7, 14, 21)),
)
_WORDS = {
    "en": {"fault": "fault", "warning": "warning", "limit": "limit", "good": "good shift", "none": "no readings"},
    "zh": {"fault": "故障", "warning": "警告", "limit": "限值", "good": "正常班次", "none": "没有读数"},
}
# Matplotlib's settings belong to the whole process, and it opens and keeps its fonts once for each thread.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="chart")


def draw(
    series: Sequence[Series],
    since: datetime,
    until: datetime,
    *,
    title: str = "",
    language: str = "en",
    limits: Sequence[Limit] = (),
    alarms: Sequence[Marked] = (),
    good: Sequence[Series] = (),
    good_since: datetime | None = None,
) -> bytes:
    """A PNG with a panel for each of the first four signals. Times are in the zone of `since`.

    `good` are the same signals on a good shift, which is laid over the period with `good_since` at its start.
    """
    import matplotlib.style
    from PIL import Image

    shown = series[:MOST_PANELS] or [Series.of("", [], [])]
    start = since.timestamp()
    span = max(until.timestamp() - start, 1)
    inside = [alarm for alarm in alarms if since <= alarm.at <= until]
    pairs = {each.name: each for each in good} if good_since else {}

    @matplotlib.style.context(["default", {"text.parse_math": False, "axes.unicode_minus": False}])
    def paint() -> Image.Image:
        words = _WORDS["zh" if language.startswith("zh") and letters.has("".join(_WORDS["zh"].values())) else "en"]
        sheet = Sheet(len(shown), words, start, span, _ticks(start, span, since.tzinfo or UTC), inside)
        sheet.head(title, _period(since, until.astimezone(since.tzinfo)))
        for index, each in enumerate(shown):
            other = None
            if good_since and each.name in pairs:
                other = _trace(pairs[each.name], good_since.timestamp(), span)
            own = sorted({limit.value for limit in limits if limit.signal == each.name})
            sheet.panel(index, each, _trace(each, start, span), other, own)
        return Image.fromarray(sheet.finish()).convert("RGB")

    _THREAD.submit(paint).result().save(png := io.BytesIO(), "PNG", compress_level=2)
    return png.getvalue()


def _trace(series: Series, start: float, span: float) -> tuple[Floats, Floats]:
    """Seconds into the period, and values, with NaN at each gap. Of many readings, each column keeps its extremes."""
    first, last = series.latest([start, start + span])
    at, values = series.at[max(first, 0) : last + 1] - start, series.values[max(first, 0) : last + 1]
    if len(at) and at[0] < -series.reach:
        at, values = at[1:], values[1:]
    longest = series.reach
    if len(at) > 4 * COLUMNS:
        starts = np.flatnonzero(np.diff(at * COLUMNS // span, prepend=-np.inf))
        ends = np.append(starts[1:], len(at)) - 1
        low, high = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
        rising, middle = values[starts] <= values[ends], (at[starts] + at[ends]) / 2
        swing = np.where(rising, low, high), np.where(rising, high, low)
        at = np.column_stack([at[starts], middle, middle, at[ends]]).ravel()
        values = np.column_stack([values[starts], *swing, values[ends]]).ravel()
        longest = max(longest, span / COLUMNS / 2)
    # A logger that writes only changes pauses while the value stands, and a slope there would be made up.
    pauses = np.flatnonzero(np.diff(at) > min(2 * series.pace or longest, longest)) + 1
    held = np.where(at[pauses] - at[pauses - 1] > longest, np.nan, values[pauses - 1])
    return np.insert(at, pauses, at[pauses]), np.insert(values, pauses, held)


def _ticks(start: float, span: float, zone: tzinfo) -> dict[float, str]:
    """At round times on the wall clock, with the date at midnight."""
    step = next((each for each in _TICKS if span / each <= (4 if each < _MINUTE else 5)), None)
    opening = datetime.fromtimestamp(start, zone)
    if step is None:
        first, apart = opening.year * 12 + opening.month, int(span / _DAY // 120) + 1
        months = (datetime(n // 12, n % 12 + 1, 1, tzinfo=zone) for n in range(first, first + 4 * apart, apart))
        return {at.timestamp() - start: f"{at:%Y-%m}" for at in months if at.timestamp() - start <= span}
    midnight = opening.replace(hour=0, minute=0, second=0, microsecond=0)
    passed = int((opening - midnight).total_seconds() // step)
    ticks = {}
    for number in range(passed, passed + 8):
        at = datetime.fromtimestamp((midnight + timedelta(seconds=number * step)).timestamp(), zone)
        dated = step >= _DAY or (at.hour, at.minute, at.second) == (0, 0, 0)
        form = "%m-%d" if dated else "%H:%M:%S" if step < _MINUTE else "%H:%M"
        if 0 <= at.timestamp() - start <= span:
            ticks[at.timestamp() - start] = at.strftime(form)
    return ticks


def _period(since: datetime, until: datetime) -> str:
    form = "%H:%M" if since.date() == until.date() else "%m-%d %H:%M" if since.year == until.year else "%Y-%m-%d %H:%M"
    return f"{since:%Y-%m-%d %H:%M} – {until:{form}}"
