import pytest

from tests.standins.recorder import Recorder, Settled
from tests.standins.redis import RedisServer


@pytest.fixture
def recorder():
    return Recorder()


@pytest.fixture
async def wired(kept_demo, request, recorder):
    """The demo on a platform with no wire."""
    async with kept_demo.lent(request, others=[recorder], paced=True) as bot:
        yield bot


@pytest.fixture
def chat(recorder, wired):
    return Settled(recorder, wired)


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.slow)])
def environment(request):
    """The variables for each back end of the store."""
    return {"SAYSO_STORE": request.getfixturevalue("redis").url} if request.param == "redis" else {}
