"""Lets in only what has a login and comes from the console's own pages."""

import time
from collections import deque

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from sayso.bot import streams
from sayso.bot.console import wire
from sayso.bot.console.address import URL_VARIABLE, Address
from sayso.bot.console.passes import Pass, Passes
from sayso.bot.console.wire import Refusal
from sayso.bot.intake.host import BotHost, Note
from sayso.bot.runs import sources
from sayso.bot.services import Services
from sayso.bot.store.port import Post, StoreError
from sayso.bot.turn import encode

_NOTES = "console"
_GUESSING_SECONDS = 300
_MOST_GUESSES_OF_ONE = 5
_MOST_GUESSES = 30

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Server": "sayso",
}


class _Login(Struct, forbid_unknown_fields=True):
    code: str = ""
    password: str = ""


class Door:
    def __init__(self, services: Services, address: Address, passes: Passes) -> None:
        self._services = services
        self._address = address
        self._passes = passes
        self._notes = BotHost(services, _NOTES)
        self._wrong: deque[tuple[float, str | None]] = deque(maxlen=_MOST_GUESSES)
        """When each of the latest wrong passwords came, and from where."""

    def guard(self, app: web.Application) -> None:
        app.middlewares.append(self._admit)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/api/login", self._ways_in)
        app.router.add_post("/api/login", self._log_in)
        app.router.add_post("/api/logout", self._log_out)

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check_site(request)
            is_open = request.path in ("/login", "/api/login") or request.match_info.route.name == "pages"
            if is_open or await self._session(request):
                return await handler(request)
            if request.path == "/":
                raise web.HTTPSeeOther("/login")
            raise Refusal(401, "no_login")
        except Refusal as refusal:
            return refusal.response()
        except sources.Refusal as refusal:
            return Refusal(422, "refused", str(refusal)).response()
        except web.HTTPRequestEntityTooLarge:
            return Refusal(413, "too_large").response()
        except StoreError as error:
            self._services.log.error("store unavailable", error=error)
            return Refusal(503, "store_down").response()
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            self._services.log.exception("console failed", path=request.path)
            return Refusal(500, "fault").response()

    def _check_site(self, request: web.Request) -> None:
        headers, host = request.headers, request.headers.get("Host", "")
        if not self._address.answers_to(host):
            raise Refusal(403, "other_host", f"To reach the console by this name, set {URL_VARIABLE}.")
        # A link on another site may lead to a page, which holds no data until its own script asks.
        followed = request.path in ("/", "/login") and headers.get("Sec-Fetch-Dest") == "document"
        foreign = headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none") and not followed
        if foreign or ("Origin" in headers and not self._address.is_own(headers["Origin"], host)):
            raise Refusal(403, "other_site")

    async def _session(self, request: web.Request) -> str | None:
        id = self._passes.id_of(Pass.SESSION, request.cookies.get(self._passes.cookie, ""))
        return None if id is None or await self._notes.recall(f"left/{id}") else id

    async def _ways_in(self, request: web.Request) -> web.Response:
        return wire.reply({"password": self._passes.has_password, "inside": bool(await self._session(request))})

    async def _log_in(self, request: web.Request) -> web.Response:
        login = await wire.body(request, _Login)
        if login.code:
            await self._spend(login.code)
        else:
            self._check_password(login.password, request.remote)
        self._services.log.info("console login", by="link" if login.code else "password", address=request.remote)
        response = wire.reply()
        response.set_cookie(
            self._passes.cookie,
            self._passes.issue(Pass.SESSION),
            max_age=Pass.SESSION.value,
            httponly=True,
            samesite="Lax",
            secure=request.headers.get("Origin", self._address.url).startswith("https:"),
        )
        return response

    async def _spend(self, code: str) -> None:
        """The store takes an id only once, for longer than a link lasts, whichever replica brings it."""
        id, services = self._passes.id_of(Pass.LINK, code), self._services
        stream = f"{streams.StreamKind.NOTES}/{_NOTES}"
        post = Post(stream, f"link/{id}", encode(Note(f"{stream}/link", None)))
        if id is None or not await services.store.accept(post, services.clock.now()):
            raise Refusal(401, "link_spent")

    def _check_password(self, guess: str, source: str | None) -> None:
        """A link cannot be guessed, so it has no such limit, and lets the admin in while somebody guesses."""
        now = time.monotonic()
        recent = [each for at, each in self._wrong if at > now - _GUESSING_SECONDS]
        if len(recent) >= _MOST_GUESSES or recent.count(source) >= _MOST_GUESSES_OF_ONE:
            raise Refusal(429, "too_many_guesses")
        if not self._passes.is_password(guess):
            self._wrong.append((now, source))
            self._services.log.warning("console login refused", address=source)
            raise Refusal(401, "wrong_password")

    async def _log_out(self, request: web.Request) -> web.Response:
        await self._notes.remember(f"left/{await self._session(request)}", "left", Pass.SESSION.value)
        response = wire.reply()
        response.del_cookie(self._passes.cookie)
        return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.path.startswith("/pages/") else "no-store"
