"""The routes that tools read: a load balancer, Prometheus, and a generator of clients."""

from starlette.requests import Request
from starlette.responses import Response

from domain.base import Document
from domain.refusal import Refusal
from server.api.routing import ANYONE, HOST, File, route
from server.api.schema import openapi
from server.api.schema_shapes import Ready
from server.api.wire import API, admission_of
from server.application.host import Host
from server.application.metering import TALLY


@route("GET /healthz", "Whether the server is ready", ANYONE)
async def get_health(host: Host) -> Ready:
    if TALLY.closed is not None or not await host.store.ready():
        raise Refusal("unavailable", "Roundkeeper is stopping, or cannot read or write its store.")
    return Ready("ok")


@route("GET /metrics", "Metrics for Prometheus", HOST, reply=File(("text/plain",)))
async def get_metrics(request: Request, host: Host) -> Response:
    # Imported late, because prometheus_client is slow to load and a laptop never needs it.
    from server.api import metrics

    return metrics.exposition(host, admission_of(request), request.headers.get("accept", ""))


@route(f"GET {API}/openapi.json", "This description", ANYONE)
async def get_schema() -> Document:
    return openapi()
