"""Every page's links, commands and examples."""

import re
import shlex
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from jsonschema_rs import validator_for
from typer.main import get_command

from sayso.bot.cli.main import app
from sayso.bot.schemas.files import KINDS, schema_of
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source
from tests.docs.pages import PAGES, assert_shows, blocks, tokens, transcripts, typed, write_files
from tests.harness import CHECKOUT, NOW, sayso

SAYSO = get_command(app)
OWN_WORKSPACE = ("docs/writing.md", "docs/connecting/tutorial.md")


def anchors(page):
    """As GitHub makes them."""
    found = tokens(page)
    headings = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Those within the project, each as the file that it leads to and its anchor."""
    targets = (urlsplit(token.attrs.get("href") or token.attrs.get("src") or "x:") for token in tokens(page))
    for url in (url for url in targets if not url.scheme):
        file = (CHECKOUT / page).parent / url.path if url.path else CHECKOUT / page
        yield file.resolve(), unquote(url.fragment)


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        (page, file.name, anchor)
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(str(file.relative_to(CHECKOUT))))
    ]
    assert broken == []


def test_every_page_is_at_most_two_links_from_the_readme():
    def linked(page):
        return {str(file.relative_to(CHECKOUT)) for file, _ in links(page)} & set(PAGES)

    first = linked("README.md")
    assert set(PAGES) - first.union(*map(linked, first)) == set()
    assert {page for page in first if page.count("/") < 2} - linked("README.zh.md") == {"README.zh.md"}


def test_a_page_that_the_source_names_is_there():
    named = subprocess.run(
        ["grep", "-rhoIE", r"docs/[a-z/]+\.md", "adapters", "agents", "bot", "core", "deploy", "examples", "tools"],
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
        check=True,
    )
    assert set(named.stdout.split()) - set(PAGES) == set()


def unknown_in(words):
    """The first word that should be a command or one of its options, and is not."""
    command = SAYSO
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        if words[0] not in command.commands:
            return words[0]
        command, words = command.commands[words[0]], words[1:]
    known = {"--help", *(name for each in command.params for name in (*each.opts, *each.secondary_opts))}
    return next((word for word in words if re.match(r"--?[a-z]", word) and word not in known), None)


def test_every_command_and_option_exists():
    lines = [
        (page, line)
        for page in PAGES
        for token in tokens(page)
        if token.type == "code_inline" or (token.type == "fence" and token.info in ("sh", "text", ""))
        for line in re.findall(
            r"(?m)(?:^(?:\$ |\w+=\S+ )*|(?:exec (?:-T )?sayso|--) )sayso ([^\n<>&|]*)", token.content
        )
    ]
    assert len(lines) > 100 and (unknown_in(["runs", "shw"]), unknown_in(["check", "--json"])) == ("shw", "--json")
    split = ((page, shlex.split(re.sub(r"[][]", "", line), comments=True)) for page, line in lines)
    assert [(page, words) for page, words in split if unknown_in(words)] == []


def as_files(data):
    """The files that a block could be, or be a part of."""
    if isinstance(data, list):
        return [("flow", {"steps": data})]
    entries = list(data.values())
    # These two take almost any mapping of mappings, so they get only what is plainly theirs.
    if all(isinstance(each, dict) and each.keys() <= {"en", "zh"} for each in entries):
        return [("wording", data)]
    if all(isinstance(each, dict) and "type" in each for each in entries):
        return [("connectors", data)]
    whole = [(name, data) for name in ("sayso", "tools", "agent", "flow", "tests")]
    return [*whole, ("tools", {"a tool": data}), ("flow", {"steps": [data]})]


def test_every_block_of_yaml_fits_a_schema(tmp_path):
    validators = {name: validator_for(schema_of(name)) for name in KINDS}

    def fits(block):
        (file := tmp_path / "block.yaml").write_text(block, encoding="utf-8")
        return any(validators[name].is_valid(data) for name, data in as_files(Source.read(file, Problems()).data))

    assert not any(map(fits, ("teams: {desk: {roll: x}}", "t: {connector: c, sqll: x}", "- {asks: x}")))
    # The one on deploying is Kustomize's, and tests/deploy builds it.
    found = [(page, block) for page in PAGES if page != "docs/operating/deploy.md" for block in blocks(page, "yaml")]
    assert len(found) > 50 and [(page, block) for page, block in found if not fits(block)] == []


def test_every_block_of_python_finds_what_it_imports():
    found = [block for page in PAGES for block in blocks(page, "python")]
    assert found
    for block in found:
        exec(block, {})


@pytest.mark.parametrize("page", [page for page in PAGES if transcripts(page) and page not in OWN_WORKSPACE])
def test_the_demo_says_what_the_page_shows(page, tmp_path):
    for transcript in transcripts(page):
        chat = sayso(
            "chat", "--now", NOW, "--user", transcript.partition(">")[0], stdin=typed(transcript), cwd=tmp_path
        )
        assert_shows(chat.stdout + chat.stderr, transcript)


def test_the_first_agent_passes_its_tests_and_says_what_the_page_shows(tmp_path):
    write_files("docs/writing.md", tmp_path)
    tested = sayso("test", "--repeats", 2, cwd=tmp_path)
    assert tested.returncode == 0 and "✓ the holder is named" in tested.stdout, tested.stdout + tested.stderr
    [transcript] = transcripts("docs/writing.md")
    assert_shows(sayso("chat", "--now", NOW, stdin=typed(transcript), cwd=tmp_path).stdout, transcript)


def test_the_conversation_test_in_the_manual_passes(equipment):
    [block] = [block for block in blocks("docs/writing/workspace.md", "yaml") if "turns:" in block]
    (equipment / "tests/equipment.yaml").write_text(block)
    tested = sayso("test", "-k", block.partition(":")[0], cwd=equipment)
    assert "1 passed, 0 failed" in tested.stdout, tested.stdout + tested.stderr
