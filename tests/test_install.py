"""What a user installs runs the demo with no checkout beside it."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.harness import CHECKOUT, restarts

pytestmark = pytest.mark.slow


def run(*command, **options):
    """Bytecode is written for only what gets imported, which is a small part of what is installed."""
    options |= {"env": os.environ | {"PYTHONDONTWRITEBYTECODE": ""}, "capture_output": True, "encoding": "utf-8"}
    done = subprocess.run(list(map(str, command)), timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_the_demo_runs(sayso, state):
    lines = "#A327 alarmed again\nrestart it\n/as supervisor\nconfirm\n"
    assert "Spindle overheated" in run(sayso, "demo", "--state", state, input=lines, cwd=state.parent)
    assert restarts(state) == ["A327"]


def installed(venv):
    """What sayso's own files hold, and what it requires."""
    (packages,) = venv.glob("lib/*/site-packages")
    files = [*packages.glob("sayso/**/*"), *packages.glob("sayso-*/METADATA")]
    return {file: file.read_bytes() for file in files if file.is_file() and file.suffix != ".pyc"}


def test_an_install_from_a_wheel_or_from_git_runs_the_demo(tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, source / name)
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m test"):
        run("git", *command.split(), cwd=source)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, source)
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv)
    run(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", f"git+{source.as_uri()}")
    from_git = installed(venv)
    run(*pip, "uninstall", "--yes", "sayso")
    assert from_git and not installed(venv)
    run(*pip, "install", "--no-compile", "--no-deps", *tmp_path.glob("*.whl"))
    assert installed(venv) == from_git
    shutil.rmtree(source)

    assert_the_demo_runs(sayso := venv / "bin/sayso", tmp_path / "state")
    run(sayso, "init", "mine", cwd=tmp_path)
    run(sayso, "test", "--repeats", "2", cwd=tmp_path / "mine")
    bare = "import importlib.util as u; assert not any(map(u.find_spec, ['tools', 'agents', 'bot']))"
    run(venv / "bin/python", "-c", bare, cwd=tmp_path)
