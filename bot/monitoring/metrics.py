"""/metrics. A counter holds only what this process committed, so that the sum over replicas is the whole.

Labels come from the workspace's files and from fixed lists, never from a message or a result.
"""

import asyncio
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from sayso.bot.journal import Status
from sayso.bot.monitoring import readiness
from sayso.bot.monitoring.figures import OF_TOOLS, Figure, figures_of, share_of
from sayso.bot.monitoring.tally import BOUNDS, Of, Row, Tally
from sayso.bot.services import Services

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_FLOW = ["intent", "version"]
_STEP = [*_FLOW, "step", "tool"]
_ENDS = (Status.DONE, Status.ESCALATED, Status.REFUSED, Status.CANCELLED, Status.FAILED)
_EDGES = [*(f"{bound / 1000:g}" for bound in BOUNDS), "+Inf"]


async def render(services: Services) -> bytes:
    states = list(_states(services, await readiness.down(services)))
    flows = {(flow.intent, flow.version): list(flow.tools) for flow in services.workspace.flows.values() if flow.steps}
    return await asyncio.to_thread(_text, states, services.meter.total(), flows)


class _Families:
    def __init__(self, families: Iterable[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


def _text(states: list[Metric], tally: Tally, flows: Mapping[tuple[str, str], list[str]]) -> bytes:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Families([*states, *_of_flows(tally, flows), *_of_steps(tally)]))
    return generate_latest(registry)


def _states(services: Services, down: Sequence[str]) -> Iterator[Metric]:
    up = GaugeMetricFamily("sayso_part_up", "Whether the store, or a platform's channels, work.", labels=["part"])
    for part in ("store", *services.adapters):
        up.add_metric([part], all(each.partition(" ")[0] != part for each in down))
    targets = GaugeMetricFamily("sayso_figure_target", "What the workspace expects of a figure.", labels=["figure"])
    for figure in Figure:
        targets.add_metric([figure], services.workspace.monitoring.target(figure))
    yield from (up, targets)
    pool = services.pool
    yield GaugeMetricFamily("sayso_queue_age_seconds", "How long the oldest conversation has waited.", pool.queue_age())
    yield GaugeMetricFamily("sayso_queue_length", "Conversations that wait for a worker.", pool.waiting)
    yield GaugeMetricFamily("sayso_pool_busy", "Workers that have a conversation.", pool.busy)
    yield GaugeMetricFamily("sayso_pool_size", "The most workers that there may be.", pool.size)
    yield CounterMetricFamily("sayso_turned_away", "Messages that were answered with `busy`.", pool.turned_away)
    yield CounterMetricFamily("sayso_set_aside", "Events that kept breaking their worker.", pool.set_aside)


def _of_flows(tally: Tally, flows: Mapping[tuple[str, str], list[str]]) -> Iterator[Metric]:
    """Today's flows are there from the start, since Prometheus does not count a series' first value as a rise."""
    labels = ["figure", *_FLOW, "tool"]
    counts = CounterMetricFamily("sayso_figure_hits", "The numerator of a figure.", labels=labels)
    samples = CounterMetricFamily("sayso_figure_samples", "The denominator of a figure.", labels=labels)
    runs = CounterMetricFamily("sayso_runs", "Runs that have ended.", labels=[*_FLOW, "status"])
    replies = HistogramMetricFamily(
        "sayso_reply_duration_seconds", "From a message or a click until the run ends or waits.", labels=_FLOW
    )
    parts = {flow: Tally() for flow in flows} | tally.split(lambda key: key[1:3])
    for flow, part in parts.items():
        tools = dict.fromkeys([*flows.get(flow, ()), *(key[4] for key in part.rows if key[0] is Of.CALL)])
        for figure in Figure:
            for tool in tools if figure in OF_TOOLS else [""] if flow[0] else []:
                share = share_of(figure, part.only(tool=tool))
                counts.add_metric([figure, *flow, tool], share.count)
                samples.add_metric([figure, *flow, tool], share.of)
        for status in _ENDS if flow[0] else ():
            runs.add_metric([*flow, status], part.sum(Of.RUN).outcomes.get(status, 0))
        _add_times(replies, flow, part.sum(Of.REPLY))
    yield from (counts, samples, runs, replies)


def _of_steps(tally: Tally) -> Iterator[Metric]:
    attempts = CounterMetricFamily("sayso_step_attempts", "Attempts of a step's tool or function.", labels=_STEP)
    successes = CounterMetricFamily("sayso_step_successes", "Attempts that got a usable answer.", labels=_STEP)
    failures = CounterMetricFamily("sayso_step_failures", "Calls that failed, by cause.", labels=[*_STEP, "code"])
    times = HistogramMetricFamily("sayso_step_duration_seconds", "How long an attempt took.", labels=_STEP)
    for step in figures_of(tally).steps:
        labels = (step.intent, step.version, step.step, step.tool)
        attempts.add_metric(labels, step.success.of)
        successes.add_metric(labels, step.success.count)
        for code, count in step.failures.items():
            failures.add_metric([*labels, code], count)
        _add_times(times, labels, tally.rows.get((Of.CALL, *labels)) or tally.rows[(Of.FUNCTION, *labels)])
    yield from (attempts, successes, failures, times)


def _add_times(family: HistogramMetricFamily, labels: Sequence[str], row: Row) -> None:
    if row.buckets:
        below = itertools.accumulate(row.buckets.get(index, 0) for index in range(len(_EDGES)))
        family.add_metric(labels, list(zip(_EDGES, below, strict=True)), row.milliseconds / 1000)
