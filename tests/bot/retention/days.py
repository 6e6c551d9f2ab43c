"""Time passing for a bot, and what its store then holds."""

import contextlib
from collections import Counter

from sayso.bot.audit.trail import Trail
from sayso.bot.retention import ledger, rounds
from sayso.bot.store.transfer import carrying, rows
from tests.harness import cards

DAY = 86400


async def refund(bot, order, *, by="lead"):
    (card,) = cards(await bot.say("clerk", f"refund {order}", chat="floor"))
    return await bot.click(by, "confirm", card.id)


async def jump(bot, seconds):
    """As a wrong clock does, and then a pass of retention as a server makes it."""
    bot.clock._frozen += seconds
    await rounds.ask(bot.services, rounds.Pass())
    await bot.advance()


async def held(bot):
    """How many there are of each kind of thing."""
    found = set()
    async with contextlib.aclosing(carrying.site_of(bot.state, bot.environment)) as site, site.copy() as (_, copied):
        async for row in copied:
            match row:
                case rows.Record():
                    found.add((f"record {row.key.partition('/')[0]}", row.key))
                case rows.Stream():
                    found.add((f"stream {row.stream.partition('/')[0]}", row.stream))
                case _:
                    found.add((type(row).__name__.lower(), repr(row)))
    return Counter(kind for kind, _ in found)


async def trail(bot, *more):
    store = bot.services.store
    whole = Trail(store, await ledger.read(store), [bot.services.archives, *more])
    assert not whole.gap()
    return [line.text async for line in whole.lines(both=True)]
