"""check and test: the commands of a workspace's author."""

import contextlib
import functools
import os
import sys
from collections import Counter
from collections.abc import Awaitable, Callable

from sayso.agents import classifier
from sayso.agents.parser import examples
from sayso.agents.parser.text import language_of
from sayso.bot import scripts
from sayso.bot.audits import Audit
from sayso.bot.cli import indexing
from sayso.bot.cli.setting import Setting, describe, fail, opened
from sayso.bot.rollouts import files
from sayso.bot.understanding import Unreadable
from sayso.bot.workspace.loading import Unsound
from sayso.tools.files.problems import Problems

ENOUGH_EXAMPLES = 40
_FEWEST_TO_JUDGE = 10
_CONFUSED = 0.08

_SAME_TRACE = "repeats give the same trace"


async def check(setting: Setting) -> None:
    workspace, problems = setting.workspace, Problems()
    tests = list(scripts.find(workspace.folder, problems))
    if problems.found:
        raise Unsound(problems)
    if proposal := files.proposed(workspace.folder):
        with contextlib.ExitStack() as stack:
            opened(workspace.folder / proposal[0], setting.state, stack, afresh=True)
    flows = sum(len(agent.flows) for agent in workspace.agents.values())
    counts = {"flows": flows, "tools": len(workspace.tools), "people": len(list(workspace.people)), "tests": len(tests)}
    print(
        f"{workspace.name} is sound ({', '.join(f'{name}: {count}' for name, count in counts.items())}).",
        file=setting.out,
    )
    if loose := [name for name, tool in workspace.tools.items() if tool.binding is None]:
        print(f"Not connected, which the bot says when it needs them: {', '.join(loose)}.", file=setting.out)
    await indexing.report(setting)
    _report_intents(setting)


def _report_intents(setting: Setting) -> None:
    """Advice, not mistakes: a flow that has `match` rules works with no examples at all."""
    agents = list(setting.workspace.agents.values())
    written = examples.written(agents, setting.workspace.folder)
    flows = {flow.intent: flow for agent in agents for flow in agent.flows.values()}
    for intent in (intent for intent, flow in flows.items() if written[intent] or not flow.spec.match):
        counts = Counter(language_of(each) or "en" for each in written[intent]) or Counter(en=0)
        if few := [f"{count} in {language}" for language, count in sorted(counts.items()) if count < ENOUGH_EXAMPLES]:
            print(
                f"{intent} has too few examples ({', '.join(few)}). Write {ENOUGH_EXAMPLES} a language.",
                file=setting.out,
            )
    taught = {intent for intent in flows if len(written[intent]) >= _FEWEST_TO_JUDGE}
    prepared = examples.prepared(written, agents)
    for intent, other, share, example in classifier.confusions(prepared) if taught else ():
        takes_the_rest = intent in flows and flows[intent].spec.fallback and other == classifier.OOS
        if intent in taught and share >= _CONFUSED and not takes_the_rest:
            raw = written[intent][prepared[intent].index(example)]
            print(f"{intent} is taken for {other} in {share:.0%} of its examples, such as {raw!r}.", file=setting.out)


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
