"""The engine benchmark's task, written once for each system.

Each module has an async context manager, `system(folder, server)`, which yields a `System`. Its store is on the
database server with that URL or, if that is empty, in SQLite in the folder.

A peer is written in the fastest form found that stores the accepted request before the reads, the readings
and the report before the approval, and the result before the task counts as finished.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

DISTRIBUTIONS = {"sayso": "sayso", "burr": "apache-burr", "langgraph": "langgraph", "dbos": "dbos"}


@dataclass(frozen=True)
class System:
    """Each takes a task's number."""

    request: Callable[[int], Awaitable[None]]
    """From its message until it waits for approval."""
    click: Callable[[int], Awaitable[None]]
    """From the approval until it has finished."""
    recover: Callable[[int], Awaitable[None]]
    """What the system's docs say to do about a task whose process died after the approval."""
