"""Adding to a workspace's files."""

from sayso.bot.runs.shapes import Written
from sayso.bot.runs.sources import Sources
from sayso.bot.workspace.demo import DEMO
from sayso.tools.files.text import read_text


def append(sources: Sources, file: str, text: str) -> Written:
    def unwritten(en: str, zh: str) -> Written:
        return Written(file, text, sources.worded(f"{en} Add the text to {file} in your own copy.", zh))

    folder = sources.workspace.folder
    path = folder / file
    if folder.resolve() == DEMO.resolve():
        return unwritten(
            "The demo is a part of sayso. Make a workspace with `sayso init DIR`.",
            "演示工作区是 sayso 自带的，不能修改。请用 sayso init DIR 建一个自己的。",
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        before = read_text(path).rstrip("\r\n") if path.exists() else ""
        # Written whole, since the file may be in another encoding, and renamed, since a reload may be reading it.
        draft = path.with_name(f".{path.name}.new")
        draft.write_text(f"{before}\n{text}" if before else text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        return unwritten(
            f"The workspace cannot be written to ({error.strerror}).", f"无法写入工作区（{error.strerror}）。"
        )
    return Written(file, text)
