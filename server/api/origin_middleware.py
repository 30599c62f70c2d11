"""The outermost middleware: it checks each request's host and origin, counts sockets, and logs."""

import logging
import time

from starlette.routing import Mount, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.refusal import Refusal
from server.api import sockets, wire
from server.api.admission import Admission
from server.api.sites import Sites
from server.application.rate_limits import Buckets

_log = logging.getLogger("roundkeeper")
_WARN_EVERY_SECONDS = 60


class OriginMiddleware:
    def __init__(self, app: ASGIApp, admission: Admission, sites: Sites) -> None:
        self._app = app
        self._admission = admission
        self._sites = sites
        # Starlette's middleware would wrap `send` again for every frame.
        self._sockets = Router([Mount(wire.API, routes=sockets.ROUTES)], redirect_slashes=False)
        self._warnings = Buckets(1, 1, lambda: time.monotonic() / _WARN_EVERY_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self._app
        try:
            self._check_site(scope)
            if scope["type"] == "websocket":
                self._admission.opened(scope)
        except Refusal as refusal:
            await wire.refusal_reply(None, refusal)(scope, receive, send)
            return
        if scope["type"] == "websocket":
            try:
                await self._sockets.app(scope, receive, send)
            finally:
                self._admission.closed(scope)
        elif _log.isEnabledFor(logging.INFO):
            await self._logged(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _check_site(self, scope: Scope) -> None:
        # A load balancer asks under any name, and learns nothing.
        if scope["path"] == "/healthz":
            return
        headers = {k: v.decode("latin-1") for k, v in ((k.lower(), v) for k, v in scope["headers"])}
        try:
            self._sites.check(headers.get(b"host"), headers.get(b"origin"))
        except Refusal:
            self._admission.turned_away["site"] += 1
            # A browser does not show why a socket was refused, so the host is told. Headers are never logged.
            if self._warnings.take(None):
                _log.warning(
                    "A request under an unknown name, or from another site's page, was refused. "
                    "If it was yours, set --public-url, --allow-host or --allow-origin."
                )
            raise

    async def _logged(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), 0

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        finally:
            # The route's pattern, never the path or the query: someone may have put a token there.
            route = scope.get("route")
            pattern = scope["root_path"] + route.path if route and not isinstance(route, Mount) else ""
            if status != 200 or pattern not in ("/healthz", "/metrics"):
                fields = {
                    "method": scope["method"],
                    "route": pattern,
                    "status": status,
                    "ms": round(1000 * (time.perf_counter() - started), 1),
                    "client": (scope.get("client") or ("",))[0],
                }
                _log.info("request", extra={"fields": fields})
