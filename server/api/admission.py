"""Who is let in: the sockets that are open, and how fast each caller may ask."""

import asyncio
import ipaddress
import re
from collections import Counter
from collections.abc import Hashable
from typing import Any

from starlette.types import Scope

from domain.refusal import Refusal
from server.api import limits
from server.api.options import Options
from server.application import tokens
from server.application.host import Host
from server.application.open_table import OpenTable
from server.application.rate_limits import Buckets
from server.application.screens import Caller

_COSTLY = re.compile(
    r"(?:/export|/backup|/forecast|/forecast/(?:progress|timeline)|^PUT .*/(?:portrait|backdrop)"
    r"|^POST .*/(?:encounters|demos/.+|branches|copies|restores|imports|previews|drafts|qr|srd"
    r"|characters))$"
)
_HOLD_SECONDS = 1
_TABLE = "roundkeeper.table"


def address_of(scope: Scope) -> str:
    """One home has a whole IPv6 network to choose from, so that counts as one address."""
    host = str((scope.get("client") or ("",))[0])
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


def _leave(counts: Counter[Any], key: Hashable) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]


def _too_fast(what: str) -> Refusal:
    return Refusal("too-fast", f"Too many {what}. Wait a moment, and try again.")


def _full(who: str) -> Refusal:
    return Refusal("unavailable", f"{who} has too many sockets open. The host can raise --max-connections.")


class Admission:
    def __init__(self, host: Host, options: Options) -> None:
        self.sockets: Counter[str] = Counter()
        self.awaiting_hello: Counter[str] = Counter()
        self.turned_away: Counter[str] = Counter()
        self._host = host
        self._most = options.max_connections

        def buckets(rate: limits.Rate) -> Buckets:
            return Buckets(rate.a_second if options.rate_limit else 0, rate.burst)

        self._requests = buckets(limits.REQUESTS)
        self._costly = buckets(limits.COSTLY_REQUESTS)
        self._frames = buckets(limits.OTHER_FRAMES)
        self._wrong_tokens = buckets(limits.WRONG_TOKENS)
        self._wrong_keys = buckets(limits.WRONG_HOST_KEYS)

    def _counted(self, reason: str, refusal: Refusal) -> Refusal:
        self.turned_away[reason] += 1
        return refusal

    def require_key(self, scope: Scope, token: str) -> None:
        """A key that a person chose can be guessed, so past the limit not even the right one is tried."""
        address = address_of(scope)
        if self._wrong_keys.wait(address):
            raise self._counted("rate", _too_fast("wrong host keys came from this address"))
        if not tokens.same(token, self._host.key):
            self._wrong_keys.take(address)
            raise self._counted("token", Refusal("unauthorized", "This needs the host key."))

    async def _enter(self, scope: Scope, token: str) -> tuple[OpenTable, Caller]:
        """A right token always works: tokens cannot be guessed, and a whole club may share one address."""
        try:
            return await self._host.enter(token, scope["path_params"].get("table"))
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
            self.turned_away["token"] += 1
            if self._wrong_tokens.take(address_of(scope)):
                raise
        await asyncio.sleep(_HOLD_SECONDS)
        raise _too_fast("wrong tokens came from this address")

    async def request(self, scope: Scope, token: str) -> tuple[OpenTable, Caller]:
        entered = await self._enter(scope, token)
        # Commands have a limit of their own, which the host sets.
        if not (scope["method"] == "POST" and scope["path"].endswith("/commands")):
            costly = _COSTLY.search(f"{scope['method']} {scope['path']}")
            if not (self._costly if costly else self._requests).take(token):
                raise self._counted("rate", _too_fast("requests came with this link"))
        return entered

    def opened(self, scope: Scope) -> None:
        """A socket has connected. Unless this refuses it, `closed` must follow."""
        address = address_of(scope)
        if self.awaiting_hello[address] >= self._most * limits.UNGREETED_SHARE:
            raise self._counted("connections", _full("This address"))
        self.awaiting_hello[address] += 1

    async def hello(self, scope: Scope, token: str) -> tuple[OpenTable, Caller]:
        open_table, caller = await self._enter(scope, token)
        # However many sockets a player opens, the DM can come in and release the seat.
        reserve = limits.DM_RESERVE if caller.role == "dm" else 0
        # Spectators are turned away sooner, so that a crowd of them leaves room for the players.
        share = limits.SPECTATOR_SHARE if caller.role == "spectator" else limits.TABLE_SHARE
        if self.sockets[open_table.id] >= self._most * share + reserve:
            raise self._counted("connections", _full("This table"))
        _leave(self.awaiting_hello, address_of(scope))
        self.sockets[open_table.id] += 1
        scope[_TABLE] = open_table.id
        return open_table, caller

    async def pause(self, scope: Scope) -> None:
        """A flood is slowed, not refused: a refusal would cost as much as the answer."""
        # This is a loop because a sleep can end a little early.
        while not self._frames.take(id(scope)):  # noqa: ASYNC110
            await asyncio.sleep(self._frames.wait(id(scope)) + 0.001)

    def closed(self, scope: Scope) -> None:
        self._frames.forget(id(scope))
        if _TABLE in scope:
            _leave(self.sockets, scope[_TABLE])
        else:
            _leave(self.awaiting_hello, address_of(scope))
