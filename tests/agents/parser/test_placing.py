from decimal import Decimal

import pytest

from sayso.agents.parser.placing import Placing, completed, place
from sayso.agents.parser.text import normalise
from sayso.agents.spec import SlotSpec

# Renting a flat.
SLOTS = {
    name: SlotSpec.model_validate(spec)
    for name, spec in {
        "rent": {
            "type": "amount",
            "currency": "CNY",
            "per": "month",
            "words": [r"\brent\b|[房]?租金?"],
            "follows": [r"\bpay\b"],
            "unless": [r"\bused to\b|以前"],
        },
        "deposit": {"type": "amount", "min": 0, "words": [r"\bdeposit\b|押金"]},
        "pets": {"type": "number", "min": 0, "max": 5, "words": [r"\bpets?\b|宠物"]},
        "stay": {"type": "number", "unit": "months", "words": [r"\b(lease|stay)\b|租期|住"]},
    }.items()
}


def read(text, asked=None):
    """A slot that must be asked about has the reason."""
    placed = place(normalise(text), SLOTS, [], asked)
    return {name: each.trouble or each.value for name, each in placed.slots.items()}


@pytest.mark.parametrize(
    "text",
    [
        "rent 3k a month, deposit 6000, 2 pets, lease 18 months",
        "two pets and a 6,000 deposit. I pay 36k a year, for a year and a half",
        "deposit 6000 pets 2 monthly rent 3000 stay 1 year and 6 months",
        "月租3千，押金六千，两只宠物，住一年半",
        "押金6000年租金3.6万宠物2只租期18个月",
    ],
)
def test_figures_are_placed_in_any_order_and_converted(text):
    assert read(text) == {"rent": 3000, "deposit": 6000, "pets": 2, "stay": 18}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no pets and no deposit", {"pets": 0, "deposit": 0}),
        ("I don't have any pets", {"pets": 0}),
        ("没有宠物", {"pets": 0}),
        ("no rent", {}),
        ("deposit half a million", {"deposit": 500000}),
        ("deposit 5000, sorry, 6000", {"deposit": 6000}),
        ("deposit 6000, not 5000", {"deposit": 6000}),
        ("押金5000，不对，是6000", {"deposit": 6000}),
        ("rent 3000 a month, sorry, 3500", {"rent": 3500}),
        ("deposit 6000, flat 12", {"deposit": 6000}),
        ("押金嘛，大概6000", {"deposit": 6000}),
        ("deposit 1.2m", {"deposit": 1200000}),
        ("rent 700 a week", {"rent": Decimal("3033.33")}),
    ],
)
def test_denials_and_corrections(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("deposit 5-6k", {"deposit": "figure"}),
        ("押金五六千", {"deposit": "figure"}),
        ("deposit 5000 or more", {"deposit": "figure"}),
        ("deposit 5000, deposit 6000", {"deposit": "figure"}),
        ("押金5千多", {"deposit": "figure"}),
        ("another 500 deposit", {"deposit": "figure"}),
        ("deposit 500 more", {"deposit": "figure"}),
        ("the deposit was 5000 and went up to 6000", {"deposit": "figure"}),
        ("the deposit on my car was 5000", {"deposit": "unread"}),
        ("I don't pay 3000 a month", {"rent": "figure"}),
        ("rent 3000", {"rent": "per"}),
        ("rent $300 a month", {"rent": "currency"}),
        ("9 pets", {"pets": "range"}),
    ],
)
def test_a_doubtful_figure_is_asked_about(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I used to pay 2000 a month",
        "I am 34 years old",
        "我35岁，2019年来的",
        "deposit 10%",
        "stay 45 days",
        "pay 100 a day",
        "deposit 1 " * 41,
    ],
)
def test_a_figure_for_something_else_fills_no_slot(text):
    assert read(text) == {}


def test_a_bare_figure_is_for_the_slot_that_was_asked_about():
    assert read("about 3000", "rent") == {"rent": 3000}
    assert [read(each, "pets") for each in ("none", "not one", "一个都没有")] == [{"pets": 0}] * 3
    assert read("deposit 3000", "rent") == {"deposit": 3000}
    assert read("2 years", "deposit") == {"stay": 24}
    assert read("3000 for the room and 200 for the garage", "rent") == {"rent": "figure"}
    assert read("garage 200, rent 3000", "rent") == {"rent": "figure"}
    assert place("make it 3000", SLOTS, [], None) == Placing(loose=True)


def test_a_period_alone_completes_the_figure_that_was_asked_about():
    assert [read(completed("36000", reply), "rent") for reply in ("yes", "no, a year", "是每年的", "2500")] == [
        {"rent": each} for each in (36000, 3000, 3000, 2500)
    ]
