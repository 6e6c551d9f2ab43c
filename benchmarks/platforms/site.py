"""A working copy of the workspace, with people who are on the stand-in platforms."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from tests.standins.platform import Platform

_WORKSPACE = Path(__file__).with_name("workspace")


class Site:
    def __init__(
        self,
        folder: Path,
        platforms: Sequence[Platform],
        roles: Mapping[str, str],
        teams: object = None,
        homes: Mapping[str, Platform] | None = None,
        source: Path = _WORKSPACE,
    ) -> None:
        """`roles` are by person. Everybody has an account on each platform, unless `homes` names their only one."""
        self.folder = folder
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("notes", "restarts"):
            (folder / name).mkdir()
        rows = [["id", "name", "roles", *(platform.name for platform in platforms)]]
        for id, role in roles.items():
            accounts = (each.account(id) if (homes or {}).get(id, each) is each else "" for each in platforms)
            rows.append([id, id.title(), role, *accounts])
        (folder / "people.csv").write_text("".join(",".join(row) + "\n" for row in rows))
        settings = {"rates": {platform.name: platform.speed for platform in platforms}, "teams": teams or {}}
        (folder / "sayso.yaml").write_text(json.dumps(settings))

    def write_note(self, rig: str, text: str) -> None:
        (draft := self.folder / "notes/draft").write_text(text, encoding="utf-8")
        draft.rename(draft.with_name(rig))

    def restarts(self, rig: str) -> int:
        return len(list((self.folder / "restarts").glob(f"{rig} *")))
