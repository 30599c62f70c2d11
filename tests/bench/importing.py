"""How long both SRDs take to load: `python -m tests.bench.importing [FOLDER]`.

First read alone, as `convert` does; then sent to a new server, stored and indexed.
"""

import sys
import tempfile
import time
from pathlib import Path

from server.formats.importers.formats import read_creatures
from tests.support.library import Library
from tests.support.public_data import PUBLIC
from tests.support.server import Server

FILES = ("5e-SRD-Monsters.json", "monsters-A-Z.md", "animals.md")
CREATURES = 664
LIMIT = 3


def read(contents):
    wall, processor = time.perf_counter(), time.process_time()
    count = sum(bool(c.document) for content in contents for c in read_creatures(content).creatures)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    assert count == CREATURES
    print(f"{count} creatures read in {wall:.2f} s ({processor:.2f} s of processor time)")
    return wall


def stored(contents):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        library = Library(server.table())
        before, wall = library.search()["total"], time.perf_counter()
        for content in contents:
            library.upload(content)
        count, wall = library.search()["total"] - before, time.perf_counter() - wall
    assert count == CREATURES
    print(f"{count} creatures in a new server's library in {wall:.2f} s")
    return wall


if __name__ == "__main__":
    copies = Path(sys.argv[1]) if sys.argv[1:] else PUBLIC / "srd"
    files = [(copies / name).read_bytes() for name in FILES]
    worst = max(read(files), stored(files))
    print(f"The slower is {'within' if worst < LIMIT else 'OVER'} {LIMIT} s.")
    raise SystemExit(worst >= LIMIT)
