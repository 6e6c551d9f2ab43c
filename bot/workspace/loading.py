"""Reads a workspace's folder, and reports every mistake in it."""

import difflib
import time
from collections.abc import Collection, Mapping
from datetime import timedelta
from pathlib import Path

from sayso.adapters import PLATFORMS
from sayso.agents.agent import BUNDLED, Agent
from sayso.agents.checks import check_agents
from sayso.agents.parser.periods import TWO_SHIFTS
from sayso.agents.spec import AgentSpec
from sayso.bot.gateway.rules import Rules
from sayso.bot.monitoring.figures import Figure
from sayso.bot.monitoring.spec import SIGNALS, Level
from sayso.bot.workspace import carrying
from sayso.bot.workspace.alerts import read_alert
from sayso.bot.workspace.notices import read_notice
from sayso.bot.workspace.people import People, read_people
from sayso.bot.workspace.phrases import Phrases
from sayso.bot.workspace.rota import read_rota
from sayso.bot.workspace.spec import WorkspaceSpec
from sayso.bot.workspace.triggers import check_platforms, read_trigger
from sayso.bot.workspace.variables import substitute
from sayso.bot.workspace.workspace import Workspace
from sayso.tools import approval, checks, connectors, model, schema
from sayso.tools.contract import Tool
from sayso.tools.files.functions import Functions
from sayso.tools.files.problems import Place, Problem, Problems, choose
from sayso.tools.files.source import Source
from sayso.tools.knowledge import audience
from sayso.tools.knowledge.tool import NO_ENCODER, SEARCH, Knowledge
from sayso.tools.language.templates import Words
from sayso.tools.secrets import Secrets
from sayso.tools.spec import ToolSpec

SETTINGS = "sayso.yaml"
_OF_WHOLE_TOOLS = ("effect", "operation", "mcp", "table", "http")


class Unsound(Exception):
    def __init__(self, problems: Problems, named: Collection[str] = ()) -> None:
        self.secrets = Secrets({}, named)
        """The values of its variables, which a mistake may quote."""
        self.problems: list[Problem] = sorted(problems.found)
        super().__init__(
            "\n".join(f"{each.place.file}:{each.place.line}: {each.text} {each.mend}" for each in self.problems)
        )


def load(
    folder: Path, state: Path, environment: Mapping[str, str], *, afresh: bool = False, earlier: Workspace | None = None
) -> Workspace:
    """Raises Unsound. Touches none of the workspace's systems. `afresh` trusts no earlier check.

    Where they have not changed, it shares the documents and the listening connectors of an `earlier` version.
    """
    read_at = time.time_ns()
    folder, problems, named = folder.resolve(), Problems(), set[str]()
    source = Source.read(folder / SETTINGS, problems, secret=True)
    variables = {**environment, "STATE": str(state.resolve())}
    substitute(source, variables, named)
    people = read_people(folder / "people.csv", problems)
    people_are_sound = not problems.found
    if (spec := source.parse(WorkspaceSpec)) is None:
        raise Unsound(problems, named)

    functions = Functions(folder / "tools")
    switched_on = _agent_folders(folder, spec, source["agents"])
    homes = _agent_sources(switched_on, source)
    wires = _connector_sources(list(homes), source, variables, named)
    wiring = carrying.wiring(wires, spec.timezone)
    systems = connectors.build(wires, functions, spec.timezone, carrying.connectors(earlier, wiring))
    written = _tool_sources(folder, list(homes), problems)
    shipped = {home / "tools.yaml": Functions(home) for home in homes}
    tools = {name: _tool(name, at, systems, functions, shipped) for name, at in written.items()}
    encoder = str(folder / spec.encoder) if spec.encoder and (folder / spec.encoder).exists() else spec.encoder
    knowledge = Knowledge(folder / "knowledge", state, spec.knowledge, encoder)
    knowledge = earlier.knowledge if earlier and earlier.knowledge.is_like(knowledge) else knowledge
    audience.check(spec.knowledge, knowledge.folder, source["knowledge"])
    tools.setdefault(SEARCH, knowledge.tool(problems))

    overrides = dict(_optional(folder / "wording.yaml", problems))
    read = (_agent(home, at, overrides, tools, shipped[home / "tools.yaml"]) for home, at in homes.items())
    agents = {agent.name: agent for agent in read if agent}
    if not (SEARCH in written or knowledge.folder.exists() or any(SEARCH in each.tools for each in agents.values())):
        del tools[SEARCH]
    checks.link(tools, {name for agent in agents.values() for name in agent.spec.tools})
    check_agents(agents, tools, spec.teams, afresh=afresh)
    for agent in agents.values():
        if agent.spec.check:
            with agent.source["check"].checking():
                agent.functions.raw(agent.spec.check)(folder, problems)
    phrases = Phrases(overrides)
    roles = {name: Words(at) for name, at in source["roles"].entries()}
    _check_teams(spec, source["teams"])
    if (reviewers := spec.gateway.review) and reviewers not in spec.teams:
        source["gateway"]["review"].report(f"There is no team `{reviewers}`.", choose(reviewers, spec.teams))
    check_platforms(source["rates"])
    _check_monitoring(source["monitoring"])
    if spec.directory and spec.directory.platform not in PLATFORMS:
        source["directory"]["platform"].report("There is no such platform.", choose(spec.directory.platform, PLATFORMS))
    if spec.model:
        model.check(spec.model, source["model"], environment)
    rota = read_rota(folder, people, problems)
    triggers = {
        name: trigger
        for name, each in spec.triggers.items()
        if each.enabled and (trigger := read_trigger(each, source["triggers"][name], agents, people, spec.timezone))
    }
    alerts = {
        name: alert
        for name, each in spec.alerts.items()
        if each.enabled
        and (alert := read_alert(name, each, source["alerts"][name], agents, tools, people, folder, spec.timezone))
    }
    notices = {
        name: notice
        for name, each in spec.notices.items()
        if (notice := read_notice(each, source["notices"][name], agents, tools))
    }
    for name in alerts.keys() & triggers.keys():
        source["alerts"][name].report(f"`{name}` is also the name of a trigger.", "Rename one.")
    # With nobody in people.csv yet, every role is still to be given, there or in chat.
    if people_are_sound and (spec.directory or any(people)):
        _check_roles(people, spec, source, written, agents)
    if problems.found:
        raise Unsound(problems, named)
    carrying.bind_settings(tools.values(), spec.settings, variables["STATE"])
    secrets = Secrets(environment, named)
    return Workspace(
        folder=folder,
        name=spec.name or folder.name,
        zone=spec.timezone,
        language=spec.language,
        shifts={name.casefold(): (hours.start, hours.length) for name, hours in spec.shifts.items()} or TWO_SHIFTS,
        night=(spec.night.start, spec.night.start + spec.night.length - timedelta(days=1)),
        remember=spec.remember,
        retention=spec.retention,
        encoder=None if encoder == NO_ENCODER else encoder,
        knowledge=knowledge,
        model=model.Model(spec.model, environment, secrets) if spec.model else None,
        settings=spec.settings,
        people=people,
        rota=rota,
        triggers=triggers,
        alerts=alerts,
        notices=notices,
        roles=roles,
        teams=spec.teams,
        agents={home.name: agents[home.name] for home in switched_on},
        all_agents=agents,
        tools={name: tool for name, tool in tools.items() if tool},
        connectors={name: system for name, system in systems.items() if system},
        phrases=phrases,
        secrets=secrets,
        gateway=Rules(spec.gateway, tools, spec.connectors),
        directory=spec.directory,
        rates=spec.rates,
        monitoring=spec.monitoring,
        shares={"canary": spec.canary, "shadow": spec.shadow},
        wiring=wiring,
        functions=functions,
        read_at=read_at,
        capacity=spec.capacity,
    )


def _optional(file: Path, problems: Problems) -> list[tuple[str, Source]]:
    return list(Source.read(file, problems).entries()) if file.exists() else []


def _agent_folders(folder: Path, spec: WorkspaceSpec, source: Source) -> list[Path]:
    """Every folder in agents/, and each bundled agent that sayso.yaml names and the workspace has no copy of."""
    own = {path.name: path for path in sorted(folder.glob("agents/[!._]*")) if path.is_dir()}
    for stray in [*folder.glob("agents/*.yaml"), *folder.glob("agents/**/*.yml"), *folder.glob("tools/*.yml")]:
        mend = "Rename it to end in .yaml." if stray.suffix == ".yml" else f"Move it to agents/{stray.stem}/agent.yaml."
        source.problems.add(Place(stray), "This file would not be read.", mend)
    for index, name in enumerate(spec.agents):
        if name not in own and name not in BUNDLED:
            at = source[index if isinstance(source.data, list) else name]
            at.report(f"There is no agent `{name}`.", choose(name, [*own, *BUNDLED]))
    if not own and not spec.agents:
        source.report(
            "This workspace has no agent.", f"Add a folder to agents/, or write `agents: [{', '.join(BUNDLED)}]`."
        )
    return list(({name: BUNDLED[name] for name in spec.agents if name in BUNDLED} | own).values())


def _connector_sources(
    homes: list[Path], settings: Source, variables: Mapping[str, str], secrets: set[str]
) -> dict[str, Source]:
    """An agent's connectors.yaml has those of public services. sayso.yaml has the rest, and fields to lay over them."""
    written = dict(entry for home in homes for entry in _optional(home / "connectors.yaml", settings.problems))
    for at in written.values():
        substitute(at, variables, secrets)
    return written | {
        name: at.over(written[name]) if name in written else at for name, at in settings["connectors"].entries()
    }


def _tool_sources(folder: Path, homes: list[Path], problems: Problems) -> dict[str, Source]:
    """An agent's tools.yaml holds contracts. tools/ holds whole tools, or fields to lay over such a contract."""
    layers: list[dict[str, Source]] = []
    for files in ([home / "tools.yaml" for home in homes], sorted(folder.glob("tools/*.yaml"))):
        layer: dict[str, Source] = {}
        layers.append(layer)
        for name, at in (entry for file in files for entry in _optional(file, problems)):
            if name in layer:
                at.report(f"The tool `{name}` is also in {layer[name].place.file}.", "Keep one of the two.")
            layer[name] = at
    contracts, own = layers
    for name, at in own.items():
        if name in contracts:
            contracts[name] = at.over(contracts[name])
        elif (
            isinstance(at.data, dict)
            and at.data.keys().isdisjoint(_OF_WHOLE_TOOLS)
            and at.data.get("tags") != "news"
            and (contracts.keys() - own.keys())
        ):
            mend = choose(name, contracts.keys() - own.keys())
            at.report(f"No agent has a contract for `{name}`.", f"{mend} A tool of your own needs `effect:`.")
        else:
            contracts[name] = at
    return contracts


def _tool(
    name: str,
    source: Source,
    systems: Mapping[str, connectors.Connector | None],
    functions: Functions,
    shipped: Mapping[Path, Functions],
) -> Tool | None:
    """`shipped` has the functions beside each agent's tools.yaml. Their annotations are their tools' schemas."""
    if source["function"].data and (own := shipped.get(source["function"].place.file)):
        functions = own
        with source["function"].checking():
            function = own.get(str(source["function"].data))
            source.data = {"input": function.input, "output": function.output} | source.data
    # A misspelt field is the one mistake to report, not all that follows from it.
    if all(field in ToolSpec.model_fields for field, _ in source.entries()):
        source = connectors.complete(name, source, systems)
    spec = source.parse(ToolSpec)
    if spec is None or not all([schema.check(source["input"]), schema.check(source["output"])]):
        return None
    return Tool(name, spec, source, connectors.bind(spec, source, systems, functions))


def _agent_sources(switched_on: list[Path], settings: Source) -> dict[Path, Source]:
    """The agent.yaml of each, and of each bundled agent that one of them `uses`."""
    homes, sources = list(switched_on), {}
    for home in homes:
        source = Source.read(home / "agent.yaml", settings.problems)
        if source.data is not None and (replaced := settings["agents"][home.name]).data:
            source = replaced.over(source)
        sources[home] = source
        for at in source["uses"].each():
            known = [each.name for each in homes]
            if at.data not in known and str(at.data) in BUNDLED:
                homes.append(BUNDLED[at.data])
            elif at.data not in known:
                at.report(f"There is no agent `{at.data}`.", choose(at.data, [*known, *BUNDLED]))
    return sources


def _agent(
    home: Path, source: Source, overrides: dict[str, Source], tools: Mapping[str, Tool | None], functions: Functions
) -> Agent | None:
    """Takes the agent's own entries out of `overrides`."""
    wording: dict[str, Source] = {}
    for file in (home / "wording.yaml", *sorted(home.glob("wording/*.yaml"))):
        for key, entry in _optional(file, source.problems):
            if key in wording:
                entry.report(f"`{key}` is in two of the agent's wording files.", "Keep one of the two.")
            wording[key] = overrides.pop(f"{home.name}.{key}", entry)
    spec = source.parse(AgentSpec)
    return Agent(home, spec, source, wording, tools, functions) if spec else None


def _check_teams(spec: WorkspaceSpec, source: Source) -> None:
    for name, team in spec.teams.items():
        check_platforms(source[name]["chat"])
        chain = [name]
        while chain[-1] in spec.teams and (above := spec.teams[chain[-1]].next) and above not in chain[1:]:
            chain.append(above)
        if team.next and team.next not in spec.teams:
            source[name]["next"].report(f"There is no team `{team.next}`.", choose(team.next, spec.teams))
        elif name in chain[1:]:
            cycle = " → ".join(chain[: chain.index(name, 1) + 1])
            source[name]["next"].report(f"Tickets would climb in a cycle: {cycle}.", "Remove one `next`.")


def _check_monitoring(source: Source) -> None:
    for field, known in (("levels", list(Level)), ("targets", list(Figure)), ("incidents", SIGNALS)):
        for name, at in source[field].entries():
            if name not in known:
                at.report(f"`{field}` has no `{name}`.", choose(name, map(str, known)))
    for _, level in source["levels"].entries():
        check_platforms(level["chat"])


def _check_roles(
    people: People, spec: WorkspaceSpec, settings: Source, tools: Mapping[str, Source], agents: Mapping[str, Agent]
) -> None:
    """A role that nobody has is most likely misspelt, and would leave a card or a ticket with nobody to act."""
    held = {role for person in people for role in person.roles}
    if spec.directory:
        synced = (role for roles in (spec.directory.everyone, *spec.directory.groups.values()) for role in roles)
        held |= {role.casefold().partition("@")[0] for role in synced}
    named = [team["role"] for _, team in settings["teams"].entries()]
    named += [level["role"] for _, level in settings["monitoring"]["levels"].entries()]
    needs = (need["by"] for tool in tools.values() for need in (tool["approval"], *tool["approval"]["also"].each()))
    named += [by for by in needs if by.data not in (approval.REQUESTER, approval.MANAGER)]
    for agent in agents.values():
        # A team need not have every role that a bundled agent admits.
        roles = agent.source["roles"].each()
        named += [
            at
            for at in roles
            if held.isdisjoint(agent.spec.roles) or difflib.get_close_matches(at.data, held, cutoff=0.8)
        ]
    for at in named:
        if isinstance(at.data, str) and at.data not in held:
            mend = choose(at.data, held, "")
            at.report(f"Nobody in people.csv has the role `{at.data}`.", f"{mend} Or give it to somebody.".strip())
