import msgspec
import pytest

from sayso.adapters.local.adapter import LocalAdapter
from sayso.bot.gateway.rules import Rules
from sayso.bot.gateway.spec import GatewaySpec
from sayso.bot.gateway.terms import fold
from sayso.bot.workspace.loading import Unsound
from sayso.core.messages import Chat
from tests.harness import CHECKOUT, cards, words

RULES = Rules(GatewaySpec(blocked=["shit", "ass", "free money", "赌博", "笨蛋"], allow=["反赌博"]), [], {})


@pytest.mark.parametrize(
    "text",
    [
        *("SHIT", "ｓｈｉｔ", "s h i t", "s.h.i.t!", "sh1t", "$h!t", "sh*t", "shiiiit", "shít", "ѕhіt", "sh\u200bit"),
        *("a$$", "FreeMoney", "free   money", "这是shit吧", "来赌博吧", "賭博", "赌 博", "赌*博", "笨🥚蛋"),
        *("f*ck you", "操你媽"),
    ],
)
def test_a_blocked_word_is_found_in_disguise(text):
    assert RULES.without_blocked(fold(text)) is not None


@pytest.mark.parametrize(
    "text",
    [
        *("shitake", "a class pass", "assembly", "as soon as", "he's hit it", "restart A55", "code 455", "反赌博宣传"),
        *("别打赌，博士", "this damn machine alarmed again", "the fucking parcel is late", "s" + "*" * 7000),
    ],
    ids=lambda text: text[:20],
)
def test_only_whole_terms_are_blocked(text):
    assert RULES.without_blocked(fold(text)) is None


async def test_swearing_at_a_machine_still_gets_it_diagnosed(plant):
    report = await plant.say("technician", "this damn machine #A327 alarmed again")
    assert (report.intent, report.status) == ("equipment.diagnose", "done")


async def test_a_blocked_message_is_refused_and_starts_nothing(desk):
    await desk.set("{blocked: [笨蛋]}")
    report = await desk.say("ann", "quote 笨 蛋")
    assert (report.intent, report.status, report.calls) == (None, "refused", [])
    assert "不允许的用语" in words(report)


async def test_a_stop_counts_however_rudely_it_is_said(desk):
    await desk.say("ann", "phone 13800138000")
    assert (await desk.say("ann", "stop, fuck you")).status == "cancelled"


async def test_a_long_message_is_refused_whole(desk):
    await desk.set("{longest: 20}")
    report = await desk.say("ann", "quote" + "!" * 16)
    assert "21 characters" in words(report)
    assert not report.calls


async def test_a_flood_is_refused_once_in_all_of_a_persons_chats_until_the_wait_is_over(desk):
    await desk.set("{rate: {messages: 2, per: 1m}}")
    await desk.say("ann", "quote")
    await desk.say("ann", "quote", "floor")
    await desk.advance(20)
    assert "for the next 40 seconds" in words(await desk.say("ann", "quote"))
    again = await desk.say("ann", "quote")
    assert (again.status, again.messages) == ("refused", [])
    assert (await desk.say("lead", "quote")).status == "done"
    await desk.advance(40)
    assert (await desk.say("ann", "quote")).status == "done"


async def test_stop_and_clicks_pass_in_a_flood(desk):
    await desk.set("{rate: {messages: 1}}")
    await desk.say("ann", "phone 13800138000")
    assert (await desk.say("ann", "算了")).status == "cancelled"
    await desk.say("p1", "phone 13800138000")
    await desk.say("lead", "quote")
    assert (await desk.say("lead", "quote")).status == "refused"
    assert (await desk.click("lead", "confirm")).status == "done"


async def test_the_default_rate_holds_on_a_platform_and_not_for_a_script(desk):
    shown = []
    platform = LocalAdapter(lambda chat, message: shown.append(message.plain()))
    platform.platform, desk.others = "slack", [platform]
    await desk.restart()
    for _ in range(65):
        await platform.say("U1", "hello", Chat("slack", "D1", True))
        assert (await desk.say("ann", "hotline")).status == "done"
    assert len(shown) == 61
    assert "up to 60 of your messages" in shown[-1]


async def kept(desk):
    """The journal and the log, without the spaces that could hide a number."""
    journal = msgspec.json.encode(await desk.journal()).decode()
    await desk.restart()
    return (journal + (desk.state / "sayso.log").read_text()).replace(" ", "")


@pytest.mark.parametrize("typed", ["138 0013 8000", "2345 6789", "4111 1111 1111 1111"])
async def test_a_typed_detail_reaches_the_tool_and_the_card_and_nothing_that_is_kept(desk, typed):
    asked = await desk.say("ann", f"my phone is {typed}")
    typed = typed.replace(" ", "")
    assert [typed in card.text for card in cards(asked)] == [True, True]
    await desk.restart()
    done = await desk.click("lead", "confirm")
    assert (desk.folder / "saved.txt").read_text() == typed
    assert typed in words(done, "answer")
    assert "set the number to [" in words(done, "trace")
    assert typed not in await kept(desk)


async def test_a_typed_detail_is_not_in_an_error(desk):
    (desk.folder / "broken").touch()
    await desk.say("ann", "my phone is 2345 6789")
    await desk.click("lead", "confirm")
    everything = await kept(desk)
    assert everything.count("cannotsave[phone]") >= 2
    assert "23456789" not in everything


@pytest.mark.parametrize("teams", [True, False])
async def test_a_group_never_sees_a_typed_detail_while_the_approver_does(desk, teams):
    if not teams:
        await desk.change("sayso.yaml", "teams:\n  leads: {role: lead, chat: {local: leads}}", "")
        (desk.folder / "broken").touch()
    asked = await desk.say("ann", "phone 13800138000", "floor")
    done = await desk.click("lead", "confirm")
    assert "13800138000" in words(asked, "card", "dm:lead")
    assert "[phone]" in words(done, "answer" if teams else "ticket", "floor")
    assert "13800138000" not in words(asked, chat="floor") + words(done, chat="floor")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("{review: lead}", "There is no team `lead`"),
        ("{blocked: ['**']}", "is not a term"),
        ("{policy: {returns: {value: 7, unit: dyas, terms: [return]}}}", "`dyas` is not a unit"),
    ],
)
async def test_a_mistake_in_the_settings_is_reported(desk, written, said):
    with pytest.raises(Unsound, match=said):
        await desk.set(written)


async def test_the_settings_in_the_manual_work(desk):
    manual = (CHECKOUT / "docs/operating/gateway.md").read_text(encoding="utf-8")
    await desk.add("sayso.yaml", manual.split("```")[1].removeprefix("yaml").replace("compliance", "leads"))
    for disguised in ("s.c.u.m.b.a.g", "$cumb4g", "赌*博"):
        assert (await desk.say("ann", f"quote {disguised}")).status == "refused"
