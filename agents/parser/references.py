"""What a message leaves unsaid: whether it points at something named before, or only adds to an earlier request."""

import re
from enum import StrEnum

from sayso.agents.agent import Agent
from sayso.agents.parser.goals import Goal
from sayso.agents.parser.stance import clause_of
from sayso.agents.parser.text import covered

_PRONOUN = re.compile(r"\b(?:it|its|(?:this|that|the same) (?:one|thing))\b|它|[这這那该該][台个個]", re.I | re.ASCII)
_MINE = re.compile(
    r"\b(?:my(?: usual| own)?|the usual(?: one)?|mine)\b|我(?:[负負][责責]|管|常用)?的(?:那[台个個])?", re.I | re.ASCII
)
_NOUN = re.compile(r"\b(?:the|my|our|a) (?!same|last|first)\w|[\u3400-\u9fff].{9}", re.I)
_POINTER = re.compile(r"'s\b|\b(?:from|of)\b|[的那][台个個]?|[说說提问問][过過到]?")
_FILLER = re.compile(
    r"\b(?:please|pls|now|then|just|again|ok|okay|and|yes|go ahead|can|could|would|you|why|the|this|that|a|for me"
    r"|thanks|thx|asap|right (?:now|away)|don'?t|do not)\b|[谢謝]{2}|[马馬]上|[赶趕][紧緊]|直接"
    r"|麻烦|麻煩|现在|現在|一下|不要|[请請帮幫给給把我你吧啊呀了的再又那就先好别別]|[\W_]",
    re.I,
)
_FOLLOWING = re.compile(
    r"\b(?:no|not|sorry|oops|wait|actually|i meant?|instead|rather|make|change|use|to"
    r"|it'?s?|is|should be|what|how|about|only"
    r"|also|too|same|but|for|since|from|on|in|with|of|try)\b"
    r"|不[是对對]|[改换換][成为為到]?|[说說][错錯]|[错錯]|[应應][该該]|只|[看查要是说說呢也还還有从從]|以[来來]",
    re.I | re.ASCII,
)
_WANTING = re.compile(r"\b(?:i|i'd|we|want|need|like|an|new|my)\b|[想需]|一?[个個张張条條]", re.I | re.ASCII)
_AGAIN = re.compile(
    r"(?:please |ok )?(?:(?:do|try|run|check) (?:it |that )?)?(?:again|once more|one more time|retry)(?: please)?\W*"
    r"|(?:再|重新?)(?:[来來试試查看跑]|做)(?:一?[次遍下])?吧?\W*",
    re.I,
)


class Reference(StrEnum):
    IT = "it"
    """A pronoun, or nothing at all: what was named last."""
    MINE = "mine"
    """"My machine": what the person asked to have remembered."""
    THAT_DAY = "that_day"
    """"Yesterday's order": what was named on that day."""


def _unread(goal: Goal) -> str:
    """The text, with blanks for what has been understood."""
    return covered(goal.text, filter(None, [goal.span, *goal.read, *goal.figures, *goal.planned]), " ")


def reference_of(goal: Goal, agent: Agent) -> Reference | None:
    """For a write, the action's clause must name nothing else: "restart the lathe, it froze" points at nothing."""
    rest = _unread(goal).lower()
    if any(letter.isdigit() for letter in rest):
        return None
    own, titled = rest[slice(*clause_of(goal.text, goal.span))] if goal.span else rest, False
    for title in (title.lower() for kind in agent.types.values() for title in (kind.spec.title or {}).values()):
        own, titled = own.replace(title, " "), titled or title in own
    if goal.period and (titled or _PRONOUN.search(own)) and _POINTER.match(goal.text, goal.period.span[1]):
        reference, own = Reference.THAT_DAY, _POINTER.sub("", own)
    elif titled and _MINE.search(own):
        reference, own = Reference.MINE, _MINE.sub("", own)
    else:
        reference = Reference.IT
    if not _FILLER.sub("", _PRONOUN.sub("", own)):
        return reference
    # A read shows which thing it took, and harms nothing if that was the wrong one.
    pointed = reference is not Reference.IT or _PRONOUN.search(own) or (goal.span is None and not _NOUN.search(own))
    return reference if pointed and not goal.flow.guarded else None


def only_adds(goal: Goal) -> bool:
    """Whether the text is values and little else, as in "no, A328", "and B105?" and "只看昨晚的"."""
    return bool(goal.read or goal.slots or goal.doubts) and not _FILLER.sub(
        "", _PRONOUN.sub("", _FOLLOWING.sub("", _unread(goal)))
    )


def may_mean_the_last(goal: Goal) -> bool:
    """Digits that nothing has read may name another thing, which is too much doubt for a write."""
    rest = _unread(goal)
    own = rest[slice(*clause_of(goal.text, goal.span))] if goal.span else rest
    return not (goal.flow.guarded and any(map(str.isdigit, own)))


def says_more(goal: Goal, *, than_values: bool) -> bool:
    """Whether the text does more than name the flow's action and, perhaps, its ids and times."""
    spec = goal.flow.spec
    spans = [match.span() for pattern in (*spec.match, *spec.cues) for match in pattern.finditer(goal.text)]
    rest = covered(goal.text, [*spans, *goal.read, *goal.figures] if than_values else spans, " ").lower()
    for word in (word for title in (spec.title or {}).values() for word in title.lower().split()):
        rest = re.sub(rf"(?<![a-z]){re.escape(word)}(?![a-z])", " ", rest)
    return bool(_FILLER.sub("", _PRONOUN.sub("", _WANTING.sub("", _FOLLOWING.sub("", rest)))))


def is_again(text: str) -> bool:
    return bool(_AGAIN.fullmatch(text))
