"""A relay in front of a Redis server, which can fail at a chosen moment or lead somewhere else."""

import asyncio
import contextlib

from tests.standins.machine import HOST


class Wire:
    def __init__(self, server):
        self.server = server
        self.calls = 0
        self.lose_reply_to = self.hold_back = None
        """Bytes. The next request that holds them meets that fate, and its connection breaks."""
        self.held_back = b""
        self._writers = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, HOST, 0)
        self.url = f"redis://{HOST}:{self._listener.sockets[0].getsockname()[1]}/0"
        return self

    async def __aexit__(self, *error):
        self._listener.close()
        self.lead_to(None)

    def lead_to(self, server):
        """None is a partition."""
        self.server = server
        while self._writers:
            self._writers.pop().close()

    async def _relay(self, requests, to_client):
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            if self.server is None:
                return
            replies, to_server = await asyncio.open_connection(HOST, self.server.port)
            self._writers |= {to_client, to_server}
            losing = asyncio.Event()
            back = asyncio.create_task(self._reply(replies, to_client, losing))
            with contextlib.closing(to_server):
                while request := await requests.read(1 << 20):
                    self.calls += request.count(b"EVALSHA")
                    if self.hold_back and self.hold_back in request:
                        self.hold_back, self.held_back = None, request
                        break
                    if self.lose_reply_to and self.lose_reply_to in request:
                        self.lose_reply_to = None
                        losing.set()
                    to_server.write(request)
            await back

    async def _reply(self, replies, to_client, losing):
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            while (reply := await replies.read(1 << 20)) and not losing.is_set():
                to_client.write(reply)
