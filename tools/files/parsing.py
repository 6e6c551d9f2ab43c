"""A YAML file's data, and the line of every value in it."""

import contextlib
import marshal
import re
from pathlib import Path
from typing import TypeAlias

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.constructor import ConstructorError, SafeConstructor
from ruamel.yaml.error import YAMLError

from sayso.core.json import Json
from sayso.tools.files import memo, slips
from sayso.tools.files.problems import Mistake, Place
from sayso.tools.files.text import decode, read_bytes

Keys: TypeAlias = tuple[str | int, ...]
Parsed: TypeAlias = tuple[Json, dict[Keys, int]]

_MOST_BYTES = 10_000_000
_MOST_VALUES = 200_000
_DEEPEST = 50


class _Constructor(SafeConstructor):
    """Leaves dates as text, as JSON has them, and ids such as 007, which as numbers would lose their zeros."""

    def construct_object(self, node: Node, deep: bool = False) -> object:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError):
            problem = f"{node.value!r:.40} cannot be read as {str(node.tag).rpartition(':')[2]}"
            raise ConstructorError(problem=problem, problem_mark=node.start_mark) from None

    def whole(self, node: ScalarNode) -> object:
        return node.value if re.fullmatch(r"0\d\d+", self.construct_scalar(node)) else self.construct_yaml_int(node)


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)
_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.whole)


class _Composer(Composer):
    """Stops at a limit, without reading the rest of the file."""

    values = 0

    def compose_node(self, parent: Node | None, index: object) -> object:
        self.values += index is not None
        _check_size(self.depth, self.values)
        return super().compose_node(parent, index)


def read_yaml(file: Path, *, secret: bool, typed: bool) -> Parsed:
    """Raises Mistake. It is kept in the cache unless it is `secret`, since parsing would be nearly half of a start."""
    content = read_bytes(file, _MOST_BYTES)
    key = b"yaml%d\0%b" % (typed, content)
    if not secret and (kept := memo.recall(key)):
        remembered: Parsed = marshal.loads(kept)
        return remembered
    text = decode(content, file)
    try:
        parsed = _parse(file, text, typed)
    except (YAMLError, RecursionError) as error:
        raise _explained(error, file, text) from None
    if not secret:
        with contextlib.suppress(ValueError):  # A tag has made a value that is not JSON.
            memo.keep(key, marshal.dumps(parsed))
    return parsed


def _parse(file: Path, text: str, typed: bool) -> Parsed:
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer, yaml.Constructor = _Composer, _Constructor
    lines: dict[Keys, int] = {}

    def locate(node: Node, path: Keys) -> None:
        _check_size(len(path), len(lines))  # With the aliases spelt out.
        parts: list[tuple[str | int, Node, Node]] = []
        if isinstance(node, MappingNode):
            if not all(isinstance(key, ScalarNode) for key, _ in node.value):
                raise ComposerError(problem="a key is a list or a mapping", problem_mark=node.start_mark)
            parts = [(str(key.value), key, value) for key, value in node.value]
        elif isinstance(node, SequenceNode):
            parts = [(index, item, item) for index, item in enumerate(node.value)]
        for key, start, value in parts:
            if typed and (found := slips.of_part(text, path, node, start, value)):
                raise Mistake(*found[1], Place(file, found[0].start_mark.line + 1))
            lines[(*path, key)] = start.start_mark.line + 1
            locate(value, (*path, key))

    if node := yaml.compose(text):
        if isinstance(node, ScalarNode) and (slip := slips.of_entry(node.value)):
            raise Mistake(*slip, Place(file, node.start_mark.line + 1))
        locate(node, ())
    return yaml.constructor.construct_document(node) if node else {}, lines


def _check_size(depth: int, values: int) -> None:
    if depth > _DEEPEST or values > _MOST_VALUES:
        raise Mistake(
            f"This file nests deeper than {_DEEPEST} levels or holds over {_MOST_VALUES:,} values.",
            "Look for an alias that contains itself, or split the file.",
        )


def _explained(error: Exception, file: Path, text: str) -> Mistake:
    marks = (getattr(error, name, None) for name in ("problem_mark", "context_mark"))
    lines = [mark.line + 1 for mark in marks if mark]
    cause = getattr(error, "problem", None) or str(error).splitlines()[0]
    mend = "Check the indentation, and put quotes round text that starts with { or holds `: ` or ` #`."
    if "duplicate key" in cause:
        cause, mend = cause.partition(" with value")[0], "Keep one of the two."
    elif found := slips.behind(cause, text, lines):
        return Mistake(*found[1], Place(file, found[0]))
    return Mistake(f"This is not valid YAML: {cause}.", mend, Place(file, lines[0] if lines else 1))
