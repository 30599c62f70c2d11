"""`roundkeeper backup`, `restore` and `purge`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from server.cli.options import expand_home, reporting, store_location

if TYPE_CHECKING:
    from server.store.location import StoreLocation

_PATH = click.Path(path_type=Path, readable=False)


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        with reporting():
            yield
    except OSError as error:
        raise click.ClickException(
            f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        ) from None


@click.command()
@click.argument("file", type=_PATH, callback=expand_home, default=".")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@store_location
def backup(file: Path, force: bool, location: "StoreLocation") -> None:
    """Write every table, fight and library to one file.

    FILE may be a folder, and is this one by default. It works while servers are running.
    """
    from server.cli import backing_up

    with _reporting():
        backing_up.back_up(location, file, force=force)


@click.command()
@click.argument("file", type=_PATH, callback=expand_home)
@click.option("--force", is_flag=True, help="Replace what is stored. It is kept aside in the data folder.")
@click.option(
    "--keep-links/--new-links",
    default=None,
    help="Keep the links and seats not known to have ended, even if the store is damaged; or end them all.",
)
@store_location
def restore(file: Path, force: bool, keep_links: bool | None, location: "StoreLocation") -> None:
    """Put a backup into a data folder or a PostgreSQL database.

    The backup may come from either. Links and seats that have ended since stay ended.
    Stop every server first.
    """
    from server.cli import backing_up

    with _reporting():
        backing_up.restore(location, file, force=force, keep_links=keep_links)


@click.command()
@click.argument("table", required=False)
@click.option("--list", "listing", is_flag=True, help="List the tables, and delete none.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@store_location
def purge(table: str | None, listing: bool, yes: bool, location: "StoreLocation") -> None:
    """Delete a table for good, with its fights and its library.

    TABLE is an id from --list. It also leaves the automatic backups. Stop every server first.
    """
    from server.cli import purging

    if listing == (table is not None):
        raise click.UsageError("Give either a table's id or --list.")
    with _reporting():
        if table is None:
            purging.list_tables(location)
        else:
            purging.purge(location, table, confirmed=yes)
