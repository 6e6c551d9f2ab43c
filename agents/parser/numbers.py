"""Numbers as people write them: 1,234.50, 1.234,50, 2.3万, 1.5k, 两万三, 壹仟贰佰, forty two."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from msgspec import Struct

from sayso.agents.parser.text import covered

HAN_DIGITS = {
    letter: value
    for value, letters in enumerate(
        ["零〇", "一壹", "二两兩贰貳", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"]
    )
    for letter in letters
}
_HAN_SCALES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_HAN_SCALES |= {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_ONES = "zero|one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_WORDS = {word: value for value, word in enumerate(f"{_ONES}|{_TEENS}".split("|"))}
_WORDS |= {word: 20 + 10 * index for index, word in enumerate(_TENS.split("|"))} | {"fourty": 40, "a": 1}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "k": 1000, "w": 10**4, "bn": 10**9}

UNDER_100 = rf"(?:(?:{_TENS}|fourty)(?:[ -]?(?:{_ONES}))?|{_TEENS}|{_ONES})\b"
_SCALE = r"(?:dozen|hundred|thousand|grand|[mb]illion|trillion)\b"
_DIGIT = f"[{''.join(HAN_DIGITS)}]"
_BIG = f"[{''.join(_HAN_SCALES)}](?![克瓦米卡帕赫]|分[之比])"
_FIGURES = (
    # A space groups thousands only where "2 300" cannot be two numbers.
    r"\d{1,3}(?: \d{3}){1,4}(?:[.,]\d\d?(?!\d)|(?= ?€))|\d{1,3}(?: 0\d\d| \d{3}(?= \d{3}))(?: \d{3}){0,3}(?!\d)"
    r"|\d{1,3}(?:'\d{3}){1,4}(?:\.\d\d?)?|\d{1,3}(?:,\d{3}){1,5}(?:\.\d+)?(?!\d)|\d{1,3}(?:\.\d{3}){1,5},\d\d?(?!\d)"
    r"|\d{1,3}(?:\.\d{3}){2,5}(?!\d)|\d{1,2}(?:,\d\d){1,3},\d{3}(?:\.\d\d?)?|\d+(?:\.\d+|,\d\d?(?![\d,]))?"
    r"|(?<![^ ¤])\.\d+"
)
_NUMERAL = (
    rf"\b(?P<words>(?:{UNDER_100}|a(?= {_SCALE}))(?:[ -]{_SCALE}(?:(?: and)?[ -]{UNDER_100})?){{0,8}}"
    rf"(?: point(?: (?:{_ONES})\b){{1,6}}(?: {_SCALE})?)?)"
    r"|(?:[a-z]++[-_]?|#)\d[a-z\d]*+(?:[-_][a-z\d]++)*+|[a-z]++"
    r"|\d++(?:[-/:]\d++)++|\d++\.\d\d?(?:\.\d++)++|\d{19,}+"
    rf"|(?P<han>(?:(?:{_FIGURES}) ?(?=[百千万萬亿億]){_BIG}|{_DIGIT}|[十拾])"
    rf"(?:{_BIG}|(?<!\d){_DIGIT}|(?<=[百千万萬亿億零])\d{{1,4}}(?![\d.])|[点點]{_DIGIT}(?![十刻])){{0,30}})"
    rf"|(?P<figures>{_FIGURES})(?:(?P<short>[kw])(?P<rest>\d)?\b|[ -]?(?P<scale>{_SCALE}|bn\b|k\b))?"
)
MEASURE_WORD = "[个個次件台臺张張条條只隻把套箱盒包瓶双雙份位名人天晚夜间間笔筆遍根支片颗顆卷桶辆輛部本页頁项項批组組]"
_LETTERS = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalpha() else 32 for code in range(256))
_SPELLED = frozenset(word.encode() for word in (*_WORDS, *_SCALES) if len(word) > 2)
_SIGN_OF_ONE = re.compile(f"[0-9十拾{''.join(HAN_DIGITS)}]")


class Numeral(Struct, frozen=True):
    value: Decimal
    span: tuple[int, int]
    ambiguous: bool = False
    """1.234 is a little over one, or over a thousand."""


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, which keeps start-up short. To `\\b`, a Chinese character is not a letter."""
    return re.compile(source, re.ASCII)


def words_of(text: str) -> list[bytes]:
    """The Latin words in lower case, several times faster than a pattern finds them."""
    return text.encode(errors="replace").translate(_LETTERS).split()


def folded(text: str, skip: Sequence[tuple[int, int]] = ()) -> str:
    """In lower case and with `skip` blotted out, every character in its place."""
    text = text.replace("İ", "i").lower()
    return covered(text, skip, "\0")


def has_numeral(text: str) -> bool:
    return bool(_SIGN_OF_ONE.search(text)) or not _SPELLED.isdisjoint(words_of(text))


def read_han(text: str) -> Decimal:
    """cn2an reads these too, but importing it takes most of the time allowed for starting up."""
    total = section = Decimal(0)
    digits, scale = "", 1
    for piece in pattern(r"\d[\d,.]*|\S").findall(text):
        if piece in "点點":
            section, digits, scale = section + Decimal(digits or 0), "0.", 1
        elif piece not in _HAN_SCALES:
            digits += str(HAN_DIGITS.get(piece, piece)).replace(",", "")
        elif (scale := _HAN_SCALES[piece]) < 10**4:
            section, digits = section + (_decimal(digits) or 1) * scale, ""
        else:
            section += _decimal(digits)
            total = (total + section) * scale if total < scale or not section else total + section * scale
            section, digits = Decimal(0), ""
    # A last digit counts in the next place down: 两万三 is 23,000, where 两万零三 is 20,003.
    return total + section + _decimal(digits) * (scale // 10 if len(digits) == 1 and scale > 1 else 1)


def _decimal(digits: str) -> Decimal:
    return Decimal(digits.replace(".", "") if digits.count(".") > 1 else digits or 0)


def read_words(text: str) -> Decimal:
    total = group = Decimal(0)
    place = None
    for word in pattern(rf"{_TEENS}|{_TENS}|fourty|{_ONES}|{_SCALE}|point|\ba\b").findall(text):
        if word == "point":
            place = Decimal(1)
        elif word in _WORDS:
            place = place and place / 10
            group += _WORDS[word] * (place or 1)
        elif _SCALES[word] < 1000:
            group *= _SCALES[word]
        else:
            total, group = total + group * _SCALES[word], Decimal(0)
    return total + group


def _read_figures(text: str) -> Decimal:
    if pattern(r",\d\d?$").search(text):
        text = text.replace(".", "").replace(",", ".")
    return _decimal(pattern("[ ,']").sub("", text))


def numerals(text: str) -> Iterator[Numeral]:
    """Of `folded` text. Digits within an id, a date or a clock time are passed over, as is a number past 18 digits."""
    return (numeral for numeral in _written(text) if numeral.value < 10**18)


def _written(text: str) -> Iterator[Numeral]:
    for match in pattern(_NUMERAL).finditer(text):
        if match["words"]:
            yield Numeral(read_words(match[0]), match.span())
        elif match["han"]:
            if not pattern("[点點].*[点點]").search(match[0]):
                yield Numeral(_whole(read_han(match[0])), match.span())
        elif figures := match["figures"]:
            value = _read_figures(figures) + Decimal(match["rest"] or 0) / 10
            if scale := match["short"] or match["scale"]:
                yield Numeral(_whole(value * _SCALES[scale]), match.span())
            else:
                yield Numeral(value, match.span(), bool(pattern(r"[1-9]\d{0,2}\.\d{3}").fullmatch(figures)))


def _whole(value: Decimal) -> Decimal:
    """2.3 times 10,000 is written 23000, not 23000.0."""
    return Decimal(int(value)) if value == int(value) else value


def find_numbers(text: str, skip: Sequence[tuple[int, int]] = ()) -> list[tuple[Decimal, tuple[int, int]]]:
    """Plain counts, left to right."""
    if not has_numeral(text):
        return []
    text = folded(text, skip)
    found = []
    for numeral in numerals(text):
        start, end = numeral.span
        if _is_count(text[max(0, start - 20) : start], text[start:end], text[end : end + 12]):
            negative = pattern(r"(?:(?<![^ (=:])-|\bminus |\bnegative |[负負])$").search(text, max(0, start - 9), start)
            found.append((-numeral.value, (negative.start(), end)) if negative else (numeral.value, numeral.span))
    return found


def _is_count(before: str, own: str, after: str) -> bool:
    if pattern(r"(?:st|nd|rd|th|[ap]m|x+l)\b|[a-z]+\d| ?[号號]").match(after) or pattern(r"0\d").match(own):
        return False
    if own == "one":
        pronoun = r"\b(?:the|this|that|which|no|any|each|an?|another|(?:the|this|that|an?|my) (?!qty|quantity)\w+) $"
        return not pattern(pronoun).search(before)
    if own[0].isascii():
        return True
    if pattern("(?:[第周週期万萬统統唯]|礼拜|禮拜)$").search(before):
        return False
    # A lone numeral is mostly part of a word: 一下, 零件, 十分, 三星.
    counted = pattern(rf"{MEASURE_WORD}|小时|小時|分钟|分鐘|[周週年岁歲斤米吨噸度倍]|[ ,.。!?]|$").match(after)
    return (own != "零" or not after) and bool(counted or (len(own) > 1 and not own.startswith("零")))
