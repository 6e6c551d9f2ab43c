"""The demo workspace, and making a copy of it to work on."""

import filecmp
import importlib.resources
import shutil
from pathlib import Path

from sayso.agents.agent import BUNDLED
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source

DEMO = Path(str(importlib.resources.files("sayso.demo")))
_UNWANTED = shutil.ignore_patterns("__pycache__", "__init__.py", ".sayso", "playground.yaml", "starter")
_PEOPLE_AND_SYSTEMS = ("people.csv", "sayso.yaml")


def lay_out_demo(target: Path) -> None:
    """Over whatever an earlier copy has under the same names."""
    shutil.copytree(DEMO, target, ignore=_UNWANTED, dirs_exist_ok=True, copy_function=shutil.copyfile)


def is_only_a_demo(folder: Path) -> bool:
    """Whether a copy still has just the demo's people and systems, also in a canary or a shadow."""
    _, changed, missing = filecmp.cmpfiles(DEMO, folder, _PEOPLE_AND_SYSTEMS, shallow=False)
    return not (changed or missing or any(folder.glob("*/sayso.yaml")))


def copy_demo(target: Path) -> None:
    """Its agents are copied too, so that their flows can be read and changed."""
    lay_out_demo(target)
    for name in Source.read(DEMO / "sayso.yaml", Problems())["agents"].data:
        shutil.copytree(BUNDLED[name], target / "agents" / name, ignore=_UNWANTED, copy_function=shutil.copyfile)
