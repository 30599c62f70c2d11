"""`roundkeeper import`: an audit log into a database, or into a data folder that no server is using."""

import secrets
from pathlib import Path

import click

from domain import names
from domain.model.state import DM
from domain.model.table import TableCreated
from domain.refusal import Refusal, quoted
from server.application import imports
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.application.tables import HOME_NAME, HOME_TABLE, store_fight
from server.cli.options import expand_home, store_location
from server.formats.exports.saved_lines import log_file
from server.store.location import StoreLocation

# On SQLite, a running server would not notice the new fight, and its screens would disagree.
_WHILE_SERVING = "Import the file from the DM's console, or stop the server first. Nothing was imported."


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path), callback=expand_home)
@click.option("--table", metavar="ID", help="By default, the table whose links are printed.")
@click.option("--no-show", is_flag=True, help="Leave the fight that is showing on the screens.")
@store_location
async def import_(file: Path, table: str | None, no_show: bool, location: StoreLocation) -> None:
    """Verify the DM's audit log, and store it as a new fight.

    While a server is running on the folder, import from the DM's console instead. With --database,
    servers may be running.
    """
    with log_file(file) as opened:
        copy = await imports.read_log(opened)
    if not location.database:
        location.make_folder()
    with location.write_lock(_WHILE_SERVING):
        async with location.opened() as store:
            known = [stream.partition(":")[2] for stream in await store.streams_with("table-created")]
            if table not in (None, HOME_TABLE, *known):
                hint = names.hint(table or "", {HOME_TABLE: None} | dict.fromkeys(known))
                raise Refusal("not-found", f"There is no table {quoted(table)} in {location}.{hint}")
            open_table = OpenTable(store, table or HOME_TABLE, Reach("127.0.0.1", 0), 0)
            await open_table.load()
            # The table's links are issued when it is first served.
            await open_table.change(
                DM, lambda it: [] if it.salt else [TableCreated(HOME_NAME, secrets.token_hex(16))]
            )
            key = await store_fight(open_table, copy, show=not no_show)
    click.echo(f'Imported "{copy.name}" into the table {open_table.id}, as {key}.')
