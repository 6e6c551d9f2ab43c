import pytest

from tests.standins.proxy import Authority, Proxy
from tests.tools.connectors.conftest import bench, closed_port, tagged  # noqa: F401


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority") / "ca.pem")


@pytest.fixture
def export(monkeypatch):
    def export(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    return export


@pytest.fixture
async def proxy(authority, export):
    async with Proxy(authority) as proxy:
        export(**proxy.environment)
        yield proxy
