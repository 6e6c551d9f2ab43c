"""Links a workspace's tools to each other, and reports what is wrong with each."""

from collections.abc import Mapping

from sayso.tools import renaming, schema
from sayso.tools.calls import Code
from sayso.tools.contract import Tool
from sayso.tools.files.problems import choose
from sayso.tools.guards import Specs
from sayso.tools.spec import Effect, Then

_OF_WRITES = ("requires", "resource", "once", "once_for", "snapshot", "undo", "approval", "settle")


def link(tools: Mapping[str, Tool | None], called: set[str]) -> None:
    """A tool that could not be read at all is None. `called` are those that some agent may call itself."""
    specs = {name: tool.spec if tool else None for name, tool in tools.items()}
    sound = [tool for tool in tools.values() if tool]
    only_undoes = {tool.undo.tool for tool in sound if tool.undo} - called - {tool.spec.fallback for tool in sound}
    for tool in sound:
        _check(tool)
        _link_fallback(tool, tools)
        if tool.writes:
            _check_write(tool, specs, is_undo=tool.name in only_undoes)
    # What a related tool reads may be quoted in this one's card, refusal or answer.
    personal = {tool.name for tool in sound if tool.personal}
    while more := [tool for tool in sound if not (tool.personal or personal.isdisjoint(tool.related))]:
        for tool in more:
            tool.personal = True
            personal.add(tool.name)


def _check(tool: Tool) -> None:
    spec, source = tool.spec, tool.source
    tool.action_words.check({"input": spec.input})
    tool.trace.check({"input": spec.input, "output": spec.output})
    tool.reflection.check({"input": spec.input, "output": spec.output})
    renaming.check(source["rename"], spec.output)
    for field in ("cache",) if tool.writes else _OF_WRITES:
        if getattr(spec, field):
            source[field].report(
                f"A {'write' if tool.writes else 'read'} has no `{field}`.", "Remove it, or change `effect`."
            )
    for code, reaction in spec.on_failure.items():
        at = source["on_failure"][code]
        if tool.writes and not code.proves_no_effect:
            at.report(
                f"After `{code}` a write may have taken effect, so only `settle` says what follows.", "Remove this."
            )
        elif reaction.then is Then.FALLBACK and not spec.fallback:
            at.report("There is nothing to fall back to.", "Add `fallback:` with another tool's name.")
        elif reaction.retries and code in (Code.BAD_INPUT, Code.NOT_CONNECTED):
            at.report(f"Another try cannot mend `{code}`.", "Remove `retries`.")


def _link_fallback(tool: Tool, tools: Mapping[str, Tool | None]) -> None:
    name, at = tool.spec.fallback, tool.source["fallback"]
    if name is not None and name not in tools:
        at.report(f"There is no tool `{name}`.", choose(name, tools))
    if name is None or (other := tools.get(name)) is None:
        return
    chain = [tool.name, name]
    while (last := tools.get(chain[-1])) and last.spec.fallback and len(set(chain)) == len(chain):
        chain.append(last.spec.fallback)
    if len(set(chain)) < len(chain):
        at.report(f"These tools fall back in a cycle: {' → '.join(chain)}.", "Remove one `fallback`.")
    elif other.spec.effect is not tool.spec.effect:
        at.report(
            f"`{name}` is {other.spec.effect}, and this tool is {tool.spec.effect}.", "Name a tool of the same effect."
        )
    elif difference := stands_in(other, tool):
        at.report(
            f"`{name}` cannot stand in for this tool: {difference}.", "Give the two the same input, output and guards."
        )
    else:
        tool.fallback = other


def stands_in(other: Tool, tool: Tool) -> str | None:
    """Why `other` cannot take a call that was meant for `tool`, if it cannot."""
    mine, theirs = tool.spec, other.spec
    differences = {
        "it does not take": schema.fields(mine.input).keys() - schema.fields(theirs.input).keys(),
        "it needs": set(theirs.input.get("required", ())) - set(mine.input.get("required", ())),
        "its output need not have": set(mine.output.get("required", ())) - set(theirs.output.get("required", ())),
    }
    if tool.writes:
        guards = ("approval", "resource", "once", "once_for")
        same = [field for field in guards if getattr(mine, field) != getattr(theirs, field)]
        some = [field for field in ("requires", "undo") if getattr(mine, field) and not getattr(theirs, field)]
        differences["it would go round this tool's"] = {*same, *some}
    return next((f"{what} `{min(names)}`" for what, names in differences.items() if names), None)


def _check_write(tool: Tool, specs: Specs, *, is_undo: bool) -> None:
    spec, effect = tool.spec, tool.source["effect"]
    scope = {"input": spec.input}
    if tool.resource:
        tool.resource.check(scope)
    item = {"item": schema.items(tool.once_for.check(scope, {"type": "array"}, "`once_for`"))} if tool.once_for else {}
    for key in tool.once:
        key.check(scope | item)
    results = [(requirement.id, requirement.check(scope, specs)) for requirement in tool.requires]
    if tool.approval:
        tool.approval.check({id: result for id, result in results if id} | scope)
    if tool.lookup:
        tool.lookup.check_for(spec, specs)
    before = {"before": tool.snapshot.check(scope, specs)} if tool.snapshot else {}
    if tool.undo:
        tool.undo.check(scope | before | {"output": spec.output, "key": schema.STRING}, specs, writes=True)
        if spec.effect is Effect.IRREVERSIBLE:
            tool.source["undo"].report(
                "What is irreversible has no undo.", "Remove it, or make `effect` financial or state."
            )
    elif tool.snapshot:
        tool.source["snapshot"].report("Nothing would restore this snapshot.", "Add `undo:`, which can use `before`.")
    elif spec.effect is Effect.FINANCIAL and not is_undo:
        effect.report(
            f"`{tool.name}` is financial, so it needs an undo.",
            "Add `undo: {call: ..., with: ...}`, or make it irreversible.",
        )
    if spec.settle is None:
        effect.report(
            f"`{tool.name}` writes, but has no way to learn whether an interrupted call took effect.",
            "Add `settle:` with a look-up, `idempotent` if the system honours a key, or `ask`.",
        )
    if spec.approval is None and spec.effect is not Effect.STATE and not is_undo:
        effect.report(
            f"`{tool.name}` is {spec.effect}, so it needs approval.", "Add `approval: {by: requester}`, or name a role."
        )
