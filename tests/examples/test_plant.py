"""The example's conversations, unchanged, on its own files and on the same data behind each other kind of source."""

import csv
import os
import re
import shutil
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy

from sayso.bot.testing import scripts
from sayso.tools.files.problems import Problems
from tests.harness import CHECKOUT
from tests.standins.postgresql import postgresql

EXAMPLE = CHECKOUT / "examples/plant"
SIGNALS = {"Mode": int, "LOTO": int, "Temp x10": int, "Flow": float, "Speed": int}
SOURCES = """
    sources:
      trends: {connector: system, table: history, time: stamp, tag: tag, value: value}
      alarms: {connector: system, table: alarms, time: raised, tag: unit, code: code, level: class, text: message,
               cleared: cleared}"""


def exported(name):
    with (EXAMPLE / f"exports/{name}-2027-01-13.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def moment(written):
    return datetime.fromisoformat(written).replace(tzinfo=ZoneInfo("Asia/Shanghai")) if written else None


def histories():
    found = {}
    for row in exported("trends"):
        for name, kind in SIGNALS.items():
            found.setdefault(f"{row['Machine']}/{name}", []).append((moment(row["Time"]), kind(row[name])))
    return found


def connect(folder, system, sources=""):
    settings = (folder / "sayso.yaml").read_text()
    start, end = settings.index("connectors:"), settings.index("teams:")
    connectors = f"connectors:\n  system: {{{system}}}\n  plant:\n    type: tags{sources}\n"
    (folder / "sayso.yaml").write_text(settings[:start] + connectors + settings[end:])
    shutil.rmtree(folder / "exports")


def fill(url):
    """A dead sensor is written as a historian does: as 0, of bad quality."""
    engine = sqlalchemy.create_engine(url)
    with engine.begin() as db:
        db.exec_driver_sql("CREATE TABLE history (stamp timestamp, tag text, value double precision, quality integer)")
        db.exec_driver_sql(
            "CREATE TABLE alarms (raised timestamp, unit text, code text, class text, message text, cleared timestamp)"
        )
        rows = [
            {"at": f"{at:%F %T}", "tag": tag, "value": max(value, 0), "quality": 192 * (value >= 0)}
            for tag, history in histories().items()
            for at, value in history
        ]
        db.execute(sqlalchemy.text("INSERT INTO history VALUES (:at, :tag, :value, :quality)"), rows)
        db.execute(
            sqlalchemy.text("INSERT INTO alarms VALUES (:Raised, :Machine, :Code, :Class, :Message, :Cleared)"),
            [row | {"Cleared": row["Cleared"] or None} for row in exported("alarms")],
        )
    engine.dispose()


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "plant")


@pytest.fixture
def sqlite(files):
    fill(f"sqlite:///{files}/historian.db")
    connect(files, "type: sql, url: 'sqlite:///historian.db'", SOURCES)
    return files


@pytest.fixture
def postgres(files):
    with postgresql() as url:
        fill(url.replace("postgresql:", "postgresql+psycopg:"))
        connect(files, f"type: sql, url: '{url}'", SOURCES)
        yield files


@pytest.fixture
def opcua(files):
    from tests.standins.opcua import PASSWORD, OpcuaServer

    with OpcuaServer() as server:
        for tag, history in histories().items():
            stated = [
                (at, max(value, 0 * value), "Good" if value >= 0 else "BadSensorFailure") for at, value in history
            ]
            server.keep(tag, stated)
            server.set(tag, *stated[-1][1:])
        for machine in ("A327", "A328", "B105"):
            server.notifier(machine, keeps=True)
        for row in exported("alarms"):
            severity = {"Fault": 800, "Warning": 400, "Info": 100}[row["Class"]]
            alarm = {"source": row["Machine"], "code": row["Code"], "text": row["Message"], "on": row["Machine"]}
            server.alarm(at=moment(row["Raised"]), severity=severity, active=severity > 100 or None, **alarm)
            if row["Cleared"] and severity > 100:
                server.alarm(at=moment(row["Cleared"]), severity=severity, active=False, **alarm)
        server.give_certificates(files)
        ours = "certificate: certificates/bot.pem, key: certificates/bot.key, server_certificate: certificates/plc.der"
        connect(files, f"type: opcua, url: '{server.url}', {ours}, auth: {{user: bot, password: {PASSWORD}}}")
        tags = (files / "tags.csv").read_text(encoding="utf-8")
        (files / "tags.csv").write_text(re.sub(",(trends|alarms),", ",system,ns=2;s=", tags), encoding="utf-8")
        yield files


@pytest.mark.parametrize(
    "source", ["files", *(pytest.param(each, marks=pytest.mark.slow) for each in ("sqlite", "postgres", "opcua"))]
)
async def test_the_same_conversations_pass_on_each_kind_of_source(source, request):
    folder, problems = request.getfixturevalue(source), Problems()
    found = list(scripts.find(folder, problems))
    for script in found:
        await scripts.play(script, folder, os.environ, 0)
    assert len(found) >= 6
    assert [f"{each.place.line}: {each.text} {each.mend}" for each in sorted(problems.found)] == []
