"""YAML that remembers the line of every value, and the base of the models that it is read into."""

import difflib
import functools
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated, TypeAlias, TypeVar
from zoneinfo import ZoneInfo, available_timezones

import pydantic
from pydantic_core import ErrorDetails, PydanticCustomError

from sayso.core.json import Json
from sayso.tools.files import slips
from sayso.tools.files.forms import named
from sayso.tools.files.parsing import Keys, read_yaml
from sayso.tools.files.problems import Mistake, Place, Problems, choose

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


class Source:
    """A value from a YAML file. Indexing gives the value's parts, whether or not they are there."""

    __slots__ = ("_locate", "_path", "data", "problems")

    def __init__(self, data: Json, locate: Callable[[Keys], Place], problems: Problems, path: Keys = ()) -> None:
        self.data = data
        self.problems = problems
        self._locate = locate
        self._path = path

    @classmethod
    def read(cls, file: Path, problems: Problems, *, secret: bool = False, typed: bool = True) -> "Source":
        """An unreadable file is reported, and reads as having no data. A `secret` one is not copied to the cache.

        One that is `typed` by its user, and not exported by a program, is also looked over for slips.
        """
        lines: dict[Keys, int] = {}
        data = None
        with problems.at(Place(file)):
            data, lines = read_yaml(file, secret=secret, typed=typed)

        def locate(path: Keys) -> Place:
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

        def locate(path: Keys) -> Place:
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
            case "model_type" | "dict_type" if slip := slips.of_entry(error["input"]):
                at.report(*slip)
            case "model_type" | "dict_type":
                at.report(f"{name} has the wrong type: {error['input']!r:.60}.", "It should be a mapping of fields.")
            case _:
                mend = re.sub(r"^(Input|String|List|Dictionary)", "It", error["msg"])
                at.report(f"{name} has the wrong type or value: {error['input']!r:.60}.", f"{mend}.")
