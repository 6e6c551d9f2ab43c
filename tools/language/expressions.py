"""Expressions, and the named ones that make up a call's arguments."""

import functools
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.files.problems import Mistake, choose
from sayso.tools.files.source import Source
from sayso.tools.language import inference
from sayso.tools.language.evaluation import Scope, compile_expression
from sayso.tools.language.inference import Schemas
from sayso.tools.language.voice import Voice

SYNTAX = jinja2.Environment(trim_blocks=True, lstrip_blocks=True)

_DEEPEST = 100
_N = TypeVar("_N", bound=nodes.Node)


class Expression:
    """Text is an expression. Numbers, booleans and null stand for themselves; lists and mappings hold more."""

    def __init__(self, written: Json) -> None:
        self._node = _parse(written)
        self.evaluate = compile_expression(self._node)
        self.names = {
            node.name for node in (self._node, *self._node.find_all(nodes.Name)) if isinstance(node, nodes.Name)
        }

    def uses(self, path: str) -> bool:
        return any(
            inference.path(node) == path for node in (self._node, *self._node.find_all((nodes.Getattr, nodes.Name)))
        )

    def check(self, scope: Schemas) -> JsonObject:
        return inference.infer(self._node, scope)

    def check_condition(self, scope: Schemas) -> None:
        inference.condition(self._node, scope)


def _parse(written: Json) -> nodes.Expr:
    if isinstance(written, list):
        return nodes.List([_parse(item) for item in written])
    if isinstance(written, dict):
        return nodes.Dict([nodes.Pair(nodes.Const(str(key)), _parse(value)) for key, value in written.items()])
    return _parse_text(written) if isinstance(written, str) else nodes.Const(written)


def tree(parse: Callable[[str], _N], written: str) -> _N:
    """Raises TemplateSyntaxError or Mistake, and none of what else Jinja lets through."""
    too_deep = Mistake(f"`{written[:30]}…` nests too deeply.", "Split it, or move it to a Python function.")
    try:
        root = parse(written)
    except (SyntaxError, ValueError):
        raise jinja2.TemplateSyntaxError("a number is too long, or has digits other than 0 to 9", 1) from None
    except RecursionError:
        raise too_deep from None
    level: list[nodes.Node] = [root] if len(written) > _DEEPEST else []
    for _ in range(_DEEPEST):
        if not level:
            return root
        level = [child for node in level for child in node.iter_child_nodes()]
    raise too_deep


def _whole(written: str) -> nodes.Expr:
    parser = Parser(SYNTAX, written, state="variable")
    node = parser.parse_expression()
    if not parser.stream.eos:
        parser.fail(f"unexpected {parser.stream.current.value!r}")
    return node


@functools.lru_cache(maxsize=4096)
def _parse_text(written: str) -> nodes.Expr:
    try:
        return tree(_whole, written)
    except jinja2.TemplateSyntaxError as error:
        mend = (
            "Leave out the {{ }}." if "{{" in written else "Check its spelling, and put literal text in inner quotes."
        )
        raise Mistake(f"`{written}` is not an expression: {error.message}.", mend) from None


class Arguments:
    """A `with:` mapping."""

    def __init__(self, written: Mapping[str, Json], source: Source) -> None:
        self._source = source
        self.written = set(written)
        self._parts: dict[str, Expression] = {}
        for name, expression in written.items():
            with source[name].checking():
                self._parts[name] = Expression(expression)
        self.names = set().union(*(part.names for part in self._parts.values()))

    def evaluate(self, scope: Scope, voice: Voice) -> JsonObject:
        """An argument that comes out null is left out."""
        args = {}
        for name, part in self._parts.items():
            if (value := part.evaluate(scope, voice)) is not None:
                args[name] = value
        return args

    def using(self, path: str) -> list[str]:
        """The arguments whose expressions read that path."""
        return [name for name, part in self._parts.items() if part.uses(path)]

    def check(self, scope: Schemas, wanted: JsonObject, callee: str, given: Collection[str] = ()) -> None:
        """`given` are the arguments that come from elsewhere."""
        fields = schema.fields(wanted)
        unknown = set() if wanted.get("additionalProperties") or not wanted else self.written - fields.keys()
        for name, part in self._parts.items():
            with self._source[name].checking():
                if name in unknown:
                    raise Mistake(f"`{callee}` takes no argument `{name}`.", choose(name, fields))
                schema.fit(part.check(scope), fields.get(name, schema.ANY), f"`{name}` of `{callee}`")
        for name in wanted.get("required", ()):
            if name not in self.written and name not in given and not unknown:
                self._source.report(f"`{callee}` needs the argument `{name}`.", f"Add `{name}:` under `with:`.")


class Written:
    """An expression at a source, where its mistakes are reported. One that cannot be read is null."""

    def __init__(self, source: Source) -> None:
        self.text = str(source.data)
        self._source = source
        self._expression = Expression(None)
        with source.checking():
            self._expression = Expression(source.data)
        self.evaluate = self._expression.evaluate
        self.names = self._expression.names
        self.uses = self._expression.uses
        self.report = source.report

    @classmethod
    def if_any(cls, source: Source) -> "Written | None":
        return None if source.data is None else cls(source)

    def check(self, scope: Schemas, wanted: JsonObject = schema.ANY, what: str = "This") -> JsonObject:
        """Gives its schema."""
        with self._source.checking():
            schema.fit(found := self._expression.check(scope), wanted, what)
            return found
        return schema.ANY

    def check_condition(self, scope: Schemas) -> None:
        with self._source.checking():
            self._expression.check_condition(scope)
