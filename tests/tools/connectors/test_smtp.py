"""The mail connector against a real server."""

import contextlib
from datetime import UTC, datetime

import pytest

from sayso.bot.workspace.loading import load
from sayso.tools import Code, Context, ToolError
from sayso.tools.connectors import smtp
from tests.standins.smtp import PASSWORD, USER, MailServer

CONTEXT = Context(datetime(2027, 1, 13, tzinfo=UTC), {}, "key")
LETTER = {"to": "ann@example.com", "subject": "Hello", "text": "Hello"}
TOOL = """send:
  connector: mail
  effect: state
  settle: ask
  input:
    required: [to, subject, text]
    properties: {to: {type: string}, subject: {type: string}, text: {type: string}}
"""


@contextlib.asynccontextmanager
async def sending(shop, server, more=", ca: ca.pem"):
    (shop.folder / "tools/mail.yaml").write_text(TOOL)
    settings = shop.folder / "sayso.yaml"
    login = f"auth: {{user: {USER}, password: {PASSWORD}}}"
    connector = f"connectors:\n  mail: {{type: smtp, url: '{server.url}', {login}, from: a@example.com{more}}}\n"
    settings.write_text(settings.read_text() + connector)
    async with contextlib.aclosing(load(shop.folder, shop.folder / "state", {})) as workspace:
        yield lambda **changed: workspace.tools["send"].binding(LETTER | changed, CONTEXT)


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
async def test_mail_goes_over_tls_with_a_login_and_its_headers_stay_text(shop, scheme):
    async with MailServer().serving(shop.folder / "ca.pem", scheme) as server, sending(shop, server) as send:
        await send(subject="验证码\r\nBcc: b@example.com =?utf-8?q?=0D=0AX:_1?=", text="一\n.\nQUIT")
        recipients, letter = await server.letter()
        assert recipients == ["ann@example.com"] and server.logins == 1
        assert letter["Subject"].startswith("验证码 Bcc:") and "Bcc" not in letter and "X" not in letter
        assert letter.get_content().split() == ["一", ".", "QUIT"]
        for to in ("a@example.com, b@example.com", "a@example.com>\r\nRCPT TO:<b@example.com", ""):
            with pytest.raises(ToolError) as refused:
                await send(to=to)
            assert refused.value.code is Code.BAD_INPUT


async def test_the_password_does_not_go_to_a_server_with_an_unknown_certificate(shop):
    async with MailServer().serving(shop.folder / "ca.pem") as server, sending(shop, server, "") as send:
        with pytest.raises(ToolError, match=r"not trusted.*SAYSO_CA_FILE"):
            await send()
        assert server.logins == 0


async def test_a_server_elsewhere_must_offer_tls(shop, monkeypatch):
    monkeypatch.setattr(smtp, "is_loopback", lambda host: False)
    async with MailServer().serving() as server, sending(shop, server, "") as send:
        with pytest.raises(ToolError, match="STARTTLS"):
            await send()
        assert server.logins == 0
