"""A postal address in a message, as written in English or in Chinese."""

# ruff: noqa: E501

import functools
import re

import babel

from sayso.tools.chinese import HAN

from .records import Address

_UNIT = r"(?:suite|ste|apt|apartment|unit|flat|floor|room|rm|building|bldg|block|#)\.? ?#?\w{0,2}\d[\w-]*|fl\.? ?\d{1,3}\b|(?:apt|apartment|unit|flat|suite)\.? [a-z]\b|\d+(?:st|nd|rd|th) floor"
_SUFFIX = r"street|st|road|rd|avenue|ave|drive|dr|lane|ln|boulevard|blvd|way|court|ct|place|pl|terrace|highway|hwy|parkway|square|close|crescent|circle"
_START = re.compile(
    rf"(?<![\w#-])(?<!order )(?:(?:{_UNIT}),? (?=\d)|p\.? ?o\.? box \d|\d+[a-z]?(?:[-/]\d+)? (?!to\b|is\b|and\b)(?=[^\W\d]|\d+(?:st|nd|rd|th)\b))"
    r"|(?:^|(?<=\bto )|(?<=: ))(?=(?:(?!to |order )[^\W\d]+[ .'-]+){1,3}\d+[a-z]?, ?\d{4,5} )",
    re.IGNORECASE,
)
_OLD = re.compile(r"\b(?:from|not|instead of) \d.*?(?= to |, (?:but|it's|use)\b|$)", re.IGNORECASE)
_END = re.compile(
    r"[;!?]|(?<!\bst)(?<!\bave)(?<!\brd)(?<!\bdr)(?<!\bapt)(?<!\bste)(?<!\bblvd)(?<!\bmt)(?<!\bft)(?<!\b[a-z])\.(?: |$)"
    r"|,? (?:please|pls|thanks?|instead|because|as i|since|and (?:also|make|change|update|set|then|my|the|cancel|return|wh\w+|how|can|could|will|is|has|tell|let)|for (?:my |the )?order|(?:for|on) #?[a-z]*\d+|i|it)\b",
    re.IGNORECASE,
)
_POSTCODE = re.compile(
    r"\b(?:(?:zip|postcode|postal code)(?: code)?:? )?(\d{4,6}(?:-\d{3,4})?|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)\b",
    re.IGNORECASE,
)
_PHONE = re.compile(
    r"(?:(?:phone|tel|电话|手机号?|電話)[: ]*)?(?<![\d-])(\+\d[\d -]{8,}\d|1[3-9]\d{9}|\(?\d{3}\)?[ -]\d{3}-\d{4})(?![\d-])",
    re.IGNORECASE,
)
_LEAD = re.compile(r"^.*(?:[改换換][成为為到]|[寄送发發][到去往至]|地址[是为為]|搬到了?|→)[: ]*|^[^:]*地址: *")
_CHINESE = re.compile(
    r"(?:中[国國])?(?P<region>[\u3400-\u9fff]{2,3}省|[\u3400-\u9fff]{2,6}自治[区區])? ?"
    r"(?P<city>(?:北京|上海|天津|重[庆慶])市?|[\u3400-\u9fff]{2,4}?市|[\u3400-\u9fff]{2,9}?(?:自治州|地[区區]|盟|[县縣])) ?"
    r"(?P<line1>[^,;。!]{0,20}?[\u3400-\u9fff][^,;。!]{0,150}[\d号號室楼樓栋棟厦园苑村店司组][a-z]?)"
    r"(?![\d号室])",
    re.IGNORECASE,
)
_LONGEST = 500
_RECIPIENT = re.compile(r"(?:收[件货貨]人|[联聯][系絡]人)[: ]*([\u3400-\u9fff]{2,4})")


@functools.cache
def _countries() -> frozenset[str]:
    # Georgia is likelier to be the state, and CA is never taken for Canada.
    names = {name.casefold() for code, name in babel.Locale("en").territories.items() if code.isalpha()} - {"georgia"}
    return frozenset(
        names
        | {"us", "usa", "u.s.", "u.s.a.", "u.s.a", "united states of america", "uk", "england", "scotland", "wales"}
    )


def unit_in(text: str) -> str | None:
    found = re.findall(rf"(?<!\w)(?:{_UNIT})", text, re.IGNORECASE)
    return found[-1] if found else None


def has_street(text: str) -> bool:
    return bool(_START.search(text) or re.search(r"[路街巷道].*\d", text))


def parse(text: str) -> Address | None:
    """None unless it has a street and a city."""
    phone = _PHONE.search(text)
    text = _PHONE.sub(",", re.sub(r" *\n *", ", ", text))
    address = _chinese(text) or _western(text)
    return address and Address(**{**vars(address), "phone": phone and phone[1]})


def _chinese(text: str) -> Address | None:
    named = _RECIPIENT.search(text)
    text = _LEAD.sub("", _RECIPIENT.sub(",", text))
    postcode = re.search(r"(?:[邮郵][编編][: ]*|[, ])(\d{6})(?![\d号室])", text)
    text = text.replace(postcode[0], ",") if postcode else text
    if len(text) > _LONGEST or not (found := _CHINESE.search(text)):
        return None
    # A pasted address has its recipient as a short word of its own.
    rest = re.split(r"[,;。 ]+", f"{text[: found.start()]},{text[found.end() :]}")
    name = (
        named[1]
        if named
        else next((each for each in rest if re.fullmatch(r"[^\x00-\x7f谢謝吧啊了的麻请請我不]{2,3}", each)), None)
    )
    return Address(found["line1"].strip(), found["city"], None, found["region"], postcode and postcode[1], name=name)


def _western(text: str) -> Address | None:
    text = _OLD.sub("", text)
    if not (start := _START.search(text)):
        return None
    text = re.split(r"[\u3400-\u9fff。]", _END.split(text[start.start() :])[0])[0].strip(" ,")
    # Where there are no commas, a street's last word and a unit show where the parts end.
    text = re.sub(rf"(?<=\w) (?=(?:{_UNIT}))", ", ", text, flags=re.IGNORECASE)
    text = re.sub(rf"(?<!\w)({_UNIT}) (?=\w)", r"\1, ", text, flags=re.IGNORECASE)
    if "," not in text:
        text = re.sub(rf"^(\S+ .*?\w (?:{_SUFFIX})\b\.?) (?:in )?", r"\1, ", text, count=1, flags=re.IGNORECASE)
    parts = [part for part in map(str.strip, text.split(",")) if part]
    units = [part for part in parts if re.fullmatch(_UNIT, part, re.IGNORECASE)]
    street, *places = [part for part in parts if part not in units] or [""]
    country = postcode = None
    for at in reversed(range(len(places))):
        if not postcode and (found := _POSTCODE.search(places[at])):
            postcode = found[1].upper()
            places[at : at + 1] = [
                each for each in (places[at][: found.start()].strip(), places[at][found.end() :].strip()) if each
            ]
    if len(places) > 1 and places[-1].casefold() in _countries():
        country = places.pop()
    if len(places) == 1 and (
        state := re.fullmatch(r"(.+) ([A-Z]{2,3})" if places[0] != places[0].lower() else r"(.+) ([a-z]{2})", places[0])
    ):
        places = [state[1], state[2]]
    if not places or HAN.search(street):
        return None
    region = places.pop() if len(places) > 1 else None
    region = region.upper() if region and len(region) == 2 else region
    return Address(street, places.pop(), ", ".join([*units, *places]) or None, region, postcode, country)
