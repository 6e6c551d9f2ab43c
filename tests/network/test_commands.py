"""Whole workspaces behind the proxy: what `sayso doctor` says, the bundled services, and the encoder's download."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

from tests.agents.research.test_survey import ASKED, library, marks  # noqa: F401
from tests.harness import CHECKOUT, Bot, sayso, words
from tests.standins import shopify
from tests.standins.api import Api, reply
from tests.standins.proxy import PASSWORD
from tests.standins.slack import Slack
from tests.tools.connectors.tagged import eventually


@pytest.mark.slow
async def test_doctor_names_the_way_out_and_what_is_wrong_with_it(bench, proxy):
    async def doctor(**variables):
        variables = slack.environment | proxy.environment | {"OTEL_EXPORTER_OTLP_ENDPOINT": secure} | variables
        done = await asyncio.to_thread(sayso, "doctor", "--workspace", bench.folder, "--json", **variables)
        assert not any(secret in done.stdout + done.stderr for secret in (PASSWORD, "4711"))
        return {each["subject"]: each["detail"] for each in json.loads(done.stdout or "[]")}, done.stderr

    async with Slack() as slack, Api() as api:
        slack.api_url = slack.api_url.replace("http:", "https:")
        secure = api.url.replace("http:", "https:")
        bench.connect(f"type: http, url: '{secure}'")
        found, _ = await doctor(SAYSO_CA_FILE="", HTTP_PROXY="socks5://bot:4711@127.0.0.1:1")
        sound, _ = await doctor()
        _, refusal = await doctor(SAYSO_CA_FILE=str(bench.folder / "people.csv"))
    assert found["HTTPS_PROXY"].startswith(f"It names http://{proxy.address}, with a login.")
    assert sound["connector system"] == "It works." and sound["slack bot token"].startswith("The bot is")
    assert "SOCKS" in found["HTTP_PROXY"]
    assert all("SAYSO_CA_FILE" in found[each] for each in ("connector system", "slack bot token", "collector"))
    assert sound["collector"] == "It answers."
    assert "SAYSO_CA_FILE names" in refusal and "Traceback" not in refusal


@pytest.mark.slow
async def test_a_survey_reaches_the_three_literature_services(proxy, library):  # noqa: F811
    settings = library.folder / "sayso.yaml"
    settings.write_text(settings.read_text().replace("http:", "https:"))
    async with Bot(library.folder, library.state) as bot:
        assert len(marks(await bot.say("ann", ASKED))) == 4
    assert library.arxiv.seen and library.scholar.seen and library.acl.downloads


@pytest.mark.slow
async def test_a_shopify_order_is_read(proxy, export, tmp_path):
    bot = Bot(CHECKOUT / "examples/shopify", tmp_path / "state")
    async with shopify.Shopify(bot.clock.now).serving() as store:
        export(SHOPIFY_URL=store.url.replace("http:", "https:"), SHOPIFY_TOKEN=shopify.TOKEN)
        export(SMTP_URL="smtp://127.0.0.1:1", SMTP_USER="bot", SMTP_PASSWORD="unused", SMTP_FROM="a@example.com")
        store.add_order(store.add_customer("Bob Example", "bob@example.com"), ("Kettle", 25, 1, None))
        async with bot:
            assert "Kettle" in words(await bot.say("staff", "status of order #1001"))


@pytest.mark.slow
async def test_the_encoder_is_downloaded_through_the_proxy_or_the_cause_is_named(proxy, tmp_path):
    def download(**variables):
        code = "from sayso.tools.encoder import _locate; print(_locate('a/b', 'tokenizer.json').read_text())"
        environment = os.environ | {"HF_ENDPOINT": secure, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "0"} | variables
        return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=99)

    async with Api() as hub, Api() as files:
        secure, there = (each.url.replace("http:", "https:") for each in (hub, files))
        described = {"X_Repo_Commit": "0" * 40, "X_Linked_Etag": "e1", "X_Linked_Size": "5", "X_Xet_Hash": "0" * 64}
        hub.answers(reply(status=302, Location=f"{there}/blob", **described))
        files.answers(reply(b"model", Etag="e1", X_Repo_Commit="0" * 40))
        refused = await asyncio.to_thread(download, HTTPS_PROXY=proxy.address)
        assert "could not be downloaded from 127.0.0.1: the proxy" in refused.stderr.splitlines()[-1]
        done = await asyncio.to_thread(download)
    assert done.stdout == "model\n", done.stderr
    assert files.seen[-1].method == "GET"


@pytest.mark.slow
def test_onnx_runtime_makes_no_identifier_to_report_under(tmp_path):
    code = "from sayso.tools import ocr; ocr._engine()"
    subprocess.run([sys.executable, "-c", code], env={"HOME": str(tmp_path)}, check=True, timeout=99)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["http:", "https:"])
async def test_spans_reach_their_collector(proxy, export, shop, tmp_path, scheme):
    async with Api() as collector:
        variables = proxy.environment | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url.replace("http:", scheme)}
        export(**variables, OTEL_BSP_SCHEDULE_DELAY=10)
        async with Bot(shop.folder, tmp_path / "state", environment=variables) as bot:
            await bot.say("clerk", "refund W1")
            await eventually(lambda: asyncio.sleep(0, {each.target for each in collector.seen}), {"/v1/traces"})
    assert proxy.asked


@pytest.mark.slow
@pytest.mark.parametrize("unset, cause", [("SAYSO_CA_FILE", "in SAYSO_CA_FILE"), ("HTTPS_PROXY", "wants a login")])
async def test_the_log_says_why_spans_do_not_arrive(proxy, export, shop, tmp_path, caplog, unset, cause):
    async with Api() as collector:
        variables = proxy.environment | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url.replace("http:", "https:")}
        variables[unset] = proxy.address * (unset == "HTTPS_PROXY")
        export(**variables, OTEL_BSP_SCHEDULE_DELAY=10, OTEL_EXPORTER_OTLP_TIMEOUT=3)
        async with Bot(shop.folder, tmp_path / "state", environment=variables) as bot:
            await bot.say("clerk", "refund W1")
            await eventually(lambda: asyncio.sleep(0, cause in caplog.text), True)
