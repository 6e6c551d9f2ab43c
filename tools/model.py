"""A language model behind any OpenAI-compatible endpoint: messages and a schema in, checked JSON or a failure out.

Needs the `model` extra.
"""

import asyncio
import contextlib
import time
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta, Struct
from pydantic import Field

from sayso.core.clock import Clock
from sayso.core.json import JsonObject
from sayso.core.network import Network, NetworkError
from sayso.tools import schema
from sayso.tools.calls import Code, Failed, Ok, Prompt, ToolError
from sayso.tools.files.source import Seconds, Source, Spec
from sayso.tools.health import Health, Tally
from sayso.tools.masking import mask
from sayso.tools.secrets import Secrets
from sayso.tools.watchdog import Watchdog

if TYPE_CHECKING:
    from httpx2 import Response
    from openai import AsyncOpenAI

_KEY, _URL = "OPENAI_API_KEY", "OPENAI_BASE_URL"
_DEFAULT_URL = "https://api.openai.com/v1"
_LONGEST_TIMEOUT = 60
_LARGEST_REPLY = 256 * 1024
# Errs on the high side for English, and is about right for Chinese.
_BYTES_A_TOKEN = 3
_CALLS, _TOKENS = "model/calls", "model/tokens"
_SPENT = Failed(Code.RATE_LIMITED, "today's budget is spent")


class BudgetSpec(Spec):
    """For a day, in UTC."""

    calls: int = Field(default=2000, ge=1, strict=True)
    """The most calls."""
    tokens: int = Field(default=2_000_000, ge=1, strict=True)
    """The most tokens."""


class ModelSpec(Spec):
    name: str = Field(min_length=1)
    """As the endpoint calls it."""
    timeout: Seconds = 5
    """For the whole call, at most 60s."""
    max_tokens: int = Field(default=300, ge=1, strict=True)
    """Of a reply."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """Not sent unless it is set, since reasoning models refuse it."""
    budget: BudgetSpec = BudgetSpec()
    """For a day, in UTC."""


class _Message(Struct):
    content: str


class _Choice(Struct):
    message: _Message


class _Usage(Struct):
    total_tokens: int = 0


class _Completion(Struct):
    """The SDK's own types accept anything, so the reply is read with these."""

    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None


def check(spec: ModelSpec, source: Source, environment: Mapping[str, str]) -> None:
    if find_spec("openai") is None:
        source.report("The OpenAI library is missing.", "Install the extra: pip install 'sayso[model]'")
    if spec.timeout > _LONGEST_TIMEOUT:
        source["timeout"].report("A conversation would be held up for too long.", f"Use {_LONGEST_TIMEOUT}s or less.")
    if not (url := environment.get(_URL)) and not environment.get(_KEY):
        source.report(f"The environment variable {_KEY} is not set.", f"Set it, or {_URL} for a server of your own.")
    elif url and not url.startswith(("http://", "https://")):
        source.report(f"{_URL} is not a web address.", "Write it like http://127.0.0.1:8080/v1.")


class Model:
    def __init__(self, spec: ModelSpec, environment: Mapping[str, str], secrets: Secrets) -> None:
        self._spec = spec
        self._secrets = secrets
        # Given nothing, the SDK would look in this process's environment, and refuse a server that needs no key.
        self._url = environment.get(_URL) or _DEFAULT_URL
        self._key = environment.get(_KEY) or "none"
        self._network = Network.of(environment)
        self._client: asyncio.Future[AsyncOpenAI] | None = None
        self._watchdog = Watchdog()

    async def ask(self, prompts: Sequence[Prompt], wanted: JsonObject, clock: Clock, tally: Tally) -> Ok | Failed:
        """One attempt, without secrets or personal numbers. A failure's detail holds nothing that the server wrote.

        The tally has the breaker and the budget, so that they outlast a reload and hold for all replicas.
        """
        # Secrets go first: one that had been masked in part would no longer be recognised.
        prompts = [Prompt(each.role, mask(self._secrets.scrub(each.content))) for each in prompts]
        now, budget, health = clock.now(), self._spec.budget, Health(tally, f"model/{self._spec.name}")
        day = int(now // 86400)
        estimate = len(msgspec.json.encode([prompts, wanted])) // _BYTES_A_TOKEN + self._spec.max_tokens
        # Counted beforehand, so that calls made together cannot overspend, and one that is cut short is paid for.
        calls, tokens = await tally.spend(_CALLS, day, 1), await tally.spend(_TOKENS, day, estimate)
        if refusal := _SPENT if calls > budget.calls or tokens > budget.tokens else await health.admit(now):
            await tally.spend(_CALLS, day, -1)
            await tally.spend(_TOKENS, day, -estimate)
            return refusal
        began = time.monotonic()
        outcome: Ok | Failed
        try:
            completion = msgspec.json.decode(await self._send(prompts, wanted), type=_Completion)
            if completion.usage and completion.usage.total_tokens > 0:
                await tally.spend(_TOKENS, day, min(completion.usage.total_tokens, budget.tokens) - estimate)
            reply = msgspec.json.decode(completion.choices[0].message.content)
            fits = schema.validator(wanted).is_valid(reply)
            outcome = Ok(reply) if fits else Failed(Code.BAD_OUTPUT, "the reply breaks the schema")
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            outcome = Failed(Code.BAD_OUTPUT, "the reply is not a completion that holds JSON")
        except TimeoutError:
            outcome = Failed(Code.TIMEOUT)
        except ToolError as error:
            outcome = Failed(error.code, str(error))
        except NetworkError as error:
            outcome = Failed(Code.UNREACHABLE, str(error).rstrip("."))
        except Exception as error:  # Once a body is being read, the SDK lets its transport's own errors through.
            outcome = Failed(Code.ERROR, type(error).__name__)
        if type(outcome) is Ok or not self._watchdog.excuses(self._spec.name, time.monotonic() - began):
            await health.note(outcome, clock.now())
        return outcome

    async def _send(self, prompts: Sequence[Prompt], wanted: JsonObject) -> bytes:
        if self._client is None:
            self._client = asyncio.ensure_future(asyncio.to_thread(self._connect))
        client = await asyncio.shield(self._client)
        # The SDK's timeout is for each read, so a server that drips would never meet it.
        return await self._watchdog.limit(self._spec.timeout, self._exchange(client, prompts, wanted))

    async def _exchange(self, client: "AsyncOpenAI", prompts: Sequence[Prompt], wanted: JsonObject) -> bytes:
        import openai

        from sayso.tools import sdk_http

        spec, body = self._spec, b""
        request = client.chat.completions.with_streaming_response.create(
            model=spec.name,
            messages=msgspec.to_builtins(prompts),
            response_format={"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": wanted}},
            max_completion_tokens=spec.max_tokens,
            temperature=openai.omit if spec.temperature is None else spec.temperature,
        )
        try:
            async with request as response:
                async for part in response.iter_bytes():
                    if len(body := body + part) > _LARGEST_REPLY:
                        raise ToolError(Code.BAD_OUTPUT, "the reply is too large")
        except openai.APIStatusError as error:
            raise ToolError(Code.ERROR, f"HTTP {error.status_code}") from None
        except openai.APIConnectionError as error:
            raise ToolError(Code.UNREACHABLE, sdk_http.cause(error, self._network, self._url) or "") from None
        return body

    def _connect(self) -> "AsyncOpenAI":
        """The import takes about a second, so this runs off the event loop, at the first call."""
        import openai

        from sayso.tools import sdk_http

        way = sdk_http.options(self._network, self._url)
        # A redirect would carry the message to a server that nobody named.
        http = openai.DefaultAsyncHttpxClient(
            follow_redirects=False, event_hooks={"response": [_drop_error_body]}, **way
        )
        return openai.AsyncOpenAI(api_key=self._key, base_url=self._url, timeout=None, max_retries=0, http_client=http)

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with contextlib.suppress(Exception):  # One that could not be made has been reported at each call.
                await (await client).close()


async def _drop_error_body(response: "Response") -> None:
    """The SDK would read all of it, however long."""
    if not response.is_success:
        await response.aclose()
