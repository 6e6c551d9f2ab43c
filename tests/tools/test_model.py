"""The client of a language model, against a stand-in that misbehaves and against a real server."""

import asyncio
import time

import pytest

from sayso.bot.clock import MovableClock
from sayso.tools.calls import Code, Failed, Ok, Prompt
from sayso.tools.health import Tally
from sayso.tools.model import Model, ModelSpec
from sayso.tools.secrets import Secrets
from tests.standins.api import Api, break_off, hang_up, reply, stall
from tests.standins.llama import llama
from tests.standins.model import KEY, Endpoint, after, says, streams
from tests.waiting import until

CITY = {
    "type": "object",
    "properties": {"city": {"type": "string", "enum": ["Berlin", "Paris", "Rome"]}},
    "required": ["city"],
    "additionalProperties": False,
}
PARIS = {"city": "Paris"}


@pytest.fixture
async def endpoint():
    async with Endpoint() as endpoint:
        endpoint.answers(says(PARIS))
        yield endpoint


@pytest.fixture
def clock():
    return MovableClock(1_800_000_000)


@pytest.fixture
async def connect(clock):
    models = []

    def connect(environment, **settings):
        assert environment["OPENAI_BASE_URL"].startswith("http://127.0.0.1:")
        models.append(model := Model(ModelSpec(name="tiny", **settings), environment, Secrets(environment)))
        tally = Tally()
        return lambda text="What is the capital of France?": model.ask([Prompt("user", text)], CITY, clock, tally)

    yield connect
    for model in models:
        await model.close()


async def test_it_asks_under_the_schema_with_a_cap_on_tokens(endpoint, connect):
    assert await connect(endpoint.environment, max_tokens=40)() == Ok(PARIS)
    body = endpoint.seen[0].json
    assert (body["model"], body["max_completion_tokens"]) == ("tiny", 40) and "temperature" not in body
    assert body["response_format"]["json_schema"]["schema"] == CITY


async def test_it_uses_the_environment_that_it_was_given(endpoint, connect, monkeypatch):
    async with Api() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-of-the-process")
        assert await connect(endpoint.environment)() == Ok(PARIS)
        assert not other.seen


async def test_it_sends_no_secret_and_no_personal_number(endpoint, connect):
    ask = connect(endpoint.environment | {"DB_PASSWORD": "pw-13912345678-tail"})
    await ask(f"{KEY} pw-13912345678-tail, phone 13812345678, card 4111 1111 1111 1111, li@example.com, in France")
    assert endpoint.seen[0].json["messages"][0]["content"] == "*** ***, phone [phone], card [card], [email], in France"


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (hang_up, Code.UNREACHABLE),
        (break_off, Code.ERROR),
        *((reply({"error": {"message": "EVIL"}}, status), Code.ERROR) for status in (400, 401, 429, 500)),
        (reply(b"<html>EVIL</html>"), Code.BAD_OUTPUT),
        (reply(b"\xff\xfe"), Code.BAD_OUTPUT),
        (reply({"choices": []}), Code.BAD_OUTPUT),
        (says(None, refusal="EVIL"), Code.BAD_OUTPUT),
        (says("EVIL"), Code.BAD_OUTPUT),
        (says('{"city": "Par'), Code.BAD_OUTPUT),
        (says("[" * 100_000), Code.BAD_OUTPUT),
        (says({"city": "EVIL"}), Code.BAD_OUTPUT),
        (says(PARIS | {"EVIL": 1}), Code.BAD_OUTPUT),
        (says('{"city": "Paris"}' + " " * 300_000), Code.BAD_OUTPUT),
        (streams(b" " * 50_000, 0.01), Code.BAD_OUTPUT),
        (streams(b" " * 50_000, 0.01, status=500), Code.ERROR),
    ],
)
async def test_a_bad_reply_is_one_failed_attempt_that_repeats_none_of_it(endpoint, connect, answer, code):
    endpoint.answers(answer)
    outcome = await connect(endpoint.environment)()
    assert isinstance(outcome, Failed) and outcome.code is code
    assert "EVIL" not in outcome.detail and len(endpoint.seen) == 1


async def test_a_redirect_is_not_followed(endpoint, connect):
    async with Api() as other:
        endpoint.answers(reply(status=307, location=other.url))
        assert await connect(endpoint.environment)() == Failed(Code.ERROR, "HTTP 307")
        assert not other.seen


@pytest.mark.parametrize("answer", [stall, streams(b" ", 0.02)])
async def test_the_timeout_is_for_the_whole_call(endpoint, connect, answer):
    ask = connect(endpoint.environment, timeout="200ms")
    await ask()
    endpoint.answers(answer)
    began = time.monotonic()
    assert await ask() == Failed(Code.TIMEOUT)
    assert time.monotonic() - began < 5


async def test_calls_that_a_standstill_of_this_process_cuts_off_leave_the_breaker_closed(endpoint, connect):
    ask = connect(endpoint.environment, timeout="1s")
    await ask()
    endpoint.answers(stall)
    calls = asyncio.gather(*(ask() for _ in range(4)))
    await until(lambda: len(endpoint.seen) == 5)
    asyncio.get_running_loop().call_soon(time.sleep, 1.1)
    assert await calls == [Failed(Code.TIMEOUT)] * 4
    endpoint.answers(says(PARIS))
    assert await ask() == Ok(PARIS)


async def test_a_failing_model_is_left_alone_for_a_while(endpoint, connect, clock):
    endpoint.answers(*[says("nonsense")] * 5, says(PARIS))
    ask = connect(endpoint.environment)
    assert [(await ask()).code for _ in range(6)] == [Code.BAD_OUTPUT] * 5 + [Code.CIRCUIT_OPEN]
    clock.advance_to(clock.now() + 31)
    assert await ask() == Ok(PARIS)


@pytest.mark.parametrize("budget", [{"calls": 2}, {"tokens": 2100}])
async def test_a_spent_budget_stops_calls_until_the_next_day(endpoint, connect, clock, budget):
    endpoint.answers(says(PARIS, tokens=1000))
    ask = connect(endpoint.environment, budget=budget)
    assert [type(await ask()) for _ in range(3)] == [Ok, Ok, Failed] and len(endpoint.seen) == 2
    clock.advance_to(clock.now() + 86400)
    assert await ask() == Ok(PARIS)


@pytest.mark.parametrize("tokens", [0, -10_000, 400])
async def test_calls_made_together_or_not_counted_by_the_server_cannot_overspend(endpoint, connect, tokens):
    endpoint.answers(after(0.05, says(PARIS, tokens)))
    ask = connect(endpoint.environment, budget={"tokens": 1000})
    await asyncio.gather(*(ask() for _ in range(6)))
    await ask()
    assert len(endpoint.seen) == 2


@pytest.mark.slow
async def test_a_real_server_keeps_to_the_schema_the_cap_and_the_key(connect):
    with llama(KEY) as url:
        environment = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": KEY}
        assert await connect(environment, timeout="60s", temperature=0)() == Ok(PARIS)
        cut_short = await connect(environment, timeout="60s", max_tokens=2)()
        assert isinstance(cut_short, Failed) and cut_short.code is Code.BAD_OUTPUT
        assert await connect(environment | {"OPENAI_API_KEY": "sk-wrong"})() == Failed(Code.ERROR, "HTTP 401")
