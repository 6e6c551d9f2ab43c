"""Keeps the state of rollouts for all replicas: begins and ends trials, judges a canary, and tells the admins."""

import time

import msgspec

from sayso.bot import mail, switches
from sayso.bot.crash import Point
from sayso.bot.intake import prompts
from sayso.bot.rollouts import figures, status
from sayso.bot.rollouts.letters import Letter, Loaded, Offer, Shadowed, Tally
from sayso.bot.rollouts.status import Figure, Stage, Standing, Status, Trial
from sayso.bot.store.port import Put
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Button, Kind, Style

_DECODER = msgspec.json.Decoder(Letter)
_MOST_REMEMBERED = 50
_MOST_DOUBTED = 1000
_MOST_PROBLEMS = 3
# A shadow plays for no longer than this at a time. What still waits then is skipped, so it never falls behind.
_SHADOW_SECONDS = 5


async def work(turn: Turn) -> None:
    store = turn.services.store
    keeper = _Keeper(turn, await status.read(store), await status.standing(store))
    before = encode(keeper.standing)
    for item in await turn.unread():
        turn.consume(item)
        match letter := _DECODER.decode(item.body):
            case Loaded():
                await keeper.note(letter)
            case Tally():
                await keeper.count(letter)
            case Shadowed():
                await keeper.shadow(letter)
            case mail.Press():
                await keeper.press(letter)
    keeper.standing.trial = keeper.running
    if (after := encode(keeper.standing)) != before:
        turn.pending.puts.append(Put(status.STANDING, after))
    turn.pending.puts.append(Put(status.STATUS, encode(keeper.status)))
    turn.pending.state = encode(keeper.doubted[-_MOST_DOUBTED:])
    await turn.commit(Point.CHORE)


class _Keeper:
    def __init__(self, turn: Turn, now: Status, standing: Standing) -> None:
        self._turn, self._services = turn, turn.services
        self._began = time.monotonic()
        self.status, self.standing = now, standing
        self.doubted = msgspec.json.decode(turn.pending.state or b"[]", type=list[int])
        """Stands for each conversation and figure that has had a fault which may be the asker's."""

    @property
    def running(self) -> Trial | None:
        trial = self.status.trial
        return trial if trial and trial.stage is Stage.RUNNING else None

    async def note(self, loaded: Loaded) -> None:
        now, refusal, earlier = self.status, loaded.refusal, self.status.refusal
        if loaded.version != now.version:
            now.version, now.loaded_at = loaded.version, self._services.clock.now()
        # Each replica finds the same mistakes.
        if refusal and not (earlier and (earlier.of, earlier.version) == (refusal.of, refusal.version)):
            now.refusal, more = refusal, max(0, len(refusal.problems) - _MOST_PROBLEMS)
            self._tell("edit_refused", of=refusal.of, problems=refusal.problems[:_MOST_PROBLEMS], more=more)
        elif earlier and not refusal:
            now.refusal = None
            self._tell("edit_mended", version=now.version)
        trial, offer = self.running, loaded.offer
        if offer and offer.kind == "canary" and offer.version in now.barred:
            offer = None
        if trial and not (offer and offer.kind == trial.kind):
            await self._end(
                trial, Stage.PROMOTED if loaded.adopted or (offer and trial.kind == "shadow") else Stage.WITHDRAWN
            )
        if offer:
            self._begin(offer)

    def _begin(self, offer: Offer) -> None:
        trial, now = self.running, self.status
        if trial and trial.version == offer.version:
            trial.share = offer.share
            return
        id = trial.id if trial else self._turn.new_id()
        trial = Trial(id, offer.kind, offer.version, offer.share, self._services.clock.now())
        self.status = Status(now.version, now.loaded_at, now.refusal, trial, offer.files, barred=now.barred)
        self.doubted = []
        self._services.log.info(f"{offer.kind} began", version=offer.version, share=offer.share)
        if offer.kind == "canary":
            self._tell("canary_began", button=True, version=offer.version, percent=f"{100 * offer.share:g}")

    async def _end(self, trial: Trial, stage: Stage) -> None:
        trial.stage, trial.ended = stage, self._services.clock.now()
        why = msgspec.to_builtins(trial.why)
        log = self._services.log.error if why else self._services.log.info
        log(f"{trial.kind} {stage.replace('_', ' ')}", version=trial.version, **why or {})
        if trial.kind == "shadow":
            return
        self._tell(f"canary_{stage}", version=trial.version, why=why)
        if stage is not Stage.PROMOTED:
            self.standing.halted = [*self.standing.halted[1 - _MOST_REMEMBERED :], trial.id]
            # A run would be stopped at its next turn anyway, but its card should not look valid until then.
            for stream in {card.stream async for card in prompts.open_cards(self._services)}:
                self._turn.post(stream, mail.Resume())

    async def _bar(self, trial: Trial, stage: Stage) -> None:
        self.status.barred = [*self.status.barred[1 - _MOST_REMEMBERED :], trial.version]
        await self._end(trial, stage)

    async def count(self, tally: Tally) -> None:
        trial, known = self.running, {(each.intent, each.measure): each for each in self.status.figures}
        if not (trial and trial.version == tally.version):
            return
        worse = []
        for sample in tally.samples:
            good, telling = sample.good == sample.of, True
            if sample.doubtful and not good:
                # One person who keeps mistyping an order's number says nothing of the version.
                telling = (mark := figures.mark(tally.stream, sample)) not in self.doubted
                self.doubted += [mark] * telling
            for intent in {sample.intent, ""}:
                figure = known.setdefault((intent, sample.measure), Figure(intent, sample.measure))
                figures.count(figure, sample, canary=tally.canary)
                if telling:
                    figures.add(figure, canary=tally.canary, good=good)
                    worse += [figure] if tally.canary != good else []
        self.status.figures = [known[key] for key in sorted(known)]
        if why := figures.worst(worse):
            trial.why = why
            await self._bar(trial, Stage.ROLLED_BACK)

    async def shadow(self, letter: Shadowed) -> None:
        trial, candidate, now = self.running, self._services.candidate, self.status
        if not (trial and trial.version == letter.version):
            return
        changes = None
        if candidate and candidate.version == trial.version and time.monotonic() - self._began < _SHADOW_SECONDS:
            from sayso.bot.rollouts import shadow

            changes = await shadow.play(self._services, candidate.workspace, letter)
        now.skipped += changes is None
        now.compared += changes is not None
        if changes:
            now.changed += 1
            now.differences = [*now.differences, *changes][-_MOST_REMEMBERED:]
            aspects = [each.aspect for each in changes]
            self._services.log.info("shadow differs", run=changes[0].run, intent=changes[0].intent, aspects=aspects)

    async def press(self, pressed: mail.Press) -> None:
        workspace, trial = self._services.workspace, self.running
        person = workspace.people.by_id(pressed.person)
        if not person.holds(switches.ADMIN):
            self._turn.notify(pressed.chat, person.language or workspace.language, "not_yours")
        elif trial and trial.id == pressed.subject:
            await self._bar(trial, Stage.WITHDRAWN)
        else:
            self._turn.notify(pressed.chat, person.language or workspace.language, "no_longer_open")

    def _tell(self, phrase: str, /, *, button: bool = False, **values: object) -> None:
        turn, workspace = self._turn, self._services.workspace
        for admin in workspace.people.with_role(switches.ADMIN):
            if admin.holds(switches.ADMIN) and (chat := self._services.direct(admin)):
                voice = self._services.voice(admin.language or workspace.language)
                withdraw = Button("withdraw", workspace.words("button_withdraw_canary", voice.language), Style.DANGER)
                message = workspace.phrases[phrase].message(
                    turn.new_id(), Kind.NOTICE, values, voice, (withdraw,) * button
                )
                if button and self.running:
                    turn.pending.puts.append(prompts.put(chat, message, turn.stream, self.running.id))
                turn.send(chat, message)
