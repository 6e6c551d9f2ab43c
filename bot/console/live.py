"""The data of the page of live figures."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from sayso.bot import switches
from sayso.bot.console import wire
from sayso.bot.monitoring import history, incidents
from sayso.bot.monitoring.figures import figures_of, misses
from sayso.bot.monitoring.tally import Of, Tally
from sayso.bot.rollouts import status
from sayso.bot.services import Services

_LONGEST_BY_MINUTE = 2 * history.HOUR


class _Window(Struct):
    seconds: Annotated[int, Meta(ge=history.MINUTE, le=7 * 86400)] = 900


def route(services: Services) -> web.RouteDef:
    async def live(request: web.Request) -> web.Response:
        seconds = wire.query(request, _Window).seconds
        length = history.MINUTE if seconds <= _LONGEST_BY_MINUTE else history.HOUR
        latest = int(services.clock.now() // length * length)
        starts = range(latest - (seconds - 1) // length * length, latest + 1, length)
        tallies = dict(await history.series(services.store, starts[0], length))
        # The figures are the sum of the bars, so that the two never disagree.
        tallies.setdefault(latest, Tally()).merge(services.meter.unposted())
        total = Tally()
        for tally in tallies.values():
            total.merge(tally)
        figures, target = figures_of(total), services.workspace.monitoring.target
        bars = [{"at": at, "runs": tallies[at].sum(Of.RUN).outcomes if at in tallies else {}} for at in starts]
        return wire.reply(
            {
                "figures": figures,
                "per_minute": figures.per_minute(seconds),
                "targets": {name: target(name) for name in figures.shares},
                "missed": [name for name, share in figures.shares.items() if misses(name, share, target(name))],
                "bars": bars,
                "length": length,
                "down": list(services.troubles),
                "incidents": [_in_short(services, each) for each in await incidents.all_open(services.store)],
                "rollout": await status.read(services.store),
                "paused": await switches.writes_are_paused(services.store),
            }
        )

    return web.get("/api/live", live)


def _in_short(services: Services, incident: incidents.Incident) -> dict[str, object]:
    def words(key: str) -> dict[str, str]:
        return {language: services.workspace.words(key, language) for language in wire.LANGUAGES}

    return {
        "title": words(f"incident_of_{incident.signal}"),
        "level": words(f"incident_{incident.level}"),
        "troubles": incident.facts.get("troubles", []),
        "began": incident.began,
        "owner": incident.owner,
    }
