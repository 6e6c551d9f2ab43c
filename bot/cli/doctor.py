"""doctor: whether a workspace can reach its platforms, its systems and its people."""

import asyncio
import os
import sys
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from sayso import adapters
from sayso.adapters import local
from sayso.bot.cli import doctor_reads
from sayso.bot.cli.launch import Setting
from sayso.bot.monitoring import tracing
from sayso.bot.monitoring.spec import Level, LevelSpec
from sayso.bot.store.opening import open_store
from sayso.bot.store.port import StoreError
from sayso.bot.workspace.spec import TeamSpec
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import AdapterError, Directory, Examinable, Finding, Verdict
from sayso.core.network import CA_FILE, Network, NetworkError, Proxy
from sayso.tools.calls import Context, Ok, Prompt
from sayso.tools.connectors import Connector
from sayso.tools.health import Tally

_SECONDS = 20
_PLATFORM_SECONDS = 60
_SIGNS = {Verdict.GOOD: "✓", Verdict.DOUBTFUL: "?", Verdict.BAD: "✗"}


async def examine(setting: Setting, as_json: bool) -> None:
    workspace = setting.workspace
    context = Context(workspace.moment(setting.clock.now()), workspace.settings, "", workspace.folder, workspace.shifts)
    network = list(_network())
    try:
        platforms, systems, store, model, encoder, collector = await asyncio.gather(
            asyncio.gather(*(_platform(name, workspace) for name in adapters.PLATFORMS)),
            asyncio.gather(*(_system(name, each, context) for name, each in workspace.connectors.items())),
            _store(setting),
            _model(setting),
            _encoder(workspace),
            _collector(),
        )
        down = [
            name for name, found in zip(workspace.connectors, systems, strict=True) if found[0].verdict is Verdict.BAD
        ]
        reads = await doctor_reads.findings(setting, context, down)
    finally:
        await workspace.aclose()
    running = [name for name, found in zip(adapters.PLATFORMS, platforms, strict=True) if found]
    parts = network, *platforms, *systems, reads, store, model, encoder, collector, _reach(workspace, running)
    findings = [each for found in parts for each in found]
    if as_json:
        report = msgspec.json.encode(findings).decode()
    else:
        report = "\n".join(
            f"{_SIGNS[each.verdict]} {each.subject}: {each.detail}" + (f"\n    {each.mend}" if each.mend else "")
            for each in findings
        )
    print(workspace.secrets.scrub(report), file=setting.out)
    if bad := sum(each.verdict is Verdict.BAD for each in findings):
        sys.exit(f"sayso: {bad} thing{'s' * (bad > 1)} to mend.")


async def troubles_of(connector: Connector, context: Context) -> list[str]:
    try:
        return await asyncio.wait_for(connector.probe(context), _SECONDS)
    except TimeoutError:
        return [f"It did not answer in {_SECONDS} s. Check its address."]


async def _system(name: str, connector: Connector, context: Context) -> list[Finding]:
    troubles, subject = await troubles_of(connector, context), f"connector {name}"
    return [Finding(subject, Verdict.BAD, each) for each in troubles] or [Finding(subject, Verdict.GOOD, "It works.")]


def _network() -> Iterator[Finding]:
    network = Network.of()
    if network.trust():
        yield Finding(CA_FILE, Verdict.GOOD, f"{network.ca_file} is trusted, beside the system's certificates.")
    for variable, written in network.proxies.items():
        try:
            proxy = Proxy.parse(variable, written)
        except NetworkError as error:
            yield Finding(variable, Verdict.BAD, str(error))
        else:
            direct = ", ".join(dict.fromkeys(network.direct)) or "empty, so your own systems are sent there too"
            detail = f"It names {proxy.url}, with {'a' if proxy.login else 'no'} login. NO_PROXY is {direct}."
            yield Finding(variable, Verdict.GOOD, detail)


async def _collector() -> list[Finding]:
    if not (endpoint := tracing.setting(os.environ, "ENDPOINT")):
        return []
    from sayso.core import web

    try:
        async with asyncio.timeout(_SECONDS), web.session(Network.of()) as session:
            await session.head(endpoint)
    except Exception as error:
        mend = "Check OTEL_EXPORTER_OTLP_ENDPOINT."
        return [Finding("collector", Verdict.BAD, f"It was not reached: {web.cause(error)}.", mend)]
    return [Finding("collector", Verdict.GOOD, "It answers.")]


async def _encoder(workspace: Workspace) -> list[Finding]:
    """Only one that sayso.yaml names, since the bot can do without the default."""
    if not (source := workspace.encoder):
        return []
    from sayso.tools import encoder

    try:
        await asyncio.to_thread(encoder.open_encoder, source)
    except encoder.EncoderError as error:
        return [Finding("encoder", Verdict.BAD, str(error))]
    return [Finding("encoder", Verdict.GOOD, f"{source} is on this machine.")]


async def _store(setting: Setting) -> list[Finding]:
    """SQLite needs nothing, and a serving bot would have it locked."""
    if not os.environ.get("SAYSO_STORE"):
        return []
    try:
        await (await open_store(setting.state, os.environ)).close()
    except StoreError as error:
        return [Finding("store", Verdict.BAD, str(error))]
    return [Finding("store", Verdict.GOOD, "Redis answers, and is set up to lose nothing.")]


async def _model(setting: Setting) -> list[Finding]:
    if not (model := setting.workspace.model):
        return []
    wanted = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
    outcome = await model.ask([Prompt("user", "Reply with an empty JSON object.")], wanted, setting.clock, Tally())
    if isinstance(outcome, Ok):
        return [Finding("model", Verdict.GOOD, "It answers.")]
    mend = "Check OPENAI_API_KEY, OPENAI_BASE_URL, and the model's name in sayso.yaml."
    return [Finding("model", Verdict.BAD, f"{outcome.detail or outcome.code.replace('_', ' ')}.", mend)]


async def _platform(name: str, workspace: Workspace) -> Sequence[Finding]:
    """Nothing if its variables are not set."""
    try:
        adapter = adapters.connect(name, os.environ)
    except AdapterError as error:
        return [Finding(name, Verdict.BAD, str(error))]
    if not isinstance(adapter, Examinable):
        return []
    try:
        found = await asyncio.wait_for(adapter.examine(), _PLATFORM_SECONDS)
    except TimeoutError:
        return [Finding(name, Verdict.BAD, f"It did not answer in {_PLATFORM_SECONDS} s.", "Check the network.")]
    finally:
        await adapter.close()
    findings = [
        each if name in each.subject.lower() else msgspec.structs.replace(each, subject=f"{name} {each.subject}")
        for each in found
    ]
    if workspace.directory and workspace.directory.platform == name and not isinstance(adapter, Directory):
        findings.append(Finding("directory", Verdict.BAD, f"{name} has none.", "Take `directory` out of sayso.yaml."))
    return findings


def _reach(workspace: Workspace, running: list[str]) -> Iterator[Finding]:
    """Whether what the bot posts by itself has somewhere to go."""
    if not running:
        names = ", ".join(name for name in adapters.PLATFORMS if name != local.PLATFORM)
        mend = f"Set the variables of one of these, as its page in docs/ says: {names}."
        yield Finding("platforms", Verdict.DOUBTFUL, "None is set up, so only `sayso chat` reaches the bot.", mend)
        return

    def has_one(chats: Mapping[str, str]) -> bool:
        return not chats.keys().isdisjoint(running)

    if workspace.directory and workspace.directory.platform not in running:
        detail = f"{workspace.directory.platform} is not set up, so people who leave keep their rights."
        yield Finding("directory", Verdict.BAD, detail, "Set its variables.")
    for name, team in workspace.teams.items():
        if has_one(team.chat) or any(has_one(each.accounts) for each in workspace.people.with_role(team.role)):
            yield Finding(f"team {name}", Verdict.GOOD, "Its tickets have somewhere to go.")
        else:
            detail = f"It has no chat, and people.csv has no {team.role} with an account, on {' or '.join(running)}."
            yield Finding(
                f"team {name}", Verdict.DOUBTFUL, detail, "Give it a `chat` in sayso.yaml, or enrol a member."
            )
    for level in Level:
        first = workspace.team(None)
        places: list[LevelSpec | TeamSpec] = [workspace.monitoring.level(level), *([first] if first else [])]
        people = (person for each in places for person in workspace.people.with_role(each.role))
        if not any(map(has_one, [*(each.chat for each in places), *(person.accounts for person in people)])):
            detail = f"A {level} one has no chat on {' or '.join(running)}, and would only be logged."
            mend = "Enrol an admin, or give the level a `chat` under `monitoring` in sayso.yaml."
            yield Finding("incidents", Verdict.DOUBTFUL, detail, mend)
            break
    starts = [("trigger", name, each.spec) for name, each in workspace.triggers.items()]
    for kind, name, spec in (*starts, *(("alert", name, each.spec) for name, each in workspace.alerts.items())):
        if not (has_one(spec.chat) or has_one(workspace.people.by_id(spec.person).accounts)):
            detail = f"It has no chat on {' or '.join(running)}."
            yield Finding(f"{kind} {name}", Verdict.BAD, detail, "Give it a `chat` in sayso.yaml.")
