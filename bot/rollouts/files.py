"""The files that define a workspace, and those of a version that is to be tried.

Such a version is a folder, canary/ or shadow/, with the files that differ. An empty file stands for a deleted one.
"""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from sayso.bot.rollouts.status import Kind
from sayso.tools.files.problems import Mistake, Place, Problem

KINDS: tuple[Kind, ...] = ("canary", "shadow")
Stamps: TypeAlias = dict[str, tuple[int, int, int]]
"""By relative path, what changes when a file is written or replaced."""

_RIGHTS = ("people.csv", "rota.csv", "holidays.csv")
_CODE = (".yaml", ".yml", ".py", ".json", ".txt")
# Tables, databases and logs are named by other fields. They are read when they are needed, and may change all day.
_NAMED = re.compile(
    rb"""(?:\b(?:map|openapi|ca|key|(?:server_)?certificate): *|\$\{file:)(?:"([^"\n]+)"|'([^'\n]+)'|([^\s,}#]+))"""
)
_NOTHING = hashlib.sha256().hexdigest()[:16]


def _walk(folder: Path, within: str = "", depth: int = 8) -> Iterator[str]:
    """Editors' and Kubernetes' own files start with a dot. Links are followed, but not for ever."""
    try:
        entries = list(os.scandir(folder / within))
    except OSError:
        return
    for entry in entries:
        if not (entry.name.startswith((".", "#")) or entry.name.endswith(("~", "__pycache__"))):
            if not entry.is_dir():
                yield within + entry.name
            elif depth:
                yield from _walk(folder, f"{within}{entry.name}/", depth - 1)


def _defining(folder: Path) -> Iterator[str]:
    yield from _RIGHTS
    yield from (name for name in _walk(folder, depth=0) if name.endswith(".yaml"))
    yield from (
        name for room in ("agents/", "tools/", "examples/") for name in _walk(folder, room) if name.endswith(_CODE)
    )
    for match in _NAMED.finditer(_content(folder / "sayso.yaml")):
        yield os.fsdecode(match[match.lastindex or 1])


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""


def _stamps(folder: Path, names: Iterable[str]) -> Stamps:
    stamps = {}
    for name in names:
        try:
            found = os.stat(folder / name)
        except (OSError, ValueError):
            continue
        stamps[name] = (found.st_ino, found.st_size, found.st_ctime_ns)
    return stamps


def survey(folder: Path) -> Stamps:
    """The folder is not resolved, since it may be a link that is swapped."""
    return _stamps(folder, (*_defining(folder), *(name for kind in KINDS for name in _walk(folder, f"{kind}/"))))


def hashes(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: hashlib.sha256(_content(folder / name)).hexdigest()[:16] for name in sorted(names)}


def version_of(files: Mapping[str, str]) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:8]


def version(folder: Path) -> str:
    return version_of(hashes(folder, _stamps(folder, _defining(folder))))


def proposed(folder: Path) -> tuple[Kind, dict[str, str]] | None:
    """The version to try, and its files. None if there is none, or it would change nothing. Raises Mistake."""
    found = [(kind, hashes(folder / kind, _walk(folder / kind))) for kind in KINDS]
    found = [(kind, files) for kind, files in found if files != hashes(folder, files)]
    if len(found) > 1:
        raise Mistake("There is both a canary and a shadow.", "Try one at a time.", Place(folder / "shadow"))
    for kind, files in found:
        for name, content in files.items():
            place = Place(folder / kind / name)
            if (name in _RIGHTS or name.startswith("knowledge/")) and hashes(folder, [name])[name] != content:
                raise Mistake("People and documents are the same in every version.", "Edit the workspace's own.", place)
            if name.endswith((".db", ".sqlite", ".sqlite3")):
                raise Mistake(f"The {kind} would write to this copy of a database.", "Remove it.", place)
    return found[0] if found else None


def lay_out(folder: Path, kind: Kind, files: Mapping[str, str], view: Path) -> None:
    """Make `view` a workspace of links to the folder's own files, so that a relative path means the same file.

    The version's files are copied, since its turns may still need them once it has been promoted or withdrawn.
    """
    if view.exists():
        return
    view.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=view.parent))
    own = {name for name, content in hashes(folder, files).items() if files[name] != content}
    rooms = {Path(), *(parent for name in own for parent in Path(name).parents)}
    for room in sorted(rooms):
        (draft / room).mkdir(exist_ok=True)
        for entry in (folder / room).iterdir() if (folder / room).is_dir() else ():
            name = room / entry.name
            if not (name in rooms or name.as_posix() in (*own, *KINDS) or entry.name == "__pycache__"):
                (draft / name).symlink_to(entry.absolute())
    for each in own:
        if files[each] != _NOTHING:
            shutil.copyfile(folder / kind / each, draft / each)
    draft.rename(view)


def traced(problems: Iterable[Problem], folder: Path, kind: Kind, view: Path) -> list[Problem]:
    """Mistakes that were found in a view, at the places where they were written."""

    def origin(file: Path) -> Path:
        if not file.is_relative_to(view):
            return file
        name = file.relative_to(view)
        return folder / kind / name if (folder / kind / name).exists() else folder / name

    return [Problem(Place(origin(each.place.file), each.place.line), each.text, each.mend) for each in problems]


def promote(folder: Path, kind: Kind, files: Mapping[str, str]) -> None:
    for name, own in hashes(folder, files).items():
        if own == files[name]:
            continue
        if files[name] == _NOTHING:
            (folder / name).unlink()
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / kind / name).replace(folder / name)
    shutil.rmtree(folder / kind)
