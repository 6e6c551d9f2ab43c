"""A flow, compiled from its YAML: slots to fill, then steps in a fixed order."""

import copy
import functools
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from sayso.agents.parser.slots import BUILT_IN, FILES, WORDS
from sayso.agents.replies import names_in
from sayso.agents.spec import DESCRIBING, FlowSpec
from sayso.agents.steps import Answer, Call, Invoke, Question, Slot, Step, names_of, read_step
from sayso.agents.wording import Catalogue
from sayso.core.json import JsonObject
from sayso.tools import schema
from sayso.tools.contract import digest
from sayso.tools.files.problems import Place, Problems
from sayso.tools.files.source import Source
from sayso.tools.language.expressions import Written
from sayso.tools.language.templates import Words


class _Pinned(Struct):
    flow: JsonObject
    wording: JsonObject
    contracts: JsonObject
    types: list[str] = []
    called: dict[str, str] = {}


class Flow:
    def __init__(
        self,
        intent: str,
        spec: FlowSpec,
        source: Source,
        wording: Mapping[str, Source],
        contracts: JsonObject,
        types: list[str],
    ) -> None:
        """`contracts` holds each of the agent's tools as written. Those that the flow calls count in its version.

        `types` names those that the agent declares.
        """
        self.intent = intent
        self.agent, _, self.name = intent.partition(".")
        self.spec = spec
        self.source = source
        self.title = Words(source["title"])
        catalogue = Catalogue(wording)
        kinds = [slot.type for slot in spec.input.values()]
        self._take(
            Slot(
                name,
                slot,
                catalogue.resolve(source["input"][name]["ask"]),
                slot.type != "text" and kinds.count(slot.type) == 1,
                "" if slot.type in types else slot.type,
            )
            for name, slot in spec.input.items()
        )
        self.input = schema.record(
            **{name: BUILT_IN.get(slot.built_in, schema.STRING) for name, slot in self.slots.items()}
        )
        self.output = schema.ANY
        """The schema of its result, once it has been checked."""
        steps = (
            read_step(self.agent, types, index, step, source["steps"][index], catalogue)
            for index, step in enumerate(spec.steps)
        )
        self.steps = [step for step in steps if step]
        self.tools = dict.fromkeys(tool for step in self.steps if isinstance(step, Call) for tool in step.tools)
        self.guarded = any((contracts.get(name) or {}).get("effect", "read") != "read" for name in self.tools)
        """It writes, or calls a flow that does, so only an order starts it."""
        self.speaks = all(step.spec.answer or step.refuses for step in self.steps if isinstance(step, Answer))
        """If not, it can end in a result alone, which is of use only to another flow."""
        self.questions = len(self.slots) + sum(isinstance(step, Question) for step in self.steps)
        self.by_id = {step.id: step for step in self.steps}
        self.invokes = [step for step in self.steps if isinstance(step, Invoke)]
        self.callees: list[Flow] = []
        """Today's flows that it calls, at any depth. A flow that was unpinned has none."""
        self.exit = Written.if_any(source["exit"]["when"])
        self.unreached = catalogue.resolve(source["exit"]["otherwise"])
        self._definition = _Pinned(
            source.data, catalogue.used, {name: contracts.get(name) for name in self.tools}, types, {}
        )
        self._pin({})

    @functools.cached_property
    def spent(self) -> dict[str, list[str]]:
        """By step, the earlier results that nothing after its arguments reads. A waiting run need not keep them."""
        return _spent(self.steps, names_in((self.exit, self.unreached)))

    def _take(self, slots: Iterable[Slot]) -> None:
        self.slots = {slot.name: slot for slot in slots}
        times = [slot.spec.ahead for slot in self.slots.values() if slot.spec.type in ("since", "until")]
        self.looks_ahead = any(times) if times else None
        """None if it takes no time."""
        ends = {slot.spec.type: name for name, slot in self.slots.items() if not slot.spec.optional}
        planned = self.looks_ahead and ends.keys() >= {"since", "until"}
        self.plans = (ends["since"], ends["until"]) if planned else None
        """The slots for the start and the end of a stretch that it takes up, as a booking does."""
        self.described = {
            name: slot.spec for name, slot in self.slots.items() if slot.spec.model_fields_set.intersection(DESCRIBING)
        }
        """The slots whose figures are known by their words and units."""
        self.brought = [slot for slot in self.slots.values() if slot.built_in in (*WORDS, *FILES)]
        """The slots that hold a message's own words or its files, which no journal may have."""

    def _pin(self, called: dict[str, str]) -> None:
        self.called = called
        """The version of each flow that it calls."""
        pinned = msgspec.structs.replace(self._definition, called=called)
        self.pinned = msgspec.json.encode(pinned)
        self.version = digest(self.intent, pinned)

    def link(self, callees: list["Flow"]) -> None:
        """They have been linked themselves. Their versions count in this one's."""
        self.callees = list(dict.fromkeys(each for callee in callees for each in (callee, *callee.callees)))
        self.guarded |= any(callee.guarded for callee in callees)
        if callees:
            self._pin({callee.intent: callee.version for callee in callees})

    def asking(self, slot: Slot) -> "Flow":
        """For reading the answer to a step's question: the flow as if that were its only slot."""
        flow = copy.copy(self)
        flow._take([slot])
        return flow

    @classmethod
    def unpin(cls, intent: str, pinned: bytes) -> "Flow | None":
        """The flow as it was when a run began, if this sayso can still read it."""
        stored = msgspec.json.decode(pinned, type=_Pinned)
        source = Source({"flow": stored.flow, "wording": stored.wording}, lambda _: Place(Path(intent)), Problems())
        if (spec := source["flow"].parse(FlowSpec)) is None:
            return None
        flow = cls(intent, spec, source["flow"], dict(source["wording"].entries()), stored.contracts, stored.types)
        flow._pin(stored.called)
        _ = flow.spent  # Working that out compiles the wording, which finds its problems.
        return None if source.problems.found else flow


def _spent(steps: list[Step], needed: set[str]) -> dict[str, list[str]]:
    spent = {}
    for index, step in reversed(list(enumerate(steps))):
        needed |= step.reflection.names | names_in((step.instead, step.declined) if isinstance(step, Call) else ())
        if step.each:  # Its arguments are worked out again for the next item.
            needed |= names_of(step)
        spent[step.id] = [earlier.id for earlier in steps[:index] if earlier.id not in needed]
        needed |= names_of(step)
    return spent
