"""Turning a message into an example for the classifier."""

from sayso.agents.classifier import OOS
from sayso.agents.parser import examples
from sayso.bot import ratings
from sayso.bot.runs import questions, showing, writing
from sayso.bot.runs.shapes import Written
from sayso.bot.runs.sources import Refusal, Sources
from sayso.bot.workspace.workspace import Workspace
from sayso.tools.files.problems import choose

LONGEST_EXAMPLE = 300


def intents(workspace: Workspace) -> list[str]:
    """What a message can be an example of. `none` is for what the bot should leave alone."""
    known = examples.written(workspace.agents.values(), workspace.folder)
    return [*sorted(known.keys() - {OOS}), examples.NONE]


async def teach(sources: Sources, id: str, intent: str, text: str | None = None) -> Written:
    """`id` is a question's or a run's. `text` takes the place of its words, as with a name left out. Raises Refusal."""
    workspace = sources.workspace
    if intent not in (known := intents(workspace)):
        raise sources.refusal(f"There is no intent `{intent}`. {choose(intent, known)}", f"没有 {intent} 这个意图。")
    example = sources.veiling.details(text) if text else await _words(sources, id)
    if not text and workspace.privacy(intent)[1]:
        example = sources.veiling.strictly(example)
    example = " ".join("".join(each if each.isprintable() else " " for each in example).split())
    if len(example) > LONGEST_EXAMPLE or not any(map(str.isalpha, example)):
        raise sources.refusal(
            f"An example is some words, and up to {LONGEST_EXAMPLE} characters. Give other words for it.",
            f"例句要有文字，且不超过 {LONGEST_EXAMPLE} 个字符。请换个说法。",
        )
    for other, some in examples.written(workspace.agents.values(), workspace.folder).items():
        if ratings.gist(example) in map(ratings.gist, some):
            name = examples.NONE if other == OOS else other
            raise sources.refusal(f"That is already an example of `{name}`.", f"这句话已经是 {name} 的例句。")
    return writing.append(sources, f"{examples.FOLDER}/{intent}.txt", f"{example}\n")


async def _words(sources: Sources, id: str) -> str:
    if question := next((each for each in await questions.questions(sources) if each.id == id), None):
        return question.text
    try:
        said = (await showing.show(sources, id)).said
    except Refusal:
        raise sources.refusal(
            f"There is no message or run {id}. It may have been erased.", f"找不到消息或运行 {id}，可能已被清除。"
        ) from None
    if said is None:
        raise sources.refusal(
            "That run's message is erased, or a button started it. Give the words yourself.",
            "这次运行的消息已被清除，或者它是由按钮发起的。请自己填写例句。",
        )
    return said
