"""`roundkeeper purge`: a table leaves the store, and the backups in the data folder, for good."""

import click

from domain import names
from domain.refusal import Refusal, quoted
from server.application.open_fight import stream_of
from server.backups.contents import TableContents, counted, streams_of, tables_in
from server.backups.purging import remove_from_backups
from server.cli.columns import aligned
from server.cli.options import store_location
from server.store.admin import StoreAdmin, nothing_in
from server.store.location import StoreLocation


@click.command()
@click.argument("table", required=False)
@click.option("--list", "listing", is_flag=True, help="List the tables, and delete none.")
@click.option("--deleted-fights", is_flag=True, help="Purge only the fights that the table's DM has deleted.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@store_location
def purge(table: str | None, listing: bool, deleted_fights: bool, yes: bool, location: StoreLocation) -> None:
    """Delete a table for good, with its fights and its library.

    TABLE is an id from --list. It also leaves the automatic backups. Stop every server first.
    """
    if listing == (table is not None):
        raise click.UsageError("Give either a table's id or --list.")
    if table is not None:
        _purge(location, table, only_deleted=deleted_fights, confirmed=yes)
        return
    with location.admin() as store:
        tables = _tables(store, location)
    rows = [("ID", "LAST PLAYED (UTC)", "FIGHTS", "NAME")]
    rows += [
        (t.id, t.touched[:16].replace("T", " "), str(len(t.fights)), quoted(t.name)) for t in tables.values()
    ]
    click.echo(aligned(rows))


def _purge(location: StoreLocation, table_id: str, *, only_deleted: bool, confirmed: bool) -> None:
    with location.exclusive_admin() as store:
        tables = _tables(store, location)
        table = _chosen(tables, table_id)
        fights = counted(len(table.fights), "fight")
        what = f"the table {table.id} ({quoted(table.name)}), its {fights} and its library"
        only = None
        if only_deleted:
            only = {stream_of(key) for key in table.deleted} & {record.stream for record in store.records()}
            if not only:
                raise Refusal("not-found", f"The table {table.id} has no deleted fights.")
            what = f"{counted(len(only), 'deleted fight')} of the table {table.id} ({quoted(table.name)})"
        if not confirmed:
            _confirm(table, what)
        streams = only or streams_of(table, tables.values(), store.records())
        # The store comes last: if this is cut short, the table is still there to be purged again.
        rewritten, unreadable = remove_from_backups(table, location.folder, only)
        left = [*map(str, unreadable), *store.kept_damaged()]
        store.delete(streams)
    also = f", from the store and from {counted(rewritten, 'backup')}" if rewritten else ""
    click.echo(f"Deleted {what}{also}. Your own backups and exports still hold it.")
    for where in left:
        click.echo(f"It may also be in {where}, which cannot be read. Delete that yourself.", err=True)


def _tables(store: StoreAdmin, location: StoreLocation) -> dict[str, TableContents]:
    if not (tables := tables_in(store.records())):
        raise nothing_in(location)
    return tables


def _chosen(tables: dict[str, TableContents], typed: str) -> TableContents:
    """Only a whole id counts, because purging the wrong table cannot be undone."""
    if typed in tables:
        return tables[typed]
    named = [table.id for table in tables.values() if names.fold(table.name) == names.fold(typed)]
    hint = (
        f"Give its id: {names.listed(named, 'or')}." if named else "`roundkeeper purge --list` gives the ids."
    )
    raise Refusal("not-found", f"There is no table with the id {quoted(typed)}. {hint}")


def _confirm(table: TableContents, what: str) -> None:
    click.echo(f"This deletes {what} for good, from the automatic backups too.", err=True)
    try:
        typed = click.prompt("Type the table's id to go on", default="", show_default=False, err=True)
    except click.Abort:
        typed = ""
    if typed.strip() != table.id:
        raise Refusal("not-allowed", "Not confirmed, so nothing was deleted. In a script, add --yes.")
