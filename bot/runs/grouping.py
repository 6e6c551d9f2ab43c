"""What goes wrong again and again: failed checks, handovers, and what reviewers and approvers decided against."""

import asyncio
import sqlite3
from collections.abc import Mapping
from typing import TypeAlias

from sayso.bot.monitoring import findings as checks
from sayso.bot.runs import index
from sayso.bot.runs.shapes import Finding
from sayso.bot.runs.sources import Sources
from sayso.bot.workspace.phrases import bundled
from sayso.tools.contract import digest
from sayso.tools.language.voice import Voice

_MOST_RUNS = 5
_Kind: TypeAlias = tuple[str, str, str]
"""A source, a subject and a cause."""


async def findings(sources: Sources, since: float = 0) -> list[Finding]:
    """The most frequent first. Each is counted from when it was last marked fixed."""
    await index.catch_up(sources)
    workspace, language = sources.workspace, sources.language
    voice = Voice(language, sources.now, workspace.zone)
    kinds = await index.ask(sources, _kinds, since)
    marks = await asyncio.gather(*(checks.fixed_until(sources.store, digest(*kind)) for kind in kinds))
    found = await index.ask(sources, _troubles, since, dict(zip(kinds, marks, strict=True)))
    for each in found:
        keys = (f"cause_{each.cause}", f"reason_{each.cause}", each.cause)
        each.text = next((workspace.words(key, language) for key in keys if key in bundled()), each.cause)
    async for check in checks.most_frequent(sources.store):
        if check.last >= since:
            miss = check.miss
            values = {"score": round(100 * miss.score), "needed": round(100 * miss.threshold)}
            text = f"{workspace.phrases[f'trace_{miss.measure}'].text(values, voice)}: {', '.join(miss.culprits)}"
            times = (check.count, check.first, check.last)
            mend = checks.mend_of(miss, workspace.phrases, voice)
            id = checks.id_of(check.subject, miss)
            found.append(Finding(id, "reflection", check.subject, miss.measure, text, *times, [check.run], mend))
    return sorted(found, key=lambda each: (each.count, each.last), reverse=True)


def _kinds(db: sqlite3.Connection, since: float) -> list[_Kind]:
    return db.execute("SELECT DISTINCT source, subject, cause FROM troubles WHERE at >= ?", (since,)).fetchall()


def _troubles(db: sqlite3.Connection, since: float, fixed: Mapping[_Kind, int]) -> list[Finding]:
    groups: dict[_Kind, Finding] = {}
    rows = db.execute("SELECT * FROM troubles WHERE at >= ? ORDER BY rowid DESC", (since,))
    for at, run, position, source, subject, cause in rows:
        if position <= fixed.get(kind := (source, subject, cause), 0):
            continue
        if not (group := groups.get(kind)):
            group = groups[kind] = Finding(digest(*kind), source, subject, cause or "flow", "", 0, at, at, [])
        group.count, group.first = group.count + 1, at
        if len(group.runs) < _MOST_RUNS and run not in group.runs:
            group.runs.append(run)
    return list(groups.values())
