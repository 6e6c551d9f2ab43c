"""The console as the commands start it: beside the demo's chat, beside the server, and a link into it."""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from sayso.bot.cli.launch import Setting, fail, run
from sayso.bot.console.address import PORT, URL_VARIABLE, Address, listen, origin_of
from sayso.bot.console.passes import Pass, Passes
from sayso.bot.console.transcript import Transcript
from sayso.bot.driver import Driver
from sayso.bot.rollouts import reloading
from sayso.bot.services import Services
from sayso.bot.workspace.demo import lay_out_demo
from sayso.tools.files.problems import Mistake

_URL_FILE = "console.url"
_ONCE = f"It works once, within {Pass.LINK.value // 60} minutes."


def _open(state: Path, host: str, port: int | None, *, or_any: bool) -> tuple[Address, Passes]:
    passes, public = Passes(state, os.environ), origin_of(os.environ.get(URL_VARIABLE, ""))
    address = Address(listen(host, PORT if port is None else port, or_any=or_any), public)
    (state / _URL_FILE).write_text(address.url)
    return address, passes


def demo(state: Path | None, now: str | None, user: str | None, host: str, port: int | None) -> None:
    """It runs from a copy, to which the console can add examples and tests."""
    with tempfile.TemporaryDirectory(prefix="sayso-") as scratch:
        state = state or Path(scratch)
        try:
            state.mkdir(mode=0o700, parents=True, exist_ok=True)
            lay_out_demo(state / "demo-workspace")
        except OSError as error:
            fail(str(error))
        run(_demo, state / "demo-workspace", state, now, user, host, port)


async def _demo(setting: Setting, user: str | None, host: str, port: int | None) -> None:
    from sayso.bot.cli.chat import Terminal, converse

    # No environment, so that the demo never lands in a real store.
    async with (
        Driver.open(setting.workspace, setting.state, setting.clock, {}) as driver,
        reloading.following(driver.runtime, setting.folder, setting.state, os.environ) as reloader,
    ):
        address, passes = _open(setting.state, host, port, or_any=True)
        if port and port != address.port:
            print(f"Port {port} cannot be had, so the console is on {address.port}.")
        chat = Terminal(setting, driver, user, lambda: passes.link(address.url))
        reloader.on_refusal = chat.show_refusal
        serving = asyncio.create_task(_serve_once_called(setting, driver, Transcript(driver), address, passes))
        try:
            await converse(chat, setting)
            if port is not None and os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(os.devnull)):
                print("There is no input, so only the console is served, until SIGINT or SIGTERM.")
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
                await asyncio.wait([serving])
        finally:
            serving.cancel()
            with address.listener, contextlib.suppress(asyncio.CancelledError):
                await serving


async def _serve_once_called(
    setting: Setting, driver: Driver, transcript: Transcript, address: Address, passes: Passes
) -> None:
    """Importing the server takes an eighth of a second, which a chat in the terminal need not wait for."""
    loop, called = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(address.listener, called.set)
    try:
        await called.wait()
    finally:
        loop.remove_reader(address.listener)
    from sayso.bot.console import playground, server

    routes = playground.Playground(driver, transcript, setting.state).routes()
    app = server.application(driver.runtime.services, setting.state, address, passes, routes)
    async with server.serving(app, address):
        await loop.create_future()


@contextlib.asynccontextmanager
async def beside(setting: Setting, services: Services, host: str, port: int | None) -> AsyncIterator[None]:
    from sayso.bot.console import server

    address, passes = _open(setting.state, host, port, or_any=port is None)
    async with server.serving(server.application(services, setting.state, address, passes), address):
        login = "with the password, or " * passes.has_password + "by a link from `sayso console`"
        services.log.info("console is up", url=address.url, host=host, port=address.port, login=login)
        # Anywhere else, standard output ends in a log.
        if setting.out.isatty():
            print(f"\nOpen the console with this link. {_ONCE}\n\n    {passes.link(address.url)}\n", file=setting.out)
        yield


def print_link(state: Path) -> None:
    if not (state / _URL_FILE).is_file():
        fail(f"No console has run on {state.resolve()}. Give the --workspace or --state that `sayso serve` has.")
    try:
        print(Passes(state, os.environ).link((state / _URL_FILE).read_text()))
    except (Mistake, OSError) as error:
        fail(str(error))
