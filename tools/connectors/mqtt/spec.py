"""An MQTT connector as it is written."""

import ssl
from typing import Annotated, Literal

from pydantic import Field

from sayso.core.network import Network
from sayso.tools.connectors.endpoint import Line, Login, TrustingSpec, address
from sayso.tools.connectors.tags.live import KEEP, Keep
from sayso.tools.connectors.tags.logs import Words
from sayso.tools.files.source import Source, Spec, Zone, checked
from sayso.tools.spec import Texts


class FieldsSpec(Spec):
    """The keys of a JSON payload. Of several, the first that it has counts."""

    value: Texts = ["value"]
    """The reading."""
    time: Texts = ["timestamp", "time", "ts"]
    """When it was taken."""
    quality: Texts = ["quality"]
    """Whether it can be trusted."""
    code: Texts = ["code"]
    """An alarm's code."""
    text: Texts = ["text", "message"]
    """An alarm's words."""
    level: Texts = ["level", "severity"]
    """An alarm's level."""
    active: Texts = ["active"]
    """Whether an alarm starts or ends."""


class MqttSpec(TrustingSpec):
    type: Literal["mqtt"]
    url: Annotated[str, checked(address("a broker's address", "mqtts://broker:8883", "mqtt", "mqtts"))]
    """`mqtts://broker:8883`, or `mqtt://`."""
    auth: Login = None
    """`user` and `password`."""
    certificate: str | None = None
    """The bot's own, as a PEM file."""
    key: str | None = None
    """That certificate's key, with no password."""
    session: Annotated[Line, Field(min_length=1)] | None = None
    """The client id under which the broker keeps messages while the bot is away."""
    fields: FieldsSpec = Field(default_factory=FieldsSpec)
    """Other keys for the parts of a JSON payload."""
    good: Words = []
    """The values of `quality` that are good."""
    warnings: Words = []
    """The levels that are warnings."""
    ignored: Words = []
    """The levels that are no alarms."""
    raised: Words = []
    """The values of `active` that start an alarm."""
    ended: Words = []
    """The values of `active` that end one."""
    timezone: Zone | None = None
    """The zone of times that name none. By default the workspace's."""
    keep: Keep = KEEP
    """How many readings or alarms of each address are kept in memory."""

    def tls(self, source: Source) -> ssl.SSLContext | None:
        if not self.url.startswith("mqtts:"):
            for name in ("ca", "certificate", "key"):
                if getattr(self, name):
                    source[name].report(f"`{name}` is for TLS, which this address does not use.", "Write mqtts://.")
            return None
        # Not the shared context, which would then show this certificate to every server.
        context = (self.trust(source) if self.ca else None) or Network.of().new_context()
        folder = source.place.file.parent
        if self.certificate:
            try:
                # With no password given, OpenSSL would ask for one at the terminal.
                context.load_cert_chain(folder / self.certificate, self.key and folder / self.key, password="")
            except OSError as error:
                cause = "they are not a pair in PEM" if isinstance(error, ssl.SSLError) else error.strerror
                source["certificate"].report(
                    f"Cannot use this certificate and its key: {cause}.", "Name PEM files that have no password."
                )
        return context
