import subprocess
import sys
import time

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from sayso.adapters.telegram import connect
from sayso.core.adapter import AdapterError, Verdict
from tests.adapters.inbox import Inbox
from tests.standins.platform import Fault
from tests.standins.telegram import SECRET
from tests.standins.telegram_api import TOKEN

HOOKED = {"TELEGRAM_WEBHOOK_SECRET": SECRET}


async def refusal(environment):
    with pytest.raises(AdapterError) as raised:
        await connect(environment).start(Inbox())
    assert TOKEN.partition(":")[2] not in str(raised.value)
    return str(raised.value)


async def findings(environment):
    return {each.subject: each for each in await connect(environment).examine()}


def test_without_its_variables_there_is_no_adapter_and_aiogram_is_not_imported():
    code = "import sys; from sayso.adapters.telegram import connect; print(connect({}), 'aiogram' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["None", "False"]


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"TELEGRAM_BOT_TOKEN": " "} | HOOKED, "is not set"),
        ({"TELEGRAM_BOT_TOKEN": f"bot{TOKEN}"}, "does not have the form"),
        ({"TELEGRAM_BOT_TOKEN": f"{TOKEN}x"}, "Unauthorized. Set TELEGRAM_BOT_TOKEN"),
        ({"TELEGRAM_WEBHOOK_URL": "https://127.0.0.1"}, "needs TELEGRAM_WEBHOOK_SECRET"),
        ({"TELEGRAM_WEBHOOK_SECRET": "a+b="}, "would refuse TELEGRAM_WEBHOOK_SECRET"),
        ({"TELEGRAM_WEBHOOK_URL": "sayso.example.com"} | HOOKED, "TELEGRAM_WEBHOOK_URL is not a URL"),
        ({"TELEGRAM_WEBHOOK_URL": "https://sayso.example.com"} | HOOKED, "bad webhook"),
        ({"TELEGRAM_API_URL": "127.0.0.1"}, "TELEGRAM_API_URL is not a URL"),
    ],
)
async def test_a_wrong_set_up_does_not_start_and_says_why(telegram, variables, named):
    assert named in await refusal(telegram.environment | variables)


async def test_calls_go_through_the_proxy_which_never_sees_the_token():
    asked = []

    async def refuse(request):
        asked.append((request.method, TOKEN in str(request.raw_headers) + request.raw_path))
        return web.Response(status=403)

    async with RawTestServer(refuse) as proxy:
        origin = f"127.0.0.1:{proxy.port}"
        variables = {"TELEGRAM_API_URL": f"https://{origin}", "HTTPS_PROXY": f"http://{origin}"}
        variables["NO_PROXY"] = "<-loopback>"
        assert "HTTPS_PROXY" in await refusal(variables | {"TELEGRAM_BOT_TOKEN": TOKEN})

    assert set(asked) == {("CONNECT", False)}


async def test_a_trial_by_polling_does_not_take_over_a_registered_webhook(telegram):
    telegram.queue.set_webhook(url := f"{telegram.api_url}/{TOKEN}")

    assert "deleteWebhook" in await refusal(telegram.environment)
    assert (telegram.queue.url, telegram.calls["getUpdates"]) == (url, 0)


async def test_a_start_outlasts_a_bad_moment_but_not_an_outage(telegram):
    telegram.fail("getMe", *[Fault.SERVER_ERROR] * 3, Fault.LOST_REPLY)
    assert "Check the network" in await refusal(telegram.environment)

    await (adapter := connect(telegram.environment)).start(Inbox())
    await telegram.connected()
    await adapter.close()


async def test_given_its_address_the_bot_registers_its_webhook_and_gets_what_was_waiting(line):
    telegram, url = line.telegram, line.telegram.queue.url
    await line.adapter.close()
    telegram.queue.set_webhook("")
    await telegram.say(line.anna, "early")
    telegram.queue.allowed = ["message"]

    await line.start(TELEGRAM_WEBHOOK_URL=url.removesuffix("/telegram/webhook"))

    assert [said.text for said in await line.heard()] == ["early"]
    assert (telegram.queue.url, telegram.queue.secret) == (url, SECRET)
    assert telegram.queue.allows("callback_query")


async def test_the_bot_offers_a_menu_unless_its_owner_has_made_one(line):
    telegram = line.telegram
    await telegram.until(lambda: "" in telegram.menus)
    assert telegram.menus["zh"][0] == {"command": "ask", "description": "提问或交办事情"}
    telegram.menus = {"": (own := [{"command": "status", "description": "Machine status"}])}

    await line.restart()
    await telegram.until(lambda: telegram.calls["getMyCommands"] == 2)
    await telegram.say(line.anna, "/status")

    assert [said.text for said in await line.heard()] == ["status"]
    assert telegram.menus == {"": own}


async def test_an_examination_changes_nothing_and_names_the_mend_for_privacy_mode(telegram):
    found = await findings(telegram.environment)
    telegram.privacy = False

    assert (found["privacy mode"].verdict, found["webhook"].verdict) == (Verdict.DOUBTFUL, Verdict.GOOD)
    assert "/setprivacy" in found["privacy mode"].mend
    assert {each.verdict for each in (await findings(telegram.environment)).values()} == {Verdict.GOOD}
    assert set(telegram.calls) == {"getMe", "getWebhookInfo"}


@pytest.mark.parametrize(
    ("variables", "registered", "allowed", "mend"),
    [
        ({}, True, [], "deleteWebhook"),
        (HOOKED, False, [], "TELEGRAM_WEBHOOK_URL"),
        (HOOKED | {"TELEGRAM_WEBHOOK_URL": "https://sayso.example.com"}, True, [], "sayso serve"),
        (HOOKED, True, ["message"], "registers it rightly"),
    ],
)
async def test_an_examination_finds_a_webhook_that_does_not_match(telegram, variables, registered, allowed, mend):
    telegram.queue.url, telegram.queue.allowed = f"{telegram.api_url}/{TOKEN}" if registered else "", allowed

    finding = (await findings(telegram.environment | variables))["webhook"]

    assert finding.verdict is Verdict.BAD
    assert mend in finding.mend
    assert TOKEN not in str(finding)


@pytest.mark.parametrize(
    ("waiting", "age", "verdict"), [(4, 9000, Verdict.BAD), (0, 60, Verdict.DOUBTFUL), (0, 9000, None)]
)
async def test_telegrams_last_error_counts_while_it_is_recent_or_updates_wait(telegram, waiting, age, verdict):
    error = {"last_error_date": int(time.time()) - age, "last_error_message": "SSL error {certificate verify failed}"}
    info = {"url": "https://sayso.example.com/telegram/webhook", "pending_update_count": waiting} | error
    telegram.fail("getWebhookInfo", web.json_response({"ok": True, "result": info}))

    finding = (await findings(telegram.environment | HOOKED)).get("delivery")

    assert (finding and (finding.verdict, "whole chain" in finding.mend)) == (verdict and (verdict, True))


async def test_an_examination_of_a_wrong_token_says_only_that(telegram):
    [finding] = (await findings(telegram.environment | {"TELEGRAM_BOT_TOKEN": "1:wrong"})).values()

    assert finding.verdict is Verdict.BAD
    assert "@BotFather" in finding.mend
