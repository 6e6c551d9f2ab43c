"""What can be told of the image without building it. `python -m benchmarks.image` builds and runs it."""

import hashlib
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import PurePosixPath

import pytest

from benchmarks.image import DOCKERFILE, is_sent
from tests.harness import CHECKOUT

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())


def test_the_build_is_sent_every_room_and_no_secret():
    rooms = PROJECT["tool"]["setuptools"]["package-dir"].values()
    assert all(is_sent(PurePosixPath(room, "a/b.py")) for room in rooms)
    kept = [".git/config", "deploy/compose/bot.env", "examples/demo/.sayso/sayso.db", "bot/.env", "my-plant/people.csv"]
    assert not any(is_sent(PurePosixPath(each)) for each in kept)


def test_the_image_and_the_bundle_have_every_extra_and_this_version():
    extras = ",".join(sorted(PROJECT["project"]["optional-dependencies"].keys() - {"dev"}))
    assert extras in DOCKERFILE.read_text() and extras in (CHECKOUT / "deploy/offline/bundle.sh").read_text()
    files = [file for file in (CHECKOUT / "deploy").rglob("*") if file.is_file()]
    tags = {tag for file in files for tag in re.findall(r"sayso:(\d+\.[\d.]+\d)", file.read_text())}
    assert tags == {PROJECT["project"]["version"]}


@pytest.mark.parametrize("damaged, cause", [(True, "is damaged"), (False, "is for cpython-27")])
@pytest.mark.skipif(not shutil.which("sha256sum"), reason="a bundle is for Linux")
def test_a_bundle_that_does_not_fit_installs_nothing_and_says_why(tmp_path, damaged, cause):
    shutil.copy(CHECKOUT / "deploy/offline/install.sh", tmp_path)
    (tmp_path / "python-version").write_text("cpython-27"[damaged:])
    (tmp_path / "SHA256SUMS").write_text(f"{hashlib.sha256(b'cpython-27').hexdigest()}  python-version\n")
    command = ["env", f"PYTHON={sys.executable}", "sh", tmp_path / "install.sh", tmp_path / "new"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr and not (tmp_path / "new").exists()
