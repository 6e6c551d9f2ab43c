"""Everything that a number, a date or a yes could mean, as people write them. Nothing here chooses."""

import contextlib
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

MARKS = (".", ",")
ORDERS = ("dmy", "mdy", "ymd")

_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord(dash): ord("-") for dash in "−–—"}
_BLANKS = {"", "-", "--", "n/a", "na", "nan", "null", "none", "\\n", "无"}
_FAILURES = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
_YES = {"true", "yes", "y", "t", "1", "1.0", "on", "x", "✓", "是", "真", "wahr", "ja", "vrai", "oui"}
_NO = {"false", "no", "n", "f", "0", "0.0", "off", "否", "假", "falsch", "nein", "faux", "non"}
_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥￥₹₩]|元|\b[A-Z]{3}\b")
_NUMBERS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{other} '’])(\d{{2,3}}(?P=gap))*\d{{3}})"
        rf"(?:\{mark}(?P<part>\d*))?(?P<power>[eE][+-]?\d{{1,2}})?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_MONTHS = "january february march april may june july august september october november december"
_CLOCK = re.compile(
    r"(?P<day>.+?)[ ,t]+(?P<before>上午|下午)? ?(?P<hour>\d\d?):(?P<rest>\d\d(:\d\d([.,]\d+)?)?)"
    r" ?(?P<after>[ap]m)? ?(?P<zone>z|utc|gmt|[+-]\d\d(:?\d\d)?)?"
)
# A spreadsheet's count of days, from 1982 to 2064.
_SERIAL = re.compile(r"[345]\d{4}([.,]\d+)?")
_DAY_ZERO = datetime.fromisoformat("1899-12-30")
_FORMATTED = re.compile(r"\d{4,}[.,]0+|[1-9]\d{0,2}([,. '’])(\d{3}\1)+\d{3}|\d([.,]\d+)?[eE]\+\d\d?", re.ASCII)


def plain(text: str) -> str:
    """With ASCII for full-width forms and dashes, and one ordinary space for any run of spaces."""
    return " ".join(text.translate(_PLAIN).split())


def is_blank(text: str) -> bool:
    """A formula that failed has no value either."""
    return text.lower() in _BLANKS or text in _FAILURES


def truth(text: str) -> bool | None:
    return True if text.lower() in _YES else False if text.lower() in _NO else None


def currency(text: str) -> str | None:
    return match[0] if (match := _CURRENCY.search(text)) else None


def numbers(text: str) -> dict[str, Decimal]:
    """By decimal mark."""
    text = _CURRENCY.sub("", text, count=1).strip()
    text, percent = text.removesuffix("%").strip(), text.endswith("%")
    negative = re.fullmatch(r"-(.*)|(.*)-|\((.*)\)", text)
    digits = ("".join(negative.groups("")) if negative else text.removeprefix("+")).strip()
    found = {}
    for mark, pattern in _NUMBERS.items():
        if (match := pattern.fullmatch(digits)) and (match["whole"] or match["part"]):
            whole = re.sub(r"\D", "", match["whole"])
            number = Decimal(f"{'-' if negative else ''}{whole or 0}.{match['part'] or ''}{match['power'] or ''}")
            found[mark] = number.scaleb(-2) if percent else number
    return found


def identifier(text: str) -> str | None:
    """An id, as it was before a spreadsheet took it for a number. None if that has cost it digits."""
    if not _FORMATTED.fullmatch(written := plain(text)):
        return written if written.isdigit() else text
    number = next(iter(numbers(written).values()), None)
    if number is None or number != int(number):
        return text
    return None if int(number.as_tuple().exponent) > 0 else str(int(number))


def serial(text: str) -> datetime | None:
    """Only where a date is expected is such a number one."""
    if not _SERIAL.fullmatch(text):
        return None
    return _DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))


def moments(text: str) -> dict[str, datetime]:
    """By the order of day, month and year. A day with no time is its midnight."""
    with contextlib.suppress(ValueError):
        # Eight bare digits are as likely to be 01022024 as 20240102.
        if not text.isdigit() or text.startswith(("19", "20")):
            return dict.fromkeys(ORDERS, datetime.fromisoformat(text))
    day, clock = text.lower(), time()
    if match := _CLOCK.fullmatch(day):
        day, hour, half = match["day"], int(match["hour"]), match["before"] or match["after"]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half in ("pm", "下午") else 0)
        try:
            clock = time.fromisoformat(f"{hour:02}:{match['rest']}{re.sub('z|utc|gmt', 'Z', match['zone'] or '')}")
        except ValueError:
            return {}
    return {order: datetime.combine(each, clock) for order, each in _days(day).items()}


def _days(text: str) -> dict[str, date]:
    text = re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b", "", text)
    parts = re.findall(r"[^\s/.,年月日-]+", text)
    if len(parts) != 3:
        return {}
    found = {order: day for order in ORDERS if (day := _day(*(parts[order.index(letter)] for letter in "ymd")))}
    if "年" in text or len(parts[0]) == 4:
        return dict.fromkeys(ORDERS, found["ymd"]) if "ymd" in found else {}
    if any(part.isalpha() for part in parts):
        # With the month in words, only 27-Jan-13 could be read two ways, and spreadsheets write it day first.
        return dict.fromkeys(ORDERS, next(iter(found.values()))) if found else {}
    return found


def _day(year: str, month: str, day: str) -> date | None:
    named = (number for number, name in enumerate(_MONTHS.split(), 1) if month[2:] and name.startswith(month))
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    try:
        century = 0 if year[2:] else 2000 if int(year) < 69 else 1900
        return date(century + int(year), next(named, None) or int(month), int(day))
    except (ValueError, OverflowError):
        return None
