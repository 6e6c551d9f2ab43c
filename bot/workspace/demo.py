"""The demo workspace, and making a copy of it to work on."""

import importlib.resources
import shutil
from pathlib import Path

from sayso.agents.agent import BUNDLED
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source

DEMO = Path(str(importlib.resources.files("sayso.demo")))


def copy_demo(target: Path) -> None:
    """Its agents are copied too, so that their flows can be read and changed."""
    unwanted = shutil.ignore_patterns("__pycache__", "__init__.py", ".sayso", "playground.yaml", "starter")
    shutil.copytree(DEMO, target, ignore=unwanted, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in Source.read(DEMO / "sayso.yaml", Problems())["agents"].data:
        shutil.copytree(BUNDLED[name], target / "agents" / name, ignore=unwanted, copy_function=shutil.copyfile)
