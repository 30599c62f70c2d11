"""The routes that a load balancer and Prometheus read."""

from starlette.requests import Request
from starlette.responses import Response

from domain.refusal import Refusal
from server.api.routing import ANYONE, HOST, File, Routes
from server.api.schema_shapes import Ready
from server.api.wire import admission_of
from server.application.host import Host
from server.application.metering import TALLY

routes = Routes()


@routes.add("GET /healthz", "Whether the server is ready", ANYONE)
async def get_health(host: Host) -> Ready:
    if TALLY.closed is not None or not await host.ready():
        raise Refusal("unavailable", "Roundkeeper is stopping, or cannot read or write its store.")
    return Ready("ok")


@routes.add("GET /metrics", "Metrics for Prometheus", HOST, reply=File(("text/plain",)))
async def get_metrics(request: Request, host: Host) -> Response:
    # Imported late, because prometheus_client is slow to load and a laptop never needs it.
    from server.api import metrics

    return metrics.exposition(host, admission_of(request), request.headers.get("accept", ""))
