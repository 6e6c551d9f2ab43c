"""Which of the dates printed on an invoice is its own, and in which order its figures stand."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from sayso.tools.files import spellings

_MONTHS = {
    "jan": "jan janv januar janvier",
    "feb": "feb fév févr februar février",
    "mar": "mar mär märz mars mac",
    "apr": "apr avr avril",
    "may": "may mai mei",
    "jun": "jun juni juin",
    "jul": "jul juli juil juillet",
    "aug": "aug août ogos",
    "sep": "sep sept septembre",
    "oct": "oct okt oktober octobre",
    "nov": "nov novembre",
    "dec": "dec dez déc dezember décembre dis",
}
_BY_NAME = {name: month for month, names in _MONTHS.items() for name in names.split()}
_MONTH = "|".join([*sorted(_BY_NAME, key=len, reverse=True)])
_ENGLISH = "january|february|march|april|june|july|august|september|october|november|december"
# OCR often loses the space between a year and the time after it.
_END = r"(?:(?![\d]|[/.-]\d|:\d\d(?!:))|(?=\d\d?:\d\d))"
_YEAR = rf"(20\d\d|\d\d){_END}"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<![\d/.-])(20\d\d) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?){_END}",
        rf"(?<![\d/.-])(\d\d?) ?(?:/ ?(\d\d?) ?/|- ?(\d\d?) ?-|\.(\d\d?)\.) ?{_YEAR}",
        rf"(?<![\d:])(\d\d?)(?:st|nd|rd|th|er)?[-/., ]*({_ENGLISH}|{_MONTH})[-/.,' ]*{_YEAR}",
        rf"(?<![a-z])({_ENGLISH}|{_MONTH})[-/. ]*(\d\d?)(?:st|nd|rd|th)?[-/., ]+(20\d\d){_END}",
    )
]
# A thin stroke may be lost.
_BARE = re.compile(r"(?<![\w-])(?<![#:] )(?<![#:])(\d\d)/?(\d\d)/?(20\d\d)(?![\w-])")
_OWN = re.compile(
    r"(?:invoice|issue|receipt|bill|document|tax) ?(?:date|dt)|date (?:of issue|de (?:la )?factur)"
    r"|rechnungsdatum|开票日期|填开日期",
    re.IGNORECASE,
)
_ANY = re.compile(r"date|datum|tarikh|日期|时间|\d:\d\d", re.IGNORECASE)
_OTHER = re.compile(
    r"due|expir|valid|until|\btill|before|deliver|period|arriv|depart|check.?(?:in|out)|since|effective|promo"
    r"|[ée]ch[ée]ance|livraison|f[äa]llig|liefer|leistung|有效|截止|到期|入住|离店",
    re.IGNORECASE,
)
_MONTH_FIRST = re.compile(
    r"\b(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]"
    r"|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]),? \d{5}\b|\bUSA\b|(?i:united states|philippines)"
)
_DAY_FIRST = re.compile(
    r"[€£₹]|(?<![A-Z])(?:RM|MYR|EUR|GBP|CHF|SGD|AUD|NZD|INR|HKD)(?![A-Z]{2})|GST|\b(?:VAT|TVA|MwSt|USt|GmbH|ABN)"
    r"|(?i:sdn|bhd|pte|pty|jalan|jln)"
)
_HAN = re.compile(r"[\u4e00-\u9fff]")


def date_of(rows: Sequence[str]) -> date | None:
    every = [each for row in rows for each in _dates(row)]
    found = [(readings, weight) for readings, weight in every if readings and weight]
    if not found:
        bare = (spellings.moments("-".join(each)) for row in rows for each in _BARE.findall(row))
        found = [({order: at.date() for order, at in each.items() if order != "ymd"}, 1) for each in bare]
    order, votes = _order("\n".join(rows), [readings for readings, _ in every]), Counter[date | None]()
    for readings, weight in found:
        days = set(readings.values())
        if order not in readings:
            days = {day for each, day in readings.items() if each != "ymd"} or days
        votes[readings[order] if order in readings else days.pop() if len(days) == 1 else None] += weight
    ranked = votes.most_common(2)
    return ranked[0][0] if ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]) else None


def _dates(row: str) -> list[tuple[dict[str, date], int]]:
    """Each date's readings by order, and how likely it is to be the invoice's own."""
    found, end = [], 0
    for match in sorted((each for form in _FORMS for each in form.finditer(row)), key=lambda each: each.start()):
        if match.start() >= end:
            parts = [_BY_NAME.get(part.lower(), part) for part in match.groups() if part]
            readings = {order: at.date() for order, at in spellings.moments("-".join(parts)).items() if at.year >= 2000}
            label = row[max(end, match.start() - 30) : match.start()]
            near = label + row[match.end() : match.end() + 8]
            found.append(
                (readings, 9 if _OWN.search(label) else 0 if _OTHER.search(label) else 3 if _ANY.search(near) else 1)
            )
            end = match.end()
    return found


def _order(text: str, dates: list[dict[str, date]]) -> str:
    """By a date on it that can be read in only one way, or else by the country that it seems to come from."""
    shown = {order for each in dates for order in ("dmy", "mdy") if each.keys() == {order}}
    if len(shown) == 1:
        return shown.pop()
    if _MONTH_FIRST.search(text) and not _DAY_FIRST.search(text):
        return "mdy"
    if _DAY_FIRST.search(text):
        return "dmy"
    if len(_HAN.findall(text)) > len(text) / 5:
        return "ymd"
    shown = {order for each in dates for order in ("dmy", "mdy") if each.keys() - {"ymd"} == {order}}
    return shown.pop() if len(shown) == 1 else ""
