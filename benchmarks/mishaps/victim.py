"""One mishap, inside a system's own process. Each write adds a line to the file `writes`."""

import asyncio
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

import uvloop

from benchmarks import workload
from benchmarks.systems import System


async def suffer(name: str, folder: Path, mishap: str, tasks: list[int]) -> None:
    def note(device: str) -> None:
        with (folder / "writes").open("a") as writes:
            print(device, file=writes)
        if mishap == "kill":
            os.kill(os.getpid(), signal.SIGKILL)

    workload.after_write.append(note)
    system: System
    async with import_module(f"benchmarks.systems.{name}").system(folder, "") as system:
        for n in tasks:
            if mishap == "recover":
                await system.recover(n)
                continue
            await system.request(n)
            # A system may well refuse the second click with an error.
            await asyncio.gather(*(system.click(n) for _ in range(1 + (mishap == "double"))), return_exceptions=True)


if __name__ == "__main__":
    name, folder, mishap, *tasks = sys.argv[1:]
    uvloop.run(suffer(name, Path(folder), mishap, list(map(int, tasks))))
