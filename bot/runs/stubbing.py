"""A run's calls, as the stand-ins of a conversation test."""

from collections.abc import Iterator, Mapping

import msgspec

from sayso.bot.journal import Called, Event
from sayso.bot.runs.veiling import is_veiled
from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.calls import Ok
from sayso.tools.contract import Tool
from sayso.tools.spec import Effect

_BY_FORMAT = {"date": "2000-01-01", "date-time": "2000-01-01T00:00:00Z", "decimal": "1", "email": "a@example.com"}
_BY_TYPE = {"string": schema.MASK, "integer": 1, "number": 1, "boolean": False}


def stubs(tools: Mapping[str, Tool], events: list[Event]) -> Iterator[JsonObject]:
    """Every system's part as it was recorded; then without the reads that have a value hidden, which may matter."""
    calls: dict[str, list[Called]] = {}
    for event in events:
        if isinstance(event, Called) and event.tool in tools:
            calls.setdefault(event.tool, []).append(event)
    whole = {name: _stub(tools[name], some) for name, some in calls.items() if not any(map(_is_abridged, some))}
    yield whole
    yield {
        name: stub
        for name, stub in whole.items()
        if tools[name].writes or not any(is_veiled(msgspec.to_builtins(each.outcome)) for each in calls[name])
    }


def _is_abridged(call: Called) -> bool:
    output = call.outcome.output if isinstance(call.outcome, Ok) else None
    return isinstance(output, dict) and output.get("abridged") is True


def _stub(tool: Tool, calls: list[Called]) -> JsonObject:
    replies: list[JsonObject] = [
        {"reply": _filled(tool.spec.output, call.outcome.output)}
        if isinstance(call.outcome, Ok)
        else {"fail": call.outcome.code.value}
        for call in calls
    ]
    if all(each == replies[0] for each in replies):
        return replies[0]
    # Reads that are made together come in any order. A write's key is new each time.
    names = [name for name in calls[0].args if any(call.args.get(name) != calls[0].args[name] for call in calls)]
    for call, reply in zip(calls, replies, strict=True):
        told = {name: value for name in names if name != "key" and not is_veiled(value := call.args.get(name))}
        if told and call.effect is Effect.READ:
            reply["with"] = told
    return {"replies": replies}


def _filled(shape: JsonObject, value: Json) -> Json:
    """With something made up, that the contract allows, for each value that the journal hides."""
    if isinstance(value, dict):
        fields = schema.fields(shape)
        return {name: _filled(fields.get(name, schema.ANY), part) for name, part in value.items()}
    if isinstance(value, list):
        return [_filled(schema.items(shape), item) for item in value]
    if value != schema.MASK:
        return value
    kinds = schema.types(shape)
    if allowed := schema.keyword(shape, "enum"):
        return allowed[0]
    if "string" not in kinds and "object" in kinds:
        return _filled(shape, dict.fromkeys(schema.fields(shape), value))
    if "string" not in kinds and "array" in kinds:
        return _filled(shape, [value])
    plain = next((sample for kind, sample in _BY_TYPE.items() if kind in kinds), value)
    return _BY_FORMAT.get(schema.keyword(shape, "format"), plain)
