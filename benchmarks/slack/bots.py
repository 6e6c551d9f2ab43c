"""Each bot as a process of its own, on a fresh store."""

import asyncio
import contextlib
import json
import shutil
import socket
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import CHECKOUT, peers
from benchmarks.slack import platform, questions
from sayso.bot.cli.main import GC_THRESHOLD

_START_SECONDS = 60


def _workspace(folder: Path) -> Path:
    """The engine benchmark's tools, under an agent that has a flow for each kind of question."""
    shutil.copytree(CHECKOUT / "benchmarks/workspace/tools", folder / "tools")
    flows = {
        intent: {
            "match": [questions.RULE.pattern] if intent == "status" else [],
            "examples": {"en": examples},
            "input": {"device": {"type": "device"}},
            "steps": [
                {"id": "reading", "call": f"read_{intent}", "with": {"device": "input.device"}},
                {"answer": {"en": f"#{{{{ input.device }}}} has {{{{ reading.count }}}} rows of {intent}."}},
            ],
        }
        for intent, examples in questions.EXAMPLES.items()
    }
    types, tools = {"device": {"pattern": questions.DEVICE.pattern}}, [f"read_{intent}" for intent in flows]
    (folder / "agents/desk").mkdir(parents=True)
    agent = {"roles": ["technician"], "tools": tools, "types": types, "flows": flows}
    (folder / "agents/desk/agent.yaml").write_text(json.dumps(agent))
    people = "".join(f"p{n},Person {n},technician supervisor,U{n}\n" for n in range(platform.PEOPLE))
    (folder / "people.csv").write_text(f"id,name,roles,slack\n{people}")
    # Slack's own rates would allow four posts a second, whichever bot made them.
    (folder / "sayso.yaml").write_text("rates: {slack: 1000000}")
    return folder


@contextlib.asynccontextmanager
async def started(name: str, folder: Path, api: str) -> AsyncIterator[str]:
    """Gives the URL for its events."""
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if name == "sayso":
        command = [Path(sys.executable).with_name("sayso"), "serve", "--workspace", _workspace(folder), "--port", port]
    else:
        command = [peers.python(name), "-m", "benchmarks.slack.peer", folder, port, GC_THRESHOLD]
    slack = {"SLACK_BOT_TOKEN": platform.TOKEN, "SLACK_SIGNING_SECRET": platform.SECRET, "SLACK_API_URL": api}
    environment = peers.variables() | slack | {"PYTHONPATH": str(CHECKOUT)}
    with (log := folder.with_suffix(".log")).open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            *map(str, command), env=environment, stdout=output, stderr=output
        )
    try:
        async with asyncio.timeout(_START_SECONDS):
            while not _listens(port):
                if process.returncode is not None:
                    raise ProcessLookupError
                await asyncio.sleep(0.1)
        yield f"http://127.0.0.1:{port}/slack/events"
    except Exception as error:
        error.add_note(f"The last output of {name}:\n{log.read_text()[-2000:]}")
        raise
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
