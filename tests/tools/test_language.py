from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.tools.files.problems import Mistake, Place, Problems
from sayso.tools.files.source import Source
from sayso.tools.language.expressions import Expression
from sayso.tools.language.templates import Template
from sayso.tools.language.voice import Voice
from tests.harness import NOW

SCOPE = {"m": {"state": None, "rpm": 0, "items": [1, 2], "price": "0.10", "id": "007", "from": "here"}, "none": None}


def voice(language="en"):
    return Voice(language, datetime.fromisoformat(NOW).timestamp(), ZoneInfo("Asia/Shanghai"))


def render(text, scope=SCOPE, language="en"):
    source = Source(text, lambda _: Place(Path("test")), Problems())
    template = Template(source)
    assert not source.problems.found
    return template.render(scope, voice(language))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('m.state != "running"', None),
        ('not (m.state == "running")', None),
        ('m.state not in ["running"]', None),
        ("m.missing + 1", None),
        ("m.missing | length", None),
        ("m.rpm / m.rpm", None),
        ("m.state == null", True),
        ("m.rpm is not none", True),
        ('m.state == "x" or m.rpm == 0', True),
        ('m.state == "x" and m.rpm > 0', False),
        ('m.state == "x" and m.rpm == 0', None),
        ("m.items", [1, 2]),
        ("m.items[5]", None),
        ("m.from", "here"),
        ("m.__class__", None),
        ("m.price * 3", "0.30"),
        ("0.1 + 0.2", 0.3),
        ("[0.045 | percent, m.price | percent, 1 | percent]", ["4.5%", "10%", "100%"]),
        ('m.price == 0.1 and m.price < "9" and "9.00" < "10.00"', True),
        ('m.id == "7"', False),
        ({"a": ["m.rpm", 2, "'x'"]}, {"a": [0, 2, "x"]}),
    ],
)
def test_an_expression_has_this_value(written, value):
    assert Expression(written).evaluate(SCOPE, voice()) == value


@pytest.mark.parametrize(
    "written", ["range(9)", "m.items | random", "m.state | int", "m.state | default(0)", "2 ** 99", "a b"]
)
def test_calls_chance_and_made_up_values_are_refused(written):
    with pytest.raises(Mistake):
        Expression(written)


def test_a_template_names_what_is_missing_and_takes_else_when_unsure():
    assert (
        render("{{ m.state }} {{ m.rpm }} {% if m.state != 'x' %}safe{% else %}unsure{% endif %}") == "unknown 0 unsure"
    )
    assert render("{% for n in m.items %}{{ n }}{{ ', ' if not loop.last }}{% endfor %}") == "1, 2"


@pytest.mark.parametrize(
    ("moment", "english", "chinese"),
    [
        ("2027-01-12T16:05:00Z", "00:05", "00:05"),
        ("2027-01-12T15:05:00Z", "23:05 yesterday", "昨天23:05"),
        ("2026-12-01T01:00:00Z", "09:00 on 1 Dec 2026", "2026年12月1日09:00"),
    ],
)
def test_a_time_is_told_in_the_workspaces_zone(moment, english, chinese):
    assert [render("{{ t | time }}", {"t": moment}, language) for language in ("en", "zh")] == [english, chinese]


@given(st.lists(st.sampled_from(["{{", "}}", "{% raw %}", "m.rpm", "<b>", "警", " ", "\n"])).map("".join))
def test_a_value_is_never_read_as_a_template(value):
    assert render("[{{ v }}]", {"v": value}) == f"[{value}]"
