"""A second copy of a browser's tokens, in cookies.

Safari deletes whatever a page's scripts stored, cookies included, once it has been used on seven days with
no tap or keystroke on that site. It leaves alone the cookies that the page's own server sets.

A browser sends cookies unasked, so they authorize nothing here. All that they can do is hand the tokens back
to one of this server's own pages, which then sends them as any client does.
"""

from starlette.requests import Request
from starlette.responses import Response

from domain.refusal import Refusal
from server import protocol
from server.api.routing import ANYONE, TABLE, VIEWERS, route
from server.api.schema_shapes import Nothing
from server.api.wire import API, admission_of, reply
from server.application.open_table import OpenTable
from server.application.screens import Caller

_ROLES = (*VIEWERS, "join")
_RECALL = "/browser/recall"
_SECONDS = 400 * 24 * 60 * 60
"""Browsers keep no cookie for longer. Each visit starts it afresh."""


def _cookie_name(request: Request, *about: str) -> str:
    """Cookies are shared by all ports of a computer, and each of its servers has a table `home`."""
    return ".".join(("roundkeeper", str(request.url.port or 0), *about))


@route(f"PUT {TABLE}/cookie", "Keep this token in a cookie", _ROLES, reply=Nothing)
async def keep_token(request: Request, open_table: OpenTable, caller: Caller) -> Response:
    names = [_cookie_name(request, caller.role)]
    if caller.role == "player":
        names.append(_cookie_name(request, "seat", open_table.id))
    response = reply({})
    for name in names:
        response.set_cookie(
            name,
            caller.token,
            max_age=_SECONDS,
            path=API + _RECALL,
            secure=request.url.is_secure,
            httponly=True,
            samesite="strict",
        )
    return response


async def _recalled(request: Request, *about: str) -> str:
    """The cookie's token, unless it was revoked. It is kept if its table cannot be read just now."""
    token = request.cookies.get(_cookie_name(request, *about), "")
    try:
        if token:
            await admission_of(request).request(request.scope, token)
    except Refusal as refusal:
        return token if refusal.code == "unavailable" else ""
    return token


@route(f"POST {API}{_RECALL}", "The tokens in this browser's cookies", ANYONE)
async def recall_tokens(request: Request, body: protocol.RecallTokens) -> protocol.RecalledTokens:
    """This is a POST, so that a browser names the page that asks, and another site's is refused."""
    tokens = {role: token for role in _ROLES if (token := await _recalled(request, role))}
    return protocol.RecalledTokens(tokens, await _recalled(request, "seat", body.table) if body.table else "")
