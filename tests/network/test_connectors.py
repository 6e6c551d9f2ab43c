"""Each connector that speaks HTTP behind the proxy, and the others under the private CA."""

import socket
from datetime import UTC, datetime, timedelta

import pytest

from sayso.bot.clock import MovableClock
from sayso.tools import Code, ToolError
from sayso.tools.calls import Ok, Prompt
from sayso.tools.health import Tally
from sayso.tools.model import Model, ModelSpec
from sayso.tools.secrets import Secrets
from tests.standins.api import Api
from tests.standins.model import Endpoint, says
from tests.standins.mtconnect import Agent
from tests.standins.proxy import Authority, Proxy
from tests.tools.connectors.tagged import T0
from tests.tools.connectors.test_mcp import Rooms

WRITE = ("http: {method: POST, path: /orders}", "effect: state", "settle: ask")
NOTHING = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}


def secure(url):
    return url.replace("http:", "https:")


def connect(bench, url, more=""):
    bench.connect(f"type: http, url: '{url}', {more}")
    bench.declare(*WRITE)


@pytest.fixture
async def api():
    async with Api() as api:
        yield api


@pytest.mark.parametrize("tls", [False, True], ids=["http proxy", "https proxy"])
async def test_a_tunnel_carries_a_call_that_the_proxy_cannot_read(bench, authority, export, tls):
    expiry = datetime.now(UTC) + timedelta(days=30)
    async with Proxy(authority, inspects=False, tls=tls) as proxy, Api(authority.serving(not_after=expiry)) as api:
        export(**proxy.environment)
        connect(bench, api.url, "auth: {bearer: '${TOKEN}'}")
        assert await bench.call() == {}
        bench.now = expiry - timedelta(days=20)
        assert "expires on" in (await bench.probe())[0]
    assert proxy.asked == [f"CONNECT {api.url.removeprefix('https://')}"] * 2
    assert b"hush-hush" not in proxy.passed and "Proxy-Authorization" not in api.seen[0].headers


async def test_plain_http_takes_its_own_proxy_whose_refusal_is_not_the_systems(bench, proxy, api, export):
    connect(bench, api.url)
    assert await bench.call() == {} and proxy.asked == [f"POST {api.url}/orders"]
    for proxy.refuses in (503, 0):
        assert "add 127.0.0.1 to NO_PROXY" in (await bench.probe())[0]
    export(HTTP_PROXY=proxy.address)
    connect(bench, api.url)
    failure = await bench.failure()
    assert failure.code is Code.UNREACHABLE and "HTTP_PROXY wants a login" in str(failure)


@pytest.mark.parametrize("direct", ["", "<-loopback>,127.0.0.0/8"])
async def test_loopback_and_what_no_proxy_lists_go_round_the_proxy(bench, proxy, authority, export, direct):
    export(NO_PROXY=direct)
    async with Api(authority.serving()) as api:
        connect(bench, api.url)
        assert await bench.call() == {} and proxy.asked == []


async def test_a_connector_with_a_ca_of_its_own_trusts_nothing_else(bench, proxy, api):
    connect(bench, secure(api.url), f"ca: {Authority(bench.folder / 'other.pem').file.name}")
    assert "certificate in `ca`" in str(await bench.failure()) and api.seen == []


async def ask(environment):
    model = Model(ModelSpec(name="tiny"), environment, Secrets({}))
    outcome = await model.ask([Prompt("user", "Hello")], NOTHING, MovableClock(), Tally())
    await model.close()
    return outcome


@pytest.mark.parametrize("client", ["connector", "model"])
async def test_what_fails_on_the_way_is_named_and_counts_as_never_sent(
    client, bench, proxy, api, authority, export, closed_port
):
    async def cause(**variables):
        export(**(environment := proxy.environment | variables))
        if client == "model":
            failed = await ask(environment | {"OPENAI_BASE_URL": secure(api.url)})
            return failed.code, failed.detail
        connect(bench, secure(api.url))
        return (failure := await bench.failure()).code, str(failure)

    found = {
        "unable to get local issuer certificate (put its issuer's certificate in SAYSO_CA_FILE)": await cause(
            SAYSO_CA_FILE=""
        ),
        "HTTPS_PROXY turns the login down (HTTP 407": await cause(HTTPS_PROXY=proxy.url("not-the-one")),
        "in HTTPS_PROXY: Connection refused": await cause(HTTPS_PROXY=f"bot:not-the-one@127.0.0.1:{closed_port}"),
        "HTTPS_PROXY is not an HTTP proxy's": await cause(HTTPS_PROXY="socks5://bot:not-the-one@127.0.0.1:1"),
    }
    proxy.shows = authority.serving("other.example")
    found["use a name that it was issued for"] = await cause()
    proxy.shows = authority.serving(not_after=datetime.now(UTC) - timedelta(days=1))
    found["has expired (have it renewed"] = await cause()
    proxy.refuses = 401
    found["turns the login down (HTTP 401"] = await cause()
    proxy.refuses = 403
    found["HTTPS_PROXY answered HTTP 403 for 127.0.0.1"] = await cause()

    for words, (code, detail) in found.items():
        assert code is Code.UNREACHABLE and words in detail and "not-the-one" not in detail
    assert api.seen == []


async def test_a_write_is_known_not_to_have_left_when_the_proxy_hangs_up(bench, proxy, api):
    proxy.refuses = 0
    connect(bench, secure(api.url))
    failure = await bench.failure()
    assert failure.code is Code.UNREACHABLE and "through the proxy" in str(failure)


async def test_a_name_that_is_not_known_points_to_the_proxy(bench, monkeypatch, export):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    export(HTTPS_PROXY="", https_proxy="")
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    connect(bench, "https://localhost:1")
    assert "the name is not known (a closed network needs HTTPS_PROXY)" in str(await bench.failure())


async def test_the_model_is_reached_through_the_proxy_and_a_local_one_round_it(proxy, export):
    async with Endpoint() as endpoint:
        endpoint.answers(says({}))
        export(NO_PROXY="")
        assert await ask(endpoint.environment | proxy.environment | {"NO_PROXY": ""}) == Ok({}) and not proxy.asked
        endpoint.url = secure(endpoint.url)
        assert await ask(endpoint.environment | proxy.environment) == Ok({}) and proxy.asked


async def test_an_mtconnect_agent_is_read(proxy, tagged):
    async with Agent(tagged.now) as agent:
        agent.observe(T0 - 60, avail="AVAILABLE", Srpm=1200)
        tagged.write(f"type: mtconnect, url: '{secure(agent.url)}'", "", "P1,speed,system,Mazak/Srpm")
        tagged.bench.load().connectors["system"].now = tagged.now
        assert await tagged.status("speed") == 1200


@pytest.mark.slow
async def test_an_mcp_server_is_called(bench, proxy, export):
    rooms = Rooms(bench, "stateless")
    try:
        bench.connect(f"type: mcp, url: '{secure(rooms.url)}', auth: {{bearer: '${{TOKEN}}'}}")
        bench.load()
        assert (await rooms.about())["pid"]
        for variables, words in [({"SAYSO_CA_FILE": ""}, "SAYSO_CA_FILE"), ({"HTTPS_PROXY": proxy.address}, "407")]:
            export(**variables)
            bench.load()
            with pytest.raises(ToolError, match=words):
                await rooms.about()
            assert words in (await bench.probe())[0]
    finally:
        rooms.stop()
