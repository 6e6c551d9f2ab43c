"""Events that are posted to an alert's webhook."""

import functools

from sayso.bot.alerts import events
from sayso.bot.alerts.letters import Events
from sayso.bot.services import Services
from sayso.bot.triggers import hooks, timers
from sayso.bot.workspace.alerts import Alert
from sayso.core.adapter import Webhook, WebResponse
from sayso.core.json import Json


def webhooks(services: Services) -> dict[str, Webhook]:
    routes: dict[str, Webhook] = {}
    for name, alert in services.workspace.alerts.items():
        if alert.spec.secret:
            routes |= hooks.signed(services, name, alert.spec.secret, functools.partial(_read, services, alert))
    return routes


def _read(services: Services, alert: Alert, body: Json) -> tuple[str, Events] | WebResponse:
    """A body is one event or a list of them. All are taken, or none."""
    workspace = services.workspace
    if services.chat_of(workspace.people.by_id(alert.spec.person), alert.spec.chat) is None:
        return WebResponse(503, "This alert has no chat on a running platform.")
    voice, found = services.voice(workspace.language), []
    for number, each in enumerate(body if isinstance(body, list) else [body], 1):
        if not isinstance(each, dict):
            return WebResponse(400, f"Event {number} is not a JSON object.")
        own = {name: value for name, value in each.items() if name not in alert.fields.written}
        try:
            found.append(events.read(alert, own | alert.fields.evaluate({"body": each}, voice), voice.zone, voice.now))
        except ValueError as error:
            return WebResponse(400, f"In event {number}, {error}.")
    return timers.ALERTS, Events(alert.name, found, posted=True)
