"""One tool on an HTTP connector."""

import aiohttp
from msgspec.structs import replace

from sayso.core.json import Json, JsonObject
from sayso.tools.calls import Code, Context, Partial, ToolError
from sayso.tools.connectors.http import xml
from sayso.tools.connectors.http.client import Client, Request
from sayso.tools.connectors.http.paging import Page, Paging
from sayso.tools.connectors.http.route import Route
from sayso.tools.connectors.http.spec import HttpSpec, RouteSpec
from sayso.tools.connectors.http.statuses import Refusal, failure
from sayso.tools.connectors.replies import Replies
from sayso.tools.files.source import Source
from sayso.tools.spec import Effect, ToolSpec


class HttpBinding:
    simulated = False

    def __init__(self, spec: RouteSpec, source: Source, tool: ToolSpec, system: HttpSpec, client: Client) -> None:
        self.fingerprint = f"{system.url} {spec.model_dump_json(exclude_defaults=True)}"
        self.route = Route(spec, source, tool, system)
        self._client = client
        self._writes = tool.effect is not Effect.READ
        self._seconds = tool.timeout
        self._may_be_empty = spec.may_be_empty or spec.method == "HEAD"
        self._xml = spec.xml
        self._statuses = spec.status
        self._replies = Replies(tool)
        self._refusal = Refusal(spec.refused, source["refused"])
        self._paging = Paging(spec.paging, source["paging"], spec, tool, client) if spec.paging else None
        if spec.status and self._writes:
            source["status"].report("A write's status says whether it was made.", "Remove it, or use `refused`.")
        if spec.paging and self._writes:
            source["paging"].report("A write is sent once, so it has no pages.", "Remove it, or write `effect: read`.")

    async def __call__(self, args: JsonObject, context: Context) -> Json | Partial:
        request = self.route.request(args, context)
        if self._paging is None:
            return self._replies.output((await self._fetch(request, context)).result)
        result, whole = await self._paging.collect(request, lambda each: self._fetch(each, context), context)
        output = self._replies.output(result)
        return output if whole else Partial(output)

    async def _fetch(self, request: Request, context: Context) -> Page:
        async with self._client.send(request, self._seconds, redirects=not self._writes) as response:
            status, result, size = response.status, None, 0
            if status in self._statuses:
                return Page(request, status, {"status": status})
            succeeded = status // 100 == 2
            if succeeded or self._refusal.concerns(status):
                try:
                    body = await self._client.read(response)
                    result, size = self._result(response, body), len(body)
                except ToolError:
                    if succeeded:
                        raise
            if self._refusal.holds(status, result, context):
                raise ToolError(Code.REFUSED, f"HTTP {status}")
            if not succeeded:
                raise failure(status, response.headers, context.now, writes=self._writes)
            if self._paging is None:
                return Page(request, status, result)
            return Page(replace(request, url=response.url), status, result, size, _next_link(response))

    def _result(self, response: aiohttp.ClientResponse, body: bytes) -> Json:
        if not body.strip():
            if not (self._may_be_empty or response.status == 204 or (self._writes and response.status != 200)):
                raise ToolError(Code.BAD_OUTPUT, "the reply is empty")
            return self._replies.nothing()
        if self._xml is not None:
            return xml.decode(body, self._xml)
        try:
            text = body.decode(response.charset or "utf-8")
        except (ValueError, LookupError):
            raise ToolError(Code.BAD_OUTPUT, "the reply is not text") from None
        return self._replies.decode(text.removeprefix("\ufeff"))


def _next_link(response: aiohttp.ClientResponse) -> str | None:
    try:
        links = response.links.items()
    except ValueError:
        raise ToolError(Code.BAD_OUTPUT, "the Link header cannot be read") from None
    return next((str(link["url"]) for relations, link in links if "next" in relations.lower().split()), None)
