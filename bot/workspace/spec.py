"""sayso.yaml as it is written."""

import re
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import ConfigDict, Field, SkipValidation

from sayso.bot.dispatch.pool import CapacitySpec
from sayso.bot.gateway.spec import GatewaySpec
from sayso.bot.monitoring.spec import MonitoringSpec
from sayso.bot.workspace.hours import Hours, parse_hours
from sayso.core.json import Json, JsonObject
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Spec, Wait, Zone, checked
from sayso.tools.knowledge.audience import Audiences
from sayso.tools.language.templates import Translations
from sayso.tools.language.voice import is_language
from sayso.tools.model import ModelSpec


def language_code(written: Json) -> str:
    code = str(written).lower().replace("_", "-").partition("-")[0]
    code = {"english": "en", "chinese": "zh", "中文": "zh", "cn": "zh"}.get(code, code)
    if code not in ("en", "zh") and not (code.isalpha() and is_language(code)):
        raise Mistake(f"`{written}` is not a language code.", "Use a code such as en or zh.")
    return code


_ChatId = Annotated[str, Field(coerce_numbers_to_str=True, strict=False)]
_Hours = Annotated[SkipValidation[Hours], checked(parse_hours)]


class TeamSpec(Spec):
    role: str
    """Who may act on its tickets."""
    chat: dict[str, _ChatId] = {}
    """Its group chat, by platform. Where it has none, its members are written to one by one."""
    hours: _Hours | None = None
    respond: Wait = 1800
    """How long a ticket may stay unclaimed, within its hours."""
    idle: Wait = 4 * 3600
    """How long a claimed one may go without a word from the team."""
    next: str | None = None
    """The team that a ticket then climbs to."""

    model_config = ConfigDict(arbitrary_types_allowed=True)


class StartSpec(Spec):
    """What triggers and alerts have in common: a flow that nobody has asked for."""

    enabled: bool = True
    flow: str
    person: Annotated[str, checked(lambda id: str(id).casefold())] = Field(alias="as")
    """Whose rights it runs with."""
    chat: dict[str, _ChatId] = {}
    args: JsonObject = Field({}, alias="with")
    secret: str | None = Field(None, min_length=16)


class TriggerSpec(StartSpec):
    schedule: str | None = None
    only_if: str | None = None


class NoticeSpec(Spec):
    watch: str
    flow: str
    to: str
    """A function of the flow's agent that is given an `event`, and gives the ids of the people to tell."""
    every: Wait = 60


_Lower = Annotated[str, checked(lambda written: str(written).casefold())]


class GroupSpec(Spec):
    subjects: list[_ChatId] = Field(min_length=1)
    chat: dict[str, _ChatId] = {}
    language: Annotated[str, checked(language_code)] = ""


class PlannedSpec(Spec):
    file: str | None = None
    read: str | None = None


class AlertSpec(StartSpec):
    about: str | None = None
    called: Translations | None = None
    groups: dict[_Lower, GroupSpec] = {}
    watch: str | None = None
    every: Wait = 10
    look_back: Wait = 600
    fields: JsonObject = {}
    heartbeat: Wait | None = None
    levels: list[_Lower] = Field(["info", "warning", "fault"], min_length=1)
    level: _Lower | None = None
    gap: Wait = 600
    mute: list[_Lower] | None = None
    planned: PlannedSpec = Field(default_factory=PlannedSpec)


class DirectorySpec(Spec):
    platform: str
    every: Wait = 900
    everyone: list[str] = []
    """The roles of every member but guests."""
    groups: dict[str, list[str]] = {}
    """Roles by user group or department."""


def _share(written: Json) -> float:
    match = re.fullmatch(r"(\d+(?:[.,]\d+)?) ?[%％]", str(written).strip())
    if not match or (percent := float(match[1].replace(",", "."))) > 100:
        raise Mistake(f"`{written}` is not a share of the conversations.", "Write it like 10%, from 0% to 100%.")
    return percent / 100


class WorkspaceSpec(Spec):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    name: str = ""
    timezone: Zone = ZoneInfo("UTC")
    language: Annotated[str, checked(language_code)] = "en"
    agents: Annotated[
        dict[str, JsonObject | None],
        checked(lambda written: dict.fromkeys(map(str, written)) if isinstance(written, list) else written),
    ] = {}
    """Bundled agents to switch on, each with any fields that replace those of its agent.yaml."""
    shifts: dict[str, _Hours] = {}
    night: _Hours = parse_hours("18:00-06:00")
    remember: Wait = 90 * 86400
    retention: Wait = 90 * 86400
    encoder: str | None = None
    knowledge: Audiences = {}
    model: ModelSpec | None = None
    connectors: dict[str, JsonObject] = {}
    teams: dict[str, TeamSpec] = {}
    triggers: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], TriggerSpec] = {}
    alerts: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], AlertSpec] = {}
    notices: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], NoticeSpec] = {}
    roles: dict[str, Translations] = {}
    """What to call a role in each language."""
    gateway: GatewaySpec = Field(default_factory=GatewaySpec)
    monitoring: MonitoringSpec = Field(default_factory=MonitoringSpec)
    capacity: CapacitySpec = Field(default_factory=CapacitySpec)
    directory: DirectorySpec | None = None
    rates: dict[str, Annotated[float, Field(gt=0)]] = {}
    """By platform, a factor on its documented rates."""
    canary: Annotated[float, checked(_share)] = 0.1
    shadow: Annotated[float, checked(_share)] = 1
    """The share of conversations for the version in the folder of that name."""
    settings: JsonObject = {}
