"""The parts of a tool's contract that a connector supplies or relies on."""

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.files.problems import choose
from sayso.tools.files.source import Source
from sayso.tools.spec import ToolSpec


def generated(data: Json, at: Source) -> Source:
    """Data that nobody wrote. What is wrong with it is reported where its author asked for it."""
    return Source(data, lambda _: at.place, at.problems)


def abandoned(tool: Source) -> Source:
    """A tool whose contract could not be supplied. It parses to None, so one mistake is not reported as several."""
    return generated(None, tool)


def as_sent(spec: ToolSpec) -> JsonObject:
    """The output's schema before `rename`, so that a field gets its type under whichever name it comes."""
    output = spec.output
    for path in sorted(spec.rename, key=lambda path: -path.count(".")):
        output = _aliased(output, path.split("."), spec.rename[path])
    return output


def _aliased(within: JsonObject, path: list[str], others: list[str]) -> JsonObject:
    if each := schema.items(within):
        return within | {"items": _aliased(each, path, others)}
    name, *below = path
    field = schema.fields(within).get(name, schema.ANY)
    if below:
        return _with_field(within, [name], _aliased(field, below, others))
    for other in others:
        within = _with_field(within, other.split("."), field)
    return within


def _with_field(within: JsonObject, path: list[str], field: JsonObject) -> JsonObject:
    if not path:
        return field
    fields = schema.fields(within)
    return schema.record(**fields | {path[0]: _with_field(fields.get(path[0], schema.ANY), path[1:], field)})


def lists(output: JsonObject) -> list[str]:
    return [name for name, field in schema.fields(output).items() if "array" in schema.types(field)]


def check_into(spec: ToolSpec, source: Source) -> None:
    if spec.into and spec.output and spec.into not in (known := lists(spec.output)):
        mend = choose(spec.into, known, "Declare it under `output`, with `type: array`.")
        source["into"].report(f"The output has no list called `{spec.into}`.", mend)
