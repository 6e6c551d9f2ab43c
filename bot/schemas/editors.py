"""Gives a workspace its schemas, in the way of yaml-language-server, on which most editors' YAML support runs."""

import json
import os
from pathlib import Path

from sayso.bot.schemas.files import KINDS, schema_of

FOLDER = ".schemas"


def write_schemas(workspace: Path) -> dict[str, list[str]]:
    """Returns the editor's setting `yaml.schemas`: the paths that each is for."""
    (workspace / FOLDER).mkdir(exist_ok=True)
    for name in KINDS:
        text = json.dumps(schema_of(name), ensure_ascii=False, indent=1)
        (workspace / FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    return {f"{FOLDER}/{name}.json": list(kind.paths) for name, kind in KINDS.items()}


def name_schemas(workspace: Path) -> None:
    """Heads each file of a new workspace with the comment that names its schema."""
    for name, kind in KINDS.items():
        for file in (file for pattern in kind.paths for file in workspace.glob(pattern)):
            schema = os.path.relpath(workspace / FOLDER / f"{name}.json", file.parent)
            file.write_bytes(f"# yaml-language-server: $schema={schema}\n".encode() + file.read_bytes())
