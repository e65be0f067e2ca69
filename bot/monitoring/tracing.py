"""OpenTelemetry traces, where a collector is named. Otherwise nothing is imported and a span costs nothing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from bot.server_settings import ServerSettings
from kitchen.value import Refusal

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

_tracer: "Tracer | None" = None
_NO_SPAN = nullcontext()


def span(name: str) -> AbstractContextManager[object]:
    return _tracer.start_as_current_span(name) if _tracer else _NO_SPAN


@contextmanager
def exporting(settings: ServerSettings) -> Iterator[None]:
    """ADK's spans for agents, tools and model calls go the same way, inside the turn's."""
    global _tracer
    if not settings.otel_exporter_otlp_endpoint:
        yield
        return
    try:
        from bot.monitoring.collector import connect
    except ImportError:
        raise Refusal("console.no_traces") from None
    provider = connect(settings.otel_exporter_otlp_endpoint)
    _tracer = provider.get_tracer("ubaldo")
    try:
        yield
    finally:
        _tracer = None
        provider.shutdown()
