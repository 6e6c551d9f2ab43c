"""The manual's pages, as Markdown reads them."""

import functools
import re

from markdown_it import MarkdownIt

from tests.harness import CHECKOUT

PAGES = sorted(
    str(file.relative_to(CHECKOUT))
    for pattern in ("*.md", "docs/**/*.md", "examples/*/README.md")
    for file in CHECKOUT.glob(pattern)
)
_PROMPT = re.compile(r"(\w+)> (.*)")


@functools.cache
def tokens(page):
    """Those within paragraphs and cells too."""
    outer = MarkdownIt().enable("table").parse((CHECKOUT / page).read_text(encoding="utf-8"))
    return [each for token in outer for each in (token, *(token.children or ()))]


def blocks(page, *languages):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info in languages]


def transcripts(page):
    return [block for block in blocks(page, "text") if _PROMPT.match(block)]


def write_files(page, folder):
    """Each block that follows a paragraph which starts with a file's name. Returns them, by name."""
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    files = dict(re.findall(r"^`([\w/]+\.(?:yaml|csv))`.*?```\w+\n(.*?)```", text, re.MULTILINE | re.DOTALL))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return files


def typed(transcript):
    return "".join(f"{match[2]}\n" for match in map(_PROMPT.match, transcript.splitlines()) if match)


def assert_shows(output, transcript):
    """Each line of the transcript is in the output, in that order. How the terminal frames and wraps it is let be."""
    rest = re.sub(r"[\s│]", "", output)
    for line in filter(str.strip, transcript.splitlines()):
        _, found, rest = rest.partition("".join(line.split()))
        assert found, f"{line!r} is not in:\n{output}"
