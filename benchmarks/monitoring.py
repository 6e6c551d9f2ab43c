"""What monitoring adds to one task of the engine's benchmark: python -m benchmarks.monitoring"""

import logging
import os
import socket
import statistics
import time

from sayso.bot.journal import Called, Computed, Decided, End, Event, Intended, Rested, Started, Status
from sayso.bot.monitoring.exporting import Exporter
from sayso.bot.monitoring.meter import Committed, Meter
from sayso.tools.calls import Ok
from sayso.tools.spec import Effect

_TASKS, _ROUNDS = 1000, 9


def _commits(run: str) -> list[Committed]:
    def called(tool: str) -> Called:
        return Called(tool, tool, Effect.READ, {}, Ok(None), 0.2, intent="a.b", version="v")

    first: list[Event] = [Started("a.b", "v", "", "", "rule"), *map(called, "abcd")]
    first += [
        Computed("e", "e", intent="a.b", version="v"),
        Rested("", "a.b", {}, Status.AWAITING_APPROVAL, version="v"),
    ]
    second: list[Event] = [Decided("", "", True), called("a"), Intended("f", "f", {}, "", 0)]
    third: list[Event] = [called("f"), Rested("", "a.b", {}, Status.DONE, version="v", end=End(0))]
    return [{run: events} for events in (first, second, third)]


def _microseconds(meter: Meter) -> float:
    """Of the event loop's own thread."""
    commits, rounds = [each for _ in range(_TASKS) for each in _commits(os.urandom(10).hex())], []
    for _ in range(_ROUNDS):
        began = time.thread_time()
        for commit in commits:
            meter.note(commit)
        meter.take()
        rounds.append((time.thread_time() - began) / _TASKS * 1e6)
    return statistics.median(rounds)


def main() -> None:
    print(f"counting: {_microseconds(Meter()):.0f} µs a task")
    logging.disable()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        endpoint = f"http://127.0.0.1:{silent.getsockname()[1]}/v1/traces"
        os.environ["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"] = endpoint
        meter, exporter = Meter(), Exporter(os.environ, endpoint)
        meter.listener = exporter.take
        print(f"with spans, to a collector that never answers: {_microseconds(meter):.0f} µs a task")
        exporter.close()


if __name__ == "__main__":
    main()
