"""check: a workspace's mistakes, and advice on its examples."""

import contextlib
from collections import Counter

from sayso.agents import classifier
from sayso.agents.parser import examples
from sayso.agents.parser.text import language_of
from sayso.bot.cli import index
from sayso.bot.cli.launch import Setting, opened
from sayso.bot.rollouts import files
from sayso.bot.testing import scripts
from sayso.bot.workspace.loading import Unsound
from sayso.tools.files.problems import Problems

ENOUGH_EXAMPLES = 40
_FEWEST_TO_JUDGE = 10
_CONFUSED = 0.08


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
    await index.report(setting)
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
    # Between two intents that are just as sayso ships them, there is nothing for this workspace to mend.
    folder = setting.workspace.folder
    own = {flow.intent for agent in agents if agent.folder.is_relative_to(folder) for flow in agent.flows.values()}
    own |= {file.stem for file in folder.glob("examples/*.txt")}
    prepared = examples.prepared(written, agents)
    for intent, other, share, example in classifier.confusions(prepared) if taught and own else ():
        takes_the_rest = intent in flows and flows[intent].spec.fallback and other == classifier.OOS
        if intent in taught and own & {intent, other} and share >= _CONFUSED and not takes_the_rest:
            raw = written[intent][prepared[intent].index(example)]
            print(f"{intent} is taken for {other} in {share:.0%} of its examples, such as {raw!r}.", file=setting.out)
