"""Who the bot knows, with their roles and their accounts: people.csv, with the roster laid over it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from sayso.adapters import PLATFORMS, local
from sayso.bot.workspace.spec import language_code
from sayso.core.people import Person
from sayso.tools.files import spellings
from sayso.tools.files.problems import Mistake, Place, Problems, choose
from sayso.tools.files.table import Row, heading_mistakes, read_table

_COLUMNS = ("id", "name", "roles", "manager", "language")


class Entry(Struct, frozen=True, omit_defaults=True):
    """What the roster holds of a person. The id of one who is not in people.csv is `platform:account`."""

    id: str
    name: str = ""
    accounts: dict[str, str] = {}
    granted: frozenset[str] = frozenset()
    """Roles from an admin."""
    synced: frozenset[str] = frozenset()
    """Roles from the directory."""
    manager: str = ""
    listed: bool = False
    """The directory has had them."""
    left: bool = False


class People:
    def __init__(self, file: Iterable[Person], entries: Iterable[Entry] = ()) -> None:
        self._file = {person.id: person for person in file}
        self._owners = _owners(self._file.values())
        self._by_id = dict(self._file)
        for entry in entries:
            self._by_id.pop(entry.id, None)
            if person := self._joined(entry):
                self._by_id[entry.id] = person
        owners = _owners(self) | self._owners
        self._by_account = {account: self._by_id[id] for account, id in owners.items() if id in self._by_id}

    def joined_by(self, entries: Iterable[Entry]) -> "People":
        """The file's people with these entries, instead of any earlier ones."""
        return People(self._file.values(), entries)

    def _joined(self, entry: Entry) -> Person | None:
        """The file has the last word on an account, a name and a manager."""
        base, roles = self._file.get(entry.id), entry.granted | entry.synced
        accounts = dict(account for account in entry.accounts.items() if not self.owner_in_file(*account))
        if entry.left or not (base or (self.own_account(entry.id) and accounts and roles)):
            return None
        base = base or Person(entry.id, entry.name or entry.id)
        held, scopes = _held([*base.written_roles(), *roles])
        manager = base.manager or (entry.manager if entry.manager != entry.id else "")
        return Person(base.id, base.name, held, manager, base.language, base.accounts | accounts, scopes=scopes)

    def is_in_file(self, id: str) -> bool:
        return id in self._file

    def owner_in_file(self, platform: str, account: str) -> str | None:
        return self._owners.get((platform, account.casefold()))

    @staticmethod
    def own_account(id: str) -> dict[str, str]:
        """The account that an id is made of, if it is not from the file."""
        platform, _, account = id.partition(":")
        return {platform: account} if account else {}

    def __iter__(self) -> Iterator[Person]:
        return iter(self._by_id.values())

    def by_account(self, platform: str, account: str) -> Person:
        return self._by_account.get((platform, account.casefold())) or self.by_id(f"{platform}:{account}")

    def by_id(self, id: str) -> Person:
        """Somebody who is not known, or is no longer, is a stranger."""
        if person := self._by_id.get(id):
            return person
        return Person(id, id.partition(":")[2] or id, accounts=self.own_account(id), stranger=True)

    def with_role(self, role: str) -> list[Person]:
        return [person for person in self if role in person.roles]


def _owners(people: Iterable[Person]) -> dict[tuple[str, str], str]:
    """No platform has two accounts that differ only in case, and one spells the same account either way."""
    return {(platform, account.casefold()): each.id for each in people for platform, account in each.accounts.items()}


def read_people(path: Path, problems: Problems) -> People:
    """A column named after a platform holds accounts on it. Other columns are the team's own, and are passed over."""
    rows: list[Row] = []
    with problems.at(Place(path)):
        rows = read_table(path, ("id", "roles"))
    problems.note(heading_mistakes(rows, (*_COLUMNS, *PLATFORMS)), Place(path))
    people: dict[str, tuple[Person, Place]] = {}
    owners: dict[tuple[str, str], str] = {}
    for row in rows:
        with problems.at(row.place):
            person = _person(row.cells)
            if person.id in people:
                raise Mistake(
                    f"`{person.id}` is also on line {people[person.id][1].line}.", "Give each person one row."
                )
            people[person.id] = (person, row.place)
            for platform, account in person.accounts.items():
                if (owner := owners.setdefault((platform, account.casefold()), person.id)) != person.id:
                    raise Mistake(
                        f"The {platform} account `{account}` is also {owner}'s.", "Give each person their own."
                    )
    for person, place in people.values():
        with problems.at(place):
            _check_managers(person, people)
    return People(person for person, _ in people.values())


def person_id(cell: str) -> str:
    return _identifier(cell).casefold()


def _identifier(cell: str) -> str:
    if (id := spellings.identifier(cell)) is None:
        raise Mistake(f"A spreadsheet has rounded `{cell}`.", "Format the column as text, and type it again.")
    return id


def _account(cell: str) -> str:
    if cell.startswith(("@", "＠")):
        raise Mistake(f"`{cell}` is a name, not an account.", "Write the account that `whoami` shows them.")
    return _identifier(cell)


def _person(cells: dict[str, str]) -> Person:
    id = person_id(cells["id"])
    if not id or ":" in id:
        raise Mistake(
            f"`{id}` cannot be an id." if id else "This row has no id.", "Give it a short name with no colon."
        )
    roles, scopes = _held(re.split(r"[\s,;|、]+", spellings.plain(cells["roles"])))
    language = language_code(cells["language"]) if cells.get("language") else ""
    accounts = {column: _account(cell) for column, cell in cells.items() if cell and column in PLATFORMS}
    manager = person_id(cells.get("manager", ""))
    return Person(id, cells.get("name") or id, roles, manager, language, accounts | {local.PLATFORM: id}, scopes=scopes)


def _held(written: Iterable[str]) -> tuple[frozenset[str], dict[str, frozenset[str]]]:
    """The roles, and the scopes of those that are held only for some."""
    held = [role.casefold().partition("@")[::2] for role in written if role]
    roles = frozenset(role for role, _ in held)
    return roles, {
        role: frozenset(each for name, each in held if name == role) for role in roles if (role, "") not in held
    }


def _check_managers(person: Person, people: dict[str, tuple[Person, Place]]) -> None:
    if person.manager and person.manager not in people:
        raise Mistake(f"The manager `{person.manager}` is not in this file.", choose(person.manager, people))
    chain = [person.id]
    while chain[-1] in people and (manager := people[chain[-1]][0].manager) and manager not in chain[1:]:
        chain.append(manager)
        if manager == person.id:
            raise Mistake(
                f"These people manage each other in a cycle: {' → '.join(chain)}.", "Empty one `manager` cell."
            )
