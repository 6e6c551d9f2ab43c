import asyncio
import gc
import os
import shutil
import signal
import sys
import threading
import weakref

import pytest

from sayso.bot.rollouts import files, reloading
from sayso.bot.workspace.loading import load
from tests.bot.rollouts.rig import AGENT, CODE, TOOLS, Served
from tests.harness import cards, edit, words
from tests.standins.shop import Gate
from tests.waiting import until


@pytest.fixture
def watchful(monkeypatch):
    monkeypatch.setattr(reloading, "LOOK_SECONDS", 0.02)


async def test_flows_python_people_and_wording_are_reloaded(served):
    edit(served.folder / AGENT, "It comes to", "That makes")
    edit(served.folder / CODE, "12 Quince", "13 Quince")
    edit(served.folder / "people.csv", "clerk2,clerk", "newcomer,clerk")
    (served.folder / "wording.yaml").write_text("nothing_to_stop: {en: All is still.}\n")
    await served.reload()
    assert words(await served.say("newcomer", "total W1"), "answer") == "That makes 12.50."
    assert "13 Quince" in words(await served.say("newcomer", "address W1"), "answer")
    assert words(await served.say("newcomer", "stop")) == "All is still."
    assert (await served.say("clerk2", "total W1")).calls == []


async def test_a_bad_edit_is_refused_once_with_its_cause_and_the_old_version_stays(served):
    version = (await served.status()).version
    line = edit(served.folder / AGENT, "call: read_address", "call: read_adress")
    told = words(await served.reload(), chat="dm:boss")
    assert f"{AGENT}:{line}:" in told
    assert "Did you mean `read_address`?" in told
    assert words(await served.reload()) == ""
    assert "12 Quince" in words(await served.say("clerk", "address W1"))
    now = await served.status()
    assert (now.version, now.refusal.of) == (version, "workspace")
    assert b'"edit refused"' in (served.state / "sayso.log").read_bytes()
    assert "sound again" in words(await served.rewrite(AGENT, "read_adress", "read_address"), chat="dm:boss")
    assert (await served.status()).refusal is None


@pytest.mark.parametrize("code", ["def (", "raise SystemExit(3)", "import no_such_module"])
async def test_python_that_cannot_be_imported_is_refused(served, code):
    assert "was refused" in words(await served.rewrite(CODE, "from tests", f"{code}\nfrom tests"))
    assert (await served.say("clerk", "total W1")).status == "done"


async def test_a_secret_that_an_edit_names_is_kept_out_of_the_refusal(served, monkeypatch):
    monkeypatch.setenv("PLANT_ZONE", "hunter2hunter2")
    told = words(await served.rewrite("sayso.yaml", "Asia/Shanghai", "${PLANT_ZONE}"))
    assert "is not a time zone" in told
    assert "hunter2" not in told + (served.state / "sayso.log").read_text()


async def test_a_turn_in_flight_finishes_on_its_version_before_that_is_closed(served, shop, monkeypatch):
    old, closed = served.services.workspace, []

    async def close(sparing=()):
        closed.append(old.turns)

    monkeypatch.setattr(old, "aclose", close)
    shop.before["read_order"].append(gate := Gate())
    asking = asyncio.create_task(served.say("clerk", "total W1"))
    await gate.reached.wait()
    edit(served.folder / AGENT, "It comes to", "That makes")
    edit(served.folder / TOOLS, "function: shop.read_order", "function: shop.read_mirror")
    await served.reloader.reload()
    served.reloader.wanted.set()
    await until(lambda: not served.reloader.wanted.is_set())
    assert not closed
    gate.open.set()
    assert words(await asking, "answer") == "It comes to 12.50."
    await until(lambda: closed == [0])


async def test_messages_are_answered_while_a_version_loads_and_a_save_meanwhile_voids_the_load(served, monkeypatch):
    loading, go = threading.Event(), threading.Event()

    def slowly(*arguments, **options):
        loaded = load(*arguments, **options)
        loading.set()
        go.wait(60)
        return loaded

    monkeypatch.setattr(reloading, "load", slowly)
    edit(served.folder / AGENT, "It comes to", "Half")
    reload = asyncio.create_task(served.reloader.reload())
    await until(loading.is_set)
    assert words(await served.say("clerk", "total W1"), "answer") == "It comes to 12.50."
    edit(served.folder / AGENT, "Half", "Whole")
    go.set()
    await reload
    assert "Half" not in words(await served.say("clerk", "total W1"))
    await served.reload()
    assert "Whole" in words(await served.say("clerk", "total W1"))


async def test_a_waiting_run_ends_in_its_own_words_under_todays_rights(served, shop):
    first = cards(await served.say("clerk", "refund W1"))[0]
    second = cards(await served.say("clerk2", "refund W2"))[0]
    edit(served.folder / "people.csv", "clerk2,clerk", "clerk2,visitor")
    await served.rewrite(AGENT, "Refunded", "Paid back")
    assert "Refunded 12.50" in words(await served.click("lead", "confirm", first.id))
    assert (await served.click("lead", "confirm", second.id)).status == "refused"
    assert [order for order, _ in shop.refunds] == ["W1"]


async def test_a_new_schedule_fires_and_a_removed_hook_is_gone(served):
    trigger = "triggers:\n  t: {flow: shop.total, as: clerk, with: {order: \"'W7'\"}, %s}\nteams:"
    await served.rewrite("sayso.yaml", "teams:", trigger % "secret: 0123456789abcdef")
    assert "/hooks/t" in served.driver.runtime.webhooks
    await served.rewrite("sayso.yaml", "secret: 0123456789abcdef", "schedule: 30 10 * * *")
    assert "/hooks/t" not in served.driver.runtime.webhooks
    assert "It comes to" in words(await served.advance(3600))


async def test_a_config_map_that_is_swapped_is_noticed(shop, tmp_path, watchful):
    mount = tmp_path / "mount"
    for name in ("..one", "..two"):
        shutil.copytree(shop.folder, mount / name)
    edit(mount / "..two" / CODE, "12 Quince", "13 Quince")
    (mount / "..data").symlink_to("..one")
    for entry in shop.folder.iterdir():
        (mount / entry.name).symlink_to(f"..data/{entry.name}")
    async with Served(mount, tmp_path / "state") as bot:
        before = bot.services.workspace
        (mount / "..next").symlink_to("..two")
        (mount / "..next").replace(mount / "..data")
        shutil.rmtree(mount / "..one")
        await until(lambda: bot.services.workspace is not before)
        assert "13 Quince" in words(await bot.say("clerk", "address W1"))


async def test_a_workspace_that_is_a_link_is_followed_to_its_new_folder(shop, tmp_path, watchful):
    (link := tmp_path / "current").symlink_to(shop.folder)
    async with Served(link, tmp_path / "state") as bot:
        shutil.copytree(shop.folder, tmp_path / "newer")
        (tmp_path / "next").symlink_to(tmp_path / "newer")
        (tmp_path / "next").replace(link)
        await until(lambda: bot.services.workspace.folder.name == "newer")


async def test_sighup_reloads_though_nothing_seems_changed(served):
    before = served.services.workspace
    os.kill(os.getpid(), signal.SIGHUP)
    await until(lambda: served.services.workspace is not before)


def test_data_and_editors_files_are_no_edit_but_what_the_settings_name_is(shop):
    with (shop.folder / "sayso.yaml").open("a") as settings:
        settings.write("connectors: {t: {type: table, file: orders.csv}, p: {type: tags, map: 'my tags.csv'}}\n")
    before = files.survey(shop.folder)
    for name in ("orders.csv", "shop.db", ".sayso.yaml.swp", "tools/shop.py~", "tools/#shop.py#", "tools/.#shop.py"):
        (shop.folder / name).write_text("x")
    assert files.survey(shop.folder) == before
    (shop.folder / "my tags.csv").write_text("x")
    assert files.survey(shop.folder) != before


def test_a_listening_connector_is_carried_over_unless_it_has_changed(shop, tmp_path):
    edit(shop.folder / "sayso.yaml", "teams:", "connectors: {bus: {type: mqtt, url: 'mqtt://127.0.0.1:1'}}\nteams:")
    first = load(shop.folder, tmp_path, {})
    edit(shop.folder / AGENT, "It comes to", "That makes")
    assert load(shop.folder, tmp_path, {}, earlier=first).connectors["bus"] is first.connectors["bus"]
    edit(shop.folder / "sayso.yaml", "127.0.0.1:1", "127.0.0.1:2")
    assert load(shop.folder, tmp_path, {}, earlier=first).connectors["bus"] is not first.connectors["bus"]


async def test_earlier_versions_and_their_modules_are_freed(served, watchful):
    async def reload(number):
        await served.rewrite(CODE, "from tests", f"# {number}\nfrom tests")
        await served.say("clerk", f"total W{number}")
        workspace = served.services.workspace
        flow = next(each for each in workspace.flows.values() if each.name == "total")
        module = sys.modules[f"{workspace.functions._package.__name__}.shop"]
        return weakref.ref(workspace), weakref.ref(flow), module.__name__

    *earlier, _ = [await reload(number) for number in range(4)]
    await until(lambda: not served.reloader._retired)
    gc.collect()
    await reload(4)
    assert [(whole(), flow(), module in sys.modules) for whole, flow, module in earlier] == [(None, None, False)] * 3
