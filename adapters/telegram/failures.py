"""What a failed Bot API call means for the message that it carried."""

from msgspec import Struct

from sayso.core import web
from sayso.core.adapter import RetryLater, SendLost, Undeliverable


class _Parameters(Struct, frozen=True):
    retry_after: float | None = None
    migrate_to_chat_id: int | None = None


class Refusal(Struct, frozen=True):
    description: str = ""
    parameters: _Parameters = _Parameters()


class Migrated(RetryLater):
    def __init__(self, to: int) -> None:
        super().__init__("the group has become a supergroup")
        self.to = to


class BadToken(RetryLater):
    """An operator can mend it, and the messages should still be waiting when they have."""


class Contested(RetryLater):
    """Something else takes this bot's updates."""


Failure = (RetryLater, SendLost, Undeliverable)


def refused(status: int, refusal: Refusal) -> RetryLater | SendLost | Undeliverable:
    reason = f"Telegram answered {refusal.description or f'HTTP {status}'}"
    if refusal.parameters.migrate_to_chat_id:
        return Migrated(refusal.parameters.migrate_to_chat_id)
    if status == 429 or refusal.parameters.retry_after:
        return RetryLater(reason, refusal.parameters.retry_after)
    if status >= 500 or (status < 300 and not refusal.description):
        return SendLost(reason)
    # A refusal with no description is from something on the way to Telegram, and says nothing of the message.
    if not refusal.description and status != 413:
        return RetryLater(reason)
    # The token is part of the path, so a wrong one can be "Not Found".
    if status in (401, 404):
        return BadToken(reason)
    return Contested(reason) if status == 409 else Undeliverable(reason)


def unanswered(error: BaseException) -> RetryLater | SendLost:
    """Only the error's class is named: its text can hold the URL, and so the token."""
    if isinstance(error, web.NotConnected):
        return RetryLater(f"Telegram was not reached: {error}")
    return SendLost(f"no usable reply from Telegram ({type(error).__name__})")
