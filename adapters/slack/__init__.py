"""Slack, over Socket Mode or the Events API: messages, files and clicks in; messages, files, edits and cards out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sayso.core.adapter import Adapter, AdapterError
from sayso.core.network import Network

PLATFORM = "slack"

BOT_TOKEN_MEND = "Set SLACK_BOT_TOKEN to the Bot User OAuth Token on the Slack app's OAuth & Permissions page."
APP_TOKEN_MEND = (
    "Set SLACK_APP_TOKEN to an app-level token with the scope connections:write, "
    "from the Slack app's Basic Information page."
)
SECRET_MEND = "Set SLACK_SIGNING_SECRET to the Signing Secret on the Slack app's Basic Information page."
NETWORK_MEND = "Check the network, and SLACK_API_URL and HTTPS_PROXY if they are set."


@dataclass(frozen=True)
class Settings:
    bot_token: str = field(repr=False)
    app_token: str = field(repr=False)
    """Socket Mode runs if there is one."""
    signing_secret: str = field(repr=False)
    """The webhook is served if there is one."""
    api_url: str
    network: Network


def connect(environment: Mapping[str, str]) -> Adapter | None:
    bot_token, app_token, signing_secret, api_url = (
        environment.get(f"SLACK_{name}", "").strip() for name in ("BOT_TOKEN", "APP_TOKEN", "SIGNING_SECRET", "API_URL")
    )
    if not (bot_token or app_token or signing_secret):
        return None
    if not bot_token:
        raise AdapterError(f"SLACK_BOT_TOKEN is not set. {BOT_TOKEN_MEND}")
    if not (app_token or signing_secret):
        raise AdapterError(
            "Neither SLACK_APP_TOKEN nor SLACK_SIGNING_SECRET is set, so the bot would hear nothing. "
            f"For Socket Mode: {APP_TOKEN_MEND} For the Events API: {SECRET_MEND}"
        )

    from sayso.adapters.slack.adapter import SlackAdapter

    api_url = (api_url or "https://slack.com/api").rstrip("/") + "/"
    return SlackAdapter(Settings(bot_token, app_token, signing_secret, api_url, Network.of(environment)))
