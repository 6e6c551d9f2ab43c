"""Which customer and which order a message is about."""

# ruff: noqa: E501

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from . import items
from .clauses import paragraphs
from .order_words import named_in
from .records import Order, Parcel
from .words import fold, words_of

_EMAIL = re.compile(r"[a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.IGNORECASE)
_IT = re.compile(r"\b(?:it|its|them|(?:this|that|the same) (?:one|order))\b|它|[这那该][个笔]?订?单|[这那]个$")
_LATEST = re.compile(
    r"\b(?:last|latest|newest|most recent) (?:order|purchase)|\bjust (?:ordered|placed|bought)|最[近新后].{0,3}单|刚[才刚]?[下拍买]"
)
_ALL = re.compile(r"\b(?:all|both|every)\b.{0,20}\borders?\b|(?:所有|全部).{0,6}订单")
_SIGNED_FOR = re.compile(
    r"\b(?:says?|said|shows?|showing|marked)(?: (?:as|it|it's|is|was|been|has))* delivered|显示.{0,3}(?:签收|送达)|被签收"
)
_MOST_NAMES = 2
_MOST_EVENTS = 3
_STATES = {
    "cancel": [["pending"]],
    "payment": [["pending"]],
    "address": [["pending"]],
    "change_items": [["pending"], ["delivered"]],
    "exchange": [["delivered"], ["pending"]],
    "return": [["delivered", "shipped"]],
    "signed": [["delivered"], ["shipped"]],
    "track": [["shipped"], ["pending", "delivered"]],
}
"""For each action, the states of the orders that it is likeliest to be about, then the next likeliest."""


@dataclass
class Refund:
    amount: Decimal
    state: str
    to: str
    at: datetime | None


@dataclass
class Brief:
    """An order, with the words that show it."""

    order: Order
    id: str
    state: str
    summary: str
    names: list[str]
    items: list[str]
    address: str | None
    refunds: list[Refund]


@dataclass
class Chosen:
    candidates: list[Brief] = field(default_factory=list)
    named: bool = False
    """The message points at them. Else they are only those that could be meant."""
    missing: str | None = None
    also: list[str] = field(default_factory=list)
    """The further orders that it asks the same for."""


@dataclass
class Event:
    at: datetime
    text: str
    due: datetime | None = None


@dataclass
class Track:
    events: list[Event]


@dataclass
class Journey:
    parcel: Parcel
    events: list[Event] | None
    """The latest few. None if no source answered."""


def briefs(orders: list[Order]) -> list[Brief]:
    return [_brief(each) for each in orders]


def first(briefs: list[Brief]) -> Brief:
    return briefs[0]


def journeys(parcels: list[Parcel], tracks: list[Track | None]) -> list[Journey]:
    return [
        Journey(parcel, sorted(track.events, key=lambda each: each.at, reverse=True)[:_MOST_EVENTS] if track else None)
        for parcel, track in zip(parcels, tracks, strict=True)
    ]


def query(words: str = "", order: str | None = None, recalled: bool = False, customer: str | None = None) -> str | None:
    """What a member of staff has said of the customer."""
    email = _EMAIL.search(words)
    return customer or (email and email[0]) or (order if not recalled or _IT.search(fold(words)) else None)


def others(orders: list[Order], id: str, kind: str, words: str = "") -> list[str]:
    """The other orders that the words speak of, by number or by an item."""
    holding = _holding(orders, " ".join(paragraphs(words, kind)), kind)
    return [each.id for each in orders if each.id != id and (each.id in holding or named_in(words, each.id))]


def is_listed(orders: list[Order], id: str | None = None) -> bool:
    return id is None or any(each.id == id for each in orders)


def _brief(order: Order) -> Brief:
    names = list(dict.fromkeys(line.name for line in order.lines))
    summary = ", ".join(names[:_MOST_NAMES]) + ("…" if len(names) > _MOST_NAMES else "")
    labels = [line.label(line.quantity) for line in order.lines]
    refunds = [Refund(each.amount, each.state, each.method.label, each.at) for each in order.refunds]
    address = order.address.label if order.address else None
    return Brief(order, order.id, order.state, summary, names, labels, address, refunds)


def choose(
    orders: list[Order],
    action: str,
    id: str | None = None,
    recalled: bool = False,
    words: str = "",
    older: list[Order] | None = None,
) -> Chosen:
    orders, kind = [*orders, *(older or ())], "swap" if action in ("exchange", "change_items") else action
    by_id, own = {each.id: each for each in orders}, paragraphs(words, kind)
    text = " ".join(own)
    latest = next((each for each in reversed(own) if any(named_in(each, other) for other in by_id)), "")
    if action == "address":
        # In "send it to the address of W1002", that order only lends its address.
        latest = re.split(r"(?i)\bto (?:the|my|match|same|where)\b|[改换][成为到]|[寄送]到|[和跟与]", latest)[0]
    found = sorted((at.start(), other) for other in by_id if (at := named_in(latest, other)))
    said = [other for _, other in found]
    if id and not recalled:
        lends = action == "address" and id in by_id and id not in said and named_in(text, id)
        if not lends and (named_in(text, id) or not named_in(words, id)):
            also = said[said.index(id) + 1 :] if id in said else _all(orders, action, text, id)
            return Chosen([_brief(by_id[id])], True, also=also) if id in by_id else Chosen(missing=id)
        id = None if lends else id
    if said:
        return Chosen([_brief(by_id[said[0]])], True, also=said[1:])
    holding = _holding(orders, text, kind) if action != "address" or not re.search(r"\d", text) else {}
    pointed = id and (not recalled or _IT.search(fold(text))) and (not holding or id in holding)
    if id and pointed and (id in by_id or not recalled):
        return Chosen([_brief(by_id[id])], True) if id in by_id else Chosen(missing=id)
    signed = action == "track" and _SIGNED_FOR.search(fold(text))
    likely = _likely([each for each in orders if each.id in holding] or orders, "signed" if signed else action)
    if holding:
        # Orders that hold the same things are alternatives. One that holds other things is a further request.
        best = max((holding[each.id] for each in likely), key=lambda names: (sum(names.values()), len(names)))
        also = [each.id for each in likely if holding[each.id].keys().isdisjoint(best)]
        return Chosen([_brief(each) for each in likely if holding[each.id] == best], True, also=also)
    if orders and _LATEST.search(fold(text)):
        return Chosen([_brief(orders[0])], True)
    if likely and action in _STATES and _ALL.search(fold(text)):
        return Chosen([_brief(likely[0])], True, also=[each.id for each in likely[1:]])
    return Chosen([_brief(each) for each in likely])


def _all(orders: list[Order], action: str, text: str, after: str) -> list[str]:
    ids = [each.id for each in _likely(orders, action)] if _ALL.search(fold(text)) else []
    return ids[ids.index(after) + 1 :] if after in ids else []


def _holding(orders: list[Order], text: str, kind: str) -> dict[str, dict[str, int]]:
    """By order, the things in it that the words name: 2 for one that fits them, 1 for one that may."""
    # Read against all orders at once, "the electric kettle" is not another order's tea kettle.
    everything = [replace(line, id=f"{order.id} {line.id}") for order in orders for line in order.lines]
    joint = items.read(text, everything, swap=kind == "swap")
    things = {each.line.name: each.line.name for each in joint.picks if each.named}
    things = {
        each.line.name: words_of(each.line.name)[-1] if each.named == 2 else "" for each in joint.choices if each.named
    } | things
    found = {}
    for order in orders:
        if any(line.name in things for line in order.lines):
            wanted = items.read(text, order.lines, swap=kind == "swap")
            fits = [(each, fit) for some, fit in ((wanted.choices, 1), (wanted.picks, 2)) for each in some]
            if names := {things[each.line.name]: fit for each, fit in fits if each.line.name in things}:
                found[order.id] = names
    return found


def _likely(orders: list[Order], action: str) -> list[Order]:
    if action == "refund":
        return [each for each in orders if each.refunds or each.returns] or orders
    for states in _STATES.get(action, ()):
        if fitting := [each for each in orders if each.state in states]:
            return [each for each in fitting if any(line.left for line in each.lines)] or fitting
    return orders if action == "status" else [each for each in orders if each.state != "cancelled"] or orders
