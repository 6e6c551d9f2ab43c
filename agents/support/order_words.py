"""What a request says of an order as a whole: whether it names it, and whether it means all that is in it."""

# ruff: noqa: E501

import re
from collections.abc import Sequence

from .mentions import VERBS
from .records import Order
from .words import fold, is_telling, words_of

_URGING = re.compile(
    r"\b(?:actually|right away|today|instead)\b|[拍买下]错|直接|赶[紧快]|马上|现在|还是|所有|刚[才刚]?[下拍买]|最[近新]|[a-z]+[- ]?\d{4,}"
)
_PART = re.compile(
    r"\b(?:from|out of|(?<!call )off|remove|only|just one|one (?:item|thing|of)|an item|part of|some of)\b|[里中]的|其中|部分|一[件个样]"
)


def without_others(text: str, own: str, others: Sequence[str]) -> str:
    """Without the clauses that speak only of another order."""
    clauses = re.split(r"(?<=[,;。])|(?= and )", text)
    kept = (each for each in clauses if named_in(each, own) or not any(named_in(each, other) for other in others))
    return re.sub(
        rf"(?:(?:for|from|in|on|of) (?:my )?(?:order )?)?#?{_spelt(own)}", " ", "".join(kept), flags=re.IGNORECASE
    )


def _spelt(id: str) -> str:
    return "(?<![a-z0-9])" + "[- ]?".join(map(re.escape, re.findall(r"[a-z]+|\d+", fold(id)))) + "(?![a-z0-9])"


def named_in(text: str, order: str) -> re.Match[str] | None:
    return re.search(_spelt(order), fold(text))


def is_the_order_itself(text: str, order: Order) -> bool:
    """If it names no item, does it mean them all? Not so "cancel the toaster" and "cancel one item of W1001"."""
    if _PART.search(text):
        return False
    id = _spelt(order.id)
    if re.search(
        rf"(?:{VERBS.pattern}) (?:(?:my|the|this|that|whole|entire|last|latest|all|both|pending) )*(?:orders?\b|purchase|#?{id})(?!'s)",
        text,
    ):
        return True
    clauses = re.split(r"[,.;。]| (?:because|as|since|i) |(?<=[^ -~]) ", re.sub(id, " ", text))
    rest = VERBS.sub(" ", next((each for each in clauses if VERBS.search(each)), " ".join(clauses)))
    return not any(map(is_telling, words_of(_URGING.sub(" ", rest))))


def ends_at_the_order(text: str, order: Order) -> bool:
    """Whether the order is what the verb is about, and any item comes up only afterwards."""
    id = _spelt(order.id)
    english = rf"(?:cancel|return) (?:my |the )?(?:order|(?:order )?#?{id})(?: ?[,.;]| (?:because|as|since|i)\b)"
    ends = re.search(rf"{english}|(?:取消(?:订单)?{id}|{id}取消[了吧掉]*)[,。 ]", text)
    return bool(ends) and not re.search(r"\b(?:only|just)\b|只", text)
