"""Everything that a number, a date or a yes could mean, as people write them. Nothing here chooses."""

import re
from collections.abc import Callable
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
_LONGEST = 80
_MONTHS = "january february march april may june july august september october november december"
_CLOCK = re.compile(
    r"(?P<day>.+?)[ ,t_]+(?P<before>上午|下午)? ?(?P<hour>\d\d?):(?P<rest>\d\d(:\d\d([.,:]\d+)?)?)"
    r" ?(?P<after>[ap]m|上午|下午)? ?(?P<zone>z|utc|gmt)?(?:(?P<sign>[+-])(?P<ahead>\d\d?):?(?P<minutes>\d\d)?)?"
)
# Other spellings of a time, each with how `_CLOCK` would have it.
_RESPELT: dict[re.Pattern[str], Callable[[re.Match[str]], str]] = {
    re.compile(r"^(.{6,}[ t])(\d\d?)\.(\d\d)(?:\.(\d\d))?$"): lambda m: f"{m[1]}{m[2]}:{m[3]}:{m[4] or '00'}",
    re.compile(r" ?([上下]午)? ?(\d\d?)[时点](?:(\d\d?)分?(?:(\d\d?)秒)?)?$"): (
        lambda m: f" {m[1] or ''}{m[2]}:{m[3] or 0:0>2}:{m[4] or 0:0>2}"
    ),
    re.compile(r"\(?(星期|周)[一二三四五六日天]\)?|(?<=日)(?=[上下]午|\d\d?:)"): lambda m: " ",
    re.compile(r"^(\d\d?:[\d:.]+(?: ?[ap]m)?),? (.+)"): lambda m: f"{m[2]} {m[1]}",
    re.compile(r"^([a-z]{3} [a-z]{3} \d\d?) ([\d:]{8}) (\d{4})$"): lambda m: f"{m[1]} {m[3]} {m[2]}",
    re.compile(r"^((?:19|20)\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)?$"): (
        lambda m: f"{m[1]}-{m[2]}-{m[3]} {m[4]}:{m[5]}:{m[6] or '00'}"
    ),
}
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
    written = plain(text)
    if len(written) > _LONGEST or not _FORMATTED.fullmatch(written):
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
    if len(text) > _LONGEST:
        return {}
    # Eight bare digits are as likely to be 01022024 as 20240102.
    if (not text.isdigit() or (len(text) == 8 and text.startswith(("19", "20")))) and (at := iso(text)):
        return dict.fromkeys(ORDERS, at)
    day, clock, later = text.lower(), time(), timedelta()
    for form, respelt in _RESPELT.items():
        day = form.sub(respelt, day)
    if match := _CLOCK.fullmatch(day):
        day, hour, half = match["day"], int(match["hour"]), match["before"] or match["after"]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half in ("pm", "下午") else 0)
        if hour == 24 and not match["rest"].strip("0:"):
            hour, later = 0, timedelta(days=1)
        offset = match["sign"] and f"{match['sign']}{match['ahead']:0>2}:{match['minutes'] or '00'}"
        rest = re.sub(r"(?<=:\d\d):", ".", match["rest"])
        try:
            clock = time.fromisoformat(f"{hour:02}:{rest}{offset or ('Z' if match['zone'] else '')}")
        except ValueError:
            return {}
    days = {order: each for order, each in _days(day).items() if not later or each < date.max}
    return {order: datetime.combine(each, clock) + later for order, each in days.items()}


def iso(text: str) -> datetime | None:
    """None also for 2027-01-13 08.30, which Python would take for a fraction of a second after eight."""
    try:
        return None if text[13:14] == "." else datetime.fromisoformat(text)
    except ValueError:
        return None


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
