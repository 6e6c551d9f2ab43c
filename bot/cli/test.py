"""test: plays a workspace's conversation tests, and the invariants."""

import functools
import os
import sys
from collections.abc import Awaitable, Callable

from sayso.bot.cli.launch import Setting, describe, fail
from sayso.bot.testing import scripts
from sayso.bot.testing.invariants import Audit
from sayso.bot.understanding import Unreadable
from sayso.bot.workspace.loading import Unsound
from sayso.tools.files.problems import Problems

_SAME_TRACE = "repeats give the same trace"


async def test(setting: Setting, only: str, repeats: int | None) -> None:
    folder, problems, now = setting.workspace.folder, Problems(), setting.clock.now()
    tests: dict[str, Callable[[], Awaitable[None]]] = {
        script.name: functools.partial(scripts.play, script, folder, os.environ, now)
        for script in scripts.find(folder, problems)
    }
    if problems.found:
        raise Unsound(problems)
    audit = Audit(setting.workspace, now, problems)
    tests["each tool's malformed reply gives a friendly message"] = audit.malformed_replies_are_handled
    if audit.openings:
        tests["a slot that was given is not asked for again"] = audit.slots_are_asked_once
        tests[_SAME_TRACE] = functools.partial(audit.repeats_give_one_trace, repeats)
    if not (chosen := {name: run for name, run in tests.items() if only.casefold() in name.casefold()}):
        fail(f"There is no test with {only!r} in its name.")
    failed = 0
    for name, run in chosen.items():
        try:
            await run()
        except Unreadable as error:
            problems.add(error.tool.source.place, f"{error}, so nothing could be tried.", "Check its connector.")
        count = f"{audit.repeated} " if name is _SAME_TRACE else ""
        print(f"{'✗' if problems.found else '✓'} {count}{name}", file=setting.out, flush=True)
        if problems.found:
            print(describe(problems.found), file=setting.out)
            failed += 1
            problems.found.clear()
    if not audit.openings:
        print("No flow has `examples`, so slots and repeats were not checked.", file=setting.out)
    print(f"{len(chosen) - failed} passed, {failed} failed", file=setting.out)
    if failed:
        sys.exit(1)
