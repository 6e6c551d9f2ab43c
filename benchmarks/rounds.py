"""Runs timed rounds of one system, inside that system's own process.

It speaks in lines over a socket, since a system may log to standard output: first the system's version,
then a round as JSON for each number of seconds that it is sent.
"""

import asyncio
import gc
import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from importlib import import_module, metadata
from pathlib import Path

import uvloop

from benchmarks import workload
from benchmarks.systems import DISTRIBUTIONS, System

CONCURRENCY = 50
MAX_TASKS = 20_000


@dataclass(frozen=True)
class Round:
    tasks: int
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Resident, at its end."""

    @property
    def rate(self) -> float:
        return self.tasks / self.seconds

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / self.tasks


async def run_round(system: System, first: int, seconds: float) -> Round:
    """Start tasks for so many seconds. The clock runs until the last of them has finished."""
    started = 0
    began, cpu_began = time.perf_counter(), time.process_time()

    async def lane() -> None:
        nonlocal started
        while started < MAX_TASKS and time.perf_counter() - began < seconds:
            n = first + started
            started += 1
            await system.request(n)
            workload.approve(n)
            await system.click(n)

    await asyncio.gather(*(lane() for _ in range(CONCURRENCY)))
    took, cpu = time.perf_counter() - began, time.process_time() - cpu_began
    workload.verify(range(first, first + started))
    kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])
    return Round(started, took, cpu, int(kilobytes) / 1024)


async def serve(name: str, folder: Path, server: str, channel: socket.socket) -> None:
    requests, answers = await asyncio.open_connection(sock=channel)
    first = 0
    async with import_module(f"benchmarks.systems.{name}").system(folder, server) as system:
        answers.write(f"{metadata.version(DISTRIBUTIONS[name])}\n".encode())
        async for line in requests:
            result = await run_round(system, first, float(line))
            first += result.tasks
            answers.write(f"{json.dumps(asdict(result))}\n".encode())


if __name__ == "__main__":
    name, folder, server, descriptor, gc_threshold = sys.argv[1:]
    # `sayso serve` runs with this, so every system does.
    gc.set_threshold(int(gc_threshold))
    # The copy leaves the socket open until the process ends, so a traceback is written before it is sought.
    uvloop.run(serve(name, Path(folder), server, socket.socket(fileno=os.dup(int(descriptor)))))
