import re

import pytest

from tests.fuzz.pumping import slow_text


def test_pumping_finds_a_loop_that_can_be_gone_through_in_two_ways():
    assert slow_text(re.compile(r"^open(?: ?[a-z]\d+ ?)*!"), 200, 0.05)


@pytest.mark.slow
async def test_no_bundled_rule_takes_exponential_time(plant):
    """A list of thirty machines once held the bot for as long as it was let."""
    patterns = [pattern for flow in plant.services.workspace.flows.values() for pattern in flow.spec.match]
    assert len(patterns) > 50
    assert [pattern.pattern for pattern in patterns if slow_text(pattern, 250, 1)] == []
