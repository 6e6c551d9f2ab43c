"""Tries reads with no request to go by. Their arguments are taken from what the other reads gave."""

from collections.abc import AsyncIterator, Iterable
from datetime import timedelta

from msgspec import Struct

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.calls import Code, Context, Extent, Ok
from sayso.tools.contract import Tool
from sayso.tools.executor import Attempt, Executor

_MOST_VALUES = 3
_PERIODS = (timedelta(days=1), timedelta(days=90))
_MADE_UP: dict[str, Json] = {"string": "1", "number": 1, "boolean": False, "object": {}}


class Sample(Struct, frozen=True):
    attempt: Attempt
    made_up: list[str]
    """The arguments for which no real value was known."""

    @property
    def is_empty(self) -> bool:
        outcome = self.attempt.outcome
        return outcome.extent is Extent.EMPTY if isinstance(outcome, Ok) else outcome.code is Code.NOT_FOUND


class Sampler:
    def __init__(self, executor: Executor, context: Context) -> None:
        self._executor = executor
        self._context = context
        self._seen: dict[str, list[Json]] = {}

    async def of(self, tools: Iterable[Tool]) -> AsyncIterator[Sample]:
        """The read that lacks the fewest values goes next, since it may give those of the rest."""
        left = list(tools)
        while left:
            left.remove(tool := min(left, key=lambda each: len(self._arguments(each, 0, _PERIODS[0])[1])))
            yield await self._try(tool)

    async def _try(self, tool: Tool) -> Sample:
        """Again with other values while it finds nothing, since only a row can be checked against the contract."""
        tried: list[JsonObject] = []
        for args, made_up in (self._arguments(tool, nth, period) for period in _PERIODS for nth in range(_MOST_VALUES)):
            if args not in tried:
                tried.append(args)
                sample = Sample((await self._executor.read(tool, args, self._context, fresh=True))[0], made_up)
                if not sample.is_empty:
                    break
        if isinstance(outcome := sample.attempt.outcome, Ok):
            self._note("", outcome.output)
        return sample

    def _note(self, name: str, value: Json) -> None:
        """The `id` of each of the `orders` is an `order`."""
        if isinstance(value, dict):
            for field, part in value.items():
                self._note(name if field == "id" else field, part)
        elif isinstance(value, list):
            for each in value[:_MOST_VALUES]:
                self._note(name.removesuffix("s"), each)
        elif value is not None and value not in (known := self._seen.setdefault(name, [])):
            known.append(value)

    def _arguments(self, tool: Tool, nth: int, period: timedelta) -> tuple[JsonObject, list[str]]:
        made_up: list[str] = []

        def value(name: str, field: JsonObject) -> Json:
            now, form = self._context.now, schema.keyword(field, "format")
            if form in ("date-time", "date"):
                moment = now - period if name in ("since", "from", "start", "after") else now
                return (moment if form == "date-time" else moment.date()).isoformat()
            if "array" in schema.types(field):
                return [value(name.removesuffix("s"), schema.items(field))]
            if fields := schema.fields(field):
                return {each: value(each, fields[each]) for each in field.get("required", ())}
            written = schema.keyword(field, "examples") or schema.keyword(field, "enum") or []
            if known := list(filter(schema.validator(field).is_valid, [*written, *self._seen.get(name, ())])):
                return known[min(nth, len(known) - 1)]
            made_up.append(name)
            return _MADE_UP[min(schema.types(field), default="string")]

        fields = schema.fields(tool.spec.input)
        return {
            name: value(name, fields.get(name, schema.ANY)) for name in tool.spec.input.get("required", ())
        }, made_up
