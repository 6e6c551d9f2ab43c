"""A system's JSON reply, as a tool's output."""

from decimal import Decimal

import msgspec

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors import contracts
from sayso.tools.spec import ToolSpec

_PLAIN = msgspec.json.Decoder()
_EXACT = msgspec.json.Decoder(float_hook=Decimal)
_LARGEST_EXPONENT = 100


class Replies:
    def __init__(self, spec: ToolSpec) -> None:
        self._into = spec.into
        self._output = contracts.as_sent(spec)
        self._has_money = _has_money(spec.output)

    def decode(self, text: str | bytes) -> Json:
        """Holds Decimals where there is money, until `output` has been through it."""
        try:
            return (_EXACT if self._has_money else _PLAIN).decode(text)
        except (ValueError, ArithmeticError, RecursionError):
            raise ToolError(Code.BAD_OUTPUT, "the reply is not JSON") from None

    def nothing(self) -> Json:
        """Stands for a reply that rightly has no content."""
        return [] if self._into else {}

    def output(self, reply: Json) -> Json:
        if self._into:
            if not isinstance(reply, list):
                raise ToolError(Code.BAD_OUTPUT, f"the reply is not a list to put into `{self._into}`")
            reply = {self._into: reply}
        return _conform(reply, self._output) if self._has_money else reply


def _has_money(part: Json) -> bool:
    if isinstance(part, dict):
        return part.get("format") == "decimal" or any(map(_has_money, part.values()))
    return isinstance(part, list) and any(map(_has_money, part))


def _conform(value: Json, field: JsonObject) -> Json:
    if isinstance(value, dict):
        fields, rest = schema.fields(field), schema.keyword(field, "additionalProperties")
        rest = rest if isinstance(rest, dict) else schema.ANY
        return {name: _conform(part, fields.get(name, rest)) for name, part in value.items()}
    if isinstance(value, list):
        each = schema.items(field)
        return [_conform(item, each) for item in value]
    if type(value) in (int, float, Decimal) and schema.is_money(field):
        amount = Decimal(str(value))
        # Spelling out 1e999999999 would take a gigabyte.
        if abs(amount.adjusted()) > _LARGEST_EXPONENT:
            raise ToolError(Code.BAD_OUTPUT, "an amount is out of range")
        return format(amount, "f")
    return float(value) if isinstance(value, Decimal) else value
