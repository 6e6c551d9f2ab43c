"""What every forked command would otherwise do for itself. It must leave no thread running."""

import gc
import importlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from sayso.agents import classifier
from sayso.agents.equipment import chart
from sayso.agents.parser import examples
from sayso.bot.workspace.demo import DEMO
from sayso.bot.workspace.loading import load
from sayso.tools.files.memo import cache_folder

gc.disable()
for name in (
    "sayso.bot.cli.main",
    "sayso.bot.cli.jsonl",
    "sayso.bot.cli.init",
    "sayso.bot.cli.call",
    "sayso.bot.cli.check",
    "sayso.bot.cli.test",
    "sayso.bot.cli.explain",
    "sayso.bot.cli.serve",
    "sayso.bot.cli.chat",
    "sayso.bot.console.server",
    "sayso.adapters.slack.adapter",
    "sayso.tools.connectors.http.connector",
    "stdnum.iban",
    "lxml.etree",
    "tests.forks",
):
    importlib.import_module(name)

with tempfile.TemporaryDirectory() as state:
    agents = list(load(DEMO, Path(state), os.environ).agents.values())
classifier.load(examples.prepared(examples.written(agents), agents), cache_folder())
chart.draw([], datetime(2027, 1, 1, tzinfo=UTC), datetime(2027, 1, 2, tzinfo=UTC))
chart._THREAD.shutdown()
chart._THREAD = ThreadPoolExecutor(1)
gc.freeze()
gc.enable()
