"""Reads a workspace's folder, and reports every mistake in it."""

import time
from collections.abc import Collection, Mapping
from datetime import timedelta
from pathlib import Path

from sayso.agents.agent import Agent
from sayso.agents.checks import check_agents
from sayso.agents.parser.periods import TWO_SHIFTS
from sayso.agents.spec import AgentSpec
from sayso.bot.gateway.rules import Rules
from sayso.bot.workspace import carrying, layers, references
from sayso.bot.workspace.alerts import Alert, read_alert
from sayso.bot.workspace.notices import Notice, read_notice
from sayso.bot.workspace.people import People, read_people
from sayso.bot.workspace.phrases import Phrases
from sayso.bot.workspace.rota import read_rota
from sayso.bot.workspace.spec import WorkspaceSpec
from sayso.bot.workspace.triggers import Trigger, read_trigger
from sayso.bot.workspace.variables import substitute
from sayso.bot.workspace.workspace import Workspace
from sayso.tools import checks, connectors, model, schema
from sayso.tools.contract import Tool
from sayso.tools.files.functions import Functions
from sayso.tools.files.problems import Problem, Problems
from sayso.tools.files.source import Source
from sayso.tools.knowledge import audience
from sayso.tools.knowledge.tool import NO_ENCODER, SEARCH, Knowledge
from sayso.tools.language.templates import Words
from sayso.tools.secrets import Secrets
from sayso.tools.spec import ToolSpec

SETTINGS = "sayso.yaml"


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
    switched_on = layers.agent_folders(folder, spec, source["agents"])
    homes = layers.agent_sources(switched_on, source)
    wires = layers.connector_sources(list(homes), source, variables, named)
    wiring = carrying.wiring(wires, spec.timezone)
    systems = connectors.build(wires, functions, spec.timezone, carrying.connectors(earlier, wiring))
    written = layers.tool_sources(folder, list(homes), problems)
    shipped = {home / "tools.yaml": Functions(home) for home in homes}
    tools = {name: _tool(name, at, systems, functions, shipped) for name, at in written.items()}
    encoder = str(folder / spec.encoder) if spec.encoder and (folder / spec.encoder).exists() else spec.encoder
    knowledge = carrying.knowledge(earlier, Knowledge(folder / "knowledge", state, spec.knowledge, encoder))
    audience.check(spec.knowledge, knowledge.folder, source["knowledge"])
    tools.setdefault(SEARCH, knowledge.tool(problems))

    overrides = dict(layers.entries_of(folder / "wording.yaml", problems))
    read = (_agent(home, at, overrides, tools, shipped[home / "tools.yaml"]) for home, at in homes.items())
    agents = {agent.name: agent for agent in read if agent}
    if not (SEARCH in written or knowledge.folder.exists() or any(SEARCH in each.tools for each in agents.values())):
        del tools[SEARCH]
    _link(folder, spec, agents, tools, afresh=afresh)
    phrases = Phrases(overrides)
    roles = {name: Words(at) for name, at in source["roles"].entries()}
    references.check(spec, source)
    if spec.model:
        model.check(spec.model, source["model"], environment)
    rota = read_rota(folder, people, problems)
    triggers, alerts, notices = _unasked(folder, spec, source, agents, tools, people)
    # With nobody in people.csv yet, every role is still to be given, there or in chat.
    if people_are_sound and (spec.directory or any(people)):
        references.check_roles(people, spec, source, written, agents)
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


def _link(
    folder: Path, spec: WorkspaceSpec, agents: Mapping[str, Agent], tools: Mapping[str, Tool | None], *, afresh: bool
) -> None:
    """Tools to tools and flows to both, with every check of them. An agent's own `check` comes last."""
    checks.link(tools, {name for agent in agents.values() for name in agent.spec.tools})
    check_agents(agents, tools, spec.teams, afresh=afresh)
    for agent in agents.values():
        if agent.spec.check:
            with agent.source["check"].checking():
                agent.functions.raw(agent.spec.check)(folder, agent.source.problems)


def _unasked(
    folder: Path,
    spec: WorkspaceSpec,
    source: Source,
    agents: Mapping[str, Agent],
    tools: Mapping[str, Tool | None],
    people: People,
) -> tuple[dict[str, Trigger], dict[str, Alert], dict[str, Notice]]:
    """What the bot does without being asked."""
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
    return triggers, alerts, notices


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


def _agent(
    home: Path, source: Source, overrides: dict[str, Source], tools: Mapping[str, Tool | None], functions: Functions
) -> Agent | None:
    """Takes the agent's own entries out of `overrides`."""
    wording: dict[str, Source] = {}
    for file in (home / "wording.yaml", *sorted(home.glob("wording/*.yaml"))):
        for key, entry in layers.entries_of(file, source.problems):
            if key in wording:
                entry.report(f"`{key}` is in two of the agent's wording files.", "Keep one of the two.")
            wording[key] = overrides.pop(f"{home.name}.{key}", entry)
    spec = source.parse(AgentSpec)
    return Agent(home, spec, source, wording, tools, functions) if spec else None
