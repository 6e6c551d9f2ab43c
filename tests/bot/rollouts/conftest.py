import pytest

from tests.bot.rollouts.rig import Served
from tests.standins.redis import RedisServer


@pytest.fixture
async def served(shop, tmp_path):
    async with Served(shop.folder, tmp_path / "state") as bot:
        yield bot


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server
