import subprocess
import sys
import traceback

import pytest
import trustme

from sayso.bot.store.opening import open_store
from sayso.bot.store.port import Commit, Entry, Post, Put, StoreError
from tests.standins.machine import HOST, free_port
from tests.standins.redis import RedisServer

PASSWORD = "hunter2"


async def refusal(state, url):
    """With its causes, as a log would show it."""
    with pytest.raises(StoreError) as raised:
        await open_store(state, {"SAYSO_STORE": url})
    return "".join(traceback.format_exception(raised.value, limit=0))


def test_sqlite_does_not_pay_for_importing_redis():
    code = "import sys, sayso.bot.store.opening; sys.exit('redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:{password}@{address}/db",
        "{password}",
        "redis://:{password}/x@{address}/0",
        "redis://{address}?{password}@{address}/0",
        "redis://{address}#{password}@{address}/0",
        "redis://:{password}@{address}/first",
        "redis://:{password}@{address}/0?retry_on_timeout=yes",
        "redis://:{password}@[{address}/0",
    ],
)
async def test_a_url_that_cannot_be_used_is_refused_without_being_shown(tmp_path, url):
    text = await refusal(tmp_path, url.format(password=PASSWORD, address=f"{HOST}:{free_port()}"))
    assert "SAYSO_STORE" in text and "redis://" in text and PASSWORD not in text


async def test_an_absent_server_is_named_without_the_password(tmp_path):
    address = f"{HOST}:{free_port()}"
    text = await refusal(tmp_path, f"redis://:{PASSWORD}@{address}/0")
    assert f"Cannot use Redis at {address}" in text and PASSWORD not in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "mend"),
    [
        ({"appendonly": "no", "appendfsync": "everysec"}, "`appendonly yes` and `appendfsync always`"),
        ({"maxmemory_policy": "allkeys-lru"}, "`maxmemory-policy noeviction`"),
        ({"no_appendfsync_on_rewrite": "yes"}, "`no-appendfsync-on-rewrite no`"),
        ({"rename_command": "CONFIG HIDDEN"}, "needs CONFIG GET"),
    ],
)
async def test_a_server_that_could_lose_commits_is_refused_with_the_mend(tmp_path, settings, mend):
    with RedisServer(tmp_path / "redis", **settings) as redis:
        assert mend in await refusal(tmp_path, redis.url)
        assert redis.command("DBSIZE") == 0


@pytest.mark.slow
async def test_a_replica_is_refused(tmp_path, redis):
    with RedisServer(tmp_path / "replica", replicaof=f"{HOST} {redis.port}") as replica:
        assert "is a replica" in await refusal(tmp_path, replica.url)


@pytest.mark.slow
async def test_a_newer_format_is_refused_even_in_mid_run(tmp_path, redis, join):
    store = await join()
    redis.command("HSET", "sayso:store", "format", 99)
    assert "has format 99, and this sayso reads up to 1. Upgrade" in await refusal(tmp_path, redis.url)
    with pytest.raises(StoreError, match="format 99"):
        await store.accept(Post("s", "a", b"x"), 100)


@pytest.mark.slow
async def test_a_user_with_the_documented_rights_works_and_no_error_shows_a_password(tmp_path, redis, join):
    rights = ("on", f">{PASSWORD}/@", "~sayso:*", "+@all", "-@dangerous", "+info", "+config|get")
    redis.command("ACL", "SETUSER", "sayso", *rights)
    url = redis.url.replace("//", f"//sayso:{PASSWORD}%2F%40@")
    assert "publish" in await refusal(tmp_path, url) and redis.command("DBSIZE") == 0
    redis.command("ACL", "SETUSER", "sayso", "&sayso:*")
    store = await join(url=url)
    assert await store.accept(Post("s", "a", b"x"), 100) and await store.take()
    await store.commit(Commit("c", "s", 0, 100, consume=["a"], journal=[Entry("r", b"x")], puts=[Put("key", b"x")]))

    text = await refusal(tmp_path, url.replace("%2F", ""))
    assert "invalid username-password" in text and PASSWORD not in text
    with RedisServer(tmp_path / "echoing", rename_command="AUTH HIDDEN") as echoing:
        text = await refusal(tmp_path, echoing.url.replace("//", f"//:{PASSWORD}@"))
    assert "unknown command" in text and PASSWORD not in text


@pytest.mark.slow
async def test_databases_of_one_server_are_separate_stores(redis, join):
    first, second = await join("first"), await join("second", redis.url.removesuffix("0") + "1")
    await first.accept(Post("s", "a", b"x"), 100)
    assert await second.backlog() == set()


@pytest.mark.slow
async def test_tls_needs_a_certificate_that_is_trusted(tmp_path):
    authority, port, pem = trustme.CA(), free_port(), tmp_path / "server.pem"
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(pem)
    with RedisServer(tmp_path / "redis", tls_port=port, tls_cert_file=pem, tls_key_file=pem, tls_auth_clients="no"):
        url = f"rediss://{HOST}:{port}/0"
        assert "SAYSO_CA_FILE" in await refusal(tmp_path, url)
        store = await open_store(tmp_path, {"SAYSO_STORE": f"{url}?ssl_ca_certs={tmp_path}/ca.pem"})
        assert await store.accept(Post("s", "a", b"x"), 100)
        await store.close()
