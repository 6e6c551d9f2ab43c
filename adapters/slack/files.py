"""Files, from Slack and to it."""

import re
from io import BytesIO
from urllib.parse import urljoin

import aiohttp
from msgspec import Struct, convert
from slack_sdk.web.async_client import AsyncWebClient

from sayso.adapters.slack.failures import NOT_PERMITTED, error_name, repeatable, retry_after
from sayso.core import web
from sayso.core.adapter import LARGEST_FILE, RetryLater, TooLarge, Undeliverable
from sayso.core.messages import File

TIMEOUT = aiohttp.ClientTimeout(total=120, connect=5, sock_read=15)

_HTML = re.compile(rb"\s*<(!doctype html|html)", re.IGNORECASE)
_TOO_LARGE = f"the file is larger than {LARGEST_FILE >> 20} MB"


class _Hosted(Struct):
    size: int = 0
    url_private_download: str | None = None


class _Slot(Struct):
    file_id: str
    upload_url: str


class Files:
    def __init__(self, client: AsyncWebClient, session: aiohttp.ClientSession) -> None:
        self._client = client
        self._session = session
        # With the slash, no longer host name or port can pass for one of them.
        self._trusted = ("https://files.slack.com/", urljoin(client.base_url, "/"))

    async def download(self, file_id: str) -> bytes:
        try:
            # An event from a channel shared with another organisation gives a file's id and no address.
            hosted = convert((await self._client.files_info(file=file_id))["file"], _Hosted)
        except Exception as error:
            raise _of_a_file(error) from None
        if hosted.size > LARGEST_FILE:
            raise TooLarge(_TOO_LARGE)
        url = hosted.url_private_download or ""
        if not url.startswith(self._trusted):
            raise Undeliverable("the file is not kept by Slack")
        try:
            # aiohttp drops this header for good at a redirect to another origin.
            async with self._session.get(
                url,
                headers={"Authorization": f"Bearer {self._client.token}"},
                timeout=TIMEOUT,
            ) as response:
                return await _content(response, hosted.size)
        except (aiohttp.TooManyRedirects, aiohttp.RedirectClientError):
            raise Undeliverable("Slack's redirects do not lead to the file") from None
        except (aiohttp.ClientError, OSError) as error:
            raise repeatable(error) from None

    async def upload(self, file: File) -> str:
        """Returns its id. Nobody sees the file until it is shared, so no failure here leaves a doubt."""
        try:
            reply = await self._client.files_getUploadURLExternal(
                filename=file.name, length=len(file.content), alt_txt=file.name if file.is_image else None
            )
            slot = convert(reply.data, _Slot)
            # The address is its own credential. A redirect would turn the POST into a GET, which may well succeed.
            async with self._session.post(
                slot.upload_url,
                data=BytesIO(file.content),
                allow_redirects=False,
                timeout=TIMEOUT,
            ) as response:
                await response.read()
        except Exception as error:
            raise _of_a_file(error) from None
        if response.status != 200:
            raise _refusal(response, final=response.status == 413)
        return slot.file_id


async def _content(response: aiohttp.ClientResponse, size: int) -> bytes:
    if response.status != 200:
        raise _refusal(response, final=response.status < 500 and response.status not in (408, 429))
    if (content := await web.body(response, LARGEST_FILE)) is None:
        raise TooLarge(_TOO_LARGE)
    # A token that may not read the file gets a 200 too. The size tells that page from one that a person sent.
    if len(content) != size and (response.content_type == "text/html" or _HTML.match(content)):
        raise Undeliverable("Slack answered with its sign-in page in place of the file")
    return content


def _of_a_file(error: Exception) -> RetryLater | Undeliverable:
    """To wait for a scope that only files need would hold up everything else in the chat."""
    failed = repeatable(error)
    return Undeliverable(str(failed)) if error_name(error) in NOT_PERMITTED else failed


def _refusal(response: aiohttp.ClientResponse, *, final: bool) -> RetryLater | Undeliverable:
    reason = f"Slack answered HTTP {response.status}"
    return Undeliverable(reason) if final else RetryLater(reason, retry_after(response.headers))
