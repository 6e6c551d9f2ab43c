"""`${NAME}` and `${file:PATH}` in sayso.yaml, which keep secrets and paths out of the file."""

import functools
import re
from collections.abc import Mapping
from pathlib import Path

from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Source
from sayso.tools.files.text import read_text

_VARIABLE = re.compile(r"\$\{(?:(\w+)(?::-([^}]*))?|file:([^}]+))\}")


def substitute(source: Source, environment: Mapping[str, str], secrets: set[str]) -> None:
    """Replace each variable, in place. Adds to `secrets` the values that are not paths."""

    def value(at: Source, match: re.Match[str]) -> str:
        if match[3]:
            with at.checking():
                secrets.add(secret := _read_secret(at.place.file.parent / match[3]))
                return secret
            return ""
        found = environment.get(match[1]) or match[2]
        if found is None:
            at.report(f"The environment variable {match[1]} is not set.", f"Set it: export {match[1]}=...")
        elif found != match[2] and not found.startswith(("/", ".", "~")):
            secrets.add(found)
        return found or ""

    keys = (
        source.data
        if isinstance(source.data, dict)
        else range(len(source.data))
        if isinstance(source.data, list)
        else ()
    )
    for key in keys:
        part = source[key]
        if isinstance(part.data, str):
            source.data[key] = _VARIABLE.sub(functools.partial(value, part), part.data)
        else:
            substitute(part, environment, secrets)


def _read_secret(path: Path) -> str:
    try:
        return read_text(path).strip()
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake.text}", "Put the secret there, as text.") from None
