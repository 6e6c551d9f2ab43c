"""LangGraph with its async SQLite or PostgreSQL checkpointer, pausing with `interrupt`.

- Two nodes: the parse, the reads and the report; then the interrupt and the write. A node a read runs at
  about 60% of that speed.
- A graph, with `durability="sync"`. The functional API and `durability="exit"` are both faster, but have
  stored nothing when the reads run, so a crash there would lose the request.
"""

# mypy: disable-error-code="import-not-found"

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TypedDict

from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from benchmarks import workload
from benchmarks.durability import synced_connection
from benchmarks.systems import System


class State(TypedDict, total=False):
    text: str
    findings: workload.Json
    order: workload.Json


async def investigate(state: State) -> State:
    return {"findings": await workload.investigate(state["text"])}


async def write(state: State) -> State:
    findings = state["findings"]
    return {"order": await workload.write(findings["device"])} if interrupt(findings["report"]) else {}


def thread(n: int) -> workload.Json:
    return {"configurable": {"thread_id": str(n)}}


@asynccontextmanager
async def system(folder: Path, server: str) -> AsyncIterator[System]:
    async with AsyncExitStack() as stack:
        if server:
            checkpointer = await stack.enter_async_context(AsyncPostgresSaver.from_conn_string(server))
        else:
            checkpointer = AsyncSqliteSaver(await stack.enter_async_context(synced_connection(folder / "langgraph.db")))
        await checkpointer.setup()
        builder = StateGraph(State).add_sequence([investigate, write]).add_edge(START, "investigate")
        graph = builder.compile(checkpointer=checkpointer)

        async def request(n: int) -> None:
            await graph.ainvoke({"text": workload.message(n)}, thread(n), durability="sync")

        async def click(n: int) -> None:
            await graph.ainvoke(Command(resume=True), thread(n), durability="sync")

        async def recover(n: int) -> None:
            # The node can run before the approval is stored. It then asks for it again, as if nothing had happened.
            if "__interrupt__" in await graph.ainvoke(None, thread(n), durability="sync"):
                await click(n)

        yield System(request, click, recover)
