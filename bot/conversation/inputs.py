"""What a message brings to a flow besides values: its own words, and its files."""

import functools
from collections.abc import Sequence
from pathlib import PurePath

from sayso.agents.parser.goals import Goal
from sayso.agents.parser.references import says_more
from sayso.agents.parser.slots import FILES, WORDS
from sayso.agents.parser.text import normalise
from sayso.agents.steps import Slot
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Incoming, Run
from sayso.bot.conversation.talk import Talk
from sayso.core.adapter import LARGEST_FILE, RetryLater, SendLost, TooLarge, Undeliverable
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Attachment, File, Kind, Said
from sayso.tools.files.attached import is_file

MOST_FILES = 20
_IMAGES = {"png", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff", "heic"}
_LOOSE_SECONDS = 300
_MOST_TRIES = 3
_PAUSE_SECONDS = 5


def own_words(talk: Talk, text: str) -> str:
    """As they were typed, where `text` is the whole message made comparable."""
    return talk.heard.text.strip() if talk.heard and normalise(talk.heard.text) == text else text


def attached(said: Said) -> list[JsonObject]:
    """Its files as a slot holds them until they are fetched."""
    return [{"name": file.name, "handle": file.handle, "platform": said.chat.platform} for file in said.files]


def accepted(slot: Slot, files: Sequence[JsonObject]) -> list[JsonObject]:
    kinds = {kind.casefold().lstrip(".") for kind in slot.spec.accept}
    kinds |= _IMAGES if "image" in kinds else set()
    fit = [file for file in files if not kinds or PurePath(file["name"]).suffix.casefold()[1:] in kinds]
    return {"file": fit[:1], "files": fit}.get(slot.built_in, [])


def claim(talk: Talk, files: list[JsonObject]) -> None:
    talk.claimed.update(file["handle"] for file in files)


def bring(talk: Talk, goal: Goal) -> None:
    """Fill the goal's slots for words and files from the message that is being heard."""
    if (said := talk.heard) is None:
        return
    files, loose = attached(said), talk.state.loose
    for slot in goal.flow.brought:
        if slot.built_in in WORDS:
            more = says_more(goal, than_values=slot.built_in == "description")
            wanted = more or (slot.spec.optional and slot.built_in == "message")
            if goal.text and wanted and slot.name not in goal.slots:
                goal.slots[slot.name] = own_words(talk, goal.text)
            continue
        # Some platforms send a file and the words about it as two messages.
        recent = loose[0] if loose and not files and talk.services.clock.now() - loose[1] < _LOOSE_SECONDS else []
        if fit := accepted(slot, files or recent):
            goal.slots[slot.name] = fit
            files = [file for file in files if file not in fit]
            claim(talk, fit)


def excuse_files(talk: Talk) -> None:
    """Name the files of the message that nothing has taken."""
    if (said := talk.heard) and (left := [file.name for file in said.files if file.handle not in talk.claimed]):
        talk.turn.notify(said.chat, talk.language, "files_not_read", files=left)


def settle_in(talk: Talk, run: Run, slots: Sequence[Slot]) -> None:
    """Of a new run: its words are to stay out of the journal, and its files are to be fetched."""
    given = run.progress.input
    for slot in (slot for slot in slots if slot.name in given):
        if slot.built_in in FILES and isinstance(files := given[slot.name], list) and not all(map(is_file, files)):
            run.incoming.append(Incoming(slot.name, given.pop(slot.name), slot.built_in == "files"))
            talk.state.loose = None
        elif list(given.values()).count(given[slot.name]) == 1:  # A message that is only an id has nothing to hide.
            keep_unsaid(run, given[slot.name])


def keep_unsaid(run: Run, value: Json) -> None:
    values = value if isinstance(value, list) else [value]
    run.unsaid += [each["name"] if is_file(each) else str(each) for each in values]


async def fetch(running: Running) -> None:
    """All of a slot's files are taken, or none: a claim that lacked one of its receipts would be wrong."""
    run, incoming = running.run, running.run.incoming[0]
    if len(incoming.files) > MOST_FILES:
        _refuse(running, "too_many_files", limit=MOST_FILES)
        return
    files = []
    for each in incoming.files:
        try:
            (content,) = await running.together([functools.partial(_download, running, each)])
        except TooLarge:
            _refuse(running, "file_too_large", name=each["name"], megabytes=LARGEST_FILE >> 20)
            return
        except (RetryLater, SendLost, Undeliverable) as error:
            running.services.log.warning("file not fetched", run=run.id, error=error)
            incoming.tries += 1
            if isinstance(error, Undeliverable) or incoming.tries >= _MOST_TRIES:
                _refuse(running, "file_not_fetched", name=each["name"], gone=isinstance(error, Undeliverable))
            else:
                running.pause(getattr(error, "after", None) or _PAUSE_SECONDS, "trace_retrying")
            return
        if not content:
            _refuse(running, "file_empty", name=each["name"])
            return
        files.append(File(each["name"], content))
    kept = [running.talk.shelf.put(file) for file in files]
    running.talk.taping.tape.files |= {
        sent["handle"]: file["id"] for sent, file in zip(incoming.files, kept, strict=True)
    }
    keep_unsaid(run, kept)
    run.incoming.pop(0)
    running.take_answer(incoming.name, kept if incoming.several else kept[0], of_step=incoming.of_step)


async def _download(running: Running, file: JsonObject) -> bytes:
    if (adapter := running.services.adapters.get(file["platform"])) is None:
        raise Undeliverable("its platform is not running")
    return await adapter.fetch(Attachment(file["name"], file["handle"]))


def _refuse(running: Running, phrase: str, /, **values: object) -> None:
    """The slot stays empty, and so is asked for if it is needed."""
    others = len(running.run.incoming.pop(0).files) > 1
    text = running.phrase(phrase, **values)
    running.say(running.message(Kind.NOTICE, "file_refused", why=text, others=others))
