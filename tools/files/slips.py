"""What a keyboard, a word processor or a paste does to YAML. Some of it is valid, and means something else.

No message quotes a value, which may be a secret.
"""

import re
from collections.abc import Iterable, Sequence

from ruamel.yaml import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.representer import SafeRepresenter

Slip = tuple[str, str]
"""What is wrong, and its mend."""

_TAB = ("This line is indented with a tab.", "Indent it with spaces.")
_FENCE = ("This line is a Markdown code fence.", "Remove it.")
_SPACE = ("This line has a no-break or full-width space where YAML needs a plain one.", "Type its spaces again.")
_COLON = ("This line has a full-width colon `：` after a name.", "Type `:` and a space.")
_TIGHT = ("This line has no space after a name's colon.", "Add one.")
_COMMA = ("A full-width comma does not separate items.", "Type `,`, or put straight quotes round text that holds it.")
_BRACKET = ("This line has a full-width bracket.", "Type `[`, `]`, `{` or `}`.")
_QUOTES = ("Curly quotes would be a part of this value.", "Type straight ones: in their place, or round them.")
_COMMENT = ("From `#` on, this line would be a comment.", "Put quotes round the value, or a space after `#`.")
_BACKSLASH = ("Within double quotes, a backslash is an escape.", "Use single quotes.")

_NAME = r"(?:[a-z_][a-z0-9_.-]*)"
_OF_ENTRIES = {
    re.compile(rf"[\xa0\u3000]|-[\xa0\u3000]|{_NAME}:[\xa0\u3000]"): _SPACE,
    re.compile(rf"{_NAME} ?："): _COLON,
}
_OF_LINES = {
    re.compile(r"^ *\t"): _TAB,
    re.compile(r"^\s*```"): _FENCE,
    re.compile(r"^[ -]*[\xa0\u3000]|:[\xa0\u3000]"): _SPACE,
    re.compile(rf"(^[ -]*|[{{,] *){_NAME} ?："): _COLON,
    re.compile(r"(^ *-|:) +[“”‘’]"): _QUOTES,
    re.compile(rf"[{{\[].*(， *{_NAME}: |[\"'\]}}] *，)"): _COMMA,
    re.compile(r"\[[^\]]*[】］]|\{[^}]*｝|: +[【［｛].*[\]}]"): _BRACKET,
    re.compile(rf"^[ -]*{_NAME}:[^\s/:]"): _TIGHT,
}
_CURLED = re.compile(r"[“”‘][ -~]*[”’]?|“[ -~’]*”")
_CUT = re.compile(r" #([A-Za-z]{0,4}-?\d|\{\{)")
_PATH = re.compile(r'"[A-Za-z]:\\[^\\"]')
# Lists under these hold sentences, which have commas of their own.
_OF_SENTENCES = {"examples", "says", "never_says", "reply", "replies"}


class Quoting(SafeRepresenter):
    """Writes YAML in which no text looks like a slip."""

    def text(self, text: str) -> ScalarNode:
        is_doubtful = re.search("[\xa0\u3000：，、“”‘]", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"' if is_doubtful else None)


Quoting.add_representer(str, Quoting.text)


def behind(cause: str, text: str, lines: Iterable[int]) -> tuple[int, Slip] | None:
    """What made the parser fail, and its line. The parser often notices only on the next one."""
    written, lines = re.split(r"\r\n?|\n", text), list(lines)
    if "escape" in cause and lines:
        return lines[0], _BACKSLASH
    near = dict.fromkeys(at for line in lines for at in (line, line - 1) if 0 < at <= len(written))
    found = ((at, slip) for form, slip in _OF_LINES.items() for at in near if form.search(written[at - 1][:1000]))
    return next(found, None)


def of_entry(written: object) -> Slip | None:
    """For text that stands where a `name: value` belongs."""
    return next((slip for form, slip in _OF_ENTRIES.items() if form.match(str(written))), None)


def of_part(text: str, path: Sequence[str | int], parent: Node, key: Node, value: Node) -> tuple[Node, Slip] | None:
    """A list's item is its own key."""
    if key is not value and isinstance(key, ScalarNode) and not key.style and (slip := of_entry(key.value)):
        return key, slip
    if not isinstance(value, ScalarNode):
        return None
    if value.style:
        return (value, _BACKSLASH) if _PATH.match(text, value.start_mark.index) else None
    is_below = isinstance(parent, MappingNode) and value.start_mark.line > key.start_mark.line
    if is_below and (slip := of_entry(value.value)):
        return value, slip
    if _CURLED.fullmatch(value.value):
        return value, _QUOTES
    is_text = str(value.tag).endswith(":str")
    # An empty value has no place of its own.
    if (is_text or not value.value) and _CUT.match(text, value.end_mark.index if is_text else key.end_mark.index + 1):
        return (value if is_text else key), _COMMENT
    is_listed = isinstance(parent, SequenceNode) and parent.flow_style and _OF_SENTENCES.isdisjoint(path)
    return (value, _COMMA) if is_listed and re.search("[，、]", value.value) else None
