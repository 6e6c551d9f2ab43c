"""The peers' own environment, which keeps their dependencies apart from sayso's."""

import os
import subprocess
import sys
import venv
from pathlib import Path

from benchmarks import CHECKOUT

VENV = CHECKOUT / ".venv-peers"
CONSTRAINTS = CHECKOUT / "benchmarks" / "peers-constraints.txt"


def python(system: str) -> Path:
    """The peers are installed on first use, and again when their pins change."""
    if system == "sayso":
        return Path(sys.executable)
    interpreter = VENV / "bin" / "python"
    installed = VENV / ".installed"
    pins = CONSTRAINTS.read_text()
    if not installed.exists() or installed.read_text() != pins:
        print(f"Installing the peers into {VENV.name} ...", file=sys.stderr)
        venv.create(VENV, clear=True, symlinks=True, with_pip=True)
        install = [str(interpreter), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run([*install, "--requirement", str(CONSTRAINTS)]).returncode:
            sys.exit("The peers could not be installed, so nothing was measured.")
        installed.write_text(pins)
    return interpreter


def variables() -> dict[str, str]:
    """The caller's environment variables, less any that could make a system trace, or call another host."""
    theirs = (
        "BURR_",
        "DBOS_",
        "LANGCHAIN_",
        "LANGGRAPH_",
        "LANGSMITH_",
        "OTEL_",
        "SAYSO_",
        "SLACK_",
        "TELEGRAM_",
        "WECOM_",
    )
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(theirs) and not name.lower().endswith("_proxy")
    } | {
        "LANGSMITH_TRACING": "false",
        "LANGSMITH_ENDPOINT": "http://127.0.0.1",
        "DBOS_DOMAIN": "127.0.0.1",
    }
