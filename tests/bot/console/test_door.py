import asyncio
import re
import time

import pytest

from sayso.bot.console.address import origin_of
from sayso.bot.console.passes import Pass, Passes
from sayso.bot.console.playground import Playground
from sayso.bot.console.transcript import Transcript
from sayso.tools.files.problems import Mistake

PASSWORD = "quince 榅桲 marmalade"
WITH_PASSWORD = {"SAYSO_CONSOLE_PASSWORD": PASSWORD}


def cookie_of(reply):
    return reply.headers["Set-Cookie"].partition(";")[0]


async def test_every_route_with_data_needs_a_login_and_refuses_another_site(bot, console):
    visitor = await console(routes=Playground(bot.driver, Transcript(bot.driver), bot.state).routes())
    routes = {(each.method, re.sub("{.*?}", "0", each.resource.canonical)) for each in visitor.app.router.routes()}
    closed = [(method, path) for method, path in routes if path not in ("/", "/login", "/api/login", "/pages")]

    async def statuses(**headers):
        return {(await visitor.web.request(method, path, headers=headers)).status for method, path in closed}

    assert len(closed) > 15 and await statuses() == {401} and await visitor.status("/") == 303
    await visitor.log_in()
    assert await visitor.status() == 200
    for headers in (
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "localhost.rebound.example"},
    ):
        assert await statuses(**headers) == {403}, headers


async def test_a_link_on_another_site_may_open_the_page_and_a_frame_may_not(console):
    visitor = await console()
    await visitor.log_in()
    came = [{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": each} for each in ("document", "iframe")]
    assert [await visitor.status("/", **headers) for headers in came] == [200, 403]
    policy = (await visitor.web.get("/")).headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy and "default-src 'none'" in policy and "unsafe" not in policy


async def test_a_link_works_once_among_replicas_and_across_a_restart(bot, console):
    replicas = [await console(), await console()]
    code = replicas[0].code()
    replies = await asyncio.gather(*(each.log_in(code=code) for each in replicas * 3))
    assert sorted(reply.status for reply in replies) == [200, *[401] * 5]
    await bot.restart()
    assert (await (await console()).log_in(code=code)).status == 401
    assert code.rpartition("-")[2] not in (bot.state / "sayso.log").read_text()


async def test_what_is_expired_forged_or_of_another_kind_lets_nobody_in(console, tmp_path, monkeypatch):
    visitor, other = await console(), await console(state=tmp_path)
    long_ago = time.time() - Pass.SESSION.value - 1
    with monkeypatch.context() as earlier:
        earlier.setattr(time, "time", lambda: long_ago)
        old_link, old_session = visitor.code(), visitor.passes.issue(Pass.SESSION)
    for code in (old_link, other.code(), f"f{visitor.code()}", visitor.passes.issue(Pass.SESSION), "-", "链接"):
        assert (await visitor.log_in(code=code)).status == 401
    for session in (old_session, visitor.code(), other.passes.issue(Pass.SESSION), "x"):
        assert await visitor.status(Cookie=f"{visitor.passes.cookie}={session}") == 401
    assert (await visitor.log_in(password="")).status == 401


async def test_a_session_holds_on_each_replica_with_that_password_until_it_logs_out(bot, console, tmp_path):
    first, second = await console(**WITH_PASSWORD), await console(state=tmp_path, **WITH_PASSWORD)
    changed = await console(SAYSO_CONSOLE_PASSWORD=f"{PASSWORD}!")
    reply = await first.log_in(password=PASSWORD)
    cookie = cookie_of(reply)
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert [await each.status(Cookie=cookie) for each in (second, changed)] == [200, 401]
    await first.web.post("/api/logout")
    await bot.advance()
    assert await second.status(Cookie=cookie) == 401


async def test_guessing_is_stopped_and_a_link_still_works(bot, console):
    visitor = await console(**WITH_PASSWORD)
    replies = await asyncio.gather(*(visitor.log_in(password=f"marmalade {n}") for n in range(8)))
    assert sorted(reply.status for reply in replies) == [401] * 5 + [429] * 3
    assert (await visitor.log_in(password=PASSWORD)).status == 429
    assert (await visitor.log_in()).status == 200
    log = (bot.state / "sayso.log").read_text()
    assert "console login refused" in log and "marmalade" not in log


async def test_behind_a_proxy_it_answers_to_its_public_name(console):
    visitor = await console(origin_of("HTTPS://Sayso.example.com:443/"))
    origin = {"Origin": "https://sayso.example.com"}
    reply = await visitor.web.post("/api/login", json={"code": visitor.code()}, headers=origin)
    assert reply.status == 200 and "Secure" in reply.headers["Set-Cookie"]
    hosts = ("sayso.example.com", "[::1]:8700", "example.com")
    assert [await visitor.status(Cookie=cookie_of(reply), Host=host, **origin) for host in hosts] == [200, 200, 403]


def test_a_short_password_and_a_bad_address_are_named(tmp_path):
    with pytest.raises(Mistake, match="at least 12"):
        Passes(tmp_path, {"SAYSO_CONSOLE_PASSWORD": "admin"})
    for url in ("sayso.example.com", "https://example.com/console", "http://[oops"):
        with pytest.raises(Mistake, match="SAYSO_CONSOLE_URL"):
            origin_of(url)


async def test_a_request_that_cannot_be_read_is_refused_with_its_cause(console):
    visitor = await console()
    await visitor.log_in()
    for path in ("runs?status=odd", "runs?limit=0", "runs/nothing", "live?seconds=1e9", "findings?days=0"):
        reply = await visitor.web.get(f"/api/{path}")
        assert reply.status in (400, 422) and (await reply.json())["detail"], path
    reply = await visitor.web.post("/api/runs/nothing/test", headers={"Accept-Language": "zh"})
    assert "找不到运行" in (await reply.json())["detail"]
    bodies = (b"{", b'{"code": "\xff"}', b'{"other": ' + b"[" * 60_000, b" " * 2**17)
    assert [(await visitor.web.post("/api/login", data=body)).status for body in bodies] == [400, 400, 400, 413]
