"""The servers that faults are done to."""

from tests.support.server import Server


class FaultServer(Server):
    """`first_backup` is how many seconds after each start an automatic backup begins."""

    forked = True

    def __init__(self, folder, *, first_backup=3600, database=None):
        prelude = f"from server.backups import automatic\nautomatic.FIRST_SECONDS = {first_backup}"
        super().__init__(folder, prelude=prelude, database=database)
