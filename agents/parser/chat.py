"""What people say to the bot itself, whichever agents it has."""

# ruff: noqa: E501

import re
from enum import StrEnum


class Remark(StrEnum):
    GREETING = "chat.greeting"
    THANKS = "chat.thanks"
    HELP = "chat.help"
    STOP = "chat.stop"
    ASSENT = "chat.assent"
    HUMAN = "chat.human"
    WHY = "chat.why"
    WHOAMI = "chat.whoami"
    MEMORY = "chat.memory"
    ERASE = "chat.forget"
    PAUSE = "admin.pause"
    RESUME = "admin.resume"
    FINDINGS = "admin.findings"


# Those that the classifier may choose too. The rest need their own words.
LEARNT = [Remark.GREETING, Remark.THANKS, Remark.HELP, Remark.STOP, Remark.HUMAN, Remark.WHY, Remark.WHOAMI]

_WHOLE = {
    Remark.WHY: r"why|why(?: is)? that|how come|explain|[为為](?:什[么麼]|啥)呢?",
    Remark.WHOAMI: r"who ?am ?i|我是[谁誰]",
    Remark.MEMORY: r"what (?:do|did) you (?:remember|know)(?: (?:about|of) me)?|(?:show |list )?(?:my |your )?memor(?:y|ies)"
    r"|你(?:都)?[记記](?:得|住)了?(?:我的?|[关關][于於]我的?)?(?:些)?(?:什[么麼]|啥|哪些)|(?:查看|我的)[记記][忆憶]",
    Remark.ERASE: r"(?:please )?(?:(?:forget|erase|delete) (?:everything|all)(?: you (?:know|remember))?(?: about me)?|forget (?:about )?me"
    r"|(?:erase|delete|clear) (?:my|your) (?:memory|data))|(?:清除|清空|[删刪]除)(?:我的|所有|全部)?[记記][忆憶]|忘[掉了记記](?:我的|[关關][于於]我的)?(?:一切|全部|所有[\w]*)|忘[掉了记記]我",
    Remark.PAUSE: r"(?:pause|freeze|stop) (?:all )?(?:the )?writes|[暂暫]停(?:所有|全部)?[写寫](?:入|操作)",
    Remark.RESUME: r"(?:resume|unpause|allow) (?:all )?(?:the )?writes|恢[复復](?:所有|全部)?[写寫](?:入|操作)",
    Remark.FINDINGS: r"(?:show |list )?(?:the )?findings|(?:查看)?自[检檢](?:记录|記錄|问题|問題)",
    Remark.STOP: r"(?:no |wait |please |ok )*(?:stop|cancel|abort|undo|never ?mind|forget|don'?t)(?: it| that| please| do it| do that)*"
    r"|no|[啊 ]*(?:(?:算了|取消|撤[销銷]|停止?|停下|等等|不用了|不要了|不弄了|[别別]弄了)[吧啊 ]*)+",
    Remark.GREETING: r"(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?|(?:[你您]好|嗨|哈[喽囉]|早上好|早安?|在[吗嗎]| )+",
    Remark.THANKS: r"(?:ok |great )?(?:thanks?|thx|cheers)(?: you| a lot)?|(?:好的?|好嘞)? ?(?:[谢謝]{1,2}[啦了你]?|多[谢謝]|感[谢謝])",
    Remark.HELP: r"help(?: me)?|what can (?:you do|i ask)|[帮幫]助|你(?:都)?(?:能|会|會|可以)(?:做|干|幹)(?:什么|什麼|啥)|怎[么麼]用",
    Remark.ASSENT: r"(?:ok(?:ay)?|yes|yep|y|sure|confirm(?:ed)?|approved?|go ahead|do it| )+|好的?|可以|行|是的?|确认|確認|同意|批准",
}
_COMPILED = {remark: re.compile(pattern, re.IGNORECASE) for remark, pattern in _WHOLE.items()}
_HUMAN = re.compile(
    r"\b(?:(?:talk|speak|chat) (?:to|with)|(?:connect|transfer|put) me (?:through )?(?:to|with)|get me|i (?:want|need))"
    r" (?:an? |the |some )?(?:real |live |actual )?(?:human|person|agent|operator|representative|some(?:one|body)$|staff)\b"
    r"|^\W*(?:an? )?(?:real |live )?(?:human|person|agent|operator)(?: please| pls)?\W*$"
    r"|(?<![不别別用])(?:[转轉]接?|找|要|接)(?:个|個|一下)?(?:人工|真人|客服)|^\W*人工(?:客服|服[务務])?\W*$",
    re.IGNORECASE | re.ASCII,
)
_REPLY = re.compile(r"(?:reply|r|回[复覆])(?: ?#?([0-9a-f]{6}))? ?[:：]\s*", re.IGNORECASE)
_REASON = re.compile(r"(?:reason|because|原因|理由|因[为為])(?: ?#?([0-9a-f]{6})(?= ?:))? ?:? ?", re.IGNORECASE)
_CORRECTION = re.compile(
    r"^(?:no\b|sorry|oops|wait\b|actually)|\b(?:i meant?|instead|(?:change|make) (?:it|that))\b|不[是对對]|改[成为為到]|[换換]成|我是[说說]|[错錯]了",
    re.IGNORECASE | re.ASCII,
)
_NEW_AMOUNT = re.compile(
    r"(?:\b(?:make it|change (?:it|the (?:amount|total)) to|(?:it|amount|total) (?:should be|is actually))|^no,"
    r"|改[成为為到]|金[额額][应應][该該]?是)\D{0,5}\d[\d.,]* ?(?:[a-z]{3,7}|[元块塊€])?[.!。]?$",
    re.IGNORECASE | re.ASCII,
)
_NO_AMENDMENT = re.compile(
    r"[?吗嗎]$|\b(?:(?:leave|keep|forget) (?:it|that|them|the order|everything)|never ?mind|my mind|no,? thank|no need|don'?t(?! want the)|do not|stop|not now)"
    r"|^\W*(?:no|sorry|oops|wait|actually)\W*$|算了|不用了|先不|[别別]了",
    re.IGNORECASE | re.ASCII,
)
_CANCELLATION = re.compile(
    r"^(?:please )?(?:cancel|withdraw|stop|abort|forget|drop)\b|取消|撤[回销銷]|算了", re.IGNORECASE | re.ASCII
)
_NOTE = re.compile(
    r"(?:please |pls )?(?:remember|keep in mind)(?: that| this)?[:,]? (?!when|what|how|who|to )|(?:[请請]|[帮幫]我)?[记記](?:住|一下|下)[:, ]*",
    re.IGNORECASE,
)
_UNWANTED_NOTE = re.compile(
    r"(?:please )?forget (?:that |about )?|忘[掉记記]|[别別不][用再]?[记記][着著]?", re.IGNORECASE
)
_ENQUIRY = re.compile(r"^(?:where|when|what|how|is|has|did)\b|[?吗嗎]$|[到在]哪|什[么麼][时時]候", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[^\w']+")
_LONGEST = 50


def remark_of(text: str) -> Remark | None:
    """Bar a request for a person, only a message that is nothing but the remark counts."""
    if _HUMAN.search(text):
        return Remark.HUMAN
    if len(text) > _LONGEST:
        return None
    words = _PUNCTUATION.sub(" ", text).strip()
    if not words:
        return Remark.HELP
    return next((remark for remark, pattern in _COMPILED.items() if pattern.fullmatch(words)), None)


def reply_of(text: str) -> tuple[str, str] | None:
    """The ticket's number, if it is given, and the words, of a message that is meant for a ticket's requester."""
    match = _REPLY.match(text := text.strip())
    return ((match[1] or "").upper(), text[match.end() :]) if match else None


def reason_of(text: str) -> tuple[str, str] | None:
    """The number, if one is given, and the words that follow "because" or "reason:"."""
    match = _REASON.match(text)
    return ((match[1] or "").upper(), text[match.end() :]) if match else None


def corrects(text: str) -> bool:
    return bool(_CORRECTION.search(text))


def enquires(text: str) -> bool:
    return bool(_ENQUIRY.search(text))


def restates_amount(text: str) -> bool:
    """As in "make it 39", where nothing else marks the number as money."""
    return bool(_NEW_AMOUNT.search(text))


def amends(text: str) -> bool:
    """Of a correction: it is no question, and does not call the whole request off."""
    return not _NO_AMENDMENT.search(text)


def cancels(text: str) -> bool:
    return bool(_CANCELLATION.search(text))


def note_of(text: str) -> str | None:
    """What the person asks to have remembered."""
    match = _NOTE.match(text)
    return text[match.end() :] if match and not text.endswith("?") else None


def unwanted_note_of(text: str) -> str | None:
    match = _UNWANTED_NOTE.match(text)
    return text[match.end() :].rstrip(".。!") if match else None
