"""The options that commands in several files share."""

from pathlib import Path
from typing import Annotated

import typer

Folder = Annotated[
    Path, typer.Option("--workspace", metavar="DIR", help="The workspace. [default: this folder]", show_default=False)
]
FolderOrDemo = Annotated[
    Path | None, typer.Option("--workspace", metavar="DIR", help="The workspace. [default: this folder, else the demo]")
]

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
State = Annotated[Path | None, typer.Option(metavar="DIR", help="Where the store is. [default: WORKSPACE/.sayso]")]
