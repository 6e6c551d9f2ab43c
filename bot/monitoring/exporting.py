"""Sends spans over OTLP, from the SDK's own thread. Its queue is bounded, and drops the oldest when it is full."""

import logging
import os
import random
import re
import threading
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

import requests
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter
from opentelemetry.sdk.trace.sampling import Decision
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status, StatusCode, TraceFlags
from requests.adapters import HTTPAdapter

from sayso.bot.log import trace_id
from sayso.bot.monitoring.meter import Committed
from sayso.bot.monitoring.spans import Span, spans_of
from sayso.core.network import Network

_CLOSING_SECONDS = 2
_SAMPLED = TraceFlags(TraceFlags.SAMPLED)


class Exporter:
    def __init__(self, environment: Mapping[str, str], endpoint: str) -> None:
        # It quotes a header that it cannot read, and headers are where a collector's key goes.
        logging.getLogger("opentelemetry.util.re").addFilter(_without_values)
        own = {"service.name": "sayso", "service.version": version("sayso"), "host.name": os.uname().nodename}
        self._resource = Resource.create(own).merge(OTELResourceDetector().detect())
        self._scope = InstrumentationScope("sayso", own["service.version"])
        self._sampler = TracerProvider(resource=self._resource, shutdown_on_exit=False).sampler
        self._sender: SpanExporter = OTLPSpanExporter(session=_session(Network.of(environment), endpoint))
        self._processor = BatchSpanProcessor(self._sender)

    def take(self, batch: Sequence[Committed]) -> None:
        for run, events in (each for committed in batch for each in committed.items() if each[0]):
            if not (spans := [span for event in events for span in spans_of(event)]):
                continue
            trace = int(trace_id(run), 16)
            if self._sampler.should_sample(None, trace, "run").decision is Decision.RECORD_AND_SAMPLE:
                root = SpanContext(trace, trace >> 64, False, _SAMPLED)
                for span in spans:
                    self._processor.on_end(self._readable(span, run, root))

    def _readable(self, span: Span, run: str, root: SpanContext) -> ReadableSpan:
        attributes = {f"sayso.{name}": value for name, value in span.attributes.items()} | {"sayso.run": run}
        return ReadableSpan(
            span.name,
            root if span.root else SpanContext(root.trace_id, random.randrange(1, 2**64), False, _SAMPLED),
            None if span.root else root,
            self._resource,
            attributes | ({"error.type": span.failure} if span.failure else {}),
            kind=SpanKind.CLIENT if span.outgoing else SpanKind.INTERNAL,
            status=Status(StatusCode.ERROR, span.failure) if span.failure else Status(),
            start_time=int(span.start * 1e9),
            end_time=int(span.end * 1e9),
            instrumentation_scope=self._scope,
        )

    def close(self) -> None:
        """The SDK would wait 30 s for a collector that is down."""
        closing = threading.Thread(target=self._processor.shutdown, daemon=True)
        closing.start()
        closing.join(_CLOSING_SECONDS)
        if closing.is_alive():
            self._sender.shutdown()


def _without_values(record: logging.LogRecord) -> bool:
    record.args = ("***",) * len(record.args or ())
    return True


def _session(network: Network, endpoint: str) -> requests.Session:
    session = requests.Session()
    session.trust_env = False
    if proxy := network.proxy_for(endpoint):
        session.proxies["all"] = proxy.url
    login = proxy.headers if proxy else {}
    context = network.new_context()

    class Trusting(HTTPAdapter):
        def build_connection_pool_key_attributes(self, *args: Any, **named: Any) -> Any:
            host, pool = super().build_connection_pool_key_attributes(*args, **named)
            return host, {**pool, "ssl_context": context}

        def proxy_headers(self, proxy: str) -> dict[str, str]:
            return login

        def send(self, *args: Any, **named: Any) -> requests.Response:
            """The SDK logs the error's text, which should name the setting."""
            try:
                return super().send(*args, **named)
            except requests.ConnectionError as error:
                status = re.search(r"Tunnel connection failed: ([0-9]{3})", str(error))
                cause = (
                    proxy.refusal(int(status[1]), endpoint) if proxy and status else network.explain(error, endpoint)
                )
                raise type(error)(cause) from None

    for scheme in ("http://", "https://"):
        session.mount(scheme, Trusting())
    return session
