"""docs/connecting/tutorial.md, followed to the letter against a real API."""

import asyncio
import json
import socket

import uvicorn
from fastapi import Body, FastAPI, Header
from pydantic import BaseModel

from tests.docs.pages import assert_shows, transcripts, typed, write_files
from tests.harness import CHECKOUT, sayso


class Room(BaseModel):
    free: bool


class Booking(BaseModel):
    id: str


def rooms_api(bookings):
    api = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False})

    @api.get("/rooms/{room}", operation_id="getRoom")
    def get_room(room: str) -> Room:
        return Room(free=all(room != booked for booked, *_ in bookings.values()))

    @api.post("/rooms/{room}/bookings", operation_id="bookRoom")
    def book_room(
        room: str,
        title: str = Body(embed=True),
        idempotency_key: str = Header(),
        authorization: str = Header(include_in_schema=False),
    ) -> Booking:
        bookings.setdefault(idempotency_key, (room, title, authorization))
        return Booking(id=f"B{len(bookings)}")

    return api


async def test_the_tutorial_leads_to_one_confirmed_write(tmp_path):
    page, bookings = "docs/connecting/tutorial.md", {}
    written = sum(text.count("\n") for text in write_files(page, tmp_path).values())
    assert written < 40 and f"in {written} lines" in (CHECKOUT / page).read_text()
    api = rooms_api(bookings)
    (tmp_path / "openapi.json").write_text(json.dumps(api.openapi()))
    [transcript] = transcripts(page)

    server = uvicorn.Server(uvicorn.Config(api, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        variables = {"ROOMS_URL": f"http://127.0.0.1:{listener.getsockname()[1]}", "ROOMS_TOKEN": "secret-token"}
        checked = await asyncio.to_thread(sayso, "check", cwd=tmp_path, **variables)
        chat = await asyncio.to_thread(sayso, "chat", stdin=typed(transcript), cwd=tmp_path, **variables)
        server.should_exit = True
        await serving
    assert checked.returncode == 0, checked.stderr
    assert_shows(chat.stdout, transcript)
    assert list(bookings.values()) == [("R2", "Budget review", "Bearer secret-token")]
