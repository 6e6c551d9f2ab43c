"""Calls tools. From the outside in: fall back, cache, retry, admit, keep the time limit, check, reflect."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable

import msgspec
from msgspec import Struct

from sayso.core.clock import Clock
from sayso.core.json import Json, JsonObject
from sayso.tools import bulk, renaming, schema
from sayso.tools.calls import Code, Context, Extent, Failed, Ok, Outcome, Partial, Patchy, ToolError, Unknown
from sayso.tools.contract import Tool
from sayso.tools.health import Health, Tally
from sayso.tools.language.voice import Voice
from sayso.tools.reflection import Miss
from sayso.tools.secrets import Secrets
from sayso.tools.spec import Then
from sayso.tools.watchdog import Watchdog

# A pause up to this long is slept through. A longer one is the caller's to wait out, on a timer.
LONGEST_SLEEP = 1.0
_FIRST_PAUSE = 0.1
_LONGEST_DETAIL = 300
_MOST_CACHED = 1000


class Attempt(Struct):
    tool: Tool
    outcome: Outcome
    seconds: float = 0
    misses: list[Miss] = []
    cached: bool = False


class Executor:
    def __init__(self, secrets: Secrets, clock: Clock, *, discreet: bool = True) -> None:
        """Unless `discreet`, the errors of tools with personal fields keep their text, for an operator's terminal."""
        self._secrets = secrets
        self._discreet = discreet
        self._clock = clock
        self._watchdog = Watchdog()
        self.tally = Tally()
        """It may be replaced before the first call, by one that other processes share."""
        self._health: dict[str, Health] = {}
        self._cache: OrderedDict[tuple[str, bytes], tuple[float, object, Ok]] = OrderedDict()

    def health(self, tool: Tool) -> Health:
        key = tool.fingerprint
        return self._health.get(key) or self._health.setdefault(key, Health(self.tally, tool.name, key, tool.spec.rate))

    def refusal(self, tool: Tool, args: JsonObject) -> Failed | None:
        """Why the call cannot be made at all."""
        if tool.binding is None:
            return Failed(Code.NOT_CONNECTED, f"{tool.name} has no `function` or `connector`")
        if violation := schema.violation(tool.input, args):
            return Failed(Code.BAD_INPUT, violation)
        lack = isinstance(tool.binding, Patchy) and tool.binding.lacks(args)
        return Failed(Code.NOT_CONNECTED, lack) if lack else None

    async def read(self, tool: Tool, args: JsonObject, context: Context, fresh: bool = False) -> list[Attempt]:
        """Every attempt that was made. The last one's outcome is the read's, and is never Unknown."""
        assert not tool.writes
        if tool.spec.cache and not fresh and (hit := self._cached(tool, args)):
            return [Attempt(tool, hit, cached=True)]
        latest_write = self.tally.latest_write()
        attempts = [await self._attempt(tool, args, context)]
        while isinstance(outcome := attempts[-1].outcome, Failed):
            reaction = tool.reaction(outcome.code)
            if len(attempts) > reaction.retries:
                if reaction.then is Then.FALLBACK and tool.fallback:
                    attempts += await self.read(tool.fallback, args, context, fresh)
                return attempts
            if (outcome.retry_after or 0) > LONGEST_SLEEP:
                return attempts
            await asyncio.sleep(outcome.retry_after or min(_FIRST_PAUSE * 2 ** (len(attempts) - 1), LONGEST_SLEEP))
            attempts.append(await self._attempt(tool, args, context, outcome.retry_after or 0))
        if tool.spec.cache and isinstance(outcome, Ok) and outcome.extent is not Extent.PARTIAL:
            self._cache[tool.fingerprint, msgspec.json.encode(args)] = (self._clock.now(), latest_write, outcome)
            if len(self._cache) > _MOST_CACHED:
                self._cache.popitem(last=False)
        return attempts

    async def write(
        self, tool: Tool, args: JsonObject, context: Context, too_late: Callable[[], bool] | None = None
    ) -> Attempt:
        """One attempt, and never another. `too_late` is asked last of all before it."""
        attempt = await self._attempt(tool, args, context, too_late=too_late)
        self.tally.note_write()
        if isinstance(attempt.outcome, Failed) and not attempt.outcome.code.proves_no_effect:
            attempt.outcome = Unknown(attempt.outcome.code, attempt.outcome.detail)
        return attempt

    def _cached(self, tool: Tool, args: JsonObject) -> Ok | None:
        at, write, outcome = self._cache.get((tool.fingerprint, msgspec.json.encode(args)), (0, None, None))
        fresh = 0 <= self._clock.now() - at < (tool.spec.cache or 0)
        return outcome if fresh and write == self.tally.latest_write() else None

    async def _attempt(
        self,
        tool: Tool,
        args: JsonObject,
        context: Context,
        slept: float = 0,
        too_late: Callable[[], bool] | None = None,
    ) -> Attempt:
        health, now = self.health(tool), self._clock.now()
        # A frozen clock does not show a sleep, which would otherwise never end a hold.
        if refusal := self.refusal(tool, args) or await health.admit(
            max(now, context.now.timestamp() + slept) if slept else now
        ):
            return Attempt(tool, refusal)
        if too_late and too_late():
            return Attempt(tool, Failed(Code.TOO_LATE))
        assert tool.binding
        began = time.perf_counter()
        outcome: Ok | Failed
        try:
            outcome = _checked(tool, await self._watchdog.limit(tool.spec.timeout, tool.binding(args, context)))
        except Exception as error:
            outcome = self._failure(tool, error)
        attempt = Attempt(tool, outcome, time.perf_counter() - began)
        if type(outcome) is Failed and not outcome.retry_after and self._watchdog.excuses(tool.name, attempt.seconds):
            return attempt
        if tool.spec.reflect and isinstance(outcome, Ok):
            assert context.now.tzinfo
            voice = Voice("en", self._clock.now(), context.now.tzinfo)
            attempt.misses = tool.reflection.misses(
                {"input": args, "output": outcome.output}, voice, trusted=health.proven
            )
            if attempt.misses:
                outcome = Failed(Code.CHECK_FAILED)
                # A write has happened, whatever is wrong with its reply.
                attempt.outcome = attempt.outcome if tool.writes else outcome
        await health.note(outcome, now + attempt.seconds if attempt.seconds > LONGEST_SLEEP else now)
        return attempt

    def _failure(self, tool: Tool, error: Exception) -> Failed:
        # An error's text may quote the values that the tool was handling.
        text = "" if tool.personal and self._discreet else self._secrets.scrub(str(error))[:_LONGEST_DETAIL]
        if isinstance(error, ToolError):
            return Failed(error.code, text, error.retry_after)
        if isinstance(error, TimeoutError):
            return Failed(Code.TIMEOUT, text or f"no reply in {tool.spec.timeout:g} s")
        return Failed(Code.ERROR, ": ".join(filter(None, (type(error).__name__, text))))


def _checked(tool: Tool, reply: Json | Partial) -> Ok | Failed:
    partial = type(reply) is Partial
    output: Json = reply.output if partial else reply
    bulk.check(output)
    if tool.spec.rename:
        output = renaming.rename(output, tool.spec.rename)
    if violation := schema.violation(tool.output, output):
        return Failed(Code.BAD_OUTPUT, violation)
    if partial:
        return Ok(output, Extent.PARTIAL)
    empty = not (output and any(map(output.get, tool.lists))) if tool.lists else output in (None, [])
    return Ok(output, Extent.EMPTY if empty and not tool.writes else Extent.WHOLE)
