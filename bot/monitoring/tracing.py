"""Whether spans are wanted, by OpenTelemetry's own variables. Nothing of it is imported unless they are."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Mapping

from sayso.bot.services import Services
from sayso.core.network import NetworkError

_OTLP = "OTEL_EXPORTER_OTLP_"
_PROTOCOL = "http/protobuf"


def setting(environment: Mapping[str, str], name: str) -> str:
    return (environment.get(f"{_OTLP}TRACES_{name}") or environment.get(_OTLP + name, "")).strip()


def _is_wanted(environment: Mapping[str, str]) -> bool:
    if environment.get("OTEL_SDK_DISABLED", "").strip().lower() == "true":
        return False
    exporters = environment.get("OTEL_TRACES_EXPORTER", "").lower().replace(",", " ").split()
    return "otlp" in exporters if exporters else bool(setting(environment, "ENDPOINT"))


@contextlib.asynccontextmanager
async def tracing(services: Services, environment: Mapping[str, str]) -> AsyncIterator[None]:
    """A platform may set these variables for every program, so what is wrong with them does not stop the bot."""
    async with contextlib.AsyncExitStack() as stack:
        try:
            if _is_wanted(environment):
                _check(environment)
                from sayso.bot.monitoring.exporting import Exporter

                exporter = Exporter(environment, setting(environment, "ENDPOINT") or "http://localhost:4318")
                services.meter.listener = exporter.take
                stack.push_async_callback(asyncio.to_thread, exporter.close)
                stack.callback(services.meter.unposted)
        except ModuleNotFoundError:
            services.log.error("spans are off", error="They need the otel extra: pip install 'sayso[otel]'")
        except (ValueError, NetworkError) as error:
            services.log.error("spans are off", error=error)
        yield


def _check(environment: Mapping[str, str]) -> None:
    if (protocol := setting(environment, "PROTOCOL") or _PROTOCOL) != _PROTOCOL:
        raise ValueError(f"{_OTLP}PROTOCOL is {protocol}. Use {_PROTOCOL}, which a collector takes on port 4318.")
    if not (setting(environment, "ENDPOINT") or "http://").startswith(("http://", "https://")):
        raise ValueError(f"{_OTLP}ENDPOINT must start with http:// or https://, as in http://collector:4318.")
