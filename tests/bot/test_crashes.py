"""The real command, killed with SIGKILL at each named point, every time that it passes it."""

import signal

import pytest

from sayso.bot.crash import Point
from tests.harness import NOW, jsonl, restarts

pytestmark = pytest.mark.slow

SCRIPT = [
    {"user": "technician", "text": "#A327 alarmed again"},
    {"user": "technician", "text": "restart it"},
    {"user": "supervisor", "click": "confirm"},
]
POINTS = [f"{point}.{side}" for point in Point for side in ("before", "after")]


def said(reports):
    return "\n".join(message["text"] for report in reports for message in report["messages"])


@pytest.mark.parametrize(
    "point", [point for point in POINTS if not point.startswith(("timer", "ticket", "poll", "chore"))]
)
def test_a_kill_loses_nothing_and_repeats_no_restart(tmp_path, point):
    for nth in range(1, 30):
        options = ("--state", state := tmp_path / str(nth), "--now", NOW)
        killed, before = jsonl(SCRIPT, *options, SAYSO_CRASH_AT=f"{point}:{nth}")
        if killed.returncode != -signal.SIGKILL:
            assert killed.returncode == 0 and nth > 1, killed.stderr
            return
        # The line in hand was acknowledged, and so is not sent again, unless the kill came before that.
        rest = SCRIPT[len(before) + (point != "accept.before") :]
        _, after = jsonl([{"advance": 0}, *rest, {"advance": 60}, SCRIPT[-1]], *options)
        if point in ("intent.after", "write.before"):
            assert restarts(state) == [] and "did not take effect, and I have not tried again" in said(after)
        else:
            assert restarts(state) == ["A327"]
            assert "has been restarted" in said(before + after)
        assert "Spindle overheated\n4 times" in said(before + after)
    pytest.fail("the point was passed without end")


@pytest.mark.parametrize("point", ["timer.before", "timer.after"])
def test_a_kill_at_a_timer_still_expires_the_card(tmp_path, point):
    options = ("--state", tmp_path, "--now", NOW)
    killed, _ = jsonl([*SCRIPT[:2], {"advance": 900}], *options, SAYSO_CRASH_AT=point)
    _, after = jsonl([{"advance": 900}, SCRIPT[-1]], *options)
    assert killed.returncode == -signal.SIGKILL and "ran out of time" in said(after) and restarts(tmp_path) == []


@pytest.mark.parametrize("point", ["ticket.before", "ticket.after"])
def test_a_kill_at_a_ticket_still_opens_it(demo, tmp_path, point):
    plant = demo / "tools/plant.yaml"
    head, _, tail = plant.read_text(encoding="utf-8").partition("\nfind_restart")
    plant.write_text(head.rpartition("  settle:")[0] + "\nfind_restart" + tail, encoding="utf-8")
    options = ("--workspace", demo, "--state", tmp_path / "state", "--now", NOW)
    jsonl(SCRIPT, *options, SAYSO_CRASH_AT="write.after")
    killed, _ = jsonl([{"advance": 0}], *options, SAYSO_CRASH_AT=point)
    _, after = jsonl([{"advance": 0}, {"user": "supervisor", "click": "happened"}], *options)
    assert killed.returncode == -signal.SIGKILL and "Please check" in said(after)
    assert after[-1]["status"] == "done" and restarts(tmp_path / "state") == ["A327"]


@pytest.mark.parametrize("point", ["poll.before", "poll.after"])
def test_a_kill_at_a_poll_tells_its_news_once(tmp_path, point):
    options = ("--state", tmp_path, "--now", NOW)
    jsonl([{"user": "customer", "text": "cancel W1001"}, {"user": "customer", "click": "confirm"}], *options)
    later = ("--state", tmp_path, "--now", "2027-01-20T10:00:00+08:00")
    killed, before = jsonl([{"advance": 60}], *later, SAYSO_CRASH_AT=point)
    _, after = jsonl([{"advance": 120}], *later)
    assert killed.returncode == -signal.SIGKILL and said(before + after).count("is complete") == 1
