import json

import pytest

from tests.harness import NOW, edit, jsonl, restarts, sayso


def test_the_demo_takes_piped_lines(tmp_path):
    lines = "#A327又报警了\nrestart it\n1\n/as supervisor\nconfirm\n"
    done = sayso("demo", "--state", tmp_path, stdin=lines, fresh=True, COLUMNS="100")
    assert done.returncode == 0 and restarts(tmp_path) == ["A327"]
    expected = [
        "#A327 alarmed again",
        "✓ 读取 #A327",
        "主轴过热",
        "1 Confirm",
        "only a supervisor",
        "has been restarted",
    ]
    assert sorted(expected, key=done.stdout.index) == expected


def test_markup_and_escape_codes_stay_text_in_the_terminal():
    done = sayso("demo", stdin="[bold]\x1b[2Jhello[/nope]\n")
    assert done.returncode == 0 and "[bold]\ufffd[2Jhello[/nope]" in done.stdout


def test_jsonl_answers_every_line_with_one_line_in_the_fixed_shape():
    lines = [
        {"user": "technician", "text": "restart A327", "chat": "floor"},
        {"usr": 1},
        {"advance": 900},
        {"advance": 1},
    ]
    done, (asked, bad, expired, idle) = jsonl(lines, "--now", NOW, fresh=True)
    assert asked["calls"][-1] == {"tool": "read_status", "effect": "read", "args": {"device": "A327"}, "outcome": "ok"}
    trace, card = asked["messages"]
    assert (trace["kind"], card["kind"], card["chat"], card["files"]) == ("trace", "card", "floor", [])
    assert card["buttons"] == [{"id": "confirm", "label": "Confirm"}, {"id": "reject", "label": "Reject"}]
    assert (asked["status"], expired["status"], expired["slots"]) == (
        "awaiting_approval",
        "cancelled",
        {"device": "A327"},
    )
    assert idle == {"intent": None, "slots": {}, "status": "idle", "calls": [], "messages": []}
    assert "usr" in bad["error"] and done.returncode == 1


def test_what_a_tool_prints_stays_out_of_the_json(demo):
    edit(demo / "tools/plant_sensors.py", "import random", "import random\nprint('hello')")
    done, (report,) = jsonl([{"user": "technician", "text": "A327 alarmed"}], cwd=demo)
    assert report["status"] == "done" and "hello" in done.stderr


def test_init_writes_a_workspace_that_checks_and_runs_its_tests(tmp_path):
    folder = tmp_path / "my plant"
    assert sayso("init", folder).returncode == 0
    assert "is sound" in sayso("check", cwd=folder).stdout
    tested = sayso("test", "-k", "from the data", cwd=folder)
    assert tested.returncode == 0 and tested.stdout.endswith(" passed, 0 failed\n"), tested.stdout
    assert "not empty" in sayso("init", folder).stderr


def test_a_test_that_fails_names_its_line_and_what_was_said(demo):
    line = edit(demo / "tests/equipment.yaml", "says: spindle signal is unknown", "says: all is well")
    done = sayso("test", "-k", "each refused", cwd=demo)
    assert done.returncode == 1 and f"tests/equipment.yaml:{line}: Expected the words 'all is well'" in done.stdout
    assert "I will not restart #A328" in done.stdout and done.stdout.endswith("0 passed, 1 failed\n")


def test_a_test_never_writes_to_a_real_system(demo, tmp_path):
    sayso("call", "list_devices", "--state", tmp_path, "--now", NOW)
    edit(demo / "sayso.yaml", "${STATE}/demo.db\n    simulator: plant.catch_up", f"{tmp_path}/demo.db")
    done = sayso("test", "-k", "their own request", "--now", NOW, cwd=demo)
    assert "would write to a real system" in done.stdout and restarts(tmp_path) == []


def test_call_prints_a_read_and_hides_what_is_later_than_now(tmp_path):
    args = json.dumps({"device": "A327", "since": "2027-01-13", "until": "2027-01-14"})
    at = [
        [
            alarm["at"]
            for alarm in json.loads(sayso("call", "read_alarms", args, "--state", tmp_path, "--now", now).stdout)[
                "alarms"
            ]
        ]
        for now in (NOW, "2027-01-13T03:10")
    ]
    assert len(at[0]) == 9 and at[1] == ["2027-01-13T03:06:00+08:00"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["call", "restart_controller", '{"device": "A327"}'], "runs only reads"),
        (["call", "read_stats"], "Did you mean `read_status`?"),
        (["call", "read_status", "{device: A327}"], "one JSON object"),
        (["call", "read_status", "{}"], '"device" is a required property'),
        (["call", "read_status", '{"device": "A327\' OR 1=1 --"}'], "not_found"),
        (["chat", "--now", "noon"], "not an ISO time"),
        (["check"], "has no sayso.yaml"),
    ],
)
def test_an_error_names_its_cause_and_prints_nothing_else(tmp_path, arguments, words):
    done = sayso(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "") and words in done.stderr and "Traceback" not in done.stderr
