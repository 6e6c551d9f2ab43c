"""Keeps secrets out of the text of errors."""

import re
from collections.abc import Iterable, Mapping

_SECRET_NAME = re.compile(r"TOKEN|SECRET|PASSW|KEY|CREDENTIAL")
_URL_PASSWORD = r"(?<=:)[^\s:/@\"\\]+(?=@[\w\[])"
_SHORTEST = 6


class Secrets:
    def __init__(self, environment: Mapping[str, str], named: Iterable[str] = ()) -> None:
        """Secret are the variables named like secrets, the `named` values, and the password in any URL."""
        self._hide({*named, *(value for name, value in environment.items() if _SECRET_NAME.search(name))})

    def add(self, other: "Secrets") -> None:
        self._hide(self._values | other._values)

    def _hide(self, values: set[str]) -> None:
        self._values = values
        longest_first = sorted((value for value in values if len(value) >= _SHORTEST), key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, longest_first), _URL_PASSWORD]))

    def scrub(self, text: str) -> str:
        return self._pattern.sub("***", text)
