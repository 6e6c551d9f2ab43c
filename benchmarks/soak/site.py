"""The demo, with the rigs' agent beside its own, and people on the stand-in platforms."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks import platforms as rigs
from sayso.bot.workspace.demo import copy_demo
from tests.standins.platform import Platform

ROLES = "technician;lead;employee;customer"
CARD_SECONDS = 20


def build(folder: Path, platforms: Sequence[Platform], people: int) -> None:
    copy_demo(folder)
    source = Path(rigs.__file__).with_name("workspace")
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    agent = folder / "agents/rig/agent.yaml"
    agent.write_text(agent.read_text().replace("^restart", "^cycle"))  # The demo has a restart of its own.
    yaml = YAML(typ="safe", pure=True)
    settings, tools = yaml.load(folder / "sayso.yaml"), yaml.load(folder / "tools/rig.yaml")
    tools["restart"]["approval"]["expires"] = f"{CARD_SECONDS}s"
    tools["restart"]["function"] = "rig.read_load"  # Its own writes into the workspace, which would be reloaded.
    settings["rates"] = {platform.name: platform.speed for platform in platforms}
    for name, team in settings["teams"].items():
        team["chat"] = {platforms[0].name: platforms[0].group(name)}
    yaml.dump(settings, folder / "sayso.yaml")
    yaml.dump(tools, folder / "tools/rig.yaml")
    rows = [["id", "name", "roles", "manager", *(platform.name for platform in platforms)]]
    staff = [("technician", "technician", ""), ("supervisor", "supervisor;admin;staff;manager;controller", "")]
    staff += [("staff", "staff", ""), ("employee", "employee", "supervisor")]
    for id, roles, manager in [*staff, *((f"p{n}", ROLES, "supervisor") for n in range(people))]:
        rows.append([id, id.title(), roles, manager, *(platform.account(id) for platform in platforms)])
    (folder / "people.csv").write_text("".join(",".join(row) + "\n" for row in rows))


def edit(folder: Path, nth: int) -> None:
    """Each edit makes a new version of a flow."""
    agent = folder / "agents/rig/agent.yaml"
    agent.write_text(agent.read_text().replace("Noted", f"Noted {nth}"))
