"""Pydantic's JSON Schema, with each field's docstring and its default as an author would write it."""

import ast
import functools
import inspect
import itertools
import sys
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ByteSize
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from sayso.core.json import Json, JsonObject
from sayso.tools.files.forms import FORM
from sayso.tools.files.source import UNITS, Spec


class Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonObject:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonObject:
        made, spec = super().model_schema(schema), schema["cls"]
        assert issubclass(spec, Spec)
        del made["title"]  # An editor would show the name of the class.
        described = {
            name: text
            for base in reversed(spec.__mro__)
            if issubclass(base, Spec)
            for name, text in _docstrings(base.__module__)[base.__name__].items()
        }
        for name, field in spec.model_fields.items():
            shown = made["properties"][field.alias or name]
            if name in described:
                shown["description"] = described[name]
            if (default := _as_written(field.default, shown.get(FORM))) is not None:
                shown["default"] = default
        return made


@functools.cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class and field. With `use_attribute_docstrings`, pydantic would read the source at every start."""
    return {
        spec.name: {
            ast.unparse(field.target): str(text.value.value)
            for field, text in itertools.pairwise(spec.body)
            if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr) and isinstance(text.value, ast.Constant)
        }
        for spec in ast.parse(inspect.getsource(sys.modules[module])).body
        if isinstance(spec, ast.ClassDef)
    }


def _as_written(default: object, form: str | None) -> Json:
    """None for one that is empty, or is made of other fields' defaults."""
    match default:
        case int() | float() if form == "duration":
            unit = max((unit for unit, length in UNITS.items() if default % length == 0), key=UNITS.__getitem__)
            return f"{default / UNITS[unit]:g}{unit}"
        case int() | float() if form == "share":
            return f"{default:.0%}"
        case ByteSize():
            return f"{default.to('MB'):g}MB"
        case ZoneInfo() | Decimal():
            return str(default)
        case int() | float():
            return default
        case str() | list():
            return default or None
        case _:
            return None
