"""Failed checks, each grouped with its like until an admin marks it fixed. A group is a stream.

Handovers and reviewers' decisions are grouped from the journal, so only their marks are kept here.
"""

from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct

from sayso.bot import mail, switches
from sayso.bot.crash import Point
from sayso.bot.intake import prompts
from sayso.bot.services import Services
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Put, Reader
from sayso.bot.turn import Turn, encode
from sayso.bot.workspace.phrases import Phrases
from sayso.core.messages import Button, Chat, Kind
from sayso.tools.contract import digest
from sayso.tools.language.voice import Voice
from sayso.tools.reflection import Miss

_INDEX = "finding"
_MOST_SHOWN = 10


class Finding(Struct):
    subject: str
    miss: Miss
    """The latest."""
    run: str
    first: float
    last: float
    count: int


class Found(mail.Letter, frozen=True):
    """A check has failed."""

    subject: str
    miss: Miss
    run: str


class _Fixed(Struct, tag=True):
    pass


_MAIL = msgspec.json.Decoder(Found | mail.Press | _Fixed)


def id_of(subject: str, miss: Miss) -> str:
    return digest(subject, miss.measure, miss.culprits)


def report(turn: Turn, subject: str, miss: Miss, run: str) -> None:
    turn.post(f"finding/{id_of(subject, miss)}", Found(subject, miss, run))


async def mark_fixed(services: Services, id: str) -> None:
    await services.post(f"finding/{id}", _Fixed())


async def fixed_until(store: Reader, id: str) -> int:
    """Where the journal ended when it was last marked fixed. The clock may be frozen, or set back."""
    record = await store.get(f"finding/{id}/fixed")
    return int(record.body or 0) if record else 0


async def work(turn: Turn) -> None:
    services, now = turn.services, turn.services.clock.now()
    record = await services.store.get(turn.stream)
    finding = msgspec.json.decode(record.body, type=Finding) if record else None
    for item in await turn.unread():
        turn.consume(item)
        match _MAIL.decode(item.body):
            case Found(subject=subject, miss=miss, run=run):
                first, count = (finding.first, finding.count) if finding else (now, 0)
                finding = Finding(subject, miss, run, first, now, count + 1)
            case mail.Press(person=id, chat=chat):
                person = services.workspace.people.by_id(id)
                allowed = person.holds(switches.ADMIN)
                finding = None if allowed else finding
                turn.notify(
                    chat, person.language or services.workspace.language, "finding_fixed" if allowed else "not_yours"
                )
            case _Fixed():
                finding = None
                turn.pending.puts = [Put(f"{turn.stream}/fixed", (await services.store.head()).encode())]
            case _:
                raise AssertionError
    terms = ((_INDEX, f"{finding.count:012}"),) if finding else ()
    turn.pending.puts.append(Put(turn.stream, encode(finding) if finding else None, terms=terms))
    await turn.commit(Point.REST)


async def most_frequent(store: Reader) -> AsyncIterator[Finding]:
    async for record in scan_all(store, _INDEX, reverse=True):
        yield msgspec.json.decode(record.body, type=Finding)


def mend_of(miss: Miss, phrases: Phrases, voice: Voice) -> str:
    return miss.mend or phrases[f"mend_{miss.kind}"].text({}, voice)


async def show(turn: Turn, chat: Chat, language: str) -> None:
    """The most frequent, each with a button that marks it fixed."""
    services, voice = turn.services, turn.services.voice(language)
    phrases = services.workspace.phrases
    records = await services.store.scan(_INDEX, limit=_MOST_SHOWN, reverse=True)
    if not records:
        turn.notify(chat, language, "no_findings")
    for record in records:
        finding = msgspec.json.decode(record.body, type=Finding)
        values = msgspec.to_builtins(finding.miss) | {"subject": finding.subject, "count": finding.count}
        values |= {
            "first": services.moment(finding.first).isoformat(),
            "last": services.moment(finding.last).isoformat(),
        }
        values["mend"] = mend_of(finding.miss, phrases, voice)
        button = Button("fixed", phrases["button_fixed"].text({}, voice))
        message = phrases["finding"].message(turn.new_id(), Kind.ANSWER, values, voice, (button,))
        turn.pending.puts.append(prompts.put(chat, message, record.key, record.key))
        turn.send(chat, message)
