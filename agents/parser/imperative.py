"""Whether a clause has the form of an order. An action can be mentioned in endless ways, but ordered in few."""

# ruff: noqa: E501

import re

NAME = "§"
"""Stands for each character of a name that has been read."""

_FLAGS = re.IGNORECASE | re.ASCII
_URGING = (
    r"\b(?:please|pls|plz|kindly|just|now|then|and|ok|okay|yes|so|also|again|go|ahead|do|try|quick(?:ly)?|asap|let'?s|time to"
    r"|(?:want|need|like|have)(?: you| u)? to|request(?:ing)?)\b"
    r"|[请請快就先再去来來那吧了啊把将將]|麻[烦煩]你?|[帮幫给給替][我忙]?[们們它]?|直接|[马馬]上|[赶趕][紧緊快]的?|立[即刻]|[现現]在|快[点點]|[尽盡儘]快|[远遠]程|[强強]制"
    r"|然[后後]|[顺順]便|另外|[并並]且?|同[时時]|[还還]是|[断斷][电電]|我[要想]|需要|申[请請]|[执執进進]行|可以|[试試][试試着著]?"
)
_SMALL = (
    r"\b(?:i|we|i'd|you|a|an|the|on|of|for|me|us|it|needs?|wants?|give|get|run|start|kick|off|send|initiate|perform|trigger|machine|controller"
    r"|right|away|real|immediately|once|more|one|thanks?|thx|ty|cheers|hey|hi|bot|urgent(?:ly)?|quick|remote|full|hard)\b"
    r"|一?[下次遍]|[这這那]?台|[机機][床器台]|[设設][备備]|控制器|[系係][统統]|[它你呀咯喽囉啦哈吗嗎嘛呗唄看]|[谢謝]{2}|辛苦"
)
_URGED = re.compile(rf"(?:^|{_URGING})[ #@{NAME}]*$", _FLAGS)
_OBJECT = re.compile(
    rf"[ #]*+(?:一?[下次遍]|(?:the|that|this|my|our)(?: [a-z]+){{0,2}}?|machine|[设設][备備]|[机機][床台器])?[ #]*(?:{NAME}|它|(?:it|her)\b)",
    _FLAGS,
)
# After one of these a verb is no imperative.
_BOUND = re.compile(
    r"(?:\b(?:i|we|you|u|they|he|she|to|for|of|on|about|by|from|with|a|an|the|that|this|another|my|our|your|his|their|can|could|may|will|always|often|usually|sometimes)|[^\x00-\x7f§]) *$",
    _FLAGS,
)
_CARRIED = re.compile(r"[把将將]")
_UNIT = re.compile(r"[a-z0-9']+|[^\W_]{1,2}", re.IGNORECASE)
_LONGEST_VERB = 2
_KNOWN = re.compile(f"{_URGING}|{_SMALL}", _FLAGS)


def is_imperative(before: str, after: str) -> bool:
    """`before` and `after` are the clause's words around the action."""
    if _OBJECT.match(after):
        return bool(_URGED.search(before)) or not _BOUND.search(before)
    # With its name first ("A327 restart") the action may be a noun, so nothing else may follow.
    if not _is_bare(after):
        return False
    return _is_bare(_CARRIED.split(before)[-1]) or bool(_URGED.search(before))


def is_unbound(before: str, after: str) -> bool:
    """Whether a verb has no subject or article, and in Chinese is not told as done."""
    if not (before + after).isascii():
        return not after.rstrip().endswith("了")
    return bool(_URGED.search(before)) or not _BOUND.search(before)


def is_terse(text: str) -> bool:
    """Whether it has room for little but a name and a verb, however that is spelt."""
    return len(_UNIT.findall(_KNOWN.sub(" ", text))) <= _LONGEST_VERB


def _is_bare(words: str) -> bool:
    return not _UNIT.search(_KNOWN.sub(" ", words))
