"""Telegram, by long polling or a webhook: messages, files and clicks in; messages, files, edits and cards out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from sayso.core.adapter import Adapter, AdapterError
from sayso.core.network import Network

PLATFORM = "telegram"
ROUTE = "/telegram/webhook"
TOKEN_MEND = "Set TELEGRAM_BOT_TOKEN to the token that @BotFather shows under /mybots, API Token."

_SECRET_MEND = "Set it to 1 to 256 letters, digits, _ or -, such as the output of `openssl rand -hex 32`."


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    secret: str = field(repr=False)
    """With one, updates come by webhook. Without, by polling."""
    webhook_url: str
    """Empty if somebody else registers the webhook."""
    api_url: str
    network: Network


def connect(environment: Mapping[str, str]) -> Adapter | None:
    token, secret, url, api_url = (
        environment.get(f"TELEGRAM_{name}", "").strip()
        for name in ("BOT_TOKEN", "WEBHOOK_SECRET", "WEBHOOK_URL", "API_URL")
    )
    if not (token or secret or url):
        return None
    if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
        trouble = "does not have the form 123456:ABC-def" if token else "is not set"
        raise AdapterError(f"The Telegram token {trouble}. {TOKEN_MEND}")
    if url and not secret:
        raise AdapterError(f"A webhook needs TELEGRAM_WEBHOOK_SECRET, or anybody could post to it. {_SECRET_MEND}")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
        raise AdapterError(f"Telegram would refuse TELEGRAM_WEBHOOK_SECRET. {_SECRET_MEND}")
    for name, value in (("TELEGRAM_WEBHOOK_URL", url), ("TELEGRAM_API_URL", api_url)):
        if value and not re.fullmatch(r"https?://[^\s/{}][^\s{}]*", value):
            raise AdapterError(f"{name} is not a URL. It must start with https://.")
    if re.fullmatch(r"https?://[^/]+/?", url):
        url = url.rstrip("/") + ROUTE
    api_url = api_url or "https://api.telegram.org"

    from sayso.adapters.telegram.adapter import TelegramAdapter

    return TelegramAdapter(Settings(token, secret, url, api_url, Network.of(environment)))
