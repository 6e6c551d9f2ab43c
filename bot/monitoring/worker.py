"""The stream that all replicas post their counts to."""

import msgspec

from sayso.bot.crash import Point
from sayso.bot.monitoring import history
from sayso.bot.turn import Turn

_DECODER = msgspec.json.Decoder(history.Counted)


async def work(turn: Turn) -> None:
    unread = await turn.unread()
    for item in unread:
        turn.consume(item)
    await history.file(turn, [_DECODER.decode(item.body) for item in unread])
    await turn.commit(Point.REST)
