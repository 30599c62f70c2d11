"""`roundkeeper serve`."""

import os
from typing import Any

import click

from domain.refusal import Refusal
from server.api.options import MAX_CONNECTIONS, RATE_LIMIT, Options
from server.cli.addresses import NAME, NETWORK, ORIGIN
from server.cli.options import data_folder, database_url, setting

host_address = setting(
    "--host", default="0.0.0.0", help="The address to listen on. By default, phones on the LAN can reach it."
)
port_number = setting(
    "--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free port."
)


def given_host_key() -> str:
    """The key has no flag, because anyone on the computer can read a process's arguments."""
    return os.environ.get("ROUNDKEEPER_HOST_KEY", "").strip()


@click.command()
@host_address
@port_number
@data_folder
@database_url
@setting("--demo", is_flag=True, help="Show the demo fight.")
@setting("--no-browser", is_flag=True, help="Do not open the DM's console.")
@setting("--no-links", is_flag=True, help="Do not print the links: for a service, whose output is a log.")
@setting(
    "--rate-limit",
    type=click.IntRange(0, 10**9),
    default=RATE_LIMIT,
    show_default=True,
    metavar="N",
    help="Commands a second for each seat; 0 turns every limit on rates off.",
)
@setting(
    "--max-connections",
    type=click.IntRange(4, 10**7),
    default=MAX_CONNECTIONS,
    show_default=True,
    metavar="N",
    help="Connections at once. One table can have half of them.",
)
@setting("--public-url", type=ORIGIN, help="The address that players use, behind a proxy. Links carry it.")
@setting("--allow-host", type=NAME, multiple=True, help="Another name that this server answers to.")
@setting("--allow-origin", type=ORIGIN, multiple=True, help="Another site whose pages may use the API.")
@setting("--trusted-proxy", type=NETWORK, multiple=True, help="A proxy whose X-Forwarded headers count.")
@setting("--log-format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@setting(
    "--log-level",
    type=click.Choice(["info", "warning", "error"], case_sensitive=False),
    default="warning",
    show_default=True,
    help="With info, each request is logged.",
)
def serve(**options: Any) -> None:
    """Serve the DM's console, the phones and the table screen."""
    from server.hosting import logs, serving

    try:
        serving.serve(Options(host_key=given_host_key(), **options))
    except Refusal as refusal:
        raise logs.failure(refusal) from None
