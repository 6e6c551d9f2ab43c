import gc
import itertools
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sayso.bot.workspace.demo import copy_demo
from tests.harness import CHECKOUT, Bot
from tests.kept import Kept
from tests.standins.machine import absent
from tests.standins.shop import Shop

_EQUIPMENT = """
timezone: Asia/Shanghai
agents: [equipment]
shifts: {day: 08:00-20:00, night: 20:00-08:00}
connectors: {plant: {type: sql, url: "sqlite:///${STATE}/demo.db", simulator: plant.catch_up}}
teams: {maintenance: {role: supervisor, chat: {local: maintenance}}}
"""

os.environ.pop("SAYSO_STORE", None)  # No test may join a real store.
gc.set_threshold(500_000)  # The collector runs between tests instead.
# Threads that spin while they wait would take the core of another test. The commands that tests start inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
_tests_run = itertools.count(1)

settings.register_profile(
    "sayso", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("sayso")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """What has outlived its test is set aside, or each collection would walk all that earlier tests have left."""
    if next(_tests_run) % 500 == 0:
        gc.unfreeze()
    gc.collect()
    gc.freeze()
    return (yield)


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("SAYSO_SHARED", CHECKOUT.parent / "shared"))
    if not folder.is_dir():
        absent(f"the public data is not at {folder}; set SAYSO_SHARED")
    return folder


@pytest.fixture
def demo(tmp_path):
    """A copy of the demo workspace that a test may edit."""
    copy_demo(tmp_path / "demo")
    return tmp_path / "demo"


@pytest.fixture
def equipment(tmp_path):
    """A copy of the demo's equipment agent and its plant, which is read and trained in a third of the time."""
    folder = tmp_path / "equipment"
    copy_demo(folder)
    for other in ("agents/support", "agents/expense", "knowledge/shop", "knowledge/finance"):
        shutil.rmtree(folder / other)
    for file in (*folder.glob("tools/shop*"), *folder.glob("tools/ledger*"), folder / "tests/support.yaml"):
        file.unlink()
    (folder / "sayso.yaml").write_text(_EQUIPMENT)
    return folder


@pytest.fixture(scope="session")
def kept_demo(tmp_path_factory):
    opening = [("technician", "status of A327"), ("employee", "my claims")]
    return Kept(tmp_path_factory.mktemp("kept"), copy_demo, Bot, opening)


@pytest.fixture
async def plant(kept_demo, request):
    async with kept_demo.lent(request) as bot:
        yield bot


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop")


@pytest.fixture
async def bot(shop, tmp_path):
    async with Bot(shop.folder, tmp_path / "state") as bot:
        yield bot
