"""The bot's own wording, with a workspace's replacements."""

import functools
from collections.abc import Mapping
from pathlib import Path

from sayso.agents.wording import Wording
from sayso.tools import schema
from sayso.tools.files.problems import Problems, choose
from sayso.tools.files.source import Source


@functools.cache
def bundled() -> Mapping[str, Source]:
    files = sorted((Path(__file__).parent.parent / "wording").glob("*.yaml"))
    return dict(entry for file in files for entry in Source.read(file, Problems()).entries())


class Phrases(dict[str, Wording]):
    """By key. A bundled phrase is compiled when it is first looked up, since a start needs few of them."""

    def __init__(self, overrides: Mapping[str, Source]) -> None:
        known = bundled()
        for key, at in overrides.items():
            if key in known:
                given, self[key] = self[key].names, Wording(at)
                self[key].check(dict.fromkeys(given, schema.ANY))
            else:
                mend = "Check its key." if "." in key else choose(key, known)
                at.report(f"There is no wording `{key}` to replace.", mend)

    def __missing__(self, key: str) -> Wording:
        return self.setdefault(key, Wording(bundled()[key]))
