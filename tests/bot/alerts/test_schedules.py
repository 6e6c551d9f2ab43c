import contextlib
from datetime import datetime

import pytest

from sayso.bot.triggers import timers
from tests.bot.alerts.building import NOW, Building
from tests.harness import words


@contextlib.asynccontextmanager
async def scheduled(folder, crontab, now=NOW, more=""):
    site = Building(folder, now)
    trigger = f"flow: rooms.inspect, as: porter, with: {{room: \"'R1'\"}}, schedule: '{crontab}'{more}"
    settings = (site.folder / "sayso.yaml").read_text().partition("alerts:")[0]
    (site.folder / "sayso.yaml").write_text(f"{settings}triggers:\n  round: {{{trigger}}}\n")
    async with site:
        await site.advance()
        yield site


@pytest.mark.parametrize(
    ("start", "crontab", "hours", "expected"),
    [
        ("2027-03-27T12:00+01:00", "30 2 * * *", 48, ["28 03:30+0200", "29 02:30+0200"]),
        ("2027-03-27T12:00+01:00", "0 8,20 * * *", 24, ["27 20:00+0100", "28 08:00+0200"]),
        ("2027-03-28T00:30+01:00", "0 2,3 * * *", 6, ["28 03:00+0200"]),
        ("2027-10-30T12:00+02:00", "30 2 * * *", 48, ["31 02:30+0200", "01 02:30+0100"]),
        ("2027-10-31T01:30+02:00", "0 * * * *", 3, ["31 02:00+0200", "31 02:00+0100", "31 03:00+0100"]),
    ],
)
async def test_each_time_fires_once_as_summer_time_starts_and_ends(tmp_path, start, crontab, hours, expected):
    fired = []
    async with scheduled(tmp_path, crontab, start) as site:
        zone = site.services.workspace.zone
        site.driver.watch = lambda chat, message: fired.append(datetime.fromtimestamp(site.clock.now(), zone))
        await site.advance(hours * 3600)
    assert [at.strftime("%d %H:%M%z") for at in fired] == expected


async def test_a_clock_that_is_set_back_over_a_time_does_not_fire_it_again(tmp_path):
    async with scheduled(tmp_path, "30 10 * * *") as site:
        counts = []
        for seconds in (3600, -3600, 3600, 86400):
            await site.jump(seconds)
            await site.restart()
            counts.append(len(site.readings))
        assert counts == [1, 1, 1, 2]


async def test_a_clock_that_was_a_year_ahead_fires_once_and_then_keeps_time_again(tmp_path, monkeypatch):
    monkeypatch.setattr(timers, "PROD_SECONDS", 0)
    async with scheduled(tmp_path, "30 10 * * *") as site:
        counts = []
        for seconds in (365 * 86400, -365 * 86400, 3600, 86400, 86400):
            site.clock._frozen += seconds
            await site.driver.runtime.prodder.prod_if_set_back()
            await site.advance()
            counts.append(len(site.readings))
        assert counts == [1, 1, 1, 2, 3]


async def test_a_run_with_nothing_to_say_is_silent_but_one_that_fails_is_not(tmp_path):
    async with scheduled(tmp_path, "30 10 * * *", more=", only_if: result.degrees > 35") as site:
        assert ((await site.advance(86400)).messages, site.readings) == ([], ["R1"])
        site.flag("broken")
        assert "could not" in words(await site.advance(86400))
        site.flag("broken", on=False)
        await site.change("sayso.yaml", "> 35", "> 30")
        assert [each.text for each in (await site.advance(86400)).messages] == ["It is 31 degrees in R1."]
