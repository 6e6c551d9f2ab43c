"""Two replicas on Redis, before a real Prometheus and a real OTLP receiver, which is MLflow's."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import aiohttp
import pytest

from sayso.bot.monitoring import history
from sayso.bot.monitoring.figures import Figure, Share, share_of
from sayso.tools.calls import Code, ToolError
from tests.harness import CHECKOUT, Bot, edit
from tests.standins.machine import absent, free_port
from tests.standins.redis import RedisServer
from tests.waiting import until

pytestmark = pytest.mark.slow
SHIPPED = CHECKOUT / "deploy" / "monitoring"


def program(name):
    home = Path(os.environ.get("SAYSO_RECEIVERS", "~/.cache/sayso-receivers")).expanduser()
    found = shutil.which(name, path=f"{home / 'bin'}:{os.environ['PATH']}")
    return found or absent(f"{name} is not installed")


@contextlib.asynccontextmanager
async def started(command, folder, port, health, **variables):
    environment = os.environ | variables | {"PATH": f"{Path(command[0]).parent}:{os.environ['PATH']}"}
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:

            async def answers():
                assert process.poll() is None, (folder / "output").read_text()
                with contextlib.suppress(aiohttp.ClientError):
                    return (await web.get(health)).ok

            await until(answers, 180)
            yield web
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextlib.asynccontextmanager
async def replicas(shop, folder, variables=()):
    with RedisServer(folder / "redis") as redis:
        environment = {"SAYSO_STORE": redis.url, **dict(variables)}
        async with (
            Bot(shop.folder, folder / "one", environment=environment) as one,
            Bot(shop.folder, folder / "two", environment=environment) as two,
        ):
            yield one, two


def test_promtool_passes_the_rules_own_tests():
    done = subprocess.run([program("promtool"), "test", "rules", "alerts.test.yml"], cwd=SHIPPED, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr


async def test_prometheus_sums_two_replicas_and_answers_every_query_of_the_dashboard(shop, tmp_path, served):
    promtool, prometheus, port = program("promtool"), program("prometheus"), free_port()
    buttons = "\n        buttons: [{feedback: helpful, label: {en: Good}}]"
    edit(shop.folder / "agents/shop/agent.yaml", '{{ sum.total }}."}', '{{ sum.total }}."}' + buttons)
    async with replicas(shop, tmp_path) as bots:
        clients = [await served(bot) for bot in bots]
        job = {"job_name": "sayso", "static_configs": [{"targets": [bot.address for bot in bots]}]}
        settings = {"global": {"scrape_interval": "500ms", "evaluation_interval": "1s"}, "scrape_configs": [job]}
        (tmp_path / "prometheus.yml").write_text(json.dumps(settings | {"rule_files": [str(SHIPPED / "alerts.yml")]}))
        options = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address=127.0.0.1:{port}"]
        async with started([prometheus, *options], tmp_path, port, "/-/ready") as web:

            async def values(query):
                reply = await (await web.get("/api/v1/query", params={"query": query})).json()
                assert reply["status"] == "success", (query, reply)
                return [float(each["value"][1]) for each in reply["data"]["result"]]

            async def reaches(query, value):
                async def found():
                    return await values(query) == [value]

                await until(found, 60)

            await reaches('sum(up{job="sayso"})', 2)
            for done in (15, 30):
                shop.before["read_order"] = [ToolError(Code.REJECTED)] * 10
                for number in range(15):
                    await bots[number % 2].say("clerk", f"total W{number}")
                await bots[0].click("clerk", "helpful")
                await reaches("sum(sayso_runs_total)", done)
            await reaches('sum(sayso_figure_hits_total{figure="tool_success"})', 10)

            dashboard = json.loads((SHIPPED / "dashboard.json").read_text())
            for query in (target["expr"] for panel in dashboard["panels"] for target in panel["targets"]):
                query = query.replace("$intent", ".*").replace("$__range", "5m").replace("$__rate_interval", "5m")
                found = await values(query)
                assert found and all(value >= 0 for value in found), query
            await reaches('count(ALERTS{alertname="SaysoFigureLow", figure="tool_success", tool="read_order"})', 1)

        for client in clients:
            text = await (await client.get("/metrics")).read()
            checked = subprocess.run([promtool, "check", "metrics"], input=text, capture_output=True)
            assert checked.returncode == 0, checked.stdout + checked.stderr


async def test_two_replicas_make_one_history_and_raise_one_incident(shop, tmp_path):
    shop.before["read_order"] = [ToolError(Code.REJECTED)] * 20
    async with replicas(shop, tmp_path) as bots:
        reports = [await bots[number % 2].say("clerk", f"total W{number}") for number in range(24)]
        reports += [await bot.advance() for bot in (*bots, *bots)]
        assert share_of(Figure.TOOL_SUCCESS, await history.read(bots[0].services.store, 0)) == Share(4, 24)
    raised = {each.id for report in reports for each in report.messages if "tool calls are failing" in each.text}
    assert len(raised) == 1


async def test_a_real_receiver_has_one_trace_of_a_run_that_moved_between_replicas(shop, tmp_path, otel):
    port = free_port()
    command = [program("mlflow"), "server", "--backend-store-uri=sqlite:///traces.db", "--workers=1", f"--port={port}"]
    quiet = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    async with started([*command, "--host=127.0.0.1"], tmp_path, port, "/health", **quiet) as web:
        more = {"EXPORTER_OTLP_HEADERS": "x-mlflow-experiment-id=0", "EXPORTER_OTLP_COMPRESSION": "gzip"}
        variables = otel(f"http://127.0.0.1:{port}", **more, BSP_SCHEDULE_DELAY="100")
        with RedisServer(tmp_path / "redis") as redis:
            environment = variables | {"SAYSO_STORE": redis.url}

            async def spans():
                reply = await (await web.get("/api/3.0/mlflow/traces/batchGet", params={"trace_ids": trace})).json()
                return [span for each in reply.get("traces", ()) for span in each["spans"]]

            async with Bot(shop.folder, tmp_path / "one", environment=environment) as one:
                await one.say("clerk", "refund W1")
            trace = "tr-" + json.loads((tmp_path / "one/sayso.log").read_text().splitlines()[0])["trace_id"]
            async with Bot(shop.folder, tmp_path / "two", environment=environment) as two:
                await two.click("lead", "confirm")

                async def whole():
                    return len(found := await spans()) == 9 and found

                found = await until(whole, 60)
    (root,) = [span for span in found if not span.get("parent_span_id")]
    assert root["name"] == "run shop.refund"
    assert [span.get("parent_span_id") for span in found].count(root["span_id"]) == 8
