"""Everything that can be known to be wrong with an agent before it runs."""

import hashlib
from collections.abc import Collection, Mapping

import msgspec

from sayso.agents.agent import Agent
from sayso.agents.flow_checks import PERSON, FlowCheck, check_team, listed_tool
from sayso.agents.linking import link
from sayso.tools.contract import Tool
from sayso.tools.files import memo
from sayso.tools.files.problems import Place, choose


def check_agents(
    agents: Mapping[str, Agent], tools: Mapping[str, Tool | None], teams: Collection[str], *, afresh: bool
) -> None:
    """Also links the flows that call each other. Unless `afresh`, flows that were found sound as they are now pass."""
    for agent in agents.values():
        _check_agent(agent, tools, teams)
    flows = link(agents)
    own = {name: _made_from(agent, teams) for name, agent in agents.items()}
    keys = {}
    for name, agent in agents.items():
        reached = {name, *(callee.agent for flow in agent.all_flows.values() for callee in flow.callees)}
        keys[name] = b"".join(own[each] for each in (name, *sorted(reached)))
    unknown = []
    for name, agent in agents.items():
        if afresh or (kept := memo.recall(keys[name])) is None:
            unknown.append(name)
        else:
            for flow, output in zip(agent.all_flows.values(), msgspec.json.decode(kept), strict=True):
                flow.output = output
    wanted = {each for flow in flows if flow.agent in unknown for each in (flow, *flow.callees)}
    for flow in flows:
        if flow in wanted:
            FlowCheck(flow, agents, tools, teams).run()
    for name in unknown:
        if not agents[name].source.problems.found:
            memo.keep(keys[name], msgspec.json.encode([flow.output for flow in agents[name].all_flows.values()]))


def _made_from(agent: Agent, teams: Collection[str]) -> bytes:
    """All that the check of its flows reads. A flow's version covers its wording and the contracts that it calls."""
    specs = [tool.contract for tool in agent.tools.values()]
    versions = [flow.version for flow in agent.all_flows.values()]
    files = [file.name for file in sorted(agent.folder.glob("*.py"))]
    written = repr((agent.source.data, versions, files, specs, agent.connected, [*teams]))
    return hashlib.sha256(written.encode() + agent.functions.code).digest()


def _check_agent(agent: Agent, tools: Mapping[str, Tool | None], teams: Collection[str]) -> None:
    source = agent.source
    for index, name in enumerate(agent.spec.tools):
        if name not in tools:
            source["tools"][index].report(f"There is no tool `{name}`.", choose(name, tools, "Declare it in tools/."))
    if not agent.flow_names:
        source.report("This agent has no flows.", "Add one under `flows:`, or as a file in flows/.")
    check_team(agent.spec.team, teams, source["team"])
    for name, kind in agent.types.items():
        at = source["types"][name]["known"]
        if kind.spec.known and (tool := listed_tool(kind.spec.known.read, agent, tools, at["read"])):
            if tool.writes or tool.spec.input.get("required"):
                at["read"].report(f"`{tool.name}` cannot list values.", "Name a read that needs no arguments.")
            kind.items.check({"result": tool.spec.output}, {"type": "array"}, "`items`")
    for name, forced in agent.force.items():
        if tool := listed_tool(name, agent, tools, source["force"][name]):
            forced.check({"person": PERSON}, tool.spec.input, name, tool.spec.input.get("required", ()))
    _check_care(agent)
    for file in agent.folder.glob("examples/*.txt"):
        if file.stem not in agent.flow_names:
            source.problems.add(Place(file), f"There is no flow `{file.stem}`.", choose(file.stem, agent.flow_names))


def _check_care(agent: Agent) -> None:
    care = agent.source["care"]
    for at in (care["shows"], care["suggests"], *care["chores"].each()):
        if at.data is not None and at.data not in agent.flow_names:
            at.report(f"There is no flow `{at.data}`.", choose(at.data, agent.flow_names))
    for at, given in ((care["shows"], set()), (care["suggests"], {"question"})):
        if flow := agent.all_flows.get(str(at.data)):
            needed = {name for name, slot in flow.slots.items() if not slot.spec.optional}
            if flow.guarded or not flow.speaks or not needed <= given <= flow.slots.keys():
                takes = "takes `question`" if given else "needs no input"
                at.report(
                    "A ticket cannot use this flow.", f"Name one that {takes}, only reads, and ends in an answer."
                )
