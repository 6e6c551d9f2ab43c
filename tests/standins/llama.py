"""A real llama.cpp server on loopback, with the tiny model that .ci/local-model installs."""

import contextlib
import http.client
import os
import subprocess
import time
from pathlib import Path

from tests.standins.machine import absent, free_port

_HOME = Path(os.environ.get("SAYSO_LOCAL_MODEL") or Path.home() / ".cache" / "sayso-local-model")
_START_SECONDS = 90


def _is_ready(port):
    with contextlib.suppress(OSError), contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, 5)) as server:
        server.request("GET", "/health")
        return server.getresponse().status == 200
    return False


@contextlib.contextmanager
def llama(key):
    """Gives its base URL."""
    program, model = _HOME / "llama" / "bin" / "llama-server", _HOME / "model.gguf"
    if not (program.exists() and model.exists()):
        absent("llama.cpp or its model is absent; run .ci/local-model")
    port = free_port()
    # With more threads than free cores it spins, and becomes many times slower.
    options = f"--host 127.0.0.1 --port {port} --api-key {key} --ctx-size 4096 --parallel 1 --threads 1 --log-disable"
    with subprocess.Popen([program, "--model", model, *options.split()], stdout=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_ready(port):
                assert server.poll() is None and time.monotonic() < deadline, "llama-server did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()
