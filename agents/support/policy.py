"""The shop's rules, from the workspace's shop-policy.yaml, and what they say of one order."""

# ruff: noqa: E501

import functools
import re
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from sayso.tools import Context
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source, Spec
from sayso.tools.files.text import is_given
from sayso.tools.language.templates import Translations

from .records import Line, Order
from .words import fold

FILE = "shop-policy.yaml"

_NOT = r"(?<!not )(?<!n't )(?<!nothing )(?<!no )(?<![没不未])(?<!没有)"
_DAMAGED = re.compile(
    rf"{_NOT}(?:\b(?:broken|damaged|cracked|smashed|shattered|dented|torn|ripped|crushed|scratched|chipped|leak\w+|in pieces)\b"
    r"|破损|[碎裂破断瘪]了|[摔压撞磕碰][坏碎裂扁瘪]|损坏|划痕|裂[纹缝]|漏[了水液])"
)
_FAULTY = re.compile(
    rf"{_NOT}(?:\b(?:faulty|defective|defect|broke|dead on arrival|wrong item)\b|坏[了的]|故障|质量问题|瑕疵|失灵|发错)"
    r"|\b(?:does ?n[o']?t|won'?t|not|stopped) (?:work|turn on|switch on|charg)|[开用按充]不[了动进]|不能用|不亮"
)


class Rule(Spec):
    says: Translations = {}
    """The shop's own words for it, in which `{days}` stands for its days."""


class Window(Rule):
    days: Annotated[int | None, Field(ge=0, strict=True)] = None
    """Counted from the day after delivery. By default there is no limit."""


class Faults(Window):
    photo: bool = True
    """A photo of damage is asked for."""


class Exclusions(Rule):
    tags: list[str] = []
    """Lines with one of these tags or product ids do not go back."""


class Reason(Spec):
    label: Translations
    """What it is called."""
    words: list[str] = []
    """Other words that customers use for it."""


class Cancelling(Rule):
    reasons: dict[str, Reason] = {}
    """If there are any, one is needed."""


class Refunds(Rule):
    approve_above: Annotated[Decimal, Field(ge=0)] = Decimal(0)
    """Staff approve as well once an order's refunds come to more, in its currency."""
    differences_to: Literal["original", "any"] = "original"
    """Whether a price difference may go to any saved way to pay."""


class Policy(Spec):
    """With no file there is no window and no exclusion, and staff approve every refund."""

    cancelling: Cancelling = Cancelling()
    """Cancelling an order or some of its items."""
    changes: Rule = Rule()
    """Changing a pending order."""
    returns: Window = Window()
    """Sending items back."""
    exchanges: Window = Window()
    """Swapping them for another variant."""
    faults: Faults = Faults()
    """Sending back a faulty or damaged item."""
    excluded: Exclusions = Exclusions()
    """What never goes back."""
    refunds: Refunds = Refunds()
    """Who approves them, and where they go."""


def check(folder: Path, problems: Problems) -> Policy | None:
    return Source.read(folder / FILE, problems).parse(Policy) if is_given(folder / FILE, problems) else Policy()


@functools.lru_cache(maxsize=8)
def _read(folder: Path, changed: int) -> Policy:
    if (policy := check(folder, Problems())) is None:
        raise ValueError(f"{FILE} has a mistake, which `sayso check` shows")
    return policy


def of(context: Context) -> Policy:
    assert context.folder
    file = context.folder / FILE
    return _read(context.folder, file.stat().st_mtime_ns if file.exists() else 0)


def translated(texts: dict[str, str], language: str) -> str | None:
    return texts.get(language) or next(iter(texts.values()), None)


def quote(rule: Rule, language: str) -> str | None:
    says = translated(rule.says, language)
    return says and says.replace("{days}", str(getattr(rule, "days", "")))


@dataclass
class Ruling:
    action: str
    """`cancel`, `change_items`, `address`, `payment`, `return` or `exchange`."""
    bar: str | None = None
    """The order's state, or `late`, `excluded` or `gone`."""
    items: list[str] = field(default_factory=list)
    """Those that the bar is about."""
    says: str | None = None
    last_day: date | None = None
    barred: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    """The ids and the names of the lines that are excluded."""
    faulty: bool = False
    needs_photo: bool = False
    exception: bool = False
    """Only the customer's word, or no date at all, puts it within the rules, so staff must look."""
    instead: list[str] = field(default_factory=list)
    """The actions that are open."""
    fault_days: int | None = None
    """Set if a faulty item could still go back."""


def judge(order: Order, kind: str, words: str, policy: Policy, now: datetime, language: str) -> Ruling:
    ruling = _judge(order, kind, fold(words), policy, now, language)
    if ruling.bar:
        others = (
            _judge(order, each, "", policy, now, language) for each in ("cancel", "return", "swap") if each != kind
        )
        ruling.instead = [each.action for each in others if not each.bar]
    if ruling.action in ("return", "exchange") and not (ruling.faulty or _is_late(order, policy.faults, now)):
        ruling.fault_days = policy.faults.days
    return ruling


def _judge(order: Order, kind: str, text: str, policy: Policy, now: datetime, language: str) -> Ruling:
    ruling = Ruling(kind if kind != "swap" else "change_items" if order.state == "pending" else "exchange")
    if ruling.action not in ("return", "exchange"):
        ruling.bar = order.state if order.state != "pending" else None
        says = quote(policy.cancelling if kind == "cancel" else policy.changes, language)
        ruling.says = says if order.state != "cancelled" else None
        return ruling
    if order.state in ("pending", "cancelled") or (kind == "swap" and order.state == "shipped"):
        ruling.bar = order.state
        return ruling
    window = policy.returns if kind == "return" else policy.exchanges
    excluded = [line for line in order.lines if _is_excluded(line, policy)]
    late, damaged = _is_late(order, window, now), bool(_DAMAGED.search(text))
    ruling.faulty, ruling.needs_photo = damaged or bool(_FAULTY.search(text)), damaged and policy.faults.photo
    ruling.exception = window.days is not None and order.state == "delivered" and order.delivered_at is None
    if ruling.faulty and policy.faults.days is not None and (late or not _is_late(order, policy.faults, now)):
        ruling.exception |= late
        window, late = policy.faults, _is_late(order, policy.faults, now)
    ruling.barred, ruling.excluded = [line.id for line in excluded], [line.name for line in excluded]
    ruling.says, ruling.last_day = quote(window, language), _last_day(order, window, now)
    if not any(line.left for line in order.lines):
        ruling.bar, ruling.says, ruling.items = "gone", None, [line.name for line in order.lines]
    elif late:
        ruling.bar = "late"
    return ruling


def screen(ruling: Ruling, lines: list[Line], policy: Policy, language: str) -> Ruling:
    """The ruling once it is known which lines are meant."""
    gone, excluded = [line for line in lines if not line.left], [line for line in lines if line.id in ruling.barred]
    if ruling.bar or not (gone or excluded):
        return ruling
    if gone:
        ruling.bar, ruling.says, ruling.items = "gone", None, [line.name for line in gone]
    elif ruling.faulty and policy.faults.days is not None:
        ruling.exception = True
    else:
        ruling.bar, ruling.items = "excluded", [line.name for line in excluded]
        ruling.says = quote(policy.excluded, language)
    return ruling


def _is_excluded(line: Line, policy: Policy) -> bool:
    return not {fold(each) for each in (line.product, *line.tags)}.isdisjoint(map(fold, policy.excluded.tags))


def _last_day(order: Order, window: Window, now: datetime) -> date | None:
    """The day of delivery does not count."""
    if window.days is None or order.delivered_at is None:
        return None
    return order.delivered_at.astimezone(now.tzinfo).date() + timedelta(days=window.days)


def _is_late(order: Order, window: Window, now: datetime) -> bool:
    return (last := _last_day(order, window, now)) is not None and now.date() > last
