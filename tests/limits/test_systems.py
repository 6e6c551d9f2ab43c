"""Systems that answer with too much, under the default settings."""

import gzip
import sqlite3
from datetime import UTC

import pytest

from sayso.tools import Code
from sayso.tools.connectors.mqtt.payloads import Payload
from sayso.tools.connectors.mqtt.spec import MqttSpec
from tests.standins.api import Api, reply
from tests.tools.connectors.conftest import Bench


@pytest.fixture
async def bench(tmp_path):
    yield (bench := Bench(tmp_path))
    await bench.workspace.aclose()


async def test_a_reply_that_unpacks_to_gigabytes_is_given_up(bench, capped):
    async with Api() as api:
        api.answers(reply(gzip.compress(b" " * 10**7, 1) * 300, content_encoding="gzip"))
        bench.connect(f"type: http, url: '{api.url}'")
        bench.declare("effect: read", "http: GET /things")
        with capped():
            error = await bench.failure()
    assert error.code is Code.TOO_LARGE and "10,000,000 bytes" in str(error)


async def test_a_query_with_no_end_is_given_up(bench, capped):
    sqlite3.connect(bench.folder / "data.db").close()
    bench.connect("type: sql, url: 'sqlite:///data.db'")
    endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c"
    bench.declare("effect: read", "timeout: 60s", "into: rows", f"sql: {endless}")
    with capped():
        error = await bench.failure()
    assert error.code is Code.TOO_LARGE and "200,000 rows" in str(error)


def test_an_mqtt_payload_that_is_too_large_has_no_value(capped):
    def value(padding):
        body = b'{"value": 7, "padding": [%b0]}' % (b"{}," * padding)
        return Payload(body, 1, MqttSpec(type="mqtt", url="mqtt://127.0.0.1"), UTC).latest(()).value

    with capped():
        assert (value(1000), value(10_000_000)) == (7, None)
