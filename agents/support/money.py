"""Where money goes or comes from: the method that the words name, and those that the rules allow."""

# ruff: noqa: E501

import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from sayso.tools import Context

from . import policy
from .clauses import paragraphs
from .records import Customer, Method, Order
from .words import fold

_BRANDS = [
    r"\bvisa\b",
    r"\bmaster ?card\b|万事达",
    r"\bamex\b|american express|运通",
    r"\bdiscover\b",
    r"\bpay ?pal\b|贝宝",
    r"\balipay\b|支付宝|花呗",
    r"\bwe ?chat\b|微信",
    r"\bunion ?pay\b|银联|云闪付",
    r"\bapple ?pay\b",
    r"\bgoogle ?pay\b",
    r"\bklarna\b",
    r"\bcash\b|\bcod\b|现金|货到付款",
    r"\b(?:bank|iban|wire|cheque|sepa)\b(?! card)|转账|账号",
]
_KINDS = {
    "gift_card": r"\bgift ?(?:card|balance|certificate)|\b(?:store|shop) credit\b|\bvoucher\b|礼品卡|礼物卡|购物卡|储值卡|余额(?!宝)",
    "card": r"\b(?:credit|debit|bank|my|other|another|different|new|second) cards?\b|\b(?:by|to|on|with) (?:the |a )?card\b|信用卡|银行卡|储蓄卡|借记卡|张卡|刷卡",
}
_ORIGINAL = re.compile(
    r"\b(?:original|same) (?:payment|card|method|way|account|form)|\b(?:how|way|what) i paid\b|原路|原支付|原来的(?:支付|付款|卡)"
)
_OTHER = re.compile(
    r"\b(?:other|another|different|second)\b(?: \w+)? (?:card|visa|mastercard|account)|另一?张|别的卡|其他卡"
)
_ELSEWHERE = re.compile(
    r"\b(?:\w+'s|his|her|their) (?:\w+ )?(?:card|account|paypal)|(?:朋友|老公|老婆|妈|爸|别人|同事|他|她)的.{0,3}(?:卡|账|支付宝|微信)"
)
_REFUSED = re.compile(
    r"(?:\b(?:not|instead of|rather than|paid (?:with|by))|不[要用是]|别[用退走]?)(?:(?!\b(?:but|use|refund|please)\b)[^,;.。])*"
)
_DIGITS = re.compile(r"(?:ending|ends|last four|last 4|尾号|••|(?<!\*)\*+)\D{0,8}(\d{4})(?!\d)")


@dataclass
class Part:
    method: str
    label: str
    amount: Decimal


@dataclass
class Way:
    label: str
    parts: list[Part]


@dataclass
class Ways:
    taken: Way | None = None
    choices: list[Way] = field(default_factory=list)
    trouble: str | None = None
    """Why what was named will not do: `not_allowed`, `short` or `unknown`."""
    review: bool = False
    back: list[Part] = field(default_factory=list)
    """The amount, split over the ways in which the order was paid."""


def without_methods(text: str) -> str:
    """So that "my gift card" is not taken for a memory card, nor "ending in 1000" for a puzzle."""
    return re.sub("|".join([_DIGITS.pattern, *_KINDS.values(), *_BRANDS]), " ", fold(text))


def _holdings(order: Order) -> dict[str, tuple[Method, Decimal]]:
    """What each method has paid and not been promised back."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for each in order.payments:
        if each.kind == "payment" and each.state in ("done", "pending"):
            sums[each.method.id] += each.amount
        elif each.kind == "refund" and each.state != "failed":
            sums[each.method.id] -= each.amount
    return {each.method.id: (each.method, sums[each.method.id]) for each in order.payments if sums[each.method.id] > 0}


def _back(order: Order, amount: Decimal) -> list[Part]:
    """No method gets more than it paid. Empty if that does not come to the amount."""
    parts = []
    for method, held in _holdings(order).values():
        if share := min(held, amount):
            parts.append(Part(method.id, method.label, share))
            amount -= share
    return [] if amount else parts


def _named(text: str, methods: list[Method], paid_with: list[str]) -> list[Method] | None:
    """None if the words name no way to pay, and empty if they name one that is not the customer's."""
    if _ELSEWHERE.search(text):
        return []
    text = _REFUSED.sub(" ", text)
    if digits := _DIGITS.findall(text) or [
        each.last4 for each in methods if each.last4 and re.search(rf"(?<![a-z\d#]){re.escape(each.last4)}(?!\d)", text)
    ]:
        return [each for each in methods if each.last4 in digits]
    brands = [brand for brand in _BRANDS if re.search(brand, text)]
    kinds = [kind for kind, words in _KINDS.items() if re.search(words, text)]
    found = [
        each
        for each in methods
        if fold(each.name) in text or any(re.search(brand, fold(each.name)) for brand in brands)
    ]
    found += [
        each for each in methods if each.kind in kinds and each not in found and not (brands and each.kind == "card")
    ]
    if _ORIGINAL.search(text) and not (brands or "gift_card" in kinds):
        return [each for each in methods if each.id in paid_with]
    if _OTHER.search(text):
        return [each for each in found if each.id not in paid_with]
    return found if found or brands or kinds else None


def _chargeable(methods: list[Method], customer: Customer, paid_with: list[str], kind: str) -> list[Method]:
    """Their saved ones, if they have any. A change of payment cannot be to the only one that has paid."""
    saved = {each.id for each in customer.methods}
    return [
        each
        for each in methods
        if (each.id in saved or not saved) and not (kind == "payment" and [each.id] == paid_with)
    ]


def _refundable(
    methods: list[Method], held: dict[str, tuple[Method, Decimal]], size: Decimal, *, anywhere: bool
) -> list[Method]:
    return [
        each
        for each in methods
        if anywhere or each.kind == "gift_card" or (each.id in held and held[each.id][1] >= size)
    ]


def choose(
    order: Order,
    customer: Customer,
    kind: str,
    amount: Decimal,
    context: Context,
    words: str = "",
    by_staff: bool = False,
    exception: bool = False,
) -> Ways:
    """`amount` is what the customer is to pay, and below zero what they get back."""
    rules, size, held = policy.of(context).refunds, abs(amount), _holdings(order)
    refunded = sum(each.amount for each in order.refunds if each.state != "failed")
    large = amount < 0 and refunded + size > rules.approve_above
    ways = Ways(review=(large or exception) and not by_staff, back=_back(order, size))
    if not amount:
        ways.taken = Way("", [])
        return ways
    if amount < 0 and (size > order.paid or not ways.back):
        return ways
    methods = list(
        ({id: method for id, (method, _) in held.items()} | {each.id: each for each in customer.methods}).values()
    )
    if amount > 0:
        usable = _chargeable(methods, customer, list(held), kind)
        allowed = [each for each in usable if each.kind != "gift_card" or (each.balance or 0) >= size]
    else:
        usable = allowed = _refundable(methods, held, size, anywhere=kind == "swap" and rules.differences_to == "any")
    single = {each.id: Way(each.label, [Part(each.id, each.label, size)]) for each in allowed}
    usual = (
        Way(" + ".join(each.label for each in ways.back), ways.back)
        if amount < 0
        else next((single[id] for id in held if id in single), None)
    )
    said = (_named(fold(each), methods, list(held)) for each in reversed(paragraphs(words, kind)))
    named = next((each for each in said if each is not None), None)
    fitting = [single[each.id] for each in named or () if each.id in single]
    if named is None and usual and kind != "payment":
        ways.taken = usual
    elif len(fitting) == 1:
        ways.taken = fitting[0]
    elif fitting:
        ways.choices = fitting
    elif amount < 0 and named and all(each.id in held for each in named):
        ways.taken = usual
    else:
        first = [usual] if usual and amount < 0 else []
        ways.choices = [*first, *(each for each in single.values() if each not in first)]
        short = any(each in usable for each in named or ()) or (named is None and kind != "payment")
        ways.trouble = "not_allowed" if amount < 0 else "short" if short else "unknown" if named == [] else None
    return ways
