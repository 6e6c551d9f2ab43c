"""Adding to a workspace's files."""

from pathlib import Path

from sayso.bot.runs.shapes import Written
from sayso.bot.workspace.demo import DEMO
from sayso.tools.files.text import read_text


def append(folder: Path, file: str, text: str) -> Written:
    path, by_hand = folder / file, f"Add the text to {file} in your own copy."
    if folder.resolve() == DEMO.resolve():
        return Written(file, text, f"The demo is a part of sayso. Make a workspace with `sayso init DIR`. {by_hand}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        before = read_text(path).rstrip("\r\n") if path.exists() else ""
        # Written whole, since the file may be in another encoding, and renamed, since a reload may be reading it.
        draft = path.with_name(f".{path.name}.new")
        draft.write_text(f"{before}\n{text}" if before else text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        return Written(file, text, f"The workspace cannot be written to ({error.strerror}). {by_hand}")
    return Written(file, text)
