import pytest
from ruamel.yaml import YAML

from sayso.tools.files.problems import Problems
from sayso.tools.files.slips import Quoting
from sayso.tools.files.source import Source


def read(tmp_path, text, **options):
    (tmp_path / "a.yaml").write_text(f"name: Plant\n{text}\nlast: 1\n", encoding="utf-8")
    data = Source.read(tmp_path / "a.yaml", problems := Problems(), secret=True, **options).data
    return data, [f"{each.place.line}: {each.text} {each.mend}" for each in problems.found]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a:\n\tb: 1", 3, "tab"),
        ("```yaml", 2, "code fence"),
        ("a:\xa0hush", 2, "no-break"),
        ("a:\n  en:\xa0hush", 3, "no-break"),
        ("a:\n\u3000\u3000b: hush", 3, "full-width space"),
        ("a：hush", 2, "full-width colon"),
        ("a:\n  en：hush", 3, "full-width colon"),
        ("a: {en：hush}", 2, "full-width colon"),
        ("a:hush", 2, "no space"),
        ("a: {en: hush，zh: 嘘}", 2, "full-width comma"),
        ("blocked: [hush, 赌博，色情]", 2, "full-width comma"),
        ("a: [hush】", 2, "full-width bracket"),
        ("a: “hush”", 2, "Curly quotes"),
        ("a: [‘hush’, b]", 2, "Curly quotes"),
        ("a: “hush: no”", 2, "Curly quotes"),
        ("a:\n  - restart #A327", 3, "comment"),
        ("a: #A327", 2, "comment"),
        ("a: Machine #{{ hush }} is back", 2, "comment"),
        (r'a: "C:\temp\new"', 2, "backslash"),
        (r'a: "\d+ hush"', 2, "backslash"),
    ],
)
def test_a_slip_is_named_at_its_line_without_the_value(tmp_path, text, line, cause):
    data, [mistake] = read(tmp_path, text)
    assert data is None and mistake.startswith(f"{line}: ") and cause in mistake and "hush" not in mistake


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("注意：已重启，请检查", "注意：已重启，请检查"),
        ("id：A327", "id：A327"),
        ("“你好”", "“你好”"),
        ("“Yes” or “no”", "“Yes” or “no”"),
        ("'“Yes”'", "“Yes”"),
        ("{examples: {zh: [你好，重启一下]}}", {"examples": {"zh": ["你好，重启一下"]}}),
        ("['好，行']", ["好，行"]),
        ("restart # A327 is the usual one", "restart"),
        ("5 #30 was slow", 5),
        (r'"C:\\temp"', "C:\\temp"),
        ("[007, 0012345, 08, 0, 100]", ["007", "0012345", 8, 0, 100]),
    ],
)
def test_what_is_meant_is_kept(tmp_path, written, value):
    assert read(tmp_path, f"a: {written}") == ({"name": "Plant", "a": value, "last": 1}, [])


def test_what_sayso_writes_it_can_read(tmp_path):
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = Quoting
    data = {"id：1": ["“hi”", "好，行", "restart #A327", "007", r"C:\temp："]}
    yaml.dump(data, tmp_path / "a.yaml")
    assert Source.read(tmp_path / "a.yaml", Problems(), secret=True).data == data


def test_a_file_that_a_program_wrote_is_plain_yaml(tmp_path):
    assert read(tmp_path, "a: Fixed in #12", typed=False)[0]["a"] == "Fixed in"
