"""Templates, which yield plain text and nothing else, and their translations."""

import functools
from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

import jinja2
from jinja2 import nodes

from sayso.core.json import Json
from sayso.tools import schema
from sayso.tools.files.forms import TEXT, named
from sayso.tools.files.problems import Mistake, Place
from sayso.tools.files.source import Source, checked
from sayso.tools.language import inference
from sayso.tools.language.evaluation import Evaluate, Scope, compile_expression, is_null
from sayso.tools.language.expressions import SYNTAX, tree
from sayso.tools.language.inference import Schemas
from sayso.tools.language.voice import Voice, is_language

_LOOP = schema.record(index=schema.NUMBER, first=schema.BOOLEAN, last=schema.BOOLEAN)
_parse = functools.lru_cache(maxsize=4096)(functools.partial(tree, SYNTAX.parse))


def by_language(written: Json) -> Json:
    """A text that names no language serves for all of them."""
    if isinstance(written, str):
        return {"en": written}
    if not (isinstance(written, dict) and written):
        raise Mistake(
            f"{written!r:.60} is not wording.", "Write text, or a text for each language: {en: ..., zh: ...}."
        )
    for language in written:
        if language not in ("en", "zh") and not is_language(str(language)):
            raise Mistake(
                f"`{language}` is not a language code.",
                "Use a code such as en or zh, and put quotes round text with commas.",
            )
    return written


Translations: TypeAlias = Annotated[
    dict[str, str],
    checked(by_language),
    named(
        "translations", "Done.", {"en": "Done.", "zh": "好了。"}, type=["string", "object"], additionalProperties=TEXT
    ),
]


class Template:
    """`{{ }}`, `{% if %}` and `{% for %}`. An unknown condition takes the `else`; null prints as "unknown"."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._tree = nodes.Template([])
        self._render: Evaluate = lambda scope, voice: ""
        with source.checking():
            if not isinstance(source.data, str):
                raise Mistake(f"{source.data!r:.60} is not text.", "Put quotes round it.")
            try:
                parsed = _parse(source.data)
            except jinja2.TemplateSyntaxError as error:
                raise Mistake(
                    f"This template cannot be read: {error.message}",
                    "Close each {{ and {%.",
                    self._place(error.lineno),
                ) from None
            self._tree, self._render = parsed, _compile(parsed.body, self._place)

    @property
    def names(self) -> set[str]:
        return {node.name for node in self._tree.find_all(nodes.Name)}

    @functools.cached_property
    def paths(self) -> set[str]:
        """The plain paths that it prints whatever the values are, or whenever they have one."""
        outputs = (node for node in self._tree.body if isinstance(node, nodes.Output))
        return {path for output in outputs for node in output.nodes for part in _parts(node) if (path := _shown(part))}

    def render(self, scope: Scope, voice: Voice) -> str:
        text: str = self._render(scope, voice)
        return text.strip()

    def check(self, scope: Schemas) -> None:
        self._check(self._tree.body, scope)

    def _check(self, body: Sequence[nodes.Node], scope: Schemas) -> None:
        for node in body:
            with self._source.problems.at(self._place(node.lineno)):
                match node:
                    case nodes.Output():
                        self._check(node.nodes, scope)
                    case nodes.If():
                        inference.condition(node.test, scope)
                        self._check([*node.body, *node.elif_, *node.else_], scope)
                    case nodes.For(target=nodes.Name(name=name)):
                        values = inference.infer(node.iter, scope)
                        schema.fit(values, {"type": "array"}, "What a loop goes over")
                        self._check(node.body, {**scope, name: schema.items(values), "loop": _LOOP})
                        self._check(node.else_, scope)
                    case _:
                        inference.infer(node, scope)

    def _place(self, line: int) -> Place:
        # A text of several lines is written as a block, which starts under its key.
        place = self._source.place
        return Place(place.file, place.line + line) if "\n" in self._source.data else place


def _parts(node: nodes.Node) -> list[nodes.Node]:
    """These filters leave nothing out of what they are given."""
    if isinstance(node, nodes.Filter) and node.node and node.name in ("money", "time", "period"):
        return [node.node, *node.args]
    return [node]


def _shown(node: nodes.Node) -> str | None:
    """As in `x`, in `"for " ~ x if x != null`, and for true or false in `"Urgent" if x`."""
    match node:
        case nodes.CondExpr(test=nodes.Compare(expr=own, ops=[nodes.Operand(op="ne", expr=null)])) if is_null(null):
            parts = node.expr1.nodes if isinstance(node.expr1, nodes.Concat) else [node.expr1]
            printed = [inference.path(part) for part in parts if not isinstance(part, nodes.Const)]
            return inference.path(own) if printed == [inference.path(own)] else None
        case nodes.CondExpr(test=test, expr1=nodes.Const(value=str(words)), expr2=None) if words:
            return inference.path(test)
        case _:
            return inference.path(node)


def _compile(body: Sequence[nodes.Node], place: Callable[[int], Place]) -> Evaluate:
    flat = (part for node in body for part in (node.nodes if isinstance(node, nodes.Output) else [node]))
    # Each part is kept with the literal text that leads up to it.
    parts: list[tuple[str, Evaluate]] = []
    rest = ""
    for node in flat:
        if isinstance(node, nodes.TemplateData):
            rest += node.data
            continue
        try:
            parts.append((rest, _statement(node, place)))
            rest = ""
        except Mistake as mistake:
            mistake.place = mistake.place or place(node.lineno)
            raise

    def render(scope: Scope, voice: Voice) -> str:
        text = ""
        for lead, part in parts:
            value = part(scope, voice)
            text = f"{text}{lead}{value if type(value) is str else voice.text(value)}"
        return text + rest

    return render


def _statement(node: nodes.Node, place: Callable[[int], Place]) -> Evaluate:
    match node:
        case nodes.If():
            branches = [
                (compile_expression(branch.test), _compile(branch.body, place)) for branch in (node, *node.elif_)
            ]
            otherwise = _compile(node.else_, place)

            def choose(scope: Scope, voice: Voice) -> Json:
                for test, body in branches:
                    if test(scope, voice):
                        return body(scope, voice)
                return otherwise(scope, voice)

            return choose
        case nodes.For(target=nodes.Name(name=name), test=None):
            over, each, empty = compile_expression(node.iter), _compile(node.body, place), _compile(node.else_, place)

            def repeat(scope: Scope, voice: Voice) -> Json:
                values = over(scope, voice) or ()
                turns = (
                    {
                        **scope,
                        name: value,
                        "loop": {"index": index, "first": index == 1, "last": index == len(values)},
                    }
                    for index, value in enumerate(values, 1)
                )
                return "".join(each(turn, voice) for turn in turns) if values else empty(scope, voice)

            return repeat
        case _:
            return compile_expression(node)


class Words:
    """One text in each language that it was written in. Any other language gets the first."""

    def __init__(self, source: Source) -> None:
        written = [("en", source)] if isinstance(source.data, str) else source.entries()
        self._templates = {language: Template(text) for language, text in written}
        self._first = next(iter(self._templates.values()), None)

    def paths(self, language: str) -> set[str]:
        template = self._templates.get(language, self._first)
        return template.paths if template else set()

    def render(self, scope: Scope, voice: Voice) -> str:
        """Empty if nothing was written."""
        template = self._templates.get(voice.language, self._first)
        return template.render(scope, voice) if template else ""

    def check(self, scope: Schemas) -> None:
        for template in self._templates.values():
            template.check(scope)
