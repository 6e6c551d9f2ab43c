"""Two phrases read as the ends of one stretch, each lending the other what it leaves out."""

from datetime import timedelta

from sayso.agents.parser.periods.almanac import DAY, HOUR, Almanac, Stretch
from sayso.agents.parser.periods.when import When

_FIXED = {"year", "years", "quarters", "months", "weeks", "days", "lean", "now", "away", "reach", "within"}
OF_DAY = {"minutes", "twelve", "part", "shift"}
_INSTANT = timedelta(microseconds=1)


def resolve_range(almanac: Almanac, first: When, last: When, *, ahead: bool) -> Stretch:
    first, last = _ordered_like(first, last), _ordered_like(last, first)
    if _firmness(last) > _firmness(first):
        end = almanac.resolve(last, ahead=ahead)
        start = almanac.resolve(first, ahead=False, anchor=(end.since if "minutes" in last else end.until) - _INSTANT)
    else:
        start = almanac.resolve(first, ahead=ahead)
        end = almanac.resolve(last, ahead=True, anchor=start.since)
    until = end.since if "minutes" in last or ("away" in last and end.until == almanac.now) else end.until
    # An end that is found only by going almost all the way round, as in "10 to 5 January", was a slip.
    length, keys = until - start.since, min(first, last, key=_firmness).keys()
    if not _FIXED.isdisjoint(keys):
        wrapped = False
    elif keys <= OF_DAY:
        wrapped = 20 * HOUR < length < DAY
    elif "day" in keys:
        wrapped = first.get("day", 0) > last.get("day", 31) and length > (300 if "month" in keys else 14) * DAY
    else:
        wrapped = False
    return Stretch(
        start.since, until, start.doubt or end.doubt or ("backwards" if wrapped or length <= 0 * DAY else None)
    )


def _firmness(when: When) -> int:
    return 4 if not _FIXED.isdisjoint(when) else 3 if "month" in when else 1 if when.keys() <= OF_DAY else 2


def _ordered_like(when: When, other: When) -> When:
    """In "1/5 to 1/20" the second date shows that the month comes first."""
    if not when.get("swappable") or "day_first" not in other:
        return when
    settled: When = when | {"swappable": False}
    return settled | {"month": when["day"], "day": when["month"]} if other["day_first"] else settled
