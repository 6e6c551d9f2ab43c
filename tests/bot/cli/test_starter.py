import asyncio
import contextlib
import json
import re
import sqlite3

import psycopg
import pytest

from sayso.agents.agent import BUNDLED
from sayso.bot.workspace.loading import load
from tests import forks
from tests.harness import Bot, edit, sayso, words
from tests.standins.postgresql import postgresql
from tests.standins.slack import SUPERVISOR, Slack

STARTERS = [name for name, home in BUNDLED.items() if (home / "starter").is_dir()]
MAPPING = """
list_devices: {connector: database, into: devices, sql: SELECT tag AS id FROM assets}
read_alarms:
  connector: database
  into: alarms
  sql: |
    SELECT ts AS at, errno AS code, 'fault' AS level, msg AS text FROM events
    WHERE asset = :device AND ts >= :since AND ts < :until
read_tools: {connector: database, into: tools, sql: SELECT * FROM tooling}
read_parts: {connector: database, into: parts, sql: SELECT tag AS id FROM assets}
read_services: {connector: database, into: services, sql: SELECT * FROM assets WHERE 0}
"""


def start(folder, agent):
    done = sayso("init", folder, "--agent", agent)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def own(tmp_path):
    """Started as the command says, on a database with its own names."""
    printed = start(folder := tmp_path / "own", "equipment")
    with (folder / "people.csv").open("a") as people:
        people.write(re.search(r"as in: (.*)", printed)[1])
    with contextlib.closing(sqlite3.connect(folder / "your.db")) as db:
        db.executescript(
            "CREATE TABLE assets (tag); INSERT INTO assets VALUES ('PRESS-01'), ('CNC7');"
            "CREATE TABLE events AS SELECT 'CNC7' AS asset, 1042 AS errno, 'Hydraulic pressure low' AS msg,"
            " strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 hour') AS ts"
        )
    return folder


@pytest.mark.parametrize("agent", STARTERS)
def test_a_starter_has_no_people_and_is_sound_with_every_outline_switched_on(tmp_path, agent):
    start(tmp_path, agent)
    assert list(load(tmp_path, tmp_path, {}).people) == []
    for file in tmp_path.glob("tools/*.yaml"):
        file.write_text(re.sub(r"\n# ", "\n", file.read_text()))
    assert [name for name, tool in load(tmp_path, tmp_path, {}).tools.items() if not tool.binding] == []


def test_an_agent_that_is_not_bundled_is_refused_before_anything_is_written(tmp_path):
    done = sayso("init", tmp_path / "new", "--agent", "equipmnet")
    assert done.returncode == 1 and "Did you mean `equipment`?" in done.stderr
    assert not (tmp_path / "new").exists()


def test_doctor_tries_each_read_with_the_databases_own_values(own):
    (own / "tools/equipment.yaml").write_text(MAPPING)
    done = sayso("doctor", "--workspace", own, "--json")
    found = {each["subject"]: each for each in json.loads(done.stdout)}
    assert {subject: each["verdict"] for subject, each in found.items() if subject.startswith("read ")} == {
        "read list_devices": "good",
        "read read_alarms": "good",
        "read read_tools": "bad",
        "read read_parts": "bad",
        "read read_services": "doubtful",
    }
    assert "no such table: tooling" in found["read read_tools"]["detail"]
    assert "tools/equipment.yaml:9" in found["read read_tools"]["mend"]
    assert '"name" is a required' in found["read read_parts"]["detail"]
    assert "restart_controller" in found["not connected"]["detail"]
    assert done.returncode == 1 and "Hydraulic" not in done.stdout


async def test_the_bot_answers_from_what_is_connected_and_says_what_is_not(own, tmp_path):
    with contextlib.closing(sqlite3.connect(own / "your.db")) as db, db:
        db.execute("UPDATE events SET ts = '2027-01-13T01:30:00Z'")
    async with Bot(own, tmp_path / "state") as bot:
        assert "not connected to a system" in words(await bot.say("me", "status of cnc7"))
        edit(own / "tools/equipment.yaml", "\n\n", MAPPING)
        await bot.restart()
        assert "1 alarm in the last 12 months" in words(await bot.say("me", "alarm history of #CNC7"))
        assert "not connected to a system" in words(await bot.say("me", "restart #CNC7"))
        offered = words(await bot.say("me", "help"))
    assert "alarm history of #PRESS-01" in offered and "what does E201 mean" in offered
    assert "A327" not in offered and "restart" not in offered


def test_the_mapping_says_what_a_look_up_is_for_and_check_has_no_advice_on_a_bundled_agent(tmp_path):
    assert "fill in `settings`" in start(tmp_path, "expense")
    mapping = (tmp_path / "tools/expense.yaml").read_text()
    assert re.search(r"## For book_claim, reverse_booking\.\n(##.*\n)*# find_booking:", mapping)
    checked = sayso("check", cwd=tmp_path).stdout
    assert "is sound" in checked and "is taken for" not in checked


async def test_a_shop_that_is_not_connected_offers_no_help_with_orders(tmp_path):
    start(tmp_path / "shop", "support")
    async with Bot(tmp_path / "shop", tmp_path / "state") as bot:
        offered = words(await bot.say("somebody", "help"))
    assert "how long do I have to return something" in offered and "W1001" not in offered


@pytest.mark.slow
async def test_a_newcomer_gets_from_init_to_a_confirmed_write_on_slack_and_postgresql(own):
    (own / "tools/equipment.yaml").write_text("""
        list_devices: {connector: database, into: devices, sql: SELECT tag AS id FROM assets}
        read_status:
          connector: database
          sql: SELECT mode AS state, now() AS at, rpm AS spindle_rpm, loto AS lockout FROM assets WHERE tag = :device
        restart_controller: {connector: database, sql: "UPDATE assets SET mode = 'idle' WHERE tag = :device"}
    """)
    with postgresql() as url, psycopg.connect(url, autocommit=True) as db:
        db.execute("CREATE TYPE mode AS ENUM ('idle', 'alarm')")
        db.execute("CREATE TABLE assets AS SELECT 'CNC7' AS tag, 'alarm'::mode AS mode, 0.0 AS rpm, 0 AS loto")
        edit(own / "sayso.yaml", "sqlite:///your.db", url)
        async with Slack(socket_mode=True) as slack:
            doctor = await asyncio.to_thread(sayso, "doctor", cwd=own, **slack.environment)
            assert doctor.returncode == 0 and "✓ read read_status" in doctor.stdout, doctor.stdout
            with forks.running("serve", "--workspace", own, "--port", 0, "--no-console", **slack.environment) as server:
                async with asyncio.timeout(60):
                    while not (printed := re.search(r'(enrol \S+).*"(as me)"', server.printed, re.DOTALL)):
                        await asyncio.sleep(0.05)
                await slack.dm(" ".join(printed.groups()), user=SUPERVISOR)
                await slack.wait_for(lambda message: "My Name" in message.words, 60)
                await slack.dm("restart CNC7", user=SUPERVISOR)
                card = await slack.wait_for(lambda message: "confirm" in message.buttons, 60)
                await slack.click(card, "confirm", user=SUPERVISOR)
                await slack.wait_for(lambda message: "#CNC7 has been restarted" in message.words, 60)
        assert db.execute("SELECT mode FROM assets").fetchall() == [("idle",)]


def test_a_new_agent_passes_its_own_tests(tmp_path):
    assert sayso("init", tmp_path / "lab", "--new", "lab").returncode == 0
    done = sayso("test", "--workspace", tmp_path / "lab", "--repeats", 2)
    assert done.returncode == 0 and (tmp_path / "lab/agents/lab/agent.yaml").exists(), done.stdout + done.stderr
    assert "cannot name your agent" in sayso("init", tmp_path / "other", "--new", "../lab").stderr
