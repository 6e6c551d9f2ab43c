"""The checks of one flow: its names, its types, and the order of its steps."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

from sayso.agents.agent import Agent
from sayso.agents.flow import Flow
from sayso.agents.parser.slots import BUILT_IN, FILES
from sayso.agents.replies import Offer, Reply, names_in
from sayso.agents.spec import DESCRIBING
from sayso.agents.steps import (
    Answer,
    Call,
    Cards,
    Compute,
    Escalate,
    Invoke,
    Move,
    Phrase,
    Preflight,
    Question,
    Slot,
    Step,
    Tell,
    Value,
    ends,
)
from sayso.core.json import JsonObject
from sayso.tools import schema
from sayso.tools.contract import Tool
from sayso.tools.files.problems import choose
from sayso.tools.files.source import Source
from sayso.tools.language.expressions import Arguments
from sayso.tools.spec import Effect

_Scope: TypeAlias = dict[str, JsonObject]
_TEXTS = {"type": "array", "items": schema.STRING}
PERSON = schema.record(
    id=schema.STRING,
    name=schema.STRING,
    language=schema.STRING,
    roles=_TEXTS,
    stranger=schema.BOOLEAN,
    group=schema.STRING,
)
_RESERVED = ("input", "person", "asked", "failed", "output", "null", "loop")


def check_team(name: str | None, teams: Collection[str], source: Source) -> None:
    if name is not None and name not in teams:
        source.report(f"There is no team `{name}`.", choose(name, teams, "Declare it under `teams:` in sayso.yaml."))


def listed_tool(name: str, agent: Agent, tools: Mapping[str, Tool | None], source: Source) -> Tool | None:
    if name not in tools:
        source.report(f"There is no tool `{name}`.", choose(name, tools, "Declare it in tools/."))
    elif name not in agent.spec.tools:
        source.report(f"This agent may not use `{name}`.", "Add it to `tools:` in agent.yaml.")
    return tools.get(name)


def _uses(step: Step) -> set[str]:
    return names_in(
        (step.args if isinstance(step, Call | Compute | Preflight | Invoke) else None, step.when, step.each)
    )


class FlowCheck:
    """The flows that it calls must have been checked first, so that their results are known."""

    def __init__(
        self, flow: Flow, agents: Mapping[str, Agent], tools: Mapping[str, Tool | None], teams: Collection[str]
    ) -> None:
        self._flow = flow
        self._agent = agents[flow.agent]
        self._tools = tools
        self._teams = teams
        self._steps = {step.id: step for step in flow.steps}
        self._failed: JsonObject = {}
        self._personal = {f"input.{name}": name for name, slot in flow.slots.items() if slot.spec.personal}
        """By path, the names of the personal slots and of the values that are worked out from them."""
        self._irreversible = ""
        self._results: list[JsonObject] = []
        connected = schema.record(**dict.fromkeys(self._agent.spec.tools, schema.BOOLEAN))
        setting = {"ordered": schema.BOOLEAN, "recalled": _TEXTS, "connected": connected}
        self._scope = {name: each for name, each in setting.items() if name not in self._steps} | {
            "input": flow.input,
            "person": PERSON,
            "asked": schema.TIME,
            "failed": {"type": "object", "properties": self._failed},
        }

    def run(self) -> None:
        flow = self._flow
        self._slots()
        # A step that could not be read has been reported. What refers to it is not a second mistake.
        unread = {spec.id for spec in flow.spec.steps if spec.id and spec.id not in self._steps}
        self._scope.update(dict.fromkeys(unread, schema.ANY))
        ended = False
        for step in flow.steps:
            if ended:
                step.source.report("This step can never run.", "Give the step before it a `when`, or remove this one.")
                return
            self._step(step)
            ended = ends(step) and step.when is None
        if flow.exit:
            flow.exit.check_condition(self._scope)
        if flow.unreached:
            flow.unreached.check(self._scope)
        if not ended and 0 < len(flow.steps) == len(flow.spec.steps):
            flow.steps[-1].source.report("This flow can end in silence.", "End it with an `answer` that has no `when`.")
        if self._results:
            flow.output = self._results[0] if len(self._results) == 1 else {"anyOf": self._results}
        if flow.spec.intent and not flow.speaks:
            flow.source.report("This flow can end in a `result` alone.", "Add an `answer` to it, or `intent: false`.")

    def _slots(self) -> None:
        flow = self._flow
        flow.title.check({})
        for field in (
            ("examples", "match", "cues", "answers_questions", "fallback") if not flow.spec.intent else ("public",)
        ):
            if getattr(flow.spec, field):
                kind = "an intent" if flow.spec.intent else "a flow that is no intent"
                flow.source[field].report(f"`{field}` has no meaning in {kind}.", "Remove it, or change `intent`.")
        if flow.spec.fallback and flow.guarded:
            flow.source["fallback"].report("A flow that writes cannot take what was not understood.", "Remove it.")
        for name, slot in flow.slots.items():
            self._slot(slot, flow.source["input"][name], asked=flow.spec.intent and not slot.spec.optional)
            if slot.ask:
                slot.ask.check({"input": self._scope["input"]})
        for index, rule in enumerate(flow.spec.match):
            for group in rule.groupindex.keys() - flow.slots.keys():
                flow.source["match"][index].report(f"The group `{group}` names no slot.", choose(group, flow.slots))
            for group in rule.groupindex.keys() & flow.described.keys():
                flow.source["match"][index].report(f"`{group}` is known by its words and unit.", "Remove the group.")

    def _slot(self, slot: Slot, at: Source, *, asked: bool) -> None:
        known = [*BUILT_IN, *self._agent.types]
        if slot.spec.type not in known:
            at["type"].report(f"There is no type `{slot.spec.type}`.", choose(slot.spec.type, known))
        elif slot.built_in == "any" and asked:
            at["type"].report("A person cannot be asked for `any`.", "Use it in a flow that has `intent: false`.")
        for field in ("accept", "starts") if slot.built_in not in FILES else ():
            if getattr(slot.spec, field):
                at[field].report(f"`{field}` is only for files.", "Remove it, or write `type: file`.")
        if slot.spec.recall and slot.built_in:
            at["recall"].report("Only a type that the agent declares is remembered.", "Remove `recall`.")
        for field in slot.spec.model_fields_set.intersection(DESCRIBING):
            kinds = {"unit": ["number"], "currency": ["amount"]}.get(field, ["number", "amount"])
            if slot.built_in not in kinds:
                at[field].report(
                    f"`{field}` is only for the type {' or '.join(kinds)}.", "Remove it, or change `type`."
                )
        if slot.spec.min is not None and slot.spec.max is not None and slot.spec.min > slot.spec.max:
            at["max"].report("No figure can be within these limits.", "Make `min` the smaller.")

    def _step(self, step: Step) -> None:
        at = step.source
        if step.id in self._scope or step.id in _RESERVED:
            at["id"].report(f"The name `{step.id}` is taken.", "Give this step another id.")
        scope = self._scope | self._too_early(step)
        if step.each:
            scope = step.each.check(scope)
        if step.when:
            step.when.check_condition(scope)
        output = schema.ANY
        match step:
            case Call():
                output = self._call(step, scope)
            case Compute():
                with at["run"].checking():
                    function = self._agent.functions.get(step.function)
                    step.args.check(scope, function.input, step.function)
                    output = function.output
                if step.trace:
                    step.trace.check(scope | {"output": output})
            case Preflight():
                output = self._preflight(step, scope)
            case Phrase():
                output = schema.STRING
                if step.wording:
                    step.wording.check(scope)
            case Value():
                output = step.expression.check(scope)
                if any(map(step.expression.uses, self._personal)):
                    self._personal[step.id] = step.id
            case Cards():
                output = self._cards(step)
            case Tell():
                self._tell(step, scope)
                output = schema.BOOLEAN
            case Question():
                output = self._question(step, scope)
            case Invoke():
                output = self._invoke(step, scope)
            case Move():
                pass
            case Answer():
                self._reply(step.reply, scope)
                self._results += [step.result.check(scope)] if step.result else []
            case Escalate():
                check_team(step.team, self._teams, at["escalate"]["to"])
                if step.reason:
                    step.reason.check(scope)
        if step.spec.optional:
            self._failed[step.id] = schema.STRING
        self._scope.setdefault(step.id, {"type": "array", "items": output} if step.each else output)
        step.reflection.check(scope | {step.id: output, "output": output})

    def _preflight(self, step: Preflight, scope: _Scope) -> JsonObject:
        at = step.source["preconditions"]
        if tool := listed_tool(step.tool, self._agent, self._tools, at):
            forced = self._agent.force[tool.name].written if tool.name in self._agent.force else set()
            step.args.check(scope, tool.spec.input, tool.name, forced)
            if not tool.writes:
                at.report(f"`{tool.name}` only reads, so it has no preconditions.", "Name a write.")
            elif tool.personal:
                at.report(f"What `{tool.name}` requires may be personal.", "Call its reads in steps of their own.")
        return _TEXTS

    def _cards(self, step: Cards) -> JsonObject:
        if (tool := listed_tool(step.tool, self._agent, self._tools, step.source["cards"])) is None:
            return schema.ANY
        if not (tool.approval and tool.approval.spec.listed):
            step.source["cards"].report(f"`{tool.name}` lists no cards.", "Add `listed: true` to its `approval`.")
        card = schema.record(
            id=schema.STRING, input=tool.spec.input, may_confirm=schema.BOOLEAN, confirmed=_TEXTS, needs=schema.STRING
        )
        return {"type": "array", "items": card}

    def _tell(self, step: Tell, scope: _Scope) -> None:
        if step.spec.to is None:
            step.source.report("This step does not say whom to tell.", "Add `to:`, which gives a person's id.")
        step.to.check(scope, schema.STRING, "`to`")
        self._reply(step.reply, scope)
        for offer in step.reply.offers:
            if not offer.spec.start or offer.spec.feedback:
                offer.source.report("A button for somebody else can only start a flow.", "Give it `start` alone.")

    def _question(self, step: Question, scope: _Scope) -> JsonObject:
        for wording in filter(None, (step.wording, *step.options.values())):
            wording.check(scope)
        if step.slot:
            self._slot(step.slot, step.source, asked=True)
            return BUILT_IN.get(step.slot.built_in, schema.STRING)
        picked: JsonObject = {"type": "string", "enum": list(step.options)}
        if choices := step.choices:
            scope = choices.each.check(scope)
            picked = scope[choices.each.name]
            if choices.label:
                choices.label.check(scope)
            if choices.words:
                choices.words.check(scope, {"type": ["array", "string"]}, "`words`")
        return {"type": "array", "items": picked} if step.spec.several else picked

    def _invoke(self, step: Invoke, scope: _Scope) -> JsonObject:
        at = step.source
        if (callee := next((each for each in self._flow.callees if each.intent == step.intent), None)) is None:
            return schema.ANY
        needed = [slot.name for slot in callee.slots.values() if slot.built_in == "any" and not slot.spec.optional]
        step.args.check(scope, callee.input | {"required": needed}, callee.intent)
        self._stays_personal(step.args, callee, at)
        if step.delegates and not callee.speaks:
            at["delegate"].report(f"`{callee.intent}` can end with nothing to say.", "Call it with `flow`.")
        if step.spec.optional and callee.guarded:
            at["optional"].report("A flow that writes cannot be optional.", "Give it a `when` instead.")
        # A second turn of a repeat comes after the whole of the first.
        for tool in self._writes_of(callee) * (2 if step.each else 1):
            self._in_order(tool, at)
        self._results += [callee.output] if step.delegates else []
        return callee.output

    def _stays_personal(self, args: Arguments, callee: Flow, at: Source) -> None:
        for path, slot in self._personal.items():
            for name in args.using(path):
                if name in callee.slots and not callee.slots[name].spec.personal:
                    text = f"`{slot}` is personal, and `{name}` of `{callee.intent}` is not."
                    at["with"][name].report(text, "Mark that slot `personal: true`.")

    def _writes_of(self, flow: Flow) -> list[Tool]:
        callees, writes = {each.intent: each for each in flow.callees}, []
        for step in flow.steps:
            if isinstance(step, Call) and (tool := self._tools.get(step.tools[0])) and tool.writes:
                writes.append(tool)
            elif isinstance(step, Invoke) and step.intent in callees:
                writes += self._writes_of(callees[step.intent])
        return writes

    def _call(self, step: Call, scope: _Scope) -> JsonObject:
        at = step.source
        tools = [tool for name in at["call"].each() if (tool := listed_tool(name.data, self._agent, self._tools, name))]
        if step.instead:
            self._reply(step.instead, scope)
        if step.declined:
            self._reply(step.declined, scope | {"decision": schema.record(why=schema.STRING, by=schema.STRING)})
        for tool in tools:
            forced = self._agent.force[tool.name].written if tool.name in self._agent.force else set()
            step.args.check(scope, tool.spec.input, tool.name, forced)
            for name in forced & step.args.written:
                at["with"][name].report(f"The agent forces `{name}`, so this would be ignored.", "Remove it.")
            for path, slot in self._personal.items():
                for name in step.args.using(path):
                    if not schema.is_personal(schema.fields(tool.spec.input).get(name)):
                        text = f"`{slot}` is personal, and would reach the journal as `{name}` of `{tool.name}`."
                        at["with"][name].report(text, "Mark that field of the tool `personal: true`.")
            if tool.writes:
                self._write(step, tool)
        return tools[0].spec.output if len(tools) == len(step.tools) == 1 else {"anyOf": [t.spec.output for t in tools]}

    def _write(self, step: Call, tool: Tool) -> None:
        at = step.source
        if step.spec.optional:
            at["optional"].report("A write cannot be optional.", "Give it a `when` instead.")
        if len(step.tools) > 1:
            at["call"].report(
                "Only reads can be alternatives.", "Give the write a `fallback`, or the step an `instead`."
            )
        self._in_order(tool, at["call"])

    def _in_order(self, tool: Tool, at: Source) -> None:
        if tool.undo and self._irreversible:
            at.report(
                f"`{tool.name}` can be undone, but comes after `{self._irreversible}`, which cannot.",
                f"Move this step above the one that calls `{self._irreversible}`.",
            )
        if tool.spec.effect is Effect.IRREVERSIBLE:
            self._irreversible = tool.name

    def _reply(self, reply: Reply, scope: _Scope) -> None:
        if reply.wording:
            reply.wording.check(scope)
        for file in reply.files:
            found = file.check(scope)
            if schema.types(found) and "file" not in (
                schema.keyword(each, "format") for each in (found, schema.items(found))
            ):
                file.report(f"`{file.text}` is not a file.", "Name a `File` that a function gave, or a file slot.")
        for offer in reply.offers:
            self._offer(offer, offer.each.check(scope) if offer.each else scope)

    def _offer(self, offer: Offer, scope: _Scope) -> None:
        at, spec, names = offer.source, offer.spec, self._agent.flow_names
        if offer.cards:
            offer.cards.check(scope, _TEXTS, "`confirm`")
        if spec.human + bool(spec.confirm) + bool(spec.start or spec.feedback) != 1:
            at.report("A button must do one thing.", "Give it `start`, `feedback` or both, or else `human: true`.")
        elif spec.say and not (spec.feedback or spec.confirm):
            at["say"].report("`say` is only for feedback.", "Remove it, or add `feedback`.")
        elif spec.start is None:
            offer.args.check(scope, schema.record(), "this button")
        elif spec.start not in names:
            at["start"].report(f"There is no flow `{spec.start}`.", choose(spec.start, names))
        elif target := self._agent.all_flows.get(spec.start):
            offer.args.check(scope, target.input, spec.start)
            self._stays_personal(offer.args, target, at)
            if not target.speaks:
                at["start"].report(f"`{spec.start}` can end with nothing to say.", "Give each `result` an `answer`.")
        for wording in filter(None, (offer.label, offer.say)):
            wording.check(scope)
        if offer.when:
            offer.when.check_condition(scope)

    def _too_early(self, step: Step) -> _Scope:
        """Report each use of a step that has not run yet. Returns their names, so they are not reported again."""
        early = sorted(name for name in _uses(step) if name in self._steps and name not in self._scope)
        for name in early:
            if cycle := self._path(name, step.id, {name}):
                chain = " → ".join([step.id, *cycle])
                step.source.report(
                    f"These steps need each other in a cycle: {chain}.", "Remove one of those references."
                )
            else:
                step.source.report(f"This step uses `{name}`, which runs later.", f"Move `{name}` above it.")
        return dict.fromkeys(early, schema.ANY)

    def _path(self, start: str, end: str, seen: set[str]) -> list[str] | None:
        if start == end:
            return [end]
        for name in sorted(_uses(self._steps[start]) & self._steps.keys() - seen):
            seen.add(name)
            if rest := self._path(name, end, seen):
                return [start, *rest]
        return None
