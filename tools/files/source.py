"""YAML that remembers the line of every value, and the base of the models that it is read into."""

import contextlib
import difflib
import functools
import marshal
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated, TypeAlias, TypeVar
from zoneinfo import ZoneInfo, available_timezones

import pydantic
from pydantic_core import ErrorDetails, PydanticCustomError
from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError

from sayso.core.json import Json
from sayso.tools.files import memo
from sayso.tools.files.forms import named
from sayso.tools.files.problems import Mistake, Place, Problems, choose
from sayso.tools.files.text import decode, read_bytes

_Path: TypeAlias = tuple[str | int, ...]
_MOST_BYTES = 10_000_000
_MOST_VALUES = 200_000
_DEEPEST = 50
UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


class Spec(pydantic.BaseModel):
    """Something as a workspace's author writes it."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", defer_build=True, serialize_by_alias=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _known_fields(cls, data: object) -> object:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        if isinstance(data, dict) and (unknown := [key for key in data if key not in known]):
            raise PydanticCustomError("unknown_fields", "unknown fields", {"unknown": unknown, "known": known})
        return data


_S = TypeVar("_S", bound=Spec)


def seconds(value: str) -> float:
    if match := re.fullmatch(r"(\d+(?:\.\d+)?) ?(ms|s|m|h|d)", value.strip().lower()):
        return float(match[1]) * UNITS[match[2]]
    raise Mistake(f"`{value}` is not a length of time.", "Write it like 500ms, 30s, 15m, 2h or 1d.")


def checked(function: Callable[[Json], object]) -> pydantic.BeforeValidator:
    """A field's validator that may raise Mistake."""

    def validate(value: object) -> object:
        try:
            return function(value)
        except Mistake as mistake:
            raise PydanticCustomError("mistake", "mistake", {"text": mistake.text, "mend": mistake.mend}) from None

    return pydantic.BeforeValidator(validate)


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError):
        close = difflib.get_close_matches(str(name).title(), available_timezones(), n=1)
        mend = f"Did you mean `{close[0]}`?" if close else "Use a name such as Asia/Shanghai or UTC."
        raise Mistake(f"`{name}` is not a time zone.", mend) from None


Zone: TypeAlias = Annotated[ZoneInfo, checked(_zone), named("time zone", "Asia/Shanghai", "UTC", type="string")]
_DURATION = functools.partial(
    named, "duration", "500ms", "30s", "15m", "2h", "1d", pattern=r"^\d+(\.\d+)? ?([mM][sS]|[smhdSMHD])$"
)
Seconds: TypeAlias = Annotated[
    float,
    pydantic.Field(gt=0),
    checked(lambda v: seconds(v) if isinstance(v, str) else v),
    _DURATION(type=["string", "number"]),
]


def _with_unit(value: object) -> object:
    if isinstance(value, int | float):
        raise Mistake(f"`{value}` has no unit.", f"Write it like {value}m, {value}h or {value}d.")
    return value


Wait: TypeAlias = Annotated[Seconds, checked(_with_unit), _DURATION(type="string")]
"""A time that people are given, where a bare number is as likely to mean minutes as seconds."""


class _Constructor(SafeConstructor):
    """Leaves dates as text, as JSON has them."""


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


class _Composer(Composer):
    """Stops at a limit, without reading the rest of the file."""

    values = 0

    def compose_node(self, parent: Node | None, index: object) -> object:
        self.values += index is not None
        _check_size(self.depth, self.values)
        return super().compose_node(parent, index)


class Source:
    """A value from a YAML file. Indexing gives the value's parts, whether or not they are there."""

    __slots__ = ("_locate", "_path", "data", "problems")

    def __init__(self, data: Json, locate: Callable[[_Path], Place], problems: Problems, path: _Path = ()) -> None:
        self.data = data
        self.problems = problems
        self._locate = locate
        self._path = path

    @classmethod
    def read(cls, file: Path, problems: Problems, *, secret: bool = False) -> "Source":
        """An unreadable file is reported, and reads as having no data. A `secret` one is not copied to the cache."""
        lines: dict[_Path, int] = {}
        data = None
        with problems.at(Place(file)):
            try:
                data, lines = _parse(decode(read_bytes(file, _MOST_BYTES), file)) if secret else _remembered(file)
            except (YAMLError, RecursionError) as error:
                mark = getattr(error, "problem_mark", None)
                cause = getattr(error, "problem", None) or str(error).splitlines()[0]
                mend = "Check the indentation, and put quotes round text that starts with { or holds `: ` or ` #`."
                if "duplicate key" in cause:
                    cause, mend = cause.partition(" with value")[0], "Keep one of the two."
                raise Mistake(
                    f"This is not valid YAML: {cause}.", mend, Place(file, mark.line + 1 if mark else 1)
                ) from None

        def locate(path: _Path) -> Place:
            while path and path not in lines:
                path = path[:-1]
            return Place(file, lines.get(path, 1))

        return cls(data, locate, problems)

    def __getitem__(self, key: str | int) -> "Source":
        data = self.data[key] if self._has(key) else None
        return Source(data, self._locate, self.problems, (*self._path, key))

    def _has(self, key: str | int) -> bool:
        if isinstance(self.data, list):
            return isinstance(key, int) and key < len(self.data)
        return isinstance(self.data, dict) and key in self.data

    @property
    def place(self) -> Place:
        return self._locate(self._path)

    def report(self, text: str, mend: str) -> None:
        self.problems.add(self.place, text, mend)

    def checking(self) -> AbstractContextManager[None]:
        """Report a Mistake raised in the block as being here."""
        return self.problems.at(self.place)

    def entries(self) -> Iterator[tuple[str, "Source"]]:
        if isinstance(self.data, dict):
            yield from ((str(key), self[key]) for key in self.data)
        elif self.data is not None:
            self.report("This should be a mapping.", "Write `name:` lines, each with its fields indented below.")

    def each(self) -> list["Source"]:
        """The items of a list. Any other value but null is a list of one."""
        if isinstance(self.data, list):
            return [self[index] for index in range(len(self.data))]
        return [] if self.data is None else [self]

    def over(self, base: "Source") -> "Source":
        """This mapping's fields in place of the base's, each still knowing the file it came from."""
        if not (isinstance(self.data, dict) and isinstance(base.data, dict)):
            return self
        inherited = base.data.keys() - self.data.keys()

        def locate(path: _Path) -> Place:
            source = base if path and path[0] in inherited else self
            return source._locate((*source._path, *path))

        return Source(base.data | self.data, locate, self.problems)

    def parse(self, model: type[_S]) -> _S | None:
        """The value as a model, or None once its mistakes have been reported."""
        if self.data is None and not self._path:
            return None
        try:
            return model.model_validate({} if self.data is None else self.data)
        except pydantic.ValidationError as errors:
            for error in errors.errors():
                self._explain(error)
            return None

    def _explain(self, error: ErrorDetails) -> None:
        at = self
        for key in error["loc"]:
            # The other parts of a location name a union's member, or a field that is missing.
            at = at[key] if at._has(key) else at
        context = error.get("ctx", {})
        name = next((f"`{key}`" for key in reversed(at._path) if isinstance(key, str)), "This file")
        match error["type"]:
            case "unknown_fields":
                for key in context["unknown"]:
                    at[key].report(f"There is no field `{key}` here.", choose(key, context["known"]))
            case "mistake":
                at.report(context["text"], context["mend"])
            case "missing":
                at.report(f"{name} has no `{error['loc'][-1]}`.", f"Add `{error['loc'][-1]}:`.")
            case "enum" | "literal_error":
                known = re.findall(r"'([^']*)'", context["expected"])
                at.report(f"{name} cannot be `{error['input']}`.", choose(error["input"], known))
            case "model_type" | "dict_type":
                at.report(f"{name} has the wrong type: {error['input']!r:.60}.", "It should be a mapping of fields.")
            case _:
                mend = re.sub(r"^(Input|String|List|Dictionary)", "It", error["msg"])
                at.report(f"{name} has the wrong type or value: {error['input']!r:.60}.", f"{mend}.")


def _remembered(file: Path) -> tuple[Json, dict[_Path, int]]:
    """Parsing YAML would be nearly half of a start."""
    content = read_bytes(file, _MOST_BYTES)
    kept = memo.recall(key := b"yaml\0" + content)
    parsed: tuple[Json, dict[_Path, int]] = marshal.loads(kept) if kept else _parse(decode(content, file))
    if not kept:
        with contextlib.suppress(ValueError):  # A tag has made a value that is not JSON.
            memo.keep(key, marshal.dumps(parsed))
    return parsed


def _parse(text: str) -> tuple[Json, dict[_Path, int]]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer, yaml.Constructor = _Composer, _Constructor
    lines: dict[_Path, int] = {}
    if node := yaml.compose(text):
        _locate(node, (), lines)
    return yaml.constructor.construct_document(node) if node else {}, lines


def _check_size(depth: int, values: int) -> None:
    if depth > _DEEPEST or values > _MOST_VALUES:
        raise Mistake(
            f"This file nests deeper than {_DEEPEST} levels or holds over {_MOST_VALUES:,} values.",
            "Look for an alias that contains itself, or split the file.",
        )


def _locate(node: Node, path: _Path, lines: dict[_Path, int]) -> None:
    _check_size(len(path), len(lines))  # With the aliases spelt out.
    parts: list[tuple[str | int, Node, Node]] = []
    if isinstance(node, MappingNode):
        if not all(isinstance(key, ScalarNode) for key, _ in node.value):
            raise ComposerError(problem="a key is a list or a mapping", problem_mark=node.start_mark)
        parts = [(str(key.value), key, value) for key, value in node.value]
    elif isinstance(node, SequenceNode):
        parts = [(index, item, item) for index, item in enumerate(node.value)]
    for key, start, value in parts:
        lines[(*path, key)] = start.start_mark.line + 1
        _locate(value, (*path, key), lines)
