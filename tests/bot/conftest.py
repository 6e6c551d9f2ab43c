import pytest

from tests.standins.recorder import Recorder, Settled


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
