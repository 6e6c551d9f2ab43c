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
from sayso.tools.files.forms import ANY_SCALAR, SHARE, named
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


_ChatId = Annotated[str, Field(coerce_numbers_to_str=True, strict=False), ANY_SCALAR]
_Hours = Annotated[
    SkipValidation[Hours], checked(parse_hours), named("hours", "08:00-20:00", "Mon-Fri 09:00-18:00", type="string")
]


class TeamSpec(Spec):
    role: str
    """Who may act on its tickets."""
    chat: dict[str, _ChatId] = {}
    """Its group chat, by platform. Where it has none, its members are written to one by one."""
    hours: _Hours | None = None
    """When it works, such as `Mon-Fri 09:00-18:00`. By default always."""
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
    """`false` switches it off."""
    flow: str
    """`AGENT.FLOW`."""
    person: Annotated[str, checked(lambda id: str(id).casefold()), ANY_SCALAR] = Field(alias="as")
    """Whose rights it runs with."""
    chat: dict[str, _ChatId] = {}
    """The group that it speaks in, by platform. By default the private chat of `as`."""
    args: JsonObject = Field({}, alias="with")
    """An expression for each of the flow's slots."""
    secret: str | None = Field(None, min_length=16)
    """Opens `POST /hooks/NAME` to requests that are signed with it."""


class TriggerSpec(StartSpec):
    schedule: str | None = None
    """Five cron fields, in the workspace's zone, with weekdays by name."""
    only_if: str | None = None
    """A condition on the answer's `result`. If it is false, nothing is posted."""


class NoticeSpec(Spec):
    watch: str
    """A read that takes `since` and gives `events`."""
    flow: str
    """Started for each person, with the slot `event`."""
    to: str
    """A function of the flow's agent that is given an `event`, and gives the ids of the people to tell."""
    every: Wait = 60
    """How often `watch` is called."""


_Lower = Annotated[str, checked(lambda written: str(written).casefold()), ANY_SCALAR]


class GroupSpec(Spec):
    subjects: list[_ChatId] = Field(min_length=1)
    """Ids, in which `*` and `?` are wildcards."""
    chat: dict[str, _ChatId] = {}
    """Their group, by platform."""
    language: Annotated[str, checked(language_code)] = ""
    """The language of their alerts."""


class PlannedSpec(Spec):
    file: str | None = None
    """A CSV file or a workbook."""
    read: str | None = None
    """A tool that lists it."""


class AlertSpec(StartSpec):
    about: str | None = None
    """The flow's slot for an event's subject. By default its one required slot."""
    called: Translations | None = None
    """What messages call its events, in the plural."""
    groups: dict[_Lower, GroupSpec] = {}
    """Subjects with a chat or a language of their own."""
    watch: str | None = None
    """A read that gives the events."""
    every: Wait = 10
    """How often `watch` is called."""
    look_back: Wait = 600
    """How far back the first start looks."""
    fields: JsonObject = {}
    """For a webhook's body of another shape, an expression for each field of an event."""
    heartbeat: Wait | None = None
    """A webhook that gets nothing for this long is reported as down."""
    levels: list[_Lower] = Field(["info", "warning", "fault"], min_length=1)
    """Lowest first."""
    level: _Lower | None = None
    """The lowest that is announced. By default `warning` if it is listed, else the lowest."""
    gap: Wait = 600
    """A subject's events that are closer than this are one episode."""
    mute: list[_Lower] | None = None
    """The roles that may mute. By default that of the agent's team."""
    planned: PlannedSpec = Field(default_factory=PlannedSpec)
    """Planned work, during which nothing is announced."""


class DirectorySpec(Spec):
    platform: str
    """`slack` or `wecom`."""
    every: Wait = 900
    """How often it is read."""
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
    """What the workspace is called. By default its folder's name."""
    timezone: Zone = ZoneInfo("UTC")
    """Where its people are."""
    language: Annotated[str, checked(language_code)] = "en"
    """For a person whose language is not known."""
    agents: Annotated[
        dict[str, JsonObject | None],
        checked(lambda written: dict.fromkeys(map(str, written)) if isinstance(written, list) else written),
    ] = {}
    """Bundled agents to switch on, each with any fields that replace those of its agent.yaml."""
    shifts: dict[str, _Hours] = {}
    """Hours by name, for "last shift". By default day is 08:00-20:00, and night the rest."""
    night: _Hours = parse_hours("18:00-06:00")
    """The hours of "last night". By default 18:00-06:00."""
    remember: Wait = 90 * 86400
    """How long a person's notes and files are kept."""
    retention: Wait = 90 * 86400
    """How long finished runs, messages and closed tickets are kept."""
    encoder: str | None = None
    """The sentence encoder: a folder, a Hugging Face name or `none`."""
    knowledge: Audiences = {}
    """Who may be quoted each folder or file of `knowledge/`. `.` stands for all the rest."""
    model: ModelSpec | None = None
    """A language model. None is needed."""
    connectors: dict[str, JsonObject] = {}
    """The systems that tools reach, by name."""
    teams: dict[str, TeamSpec] = {}
    """Who takes tickets, by name."""
    triggers: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], TriggerSpec] = {}
    """Flows that a schedule or a webhook starts, by name."""
    alerts: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], AlertSpec] = {}
    """Sources of events to follow and announce, by name."""
    notices: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], NoticeSpec] = {}
    """Events that are told to each person whom they concern, by name."""
    roles: dict[str, Translations] = {}
    """What to call a role in each language."""
    gateway: GatewaySpec = Field(default_factory=GatewaySpec)
    """Limits on messages, and rules on answers."""
    monitoring: MonitoringSpec = Field(default_factory=MonitoringSpec)
    """Targets, and who hears when they are missed."""
    capacity: CapacitySpec = Field(default_factory=CapacitySpec)
    """How much work a replica takes at once."""
    directory: DirectorySpec | None = None
    """A platform's directory to take people and roles from."""
    rates: dict[str, Annotated[float, Field(gt=0)]] = {}
    """By platform, a factor on its documented rates."""
    canary: Annotated[float, checked(_share), SHARE] = 0.1
    """The share of conversations that the version in `canary/` answers."""
    shadow: Annotated[float, checked(_share), SHARE] = 1
    """The share of conversations that the version in `shadow/` is tried on."""
    settings: JsonObject = {}
    """Anything, for an agent's or a tool's own Python."""
