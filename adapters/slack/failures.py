"""What a failed Web API call means for the message that it carried."""

from collections.abc import Mapping

from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from sayso.core import web
from sayso.core.adapter import RetryLater, SendLost, Undeliverable

# The call may have taken effect before it failed.
_UNSURE = frozenset({"internal_error", "fatal_error", "service_unavailable", "request_timeout"})
_BUSY = frozenset({"ratelimited", "rate_limited", "message_limit_exceeded", "team_added_to_org", "org_login_required"})
# An operator can mend these, and the messages should still be waiting when they have.
_BAD_TOKEN = frozenset({"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"})
NOT_PERMITTED = frozenset({"missing_scope", "not_allowed_token_type", "accesslimited", "two_factor_setup_required"})


def error_name(error: Exception) -> str:
    """Slack's own name for the error, or "" if it gave none."""
    if isinstance(error, SlackApiError) and isinstance(error.response, AsyncSlackResponse):
        reply = error.response.data
        return str(reply.get("error", "")) if isinstance(reply, dict) else ""
    return ""


def is_refusal(error: Exception) -> bool:
    """Slack itself turned the credential down."""
    return error_name(error) in _BAD_TOKEN | NOT_PERMITTED


def failure(error: Exception) -> RetryLater | SendLost | Undeliverable:
    """Raise the result `from None`: aiohttp's and the SDK's errors can hold the token or the message."""
    if isinstance(error, web.NotConnected):
        return RetryLater(f"Slack was not reached: {error}")
    if not isinstance(error, SlackApiError):
        return SendLost(f"no usable reply from Slack ({type(error).__name__})")

    response = error.response
    # When the body is not JSON, the SDK hands over aiohttp's response in place of its own.
    status = response.status_code if isinstance(response, AsyncSlackResponse) else response.status
    name = error_name(error)
    reason = f"Slack answered {name or f'HTTP {status}'}"
    if status == 429 or name in _BUSY:
        return RetryLater(reason, retry_after(response.headers))
    if status >= 500 or name in _UNSURE or (status < 300 and not name):
        return SendLost(reason)
    # A refusal with no name is from something on the way to Slack, and says nothing of the message.
    if not name or is_refusal(error):
        return RetryLater(reason)
    return Undeliverable(reason)


def repeatable(error: Exception) -> RetryLater | Undeliverable:
    """The failure of a call that does no harm if it is made twice."""
    failed = failure(error)
    return RetryLater(str(failed)) if isinstance(failed, SendLost) else failed


def retry_after(headers: Mapping[str, str]) -> float | None:
    after = headers.get("Retry-After", "")
    return float(after) if after.replace(".", "", 1).isdecimal() else None
