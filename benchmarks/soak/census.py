"""python -m benchmarks.soak.census FILE ARGUMENTS: `sayso ARGUMENTS`, which adds its figures to FILE at SIGUSR1."""

import asyncio
import ctypes
import gc
import json
import os
import signal
import sys
import time
from collections import Counter, deque
from pathlib import Path

_CONTAINERS = (dict, set, list, deque)


class _Heap(ctypes.Structure):
    """glibc's mallinfo2."""

    _NAMES = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = tuple((name, ctypes.c_size_t) for name in _NAMES.split())


def _allocated() -> int:
    """What libraries hold. It tells a leak from a heap that has holes."""
    heap = ctypes.CFUNCTYPE(_Heap)(("mallinfo2", ctypes.CDLL(None)))()
    return int(heap.uordblks + heap.hblkhd)


def _take(file: Path) -> None:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    objects, held = gc.get_objects(), Counter[str]()
    for each in objects:
        kind = type(each)
        held[f"{kind.__module__}.{kind.__qualname__}"] += 1
        if str(kind.__module__).startswith("sayso."):
            for name, value in getattr(each, "__dict__", {}).items():
                if isinstance(value, _CONTAINERS):
                    held[f"{kind.__module__}.{kind.__qualname__}.{name}[]"] += len(value)
    figures = {
        "resident MB": int(status["VmRSS"].split()[0]) / 1024,
        "malloc's MB": _allocated() / 2**20,
        "Python's blocks": sys.getallocatedblocks(),
        "tasks": len(asyncio.all_tasks()),
        "threads": int(status["Threads"]),
        "open files": len(os.listdir("/proc/self/fd")),
    }
    with file.open("a") as lines:
        print(json.dumps({"at": time.time(), "cpu": time.process_time(), "figures": figures, "held": held}), file=lines)


if __name__ == "__main__":
    from sayso.bot.cli.main import app

    signal.signal(signal.SIGUSR1, lambda *_: _take(Path(sys.argv[1])))
    app(sys.argv[2:])
