"""The command line."""

import asyncio
import io
import os
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import click
import platformdirs

from domain.refusal import Refusal

_FORMATS = ("jsonl", "csv", "md", "html")


class _ServesByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version"))
        return super().parse_args(ctx, ["serve", *args] if bare else args)


def _setting(flag: str, **more: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    name = "ROUNDKEEPER_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(flag, envvar=name, show_envvar=True, **more)


def _at_home(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """A service file, or a Windows shell, leaves `~` as it is."""
    return path and Path(os.path.expanduser(path))


_data = _setting(
    "--data",
    type=click.Path(path_type=Path),
    default=platformdirs.user_data_path("roundkeeper", appauthor=False),
    callback=_at_home,
    metavar="DIR",
    help="Where everything is stored.",
)


def _run(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None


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
@_data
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


@main.command()
@click.argument("fight", required=False)
@click.option("--list", "listing", is_flag=True, help="List the fights, and export none.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="By default, the ending of --output, or else jsonl.",
)
@click.option("--players", is_flag=True, help="As the table screen saw it, with no secrets.")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    callback=_at_home,
    help="A file, or a folder. By default, standard output.",
)
@_data
def export(
    fight: str | None, listing: bool, kind: str | None, players: bool, output: Path | None, data: Path
) -> None:
    """Export a fight, given by its id or its name; by default, the latest.

    It works while a server is running.
    """
    from server import exporting

    if listing:
        return _run(exporting.list_fights(data))
    ending = output.suffix[1:].lower() if output else ""
    kind = kind or (ending if ending in _FORMATS else "jsonl")
    return _run(exporting.export(data, fight, kind, None if output == Path("-") else output, players=players))


@main.command("import")
@click.argument("file", type=click.Path(path_type=Path), callback=_at_home)
@click.option("--table", metavar="ID", help="By default, the table whose links are printed.")
@click.option("--no-show", is_flag=True, help="Leave the fight that is showing on the screens.")
@_data
def import_(file: Path, table: str | None, no_show: bool, data: Path) -> None:
    """Verify the DM's audit log, and store it as a new fight.

    While a server is running on the folder, import from the DM's console instead.
    """
    from server import importing

    _run(importing.import_log(file, data, table, show=not no_show))


@main.command()
@click.argument("file", type=click.Path(path_type=Path), callback=_at_home)
@click.option(
    "--hash", "typed", help="The closing hash that the screens showed, or 12 or more of its first digits."
)
def verify(file: Path, typed: str | None) -> None:
    """Check an audit log, and name its first bad line.

    Exits with 0 only if it is intact. Someone who rewrites the whole chain is caught only by --hash.
    """
    from server import verifying
    from server.exports.saved_lines import log_file

    try:
        expected = "" if typed is None else verifying.read_hash(typed)
    except Refusal as refusal:
        raise click.BadParameter(refusal.message, param_hint="--hash") from None
    try:
        with log_file(file) as opened:
            click.echo(verifying.verify(opened, expected))
    except Refusal as refusal:
        click.echo(f"Not verified. {refusal.message}", err=True)
        sys.exit(2 if refusal.code == "not-found" else 1)
