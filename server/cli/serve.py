"""`roundkeeper serve`."""

import os
from typing import Any

import click

from domain.refusal import Refusal
from server.cli.options import data_folder, database_url, setting


@click.command()
@setting(
    "--host", default="0.0.0.0", help="The address to listen on. By default, phones on the LAN can reach it."
)
@setting(
    "--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free port."
)
@data_folder
@database_url
@setting("--demo", is_flag=True, help="Show the demo fight.")
@setting("--no-browser", is_flag=True, help="Do not open the DM's console.")
@setting(
    "--rate-limit",
    type=click.IntRange(0, 10**9),
    default=50,
    show_default=True,
    metavar="N",
    help="Commands a second for each seat; 0 turns it off.",
)
def serve(**options: Any) -> None:
    """Serve the DM's console, the phones and the table screen."""
    from server import serving

    try:
        serving.serve(serving.Options(host_key=os.environ.get("ROUNDKEEPER_HOST_KEY", "").strip(), **options))
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
