"""Taking a purged table, or some of its fights, out of the backups in the data folder."""

from pathlib import Path

from domain.refusal import Refusal
from server.backups import archive, folder
from server.backups.contents import TableContents, streams_of, tables_in
from server.store import disk


def remove_from_backups(
    table: TableContents, data: Path, only: set[str] | None = None
) -> tuple[int, list[Path]]:
    """Each backup is written again without the table, or `only` those streams, so the rest keeps its backups.

    Gives how many were rewritten, and the backups that cannot be read.
    """
    disk.sweep(data / folder.NAME)
    rewritten, unreadable = 0, []
    for _, file in (*folder.numbered(data, folder.AUTOMATIC), *folder.numbered(data, folder.REPLACED)):
        try:
            tables = tables_in(archive.read(file))
        except Refusal:
            unreadable.append(file)
            continue
        if not (held := tables.get(table.id)) or not held.hashes & table.hashes:
            continue
        if (
            streams := streams_of(held, tables.values(), archive.read(file))
            if only is None
            else only & held.streams
        ):
            _rewrite(file, streams)
            rewritten += 1
    return rewritten, unreadable


def _rewrite(file: Path, without: set[str]) -> None:
    records = (record for record in archive.read(file) if record.stream not in without)
    if archive.write(records, file, archive.manifest_of(file).made, replace=True).streams:
        disk.hand_over(file)
    else:
        file.unlink()
