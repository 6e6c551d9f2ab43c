"""A team's first workspace: a bundled agent with a mapping to fill in, or a small agent to rewrite."""

import json
import shutil
from pathlib import Path

import tzlocal

from sayso.adapters import PLATFORMS, local
from sayso.agents.agent import BUNDLED
from sayso.bot.workspace import mapping
from sayso.bot.workspace.loading import SETTINGS, load
from sayso.bot.workspace.workspace import Workspace
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source

_BLANK = Path(__file__).with_name("blank")
_CONNECTORS = f"""
connectors:
  {mapping.CONNECTOR}:
    type: sql
    url: sqlite:///your.db # Or postgresql://user:${{DATABASE_PASSWORD}}@host/name, with the password in that variable.
    # timezone: UTC # If its times name no zone, and are not in the workspace's.
"""


def write_starter(target: Path, agent: str) -> Workspace:
    """The agent itself is not copied, so that an upgrade of sayso brings its improvements."""
    shutil.copytree(BUNDLED[agent] / "starter", target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    settings = target / SETTINGS
    for folder in Source.read(settings, Problems())["knowledge"].data or ():
        (target / "knowledge" / folder).mkdir(parents=True)
        # Git keeps no empty folder, and the folder's audience would then be a mistake.
        (target / "knowledge" / folder / ".gitkeep").touch()
    columns = ["id", "name", "roles", "manager", "language", *(each for each in PLATFORMS if each != local.PLATFORM)]
    (target / "people.csv").write_text(",".join(columns) + "\n")
    text = _head(target)
    workspace = load(target, target / ".sayso", {})
    if loose := [tool for tool in workspace.tools.values() if tool.binding is None]:
        settings.write_text(text + _CONNECTORS, encoding="utf-8")
        (target / "tools").mkdir()
        (target / "tools" / f"{agent}.yaml").write_text(mapping.to_fill_in(loose, workspace), encoding="utf-8")
    return workspace


def write_blank(target: Path, agent: str) -> None:
    for file in _BLANK.rglob("*.*"):
        if "__pycache__" not in file.parts:
            copy = target / str(file.relative_to(_BLANK)).replace("NAME", agent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    _head(target)


def _head(target: Path) -> str:
    """Put the workspace's name, zone and language at the top of its settings, and give their text."""
    settings = target / SETTINGS
    name, zone = json.dumps(target.resolve().name, ensure_ascii=False), tzlocal.get_localzone_name() or "UTC"
    text = f"name: {name}\ntimezone: {zone} # Where your people are, such as Europe/Berlin.\nlanguage: en # Or zh.\n\n"
    text += settings.read_text(encoding="utf-8")
    settings.write_text(text, encoding="utf-8")
    return text
