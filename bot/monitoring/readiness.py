"""Whether this process can do its work: it can write to the store, and each channel hears and speaks."""

import asyncio
import time

from sayso.bot import mail
from sayso.bot.intake.host import BotHost
from sayso.bot.monitoring.history import STREAM
from sayso.bot.services import Services
from sayso.bot.store.port import Post, StoreError
from sayso.bot.turn import encode
from sayso.core.adapter import AdapterError, Pulsing, RetryLater, Undeliverable

PULSE_SECONDS = 30.0
_MISSES_TO_BE_DOWN = 3
_STORE_SECONDS = 2
_WRITE_SECONDS = 10


async def _store_works(services: Services) -> bool:
    """A full disk can still be read, so this writes. Probes share an id, and only one in a while reaches the disk."""
    probe = Post(STREAM, f"probe/{time.time() // _WRITE_SECONDS:.0f}", encode(mail.Tick()))
    try:
        await asyncio.wait_for(asyncio.shield(services.store.accept(probe, services.clock.now())), _STORE_SECONDS)
    except (StoreError, TimeoutError):
        return False
    return True


async def down(services: Services, *, channels: bool = True) -> list[str]:
    return [*([] if await _store_works(services) else ["store"]), *(services.troubles if channels else ())]


async def take_pulses(services: Services) -> None:
    """For ever. A webhook with a revoked token, or with no way out, would otherwise look like a quiet day."""
    adapters = [(name, each) for name, each in services.adapters.items() if isinstance(each, Pulsing)]
    await asyncio.gather(*(_take_pulse(BotHost(services, name), each) for name, each in adapters))


async def _take_pulse(host: BotHost, adapter: Pulsing) -> None:
    misses = 0
    while True:
        await asyncio.sleep(PULSE_SECONDS / (6 if misses else 1))
        try:
            await adapter.pulse()
        except (AdapterError, RetryLater, Undeliverable) as error:
            misses += 1
            if misses >= _MISSES_TO_BE_DOWN:
                host.health("api", str(error))
        else:
            misses = 0
            host.health("api", None)
