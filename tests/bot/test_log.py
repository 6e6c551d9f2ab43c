"""The log's lines reach the file without waiting for more."""

import asyncio
import json
import logging

from sayso.bot.log import open_log
from sayso.tools.secrets import Secrets
from tests.harness import Bot


def events(path):
    return [json.loads(line)["event"] for line in path.read_text().splitlines()]


async def test_trouble_is_written_at_once_and_routine_at_the_loops_next_pass(tmp_path):
    path = tmp_path / "sayso.log"
    with path.open("ab") as file:
        log = open_log(file, Secrets({}))
        log.info("first")
        log.exception("failed")
        assert events(path) == ["first", "failed"]
        log.info("last")
        await asyncio.sleep(0)
        assert events(path) == ["first", "failed", "last"]


async def test_what_a_library_logs_is_json_with_its_run_and_without_secrets(shop, tmp_path, monkeypatch):
    def complain():
        logging.getLogger("vendor").info("routine")
        logging.getLogger("vendor").error("%s turned ann@example.com away", "hunter22", exc_info=KeyError("hunter22"))

    monkeypatch.setenv("VENDOR_TOKEN", "hunter22")
    shop.before["read_order"] = [complain]
    async with Bot(shop.folder, tmp_path) as bot:
        await bot.say("clerk", "total W1")
    text = (tmp_path / "sayso.log").read_text()
    library, rested = map(json.loads, text.splitlines())
    assert (library["logger"], library["level"], library["trace_id"]) == ("vendor", "error", rested["trace_id"])
    assert "*** turned" in library["error"] and "KeyError" in library["exception"]
    assert "hunter22" not in text and "ann@example.com" not in text
