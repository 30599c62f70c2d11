"""Flags that hold an address. Each is brought into the form in which a browser would send it."""

import ipaddress
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import click

_DEFAULT_PORTS = {"http": 80, "https": 443}


class _Address(click.ParamType[str]):
    def __init__(self, name: str, read: Callable[[str], str], wanted: str) -> None:
        self.name = name
        self._read = read
        self._wanted = wanted

    def split_envvar_value(self, rv: str) -> list[str]:
        return rv.replace(",", " ").split()

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return self._read(value.strip())
        except ValueError:
            self.fail(f"Give {self._wanted}.", param, ctx)


def _name(written: str) -> str:
    name = written.encode("idna").decode().lower().removesuffix(".")
    if not re.fullmatch(r"[a-z0-9_.-]+", name):
        raise ValueError
    return name


def _origin(written: str) -> str:
    url = urlsplit(written)
    if url.scheme not in _DEFAULT_PORTS or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ValueError
    name = url.hostname or ""
    host = f"[{ipaddress.IPv6Address(name)}]" if ":" in name else _name(name)
    port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def _network(written: str) -> str:
    return str(ipaddress.ip_network(written, strict=False))


NAME = _Address("name", _name, "a name alone, such as table.example.org")
ORIGIN = _Address("url", _origin, "a scheme and a host with no path, such as https://table.example.org")
NETWORK = _Address("address", _network, "an IP address or a network, such as 127.0.0.1 or 10.0.0.0/24")
