"""Whether a message that names an action orders it, forbids it, puts it off, or only talks about it.

Taking an order for talk costs a click. Taking talk for an order troubles an approver, so any doubt makes it talk.
"""

# ruff: noqa: E501

import re
from enum import StrEnum

from sayso.agents.parser.goals import Goal
from sayso.agents.parser.imperative import NAME, is_imperative, is_terse, is_unbound
from sayso.agents.parser.text import covered


class Stance(StrEnum):
    ORDER = "order"
    NEGATED = "negated"
    LATER = "later"
    TALK = "talk"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


# Chinese is often typed with a space for a comma. One after a negation or a verb of saying ends no clause.
_BREAK = _words(
    r"[,;!?。、…]|\.(?!\d)| - |\b(?:(?<!anything )but|so|because|since(?! (?:the|that|a|last)\b))\b|因[为為]|但是?|所以"
    r"|(?<=[\u3400-\u9fff])(?<![别別要用准準许許必需能不说說]) (?=[\u3400-\u9fff])"
)
_POLITE = _words(
    r"\b(?:can|could|would|will) (?:you|u|some(?:one|body))\b|\b(?:i|we) would like\b"
    r"|(?:能不能|可不可以|能否|能|可以)(?:帮|幫|麻烦|麻煩|给|給)[我你]?|你能|[好行][吗嗎]|[别別]的|特[别別]"
)
_NOT = r"(?:\b(?:not|never|cannot|dnt|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|ai|should|would|could|must|need)n['’]?t)\b)"

# These look at the words of the action's own clause: before it, after it, or both.
_NEGATED_BEFORE = _words(
    r"\b(?:don['’]?t|dnt|do not|never|no need|needn'?t|(?<!if )not(?: to)?(?= ?$)|hold off|without|avoid|skip|forget|instead of|shouldn'?t|should not|mustn'?t|must not"
    r"|nobody|no ?one|no(?: more)?(?= ?$)|(?:cancel|stop|abort|quit)(?: the| that| this| my)?(?= ?$)|wait (?:with|before|on|to))\b"
    r"|[别別](?![家人])|[勿甭莫]|(?<!要)不(?:要|用|必|需|准|準|许|許|可|想|该|該|得|宜|$)|用不[着著]|[无無][需须須]|先不|[暂暫][不缓緩]|[禁严嚴][止禁]|取消$|停止$"
)
_NEGATED_AFTER = _words(r"\b(?:not needed|unnecessary|is off|can wait)\b|免了|算了|不用了|不必|取消|作[废廢]")
_LATER = _words(
    r"\b(?:later|tomorrow|tonight|after|once(?! more)|when|till|until|as soon as|remind|schedule|next (?:week|shift|month)|end of"
    r"|at (?:\d{1,2}(?::\d\d| ?[ap]m)|noon|midnight|lunch|shift)|in (?:\d+|an?|half an) ?(?:min|hour|hr|sec|bit|while))"
    r"|明[天早]|今晚|待[会會]|等(?![了着著])|稍[后後]|回[头頭]|晚[点點]|再[说說]|提醒|[缓緩延]|改天|[\d一二两兩三四五六七八九十][点點]|(?:分[钟鐘]|小[时時]|下班|[换換]班|之|以|完)[后後再]"
)
_TALK = _words(
    r"\b(?:what'?s?|why|who|how|where|which|whether|if|should|would|might|maybe|perhaps|did|was|were|have (?:you|we)|is it|already|(?:it|my)self|fyi|keeps?|won'?t|can'?t|cannot"
    r"|thanks? for|(?:can|could|may|shall|do|must) (?:i|we)|after (?:the|a|that|my|we|i)|before|suppos\w*|imagine|wonder\w*|think\w*|consider\w*|tired of|sick of|every|last time"
    r"|steps?|procedure|instructions?|safe to|ok(?:ay)? to|allowed)\b|^ ?(?:is|are|does|do (?:you|u)|has|will|can|when|any)\b|[没沒]有? ?$"
    r"|如果|要是|假如|[万萬]一|的[话話]|(?P<verb>[\u3400-\u9fff])不(?P=verb)|[会會]怎|怎[么麼样樣]|咋|如何|[为為]什|啥|什[么麼]|哪|是否|能否|可否|不能|[无無]法|[谁誰吗嗎呢]|多[久少长長]|[几幾]次"
    r"|已[经經]|自己|自[动動]|[刚剛]|正在|[老总總]是|一直|[每上]次|天天|之前|步[骤驟]|流程|[风風][险險]|的事|考[虑慮]|打算|可能|也[许許]|是不是"
)
# What goes before the action and makes it somebody's words, a rejected choice, or the object of another verb.
_GOVERNED = _words(
    rf"{_NOT}|\bno\b|\b(?:said|says?|told|tells?|asked|asks|wants|suggest\w*|recommend\w*|heard|according|than|anything but|against|refus\w*"
    r"|i'?ll|we'?ll|i will|we will|gonna|going to|about to|plan\w* to|used to|tried|(?:he|she|they)(?:'ll)?)\b|[\"“「]"
    r"|(?<!我)[说說]|建[议議]|[让讓叫]我|[与與]其|反[对對]|拒[绝絕]|不(?:同意|[让讓]|建|是|肯|敢|[会會]|批|急|打算|支持|[赞贊])|[没沒]"
)
# An order that follows a remark without a stop: "it is not moving just restart it".
_FRESH_START = _words(
    r"(?<=\w )(?<!not )(?<!n't )(?<!dont )(?<!dnt )(?<!never )(?<!said )(?<!says )(?<!to )(?:just|please|pls|plz|go ahead|i (?:want|need))\b|就直接|(?<=[了应應动動人题題])(?:直接|[现現]在就|[赶趕][紧緊快]|[马馬]上|快|[给給帮幫]我|麻[烦煩]|[请請]|我[要想])"
)
_SEQUEL = _words(r"\band (?:then )?(?:tell|let|ping|message|check|where)\b|然[后後]|[并並]告")
_TOLD_AFTER = _words(
    r"^ ?(?:了(?!吧)|[过過后後前时時]|不[了如]|失[败敗]|完|成功|[记記][录錄]|[历歷]史|次[数數]|也|[没沒]|有[用效]|[会會]|需要|要[多花])"
    r"|^ ?(?:failed|history|log|count|policy|status|didn'?t|worked|is done)\b"
    rf"|^ ?\S*\d (?:{_NOT}|(?:failed|worked|is|takes?|took|does|means?|will|fix(?:es|ed)|helps?|went)\b)"
)
_INFLECTED = _words(r"[a-z]{3}(?:ed|ing)$")
_WANTED = _words(r"\b(?:needs?|want|get|have)\b(?! been)")
_TAKEN_BACK = _words(r"\b(?:cancel|refund|undo|call off|change|move)\w*|取消|撤[销銷回]|退|改[签簽期]")
# What follows one of these is another request, as in "cancel the one and return the other".
_BESIDE = _words(r"\band\b")
# And these at its other clauses: any of them, and those that follow it.
_HEDGED = _words(
    r"^ ?(?:(?:only )?if|unless|what if|when|once|after)\b|如果|要是|假如|\bnot (?:now|yet)\b|\bleave \S+ (?:alone|be|off)\b|先[别別不]|^ ?等"
)
_RETRACTED = _words(
    r"\b(?:(?:scratch|ignore|forget|cancel|disregard) (?:that|it|this)|never ?mind|nvm|j/?k|kidding|actually (?:no|don'?t|wait)|no wait|wait no|oh wait|wrong (?:one|machine|chat)|hold (?:on|off)"
    r"|disagree|(?:bad|terrible) idea|no way|nope|nah|i (?:said no|don'?t (?:think|agree)))\b|^ ?(?:no|wait|don'?t|not really|right)\W*$"
    r"|不[对對妥]|算了|玩笑|[当當]我[没沒]|等等|等一?下|[还還]是[别別不]|不同意|[没沒]必要|不行|[别別]了|[发發打][错錯]"
)


def clause_of(text: str, span: tuple[int, int]) -> tuple[int, int]:
    start = max((found.end() for found in _BREAK.finditer(text, 0, span[0] + 1) if found.end() <= span[0]), default=0)
    end = _BREAK.search(text, span[1])
    return start, end.start() if end else len(text)


def stance_of(goal: Goal) -> Stance:
    text, span = goal.text, goal.span
    if times := goal.planned or (goal.flow.looks_ahead and goal.period and [goal.period.span]):
        # In "book it for tomorrow" the time is what is ordered, and puts nothing off.
        text = covered(text, times, NAME)
    if span is None:
        # The flow has words for its action and the message has none of them: only the classifier sees an order.
        return _of_whole(text) if not goal.flow.spec.cues or is_terse(covered(text, goal.read, NAME)) else Stance.TALK
    start, end = clause_of(text, span)
    before, after = _POLITE.sub(" ", text[start : span[0]]), text[span[1] : end]
    polite = len(before) != span[0] - start
    own = _FRESH_START.split(before)[-1]
    if _NEGATED_BEFORE.search(own) or _NEGATED_AFTER.search(after):
        return Stance.NEGATED
    after = _SEQUEL.split(after)[0]
    around = f"{before} {re.sub('[吗嗎]', '', after) if polite else _POLITE.sub(' ', after)}"
    if (
        (text[end : end + 1] == "?" and not polite)
        or _TALK.search(around)
        or _NEGATED_BEFORE.search(before)
        or _GOVERNED.search(own)
        or _TAKEN_BACK.search(f"{_BESIDE.split(before)[-1]} {_BESIDE.split(after)[0]}")
        or _TOLD_AFTER.match(after)
        or (_INFLECTED.search(text, *span) and not _WANTED.search(before))
        or any(_HEDGED.search(other) for other in _BREAK.split(f"{text[:start]},{text[end:]}"))
        or any(_RETRACTED.search(later) for later in _BREAK.split(text[span[1] :]))
    ):
        return Stance.TALK
    if _LATER.search(around):
        return Stance.LATER
    if goal.flow.spec.soft_cues:
        # Its objects are free words ("the blue one"), so only what leads up to the verb can be judged.
        return Stance.ORDER if is_unbound(_POLITE.sub(" please ", text[start : span[0]]), after) else Stance.TALK
    # An author's own rule may match a noun. A cue is a verb, and beside a name would give a card at once.
    if goal.read and goal.slots and not any(rule.search(text) for rule in goal.flow.spec.match):
        text = covered(text, goal.read, NAME)
        if not is_imperative(_POLITE.sub(" please ", text[start : span[0]]), text[span[1] : span[1] + len(after)]):
            return Stance.TALK
    return Stance.ORDER


def _of_whole(text: str) -> Stance:
    plain, polite = _POLITE.subn(" ", text)
    asks = plain.endswith("?") and not polite
    plain = re.sub("[吗嗎]", "", plain) if polite else plain
    doubts = (_NEGATED_BEFORE, _NEGATED_AFTER, _HEDGED, _RETRACTED, _LATER, _TALK, _GOVERNED)
    return Stance.TALK if asks or any(each.search(plain) for each in doubts) else Stance.ORDER
