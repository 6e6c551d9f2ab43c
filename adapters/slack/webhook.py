"""The Events API: the one route that Slack calls. A request is verified before its body is read."""

from slack_sdk.signature import SignatureVerifier

from sayso.adapters.slack.receiver import Receiver
from sayso.core.adapter import WebRequest, WebResponse

PATH = "/slack/events"


class EventsWebhook:
    def __init__(self, signing_secret: str, receiver: Receiver) -> None:
        self._verifier = SignatureVerifier(signing_secret)
        self._receiver = receiver

    async def __call__(self, request: WebRequest) -> WebResponse:
        if request.method != "POST":
            return WebResponse(405, "Slack's requests are POSTs.")
        if not self._is_signed(request):
            return WebResponse(401, "The signature is missing, wrong or too old.")
        return await self._receiver.take(request.body)

    def _is_signed(self, request: WebRequest) -> bool:
        try:
            return self._verifier.is_valid_request(request.body, request.headers)
        except OverflowError:  # a timestamp too long for a float
            return False
