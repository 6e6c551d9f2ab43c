"""The filters that expressions and templates may use. None of them reads a clock or is random."""

from collections.abc import Callable
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from msgspec import Struct

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.language.voice import Voice

_LIST: JsonObject = {"type": "array"}
_SIZED: JsonObject = {"type": ["array", "string", "object"]}


class Filter(Struct, frozen=True):
    apply: Callable[..., Json]
    """Takes the voice, the value, and the filter's own arguments. It is never given null."""
    takes: tuple[JsonObject, ...]
    gives: JsonObject | None
    """None for one item of the list it was given."""
    optional: int = 0


def _age(voice: Voice, moment: str) -> float:
    return voice.now - datetime.fromisoformat(moment).timestamp()


def _round(_: Voice, value: Json, places: int = 0) -> Json:
    rounded = Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return str(rounded) if isinstance(value, str) else float(rounded) if places else int(rounded)


def _percent(_: Voice, share: Json) -> str:
    return f"{(Decimal(str(share)) * 100).quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}%"


FILTERS = {
    "length": Filter(lambda _, value: len(value), (_SIZED,), schema.NUMBER),
    "first": Filter(lambda _, values: values[0] if values else None, (_LIST,), None),
    "last": Filter(lambda _, values: values[-1] if values else None, (_LIST,), None),
    "join": Filter(Voice.join, (_LIST, schema.STRING), schema.STRING, optional=1),
    "lower": Filter(lambda _, text: text.lower(), (schema.STRING,), schema.STRING),
    "upper": Filter(lambda _, text: text.upper(), (schema.STRING,), schema.STRING),
    "sentence": Filter(lambda _, text: text[:1].upper() + text[1:], (schema.STRING,), schema.STRING),
    "round": Filter(_round, (schema.ANY, schema.NUMBER), schema.ANY, optional=1),
    "percent": Filter(_percent, (schema.ANY,), schema.STRING),
    "age": Filter(_age, (schema.TIME,), schema.NUMBER),
    "time": Filter(Voice.time, (schema.TIME,), schema.STRING),
    "date": Filter(Voice.date, (schema.TIME,), schema.STRING),
    "period": Filter(Voice.period, (schema.TIME, schema.TIME), schema.STRING),
    "money": Filter(Voice.money, (schema.ANY, schema.STRING), schema.STRING),
    "duration": Filter(Voice.duration, (schema.NUMBER,), schema.STRING),
}
