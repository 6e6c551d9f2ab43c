import pytest

from tests.standins.redis import RedisServer


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.slow)])
def environment(request):
    return {"SAYSO_STORE": request.getfixturevalue("redis").url} if request.param == "redis" else {}
