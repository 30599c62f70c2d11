"""`roundkeeper purge`: a table leaves the store, and the backups in the data folder, for good."""

from pathlib import Path

import click

from domain import names
from domain.refusal import Refusal, quoted
from server.backups import archive, folder
from server.backups.contents import StoredTable, counted, streams_of, tables_in
from server.store import disk, wholes
from server.store.places import Place
from server.store.whole import nothing_in


def list_tables(place: Place) -> None:
    with wholes.shared(place) as store:
        tables = _or_refuse(tables_in(store.rows()), place)
    rows = [("ID", "LAST PLAYED (UTC)", "FIGHTS", "NAME")]
    rows += [
        (t.id, t.touched[:16].replace("T", " "), str(len(t.fights)), quoted(t.name)) for t in tables.values()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def purge(place: Place, table_id: str, *, confirmed: bool) -> None:
    with wholes.alone(place) as store:
        tables = _or_refuse(tables_in(store.rows()), place)
        table = _chosen(tables, table_id)
        fights = counted(len(table.fights), "fight")
        what = f"the table {table.id} ({quoted(table.name)}), its {fights} and its library"
        if not confirmed:
            _confirm(table, what)
        streams = streams_of(table, tables.values(), store.rows())
        # The store comes last: if this is cut short, the table is still there to be purged again.
        rewritten, unreadable = _leave_backups(table, place.folder)
        left = [*map(str, unreadable), *store.kept_damaged()]
        store.delete(streams)
    also = f", from the store and from {counted(rewritten, 'backup')}" if rewritten else ""
    click.echo(f"Deleted {what}{also}. Your own backups and exports still hold it.")
    for where in left:
        click.echo(f"It may also be in {where}, which cannot be read. Delete that yourself.", err=True)


def _or_refuse(tables: dict[str, StoredTable], place: Place) -> dict[str, StoredTable]:
    if not tables:
        raise nothing_in(place)
    return tables


def _chosen(tables: dict[str, StoredTable], typed: str) -> StoredTable:
    """By its whole id, and nothing less: a guess here cannot be undone."""
    if typed in tables:
        return tables[typed]
    named = [table.id for table in tables.values() if names.fold(table.name) == names.fold(typed)]
    hint = (
        f"Give its id: {names.listed(named, 'or')}." if named else "`roundkeeper purge --list` gives the ids."
    )
    raise Refusal("not-found", f"There is no table with the id {quoted(typed)}. {hint}")


def _confirm(table: StoredTable, what: str) -> None:
    click.echo(f"This deletes {what} for good, from the automatic backups too.", err=True)
    try:
        typed = click.prompt("Type the table's id to go on", default="", show_default=False, err=True)
    except click.Abort:
        typed = ""
    if typed.strip() != table.id:
        raise Refusal("not-allowed", "Not confirmed, so nothing was deleted. In a script, add --yes.")


def _leave_backups(table: StoredTable, data: Path) -> tuple[int, list[Path]]:
    """Each is written again without the table, so the other tables keep their backups."""
    disk.sweep(data / folder.NAME)
    rewritten, unreadable = 0, []
    for _, file in (*folder.numbered(data, folder.AUTOMATIC), *folder.numbered(data, folder.REPLACED)):
        try:
            tables = tables_in(archive.read(file))
        except Refusal:
            unreadable.append(file)
            continue
        if (held := tables.get(table.id)) and held.lines & table.lines:
            _rewrite(file, streams_of(held, tables.values(), archive.read(file)))
            rewritten += 1
    return rewritten, unreadable


def _rewrite(file: Path, without: set[str]) -> None:
    rows = (row for row in archive.read(file) if row.stream not in without)
    if archive.write(rows, file, archive.manifest_of(file).made, replace=True).streams:
        disk.hand_over(file)
    else:
        file.unlink()
