"""schemas: the JSON Schemas of a workspace's files, for editors or as a reference."""

import json
from pathlib import Path

from sayso.bot.cli.launch import fail, required_home
from sayso.bot.schemas import editors
from sayso.bot.schemas.reference import reference


def write(workspace: Path) -> None:
    folder = required_home(workspace)
    try:
        setting = editors.write_schemas(folder)
    except OSError as error:
        fail(str(error))
    print(f"Wrote the schemas to {folder / editors.FOLDER}. For files that do not name theirs, give your editor:")
    print('"yaml.schemas": {')
    print(",\n".join(f"  {json.dumps(schema)}: {json.dumps(paths)}" for schema, paths in setting.items()))
    print("}")


def print_reference() -> None:
    print(reference(), end="")
