"""Messages that were not understood, got no answer, or got a bad one. Their words are read from the vault."""

import asyncio
import hashlib
import sqlite3
from collections.abc import AsyncIterator

from sayso.agents.parser import examples
from sayso.bot import ratings
from sayso.bot.runs import index
from sayso.bot.runs.shapes import Question
from sayso.bot.runs.sources import Sources
from sayso.bot.tickets import briefing

MISUNDERSTOOD = "misunderstood"
MOST_READ = 5000
"""Of the latest misunderstood messages, and as many again of the others."""
_LONGEST = 1000
_PRAISE = ("helpful", briefing.GOOD)


async def questions(sources: Sources, since: float = 0) -> list[Question]:
    """The most frequent first. What has been erased is left out."""
    workspace, groups = sources.workspace, dict[str, Question]()
    written = examples.written(workspace.agents.values(), workspace.folder)
    taught = {ratings.gist(example): intent for intent, some in written.items() for example in some}
    async for each in _newest_first(sources, since):
        gist = ratings.gist(each.text)
        each.id = hashlib.sha256(f"{each.kind} {gist}".encode()).hexdigest()[:8]
        each.taught = taught.get(gist, "")
        if (group := groups.setdefault(each.id, each)) is not each:
            group.count += 1
            group.people += [person for person in each.people if person not in group.people]
    return sorted(groups.values(), key=lambda each: (each.count, each.last), reverse=True)


async def _newest_first(sources: Sources, since: float) -> AsyncIterator[Question]:
    await index.catch_up(sources)
    misread = await index.ask(sources, _misread, since)
    texts = await asyncio.gather(*(sources.words(person, message) for _, person, message, _ in misread))
    for (at, person, _, intents), text in zip(misread, texts, strict=True):
        if text:
            yield Question(
                "", MISUNDERSTOOD, sources.veiling.message(text)[:_LONGEST], 1, at, [person], intents.split()
            )
    rated = []
    async for rating in ratings.newest_first(sources.store, since):
        if rating.feedback not in _PRAISE:
            rated.append(rating)
        if len(rated) == MOST_READ:
            break
    answers = await asyncio.gather(*(ratings.recall(sources.store, each.asker, each.run) for each in rated))
    for rating, answered in zip(rated, answers, strict=True):
        if answered and answered.question:
            text = sources.veiling.request(answered.question, answered.intent)[:_LONGEST]
            run = rating.run.partition("-")[0]
            yield Question("", rating.feedback, text, 1, rating.at, [rating.asker], [answered.intent], run)


def _misread(db: sqlite3.Connection, since: float) -> list[tuple[float, str, str, str]]:
    sql = "SELECT at, person, message, intents FROM misread WHERE at >= ? ORDER BY rowid DESC LIMIT ?"
    return db.execute(sql, (since, MOST_READ)).fetchall()
