import gzip
import ssl
from datetime import UTC, datetime, timedelta

import pytest
import trustme

from sayso.tools import Code
from tests.standins.api import Api, break_off, hang_up, reply

READ = ("http: GET /orders",)
WRITE = ("http: POST /orders", "effect: state", "settle: ask")


@pytest.mark.parametrize(
    ("answer", "read", "write"),
    [
        (reply(status=400), Code.REJECTED, Code.REJECTED),
        (reply(status=401), Code.REJECTED, Code.REJECTED),
        (reply(status=404), Code.NOT_FOUND, Code.NOT_FOUND),
        (reply(status=408), Code.ERROR, Code.ERROR),
        (reply(status=409), Code.REJECTED, Code.ERROR),
        (reply(status=429), Code.RATE_LIMITED, Code.RATE_LIMITED),
        (reply(status=304), Code.ERROR, Code.ERROR),
        (reply(b"hush-hush", status=502), Code.ERROR, Code.ERROR),
        (hang_up, Code.ERROR, Code.ERROR),
        (break_off, Code.ERROR, Code.ERROR),
        (reply(b"{}", content_encoding="gzip"), Code.ERROR, Code.ERROR),
        (reply(b""), Code.BAD_OUTPUT, Code.BAD_OUTPUT),
        (reply(b"<html>hush-hush"), Code.BAD_OUTPUT, Code.BAD_OUTPUT),
        (reply(b'{"a": "\xff"}'), Code.BAD_OUTPUT, Code.BAD_OUTPUT),
        (reply(b'{"a": NaN}'), Code.BAD_OUTPUT, Code.BAD_OUTPUT),
        (reply(b"[" * 100_000), Code.BAD_OUTPUT, Code.BAD_OUTPUT),
    ],
)
async def test_a_failure_claims_only_what_it_proves_and_quotes_nothing(bench, api, answer, read, write):
    bench.connect(f"type: http, url: '{api.url}', query: {{token: '${{TOKEN}}'}}")
    api.answers(answer)
    for lines, code in ((READ, read), (WRITE, write)):
        bench.declare(*lines)
        error = await bench.failure()
        assert error.code is code and "hush" not in str(error) and error.__cause__ is None
    assert len(api.seen) == 2


async def test_a_write_that_could_not_connect_did_nothing(bench, closed_port):
    bench.connect(f"type: http, url: 'http://127.0.0.1:{closed_port}'")
    bench.declare(*WRITE)
    error = await bench.failure()
    assert (error.code, str(error)) == (Code.UNREACHABLE, "could not connect: Connection refused")
    assert "cannot be reached" in (await bench.probe())[0]


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("7", 7),
        ("Wed, 13 Jan 2027 05:01:30 GMT", 90),
        ("Tue, 12 Jan 2027 05:00:00 GMT", 0),
        ("nan", None),
        ("-1", None),
    ],
)
async def test_a_rate_limit_says_how_long_to_wait(bench, api, written, seconds):
    bench.declare(*READ)
    api.answers(reply(status=429, retry_after=written, date="Wed, 13 Jan 2027 05:00:00 GMT"))
    assert (await bench.failure()).retry_after == seconds


@pytest.mark.parametrize(
    ("refused", "answer", "code"),
    [
        ("[409, 422]", reply(b"sold out", 409), Code.REFUSED),
        ("409", reply(status=400), Code.REJECTED),
        ("result.ok == false", reply({"ok": False}), Code.REFUSED),
        ("result.ok == false", reply({"ok": False}, 500), Code.ERROR),
        ("result.ok == false", reply({"ok": False}, 429), Code.RATE_LIMITED),
        ("{status: 409, when: result.code == 'sold_out'}", reply({"code": "sold_out"}, 409), Code.REFUSED),
        ("{status: 409, when: result.code == 'sold_out'}", reply({"code": "in_progress"}, 409), Code.ERROR),
        ("{status: 409, when: result.code != 'in_progress'}", reply(b"<html>", 409), Code.ERROR),
    ],
)
async def test_a_refusal_is_what_the_tool_declares(bench, api, refused, answer, code):
    bench.declare("http:", "  method: POST", "  path: /orders", f"  refused: {refused}", *WRITE[1:])
    api.answers(answer, {"ok": True})
    assert (await bench.failure()).code is code
    assert await bench.call() == {"ok": True}


@pytest.mark.parametrize(
    ("lines", "answer", "output"),
    [
        (READ, reply(status=204), {}),
        (WRITE, reply(status=201), {}),
        (("http: {path: /orders, may_be_empty: true}",), reply(), {}),
        ((*READ, "into: orders"), reply([1]), {"orders": [1]}),
        ((*READ, "into: orders"), reply(status=204), {"orders": []}),
        (READ, reply(b"\xef\xbb\xbf{}"), {}),
        (READ, reply('{"a": "订单"}'.encode("gbk"), content_type="application/json; charset=GBK"), {"a": "订单"}),
    ],
)
async def test_a_success_is_read_in_the_forms_that_systems_give_it(bench, api, lines, answer, output):
    bench.declare(*lines)
    api.answers(answer)
    assert await bench.call() == output


async def test_money_keeps_its_digits(bench, api):
    money = "{type: [string, 'null'], format: decimal}"
    bench.declare(*READ, f"output: {{properties: {{sums: {{type: array, items: {money}}}}}}}")
    api.answers(reply(b'{"sums": [12345678901234567.10, 0.10, 5, 1e2, "3.0", null], "rate": 0.5}'))
    output = await bench.call()
    assert output == {"sums": ["12345678901234567.10", "0.10", "5", "100", "3.0", None], "rate": 0.5}
    assert type(output["rate"]) is float
    api.answers(reply(b'{"sums": [1e999999999]}'))
    assert (await bench.failure()).code is Code.BAD_OUTPUT


async def test_money_keeps_its_digits_under_a_name_that_is_to_be_replaced(bench, api):
    line = "{properties: {total: {type: string, format: decimal}}}"
    output = f"output: {{properties: {{lines: {{type: array, items: {line}}}}}}}"
    bench.declare(*READ, output, "rename: {lines: data.rows, lines.total: [sum, price.gross]}")
    api.answers(reply(b'{"data": {"rows": [{"sum": 1.10}, {"price": {"gross": 2.20}}]}}'))
    assert await bench.call() == {"data": {"rows": [{"sum": "1.10"}, {"price": {"gross": "2.20"}}]}}


@pytest.mark.parametrize("packed", [False, True])
async def test_a_reply_is_capped_at_its_unpacked_size(bench, api, packed):
    bench.connect(f"type: http, url: '{api.url}', max_reply: 10kB")
    bench.declare(*READ)
    body = b'"' + b"a" * 1_000_000 + b'"'
    api.answers(reply(gzip.compress(body), content_encoding="gzip") if packed else reply(body))
    assert (await bench.failure()).code is Code.TOO_LARGE


@pytest.mark.parametrize(
    ("setting", "status", "warns"),
    [("", 404, False), ("", 401, True), ("", 503, True), ("probe: /health", 200, False), ("probe: /health", 404, True)],
)
async def test_the_probe_only_looks(bench, api, setting, status, warns):
    bench.connect(f"type: http, url: '{api.url}/v1', {setting}")
    bench.declare(*WRITE)
    assert not api.seen
    api.answers(reply(status=status))
    assert bool(await bench.probe()) is warns
    assert [(seen.method, seen.target) for seen in api.seen] == [("GET", "/v1/health") if setting else ("HEAD", "/v1")]


async def test_a_private_authority_is_trusted_only_when_named_and_its_certificates_are_watched(bench):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    expiry = datetime.now(UTC) + timedelta(days=30)
    authority.issue_cert("127.0.0.1", not_after=expiry).configure_cert(tls)
    authority.cert_pem.write_to_path(bench.folder / "ca.pem")
    async with Api(tls) as api:
        bench.connect(f"type: http, url: '{api.url}'")
        bench.declare(*WRITE)
        assert (await bench.failure()).code is Code.UNREACHABLE and "SAYSO_CA_FILE" in (await bench.probe())[0]
        bench.connect(f"type: http, url: '{api.url}', ca: ca.pem")
        bench.declare(*WRITE)
        assert await bench.call() == {}
        bench.now = expiry - timedelta(days=22)
        assert await bench.probe() == []
        bench.now = expiry - timedelta(days=20)
        assert f"expires on {expiry:%Y-%m-%d}" in (await bench.probe())[0]


async def test_xml_is_read_as_json_with_the_lists_that_are_named_and_never_with_entities(bench, api):
    bench.declare("http: {path: /orders, xml: [order]}")
    api.answers(
        reply(b'<all xmlns="urn:a"><order id="7"><item>a</item><item>b</item><sum unit="kg">2</sum></order></all>')
    )
    assert await bench.call() == {"order": [{"id": "7", "item": ["a", "b"], "sum": {"unit": "kg", "text": "2"}}]}
    for body in (b'<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', b"<a>", b'<?xml version="1.0" encoding="nil"?><a/>'):
        api.answers(reply(body))
        assert (await bench.failure()).code is Code.BAD_OUTPUT


async def test_a_read_may_ask_for_the_status_alone(bench, api):
    bench.declare("http: {method: HEAD, path: /orders, status: [200, 404]}")
    api.answers(reply(), reply(status=404), reply(status=403))
    assert [await bench.call(), await bench.call()] == [{"status": 200}, {"status": 404}]
    assert (await bench.failure()).code is Code.REJECTED
    assert "A write's status" in bench.mistakes("http: {method: POST, path: /o, status: 200}", *WRITE[1:])[0]
