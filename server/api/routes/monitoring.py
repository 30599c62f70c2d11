"""The routes that a load balancer and Prometheus read."""

from starlette.requests import Request
from starlette.responses import Response

from domain.refusal import Refusal
from server.api import wire
from server.application.metering import TALLY


async def get_health(request: Request) -> Response:
    if TALLY.closed is not None or not await wire.host_of(request).ready():
        raise Refusal("unavailable", "Roundkeeper is stopping, or cannot read or write its store.")
    return wire.reply({"status": "ok"})


async def get_metrics(request: Request) -> Response:
    # Imported late, because prometheus_client is slow to load and a laptop never needs it.
    from server.api import metrics

    return metrics.exposition(
        wire.host_of(request), wire.admission_of(request), request.headers.get("accept", "")
    )
