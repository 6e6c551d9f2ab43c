"""doctor's trial of each read that a workspace has connected. It shows nothing of what they gave."""

from collections.abc import Collection

import msgspec

from sayso.bot.cli.launch import Setting
from sayso.core.adapter import Finding, Verdict
from sayso.tools import schema
from sayso.tools.calls import Code, Context, Ok
from sayso.tools.contract import Tool
from sayso.tools.executor import Executor
from sayso.tools.sampling import Sample, Sampler

_BINDINGS = ("connector", "function")


async def findings(setting: Setting, context: Context, down: Collection[str]) -> list[Finding]:
    """`down` are the connectors whose reads would only fail for the same reason."""
    workspace = setting.workspace
    own = workspace.folder / "tools"
    reads = [
        tool
        for tool in workspace.tools.values()
        if tool.binding
        and not tool.writes
        and tool.spec.connector not in down
        and any(tool.source[field].data and tool.source[field].place.file.parent == own for field in _BINDINGS)
        and not any(schema.keyword(each, "format") == "file" for each in schema.fields(tool.spec.input).values())
    ]
    context = msgspec.structs.replace(context, person=next(iter(workspace.people), None), group=False)
    sampler = Sampler(Executor(workspace.secrets, setting.clock, discreet=False), context)
    found = [_finding(sample, setting) async for sample in sampler.of(reads)]
    if loose := [name for name, tool in workspace.tools.items() if tool.binding is None]:
        mend = "The bot says so when it needs one. Connect in tools/ those that you have a system for."
        found.append(Finding("not connected", Verdict.DOUBTFUL, f"{', '.join(loose)}.", mend))
    return found


def _finding(sample: Sample, setting: Setting) -> Finding:
    tool, outcome = sample.attempt.tool, sample.attempt.outcome
    subject, names = f"read {tool.name}", ", ".join(f"`{name}`" for name in sample.made_up)
    by_hand = f"Try it with real values: sayso call {tool.name} '{_outline(tool)}'"
    if sample.is_empty:
        why = f" for a made-up {names}" if names else ""
        return Finding(subject, Verdict.DOUBTFUL, f"It ran, and found nothing{why}, so no row was checked.", by_hand)
    if isinstance(outcome, Ok):
        rows = sum(len(outcome.output.get(name) or ()) for name in tool.lists)
        count = f"{rows:,} row{'s' * (rows != 1)}" if tool.lists else "A reply"
        return Finding(
            subject, Verdict.GOOD, f"{count} in {sample.attempt.seconds * 1000:,.0f} ms, as its contract asks."
        )
    if outcome.code is Code.NOT_CONNECTED:
        return Finding(subject, Verdict.DOUBTFUL, f"{outcome.detail or 'It is not connected'}.", by_hand)
    if names and outcome.code in (Code.BAD_INPUT, Code.REFUSED, Code.REJECTED):
        return Finding(subject, Verdict.DOUBTFUL, f"It would not take a made-up {names}.", by_hand)
    place = next(tool.source[field].place for field in _BINDINGS if tool.source[field].data)
    what = "Its reply breaks its contract" if outcome.code is Code.BAD_OUTPUT else "It failed"
    detail = f"{what}: {(outcome.detail or outcome.code.replace('_', ' ')).rstrip('.')}."
    return Finding(
        subject, Verdict.BAD, detail, f"Mend it at {place.file.relative_to(setting.workspace.folder)}:{place.line}."
    )


def _outline(tool: Tool) -> str:
    fields = schema.fields(tool.spec.input)
    needed = tool.spec.input.get("required", ())
    blanks = {name: ["..."] if schema.items(fields.get(name, {})) else "..." for name in needed}
    return msgspec.json.format(msgspec.json.encode(blanks), indent=0).decode()
