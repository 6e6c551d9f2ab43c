"""Which files declare a workspace's agents, connectors and tools, and what of its own is laid over the bundled."""

from collections.abc import Mapping
from pathlib import Path

from sayso.agents.agent import BUNDLED
from sayso.bot.workspace.spec import WorkspaceSpec
from sayso.bot.workspace.variables import substitute
from sayso.tools.files.problems import Place, Problems, choose
from sayso.tools.files.source import Source
from sayso.tools.files.text import is_given

_OF_WHOLE_TOOLS = ("effect", "operation", "mcp", "table", "http")


def entries_of(file: Path, problems: Problems) -> list[tuple[str, Source]]:
    return list(Source.read(file, problems).entries()) if is_given(file, problems) else []


def agent_folders(folder: Path, spec: WorkspaceSpec, source: Source) -> list[Path]:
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


def connector_sources(
    homes: list[Path], settings: Source, variables: Mapping[str, str], secrets: set[str]
) -> dict[str, Source]:
    """An agent's connectors.yaml has those of public services. sayso.yaml has the rest, and fields to lay over them."""
    written = dict(entry for home in homes for entry in entries_of(home / "connectors.yaml", settings.problems))
    for at in written.values():
        substitute(at, variables, secrets)
    return written | {
        name: at.over(written[name]) if name in written else at for name, at in settings["connectors"].entries()
    }


def tool_sources(folder: Path, homes: list[Path], problems: Problems) -> dict[str, Source]:
    """An agent's tools.yaml holds contracts. tools/ holds whole tools, or fields to lay over such a contract."""
    layers: list[dict[str, Source]] = []
    for files in ([home / "tools.yaml" for home in homes], sorted(folder.glob("tools/*.yaml"))):
        layer: dict[str, Source] = {}
        layers.append(layer)
        for name, at in (entry for file in files for entry in entries_of(file, problems)):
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


def agent_sources(switched_on: list[Path], settings: Source) -> dict[Path, Source]:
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
