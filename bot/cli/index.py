"""index, and what check says of a workspace's documents."""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sayso.bot.cli.launch import Setting, fail
from sayso.tools.knowledge import audience

if TYPE_CHECKING:
    from sayso.tools.knowledge.indexer import Indexer, Progress


async def index(setting: Setting) -> None:
    knowledge = setting.workspace.knowledge
    if not knowledge.folder.is_dir():
        fail(f"There is no {knowledge.folder}. Make that folder, and put the documents in it.")
    indexer = knowledge.library.indexer
    await indexer.scan()
    with _bar() as progress:
        await indexer.update(progress)
        await indexer.encode(progress)
    print(f"Files: {len(indexer.files)}, of which read now: {len(indexer.read)}.", file=setting.out)
    _describe(setting, indexer)
    if trouble := indexer.shelf_trouble or indexer.encoder_trouble:
        fail(trouble)
    if count := len(indexer.troubles):
        fail(f"{count} file{'s' * (count > 1)} could not be read in full. The rest can be searched.")


async def report(setting: Setting) -> None:
    """Advice, not mistakes: the bot runs without a file that it cannot read."""
    knowledge, kept = setting.workspace.knowledge, setting.workspace.folder / ".sayso"
    if not knowledge.folder.is_dir():
        return
    from sayso.tools.knowledge.indexer import Indexer

    indexer = Indexer(knowledge.folder, kept if kept.is_dir() else setting.state, None, recognise=False)
    await indexer.scan()
    with _bar() as progress:
        await indexer.update(progress)
    _describe(setting, indexer)


def _describe(setting: Setting, indexer: "Indexer") -> None:
    audiences, shards = setting.workspace.knowledge.audiences, indexer.index.shards
    for readers, count in sorted(Counter(str(audience.of(each.source, audiences)) for each in shards).items()):
        print(f"{count} document{'s' * (count > 1)} may be quoted to: {readers}.", file=setting.out)
    for folder in audiences:
        if not any(audience.holds(folder, source) for source in indexer.files):
            print(f"sayso.yaml gives knowledge/{folder} an audience, but no file is there.", file=setting.out)
    for at, each in enumerate(shards):
        if newer := indexer.index.successor(at):
            print(f"knowledge/{each.source} is superseded by {newer.source}.", file=setting.out)
    for source, trouble in indexer.troubles.items():
        print(f"knowledge/{source.encode(errors='replace').decode()}: {trouble}", file=setting.out)


@contextlib.contextmanager
def _bar() -> Iterator["Progress"]:
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.fields[file]:.40}", markup=False),
    )
    screen = console.Console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Looking", total=None, file="")
        yield lambda stage, done, total, file: bar.update(
            task, description=stage.title(), completed=done, total=total, file=file.encode(errors="replace").decode()
        )
