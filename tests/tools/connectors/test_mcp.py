import asyncio
import os
import signal
import socket
import subprocess
import sys

import pytest

from sayso.tools import Code
from tests.harness import CHECKOUT

SERVER = [sys.executable, "-P", str(CHECKOUT / "tests/standins/mcp_server.py")]
READ = "effect: read"
WRITE = ("approval: {by: requester}", "settle: ask", "timeout: 30s")
HTTP = [pytest.param(mode, marks=pytest.mark.slow) for mode in ("stateless", "sessions")]


class Rooms:
    """The server, with the tool `about` bound to it. Over HTTP it can be started again at one address."""

    def __init__(self, bench, mode):
        self._bench, self._mode = bench, mode
        self._process = self._port = None
        bench.write("tools/about.yaml", "about: {connector: system, mcp: about, effect: read, timeout: 30s}")
        self.start()

    def start(self):
        if self._mode == "stdio":
            return self._bench.connect(f"type: mcp, command: {SERVER}, env: {{ROOMS_TOKEN: '${{TOKEN}}'}}")
        with socket.create_server(("127.0.0.1", self._port or 0)) as listener:
            self._port, number = listener.getsockname()[1], listener.fileno()
            command = [*SERVER, str(number), self._mode]
            self._process = subprocess.Popen(command, pass_fds=[number], cwd=self._bench.folder)
        self.url = f"http://127.0.0.1:{self._port}/mcp"
        return self._bench.connect(f"type: mcp, url: '{self.url}', auth: {{bearer: '${{TOKEN}}'}}")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait(10)

    async def restart(self):
        if self._process is None:
            os.kill(pid := (await self.about())["pid"], signal.SIGKILL)
            await gone(pid)
        self.stop()
        self.start()

    async def about(self):
        return await self._bench.call_other("about")

    @property
    def bookings(self):
        file = self._bench.folder / "bookings"
        return file.read_text().split() if file.exists() else []


async def gone(pid):
    async with asyncio.timeout(10):
        while True:
            await asyncio.sleep(0.05)
            try:
                os.kill(pid, 0)
            except ProcessLookupError:
                return


@pytest.fixture(params=["stdio", *HTTP])
def rooms(bench, request):
    rooms = Rooms(bench, request.param)
    yield rooms
    rooms.stop()


async def test_a_write_gets_its_arguments_and_key_and_its_error_proves_nothing(bench, rooms):
    tool = bench.declare("mcp: {tool: book, key: request_id}", *WRITE)
    assert tool.spec.effect == "irreversible" and tool.input.is_valid({"any": "thing"})
    assert await bench.call(room="R1", request_id="mine") == {"room": "R1", "request_id": "key-1"}
    error = await bench.failure(room="R2", then="fail")
    assert error.code is Code.ERROR and "out of paper" in str(error)
    assert (await bench.failure(room="R3", then="exit")).code is Code.ERROR
    assert rooms.bookings == ["R1", "R2", "R3"]


async def test_the_output_is_the_structured_content_or_json_or_text(bench, rooms):
    bench.write("tools/rooms.yaml", "rooms: {connector: system, mcp: rooms, effect: read, into: rooms}")
    bench.declare("mcp: say", READ, "timeout: 30s", "output: {properties: {sum: {type: string, format: decimal}}}")
    assert await bench.call(text='{"a": 1}', structured={"a": 2}) == {"a": 2}
    assert await bench.call(text='{"a": 1}') == {"a": 1}
    assert await bench.call(text="42") == {"text": "42"}
    assert await bench.call(text='{"sum": 12.50}', structured={"sum": 12.5}) == {"sum": "12.50"}
    assert await bench.call_other("rooms") == {"rooms": ["R1", "R2"]}


@pytest.mark.parametrize("rooms", HTTP, indirect=True)
async def test_a_reply_past_the_limit_fails_its_call_and_no_other(bench, rooms, monkeypatch):
    monkeypatch.setattr("sayso.tools.connectors.mcp.session.LARGEST_REPLY", 50_000)
    bench.declare("mcp: say", READ, "timeout: 30s")
    error = await bench.failure(text="x" * 60_000)
    assert error.code is Code.ERROR and "50000" in str(error).replace(",", "")
    assert await bench.call(text="x" * 40_000) == {"text": "x" * 40_000}


@pytest.mark.slow
async def test_one_session_serves_all_calls_and_outlives_one_that_is_cancelled(bench, rooms):
    bench.declare("mcp: wait", READ)
    first, second = await asyncio.gather(rooms.about(), rooms.about())
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(bench.call(seconds=20), 0.1)
    assert first == second == await rooms.about()


@pytest.mark.slow
async def test_a_server_that_died_while_idle_costs_no_call(bench, rooms):
    bench.declare("mcp: book", *WRITE)
    before = await rooms.about()
    await rooms.restart()
    assert await rooms.about() != before
    await rooms.restart()
    await bench.call(room="R1")
    assert rooms.bookings == ["R1"]


@pytest.mark.slow
async def test_the_probe_names_a_missing_tool_and_a_write_to_it_is_not_sent(bench, rooms):
    bench.declare("mcp: books", *WRITE)
    assert await bench.probe() == ["The MCP server has no tool `books`. Did you mean `book`?"]
    assert (await bench.failure()).code is Code.REJECTED


@pytest.mark.slow
@pytest.mark.parametrize("rooms", ["stdio"], indirect=True)
async def test_a_child_gets_only_its_declared_variables_and_ends_with_the_connector(bench, rooms):
    bench.load()
    first = await rooms.about()
    # Python sets the others for itself.
    assert set(first["variables"]) - {"LC_CTYPE", "__CF_USER_TEXT_ENCODING"} == {"ROOMS_TOKEN"}
    await bench.workspace.aclose()
    await gone(first["pid"])
    assert await rooms.about() != first


@pytest.mark.parametrize("rooms", HTTP, indirect=True)
async def test_a_server_that_is_down_or_wants_other_credentials_is_unreachable(bench, rooms):
    bench.declare("mcp: book", *WRITE)
    await rooms.about()
    rooms.stop()
    assert (await bench.failure(room="R1")).code is Code.UNREACHABLE
    rooms.start()
    bench.connect(f"type: mcp, url: '{rooms.url}'")
    bench.declare("mcp: book", *WRITE)
    assert (await bench.failure(room="R1")).code is Code.UNREACHABLE
    assert "credentials" in (await bench.probe())[0] and not rooms.bookings


@pytest.mark.parametrize(
    ("command", "says"), [("./absent", "no program ./absent"), ("'false'", "stopped"), ("cat people.csv -n", "stopped")]
)
async def test_a_command_that_is_no_server_is_unreachable(bench, command, says):
    bench.connect(f"type: mcp, command: {command}")
    bench.declare("mcp: book", *WRITE)
    assert (await bench.failure()).code is Code.UNREACHABLE and says in (await bench.probe())[0]


@pytest.mark.slow
async def test_a_write_that_waited_in_vain_for_a_server_to_start_did_nothing(bench):
    bench.connect("type: mcp, command: sleep 20")
    bench.declare("mcp: book", "effect: state", "settle: ask", "timeout: 200ms")
    assert (await bench.failure()).code is Code.UNREACHABLE


@pytest.mark.parametrize(
    ("connector", "lines", "says"),
    [
        ("command: a, url: 'http://127.0.0.1'", ["mcp: a", READ], "either a `command` or a `url`"),
        ("command: a, auth: {bearer: b}", ["mcp: a", READ], "`auth` goes with `url`"),
        ("command: a", [READ], "Add `mcp:`"),
        ("command: a", ["mcp: a", "settle: ask"], "is irreversible, so it needs approval"),
        ("command: a", ["mcp: a", "effect: state", "settle: idempotent"], "sends no key"),
    ],
)
def test_a_mistake_is_reported_with_its_mend(bench, connector, lines, says):
    bench.connect(f"type: mcp, {connector}")
    [mistake] = bench.mistakes(*lines)
    assert says in mistake


def test_a_missing_library_names_its_extra(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    bench.connect("type: mcp, command: a")
    assert "pip install 'sayso[mcp]'" in bench.mistakes()[0]
