"""Chromium on the console, as a desktop in English by day and as a phone in Chinese by night."""

import asyncio
import contextlib
import os
import re
import shutil
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from sayso.tools import Code, ToolError
from tests.harness import CHECKOUT, SAYSO, edit, restarts
from tests.standins.machine import absent

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=document.title=1><b>&amp;"
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}, "locale": "en-US"},
    "phone": PHONE | {"locale": "zh-CN", "color_scheme": "dark"},
}


def expect(thing):
    from playwright.async_api import expect

    expect.set_options(timeout=60_000)
    return expect(thing)


class Screen:
    def __init__(self, name, page):
        self.name, self.page, self.is_phone = name, page, name == "phone"
        self.faults, self.asked = [], set()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.asked.add(request.url.split("/")[2]))

    def words(self, english, chinese):
        return chinese if self.is_phone else english

    async def go(self, name):
        await self.page.locator(f"nav [href='#/{name}']").click()

    async def seat(self, side):
        if self.is_phone:
            await self.page.locator(".sides button").nth(side).click()
        return self.page.locator(".seat").nth(side)

    async def inspect(self, name):
        """It fits, reads well to a screen reader, holds no element that a text made, and came from one host."""
        from axe_playwright_python.async_playwright import Axe

        page = self.page
        if folder := os.environ.get("SAYSO_SCREENSHOTS"):
            await page.screenshot(path=Path(folder, f"{self.name}-{name}.png"))
        assert await page.evaluate(
            "[...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= innerWidth)"
        )
        found = (await Axe().run(page)).response["violations"]
        assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []
        assert not re.search(r"undefined|NaN|\[object", await page.locator("body").inner_text())
        assert await page.locator("[onerror]").count() == 0 and self.faults == [] and len(self.asked) == 1


@pytest.fixture(params=SCREENS)
async def screen(request):
    from playwright.async_api import async_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        absent("chromium is not on PATH")
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=program) as browser:
        page = await browser.new_page(reduced_motion="reduce", **SCREENS[request.param])
        page.set_default_timeout(60_000)
        yield Screen(request.param, page)


@pytest.fixture
async def link(tmp_path):
    """Of a demo that has no terminal."""
    pipes = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
    demo = await asyncio.create_subprocess_exec(SAYSO, "demo", "--state", tmp_path, "--port", "0", **pipes)
    try:
        while b"/login#" not in (line := await demo.stdout.readline()):
            assert line, "the demo ended"
        yield line.decode().strip()
        demo.terminate()
        assert await asyncio.wait_for(demo.wait(), 30) == 0
    finally:
        with contextlib.suppress(ProcessLookupError):
            demo.kill()
        await demo.communicate()


async def write(seat, text):
    await seat.get_by_role("textbox").fill(text)
    await seat.get_by_role("textbox").press("Enter")


async def test_a_newcomer_goes_from_the_link_to_a_confirmed_restart_a_ticket_and_a_claim(link, screen, tmp_path):
    page, words = screen.page, screen.words
    await page.goto(link)
    asker = await screen.seat(0)
    await asker.get_by_role("button", name=words("#A327 alarmed again", "#A327又报警了")).click()
    await expect(asker.locator(".trace")).to_contain_text("80 °C")
    await expect(asker.locator(".answer img")).not_to_have_js_property("naturalWidth", 0)

    restart = words("restart it", "重启它")
    await asker.get_by_role("textbox").fill(restart)
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        await asker.get_by_role("textbox").dispatch_event("keydown", {"key": "Enter"} | composing)
    assert await asker.get_by_role("textbox").input_value() == restart
    await asker.get_by_role("textbox").press("Enter")
    await asker.locator(".card .primary").click()
    await expect(asker.locator(".notice")).to_contain_text(words("only a supervisor", "主管"))
    assert restarts(tmp_path) == []
    await screen.inspect("playground")
    await (await screen.seat(1)).locator(".card .primary").press("Enter")
    await expect(asker.locator(".answer").last).to_contain_text(words("has been restarted", "已重启"))
    assert restarts(tmp_path) == ["A327"]

    await page.locator(".scenes button").nth(1).click()
    await asker.get_by_role("button", name=words("talk to a person", "转人工")).click()
    staff = await screen.seat(1)
    await staff.get_by_role("button", name=words("Reply in the thread", "在话题中回复")).click()
    await write(staff, f"reply: {MARKUP}")
    await expect(asker.get_by_role("log", include_hidden=True)).to_contain_text(MARKUP)

    if screen.is_phone:  # Reading an invoice takes seconds, and has nothing to do with the screen's width.
        return
    await page.locator(".scenes button").nth(2).click()
    await asker.locator(".starters button").first.click()
    async with page.expect_download() as download:
        await (await screen.seat(1)).get_by_role("link", name="taxi.xml").click()
    assert b"<EInvoice>" in (await (await download.value).path()).read_bytes()
    await screen.seat(0)
    await asker.locator("[type=file]").set_input_files({"name": f"../{MARKUP}.pdf", "mimeType": "", "buffer": b"x"})
    await write(asker, "")
    await expect(asker.locator(".mine .file").last).to_have_text(f"_{MARKUP}.pdf")
    await page.reload()
    await expect(asker.locator(".mine .file")).to_have_count(2)
    await screen.inspect("files")


@pytest.fixture
async def troubled(bot, shop):
    """A failed step, an unknown outcome, a hanging undo, a waiting card and a misunderstood message."""
    lookup = "{lookup: find_refund, with: {key: key}, found: result.id != null, output: result}"
    edit(shop.folder / "tools/shop.yaml", lookup, "ask")
    await bot.add("sayso.yaml", "monitoring: {samples: 2, failures: 2}\n")
    await bot.say("lead", f"wobbly flange {MARKUP}")
    shop.orders["W1"]["state"] = MARKUP
    shop.before["read_mirror"].append(ToolError(Code.REJECTED, MARKUP))
    await bot.say("clerk", f"close W1 {MARKUP}")
    await bot.click("lead", "confirm")
    shop.before["refund"].append(ToolError(Code.ERROR, "502"))
    await bot.say("clerk", "refund W2")
    await bot.click("lead", "confirm")
    await bot.say("clerk2", "close W3")
    shop.before["set_state"].append(ToolError(Code.REJECTED))
    await bot.click("lead", "reject")
    await bot.say("lead", "refund W4")
    await bot.say("lead", "total W5")
    await bot.advance(6)


async def test_an_admin_finds_the_failing_step_sees_what_waits_and_teaches_the_bot(troubled, shop, console, screen):
    page, words = screen.page, screen.words
    url = (await console(SAYSO_CONSOLE_PASSWORD="quince marmalade")).url
    await page.goto(f"{url}/#/waiting")
    for password in ("a wrong guess", "quince marmalade"):
        await page.get_by_label(words("Password", "密码")).fill(password)
        await page.keyboard.press("Enter")
        if "wrong" in password:
            await expect(page.get_by_role("alert")).to_contain_text(words("not the password", "密码不对"))
            await screen.inspect("login")
    await expect(page.locator(".panel:has(table)")).to_contain_text(["W2", "W3", "W4", "finance"])
    await screen.inspect("waiting")

    await screen.go("live")
    await expect(page.locator("tbody tr", has_text="read_mirror")).to_contain_text(words("Rejected 1", "请求被拒 1"))
    await expect(page.locator(".warning").first).to_contain_text(words("calls are failing", "成功率过低"))
    await screen.inspect("live")

    await screen.go("runs")
    await expect(page.locator("tbody tr")).to_have_count(5)
    await screen.inspect("runs")
    await page.get_by_role("searchbox").fill("w1")
    await expect(page.locator("tbody tr")).to_have_count(1)
    await page.locator("tbody a").click()
    await expect(page.locator(".node.failing")).to_contain_text("read_mirror")
    await expect(page.locator(".said")).to_contain_text(MARKUP)
    await expect(page.locator(".call", has_text="R-W1").locator("dd")).to_have_text("lead")
    await expect(page.locator(".call pre", has_text=MARKUP).first).to_be_attached()
    await screen.inspect("run")
    await page.locator(".node.failing").click()
    await expect(page.locator(".call:focus-within")).to_contain_text(MARKUP)

    await screen.go("findings")
    question = page.locator(".questions li", has_text=MARKUP)
    await question.get_by_role("combobox").select_option("shop.total")
    await screen.inspect("findings")
    await question.get_by_role("button", name=words("Add as an example", "加为训练例句")).click()
    assert MARKUP in (shop.folder / await page.locator(".written.good code").inner_text()).read_text()

    await page.get_by_role("button", name=words("Mark as fixed", "标为已解决")).first.click()
    await expect(page.locator("td .pill.good")).to_have_text(words("Fixed", "已解决"))

    await page.get_by_role("button", name=words("Log out", "退出登录")).click()
    await expect(page).to_have_url(f"{url}/login")
    assert (await page.request.get(f"{url}/api/runs")).status == 401


@pytest.mark.parametrize("screen", ["desktop"], indirect=True)
async def test_a_run_is_saved_as_a_test_and_another_site_can_do_nothing(bot, shop, console, screen, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))  # A run is rehearsed in another process, which needs the shop.
    page, visitor = screen.page, await console()
    await bot.say("clerk", "total W5")
    await page.goto(visitor.passes.link(visitor.url))
    await screen.go("runs")
    await page.locator("tbody a").click()
    await page.get_by_role("button", name="Save as a test").click()
    await expect(page.locator(".written:not(.accent)")).to_contain_text("total W5")
    assert "total W5" in (shop.folder / await page.locator(".written.good code").inner_text()).read_text()

    async def other_site(request):
        return web.Response(text=f"<iframe src='{visitor.url}/'></iframe>", content_type="text/html")

    async with RawTestServer(other_site) as other:
        await page.goto(str(other.make_url("/")))
        assert await page.frames[1].locator("nav").count() == 0
        ask = "([url, method, mode]) => fetch(url, {method, mode, credentials: 'include'}).then(r => r.text(), _ => '')"
        for path, method, mode in (("runs", "GET", "cors"), ("logout", "POST", "no-cors")):
            assert await page.evaluate(ask, [f"{visitor.url}/api/{path}", method, mode]) == ""
    assert (await page.request.get(f"{visitor.url}/api/runs")).status == 200
