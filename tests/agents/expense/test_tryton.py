"""examples/tryton, against a real Tryton."""

import signal

import pytest

from sayso.bot.driver import Line
from tests.harness import CHECKOUT, NOW, Bot, cards, jsonl, words
from tests.standins.tryton import tryton as real_tryton

pytestmark = pytest.mark.slow

EXAMPLE = CHECKOUT / "examples" / "tryton"
# By turn: sending the receipt, and approving it. Between two commits the store does not change, so one side of most is
# enough. Progress is committed only while a call is slow, and so more often on a busy machine: every third is taken.
KILLS = [
    *((0, point) for point in ("accept.after", "intent.after", "write.after")),
    *((1, f"{point}.{side}") for point in ("accept", "intent", "write", "rest") for side in ("before", "after")),
    *((1, point) for point in ("progress.after", "delivery.before")),
]
# The second and third writes after the click go to Tryton. Killed just before one, the bot cannot know if it was sent.
UNSENT = {2: ("book", []), 3: ("pay", ["posted"])}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with real_tryton(tmp_path_factory.mktemp("tryton")) as server:
        yield server


@pytest.fixture
def tryton(server, monkeypatch):
    server.reset()
    for name, value in server.variables.items():
        monkeypatch.setenv(name, value)
    return server


@pytest.fixture
async def bot(tryton, office):
    async with Bot(EXAMPLE, office.state) as bot:
        yield bot


def books(tryton):
    """The states of its invoices, and its payments."""
    payments = tryton.rows("account.payment", "state amount")
    invoices = sorted(each["state"] for each in tryton.rows("account.invoice", "state"))
    return invoices, [(each["state"], each["amount"]["decimal"]) for each in payments]


async def claim(bot, office, **fields):
    await bot.say("employee", "claim this", files=[office.xml(**fields)])
    return await bot.click("manager", "confirm")


async def test_a_claim_is_booked_and_paid_once_although_tryton_would_pay_it_twice(bot, office, tryton):
    invoice = office.xml()
    await bot.say("employee", "claim this", files=[invoice])
    assert (await bot.click("employee", "confirm")).status == "refused" and books(tryton) == ([], [])
    assert "yet to confirm" in words(await bot.click("manager", "confirm"))
    assert not cards(await bot.say("manager", "claim this", files=[invoice]))
    assert books(tryton) == (["posted"], [("approved", "58.00")])
    again = {"claim": "EX1001", "booking": "1", "amount": "58", "currency": "CNY", "account": "9900000000004417"}
    tryton.request("POST", "account.invoice/pay_claim", **again)
    assert len(books(tryton)[1]) == 2


async def test_only_the_result_in_tryton_marks_a_claim_paid_or_bounced(bot, office, tryton):
    await claim(bot, office)
    assert "With no result yet: 1" in words(await bot.say("controller", "update the payment results"))
    tryton.sql("UPDATE account_payment SET state = 'succeeded'")
    assert "EX1001 is paid" in words(await bot.advance(86400), chat="dm:employee")
    tryton.sql("UPDATE account_payment SET state = 'failed'")
    await bot.say("controller", "update the payment results")
    assert "EX1001 · Employee · CN¥58.00" in words(await bot.say("controller", "which payments bounced?"))


async def test_a_refused_payment_undoes_the_booking(bot, office, tryton):
    tryton.sql("UPDATE account_payment_journal SET active = 0")
    assert "nothing was paid" in words(await claim(bot, office))
    assert books(tryton) == (["cancelled"], [])


async def test_a_warning_is_never_acknowledged(bot, office, tryton):
    by_hand = {"claim": "EX1001", "employee": "employee", "currency": "CNY", "lines": [{"amount": "1"}]}
    tryton.request("POST", "account.invoice/book_claim", **by_hand)
    report = await claim(bot, office)
    assert report.status == "escalated" and "EX1001" in words(report, kind="ticket")
    assert books(tryton) == (["posted"], []) and tryton.sql("SELECT * FROM res_user_warning") == []


async def test_an_invoice_that_accounts_payable_has_entered_is_not_claimed(bot, office, tryton):
    number = "27312000000000077750"
    entered = {"claim": number, "employee": "manager", "currency": "CNY", "lines": [{"amount": "58"}]}
    tryton.request("POST", "account.invoice/book_claim", **entered)
    report = await bot.say("employee", "claim this", files=[office.xml(number=number)])
    assert report.status == "refused" and f"[{number}]" in words(report)


@pytest.mark.parametrize(("turn", "point"), KILLS)
async def test_a_kill_at_every_step_leaves_exactly_one_payment_or_an_exact_ticket(office, tryton, turn, point):
    script = [
        {"user": "employee", "text": "claim this", "files": [office.xml()]},
        {"user": "manager", "click": "confirm"},
    ]
    for nth in range(1, 40, 3 if point == "progress.after" else 1):
        tryton.reset()
        state = office.state / str(nth)
        state.mkdir(parents=True)
        if turn:
            async with Bot(EXAMPLE, state) as bot:
                await bot.driver.send(Line(**script[0]))
        options = ("--workspace", EXAMPLE, "--state", state, "--now", NOW)
        killed, _ = jsonl([script[turn]], *options, SAYSO_CRASH_AT=f"{point}:{nth}")
        if killed.returncode != -signal.SIGKILL:
            assert killed.returncode == 0 and (nth > 1 or point == "progress.after")
            return
        async with Bot(EXAMPLE, state) as bot:
            reports = [await bot.advance(), await bot.click("manager", "confirm")]
            reports += [await bot.advance(120) for _ in range(4)]
            tickets = "".join(words(each, kind="ticket") for each in reports)
            status = words(await bot.say("employee", "status of EX1001"), kind="answer")
        if unsent := UNSENT.get(nth) if turn and point in ("intent.after", "write.before") else None:
            assert books(tryton) == (unsent[1], []) and f"set out to {unsent[0]} claim EX1001" in tickets
        else:
            assert books(tryton) == (["posted"], [("approved", "58.00")]) and not tickets
            assert "sent to the bank" in status
    pytest.fail("the point was passed without end")
