import gc
import os
import shutil
import sys
import traceback

import pytest

from sayso.bot.workspace.loading import Unsound, load
from tests.harness import CHECKOUT, edit


@pytest.fixture
def trip(tmp_path, monkeypatch):
    """A small workspace that has been loaded once."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = shutil.copytree(CHECKOUT / "examples/travel", tmp_path / "travel")
    (folder / "agents/travel/sums.py").write_text("def double(n: int) -> int:\n    return 2 * n\n")
    (folder / "agents/travel/flows").mkdir()
    (folder / "agents/travel/flows/twice.yaml").write_text(
        "intent: false\nsteps:\n  - {id: two, run: sums.double, with: {n: 1}}\n  - answer: {en: '{{ two }}'}\n"
    )
    with (folder / "sayso.yaml").open("a") as settings:
        settings.write("rates: {slack: 1.2345}\n")
    load(folder, tmp_path, os.environ)
    return folder


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("flows/twice.yaml", "{{ two }}", "{{ three }}"), ("flows/twice.yaml", "}}", "}"), ("sums.py", "(n: ", "(m: ")],
)
def test_a_mistake_made_after_a_sound_start_is_found_every_time(trip, tmp_path, file, old, new):
    edit(trip / "agents/travel" / file, old, new)

    for _ in range(2):
        with pytest.raises(Unsound):
            load(trip, tmp_path, os.environ)


def test_a_damaged_cache_changes_nothing_and_sayso_yaml_is_not_in_it(trip, tmp_path):
    versions = [flow.version for flow in load(trip, tmp_path, os.environ).agents["travel"].all_flows.values()]
    kept = list((tmp_path / "cache/sayso/memos").iterdir())
    assert kept
    for file in kept:
        assert b"rates" not in file.read_bytes()
        file.write_bytes(file.read_bytes()[:-3])

    assert [flow.version for flow in load(trip, tmp_path, os.environ).agents["travel"].all_flows.values()] == versions


def double_of(folder):
    return load(folder, folder, os.environ).agents["travel"].functions.raw("sums.double")


def test_an_edit_of_the_same_size_and_time_is_run(trip, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    assert double_of(trip)(5) == 10
    before = (file := trip / "agents/travel/sums.py").stat()
    edit(file, "2 * n", "3 * n")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert double_of(trip)(5) == 15


def test_an_error_in_a_copy_names_the_copys_file(trip, tmp_path):
    copy = shutil.copytree(trip, tmp_path / "copy")
    with pytest.raises(TypeError) as raised:
        double_of(copy)(None)
    assert traceback.extract_tb(raised.tb)[-1].filename == str(copy / "agents/travel/sums.py")


def test_a_workspaces_modules_last_as_long_as_one_of_its_functions_and_no_longer(trip):
    def readings():
        gc.collect()
        double_of(trip)
        files = (getattr(module, "__file__", None) for name, module in sys.modules.items() if name.endswith(".sums"))
        return sum(file == str(trip / "agents/travel/sums.py") for file in files)

    (trip / "agents/travel/late.py").write_text("FACTOR = 7\n")
    edit(trip / "agents/travel/sums.py", "return 2 * n", "from .late import FACTOR\n    return FACTOR * n")
    held = double_of(trip)
    assert readings() == readings() == readings() and held(2) == 14
