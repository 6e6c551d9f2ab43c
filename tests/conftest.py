import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sayso.bot.workspace.demo import copy_demo
from tests.harness import CHECKOUT, Bot
from tests.standins.shop import Shop

os.environ.pop("SAYSO_STORE", None)  # No test may join a real store.
gc.set_threshold(500_000)  # The collector runs between tests instead.
# Threads that spin while they wait would take the core of another test. The commands that tests start inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "sayso", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("sayso")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """What has outlived its test is set aside, or each collection would walk all that earlier tests have left."""
    gc.collect()
    gc.freeze()
    return (yield)


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("SAYSO_SHARED", CHECKOUT.parent / "shared"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the public data is not at {folder}; set SAYSO_SHARED")
    return folder


@pytest.fixture
def demo(tmp_path):
    """A copy of the demo workspace that a test may edit."""
    copy_demo(tmp_path / "demo")
    return tmp_path / "demo"


@pytest.fixture
async def plant(demo, tmp_path):
    async with Bot(demo, tmp_path / "state") as bot:
        yield bot


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop")


@pytest.fixture
async def bot(shop, tmp_path):
    async with Bot(shop.folder, tmp_path / "state") as bot:
        yield bot
