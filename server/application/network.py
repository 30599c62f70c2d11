"""The addresses at which this server can be reached. Nothing is sent to find them."""

import errno
import ipaddress
import os
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from domain.model.access import Role
from domain.refusal import Refusal, quoted
from server.settings import SettingError

EVERYWHERE = "0.0.0.0"
_PAGES = {"dm": "dm", "screen": "table", "join": "join", "player": "player", "spectator": "watch"}
# Linux and macOS name an interface by its kind. Windows describes it in words, under two names.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cali|cilium|cni|dummy|feth|flannel|ipsec|lxc|ppp|tap|tun|utun|veth|virbr|vmenet|vnic|wg|zt)"
    r"|docker|podman|lxd|incus|mpqemu|waydroid|vmnet|vbox|wsl|virtual|hyper-v|loopback|bluetooth"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl(an|[opsx])[0-9a-f]|\b(wi-?fi|wlan|wireless)\b", re.IGNORECASE)
_WIRED = re.compile(r"^(eth|em|en[dopsx]?|bond)\d|^enx|\bethernet\b", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """This computer's addresses. Those that a phone is likeliest to reach come first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for found in adapter.ips:
            if isinstance(found.ip, str):
                address = ipaddress.ip_address(found.ip)
                if not address.is_loopback and not address.is_link_local:
                    at_home = found.ip.startswith("192.168.")
                    ranked.append((_rank(adapter, found), not address.is_private, not at_home, found.ip))
    return [entry[-1] for entry in sorted(ranked)]


def _rank(adapter: ifaddr.Adapter, address: ifaddr.IP) -> int:
    """Wi-Fi, then a cable, then any unknown name, and last what is known to be virtual.

    No list of virtual interfaces is complete, and a VPN's can have any name, so it is the real ones that must
    be recognised. The default route is no guide: a VPN takes it, and a network without internet has none.
    """

    def is_named(kind: re.Pattern[str]) -> bool:
        return any(map(kind.search, (adapter.nice_name, address.nice_name)))

    has_no_neighbours = address.network_prefix == 32
    if has_no_neighbours or is_named(_VIRTUAL):
        return 3
    return 0 if is_named(_WIRELESS) else 1 if is_named(_WIRED) else 2


def is_local(url: str) -> bool:
    """Whether only this computer can open it."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", EVERYWHERE)


@dataclass(frozen=True)
class Reach:
    """Where the server listens, and the address that a proxy gives it, if any."""

    host: str
    port: int
    public: str | None = None

    @property
    def _everywhere(self) -> bool:
        return self.host in (EVERYWHERE, "::", "")

    def _origin(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def local(self) -> str:
        return self._origin("127.0.0.1" if self._everywhere else self.host)

    def on_the_lan(self) -> list[str]:
        direct = self._everywhere and not self.public
        return [self._origin(address) for address in lan_addresses()] if direct else []

    def link(self, origin: str, role: Role, token: str) -> str:
        """A link for someone who came by `origin`. A phone cannot use this computer's loopback."""
        origin = self.public or origin
        if is_local(origin) and role != "dm":
            origin = next(iter(self.on_the_lan()), origin)
        # The token is in the fragment, which a browser never sends.
        return f"{origin}/{_PAGES[role]}#{token}"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (TypeError, ValueError) as error:
        raise SettingError(f"--host {quoted(host)} is not an address.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            why = (
                f"Port {port} is in use. Is Roundkeeper already running? Stop it, "
                f"or choose another port with --port {port % 65535 + 1}."
            )
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
            why = f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        # A port may be freed, and an address may come once the network is up.
        is_wrong = error.errno in (errno.EACCES, socket.EAI_NONAME)
        raise (SettingError(why) if is_wrong else Refusal("unavailable", why)) from error
    # Connections inherit this. Plain asyncio would leave an acknowledgement waiting behind its update.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
