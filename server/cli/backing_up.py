"""`roundkeeper backup` and `restore`."""

import sys
from pathlib import Path

import click
import msgspec

from domain.names import listed
from domain.refusal import Refusal, quoted
from server.backups import archive, folder, restoring
from server.backups.contents import damage_in, described
from server.cli import destinations
from server.cli.options import ANY_PATH, expand_home, store_location
from server.store import disk
from server.store.admin import StoreAdmin, nothing_in
from server.store.clock import now
from server.store.faults import DamagedError
from server.store.format import NewerError
from server.store.location import StoreLocation
from server.store.topics import is_known


class _Kind(msgspec.Struct):
    type: str
    version: int


@click.command()
@click.argument("file", type=ANY_PATH, callback=expand_home, default=".")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@store_location
def backup(file: Path, force: bool, location: StoreLocation) -> None:
    """Write every table, fight and library to one file.

    FILE may be a folder, and is this one by default. It works while servers are running.
    """
    made = now()
    name = f"roundkeeper-{folder.stamp(made)}{folder.ENDING}"
    file = destinations.chosen(file, name, location, force=force)
    if destinations.is_special(file):
        raise Refusal("invalid", f"{file} is not a file. A backup is read back, so it needs one.")
    with location.admin() as store:
        if store.is_empty():
            raise nothing_in(location)
        manifest = archive.write(store.records(), file, made, replace=force)
    click.echo(f"Backed up {described(manifest)} to {file}.")
    if manifest.damaged:
        advice = "" if location.database else f" {folder.recovery_advice(location.folder, manifest.damaged)}"
        click.echo(f"{damage_in(manifest)} Keep your earlier backups.{advice}", err=True)
        sys.exit(1)


@click.command()
@click.argument("file", type=ANY_PATH, callback=expand_home)
@click.option("--force", is_flag=True, help="Replace what is stored. It is kept aside in the data folder.")
@click.option(
    "--keep-links/--new-links",
    default=None,
    help="Keep the links and seats not known to have ended, even if the store is damaged; or end them all.",
)
@store_location
def restore(file: Path, force: bool, keep_links: bool | None, location: StoreLocation) -> None:
    """Put a backup into a data folder or a PostgreSQL database.

    The backup may come from either. Links and seats that have ended since stay ended.
    Stop every server first.
    """
    manifest = _checked(file)
    with location.exclusive_admin(create=True) as store:
        aside = _keep_aside(store, location.folder, force=force)
        outcome = restoring.restore(store, location, file, keep_links=keep_links)
    click.echo(
        f"Restored {described(manifest)} into {location}, as they were at {folder.when(manifest.made)}."
    )
    if aside:
        click.echo(f"What was there before is kept in {aside}.")
    if outcome.renewed:
        why = "The damage hides which links were revoked since, so every" if keep_links is None else "Every"
        click.echo(
            f"{why} link and seat has ended at {_tables(outcome.renewed)}. Start Roundkeeper;"
            " `roundkeeper links --table ID` then prints a table's new links."
        )
    if outcome.unchecked:
        click.echo(
            f"No later state of {_tables(outcome.unchecked)} is stored here. If a link was revoked or a seat"
            " ended after the backup, end it again, or restore with --force --new-links."
        )
    if manifest.damaged:
        click.echo(f"The backup was made from a damaged store. {damage_in(manifest)}", err=True)


def _tables(ids: list[str]) -> str:
    return f"the table{'s' * (len(ids) > 1)} {listed(ids, 'and')}"


def _checked(file: Path) -> archive.Manifest:
    """The whole file is read first, so that damage is not mistaken for a newer event."""
    unknown: dict[str, tuple[int, _Kind]] = {}
    for record in archive.read(file):
        try:
            kind = msgspec.json.decode(record.content, type=_Kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            continue
        if not is_known(kind.type, kind.version):
            unknown.setdefault(record.stream, (record.number, kind))
    manifest = archive.manifest_of(file)
    for stream, (number, kind) in unknown.items():
        if number < manifest.sound(stream):
            raise NewerError(file, f"it holds the event {quoted(kind.type)}, version {kind.version}")
    return manifest


def _keep_aside(store: StoreAdmin, data: Path, *, force: bool) -> str:
    """Save the store that is about to be replaced. Gives where it was saved, or nothing if it is empty."""
    made = now()
    try:
        if store.is_empty():
            return ""
        if force:
            file = folder.next_file(data, folder.REPLACED, made)
            archive.write(store.records(), file, made)
            disk.hand_over(file)
            return str(file)
    except DamagedError:
        if force:
            return store.keep_damaged(folder.next_file(data, folder.REPLACED, made).with_suffix(".damaged"))
    raise Refusal(
        "not-allowed",
        f"There is already a store in {store.name}. To replace it, add --force: it is then kept aside"
        f" in {data / folder.NAME}. Nothing was changed.",
    )
