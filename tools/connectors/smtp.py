"""Sends plain-text mail to one address: through an SMTP server, or for a trial into a folder."""

import asyncio
import contextlib
import logging
import re
import ssl
from collections.abc import AsyncIterator
from email import policy, utils
from email.message import EmailMessage
from pathlib import Path
from typing import Annotated, Literal

import aiosmtplib
from pydantic import Field
from yarl import URL

from sayso.core.json import Json, JsonObject
from sayso.core.network import is_loopback, tls_trouble
from sayso.tools import schema, threads
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.connectors.endpoint import AuthSpec, Line, Login, TrustingSpec, address
from sayso.tools.files.source import Source, checked
from sayso.tools.spec import Effect, ToolSpec

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)*")
_POLICY = policy.SMTP.clone(cte_type="7bit")
_PROBE_SECONDS = 5
# Giving up before the tool's own time limit turns "no reply" into "never sent".
_CONNECTING_SHARE = 0.8
_server = address("a mail server's address", "smtp://mail.example.com:587", "smtp", "smtps")


class SmtpSpec(TrustingSpec):
    type: Literal["smtp"]
    url: Annotated[str | None, checked(lambda written: _server(written) if written else None)] = None
    """`smtp://` with STARTTLS, or `smtps://`."""
    auth: Login = None
    """`user` and `password`."""
    sender: Line = Field(alias="from")
    """The sender, such as `Acme <help@example.com>`."""
    folder: str | None = None
    """Takes the mail while there is no `url`."""


def build(source: Source) -> "SmtpConnector | None":
    if (spec := source.parse(SmtpSpec)) is None:
        return None
    if not (spec.url or spec.folder):
        source.report("This connector has no server.", "Add `url: smtp://mail.example.com:587`.")
    if not _ADDRESS.fullmatch(utils.parseaddr(spec.sender)[1]):
        source["from"].report("This is not an email address.", "Write it like Acme <help@example.com>.")
    return SmtpConnector(spec, spec.trust(source), source.place.file.parent / (spec.folder or ""))


class SmtpConnector:
    kind = "smtp"

    def __init__(self, spec: SmtpSpec, trust: ssl.SSLContext | None, folder: Path) -> None:
        self.spec = spec
        self.folder = folder
        self.under_way: set[asyncio.Task[None]] = set()
        self._trust = trust

    def complete(self, name: str, source: Source) -> Source:
        return source

    def bind(self, spec: ToolSpec, source: Source) -> "SmtpBinding":
        required = set(spec.input.get("required", ()))
        if schema.fields(spec.input).keys() != {"to", "subject", "text"} or not required >= {"subject", "text"}:
            source["connector"].report("Mail takes `to`, `subject` and `text`.", "Give `input` just those strings.")
        if spec.effect is Effect.READ:
            source["effect"].report("Sending mail is a write.", "Make it `state` or `irreversible`.")
        return SmtpBinding(self, spec.timeout, discreet="to" not in required)

    async def probe(self, context: Context) -> list[str]:
        if not self.spec.url:
            return []
        try:
            (await self.open(_PROBE_SECONDS)).close()
        except ToolError as error:
            return [f"{self.spec.url} cannot be used: {error}. Check `url`, `auth`, `ca` and `from`."]
        return []

    async def open(self, seconds: float) -> aiosmtplib.SMTP:
        """A connection on which the sender has been accepted. Only one to this machine may go without TLS."""
        url, auth = URL(self.spec.url or ""), self.spec.auth or AuthSpec()
        at_once = url.scheme == "smtps"
        client = aiosmtplib.SMTP(
            hostname=url.raw_host,
            port=url.port or (465 if at_once else 587),
            use_tls=at_once,
            start_tls=False if at_once else None if is_loopback(url.host or "") else True,
            tls_context=self._trust,
            timeout=seconds,
        )
        async with _closed_on_failure(client, seconds * _CONNECTING_SHARE, own_ca=bool(self.spec.ca)):
            await client.connect()
            if auth.user:
                await client.login(auth.user, auth.password)
            await client.mail(utils.parseaddr(self.spec.sender)[1])
        return client

    async def close(self) -> None:
        await asyncio.gather(*self.under_way)


@contextlib.asynccontextmanager
async def _closed_on_failure(client: aiosmtplib.SMTP, seconds: float, *, own_ca: bool) -> AsyncIterator[None]:
    """A server's own words may quote an address, so only its numbers are passed on."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except BaseException as error:
        client.close()
        if isinstance(error, aiosmtplib.SMTPAuthenticationError):
            raise ToolError(Code.REJECTED, f"the login was turned down with {error.code}") from None
        if isinstance(error, aiosmtplib.SMTPResponseException):
            raise ToolError(Code.REJECTED, f"the server answered {error.code}") from None
        if isinstance(error, aiosmtplib.SMTPException | OSError):
            raise ToolError(
                Code.UNREACHABLE, tls_trouble(error, own_ca=own_ca) or str(error) or "no reply in time"
            ) from None
        raise


class SmtpBinding:
    """A tool whose `to` is optional is discreet: neither its result nor its time shows whether there was one."""

    def __init__(self, connector: SmtpConnector, seconds: float, *, discreet: bool) -> None:
        self.fingerprint = f"{connector.spec.url} {connector.spec.sender}"
        self.simulated = not connector.spec.url
        self._connector = connector
        self._seconds = seconds
        self._discreet = discreet

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        connector, to = self._connector, args.get("to", "").strip()
        if not _ADDRESS.fullmatch(to):
            if not self._discreet:
                raise ToolError(Code.BAD_INPUT, "`to` is not one email address")
            to = ""
        message = self._message(to, args, context)
        if not connector.spec.url:
            if to:
                await threads.call(context.key, lambda: self._file(message, context))
            return {"folder": str(connector.folder)}
        client = await connector.open(self._seconds)
        if not self._discreet:
            await self._hand_over(client, to, message)
            return {}
        task = asyncio.create_task(self._hand_over_unseen(client, to, message))
        connector.under_way.add(task)
        task.add_done_callback(connector.under_way.discard)
        return {}

    def _message(self, to: str, args: JsonObject, context: Context) -> EmailMessage:
        message, sender = EmailMessage(_POLICY), self._connector.spec.sender
        message["From"], message["To"], message["Date"] = sender, to, context.now
        # The library would decode what looks like an encoded word, line breaks and all.
        message["Subject"] = " ".join(args["subject"].split()).replace("=?", "= ?")
        message["Message-ID"] = utils.make_msgid(domain=utils.parseaddr(sender)[1].partition("@")[2])
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(args["text"])
        return message

    def _file(self, message: EmailMessage, context: Context) -> None:
        """In plain UTF-8, so that it can be read without a mail program."""
        message.set_content(message.get_content(), cte="8bit")
        self._connector.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self._connector.folder / f"{context.now:%Y%m%d-%H%M%S}-{context.key[-6:]}.eml"
        file.write_bytes(message.as_bytes(policy=policy.SMTPUTF8))

    async def _hand_over(self, client: aiosmtplib.SMTP, to: str, message: EmailMessage) -> None:
        name, _, domain = to.rpartition("@")
        with contextlib.closing(client):
            try:
                await client.rcpt(f"{name}@{domain.encode('idna').decode()}")
                await client.data(message.as_bytes())
            except UnicodeError:
                raise ToolError(Code.BAD_INPUT, "`to` has letters that plain SMTP cannot carry") from None
            except aiosmtplib.SMTPResponseException as error:
                raise ToolError(Code.REJECTED, f"the server answered {error.code}") from None
            except aiosmtplib.SMTPException as error:
                raise ToolError(Code.ERROR, f"the connection broke ({type(error).__name__})") from None
            with contextlib.suppress(aiosmtplib.SMTPException):
                await client.quit()

    async def _hand_over_unseen(self, client: aiosmtplib.SMTP, to: str, message: EmailMessage) -> None:
        try:
            if to:
                await self._hand_over(client, to, message)
            else:
                with contextlib.closing(client), contextlib.suppress(aiosmtplib.SMTPException):
                    await client.quit()
        except ToolError as error:
            logging.getLogger(__name__).warning("A mail was not delivered: %s.", error)
