"""Sorts events into episodes, and decides which are announced, and how."""

import contextlib

from msgspec.structs import replace

from sayso.agents.parser.goals import Dictionaries
from sayso.bot import mail
from sayso.bot.alerts import digests, faces, subjects
from sayso.bot.alerts.board import Board
from sayso.bot.alerts.letters import Event
from sayso.bot.alerts.quiet import Plans
from sayso.bot.alerts.state import Chore, Episode, Room, Span, Stage
from sayso.bot.triggers import schedules
from sayso.bot.understanding import Unreadable
from sayso.bot.workspace.alerts import Alert
from sayso.core.messages import Kind

# How long a message waits for its flow. An answer that comes later is edited in.
_PATIENCE_SECONDS = 10
# For each message that is waiting to be edited. It keeps edits to about half of the tightest platform's rate.
_EDIT_SECONDS = 6
_KEPT_SECONDS = 24 * 3600
_MOST_AT_ONCE, _AT_ONCE_SECONDS = 5, 60
_SKEW_SECONDS = 120
_USUAL_MINIMUM = "warning"


async def hear(board: Board, alert: Alert, events: list[Event]) -> None:
    known: Dictionaries | None = None
    with contextlib.suppress(Unreadable):
        known = await subjects.dictionaries(board.services, alert)
    names = {each.subject for each in events}
    ids = {name: subjects.listed(alert, known, name) if known is not None else name for name in names}
    # A time in the future would keep its episode open until then.
    batch = [
        replace(each, subject=ids[each.subject] or each.subject, at=min(each.at, board.now + _SKEW_SECONDS))
        for each in events
    ]
    plans = Plans(board.services, alert, [each.at for each in batch])
    due, touched, risen = {}, {}, set()
    for event in sorted(batch, key=lambda each: each.at):
        episode = await _place(board, alert, event)
        touched[episode.id] = episode
        if alert.rank(event.level) > alert.rank(episode.lead.level):
            episode.lead = event
            risen.add(episode.id)
            if episode.stage is Stage.LISTED and not digests.is_waiting(board, episode):
                episode.stage = Stage.QUIET
        if _is_silenced(board, alert, event) or episode.stage is not Stage.QUIET or episode.id in due:
            continue
        if (planned := await plans.cover(event.subject, event.at)) is not True:
            episode.doubt = "plans_unread" if planned is None else ""
            due[episode.id] = episode
    listed = {id for id in ids.values() if id}
    for episode in touched.values():
        if episode.id in risen and episode.stage in (Stage.LOOKING, Stage.POSTED) and episode.subject in listed:
            _look_into(board, alert, episode)
        elif episode.stage is Stage.POSTED:
            _draw_soon(board, episode)
    _announce(board, alert, list(due.values()), listed)


async def _place(board: Board, alert: Alert, event: Event) -> Episode:
    """An event that comes late joins the episode of its own time."""
    spans, gap = board.state.spans.setdefault(f"{alert.name}/{event.subject.casefold()}", []), alert.spec.gap
    span = next((each for each in reversed(spans) if each.first - gap < event.at < each.last + gap), None)
    if not (span and (episode := await board.episode(span.id))):
        episode = Episode(board.turn.new_id(), alert.name, event, event.at, event.at)
        board.keep(episode.id, episode)
        spans.append(span := Span(episode.id, event.at, event.at))
    episode.add(event)
    span.first, span.last = episode.first, episode.last
    board.plan(Chore.FORGET, episode.id, board.now + max(_KEPT_SECONDS, 2 * gap))
    return episode


def _is_silenced(board: Board, alert: Alert, event: Event) -> bool:
    spec, rank = alert.spec, alert.rank(event.level)
    if rank < alert.rank(spec.level or (_USUAL_MINIMUM if _USUAL_MINIMUM in spec.levels else spec.levels[0])):
        return True
    if (mute := faces.mute_of(board, alert.name, event.subject)) and rank <= alert.rank(mute.level):
        mute.held += 1
        return True
    return False


def _announce(board: Board, alert: Alert, episodes: list[Episode], listed: set[str]) -> None:
    """Those that are under way come first, and of those the gravest. What is too much for a chat goes in a digest."""

    def is_over(episode: Episode) -> bool:
        return board.now - episode.last >= alert.spec.gap

    for episode in episodes:
        episode.room = board.room(alert, episode.subject)
    for episode in sorted(episodes, key=lambda each: (is_over(each), -alert.rank(each.lead.level), each.first)):
        if (room := episode.room) is None:
            continue
        earlier = [at for at in board.state.announced.get(room.key, ()) if board.now - at < _AT_ONCE_SECONDS]
        if is_over(episode):
            crowded = bool(earlier) or room.key in board.state.digests or _are_several(episodes, room)
        else:
            crowded = len(earlier) >= _MOST_AT_ONCE
        if crowded:
            digests.add(board, room, episode)
            continue
        board.state.announced[room.key] = [*earlier, board.now]
        episode.stage = Stage.LOOKING
        if episode.subject in listed:
            _look_into(board, alert, episode)
        else:
            episode.doubt = "not_listed"
            faces.draw(board, episode)


def _are_several(episodes: list[Episode], room: Room) -> bool:
    return sum(each.room == room for each in episodes) > 1


def _look_into(board: Board, alert: Alert, episode: Episode) -> None:
    episode.request = request = digests.request_for(board, alert, episode)
    episode.asked += 1
    episode.answer, episode.offers = None, {}
    implied = [name for name in request.slots if name != alert.about]
    waiter = mail.Waiter(board.turn.stream, f"{episode.id} {episode.asked}", implied)
    stream = schedules.apart(request, alert.spec.person, f"{alert.name} {episode.subject}")
    board.turn.post(stream, replace(request, report_to=waiter))
    waiting = board.planned(Chore.DRAW).get(episode.id) if episode.stage is Stage.LOOKING else None
    board.plan(Chore.DRAW, episode.id, waiting or board.now + _PATIENCE_SECONDS)


async def take_answer(board: Board, answered: mail.Answered) -> None:
    id, _, asked = answered.subject.partition(" ")
    if (episode := await board.episode(id)) and int(asked) == episode.asked:
        delivery = answered.delivery
        if delivery and delivery.message.kind is Kind.ANSWER and not (delivery.personal and not delivery.chat.private):
            episode.answer, episode.offers = replace(delivery.message, files=()), answered.offers
        faces.draw(board, episode)


def _draw_soon(board: Board, episode: Episode) -> None:
    waiting = board.planned(Chore.DRAW)
    if episode.id not in waiting:
        waiting[episode.id] = min(episode.drawn_at, board.now) + _EDIT_SECONDS * (2 + 2 * len(waiting))


async def forget(board: Board, id: str) -> None:
    if (episode := await board.episode(id)) is None:
        return
    if episode.stage is Stage.POSTED:
        faces.draw(board, episode, final=True)
    key = f"{episode.alert}/{episode.subject.casefold()}"
    if spans := [each for each in board.state.spans.pop(key, ()) if each.id != id]:
        board.state.spans[key] = spans
    board.keep(id, None)
