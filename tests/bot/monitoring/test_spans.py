import json
import socket
import sys

import pytest

from sayso.bot.monitoring import exporting
from sayso.tools.calls import Code, ToolError
from tests.harness import Bot, jsonl, words
from tests.standins.collector import Collector


@pytest.fixture
async def collector():
    async with Collector() as collector:
        yield collector


def logged(state):
    return [json.loads(line) for line in (state / "sayso.log").read_text().splitlines()]


async def test_a_run_is_one_trace_across_a_wait_and_a_restart(shop, tmp_path, collector, otel):
    variables = otel(collector.url, SERVICE_NAME="shop-bot", EXPORTER_OTLP_HEADERS="x-key=abc")
    async with Bot(shop.folder, tmp_path, environment=variables) as bot:
        await bot.say("clerk", "refund W1")
        await bot.advance(600)
        await bot.restart()
        await bot.click("lead", "confirm")
    *children, root = collector.spans
    assert [each.name for each in children] == [
        *("understand", "call read_order", "call read_order", "work until awaiting_approval"),
        *("confirm", "call read_order", "call refund", "work until done"),
    ]
    assert (root.name, root.parent_span_id, root.status.code) == ("run shop.refund", b"", 0)
    assert round((root.end_time_unix_nano - root.start_time_unix_nano) / 1e9) == 600
    assert {(each.trace_id, each.parent_span_id) for each in children} == {(root.trace_id, root.span_id)}
    assert len({each.span_id for each in collector.spans}) == 9
    assert {line["trace_id"] for line in logged(tmp_path) if "run" in line} == {root.trace_id.hex()}
    assert "shop-bot" in str(collector.requests[0].resource_spans[0].resource)
    assert collector.headers[0]["x-key"] == "abc"


async def test_spans_mark_a_failure_and_hold_nothing_personal(shop, tmp_path, collector, otel):
    shop.before["read_order"] = [ToolError(Code.REJECTED, "no card 4242")]
    async with Bot(shop.folder, tmp_path, environment=otel(collector.url)) as bot:
        await bot.say("clerk", "total W4242")
        await bot.say("clerk", "address W4242")
    failed = [(each.name, each.status.message) for each in collector.spans if each.status.code]
    assert failed == [("call read_order", "rejected"), ("run shop.total", "rejected")]
    assert not [word for word in ("W4242", "no card", "Quince", "clerk") if word in str(collector.requests)]


async def test_a_sampler_keeps_or_drops_whole_runs(shop, tmp_path, collector, otel):
    variables = otel(collector.url, TRACES_SAMPLER="parentbased_traceidratio", TRACES_SAMPLER_ARG="0.5")
    async with Bot(shop.folder, tmp_path, environment=variables) as bot:
        for number in range(20):
            await bot.say("clerk", f"total W{number}")
    traces = {each.trace_id for each in collector.spans}
    assert 3 < len(traces) < 17 and len(collector.spans) == 4 * len(traces)


async def test_a_collector_that_never_answers_holds_up_neither_answers_nor_the_stop(shop, tmp_path, otel, monkeypatch):
    monkeypatch.setattr(exporting, "_CLOSING_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        slow = {"EXPORTER_OTLP_TIMEOUT": "3600", "BSP_MAX_QUEUE_SIZE": "4", "BSP_MAX_EXPORT_BATCH_SIZE": "1"}
        variables = otel(f"http://127.0.0.1:{silent.getsockname()[1]}", **slow)
        async with Bot(shop.folder, tmp_path, environment=variables) as bot:
            for number in range(5):
                assert "12.50" in words(await bot.say("clerk", f"total W{number}"))
                await bot.advance()


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"SDK_DISABLED": "True"}, None),
        ({"TRACES_EXPORTER": "none"}, None),
        ({"EXPORTER_OTLP_PROTOCOL": "grpc"}, "Use http/protobuf"),
        ({"EXPORTER_OTLP_TRACES_ENDPOINT": "localhost:4318"}, "must start with http://"),
        ({}, "sayso[otel]"),
    ],
)
async def test_without_spans_the_bot_works_and_the_log_says_why(shop, tmp_path, otel, monkeypatch, more, said):
    monkeypatch.setitem(sys.modules, exporting.__name__, None)
    async with Bot(shop.folder, tmp_path, environment=otel("http://127.0.0.1:9", **more)) as bot:
        assert "12.50" in words(await bot.say("clerk", "total W1"))
    errors = [line["error"] for line in logged(tmp_path) if line["event"] == "spans are off"]
    assert len(errors) == bool(said) and all(said in each for each in errors)


async def test_a_header_that_cannot_be_read_is_not_quoted_in_the_log(shop, tmp_path, collector, otel):
    async with Bot(shop.folder, tmp_path, environment=otel(collector.url, EXPORTER_OTLP_HEADERS="key: hunter22")):
        pass
    (line,) = logged(tmp_path)
    assert "Header format invalid" in line["error"] and "hunter22" not in line["error"]


@pytest.mark.slow
def test_unless_it_is_asked_for_nothing_of_opentelemetry_or_prometheus_is_imported(shop):
    done, _ = jsonl(
        [{"user": "clerk", "text": "hi"}], "--workspace", shop.folder, fresh=True, PYTHONPROFILEIMPORTTIME="1"
    )
    assert "sayso.bot.monitoring.tracing" in done.stderr
    assert "opentelemetry" not in done.stderr and "prometheus" not in done.stderr
