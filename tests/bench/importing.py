"""How long both SRDs take to read: `python -m tests.bench.importing [FOLDER]`. The target is 3 s."""

import sys
import time
from pathlib import Path

from server.importers.formats import read_creatures
from tests.support.public_data import PUBLIC

FILES = ("5e-SRD-Monsters.json", "monsters-A-Z.md", "animals.md")


def main(folder):
    contents = [(folder / name).read_bytes() for name in FILES]
    wall, processor = time.perf_counter(), time.process_time()
    count = sum(bool(c.document) for content in contents for c in read_creatures(content).creatures)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{count} creatures read in {wall:.2f} s ({processor:.2f} s of processor time)")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else PUBLIC / "srd")
