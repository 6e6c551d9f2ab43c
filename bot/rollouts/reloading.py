"""Follows a workspace's folder, and puts each sound edit to work. Turns in flight finish on what they began with."""

import asyncio
import contextlib
import functools
import gc
import shutil
import signal
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from pathlib import Path

from sayso.bot import yielding
from sayso.bot.rollouts import files, status
from sayso.bot.rollouts.letters import Loaded, Offer
from sayso.bot.rollouts.status import Refusal
from sayso.bot.roster import entries
from sayso.bot.runtime import Runtime
from sayso.bot.services import Candidate
from sayso.bot.store.port import StoreError
from sayso.bot.understanding import Understanding
from sayso.bot.workspace.loading import Unsound, load
from sayso.bot.workspace.workspace import Workspace
from sayso.tools.files.problems import Mistake, Place, Problem

LOOK_SECONDS = 1.0
"""A change is read once the files have been the same at two looks, so that a save in several parts is whole."""
_DRAIN_SECONDS = 0.05

Tend = Callable[[Workspace], Coroutine[None, None, object]]


class _Refused(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


class Reloader:
    def __init__(self, runtime: Runtime, folder: Path, state: Path, environment: Mapping[str, str]) -> None:
        self._runtime, self._services = runtime, runtime.services
        self._folder, self._state, self._environment = folder.absolute(), state.resolve(), environment
        self._offer: Offer | None = None
        self._refusal: Refusal | None = None
        self._retired: list[Workspace] = []
        self._littered = False
        self._read: files.Stamps | None = None
        self._lock = asyncio.Lock()
        self.wanted = asyncio.Event()
        """Set to have the folder read whether or not it seems changed."""
        self.on_change: Callable[[], None] = lambda: None
        """Called when the stable version has been replaced."""
        self.on_refusal: Callable[[list[str]], None] = lambda problems: None

    async def follow(self) -> None:
        seen = None
        while True:
            try:
                stamps, forced = await asyncio.to_thread(files.survey, self._folder), self.wanted.is_set()
                self.wanted.clear()
                if forced or (stamps == seen and stamps != self._read):
                    await self.reload(forced=forced)
                seen = stamps
                if self._retired:
                    await self._close_unused()
                    self._littered = True
                if self._littered and not self._retired:
                    # A version is full of cycles. Left to itself, the collector waits for dozens, and takes seconds.
                    self._littered = False
                    gc.collect()
            except StoreError as error:
                self._services.log.error("store unavailable", error=error)
            except Exception:
                self._services.log.exception("reloading failed")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.wanted.wait(), _DRAIN_SECONDS if self._retired else LOOK_SECONDS)

    async def reload(self, *, forced: bool = False) -> Refusal | None:
        """Read the folder now. Nothing comes of it if a file changes meanwhile."""
        async with self._lock:
            stamps = await asyncio.to_thread(files.survey, self._folder)
            with yielding.to_the_loop():
                settled = await self._take_up(stamps, forced)
            if settled:
                await self._announce()
                self._read = stamps
            return self._refusal

    async def _take_up(self, stamps: files.Stamps, forced: bool) -> bool:
        services, folder = self._services, self._folder
        version = await asyncio.to_thread(files.version, folder)
        stable, candidate, offer, refusal = None, services.candidate, self._offer, None
        # A link that was swapped leads to another folder, and the old one will be deleted.
        if forced or (version, folder.resolve()) != (services.workspace.version, services.workspace.folder):
            try:
                stable = await self._load(folder, version, services.workspace)
            except _Refused as refused:
                refusal = self._refuse("workspace", version, refused.problems)
        base, proposal = stable[0] if stable else services.workspace, None
        try:
            if (proposal := await self._proposal()) is None:
                candidate, offer = None, None
            elif not refusal:
                kind, proposed = proposal
                new = Offer(kind, files.version_of(proposed), base.shares[kind], proposed)
                if stable or new != offer:
                    candidate, offer = await self._candidate(new, base), new
        except _Refused as refused:
            of = proposal[0] if proposal else "canary"
            mark = files.version_of({str(each.place.file.name): each.text for each in refused.problems})
            refusal = refusal or self._refuse(of, mark, refused.problems)
            if stable:  # It was laid over settings that no longer hold.
                candidate, offer = None, None
        if stamps != await asyncio.to_thread(files.survey, folder):
            return False
        if stable:
            await entries.follow_in(services.store, stable[0])
        self._put_in_place(stable, candidate)
        self._offer, self._refusal, self._littered = offer, refusal, self._littered or bool(refusal)
        if refusal:
            services.log.error("edit refused", of=refusal.of, error="\n".join(refusal.problems))
            self.on_refusal(refusal.problems)
        if stable:
            services.log.info("workspace reloaded", version=version)
            await self._runtime.take_up_workspace()
            self.on_change()
        return True

    async def _proposal(self) -> tuple[status.Kind, dict[str, str]] | None:
        try:
            return await asyncio.to_thread(files.proposed, self._folder)
        except Mistake as mistake:
            raise _Refused([Problem(mistake.place or Place(self._folder), mistake.text, mistake.mend)]) from None

    async def _candidate(self, offer: Offer, base: Workspace) -> Candidate:
        view = self._state / "versions" / files.version_of({str(self._folder): base.version, "": offer.version})
        await asyncio.to_thread(files.lay_out, self._folder, offer.kind, offer.files, view)
        try:
            workspace, understanding = await self._load(view, offer.version, base)
        except _Refused as refused:
            raise _Refused(files.traced(refused.problems, self._folder, offer.kind, view)) from None
        if offer.kind == "shadow":
            from sayso.bot.rollouts import sandbox

            sandbox.disconnect(workspace, shadowing=base)
        return Candidate(offer.kind, offer.version, workspace, understanding)

    async def _load(self, folder: Path, version: str, earlier: Workspace) -> tuple[Workspace, Understanding]:
        def read() -> Workspace:
            try:
                return load(folder, self._state, self._environment, earlier=earlier)
            except SystemExit as error:  # It would end the event loop.
                raise RuntimeError("the workspace's Python exits as it is imported") from error

        try:
            workspace = await asyncio.to_thread(read)
            understanding = Understanding(workspace, self._services.executor, self._services.clock)
            await understanding.classifier()
        except Unsound as unsound:
            earlier.secrets.add(unsound.secrets)
            raise _Refused(unsound.problems) from None
        except Exception as error:
            raise _Refused([Problem(Place(folder / "sayso.yaml"), f"{type(error).__name__}: {error}.", "")]) from None
        workspace.version = version
        # The log and the executor hold the first workspace's, and must go on hiding what it hid.
        earlier.secrets.add(workspace.secrets)
        workspace.secrets = earlier.secrets
        return workspace, understanding

    def _refuse(self, of: str, version: str, problems: list[Problem]) -> Refusal:
        def line(problem: Problem) -> str:
            file = problem.place.file
            root = next((each for each in (self._folder, self._folder.resolve()) if file.is_relative_to(each)), None)
            text = (
                f"{file.relative_to(root) if root else file.name}:{problem.place.line}: {problem.text} {problem.mend}"
            )
            return self._services.workspace.secrets.scrub(text.strip())

        return Refusal(self._services.clock.now(), of, version, [line(each) for each in problems])

    def _put_in_place(self, stable: tuple[Workspace, Understanding] | None, candidate: Candidate | None) -> None:
        services = self._services
        if candidate is not services.candidate:
            self._retired += [services.candidate.workspace] if services.candidate else []
            services.candidate, services.flows = candidate, {}
            if candidate and candidate.kind == "canary":
                self._start(candidate.workspace)
        if stable:
            self._start(stable[0])
            self._retired.append(services.workspace)
            (services.workspace, services.understanding), services.flows = stable, {}

    def _start(self, workspace: Workspace) -> None:
        workspace.lead(self._services.workspace.leading)
        workspace.start(self._services.clock)

    async def _announce(self) -> None:
        services = self._services
        tried = (await status.read(services.store)).files
        adopted = bool(tried) and tried == await asyncio.to_thread(files.hashes, self._folder, tried)
        adopted = adopted and not (self._refusal and self._refusal.of == "workspace")
        letter = Loaded(services.workspace.version, self._offer, self._refusal, adopted)
        await services.post(status.STREAM, letter)

    async def _close_unused(self, *, stopping: bool = False) -> None:
        services = self._services
        for workspace in [each for each in self._retired if stopping or not each.turns]:
            self._retired.remove(workspace)
            living = [
                services.workspace,
                *self._retired,
                *([services.candidate.workspace] if services.candidate else []),
            ]
            await workspace.aclose(sparing=living)
            if not self._lock.locked():
                used = {each.folder for each in living}
                for view in set(self._state.glob("versions/*")) - used:
                    await asyncio.to_thread(functools.partial(shutil.rmtree, view, ignore_errors=True))

    async def close(self) -> None:
        self._put_in_place(None, None)
        await self._close_unused(stopping=True)
        await self._services.workspace.aclose()


@contextlib.asynccontextmanager
async def following(
    runtime: Runtime, folder: Path, state: Path, environment: Mapping[str, str], tend: Tend | None = None
) -> AsyncIterator[Reloader]:
    """Reload when the files change, and on SIGHUP. `tend` runs for each stable version, for as long as it is that."""
    loop, reloader = asyncio.get_running_loop(), Reloader(runtime, folder, state, environment)
    tending: list[asyncio.Task[object]] = []

    def tend_afresh() -> None:
        while tending:
            tending.pop().cancel()
        if tend:
            tending.append(loop.create_task(tend(runtime.services.workspace)))

    reloader.on_change = tend_afresh
    loop.add_signal_handler(signal.SIGHUP, reloader.wanted.set)
    first, version = runtime.services.workspace, files.version(folder)
    # Unless a file has been saved since it was read, while the platforms were being reached.
    if all(changed <= first.read_at for _, _, changed in files.survey(folder).values()):
        first.version = version
    runtime.at_stop.push_async_callback(reloader.close)
    await reloader.reload()
    tend_afresh()
    watching = loop.create_task(reloader.follow())
    try:
        yield reloader
    finally:
        loop.remove_signal_handler(signal.SIGHUP)
        for task in (watching, *tending):
            task.cancel()
        await asyncio.gather(watching, *tending, return_exceptions=True)
