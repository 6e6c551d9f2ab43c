"""A person's own say over the bot's memory of them: adding to it, listing it and erasing it."""

import msgspec

from sayso.agents.parser.goals import find_mentions
from sayso.agents.parser.reading import Reader
from sayso.bot import mail
from sayso.bot.conversation import memory
from sayso.bot.conversation.memory import Note
from sayso.bot.conversation.state import Conversation, Mentioned
from sayso.bot.conversation.talk import Talk
from sayso.bot.journal import Forgot, Remembered
from sayso.bot.rollouts import tape
from sayso.bot.store.port import Deposit, Put
from sayso.bot.turn import encode
from sayso.core.messages import Chat, Kind, Said

MOST_NOTES = 50
LONGEST_NOTE = 500
PURGE = "purge/"
_LATE_SECONDS = 3600


def _values(reader: Reader, text: str) -> dict[str, str]:
    values = {}
    for agent in reader.agents.values():
        for kind, mentions in find_mentions(text, agent, reader.dictionaries[agent.name], None).items():
            if len(known := {each.value for each in mentions if each.known}) == 1:
                values[f"{agent.name}.{kind}"] = known.pop()
    return values


async def _open(talk: Talk) -> list[Note]:
    """The notes, for changing. The commit fails if another of the person's chats changes them meanwhile."""
    key = f"notes/{talk.person.id}"
    if all(put.key != key for put in talk.turn.pending.puts):
        record = await talk.services.store.get(key)
        talk.turn.pending.puts.append(Put(key, b"", record.version if record else 0))
    return await memory.notes(talk)


def _save(talk: Talk, notes: list[Note]) -> None:
    talk.turn.pending.vault.append(Deposit(talk.person.id, memory.NOTES, encode(notes)))
    if notes:
        services = talk.services
        left = notes[0].at + services.workspace.remember - services.clock.now()
        talk.turn.wake(PURGE + talk.person.id, services.steady() + left)


async def remember(talk: Talk, id: str, said: Said, text: str, reader: Reader) -> None:
    turn, services, notes = talk.turn, talk.services, await _open(talk)
    if len(text) > LONGEST_NOTE or len(notes) >= MOST_NOTES:
        turn.notify(said.chat, talk.language, "note_refused", longest=LONGEST_NOTE, most=MOST_NOTES)
        return
    note = Note(text, _values(reader, text), services.clock.now(), id)
    _save(talk, [*notes, note])
    talk.state.mentioned += [
        Mentioned(said.chat.thread, kind, value, note.at, id) for kind, value in note.values.items()
    ]
    turn.record("", Remembered(talk.person.id, id))
    turn.notify(said.chat, talk.language, "note_kept", seconds=services.workspace.remember)


async def purge(talk: Talk) -> None:
    """So late that the clock may have jumped, it leaves them to retention. Meanwhile the old ones are not shown."""
    services = talk.services
    stored = msgspec.json.decode(await services.store.reveal(talk.person.id, memory.NOTES) or b"[]", type=list[Note])
    if stored and services.clock.now() < stored[0].at + services.workspace.remember + _LATE_SECONDS:
        _save(talk, await _open(talk))


async def forget(talk: Talk, said: Said, words: str, reader: Reader) -> bool:
    """Drop the notes that hold those words, or a value that they name. False if there are none."""
    named = _values(reader, words).items()
    notes = await memory.notes(talk)
    gone = [note for note in notes if words.casefold() in note.text.casefold() or named & note.values.items()]
    if gone:
        _save(talk, [note for note in await _open(talk) if note not in gone])
        sources = {note.source for note in gone}
        talk.turn.pending.vault += [Deposit(talk.person.id, source, b"") for source in sources]
        talk.state.mentioned = [each for each in talk.state.mentioned if each.source not in sources]
        talk.state.recent = []
        talk.turn.record("", Forgot(talk.person.id, sorted(sources)))
        talk.turn.notify(said.chat, talk.language, "notes_dropped", count=len(gone))
    return bool(gone)


async def show(talk: Talk, chat: Chat) -> None:
    services = talk.services
    private = chat if chat.private else services.direct(talk.person, chat.platform)
    if private != chat:
        talk.turn.notify(chat, talk.language, "moved_to_private" if private else "write_privately")
    if private:
        notes = [
            {"text": note.text, "until": services.moment(note.at + services.workspace.remember).isoformat()}
            for note in await memory.notes(talk)
        ]
        values = {"notes": notes, "named": list(dict.fromkeys(each.value for each in talk.state.mentioned))}
        message = services.workspace.phrases["memory"].message(
            talk.turn.new_id(), Kind.ANSWER, values, services.voice(talk.language)
        )
        talk.turn.deliver(mail.Delivery(private, message, personal=True))


async def erase(talk: Talk, chat: Chat) -> None:
    """Open runs keep what they need to finish."""
    store, turn = talk.services.store, talk.turn
    turn.pending.vault.clear()
    talk.shelf.clear()
    await store.erase(tape.ANYBODY)
    await store.erase(talk.person.id)
    await talk.tell_other_chats(mail.Forget())
    clear(talk.state)
    turn.record("", Forgot(talk.person.id, None))
    turn.notify(chat, talk.language, "memory_erased")


def clear(state: Conversation) -> None:
    state.mentioned, state.recent, state.last, state.fragment, state.loose = [], [], None, None, None
    if not state.runs:  # An open run's details must stay masked.
        state.typed = {}
