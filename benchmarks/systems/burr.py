"""Burr, async, with its async SQLite or PostgreSQL persister.

- Four actions, each followed by a save: parse, the reads with the report, the approval, and the write. An
  action a read is about half as fast. Fewer are faster, but Burr saves only after an action, so a crash
  during the reads would lose the request, and one during the write the approval. The other systems store both.
- The readings have a field serializer that passes them through. They are JSON already, and Burr's default
  walk over every value costs about a third of a task.
- One graph and one connection serve all tasks, so a commit often covers the saves of several.
- On PostgreSQL there is a pool of ten, whose connections are not reset as they come back, which saves a query each.
- The approval rebuilds the application from the store. No tracker is attached.
"""

# mypy: disable-error-code="import-not-found, untyped-decorator"

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import asyncpg
from burr.core import ApplicationBuilder, State, action
from burr.core.graph import GraphBuilder
from burr.core.state import register_field_serde
from burr.integrations.persisters.b_aiosqlite import AsyncSQLitePersister
from burr.integrations.persisters.b_asyncpg import AsyncPostgreSQLPersister

from benchmarks import workload
from benchmarks.durability import synced_connection
from benchmarks.systems import System


@action(reads=["text"], writes=["device"])
async def parse(state: State) -> State:
    return state.update(device=workload.parse(state["text"]))


@action(reads=["device"], writes=["readings", "report"])
async def read(state: State) -> State:
    readings = await workload.read_all(state["device"])
    return state.update(readings=readings, report=workload.report(state["device"], readings))


@action(reads=[], writes=["approved"])
async def decide(state: State, approved: bool) -> State:
    return state.update(approved=approved)


@action(reads=["device", "approved"], writes=["order"])
async def write(state: State) -> State:
    return state.update(order=await workload.write(state["device"]) if state["approved"] else None)


def unchanged(value: workload.Json, **_: object) -> workload.Json:
    return value


async def no_reset(_: object) -> None:
    pass


@asynccontextmanager
async def system(folder: Path, server: str) -> AsyncIterator[System]:
    register_field_serde("readings", unchanged, unchanged)
    transitions = [("parse", "read"), ("read", "decide"), ("decide", "write")]
    graph = GraphBuilder().with_actions(parse, read, decide, write).with_transitions(*transitions).build()

    async with AsyncExitStack() as stack:
        if server:
            pool = await stack.enter_async_context(asyncpg.create_pool(server, reset=no_reset))
            persister = AsyncPostgreSQLPersister(pool=pool)
        else:
            persister = AsyncSQLitePersister(await stack.enter_async_context(synced_connection(folder / "burr.db")))
        await persister.initialize()

        def builder(n: int) -> ApplicationBuilder:
            return (
                ApplicationBuilder()
                .with_graph(graph)
                .with_identifiers(app_id=str(n), partition_key="tasks")
                .with_state_persister(persister)
            )

        async def request(n: int) -> None:
            fresh = await builder(n).with_state(text=workload.message(n)).with_entrypoint("parse").abuild()
            await fresh.arun(halt_before=["decide"])

        async def resume(n: int) -> None:
            stored = builder(n).initialize_from(
                persister, resume_at_next_action=True, default_state={}, default_entrypoint="parse"
            )
            resumed = await stored.abuild()
            await resumed.arun(halt_after=["write"], inputs={"approved": True})

        yield System(request, resume, resume)
