"""A run's way through the flows that it was pinned to."""

from collections.abc import Mapping, Sequence

from sayso.agents import steps
from sayso.agents.flow import Flow
from sayso.bot import journal
from sayso.bot.journal import Event
from sayso.bot.runs.shapes import Edge, Graph, Node, NodeState, State, Summary
from sayso.bot.runs.summing import UNDO
from sayso.tools.calls import Ok, Unknown

INPUT = "input"
_AT_REST = {
    State.DONE: NodeState.DONE,
    State.FAILED: NodeState.FAILED,
    State.ESCALATED: NodeState.FAILED,
    State.REFUSED: NodeState.STOPPED,
    State.CANCELLED: NodeState.STOPPED,
}
_PASSED_BY = (NodeState.UNREACHED, NodeState.SKIPPED)


class Walk:
    """Follows the events, and so knows which node each belongs to."""

    def __init__(self, flows: Mapping[str, Flow], writes: Sequence[str]) -> None:
        """`flows` are by version. One that cannot be read any more gets only the steps that left events."""
        self._flows = flows
        self._writes = writes
        self._inside: dict[str, list[Node]] = {"": []}
        """Each flow's nodes, by the prefix of their ids."""
        self._nodes: dict[str, Node] = {}
        self._prefix = ""
        self._last: Node | None = None
        self._rested: Node | None = None
        self._joined = False
        """It took another run's answer, and no step."""

    def take(self, event: Event) -> str:
        """The id of the node that the event is about, or else of the last that one was."""
        match event:
            case journal.Started():
                slots = self._flows[event.version].slots if event.version in self._flows else ()
                self._add(Node(INPUT, INPUT, ", ".join(slots), NodeState.DONE))
                self._open(event.version)
            case journal.Invoked():
                self._prefix = f"{self._reach(event.step, 'flow', event.intent, NodeState.WAITING).id}/"
                self._open(event.version)
            case journal.Returned():
                self._return(event)
            case journal.Called(outcome=outcome):
                state = NodeState.UNKNOWN if isinstance(outcome, Unknown) else NodeState.FAILED
                node = self._nodes.get(self._prefix + event.step)
                # A look-up that works leaves the write's outcome as unknown as it was.
                if isinstance(outcome, Ok):
                    looks = node and node.state is NodeState.UNKNOWN and event.tool not in self._writes
                    state = NodeState.UNKNOWN if looks else NodeState.DONE
                self._reach(event.step, "read", event.tool, state).milliseconds += event.milliseconds
            case journal.Computed():
                state = NodeState.FAILED if event.failure else NodeState.DONE
                self._reach(event.step, "run", event.function, state).milliseconds += event.milliseconds
            case journal.Carded() | journal.Intended():
                self._reach(event.step, "write", event.tool, NodeState.WAITING)
            case journal.Skipped():
                node = self._nodes.get(self._prefix + event.step)
                if not node or node.state is NodeState.UNREACHED:  # It may have run for another item of its list.
                    self._reach(event.step, "run", "", NodeState.SKIPPED)
            case journal.Settled() if self._last:
                self._last.state = NodeState.DONE if event.happened else NodeState.FAILED
            case journal.Joined():
                self._joined = True
            case journal.Reflected():
                self._miss(event)
            case journal.Rested() if not isinstance(event, journal.Denied):
                self._rested = self._nodes.get(self._prefix + event.step if event.step else INPUT)
            case _:
                pass
        return self._last.id if self._last else ""

    def graph(self, run: Summary) -> Graph:
        at = (self._last if run.status is State.RUNNING else self._rested) or self._last
        failed = run.status in (State.FAILED, State.ESCALATED)
        if at and failed and self._missed_before(at):
            at = self._last
        if self._joined and run.status in (State.DONE, State.IDLE):
            at = None
        if at:
            self._pass_up_to(at)
            if run.status is not State.RUNNING:
                at.state = _state_at_rest(run, at.state)
            for node in self._nodes.values():
                if at.id.startswith(f"{node.id}/") and run.status is not State.RUNNING:
                    node.state = at.state
        graph = Graph([], [], at.id if at and (failed or at.state is NodeState.FAILED) else None)
        self._lay_out(graph, "", None)
        return graph

    def _missed_before(self, at: Node) -> bool:
        """A write that fails its checks has happened, so the run has moved past it."""
        last = self._last
        return bool(last and last.kind == "write" and last.state is NodeState.FAILED and at.state in _PASSED_BY)

    def _add(self, node: Node, prefix: str = "") -> Node:
        self._inside.setdefault(prefix, []).append(node)
        self._nodes[node.id] = node
        return node

    def _open(self, version: str) -> None:
        prefix, flow = self._prefix, self._flows.get(version)
        for step in flow.steps if flow else ():
            if prefix + step.id not in self._nodes:
                kind, label = self._describe(step)
                when = "" if step.when is None else str(step.source["when"].data)
                node = Node(prefix + step.id, kind, label, when=when, depth=prefix.count("/"))
                node.branch = bool(when) and steps.ends(step)
                self._add(node, prefix)

    def _reach(self, step: str, kind: str, label: str, state: NodeState) -> Node:
        prefix = "" if step == UNDO and self._prefix + step not in self._nodes else self._prefix
        node = self._nodes.get(prefix + step) or self._add(
            Node(prefix + step, UNDO if step == UNDO else kind, label, depth=prefix.count("/")), prefix
        )
        node.state, self._last = state, node
        return node

    def _return(self, event: journal.Returned) -> None:
        inner = self._inside.get(self._prefix, [])
        if not event.failed:
            # The first ending that was not skipped is the one that gave the result.
            endings = (each for each in inner if each.kind == "answer" and each.state is not NodeState.SKIPPED)
            if ending := next(endings, None):
                self._pass_up_to(ending)
                ending.state = NodeState.DONE
        outer = "".join(f"{part}/" for part in self._prefix.split("/")[: event.depth])
        state = NodeState.FAILED if event.failed else NodeState.DONE
        for node in self._nodes.values():
            if node.id.startswith(outer) and self._prefix.startswith(f"{node.id}/"):
                node.state = state
        self._prefix = outer
        self._reach(event.step, "flow", "", state)

    def _miss(self, event: journal.Reflected) -> None:
        """The subject is a tool that has just been called, or ends in the step's id or number."""
        name = event.subject.partition(", step ")[2]
        nodes = self._nodes
        if node := nodes.get(self._prefix + name) or nodes.get(f"{self._prefix}_{name}") if name else self._last:
            node.state, self._last = NodeState.FAILED, node

    def _pass_up_to(self, at: Node) -> None:
        """Steps run in their order, so those before it that left no event have been done."""
        parts = at.id.split("/")
        for depth in range(len(parts)) if at.kind != UNDO else ():
            prefix = "".join(f"{part}/" for part in parts[:depth])
            for node in self._inside[prefix]:
                if node.id == prefix + parts[depth]:
                    break
                if node.state is NodeState.UNREACHED:
                    node.state = NodeState.DONE

    def _lay_out(self, graph: Graph, prefix: str, before: Node | None) -> None:
        for node in self._inside.get(prefix, ()):
            graph.nodes.append(node)
            if before:
                taken = node.state not in (_PASSED_BY if node.branch else _PASSED_BY[:1])
                graph.edges.append(Edge(before.id, node.id, taken and before.state is not NodeState.UNREACHED))
            self._lay_out(graph, f"{node.id}/", node)
            before = before if node.branch else node

    def _describe(self, step: steps.Step) -> tuple[str, str]:
        match step:
            case steps.Call():
                return "write" if step.tools[0] in self._writes else "read", " | ".join(step.tools)
            case steps.Compute():
                return "run", step.function
            case steps.Preflight():
                return "preconditions", step.tool
            case steps.Cards():
                return "cards", step.tool
            case steps.Invoke():
                return "flow", step.intent
            case steps.Escalate():
                return "escalate", step.team or ""
            case steps.Answer():
                written = step.spec.refuse if step.refuses else step.spec.answer
                named = isinstance(written, str) and written.isidentifier()
                return "refuse" if step.refuses else "answer", str(written) if named else ""
            case steps.Phrase():
                return "text", ""
            case steps.Value():
                return "value", ""
            case steps.Tell():
                return "tell", ""
            case steps.Question():
                return "ask", step.spec.type or ""
            case steps.Move():
                return "move", ""


def _state_at_rest(run: Summary, own: NodeState) -> NodeState:
    """Of the step that the run ended or waits at. `own` is what its events say."""
    if run.undo:  # What is waited for, or unknown, is the undo.
        return own if own is NodeState.FAILED else NodeState.STOPPED
    return NodeState.UNKNOWN if run.unknown else _AT_REST.get(run.status, NodeState.WAITING)
