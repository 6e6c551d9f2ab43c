"""Who may be quoted each folder of knowledge/, and where."""

import difflib
import unicodedata
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated, TypeAlias

from pydantic import StrictBool

from sayso.core.json import Json
from sayso.core.people import Person
from sayso.tools.files.forms import FORM, TEXT, Also
from sayso.tools.files.source import Source, Spec, checked
from sayso.tools.spec import Texts

# A team lists these in people.csv so that they can use a public agent, not so that they can read its manuals.
_OUTSIDERS = frozenset({"customer", "guest", "supplier", "visitor"})


class Audience(Spec):
    public: StrictBool = False
    """Anybody, also in a group."""
    roles: Texts | None = None
    """With none named, the people in people.csv who are not outsiders."""
    groups: StrictBool = False
    """It may be quoted in a group chat, where anybody might read it."""

    def admits(self, person: Person | None, group: bool) -> bool:
        if self.public:
            return True
        if person is None or person.stranger or (group and not self.groups):
            return False
        if self.roles is None:
            return not (person.roles and person.roles <= _OUTSIDERS)
        held = (each.casefold().partition("@") for each in self.roles)
        return any(person.holds(role, scope) if scope else role in person.roles for role, _, scope in held)

    def __str__(self) -> str:
        whom = "people.csv" if self.roles is None else ", ".join(self.roles) or "nobody"
        return "anybody" if self.public else f"{whom}, {'also in groups' if self.groups else 'in private'}"


def _in_full(written: Json) -> Json:
    if written == "public":
        return {"public": True}
    return {"roles": written} if isinstance(written, str | list) else written


Audiences: TypeAlias = Mapping[
    Annotated[str, checked(str)],
    Annotated[Audience, checked(_in_full), Also({FORM: "texts", "type": ["string", "array"], "items": TEXT})],
]
"""By folder or file under knowledge/, with `.` for all the rest."""

_DEFAULT = Audience()


def parts(path: str) -> tuple[str, ...]:
    """However a system or a person spells it."""
    return PurePosixPath(unicodedata.normalize("NFKC", path).casefold().replace("\\", "/").strip("/")).parts


def holds(folder: str, source: str) -> bool:
    return parts(source)[: len(parts(folder))] == parts(folder)


def of(source: str, audiences: Audiences) -> Audience:
    """That of the innermost folder which has one."""
    named = [folder for folder in audiences if holds(folder, source)]
    return audiences[max(named, key=lambda folder: len(parts(folder)))] if named else _DEFAULT


def check(audiences: Audiences, folder: Path, source: Source) -> None:
    """A misspelt name would leave the real folder open to more people than was meant."""
    there = {"/".join(parts(str(path.relative_to(folder)))) for path in folder.rglob("*")} if audiences else set()
    named = {"/".join(parts(name)): name for name in audiences}
    for name, written in named.items():
        audience = audiences[written]
        if audience.public and audience.roles is not None:
            source[written].report("A folder is `public` or has `roles`, not both.", "Remove one.")
        if name and name not in there and audience.roles is not None:
            others = there - named.keys()
            alike = [each for each in others if parts(each)[-1] == parts(name)[-1] or each.startswith(name)]
            for meant in sorted(alike)[:1] or difflib.get_close_matches(name, others, n=1, cutoff=0.7):
                source[written].report(f"There is no `{written}` in knowledge/.", f"Did you mean `{meant}`?")
