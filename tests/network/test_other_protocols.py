"""What does not speak HTTP trusts the private CA, and goes straight to its server whatever proxy is set."""

from datetime import UTC, datetime

import pytest

from sayso.bot.store.opening import open_store
from sayso.core.network import Network
from tests.standins import mosquitto, opcua, smtp
from tests.standins.machine import free_port
from tests.standins.postgresql import postgresql
from tests.standins.proxy import HOST
from tests.standins.redis import RedisServer


@pytest.fixture(autouse=True)
def unused(proxy):
    yield
    assert proxy.asked == []


@pytest.fixture
def trusts_only_with(export, tagged):
    async def check(ca_file, start):
        for trusted in (False, True):
            if trusted:
                export(SAYSO_CA_FILE=ca_file)
            start()
            troubles = " ".join(await tagged.bench.probe())
            assert troubles == "" if trusted else "SAYSO_CA_FILE" in troubles, troubles

    return check


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
async def test_a_mail_server(bench, trusts_only_with, scheme):
    async with smtp.MailServer().serving(bench.folder / "mail.pem", scheme) as server:
        login = f"auth: {{user: {smtp.USER}, password: {smtp.PASSWORD}}}"
        bench.connect(f"type: smtp, url: '{server.url}', from: a@example.com, {login}")
        await trusts_only_with(bench.folder / "mail.pem", bench.load)
        assert server.logins == 1


@pytest.mark.slow
async def test_a_broker(tagged, trusts_only_with, tmp_path):
    with mosquitto.Mosquitto(tmp_path / "broker") as broker:
        system = f"type: mqtt, url: '{broker.tls_url}', auth: {{user: bot, password: {mosquitto.PASSWORD}}}"
        await trusts_only_with(broker.ca, lambda: tagged.start(system, "", "P1,speed,system,s"))
        assert tagged.bench.workspace.connectors["system"]._tls is not Network.of().trust()
        await tagged.bench.workspace.aclose()


@pytest.mark.slow
async def test_an_opc_ua_server_unless_another_is_pinned(tagged, trusts_only_with, tmp_path):
    with opcua.OpcuaServer() as server:
        server.give_certificates(tmp_path)
        tagged.bench.now = datetime.now(UTC)
        system = f"type: opcua, url: '{server.url}', certificate: certificates/bot.pem, key: certificates/bot.key"
        system += f", auth: {{user: bot, password: {opcua.PASSWORD}}}"
        row = "P1,speed,system,i=2258"
        await trusts_only_with(tmp_path / "certificates/ca.pem", lambda: tagged.start(system, "", row))
        await tagged.bench.workspace.aclose()
        tagged.start(f"{system}, server_certificate: certificates/bot.pem", "", row)
        assert "not trusted" in await tagged.probe()


@pytest.mark.slow
async def test_postgresql(bench, trusts_only_with, authority, export):
    export(SAYSO_CA_FILE="")
    with postgresql(certificate=authority.issuer.issue_cert(HOST)) as url:
        bench.connect(f"type: sql, url: '{url}?sslmode=verify-full'")
        await trusts_only_with(authority.file, bench.load)
        await bench.workspace.aclose()


@pytest.mark.slow
async def test_redis(authority, tmp_path):
    port, pem = free_port(), tmp_path / "server.pem"
    authority.issuer.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(pem)
    with RedisServer(tmp_path / "redis", tls_port=port, tls_cert_file=pem, tls_key_file=pem, tls_auth_clients="no"):
        store = await open_store(tmp_path, {"SAYSO_STORE": f"rediss://{HOST}:{port}/0"})
        assert await store.backlog() == set()
        await store.close()
