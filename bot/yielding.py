"""Keeps the event loop prompt while a thread works in Python."""

import contextlib
import sys
from collections.abc import Iterator

# The event loop needs the interpreter back after each of its system calls, and by default waits 5 ms for it each time.
_SWITCH_SECONDS = 0.0002
_USUAL = sys.getswitchinterval()
_at_work = 0


@contextlib.contextmanager
def to_the_loop() -> Iterator[None]:
    global _at_work
    _at_work += 1
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        _at_work -= 1
        if not _at_work:
            sys.setswitchinterval(_USUAL)
