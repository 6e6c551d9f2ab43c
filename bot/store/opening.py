"""Which back end to open."""

import contextlib
import tempfile
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from sayso.bot.store.port import Reader, Store, StoreError
from sayso.bot.store.sqlite import SqliteStore
from sayso.bot.store.sqlite_reader import SqliteReader


def redis_url(environment: Mapping[str, str]) -> str | None:
    url = environment.get("SAYSO_STORE")
    if url and not url.startswith(("redis://", "rediss://")):
        # The value is not shown, since it may hold a password.
        raise StoreError("SAYSO_STORE must be a redis:// or rediss:// URL. Leave it unset to use SQLite.")
    return url or None


async def open_store(state: Path, environment: Mapping[str, str]) -> Store:
    if not (url := redis_url(environment)):
        return SqliteStore(state / "sayso.db")
    from sayso.bot.store.redis.store import RedisStore

    return await RedisStore.open(url, state / "redis.mark")


@contextlib.asynccontextmanager
async def reading(state: Path, environment: Mapping[str, str]) -> AsyncIterator[Reader]:
    """For a command that may run beside a server. On Redis it joins as one more replica, which takes no work."""
    if not environment.get("SAYSO_STORE") and not (state / "sayso.db").is_file():
        raise StoreError(f"There is no store in {state}. Name the server's folder with --state.")
    with tempfile.TemporaryDirectory(prefix="sayso-") as own:
        shared = environment.get("SAYSO_STORE")
        reader = await open_store(Path(own), environment) if shared else SqliteReader(state / "sayso.db")
        try:
            yield reader
        finally:
            await reader.close()
