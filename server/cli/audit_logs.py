"""`roundkeeper export`, `import` and `verify`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from domain.refusal import Refusal
from server.cli.options import expand_home, run, store_location

if TYPE_CHECKING:
    from server.store.location import StoreLocation

_FORMATS = ("jsonl", "csv", "md", "html")


@click.command()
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
    callback=expand_home,
    help="A file, or a folder. By default, standard output.",
)
@click.option("--force", is_flag=True, help="Replace the file of --output if it exists.")
@store_location
def export(
    fight: str | None,
    listing: bool,
    kind: str | None,
    players: bool,
    output: Path | None,
    force: bool,
    location: "StoreLocation",
) -> None:
    """Export a fight, given by its id or its name; by default, the latest.

    It works while a server is running.
    """
    from server.cli import exporting

    if listing:
        return run(exporting.list_fights(location))
    ending = output.suffix[1:].lower() if output else ""
    kind = kind or (ending if ending in _FORMATS else "jsonl")
    file = None if output == Path("-") else output
    return run(exporting.export(location, fight, kind, file, players=players, force=force))


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path), callback=expand_home)
@click.option("--table", metavar="ID", help="By default, the table whose links are printed.")
@click.option("--no-show", is_flag=True, help="Leave the fight that is showing on the screens.")
@store_location
def import_(file: Path, table: str | None, no_show: bool, location: "StoreLocation") -> None:
    """Verify the DM's audit log, and store it as a new fight.

    While a server is running on the folder, import from the DM's console instead. With --database,
    servers may be running.
    """
    from server.cli import importing

    run(importing.import_log(file, location, table, show=not no_show))


@click.command()
@click.argument("file", type=click.Path(path_type=Path), callback=expand_home)
@click.option(
    "--hash", "typed", help="The closing hash that the screens showed, or 12 or more of its first digits."
)
def verify(file: Path, typed: str | None) -> None:
    """Check an audit log, and name its first bad line.

    Exits with 0 only if it is intact. Someone who rewrites the whole chain is caught only by --hash.
    """
    from server.cli import verifying
    from server.formats.exports.saved_lines import log_file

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
