"""serve: the bot on its platforms."""

import asyncio
import contextlib
import functools
import os
import socket
import sys

from sayso import adapters
from sayso.bot import server
from sayso.bot.cli.console import beside
from sayso.bot.cli.doctor import troubles_of
from sayso.bot.cli.launch import Setting, fail, home_of
from sayso.bot.rollouts import reloading
from sayso.bot.roster import invitations
from sayso.bot.runtime import running
from sayso.bot.services import Services
from sayso.bot.switches import ADMIN
from sayso.bot.workspace.workspace import Workspace

_ENROL = """
To become an admin, send the bot this in a private chat. It works once, within {minutes} minutes.

    enrol {code}

To be one of the people in people.csv instead, add "as" and their id{example}.
"""


async def serve(setting: Setting, host: str, port: int, enrol: bool, console: tuple[str, int | None] | None) -> None:
    if (home := home_of(setting.folder)) != setting.folder:
        fail(f"A canary or a shadow is served as a part of its workspace. Serve {home}.")
    platforms = adapters.configured(os.environ)
    async with (
        running(setting.workspace, setting.state, setting.clock, platforms, sys.stderr.buffer, os.environ) as runtime,
        contextlib.AsyncExitStack() as stack,
    ):
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            fail(f"Cannot listen on {host}:{port}: {os.strerror(error.errno or 0)}. Choose another --host or --port.")
        tend = functools.partial(_tend, runtime.services)
        await stack.enter_async_context(reloading.following(runtime, setting.folder, setting.state, os.environ, tend))
        if console:
            await stack.enter_async_context(beside(setting, runtime.services, *console))
        log = runtime.services.log
        log.info("serving", host=host, port=listener.getsockname()[1], platforms=list(runtime.services.adapters))
        if not platforms:
            log.warning("no platform's variables are set, so nobody can reach the bot")
        elif enrol or not await invitations.has_an_admin(runtime.services):
            code = await invitations.invite_admin(runtime.services)
            admins = setting.workspace.people.with_role(ADMIN)
            example = next((f', such as "as {admin.id}"' for admin in admins), "")
            print(_ENROL.format(code=code, minutes=invitations.MINUTES, example=example), file=setting.out, flush=True)
        with listener:
            await server.serve(runtime, listener)


async def _tend(services: Services, workspace: Workspace) -> None:
    # The classifier is made ready now, so that the first message need not wait for it.
    await asyncio.gather(
        services.understanding.classifier(),
        workspace.knowledge.library.watch(
            lambda file, cause: services.log.warning("knowledge needs attention", file=file, error=cause)
        ),
        *(_probe(services, name) for name in workspace.connectors),
    )


async def _probe(services: Services, name: str) -> None:
    """A system that is down at the start may be up by the time that it is needed, so this only warns."""
    for trouble in await troubles_of(services.workspace.connectors[name], services.context()):
        services.log.warning("connector needs attention", connector=name, error=trouble)
