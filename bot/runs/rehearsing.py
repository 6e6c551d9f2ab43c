"""Plays drafts of a test as `sayso test` would. As a program, it takes them as JSON on standard input."""

import asyncio
import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from sayso.bot.testing import scripts
from sayso.tools.files.problems import Problems


async def first_to_pass(folder: Path, texts: list[str]) -> tuple[int | None, str]:
    """Its index or, if none does, what went wrong in the first."""
    whys = []
    for number, text in enumerate(texts):
        problems = Problems()
        with tempfile.TemporaryDirectory(prefix="sayso-") as scratch:
            (tests := Path(scratch, "tests")).mkdir()
            (tests / "draft.yaml").write_text(text, encoding="utf-8")
            for script in scripts.find(Path(scratch), problems):
                await scripts.play(script, folder, os.environ, time.time())
        if not problems.found:
            return number, ""
        whys.append(" ".join(each.text for each in sorted(problems.found)))
    return None, whys[0]


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        result = asyncio.run(first_to_pass(Path(sys.argv[1]), msgspec.json.decode(sys.stdin.buffer.read())))
    sys.stdout.buffer.write(msgspec.json.encode(result))
