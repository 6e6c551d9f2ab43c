"""An agent: who may use it, its tools, its kinds of slot and its flows."""

from collections.abc import Mapping
from pathlib import Path

from sayso.agents.flow import Flow
from sayso.agents.parser.slots import SlotType
from sayso.agents.spec import AgentSpec, FlowSpec
from sayso.core.people import Person
from sayso.tools.contract import Tool
from sayso.tools.files.functions import Functions
from sayso.tools.files.source import Source
from sayso.tools.language.expressions import Arguments

BUNDLED = {path.parent.name: path.parent for path in sorted(Path(__file__).parent.glob("*/agent.yaml"))}
QUESTION_SECONDS = 30 * 60


class Agent:
    def __init__(
        self,
        folder: Path,
        spec: AgentSpec,
        source: Source,
        wording: Mapping[str, Source],
        tools: Mapping[str, Tool | None],
        functions: Functions,
    ) -> None:
        self.name = folder.name
        self.folder = folder
        self.spec = spec
        self.source = source
        self.functions = functions
        self.tools = {name: tool for name in spec.tools if (tool := tools.get(name))}
        """Only those that it lists."""
        self.force = {name: Arguments(args, source["force"][name]) for name, args in spec.force.items()}
        self.types = {name: SlotType(name, kind, source["types"][name]) for name, kind in spec.types.items()}
        self.connected = {name: tool.binding is not None for name, tool in self.tools.items()}
        self.all_flows: dict[str, Flow] = {}
        written = dict(source["flows"].entries())
        for file in sorted(folder.glob("flows/*.yaml")):
            if file.stem in written:
                written[file.stem].report(
                    f"The flow `{file.stem}` is also in flows/{file.name}.", "Keep one of the two."
                )
            written[file.stem] = Source.read(file, source.problems)
        self.flow_names = set(written)
        contracts = {name: tool.contract for name, tool in self.tools.items()}
        for name, flow in written.items():
            if flow_spec := flow.parse(FlowSpec):
                self.all_flows[name] = Flow(f"{self.name}.{name}", flow_spec, flow, wording, contracts, [*spec.types])
        self.flows = {name: flow for name, flow in self.all_flows.items() if flow.spec.intent}
        """Those that a message can ask for."""

    def admits(self, person: Person) -> bool:
        """An agent that names no roles is for everybody in people.csv."""
        if self.spec.public:
            return True
        return not person.stranger and (not self.spec.roles or not person.roles.isdisjoint(self.spec.roles))

    def waits(self, flow: Flow) -> float:
        """How long its own questions and cards may wait in all."""
        approvals = (tool.approval for name in flow.tools if (tool := self.tools.get(name)))
        return sum(each.spec.expires for each in approvals if each) + QUESTION_SECONDS * flow.questions

    def is_personal(self, flow: Flow) -> bool:
        """Whether what it says may hold personal details, and so belongs in a private chat."""
        return any(slot.spec.personal for slot in flow.slots.values()) or any(
            self.tools[name].personal for name in flow.tools if name in self.tools
        )
