"""What else a message asks, beside the requests that a rule or a cue has found in it."""

# ruff: noqa: E501

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from sayso.agents.classifier import Ranking, Verdict
from sayso.agents.parser.goals import Goal
from sayso.agents.parser.reading import JOINT, Reader, Reading
from sayso.agents.parser.references import only_adds, reference_of, says_more
from sayso.agents.parser.slots import Span, overlap
from sayso.agents.parser.stance import Stance, stance_of
from sayso.agents.parser.text import covered

_FLAGS = re.IGNORECASE | re.ASCII
_ADDING = re.compile(
    r"\b(?:and|also|then|plus|btw|by the way)\b|然[后後]|[顺順]便|另外|[还還]有|[并並]且?|同[时時]|[对對]了|^再", _FLAGS
)
_REQUEST = re.compile(
    r"^(?:(?:and|also|then|btw|please|pls) )*(?:(?:what|when|where|which|who|why|how)(?:'?s)?(?: \w+)? (?:is|are|was|do|does|did|can|will|has|have|much|many|long|my|the)"
    r"|(?:do|does|did|can|could|will|would|is|are|has|have) (?:you|i|we|it|my|the|there)|(?:tell|show|give|send|get) me|let me know|check|look up)\b"
    r"|\b(?:want|need|like) to know\b|\?$|[吗嗎呢]$|多少|多久|怎[么麼]|什[么麼]|到哪|在哪|几[天点號号]|[查问問看](?:一?下|[查问問看])|告[诉訴]我",
    _FLAGS,
)
# These are as often the reason for a request as another one.
_WISH = re.compile(
    r"\bi(?: also)?(?: need| want| would like|'d like)\b|\bplease\b|[帮幫给給]我|我[还還]?[要想]|[请請]|麻[烦煩]",
    _FLAGS,
)
_IDLE = re.compile(
    r"^\W*(?:(?:and|then|please) )*(?:(?:can|could|will|would) you(?: please)?(?: (?:do|help|sort|handle|arrange)(?: me)?(?: with)?(?: that| this| it)?(?: for me| out)?)?"
    r"|is (?:that|this|it) (?:ok(?:ay)?|possible|alright)|ok(?:ay)?|thanks?(?: you)?|(?:let me know|tell me)(?: (?:when|once|if) (?:it'?s|it is|that'?s) \w+)?|what (?:do|should|can) i do"
    r"|(?:可以|行|好|能[办辦]|方便)[吗嗎]|怎[么麼][办辦弄]|怎[么麼]回事|麻[烦煩]你?了|[请請帮幫我忙]+[处處]理一?下?|)(?: please)?\W*$",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r" ?(?:if (?:not|so|it (?:has|is)(?:n't| not)?)\b ?|(?:如果|要是)?还?没有?[^,。]{0,3}的[话話]就?)", _FLAGS
)
# "And when will it ship?" is a question of its own, though "ship" be a cue of the first request.
_ELSEWHERE = re.compile(r"(?:when|where)\b", _FLAGS)
# After a question, a short one ("and who did it?") is about the same answer.
_FOLLOW_UP = re.compile(r"(?:[a-z']+ ){0,4}[a-z']+\?|[\u3400-\u9fff]{1,7}\??", _FLAGS)
_MOST_REQUESTS = 3
_SURE = 0.7
_SURE_OF_A_WRITE = 0.9


class Part(Struct):
    span: Span
    joined: int
    """Where the words that join it to the last part begin."""
    added: bool
    """It is brought in by a word like "also"."""
    asks: bool
    conditional: bool
    """It hangs on the answer to what went before, as after "if not"."""


def other_parts(reader: Reader, text: str, reading: Reading) -> list[Part]:
    """Those that may be requests of their own. Most messages have none, and so need no classifier."""
    goals = reading.goals
    if not goals or any(goal.span is None or goal.text != text or goal.flow.spec.fallback for goal in goals):
        return []
    if any(slot.built_in == "description" for goal in goals for slot in goal.flow.brought):
        return []
    own = [each for goal in goals for each in goal.flow.spec.cues]
    cues = [cue for flow in reader.flows.values() if flow.guarded for cue in flow.spec.cues]
    parts, start, joined, joint = [], 0, 0, ""
    for found in (*JOINT.finditer(text), None):
        end = found.start() + found[0].startswith("?") if found else len(text)
        if condition := _CONDITION.match(text, start, end):
            start, joint = condition.end(), "and"
        words = text[start:end].strip()
        if any(map(str.isalnum, words)):
            added = bool(_ADDING.search(joint) or _ADDING.match(words))
            asks = bool(_REQUEST.search(words) or (added and _WISH.search(words)))
            read = any(goal.span and overlap(goal.span, (start, end)) for goal in goals)
            read = read or any(each.search(words) for goal in goals for each in goal.flow.spec.covers)
            read = read or any(
                overlap(at, (start, end)) for goal in goals if goal.flow.described for at in goal.figures
            )
            read = read or (any(each.search(words) for each in own) and not (added and _ELSEWHERE.match(words)))
            if (asks or any(cue.search(words) for cue in cues)) and not (read or _IDLE.match(words)):
                parts.append(Part((start, end), joined, added, asks, bool(condition)))
            joined, joint = end, ""
        start, joint = (found.end(), joint + found[0]) if found else (end, "")
    return parts


def take_up(reader: Reader, text: str, reading: Reading, parts: list[Part], rank: Callable[[str], Ranking]) -> None:
    """Add to the reading the parts that are surely other requests, and note those that only look like one."""
    first, taken, apart = list(reading.goals), list[Goal](), []
    for part in parts:
        words = text[slice(*part.span)].strip()
        ranking = rank(words)
        goal = _goal_of(reader, text, part, ranking)
        likeliest = goal.flow.intent if goal else ranking.intents[0][0] if ranking.intents else ""
        if (goal or ranking.verdict is Verdict.SURE or not part.added) and any(
            each.flow.intent == likeliest for each in first
        ):
            continue
        own_subject = goal and (goal.read or goal.flow.guarded)
        if _FOLLOW_UP.fullmatch(words) and not own_subject and not any(each.flow.guarded for each in first):
            continue
        # A rule may be there to refuse the whole message, so beside one only a flow that judges for itself may write.
        barred = goal and goal.flow.guarded and not goal.flow.spec.answers_questions
        if (
            goal
            and not barred
            and len(first) + len(taken) < _MOST_REQUESTS
            and all(each.flow is not goal.flow for each in taken)
        ):
            _borrow(reader, goal, first, conditional=part.conditional)
            taken.append(goal)
        elif goal or (part.asks and not only_adds(reader.goal(words, first[0].flow))):
            reading.left.append(words)
        else:
            continue
        apart.append((part.joined, part.span[1]))
    if apart:
        reading.goals = [*(_without(reader, goal, apart) for goal in first), *taken]


def _goal_of(reader: Reader, text: str, part: Part, ranking: Ranking) -> Goal | None:
    words, sure = text[slice(*part.span)].strip(), ranking.verdict is Verdict.SURE
    cued = reader.by_cue(words, ranking)
    if cued and (goal := cued.goals[0]).flow.guarded:
        if not (part.added or sure) or stance_of(goal) is Stance.NEGATED:
            return None
        # An address, say, runs on over the commas that follow.
        goal = reader.goal(text[part.span[0] :].strip(), goal.flow) if goal.flow.brought else goal
        # "If it has not shipped, cancel it" is no order, though its second half alone would be.
        whole = reader.goal(text, goal.flow, _cue_in(text, part, goal))
        if stance_of(whole) is Stance.ORDER:
            return goal
        return replace(goal, span=None) if goal.flow.spec.answers_questions else None
    if cued:
        return cued.goals[0]
    flow = reader.flows.get(ranking.intents[0][0]) if sure and part.asks and ranking.intents[0][1] >= _SURE else None
    if flow is None:
        return None
    if flow.guarded and not (part.added and flow.spec.answers_questions and ranking.intents[0][1] >= _SURE_OF_A_WRITE):
        return None
    return None if only_adds(goal := reader.goal(words, flow)) else goal


def _cue_in(text: str, part: Part, goal: Goal) -> re.Match[str] | None:
    return next(filter(None, (cue.search(text, *part.span) for cue in goal.flow.spec.cues)), None)


def _borrow(reader: Reader, goal: Goal, others: list[Goal], *, conditional: bool = False) -> None:
    """In "restart A327 and show the alarms", the second request is about the first one's machine."""
    agent = reader.agents[goal.flow.agent]
    pointed = conditional or reference_of(goal, agent) is not None
    for name, slot in goal.flow.slots.items():
        needed = not (slot.spec.optional or goal.flow.guarded)
        if slot.spec.type in agent.types and (pointed or needed) and name not in goal.doubts:
            values = {each.slots[name] for each in others if name in each.slots and each.flow.agent == agent.name}
            if len(values) == 1:
                goal.slots.setdefault(name, values.pop())


def _without(reader: Reader, goal: Goal, spans: list[Span]) -> Goal:
    """What the other requests name is not this one's. Their words can still keep it from being an order."""
    if goal.flow.guarded and stance_of(goal) is not Stance.ORDER:
        return goal
    text = covered(goal.text, spans, " ")
    match = next(filter(None, (rule.search(text) for rule in goal.flow.spec.match)), None)
    alone = reader.goal(text, goal.flow, match)
    needs_words = any(not slot.spec.optional for slot in goal.flow.brought)
    if alone.span is None or (needs_words and not says_more(alone, than_values=False)):
        return goal
    # "Is A327 running? Restart it."
    _borrow(reader, alone, [goal])
    return alone
