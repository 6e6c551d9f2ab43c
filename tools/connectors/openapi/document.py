"""An OpenAPI file: its operations, and what its references point to."""

import json
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from sayso.core.json import Json, JsonObject
from sayso.tools.files.problems import Mistake, Place, Problems, choose
from sayso.tools.files.source import Source
from sayso.tools.files.text import read_text

_METHODS = ("get", "head", "post", "put", "patch", "delete")
_LONGEST_CHAIN = 20


def mapping(part: Json) -> JsonObject:
    """A part that is missing, or is not the mapping it should be, has no entries. YAML reads `200:` as a number."""
    return {str(key): value for key, value in part.items()} if isinstance(part, dict) else {}


def sequence(part: Json) -> list[Json]:
    return part if isinstance(part, list) else []


class Document:
    def __init__(self, file: Path, data: JsonObject) -> None:
        self.name = file.name
        self._data = data

    @classmethod
    def read(cls, named: Source) -> "Document | None":
        """None once its mistakes have been reported."""
        file = named.place.file.parent / named.data
        with named.checking():
            if not file.is_file():
                raise Mistake(f"There is no file {named.data}.", "Save the OpenAPI file in the workspace, and name it.")
            if (data := _load(file, named.problems)) is None:
                return None
            if not str(mapping(data).get("openapi")).startswith("3."):
                mend = (
                    "Convert it from Swagger 2." if "swagger" in mapping(data) else "It should start `openapi: 3.1.0`."
                )
                raise Mistake(f"{file.name} is not an OpenAPI 3 file.", mend)
            return cls(file, data)
        return None

    def find(self, wanted: str) -> tuple[str, str, JsonObject]:
        """The method, path and fields of the operation with this id, or written as `POST /path`."""
        known: dict[str, list[tuple[str, str, JsonObject]]] = {}
        for method, path, fields in self._operations():
            if wanted == f"{method} {path}":
                return method, path, fields
            known.setdefault(str(fields.get("operationId") or f"{method} {path}"), []).append((method, path, fields))
        if wanted not in known:
            raise Mistake(f"{self.name} has no operation `{wanted}`.", choose(wanted, known, "Add it under `paths`."))
        if len(known[wanted]) > 1:
            routes = " or ".join(f"`{method} {path}`" for method, path, _ in known[wanted])
            raise Mistake(f"{self.name} has several operations called `{wanted}`.", f"Write {routes}.")
        return known[wanted][0]

    def resolve(self, part: Json) -> JsonObject:
        """A parameter, body, response or path, through any references."""
        for _ in range(_LONGEST_CHAIN):
            if "$ref" not in mapping(part):
                return mapping(part)
            part = self.target(part["$ref"])
        raise Mistake(f"References in {self.name} lead round in a circle.", "Make one of them the thing itself.")

    def target(self, reference: Json) -> Json:
        if not str(reference).startswith("#/"):
            raise Mistake(
                f"{self.name} refers to `{reference}`, which is outside it.", "Bundle the description into one file."
            )
        found: Json = self._data
        for step in unquote(reference).split("/")[1:]:
            parts = mapping(dict(enumerate(found)) if isinstance(found, list) else found)
            if (key := step.replace("~1", "/").replace("~0", "~")) not in parts:
                raise Mistake(f"{self.name} refers to `{reference}`, which it does not have.", "Mend the reference.")
            found = parts[key]
        return found

    def _operations(self) -> Iterator[tuple[str, str, JsonObject]]:
        for path, written in mapping(self._data.get("paths")).items():
            # A path that is kept in another file should not stand in the way of those that are here.
            item = self.resolve(written) if str(mapping(written).get("$ref", "#")).startswith("#") else {}
            for method in _METHODS:
                if method in item:
                    fields = mapping(item[method])
                    parameters = [*sequence(item.get("parameters")), *sequence(fields.get("parameters"))]
                    yield method.upper(), path, fields | {"parameters": parameters}


def _load(file: Path, problems: Problems) -> Json:
    if file.suffix.lower() != ".json":
        return Source.read(file, problems, typed=False).data
    try:
        return json.loads(read_text(file)) or {}
    except json.JSONDecodeError as error:
        raise Mistake(f"This is not valid JSON: {error.msg}.", "Export it again.", Place(file, error.lineno)) from None
    except (RecursionError, ValueError):
        raise Mistake(
            "This JSON nests too deeply, or has an endless number.", "Export it again.", Place(file)
        ) from None
