"""The forms in which a field may be written, for its JSON Schema, where a validator takes more than its type says."""

from dataclasses import dataclass

from pydantic import GetJsonSchemaHandler, WithJsonSchema
from pydantic_core import CoreSchema

from sayso.core.json import Json, JsonObject

FORM = "$comment"
"""The keyword that holds a form's name. Pydantic drops the `title` of a mapping's values."""
TEXT: JsonObject = {"type": "string"}
SCALAR: JsonObject = {FORM: "text", "type": ["string", "number", "boolean"]}


@dataclass(frozen=True, eq=False)
class Also:
    """A shorter form beside that of the field's type."""

    form: JsonObject

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> JsonObject:
        return {"anyOf": [self.form, handler(schema)]}


def named(name: str, *examples: Json, **form: Json) -> WithJsonSchema:
    """A form in place of the field's type. The reference shows its examples once, under its name."""
    return WithJsonSchema({FORM: name, "examples": list(examples), **form})


ANY_SCALAR = WithJsonSchema(SCALAR)
"""For text that YAML may have read as a number or a boolean."""
SHARE = named("share", "10%", type="string", pattern=r"^\d+([.,]\d+)? ?[%％]$")
