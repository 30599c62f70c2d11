"""Taking a purged table out of the backups in the data folder."""

from pathlib import Path

from domain.refusal import Refusal
from server.backups import archive, folder
from server.backups.contents import StoredTable, streams_of, tables_in
from server.store import disk


def leave_backups(table: StoredTable, data: Path) -> tuple[int, list[Path]]:
    """Each is written again without the table, so the other tables keep their backups.

    Gives how many were, and those that cannot be read.
    """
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
