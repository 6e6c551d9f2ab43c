"""A small run of `python -m benchmarks.commands`."""

import pytest

from benchmarks.commands import large
from benchmarks.commands.__main__ import Case, run
from tests.harness import Bot, words


async def test_the_made_up_flows_are_sound_and_answer(tmp_path):
    large.write(tmp_path / "large", agents=1)
    async with Bot(tmp_path / "large", tmp_path / "state") as bot:
        thing = bot.services.workspace.flows["desk0.ask3"].spec.title["en"].split()[-1]
        assert f"No {thing} is on K0X7." in words(await bot.say("p5", f"{thing} K0X7"))


def test_a_command_that_has_not_done_its_work_is_not_timed(tmp_path):
    with pytest.raises(SystemExit, match="did not say 'is sound'"):
        run(Case(["--help"], "is sound"), tmp_path, tmp_path)
