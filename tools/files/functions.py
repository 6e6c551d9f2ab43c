"""A workspace's own Python functions, called with JSON and returning JSON."""

import functools
import hashlib
import importlib
import inspect
import itertools
import sys
import traceback
import typing
import weakref
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import jsonschema_rs
import msgspec

from sayso.core.json import Json, JsonObject
from sayso.tools import threads
from sayso.tools.calls import Context, Partial
from sayso.tools.files import attached, compiling
from sayso.tools.files.problems import Mistake, Place, choose

_numbers = itertools.count()
_abandoned: list[str] = []
"""Packages that nothing can call any more."""


def _json_schema(annotation: object) -> JsonObject | TypeError:
    """A type that has no JSON form is a mistake only where its schema is needed."""
    try:
        return msgspec.json.schema(annotation)
    except TypeError as error:
        return error


class Function:
    """Arguments are converted to the parameters' annotated types. A parameter named `context` gets the Context.

    Where an annotation has a `File`, the function deals in its bytes, and JSON has what stands for them.
    """

    simulated = False

    def __init__(self, function: Callable[..., Any], fingerprint: str, home: "Functions | None" = None) -> None:
        self.fingerprint = fingerprint
        self._home = home  # Its modules stay importable for as long as it lives.
        self._function = function
        self._is_async = inspect.iscoroutinefunction(function)
        self._parameters = dict(inspect.signature(function).parameters)
        self._wants_context = self._parameters.pop("context", None) is not None
        self._types = typing.get_type_hints(function, include_extras=True)
        self._converted = {
            name: self._types[name] for name in self._parameters if self._types.get(name, str) is not str
        }
        self._written = {name: _json_schema(kind) for name, kind in self._types.items() if name != "context"}
        self._with_files = {name for name, written in self._written.items() if attached.in_schema(written)}

    @property
    def input(self) -> JsonObject:
        """Its parameters, as a JSON Schema."""
        named = {name: p for name, p in self._parameters.items() if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}
        return {
            "type": "object",
            "properties": {name: self._schema(name) for name in named},
            "required": [name for name, parameter in named.items() if parameter.default is parameter.empty],
            "additionalProperties": len(named) < len(self._parameters),
        }

    @property
    def output(self) -> JsonObject:
        return self._schema("return")

    def _schema(self, name: str) -> JsonObject:
        if isinstance(written := self._written.get(name, {}), TypeError):
            raise Mistake(
                f"The type of `{name}` has no JSON form: {written}.",
                "Use JSON's types, datetime, Decimal or a dataclass.",
            )
        schema: JsonObject = jsonschema_rs.dereference(written)
        schema.pop("$defs", None)
        return attached.described(schema) if name in self._with_files else schema

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        values = args.copy()
        for name, annotation in self._converted.items():
            if name in values:
                value = await attached.opened(values[name], context.files) if name in self._with_files else values[name]
                values[name] = msgspec.convert(value, annotation)
        if self._wants_context:
            values["context"] = context
        if self._is_async:
            result = await self._function(**values)
        else:
            result = await threads.call(context.key, functools.partial(self._function, **values))
        partial = type(result) is Partial
        output = result.output if partial else result
        output = attached.kept(output, context.files) if "return" in self._with_files else msgspec.to_builtins(output)
        return Partial(output) if partial else output


def _forget_abandoned() -> None:
    """Or each reading of a workspace would stay in memory. The collector may run while sys.modules is being walked."""
    if gone := set(_abandoned):
        del _abandoned[: len(gone)]
        for name in [name for name in sys.modules.copy() if name.partition(".")[0] in gone]:
            sys.modules.pop(name, None)


class Functions:
    """The Python files of one folder, imported as a package so that they can import each other with a dot."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[str, Function] = {}
        # A fresh name, so that two workspaces, or two versions of one, never share a module.
        self._package = ModuleType(f"_sayso_workspace_{next(_numbers)}")
        self._package.__path__ = [str(folder)]
        sys.modules[self._package.__name__] = self._package
        self.code = hashlib.sha256(b"".join(compiling.hold(self._package, folder))).digest()
        """A function may lean on any Python in its folder or under it, so all counts as its code. This is the hash."""
        _forget_abandoned()
        weakref.finalize(self, _abandoned.append, self._package.__name__)

    @functools.cached_property
    def _files(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self._folder.glob("*.py"))}

    def raw(self, name: str) -> Callable[..., Any]:
        """The function called `file.function`. Holding it keeps its folder importable."""
        function = self._find(name)
        return lambda *args, _home=self: function(*args)

    def _find(self, name: str) -> Callable[..., Any]:
        file, _, function = name.rpartition(".")
        files = self._files.keys() - {"__init__"}
        if not file:
            raise Mistake(f"`{name}` does not say which file it is in.", f"Write it as `file.{name}`.")
        if file not in files:
            raise Mistake(f"There is no {file}.py in {self._folder.name}/.", choose(file, files, "Create it."))
        try:
            module = importlib.import_module(f"{self._package.__name__}.{file}")
        except Exception as error:
            raise Mistake(f"{type(error).__name__}: {error}.", "Mend the Python.", self._place(error)) from None
        known = {key: value for key, value in vars(module).items() if callable(value) and key[0] != "_"}
        if function not in known:
            raise Mistake(f"{file}.py has no function `{function}`.", choose(function, known, "Define it."))
        found: Callable[..., Any] = known[function]
        return found

    def get(self, name: str) -> Function:
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def _load(self, name: str) -> Function:
        function = self._find(name)
        try:
            return Function(function, hashlib.sha256(name.encode() + self.code).hexdigest(), self)
        except NameError as error:
            raise Mistake(f"The annotations of `{name}` cannot be read: {error}.", "Import what they name.") from None

    def _place(self, error: Exception) -> Place | None:
        if isinstance(error, SyntaxError) and error.filename:
            return Place(Path(error.filename), error.lineno or 1)
        frames = (frame for frame in reversed(traceback.extract_tb(error.__traceback__)))
        return next(
            (Place(Path(f.filename), f.lineno or 1) for f in frames if Path(f.filename).parent == self._folder),
            None,
        )
