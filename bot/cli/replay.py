"""test --replay: which recorded runs would go another way on the workspace as it is now."""

import os
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from sayso.bot.cli.launch import Setting
from sayso.bot.cli.rollout import change_lines, printable
from sayso.bot.rollouts import replay as player
from sayso.bot.rollouts import sandbox
from sayso.bot.rollouts.status import Change
from sayso.bot.rollouts.tape import Gap
from sayso.bot.roster import entries
from sayso.bot.runs.veiling import Veiling
from sayso.bot.store.opening import reading

_MOST_SHOWN = 30
_MOST_NAMED = 3


class _Run(Struct):
    """Or a message that started none."""

    run: str
    intent: str
    at: float
    message: str
    changes: list[Change] = []
    not_replayed: Gap | None = None
    lacking: str = ""


async def replay(setting: Setting, state: Path, only: str, days: int | None, as_json: bool) -> None:
    workspace, veiling, runs = setting.workspace, Veiling(setting.workspace), dict[object, _Run]()
    sandbox.disconnect(workspace)
    async with reading(state, os.environ) as store:
        await entries.follow_in(store, workspace)
        async for turn in player.everything(workspace, store, setting.clock.now() - days * 86400 if days else 0):
            for index, (id, intent) in enumerate(turn.runs.items() or [("", "")]):
                heard = veiling.request(turn.heard, intent) if intent else veiling.message(turn.heard)
                run = runs.setdefault(id or object(), _Run(id, intent, turn.at, heard))
                run.changes += [each for each in turn.changes if each.run == id or not (index or each.run in turn.runs)]
                if turn.gap and not run.not_replayed and not (turn.gap is Gap.PARTED and run.changes):
                    run.not_replayed, run.lacking = turn.gap, turn.lacking
    # A reminder or a stray click is of interest only if it would change.
    chosen = [each for each in runs.values() if each.run or each.message or each.changes]
    chosen = sorted((each for each in chosen if only.casefold() in each.intent.casefold()), key=lambda each: -each.at)
    changed = [each for each in chosen if each.changes]
    unplayed = [each for each in chosen if each.not_replayed and not each.changes]
    same = len(chosen) - len(changed) - len(unplayed)
    if as_json:
        report = {"unchanged": same, "changed": changed, "not_replayed": unplayed}
        print(msgspec.json.encode(report).decode(), file=setting.out)
    else:
        print("\n".join(_lines(setting, changed, unplayed, same)), file=setting.out)
    if changed:
        sys.exit(1)


def _lines(setting: Setting, changed: list[_Run], unplayed: list[_Run], same: int) -> Iterator[str]:
    for run in changed[:_MOST_SHOWN]:
        said = f'  "{printable(textwrap.shorten(run.message, 60, placeholder="..."))}"' if run.message else ""
        yield f"✗ {run.intent or 'no run'}  {setting.workspace.moment(run.at):%Y-%m-%d %H:%M}  {run.run}{said}"
        for change in run.changes:
            yield from change_lines(change)
        if run.not_replayed:
            yield f"  The rest was not replayed: {_why(run)}."
    if len(changed) > _MOST_SHOWN:
        counts = ", ".join(
            f"{count} of {name or 'no run'}" for name, count in Counter(each.intent for each in changed).most_common()
        )
        yield f"These are the latest {_MOST_SHOWN}. In all: {counts}. Choose with -k, or list all with --json."
    reasons: dict[str, list[_Run]] = {}
    for run in unplayed:
        reasons.setdefault(_why(run), []).append(run)
    for why, runs in reasons.items():
        named = ", ".join(f"{each.intent or 'no run'} {each.run}".strip() for each in runs[:_MOST_NAMED])
        yield f"? {len(runs)} not replayed, since {why}: {named}{', ...' * (len(runs) > _MOST_NAMED)}"
    yield f"{len(changed)} would change, {same} unchanged, {len(unplayed)} not replayed"


def _why(run: _Run) -> str:
    return f"{run.not_replayed} ({run.lacking})" if run.lacking else str(run.not_replayed)
