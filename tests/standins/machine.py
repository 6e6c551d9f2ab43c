"""What a real server needs of the machine that the tests run on."""

import os
import socket
from typing import NoReturn

import pytest

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def absent(reason: str) -> NoReturn:
    """Skips the test, except in CI, which must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
