"""An OTLP/HTTP receiver that reads requests with the protocol's own protobuf definitions."""

from aiohttp import web
from aiohttp.test_utils import RawTestServer
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


class Collector:
    def __init__(self):
        self.requests, self.headers = [], []

    async def __aenter__(self):
        self._server = await RawTestServer(self._handle).__aenter__()
        self.url = str(self._server.make_url(""))
        return self

    async def __aexit__(self, *_):
        await self._server.close()

    async def _handle(self, request):
        if (request.method, request.path, request.content_type) != ("POST", "/v1/traces", "application/x-protobuf"):
            return web.Response(status=400)
        self.requests.append(ExportTraceServiceRequest.FromString(await request.read()))
        self.headers.append(request.headers)
        return web.Response(content_type="application/x-protobuf")

    @property
    def spans(self):
        scopes = (scope for request in self.requests for each in request.resource_spans for scope in each.scope_spans)
        return [span for scope in scopes for span in scope.spans]
