"""The command line."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs

from domain.refusal import Refusal


class _ServesByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version"))
        return super().parse_args(ctx, ["serve", *args] if bare else args)


def _setting(flag: str, **more: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    name = "ROUNDKEEPER_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(flag, envvar=name, show_envvar=True, **more)


@click.group(cls=_ServesByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roundkeeper")
def main() -> None:
    """A combat tracker for tabletop groups. With no command, it serves."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character must not stop the game.
            stream.reconfigure(errors="replace")


@main.command()
@_setting(
    "--host", default="0.0.0.0", help="The address to listen on. By default, phones on the LAN can reach it."
)
@_setting(
    "--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free port."
)
@_setting(
    "--data",
    type=click.Path(path_type=Path),
    default=platformdirs.user_data_path("roundkeeper", appauthor=False),
    metavar="DIR",
    help="Where everything is stored.",
)
@_setting("--demo", is_flag=True, help="Show the demo fight.")
@_setting("--no-browser", is_flag=True, help="Do not open the DM's console.")
@_setting(
    "--rate-limit",
    type=click.IntRange(0, 10**9),
    default=50,
    show_default=True,
    metavar="N",
    help="Commands a second for each seat; 0 turns it off.",
)
def serve(**options: Any) -> None:
    """Serve the DM's console, the phones and the table screen."""
    # Imported here, so that `play` starts without loading a web server.
    from server import serving

    # A service file, or a Windows shell, leaves `~` as it is.
    options["data"] = Path(os.path.expanduser(options["data"]))
    try:
        serving.serve(serving.Options(host_key=os.environ.get("ROUNDKEEPER_HOST_KEY", "").strip(), **options))
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the summary, not the log.")
def play(file: Path, as_json: bool) -> None:
    """Run an encounter file's script in memory, as the DM.

    Exits with 1 if a line was refused, and with 2 for a bad file.
    """
    from server import playing

    try:
        sys.exit(0 if playing.play(file, as_json=as_json) else 1)
    except Refusal as refusal:
        click.echo(f"{file}: {refusal.message}", err=True)
        sys.exit(2)
