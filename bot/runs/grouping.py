"""What goes wrong again and again: failed checks, handovers, and what reviewers and approvers decided against."""

import sqlite3

from sayso.bot import findings as checks
from sayso.bot.runs import index
from sayso.bot.runs.shapes import Finding
from sayso.bot.runs.sources import Sources
from sayso.bot.workspace.phrases import bundled
from sayso.tools.language.voice import Voice

_MOST_RUNS = 5


async def findings(sources: Sources, since: float = 0, language: str = "en") -> list[Finding]:
    """The most frequent first. A failed check is counted from its first time until an admin marks it fixed."""
    await index.catch_up(sources)
    workspace, voice = sources.workspace, Voice(language, sources.now, sources.workspace.zone)
    found = await index.ask(sources, _troubles, since)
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
            found.append(Finding("reflection", check.subject, miss.measure, text, *times, [check.run], mend))
    return sorted(found, key=lambda each: (each.count, each.last), reverse=True)


def _troubles(db: sqlite3.Connection, since: float) -> list[Finding]:
    groups: dict[tuple[str, str, str], Finding] = {}
    rows = db.execute(
        "SELECT at, run, source, subject, cause FROM troubles WHERE at >= ? ORDER BY rowid DESC", (since,)
    )
    for at, run, source, subject, cause in rows:
        if not (group := groups.get((source, subject, cause))):
            group = groups[source, subject, cause] = Finding(source, subject, cause or "flow", "", 0, at, at, [])
        group.count, group.first = group.count + 1, at
        if len(group.runs) < _MOST_RUNS and run not in group.runs:
            group.runs.append(run)
    return list(groups.values())
