"""What sayso reads from a JSON Schema: whether it is sound, its types and fields, and what is personal."""

from collections.abc import Iterator

import jsonschema_rs

from sayso.core.json import Json, JsonObject
from sayso.tools.files.problems import Mistake, choose
from sayso.tools.files.source import Source

ANY: JsonObject = {}
STRING: JsonObject = {"type": "string"}
NUMBER: JsonObject = {"type": "number"}
BOOLEAN: JsonObject = {"type": "boolean"}
TIME: JsonObject = {"type": "string", "format": "date-time"}
FILE: JsonObject = {"type": "object", "format": "file", "properties": {"name": STRING, "size": NUMBER, "id": STRING}}
"""What stands for a file, whose bytes are kept apart."""

MASK = "(personal)"

_TYPES = {"string", "number", "integer", "boolean", "object", "array", "null"}
_NOUNS = {
    "string": "text",
    "number": "a number",
    "boolean": "true or false",
    "object": "an object",
    "array": "a list",
}
_UNIONS = ("anyOf", "oneOf", "allOf")
_KEYWORDS = {
    *(
        "type",
        "enum",
        "const",
        "format",
        "title",
        "description",
        "default",
        "examples",
        "deprecated",
        "personal",
    ),
    *(
        "properties",
        "required",
        "additionalProperties",
        "patternProperties",
        "propertyNames",
        "dependentRequired",
    ),
    *(
        "minProperties",
        "maxProperties",
        "items",
        "prefixItems",
        "contains",
        "minItems",
        "maxItems",
        "uniqueItems",
    ),
    *(
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "exclusiveMaximum",
        "multipleOf",
        "minLength",
        "maxLength",
        "pattern",
    ),
    *("not", "if", "then", "else", "readOnly", "writeOnly", "$schema", "$comment", *_UNIONS),
}


def record(**fields: JsonObject) -> JsonObject:
    return {"type": "object", "properties": fields}


def check(source: Source) -> bool:
    """Report what is wrong with a schema. JSON Schema itself ignores a misspelt keyword, and then checks nothing."""
    before = len(source.problems.found)
    _check_words(source)
    if len(source.problems.found) == before and source.data is not None:
        try:
            validator(source.data)
        except jsonschema_rs.ValidationError as error:
            for key in error.instance_path:
                source = source[key]
            source.report(f"This is not valid JSON Schema: {error.message}.", "Give the keyword a value of its type.")
    return len(source.problems.found) == before


def _check_words(source: Source) -> None:
    if isinstance(source.data, bool):
        return
    for keyword, value in source.entries():
        if keyword not in _KEYWORDS and not keyword.startswith("x-"):
            value.report(f"`{keyword}` is not a schema keyword that sayso knows.", choose(keyword, _KEYWORDS))
        elif keyword == "type":
            for name in value.data if isinstance(value.data, list) else [value.data]:
                if not isinstance(name, str) or name not in _TYPES:
                    mend = 'Put "null" in quotes.' if name is None else choose(name, _TYPES)
                    value.report(f"`{'null' if name is None else name}` is not the name of a type.", mend)
        elif keyword == "properties":
            for _, field in value.entries():
                _check_words(field)
        elif keyword in ("items", "additionalProperties"):
            _check_words(value)
        elif keyword in _UNIONS and isinstance(value.data, list):
            for index in range(len(value.data)):
                _check_words(value[index])
        elif keyword == "required" and isinstance(value.data, list) and isinstance(source["properties"].data, dict):
            for name in value.data:
                if str(name) not in source["properties"].data:
                    value.report(
                        f"`{name}` is required, but is not a property.",
                        choose(name, source["properties"].data),
                    )


def validator(schema: JsonObject) -> jsonschema_rs.Validator:
    return jsonschema_rs.validator_for(schema, validate_formats=True, offline=True, mask="the value")


def violation(validator: jsonschema_rs.Validator, value: Json) -> str | None:
    """How a value breaks a schema, without quoting the value."""
    if validator.is_valid(value):
        return None
    error = next(validator.iter_errors(value))
    path = ".".join(map(str, error.instance_path))
    return f"{path}: {error.message}" if path else error.message


def _members(schema: Json) -> Iterator[JsonObject]:
    if isinstance(schema, dict):
        yield schema
        for union in _UNIONS:
            for member in schema.get(union, ()):
                yield from _members(member)


def types(schema: JsonObject) -> set[str]:
    """The types that it allows, bar null, with integer as number. Empty when it does not say."""
    found: set[str] = set()
    for member in _members(schema):
        declared = member.get("type", [])
        found.update([declared] if isinstance(declared, str) else declared)
        found.update(type_of(value) for value in member.get("enum", ()))
    return {"number" if name == "integer" else name for name in found} - {"null"}


def type_of(value: Json) -> str:
    names = {bool: "boolean", str: "string", int: "number", float: "number", dict: "object", list: "array"}
    return names.get(type(value), "null")


def noun(schema: JsonObject) -> str:
    return " or ".join(_NOUNS[name] for name in sorted(types(schema))) or "anything"


def keyword(schema: JsonObject, name: str) -> Json:
    """A keyword's value, looking through unions such as "this or null"."""
    return next((member[name] for member in _members(schema) if name in member), None)


def fields(schema: JsonObject) -> dict[str, JsonObject]:
    found = (member.get("properties", {}) for member in _members(schema))
    return {name: field if isinstance(field, dict) else ANY for some in found for name, field in some.items()}


def items(schema: JsonObject) -> JsonObject:
    found = keyword(schema, "items")
    return found if isinstance(found, dict) else ANY


def fit(given: JsonObject, wanted: JsonObject, what: str) -> None:
    """Raise unless a value of one schema can be what the other asks for."""
    has, needs = types(given), types(wanted)
    if has and needs and not has & needs:
        raise Mistake(f"{what} must be {noun(wanted)}, but this is {noun(given)}.", f"Give it {noun(wanted)}.")
    allowed = keyword(wanted, "enum")
    if allowed and given.get("const") is not None and given["const"] not in allowed:
        raise Mistake(f"{what} is never {given['const']!r}.", choose(given["const"], map(str, filter(None, allowed))))


def is_money(field: JsonObject) -> bool:
    return "string" in types(field) and keyword(field, "format") == "decimal"


def is_personal(schema: Json) -> bool:
    """Whether any part is marked `personal: true`."""
    if isinstance(schema, list):
        return any(map(is_personal, schema))
    return isinstance(schema, dict) and (schema.get("personal") is True or any(map(is_personal, schema.values())))


def mask(schema: JsonObject, value: Json) -> Json:
    """The value without its personal parts."""
    if value is None or not is_personal(schema):
        return value
    if not keyword(schema, "personal"):
        if isinstance(value, dict) and is_personal(list((known := fields(schema)).values())):
            rest: JsonObject = keyword(schema, "additionalProperties") or ANY
            return {name: mask(known.get(name, rest), part) for name, part in value.items()}
        if isinstance(value, list) and is_personal(items(schema)):
            return [mask(items(schema), item) for item in value]
    return MASK
