"""chat --jsonl: a conversation for scripts. Standard output holds only JSON."""

import contextlib
import os
import sys
from collections.abc import AsyncIterator
from typing import BinaryIO

import msgspec

from sayso.bot.cli import stdin
from sayso.bot.cli.launch import Setting, fail
from sayso.bot.driver import BadLine, Driver, Line, Report
from sayso.core.messages import Chat, Message


def _print(setting: Setting, json: bytes) -> None:
    setting.out.buffer.write(json + b"\n")
    setting.out.flush()


@contextlib.asynccontextmanager
async def _spooled(driver: Driver, setting: Setting) -> AsyncIterator[BinaryIO]:
    """A message counts as delivered before its line's report is printed. In between, this file keeps it from a kill."""
    with (setting.state / "unreported.jsonl").open("a+b", buffering=0) as spool:
        spool.seek(0)
        for chat, message in msgspec.json.Decoder(tuple[Chat, Message]).decode_lines(spool.read().rpartition(b"\n")[0]):
            driver.show(chat, message)
        driver.watch = lambda *shown: spool.writelines([msgspec.json.encode(shown) + b"\n"])
        yield spool


async def chat(setting: Setting) -> None:
    """A line that cannot be read still gets its line of output, with `error`, and the rest go on."""
    bad = 0
    async with (
        Driver.open(setting.workspace, setting.state, setting.clock, os.environ) as driver,
        _spooled(driver, setting) as spool,
    ):
        async for text in stdin.lines():
            try:
                _print(setting, msgspec.json.encode(await driver.send(msgspec.json.decode(text, type=Line))))
                spool.truncate(0)
            except (msgspec.DecodeError, BadLine) as error:
                bad += 1
                print(f"sayso: {error}", file=sys.stderr)
                _print(setting, msgspec.json.encode(msgspec.structs.asdict(Report()) | {"error": str(error)}))
    if bad:
        fail(f"{bad} of the lines could not be read.")
