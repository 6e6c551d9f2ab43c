"""Files that people send to the robot. Each has an address that lasts five minutes, and a key of its own."""

import base64
import hashlib
import re
from pathlib import PurePosixPath
from urllib.parse import unquote

import aiohttp
from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from sayso.adapters.wecom import media
from sayso.adapters.wecom.failures import NETWORK, repeatable, status_failure, unanswered
from sayso.adapters.wecom.render import encodable
from sayso.adapters.wecom.settings import RobotSettings
from sayso.core.adapter import LARGEST_FILE, TooLarge, Undeliverable
from sayso.core.messages import Attachment

PREFIX = "robot:"

_PAD_BYTES = 32
_NAME_TIMEOUT = aiohttp.ClientTimeout(total=2)


class Downloads:
    def __init__(self, settings: RobotSettings, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._schemes = ("https://",) if settings.url.startswith("wss:") else ("https://", "http://")
        # A handle is stored, and the address with its key is all that it takes to read the file.
        self._seal = Fernet(base64.urlsafe_b64encode(hashlib.sha256(f"file {settings.secret}".encode()).digest()))

    async def attachment(self, url: str, key: str, default_name: str) -> Attachment:
        sealed = self._seal.encrypt(f"{key} {url}".encode()).decode()
        return Attachment(await self._name(url) or default_name, PREFIX + sealed)

    async def fetch(self, handle: str) -> bytes:
        try:
            key, _, url = self._seal.decrypt(handle.removeprefix(PREFIX)).decode().partition(" ")
        except InvalidToken:
            raise Undeliverable("it was sent before the robot's secret was changed") from None
        if not url.startswith(self._schemes):
            raise Undeliverable("its address is not an https one")
        with repeatable():
            try:
                async with self._session.get(url, timeout=media.TIMEOUT) as response:
                    if 400 <= response.status < 500 and response.status not in (408, 429):
                        raise Undeliverable("WeCom keeps a file for the robot for five minutes, and it is gone")
                    if response.status != 200:
                        raise status_failure(response)
                    content = decrypted(await media.content_of(response, LARGEST_FILE + _PAD_BYTES), key)
            except NETWORK as error:
                raise unanswered(error) from None
        if len(content) > LARGEST_FILE:
            raise TooLarge(media.TOO_LARGE)
        return content

    async def _name(self, url: str) -> str:
        """Only the download's headers have it."""
        if not url.startswith(self._schemes):
            return ""
        try:
            async with self._session.get(url, timeout=_NAME_TIMEOUT) as response:
                header = response.headers.get("Content-Disposition", "")
        except NETWORK:
            return ""
        # aiohttp's parser warns of a name that is not quoted, in a text that holds it.
        names = re.findall(r"""filename(\*?)=(?:utf-8''|")?([^";]+)""", header, re.IGNORECASE)
        return PurePosixPath(unquote(encodable(max(names)[1])).replace("\\", "/")).name if names else ""


def decrypted(content: bytes, key: str) -> bytes:
    try:
        # The key comes without base64's padding.
        secret = base64.b64decode(key + "==")
        decryptor = Cipher(algorithms.AES(secret), modes.CBC(secret[:16])).decryptor()
        unpadder = padding.PKCS7(_PAD_BYTES * 8).unpadder()
        return unpadder.update(decryptor.update(content) + decryptor.finalize()) + unpadder.finalize()
    except ValueError:
        raise Undeliverable("the file could not be decrypted") from None
