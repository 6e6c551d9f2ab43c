import pytest

from tests.bot.rollouts.rig import Served


@pytest.fixture
async def served(shop, tmp_path):
    async with Served(shop.folder, tmp_path / "state") as bot:
        yield bot
