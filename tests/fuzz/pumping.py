"""Texts that make a regular expression try every way through its loops. Coverage does not lead a fuzzer to them."""

import random
import re
import signal
from re import _constants as op
from re import _parser

_CATEGORIES = {op.CATEGORY_DIGIT: "1", op.CATEGORY_SPACE: " ", op.CATEGORY_WORD: "a1"}
_REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)
_SAMPLES = 12


class _TooSlow(Exception):
    pass


def _parts(kind, value):
    if kind is op.BRANCH:
        return value[1]
    if kind in (op.SUBPATTERN, op.ASSERT, op.ASSERT_NOT, *_REPEATS):
        return [value[-1]]
    return [value] if kind is op.ATOMIC_GROUP else []


def _sample(items, chance, filler):
    """A text that the items probably match. Where they take nearly anything, it has the filler."""
    text = ""
    for kind, value in items:
        if kind is op.LITERAL:
            text += chr(value)
        elif kind is op.RANGE:
            text += chr(value[0])
        elif kind is op.CATEGORY:
            text += chance.choice(_CATEGORIES.get(value, filler))
        elif kind in (op.ANY, op.NOT_LITERAL) or (kind is op.IN and value[0][0] is op.NEGATE):
            text += text[:1] or filler
        elif kind is op.IN:
            text += _sample([chance.choice(value)], chance, filler)
        elif kind in _REPEATS:
            text += _sample(list(value[2]) * chance.randint(value[0], min(value[0] + 1, value[1])), chance, filler)
        elif kind in (op.BRANCH, op.SUBPATTERN, op.ATOMIC_GROUP):
            text += _sample(chance.choice(_parts(kind, value)), chance, filler)
    return text


def _loops(items, before=()):
    """What leads up to each loop that has no end, and its body."""
    for at, (kind, value) in enumerate(items):
        lead = [*before, *items[:at]]
        if kind in _REPEATS and value[1] > 20:
            yield lead, value[2]
        for part in _parts(kind, value):
            yield from _loops(part, lead)


def pumped(pattern, length):
    """Each repeats the body of a loop, or all up to its end, and then fails to go on."""
    chance, pumps = random.Random(0), set()
    for lead, body in _loops(_parser.parse(pattern.pattern, pattern.flags)):
        for _ in range(_SAMPLES):
            filler = chance.choice("a1 ")
            start, unit = _sample(lead, chance, filler), _sample(body, chance, filler)
            pumps |= {(start, unit), ("", start + unit)}
    return [start + unit * (length // len(unit)) + "\n\0" for start, unit in sorted(pumps) if unit]


def slow_text(pattern: re.Pattern, length, seconds):
    """One on which a search takes more CPU time than that, or None."""

    def interrupt(*_):
        raise _TooSlow

    earlier = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        for text in pumped(pattern, length):
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            pattern.search(text)
    except _TooSlow:
        return text
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
    return None
