"""What arrives over HTTP, at a server of the test's own."""

import asyncio
import base64
import hmac
import socket
import time

import aiohttp
import pytest

from sayso.bot import server
from tests.harness import Bot

KEY = "a key that only this test knows"
FLOW = "look: {input: {bin: {type: bin}}, match: [look], steps: [{answer: {en: Seen.}}]}"
SETTINGS = f"""
encoder: none
triggers:
  look: {{flow: stores.look, as: ann, with: {{bin: body.bin}}, secret: {KEY}}}
"""


@pytest.fixture
async def port(desk):
    desk.stores(FLOW)
    desk.write("sayso.yaml", SETTINGS)
    listener = socket.create_server(("127.0.0.1", 0))
    async with Bot(desk.folder, desk.state) as bot, server.listening(bot.driver.runtime, listener):
        yield listener.getsockname()[1]


async def test_a_signed_body_that_is_too_large_or_too_deep_is_refused(port, capped):
    async def post(body):
        stamp = str(int(time.time()))
        signature = base64.b64encode(hmac.digest(KEY.encode(), f"1.{stamp}.".encode() + body, "sha256")).decode()
        headers = {"webhook-id": "1", "webhook-timestamp": stamp, "webhook-signature": f"v1,{signature}"}
        async with web.post("/hooks/look", data=body, headers=headers) as reply:
            return reply.status

    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
        with capped():
            assert await post(b"[" * 500_000 + b"]" * 500_000) == 400
            assert await post(b" " * (server.LARGEST_BODY + 1)) == 413
        assert await post(b'{"bin": "B1"}') == 202


async def test_a_body_that_never_ends_and_a_header_that_is_not_text_are_refused(port, monkeypatch):
    async def status(rest):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"POST /hooks/look HTTP/1.1\r\nHost: here\r\n" + rest)
        line = await asyncio.wait_for(reader.readline(), 30)
        writer.close()
        return int(line.split()[1])

    assert await status(b"webhook-id: \xff\r\nwebhook-timestamp: 1\r\n\r\n") == 401
    assert await status(b"webhook-id: 1\r\nwebhook-timestamp: 1\r\nwebhook-signature: \xff\r\n\r\n") == 401
    monkeypatch.setattr(server, "BODY_SECONDS", 0.05)
    assert await status(b"Content-Length: 10\r\n\r\n{") == 408
