import contextlib
import re
import resource
import sys
import time
from pathlib import Path

import pytest

from tests.bot.flows.conftest import Desk

MEGABYTES = 400
SECONDS = 5


@contextlib.contextmanager
def _capped(seconds=SECONDS):
    """Asking for more memory than this, on top of what is held, raises MemoryError. The seconds are the CPU's."""
    held = int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) << 10
    before, began = resource.getrlimit(resource.RLIMIT_DATA), time.process_time()
    resource.setrlimit(resource.RLIMIT_DATA, (held + (MEGABYTES << 20), before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
    assert time.process_time() - began < seconds


@pytest.fixture
def capped():
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on memory")
    return _capped


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
