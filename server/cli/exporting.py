"""`roundkeeper export`. The command only reads, so it works while a server is running."""

import sys
from collections.abc import AsyncIterator
from pathlib import Path

import click

from domain.refusal import Refusal
from projections.audience import THE_DM, THE_TABLE
from server.application import stored_fights
from server.application.stored_fights import ListedFight
from server.cli import destinations
from server.cli.columns import aligned
from server.cli.options import expand_home, store_location
from server.formats.exports import formats
from server.store import disk
from server.store.location import StoreLocation

_FORMATS = ("jsonl", "csv", "md", "html")
_HEADER = ("ID", "TABLE", "LAST PLAYED (UTC)", "RULES", "STATE", "NAME")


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
async def export(
    fight: str | None,
    listing: bool,
    kind: str | None,
    players: bool,
    output: Path | None,
    force: bool,
    location: StoreLocation,
) -> None:
    """Export a fight, given by its id or its name; by default, the latest.

    It works while a server is running.
    """
    if not location.holds_a_store():
        raise _no_fights(location)
    ending = output.suffix[1:].lower() if output else ""
    kind = kind or (ending if ending in _FORMATS else "jsonl")
    async with location.opened(reading=True) as store:
        fights, faults = await stored_fights.fights_in(store)
        for fault in faults:
            click.echo(fault, err=True)
        if not fights:
            raise _no_fights(location)
        if listing:
            click.echo(aligned([_HEADER, *map(_row, fights)]))
            return
        found = stored_fights.chosen(fights, fight)
        source = await stored_fights.opened(store, found)
        file_name, content = formats.export(source, THE_TABLE if players else THE_DM, kind)
        if output is None or output == Path("-"):
            async for chunk in content:
                sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
        else:
            file = destinations.chosen(output, file_name, location, force=force)
            await _save(content, file, replace=force)
            click.echo(f'Exported "{found.listed.name}" to {file}.', err=True)


def _no_fights(location: StoreLocation) -> Refusal:
    other = "one with --database" if location.database else "folder with --data"
    return Refusal("not-found", f"There are no fights in {location}. Choose another {other}.")


def _row(fight: ListedFight) -> tuple[str, ...]:
    listed, when = fight.listed, fight.touched[:16].replace("T", " ")
    state = "archived" if listed.archived else listed.phase
    return fight.id, fight.table, when, listed.ruleset, state, listed.name


async def _save(content: AsyncIterator[bytes], file: Path, *, replace: bool) -> None:
    """A file gets its name only once it is whole."""
    try:
        if destinations.is_special(file):
            await _write(content, file)
        else:
            with disk.part_in(file.parent, private=False) as part:
                await _write(content, part)
                disk.publish(part, file, replace=replace)
    except OSError as error:
        raise Refusal("invalid", f"{file} cannot be written: {error.strerror}.") from error


async def _write(content: AsyncIterator[bytes], file: Path) -> None:
    with file.open("wb") as opened:
        async for chunk in content:
            opened.write(chunk)
