"""feedback: what a workspace's owner should write or mend next."""

import os
from collections import defaultdict

import msgspec
from msgspec import Struct
from rich.console import Console

from sayso.agents.parser.text import normalise
from sayso.bot import ratings
from sayso.bot.cli.launch import Setting
from sayso.bot.cli.screen import styled
from sayso.bot.store.opening import reading

_HEADINGS = {ratings.UNANSWERED: "Unanswered", "wrong": "Wrong", "more": "Needed more evidence", "helpful": "Helpful"}


class _Row(Struct):
    at: str
    feedback: str
    run: str
    asker: str
    by: str | None
    intent: str | None
    question: str | None
    """Like `intent`, None once the asker has been forgotten."""
    sources: list[str]


async def show(setting: Setting, days: int, as_json: bool) -> None:
    rows = []
    async with reading(setting.state, os.environ) as store:
        async for each in ratings.newest_first(store, setting.clock.now() - days * 86400):
            at, by = setting.workspace.moment(each.at).isoformat(timespec="seconds"), each.person or None
            answered = await ratings.recall(store, each.asker, each.run)
            about = (answered.intent, answered.question, answered.sources) if answered else (None, None, [])
            rows.append(_Row(at, each.feedback, each.run, each.asker, by, *about))
    if as_json:
        print(msgspec.json.encode(rows).decode(), file=setting.out)
    elif rows:
        _print(Console(file=setting.out, highlight=False, soft_wrap=True), rows)
    else:
        print(f"No unanswered question and no feedback in the last {days} days.", file=setting.out)


def _print(console: Console, rows: list[_Row]) -> None:
    """The same question counts once, and the most frequent comes first."""
    for kind in dict.fromkeys([*_HEADINGS, *(row.feedback for row in rows)]):
        alike: dict[str, list[_Row]] = defaultdict(list)
        for row in (row for row in rows if row.feedback == kind):
            alike[ratings.gist(row.question or "")].append(row)
        if alike:
            console.print(styled(f"{_HEADINGS.get(kind, kind)} ({sum(map(len, alike.values()))})", "bold"))
        for same in sorted(alike.values(), key=len, reverse=True):
            latest = same[0]
            console.print(styled(f"  {len(same):>3}×  {latest.at[:10]}  {normalise(latest.question or '(erased)')}"))
            for source in latest.sources:
                console.print(styled(f"{'':20}{source}", "dim"))
