"""What a review can find, how much each matters, and its words.

A finding is worded in both languages when it is made, and kept so in the register, from which the export reads it.
A function cannot reach wording.yaml, so the words are here.
"""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from .receipts import Receipt, Text


class Weight(StrEnum):
    STOP = "stop"
    DOUBT = "doubt"
    """It stops the claim unless the employee insists, and then needs the controller too."""
    WARNING = "warning"
    """The claim is not clean, and so is never approved together with others."""
    NOTE = "note"


class Finding(Struct, frozen=True):
    kind: str
    weight: Weight
    en: str
    zh: str


_STOP, _DOUBT, _WARNING, _NOTE = Weight
KINDS = {
    "credit_note": (
        _STOP,
        "It is a credit note, which gives money back, so there is nothing to pay.",
        "这是红字发票（退款凭证），没有可报销的金额。",
    ),
    "nothing_due": (
        _STOP,
        "Its total is {total}, so there is nothing to pay.",
        "票面金额为 {total}，没有可报销的金额。",
    ),
    "future": (_STOP, "It is dated {date}, which is still to come.", "开票日期 {date} 还没有到。"),
    "altered": (_STOP, "It has been changed since it was signed.", "文件在签章之后被改动过。"),
    "voided": (_STOP, "{provider} says that it has been voided.", "{provider}显示它已作废。"),
    "reversed": (_STOP, "{provider} says that a credit note has reversed it.", "{provider}显示它已被红冲。"),
    "not_found": (_STOP, "{provider} knows no such invoice.", "{provider}查无此票。"),
    "claimed": (_STOP, "It has already been claimed, in {where}.", "这张票已经报销过，见 {where}。"),
    "in_ledger": (_STOP, "It is already in the ledger, as {where}.", "这张票已经入账，凭证 {where}。"),
    "claimed_before": (
        _STOP,
        "It was already claimed before this bot came into use ({where}).",
        "这张票在本系统上线前已经报销过（{where}）。",
    ),
    "resembles": (
        _DOUBT,
        "It looks like a duplicate of one that has already been claimed ({where}).",
        "疑似与已报销的票据重复（{where}）。",
    ),
    "prepaid": (
        _DOUBT,
        "It is prepaid: {paid} of its {total} has already been paid, and {due} is due.",
        "这张票已预付：总额 {total} 中已付 {paid}，应付 {due}。",
    ),
    "pro_forma": (
        _DOUBT,
        "It is a quotation or a pro forma. Please send the final invoice.",
        "这是报价单或形式发票，请提交正式发票。",
    ),
    "void": (_DOUBT, "It is marked as void or cancelled.", "票面标有作废或已取消。"),
    "arithmetic": (_DOUBT, "Its sums do not add up.", "票面的金额、税额与合计对不上。"),
    "conflict": (_DOUBT, "Its printed page and its data do not agree.", "票面内容与文件里的数据不一致。"),
    "difference": (
        _DOUBT,
        "The claim is for {claimed} and the receipts come to {sum}, a difference of {percent}%.",
        "申请金额 {claimed}，票据合计 {sum}，相差 {percent}%。",
    ),
    "rejected_before": (
        _WARNING,
        "It repeats a receipt of {where}, which was rejected.",
        "其中有票据曾在 {where} 中提交，已被驳回。",
    ),
    "held_before": (
        _WARNING,
        "It repeats a receipt of {where}, which went to finance over its amount.",
        "其中有票据曾在 {where} 中提交，因金额不符已转财务处理。",
    ),
    "old": (_WARNING, "It is dated {date}, over {days} days ago.", "开票日期 {date}，已超过 {days} 天。"),
    "buyer": (_WARNING, "It is made out to {buyer}, not to our company.", "抬头是“{buyer}”，不是本公司。"),
    "tax_id": (_WARNING, "The buyer's tax id, {id}, is not ours.", "购买方税号 {id} 不是本公司的。"),
    "no_tax_id": (_WARNING, "It lacks our tax id.", "没有填写本公司税号。"),
    "check_digit": (_WARNING, "The tax id {id} has a wrong check digit or form.", "税号 {id} 的校验位或格式不对。"),
    "corrected": (
        _WARNING,
        "The employee changed its {field} from {read} to {typed}. Compare the original.",
        "申请人把{field}从 {read} 改成了 {typed}，请对照原件。",
    ),
    "typed": (
        _WARNING,
        "Its {field} could not be read, and the employee gave {typed}. Compare the original.",
        "{field}未能识别，申请人填写为 {typed}，请对照原件。",
    ),
    "over_cap": (_WARNING, "{spent} is over the cap of {cap}. {rule}", "{spent} 超过标准 {cap}。{rule}"),
    "not_allowed": (_WARNING, "The policy does not pay for this. {rule}", "制度规定此项不予报销。{rule}"),
    "split": (
        _WARNING,
        "It may be a split claim: with {others} it comes to {sum}, over {limit}. {rule}",
        "疑似拆单：与 {others} 合计 {sum}，超过 {limit}。{rule}",
    ),
    "consecutive": (
        _WARNING,
        "Its number is consecutive with {other} from the same seller. {rule}",
        "与同一销售方的 {other} 连号。{rule}",
    ),
    "scanned": (
        _NOTE,
        "It was read from a picture, and the employee confirmed the values.",
        "内容识别自图片，已由申请人确认。",
    ),
    "twice": (_NOTE, "It is the same invoice as {other}, and counts once.", "与 {other} 是同一张票，只计一次。"),
    "converted": (
        _NOTE,
        "{total} is {value} at {rate}, the rate of {day} ({source}).",
        "{total} 按 {day} 的汇率 {rate} 折合 {value}（{source}）。",
    ),
    "lower": (
        _NOTE,
        "The claim is for {claimed} and the receipts come to {sum}, a difference of {percent}%. The lower is paid.",
        "申请金额 {claimed}，票据合计 {sum}，相差 {percent}%，按较低的支付。",
    ),
    "verified": (_NOTE, "Verified with {provider}.", "已通过{provider}查验。"),
    "format_checked": (_NOTE, "Format checked only: no tax authority was asked.", "仅做了格式检查，未向税务平台查询。"),
    "signed": (_NOTE, "Unchanged since it was signed by {signer}.", "自“{signer}”签章后未被改动。"),
    "approved_outside": (
        _NOTE,
        "Approval {reference} stands in for the manager's.",
        "审批单 {reference} 代替主管审批。",
    ),
    "approval_unusable": (_NOTE, "Approval {reference} does not count: {why}.", "审批单 {reference} 不能使用：{why}。"),
}


def found(kind: str, about: Receipt | None = None, /, **values: object) -> Finding:
    weight, *sentences = KINDS[kind]
    en, zh = (
        sentence.format(
            **{name: getattr(value, language) if isinstance(value, Text) else value for name, value in values.items()}
        )
        for language, sentence in zip(("en", "zh"), sentences, strict=True)
    )
    return Finding(kind, weight, f"{about.name}: {en}" if about else en, f"{about.name}：{zh}" if about else zh)


def weighing(findings: Iterable[Finding], *weights: Weight) -> list[Finding]:
    return [each for each in findings if each.weight in weights]
