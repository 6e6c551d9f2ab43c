import json

import pytest

from sayso.bot.runs import questions, rehearsing, scripting, searching, showing, teaching, writing
from sayso.bot.runs.shapes import Query
from sayso.bot.runs.sources import Refusal
from sayso.bot.runs.veiling import Veiling
from sayso.bot.workspace.demo import DEMO
from sayso.tools import Code, ToolError
from tests.harness import CHECKOUT, Bot, edit, sayso


async def latest(sources):
    return (await searching.search(sources, Query(intent="shop"))).runs[0].id


async def drafted(bot, sources):
    """The test that would be written for the latest run."""
    texts = await scripting.drafts(sources(bot), *await showing.events_of(sources(bot), await latest(sources(bot))))
    passed, why = await rehearsing.first_to_pass(bot.folder, texts)
    assert passed is not None, why
    return texts[passed]


async def test_a_misunderstood_message_is_grouped_taught_and_erased(bot, sources):
    await bot.say("clerk", "Tot up W7, and mail ann@example.com")
    await bot.say("clerk2", "tot up W7,\nand mail bob@example.com?")
    (question,) = await questions.questions(sources(bot))
    assert (question.kind, question.count, question.people) == ("misunderstood", 2, ["clerk2", "clerk"])
    written = await teaching.teach(sources(bot), question.id, "shop.total")
    assert (bot.folder / "examples/shop.total.txt").read_text() == written.text == "tot up W7, and mail [email]?\n"
    assert (await questions.questions(sources(bot)))[0].taught == "shop.total"
    with pytest.raises(Refusal, match=r"already an example of `shop\.total`"):
        await teaching.teach(sources(bot), question.id, "none")
    with pytest.raises(Refusal, match=r"shop\.total"):
        await teaching.teach(sources(bot), question.id, "shop.totl")
    for person in question.people:
        await bot.services.store.erase(person)
    assert await questions.questions(sources(bot)) == []


@pytest.mark.slow
async def test_a_bundled_agent_learns_what_it_is_taught(tmp_path, sources):
    async def reading(bot):
        understanding, agents = bot.services.understanding, list(bot.services.workspace.agents.values())
        return await understanding.guess(await understanding.reader(agents, bot.clock.now(), print), text)

    text = "gimme the skinny, quokka style"
    (tmp_path / "sayso.yaml").write_text("agents: [research]\n")
    (tmp_path / "people.csv").write_text("id,roles\nann,\n")
    async with Bot(tmp_path, tmp_path / "state") as bot:
        assert (await reading(bot)).intent is None
        await teaching.teach(sources(bot), "", "research.cite", text)
        await bot.restart()
        assert (await reading(bot)).intent == "research.cite"


@pytest.mark.parametrize(
    ("text", "veiled"),
    [
        ("send it to 221B Baker Street, London NW1. Thanks", "send it to [address]. Thanks"),
        ("寄到：上海市徐汇区漕溪北路88号3楼，我叫王小明", "寄到：[address]，我叫[name]"),
        ("My name is Ada King and W1 is late", "My name is [name] and W1 is late"),
        ("alarm 3 spindle drive fault on the way", "alarm 3 spindle drive fault on the way"),
    ],
)
async def test_names_and_addresses_are_left_out_of_a_message(bot, text, veiled):
    assert Veiling(bot.services.workspace).message(text) == veiled


async def test_a_workspace_that_cannot_be_written_to_gives_the_text(bot, sources, tmp_path, monkeypatch):
    (tmp_path / "examples").touch()
    for folder in (tmp_path, DEMO):
        monkeypatch.setattr(bot.services.workspace, "folder", folder)
        assert "工作区" in writing.append(sources(bot, "zh"), "examples/none.txt", "words\n").problem
        written = writing.append(sources(bot), "examples/none.txt", "words\n")
        assert "Add the text to examples/none.txt" in written.problem and written.text == "words\n"
    assert not (DEMO / "examples").exists()


async def test_a_run_becomes_a_test_that_needs_no_system_and_notices_a_change(bot, shop, sources):
    await bot.say("clerk", "refund: {{ 7*7 }} #now")
    await bot.say("clerk", "W1")
    shop.before["read_order"].append(lambda: shop.orders["W1"].update(state="packed"))
    await bot.click("lead", "confirm")
    shop.before["read_order"] += [ToolError(Code.ERROR)] * 9
    text = await drafted(bot, sources)
    assert all(part in text for part in ("{{ 7*7 }} #now", "say: W1", "click: confirm", "writes: [refund]", "packed"))
    assert len(shop.refunds) == 1 and len(shop.before["read_order"]) == 9
    edit(bot.folder / "tools/shop.yaml", '!= "shipped"', '!= "packed"')
    passed, why = await rehearsing.first_to_pass(bot.folder, [text])
    assert passed is None and "refused" in why


@pytest.mark.parametrize("ending", ["fail", "expire", "reject", "stop", "erased"])
async def test_a_run_becomes_a_test_however_it_ends(bot, shop, sources, ending):
    shop.before["refund"].append(ToolError(Code.REFUSED))
    await bot.say("clerk", "refund W1 pronto")
    act, expected = {
        "fail": (lambda: bot.click("lead", "confirm"), "fail: refused"),
        "expire": (lambda: bot.advance(86400), "advance: 901s"),
        "reject": (lambda: bot.click("lead", "reject"), "click: reject"),
        "stop": (lambda: bot.say("clerk", "stop"), "It stops early"),
        "erased": (lambda: bot.services.store.erase("clerk"), "say: refund W1\n"),
    }[ending]
    await act()
    assert expected in await drafted(bot, sources)


async def test_a_test_holds_no_personal_value(bot, sources):
    await bot.say("clerk", "address W1 for Wanda")
    text = await drafted(bot, sources)
    assert "Wanda" not in text and "street: (personal)" in text


@pytest.mark.slow
async def test_the_command_shows_and_writes_beside_a_running_bot(bot, sources):
    await bot.say("clerk", "refund W1 \x1b]0;title\x07\x9b2J [red]now")
    await bot.say("clerk2", "purple \x1b[2J elephants")
    id, where = await latest(sources(bot)), ("--workspace", bot.folder, "--state", bot.state)
    shown = {
        (): "awaiting_approval",
        ("show", id[-6:]): "[red]now",
        ("waiting",): "refund order=W1",
        ("questions",): "elephants",
        ("findings",): "no findings",
        ("steps", "--since", "2027-01-13", "--now", "2027-01-14"): "order: read_order",
    }
    await bot.advance()
    for command, expected in shown.items():
        done = sayso("runs", *where, *command)
        assert expected in done.stdout and not {"\x1b", "\x9b", "\x07"} & set(done.stdout), done.stderr
    listed = sayso("runs", "list", "--json", "--value", "w1", *where)
    assert [run["id"] for run in json.loads(listed.stdout)["runs"]] == [id]
    assert "which passes" in sayso("runs", "test", id, *where, PYTHONPATH=str(CHECKOUT)).stdout
    assert "1 passed" in sayso("test", "--workspace", bot.folder, "-k", "goes as in").stdout
    for command, expected in {("--status", "faild"): "`failed`", ("--since", "soon"): "not a time"}.items():
        done = sayso("runs", *where, *command)
        assert done.returncode and expected in done.stderr
