import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from redis import Redis, exceptions

from sayso.bot.store.opening import open_store
from tests.harness import CHECKOUT
from tests.standins.machine import HOST, free_port
from tests.standins.redis import RedisServer
from tests.waiting import wait_until

pytestmark = pytest.mark.slow
FOLDER = CHECKOUT / "deploy/compose"
SETTINGS = {name: f"{name.lower()}4711" for name in ("REDIS_PASSWORD", "CONSOLE_PASSWORD", "GRAFANA_PASSWORD")}


@pytest.fixture
def config(compose, tmp_path):
    def config(**changed):
        files = ["--env-file", "settings.example", "-f", "compose.yaml", "-f", "monitoring.yaml"]
        variables = {"PATH": os.environ["PATH"], "WORKSPACE": str(tmp_path)} | SETTINGS | changed
        given = {name: value for name, value in variables.items() if value}
        command = [*compose, *files, "config", "--format", "json"]
        return subprocess.run(command, cwd=FOLDER, env=given, capture_output=True, text=True)

    return config


@pytest.fixture
def services(config):
    done = config()
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


@pytest.mark.parametrize("name", [*SETTINGS, "WORKSPACE"])
def test_nothing_starts_on_the_example_settings(config, name):
    done = config(**{name: None})
    assert done.returncode and name in done.stderr


def test_every_service_is_pinned_confined_and_finds_its_files(services):
    for service in services.values():
        assert re.search(r":v?\d+\.\d+\.\d+(-\w+)?$", service["image"]) and service["cap_drop"] == ["ALL"]
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", ()))
        for mount in service["volumes"]:
            assert mount["type"] == "volume" or (mount["read_only"] and Path(mount["source"]).exists()), mount
    assert Path(services["sayso"]["build"]["context"], services["sayso"]["build"]["dockerfile"]).is_file()


async def test_sayso_accepts_the_redis_that_it_describes_and_nobody_without_the_password_is_let_in(services, tmp_path):
    RedisServer(tmp_path)  # Skips where there is none.
    service, port = services["redis"], free_port()
    (mount,) = (each for each in service["volumes"] if each["type"] == "bind")
    (tmp_path / "redis.conf").write_text(Path(mount["source"]).read_text().replace("dir /data", f"dir {tmp_path}"))
    *shell, script = service["command"]
    script = script.replace("$$", "$").replace(mount["target"], str(tmp_path / "redis.conf"))
    options = {"env": os.environ | service["environment"], "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen([*shell, f"{script} --bind {HOST} --port {port}"], **options)
    try:
        check = service["healthcheck"]["test"][1].replace("redis-cli", f"redis-cli -h {HOST} -p {port}")
        wait_until(lambda: subprocess.run([*shell, check], **options).returncode == 0)
        url = services["sayso"]["environment"]["SAYSO_STORE"].replace("@redis:6379", f"@{HOST}:{port}")
        await (await open_store(tmp_path, {"SAYSO_STORE": url})).close()
        with pytest.raises(exceptions.AuthenticationError), Redis(HOST, port, retry=None) as stranger:
            stranger.ping()
    finally:
        server.kill()
        server.wait()
