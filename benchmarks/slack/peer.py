"""Bolt with LangGraph, doing what sayso does: read the message, make one read, post the trace and post the answer.

- Bolt acknowledges before it calls the listener, as it does by default. That favours it: a crash then loses the event.
- One node, with `durability="sync"`, so that the request is stored before the read and the answer before it is posted.
- The classifier is TF-IDF with a linear SVM.
"""

# mypy: disable-error-code="import-not-found, untyped-decorator"

import asyncio
import gc
import os
import sys
from pathlib import Path
from typing import TypedDict

import aiohttp
import uvloop
from aiohttp import web
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, StateGraph
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from slack_bolt.async_app import AsyncApp, AsyncSay
from slack_sdk.web.async_client import AsyncWebClient

from benchmarks import workload
from benchmarks.durability import synced_connection
from benchmarks.slack import questions

_CLASSIFIER = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC()).fit(
    [text for texts in questions.EXAMPLES.values() for text in texts],
    [intent for intent, texts in questions.EXAMPLES.items() for _ in texts],
)


class State(TypedDict, total=False):
    text: str
    reading: workload.Json
    posts: list[str]


async def look_up(state: State) -> State:
    text = state["text"]
    intent = "status" if questions.RULE.fullmatch(text) else str(_CLASSIFIER.predict([text])[0])
    [device] = questions.DEVICE.findall(text)
    reading = await getattr(workload, f"read_{intent}")(device)
    posts = [f"Read {reading['count']} {intent} of #{device}", questions.answer(device, intent, reading["count"])]
    return {"reading": reading, "posts": posts}


async def serve(folder: Path, port: int) -> None:
    async with synced_connection(folder / "langgraph.db") as connection, aiohttp.ClientSession() as session:
        checkpointer = AsyncSqliteSaver(connection)
        await checkpointer.setup()
        graph = StateGraph(State).add_node(look_up).add_edge(START, "look_up").compile(checkpointer=checkpointer)
        client = AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], base_url=os.environ["SLACK_API_URL"], session=session)
        app = AsyncApp(client=client)

        @app.event("message")
        async def hear(event: workload.Json, say: AsyncSay) -> None:
            thread = {"configurable": {"thread_id": event["ts"]}}
            for post in (await graph.ainvoke({"text": event["text"]}, thread, durability="sync"))["posts"]:
                await say(post)

        runner = web.AppRunner(app.web_app(), access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port, backlog=2048).start()
        await asyncio.Future()


if __name__ == "__main__":
    folder, port, gc_threshold = sys.argv[1:]
    gc.set_threshold(int(gc_threshold))
    uvloop.run(serve(Path(folder), int(port)))
