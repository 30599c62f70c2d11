"""What the server says and opens once it is ready."""

import io
import threading
import webbrowser
from collections.abc import Mapping

import click
import segno

from domain.model.access import Role
from server.api.options import Options
from server.application import network
from server.application.network import Reach
from server.hosting import logs

_OUT_OF_REACH = (
    "\nPhones cannot reach these links: this computer is on no network, or --host keeps them out.\n"
    "Any Wi-Fi or phone hotspot will do, even one without internet.\n"
)


def welcome(reach: Reach, tokens: Mapping[Role, str], location: str, options: Options) -> None:
    links = {role: reach.link(reach.local, role, token) for role, token in tokens.items()}
    if options.no_links:
        logs.announce(f"Roundkeeper is running at {reach.local}. `roundkeeper links` prints the links.")
    else:
        click.echo(
            f"Roundkeeper is running. Ctrl-C stops it; everything is saved in {location}.\n\n{card(links)}"
        )
    if not options.no_browser:
        # A text-mode browser would not return until it is closed.
        threading.Thread(target=webbrowser.open, args=(links["dm"],), daemon=True).start()


def card(links: Mapping[Role, str]) -> str:
    """A table's links, under the QR code of the players'."""
    code = io.StringIO()
    segno.make_qr(links["join"], error="L").terminal(code, compact=True, border=2)
    return (
        f"Players scan this to join:\n\n{code.getvalue()}\n"
        f"  Players:       {links['join']}\n"
        f"  Table screen:  {links['screen']}\n"
        f"  Spectators:    {links['spectator']}\n"
        f"  DM:            {links['dm']}\n"
    ) + (_OUT_OF_REACH if network.is_local(links["join"]) else "")
