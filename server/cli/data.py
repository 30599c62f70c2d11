"""`roundkeeper backup`, `restore` and `purge`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from server.cli.options import at_home, data_folder, database_url, reporting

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
@click.argument("file", type=_PATH, callback=at_home, default=".")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@data_folder
@database_url
def backup(file: Path, force: bool, data: Path, database: str | None) -> None:
    """Write every table, fight and library to one file.

    FILE may be a folder, and is this one by default. It works while servers are running.
    """
    from server.cli import backing_up
    from server.store.location import StoreLocation

    with _reporting():
        backing_up.back_up(StoreLocation(data, database), file, force=force)


@click.command()
@click.argument("file", type=_PATH, callback=at_home)
@click.option("--force", is_flag=True, help="Replace what is stored. It is kept aside in the data folder.")
@click.option(
    "--keep-links/--new-links",
    default=None,
    help="Keep the links and seats not known to have ended, even if the store is damaged; or end them all.",
)
@data_folder
@database_url
def restore(file: Path, force: bool, keep_links: bool | None, data: Path, database: str | None) -> None:
    """Put a backup into a data folder or a PostgreSQL database.

    The backup may come from either. Links and seats that have ended since stay ended.
    Stop every server first.
    """
    from server.cli import backing_up
    from server.store.location import StoreLocation

    with _reporting():
        backing_up.restore(StoreLocation(data, database), file, force=force, keep_links=keep_links)


@click.command()
@click.argument("table", required=False)
@click.option("--list", "listing", is_flag=True, help="List the tables, and delete none.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@data_folder
@database_url
def purge(table: str | None, listing: bool, yes: bool, data: Path, database: str | None) -> None:
    """Delete a table for good, with its fights and its library.

    TABLE is an id from --list. It also leaves the automatic backups. Stop every server first.
    """
    from server.cli import purging
    from server.store.location import StoreLocation

    if listing == (table is not None):
        raise click.UsageError("Give either a table's id or --list.")
    with _reporting():
        if table is None:
            purging.list_tables(StoreLocation(data, database))
        else:
            purging.purge(StoreLocation(data, database), table, confirmed=yes)
