"""The conversations that ship with the demo, and the checks that `sayso test` makes of every flow."""

import os
from datetime import datetime

import pytest

from sayso.bot.testing import scripts
from sayso.bot.testing.invariants import Audit
from sayso.bot.workspace.demo import DEMO
from sayso.bot.workspace.loading import load
from sayso.tools.files.problems import Problems
from tests.harness import NOW

pytestmark = pytest.mark.slow


def found(problems):
    return [f"{each.place.line}: {each.text} {each.mend}" for each in sorted(problems.found)]


async def test_the_demos_conversations_pass():
    problems = Problems()
    for script in scripts.find(DEMO, problems):
        await scripts.play(script, DEMO, os.environ, datetime.fromisoformat(NOW).timestamp())
    assert found(problems) == []


async def test_every_flow_repeats_itself_and_survives_malformed_replies(tmp_path):
    problems = Problems()
    audit = Audit(load(DEMO, tmp_path, os.environ), datetime.fromisoformat(NOW).timestamp(), problems)
    assert sum(flow.agent == "equipment" for flow, *_ in audit.openings) == 12
    await audit.slots_are_asked_once()
    await audit.repeats_give_one_trace(2)
    await audit.malformed_replies_are_handled()
    assert found(problems) == []
