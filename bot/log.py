"""The log: one JSON object a line. It holds ids and outcomes, never a message's words or a tool's data."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterator
from contextvars import ContextVar
from typing import BinaryIO

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger

from sayso.bot.gateway import veil
from sayso.tools.secrets import Secrets

current_run: ContextVar[str] = ContextVar("run", default="")
"""The run at work, for the lines of libraries, which know of none."""


def trace_id(run: str) -> str:
    """A run's id has 20 hex digits. Its random part is repeated, since samplers go by a trace id's last 16."""
    return run + run[8:]


class _Lines:
    """Routine lines share one flush, at the event loop's next pass. Trouble is flushed at once."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._loop = asyncio.get_running_loop()
        self._unflushed = False

    def info(self, line: bytes) -> None:
        self._write(line)
        if not self._unflushed:
            self._unflushed = True
            self._loop.call_soon_threadsafe(self._flush)

    def warning(self, line: bytes) -> None:
        self._write(line)
        self._flush()

    error = critical = warning

    def _write(self, line: bytes) -> None:
        """A full disk costs lines of the log, and never the work that they tell of."""
        with contextlib.suppress(OSError):
            self._file.write(line)

    def _flush(self) -> None:
        self._unflushed = False
        if not self._file.closed:
            with contextlib.suppress(OSError):
                self._file.flush()


def open_log(file: BinaryIO, secrets: Secrets) -> FilteringBoundLogger:
    encoder = msgspec.json.Encoder(enc_hook=str)

    def render(_: object, level: str, event: EventDict) -> bytes:
        event["timestamp"], event["level"] = time.time(), level
        if run := event.get("run"):
            event["trace_id"] = trace_id(run)
        for field in ("error", "exception"):
            if field in event:
                event[field] = veil.hide(secrets.scrub(str(event[field])))
        return encoder.encode(event) + b"\n"

    log: FilteringBoundLogger = structlog.wrap_logger(
        _Lines(file),
        processors=[structlog.processors.format_exc_info, render],
        wrapper_class=structlog.make_filtering_bound_logger("info"),
    ).bind()
    return log


class _Libraries(logging.Handler):
    def __init__(self, log: FilteringBoundLogger) -> None:
        super().__init__(logging.WARNING)
        self._log = log

    def emit(self, record: logging.LogRecord) -> None:
        """Its words go under `error`, where secrets and personal details are taken out."""
        write = self._log.error if record.levelno >= logging.ERROR else self._log.warning
        run = {"run": current_run.get()} if current_run.get() else {}
        try:
            write("library", logger=record.name, error=record.getMessage(), exc_info=record.exc_info, **run)
        except Exception:
            self.handleError(record)


@contextlib.contextmanager
def libraries_logged(log: FilteringBoundLogger) -> Iterator[None]:
    """Warnings and errors of Python's `logging`, which a workspace's own functions may use too."""
    logging.root.addHandler(handler := _Libraries(log))
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
