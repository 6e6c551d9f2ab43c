"""LaTeX in titles, names and abstracts."""

import functools
import itertools
import re
from typing import Any

_LONGEST = 6000
_DEEPEST = 8
_MARKUP = re.compile(r"[\\{}$]|--|``")


@functools.cache
def _reader() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text(strict_latex_spaces=True)


def plain(text: str) -> str:
    """Abstracts are only partly LaTeX: a bare % is no comment there, and a price opens no formula."""
    text = " ".join(text[:_LONGEST].split())
    if not _MARKUP.search(text) or _is_tangled(text):
        return text
    escaped = re.sub(r"(?<!\\)([%&#])", r"\\\1", text)
    if len(re.findall(r"(?<!\\)\$", escaped)) % 2 or re.search(r"(?<![\\\w}])\$\d[^$\\^_=]* \$\d", escaped):
        escaped = re.sub(r"(?<!\\)\$", r"\\$", escaped)
    try:
        return " ".join(_reader().latex_to_text(escaped).split())
    except Exception:  # On a macro that lacks its arguments, the library raises whatever its handler does.
        return text


def _is_tangled(text: str) -> bool:
    """The library's time doubles with each accent or optional argument that is inside another."""
    steps = ({"{": 1, "}": -1}.get(sign, 0) for sign in re.findall(r"\\.|[{}]", text))
    depths = itertools.accumulate(steps, lambda depth, step: max(0, depth + step), initial=0)
    return max(depths) > _DEEPEST or len(re.findall(r"\\(?:[a-zA-Z]+|\\)\*? ?\[", text)) > _DEEPEST


def escaped(text: str) -> str:
    """For a .bib file, in which no sign of the text may be a command."""
    from pylatexenc.latexencode import unicode_to_latex

    # BibTeX counts braces even after a backslash.
    text = text.replace("{", "(").replace("}", ")")
    options = {"replacement_latex_protection": "braces-all", "unknown_char_policy": "keep"}
    return str(unicode_to_latex(text, unknown_char_warning=False, **options))
