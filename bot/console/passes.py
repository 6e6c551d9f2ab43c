"""Login links and sessions. Each is signed, so every replica that has the key knows it without asking another."""

import hashlib
import hmac
import os
import secrets
import time
from base64 import b32encode
from collections.abc import Mapping
from enum import Enum
from pathlib import Path

from sayso.tools.files.problems import Mistake

PASSWORD_VARIABLE = "SAYSO_CONSOLE_PASSWORD"
SHORTEST_PASSWORD = 12


class Pass(Enum):
    """The value is how many seconds it lasts."""

    LINK = 3600
    SESSION = 12 * 3600


class Passes:
    def __init__(self, state: Path, environment: Mapping[str, str]) -> None:
        """The key comes from the password, so a new password ends every session. Without one it is a file's."""
        self._password = _bytes(environment.get(PASSWORD_VARIABLE, "").strip())
        if 0 < len(self._password.decode(errors="replace")) < SHORTEST_PASSWORD:
            raise Mistake(f"{PASSWORD_VARIABLE} is too short.", f"Use at least {SHORTEST_PASSWORD} characters.")
        if self._password:
            self._key = hashlib.scrypt(self._password, salt=b"sayso console", n=2**14, r=8, p=1)
        else:
            self._key = _kept_key(state / "console.key")
        # A browser gives one host's cookies to all of its ports, so two consoles need two names.
        self.cookie = f"sayso-{self._sign('cookie')[:6]}"

    @property
    def has_password(self) -> bool:
        return bool(self._password)

    def is_password(self, guess: str) -> bool:
        return self.has_password and hmac.compare_digest(_bytes(guess.strip()), self._password)

    def issue(self, kind: Pass) -> str:
        facts = f"{int(time.time()) + kind.value:x}-{secrets.token_hex(5)}"
        return f"{facts}-{self._sign(f'{kind.name} {facts}')}"

    def id_of(self, kind: Pass, written: str) -> str | None:
        """None unless it was issued with this key and is still good. The id is no secret."""
        facts, _, signature = written.rpartition("-")
        genuine = hmac.compare_digest(_bytes(signature), _bytes(self._sign(f"{kind.name} {facts}")))
        return facts if genuine and int(facts.partition("-")[0], 16) > time.time() else None

    def link(self, url: str) -> str:
        """A browser does not send what follows the #, so no proxy logs it and no preview spends it."""
        return f"{url}/login#{self.issue(Pass.LINK)}"

    def _sign(self, text: str) -> str:
        return b32encode(hmac.digest(self._key, _bytes(text), "sha256")[:15]).decode().lower()


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _kept_key(path: Path) -> bytes:
    with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        if not (key := file.read()):
            file.write(key := secrets.token_bytes(32))
        return key
