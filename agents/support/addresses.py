"""Which address is to change, and what to: one that is written out, one that the shop knows, or a new unit."""

# ruff: noqa: E501

import re
from dataclasses import dataclass, field, replace

from sayso.tools.chinese import HAN

from . import postal
from .clauses import paragraphs
from .naming import named_by
from .order_words import named_in
from .orders import Brief
from .records import Address, Customer, Order
from .words import fold, holds, is_telling, words_of

_DEFAULT = re.compile(r"\b(?:default|account|profile|saved|usual|on file|address book)\b|默认|常用地址|地址簿|账户")
_TO = re.compile(
    r"(?<!want)(?<!need)(?<!like)(?<!have) to (?!change|update|fix|correct|send|ship|set)|\bshould (?:be|go)\b|\buse\b|\bsame as\b|[改换][成为到]|[寄送发]到|[和跟与用]"
)
_STREET_WORDS = {"street", "st", "road", "rd", "avenue", "ave", "drive", "lane", "address", "new", "old"}


@dataclass
class Target:
    order: Brief | None
    """None for the default address."""


@dataclass
class Place:
    address: Address
    label: str


@dataclass
class Reading:
    choices: list[Place] = field(default_factory=list)
    """Just one if it is settled."""
    incomplete: bool = False
    same: bool = False
    usual: str | None = None
    """The default address, if that is another."""


def _sides(text: str) -> tuple[str, str]:
    head, *tail = _TO.split(fold(text), maxsplit=1)
    return head, "".join(tail)


def targets(
    candidates: list[Brief], named: bool, connected: bool, words: str = "", default: bool = False
) -> list[Target]:
    """`connected` is whether the default address can be changed."""
    head = _sides(" ".join(paragraphs(words, "address")))[0]
    orders = [Target(each) for each in candidates if named or each.state == "pending"]
    of_an_order = re.search(r"\b(?:order|parcel|package|send|ship|deliver\w*)\b|单|包裹|快递|[寄送]", head)
    if default or (_DEFAULT.search(head) and not (named and any(named_in(head, each.id) for each in candidates))):
        return [Target(None)]
    if named or ((of_an_order or not connected) and candidates):
        return orders or [Target(each) for each in candidates]
    return [*orders, Target(None)]


def read(
    customer: Customer,
    orders: list[Order],
    order: Order | None = None,
    words: str = "",
    answer: str | None = None,
    given: Address | None = None,
) -> Reading:
    """`answer` is the reply to a question for the address, and `given` one that a button carries."""
    current = order.address if order else customer.address
    texts = [answer] if answer is not None else paragraphs(words, "address")[::-1]
    reading, found = Reading(), [given] if given else []
    for text in texts if not found else ():
        tail = fold(text) if answer is not None else _sides(text)[1]
        if found := _written(text, current) or _known(tail, customer, orders, order) or _with_unit(text, current):
            break
        if postal.has_street(text):
            reading.incomplete = True
            break
    places = {fold(each.label): Place(each, each.label) for each in found}
    reading.choices = [each for each in places.values() if not (current and fold(current.label) == fold(each.label))]
    reading.same = bool(places) and not reading.choices
    reading.usual = customer.address.label if order and customer.address and customer.address != current else None
    return reading


def _written(text: str, current: Address | None) -> list[Address]:
    if (new := postal.parse(text)) is None or current is None:
        return [new] if new else []
    chinese = bool(HAN.search(new.city))
    if current.postcode and not (new.postcode or chinese):
        return []
    abroad = new.postcode and current.postcode and _shape(new.postcode) != _shape(current.postcode)
    if abroad and current.country and not (new.country or chinese):
        return []
    # The recipient and the country stay unless they are named, but a change of script is likely one of country.
    country = new.country or (current.country if chinese == bool(HAN.search(current.city)) else None)
    return [replace(new, name=new.name or current.name, phone=new.phone or current.phone, country=country)]


def _shape(postcode: str) -> int:
    """Enough to tell most countries' apart: how many digits, or 0 for one with letters."""
    return len(digits) if (digits := postcode.partition("-")[0]).isdigit() else 0


def _with_unit(text: str, current: Address | None) -> list[Address]:
    """ "It should be Suite 641" changes only that."""
    if (
        current
        and not postal.has_street(text)
        and (unit := postal.unit_in(re.split(r"(?i)\b(?:not|instead of)\b(?!.*\bbut\b)", text)[0]))
    ):
        return [replace(current, line2=unit)]
    return []


def _known(tail: str, customer: Customer, orders: list[Order], order: Order | None) -> list[Address]:
    """As in "my default address", "the same as W1002", "where the laptop went" and "the one in Denver"."""
    others = [each for each in orders if each.address and not (order and each.id == order.id)]
    if lent := [each.address for each in others if each.address and named_in(tail, each.id)]:
        return lent
    if order and customer.address and _DEFAULT.search(tail):
        return [customer.address]
    words, known = words_of(tail), [each for each in (customer.address, *(other.address for other in others)) if each]
    if postal.has_street(tail):
        return [each for each in known if holds(words, words_of(each.line1)) and not postal.parse(tail)]
    by_place = [
        each for each in known if holds(words, words_of(each.city.removesuffix("市"))) or holds(words, _street(each))
    ]
    by_item = [
        each.address for each in others if each.address and (named := named_by(words, each.lines)) and named.by_product
    ]
    return by_place or by_item


def _street(address: Address) -> tuple[str, ...]:
    return tuple(
        word for word in words_of(address.line1) if word.isalpha() and is_telling(word) and word not in _STREET_WORDS
    )


def others(orders: list[Order], address: Address, changed: str | None = None) -> list[str]:
    """The orders that could still be sent there too."""
    return [each.id for each in orders if each.state == "pending" and each.id != changed and each.address != address]
