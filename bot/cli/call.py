"""call: one read tool, and its JSON."""

import contextlib
import sys
from datetime import datetime
from pathlib import Path

import msgspec

from sayso.bot.cli.launch import Setting, fail
from sayso.bot.clock import parse_moment
from sayso.core.adapter import LARGEST_FILE
from sayso.core.json import JsonObject
from sayso.core.messages import File
from sayso.tools import schema
from sayso.tools.calls import Context, Extent, Ok
from sayso.tools.executor import Executor
from sayso.tools.files.attached import InMemory
from sayso.tools.files.problems import choose


def _read(path: str) -> File:
    if (file := Path(path)).stat().st_size > LARGEST_FILE:
        fail(f"{path} is over {LARGEST_FILE >> 20} MB.")
    return File(file.name, file.read_bytes())


async def call(setting: Setting, name: str, written: str, compact: bool, user: str) -> None:
    workspace = setting.workspace
    if (tool := workspace.tools.get(name)) is None:
        fail(f"There is no tool `{name}`. {choose(name, workspace.tools)}")
    if tool.writes:
        fail(f"`{name}` writes, and `call` runs only reads. Ask for it in `sayso chat`, where it gets its checks.")
    try:
        args = msgspec.json.decode(written, type=JsonObject)
    except msgspec.DecodeError as error:
        fail(f'The arguments must be one JSON object, like \'{{"name": "value"}}\': {error}.')
    files = InMemory()
    for field, declared in schema.fields(tool.spec.input).items():
        if schema.keyword(declared, "format") == "file" and isinstance(args.get(field), str):
            args[field] = files.keep(_read(args[field]))
        if schema.keyword(schema.items(declared), "format") == "file" and isinstance(args.get(field), list):
            args[field] = [files.keep(_read(str(path))) for path in args[field]]
        if schema.keyword(declared, "format") == "date-time" and isinstance(args.get(field), str):
            args[field] = parse_moment(args[field], workspace.zone).isoformat()
    async with contextlib.aclosing(workspace):
        now = datetime.fromtimestamp(setting.clock.now(), workspace.zone)
        context = Context(now, workspace.settings, folder=workspace.folder, shifts=workspace.shifts)
        person = workspace.people.by_id(user.casefold()) if user else next(iter(workspace.people), None)
        context = msgspec.structs.replace(context, person=person, group=False, files=files)
        *_, last = await Executor(workspace.secrets, setting.clock, discreet=False).read(tool, args, context)
    if not isinstance(outcome := last.outcome, Ok):
        fail(f"{name} failed ({outcome.code}): {outcome.detail}")
    if outcome.extent is Extent.PARTIAL:
        print("sayso: this is only a part of what was asked for.", file=sys.stderr)
    setting.out.buffer.write(
        msgspec.json.format(msgspec.json.encode(outcome.output), indent=-1 if compact else 2) + b"\n"
    )
    setting.out.flush()
