"""The names that this server answers to, and the pages that may talk to it.

A hostile site can point its own name at this computer (DNS rebinding), or open a socket to it from a
visitor's browser. It cannot do either under an IP address, or under a name that no public DNS can hold.
"""

import ipaddress
import re
import socket
from contextlib import suppress
from pathlib import Path

from domain.refusal import Refusal, quoted
from server.api.options import Options

_PRIVATE = (".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)(?:%[\w.%-]+)?\]|([\w.-]+?)\.?)(?::[0-9]{0,5})?", re.ASCII)
_RESOLVER = Path("/etc/resolv.conf")


def own_names() -> set[str]:
    """This computer's name, alone and within its network's domains. Nothing is sent to find them."""
    name = socket.gethostname().lower()
    domains: list[str] = []
    with suppress(OSError):
        for listed in re.findall(r"^(?:search|domain)\s+(.+)", _RESOLVER.read_text(errors="replace"), re.M):
            domains += listed.lower().split()
    return {name, *(f"{name.partition('.')[0]}.{domain.strip('.')}" for domain in domains)}


def name_in(host: str) -> str:
    """The name or address in a Host header. Empty if it is malformed."""
    found = _HOST.fullmatch(host.lower())
    return found[1] or found[2] if found else ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Sites:
    def __init__(self, options: Options) -> None:
        public = name_in((options.public_url or "").partition("://")[2])
        self._names = {*own_names(), options.host.lower(), public, *options.allow_host}
        self._origins = {options.public_url, *options.allow_origin}

    def check(self, host: str | None, origin: str | None) -> None:
        """Only browsers send an Origin, and they always send a Host."""
        if host is not None and not self._answers_to(name_in(host)):
            raise Refusal(
                "forbidden",
                f"This server does not answer to the name {quoted(host)}. If it should, its host can start "
                "it with --public-url, or add the name with --allow-host.",
            )
        if origin is not None and not self._serves(origin.lower(), (host or "").lower()):
            raise Refusal(
                "forbidden",
                f"Pages of {quoted(origin)} may not use this server. Its host can start it with --public-url "
                "if that is its own address, or let another site in with --allow-origin.",
            )

    def _answers_to(self, name: str) -> bool:
        return bool(name) and (
            name in self._names or "." not in name or name.endswith(_PRIVATE) or _is_address(name)
        )

    def _serves(self, origin: str, host: str) -> bool:
        return origin in self._origins or origin in (f"http://{host}", f"https://{host}")
