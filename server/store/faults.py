"""The store's errors. A database's own words may name its host or its user, so only the log has them."""

import logging
import time

from domain.refusal import Refusal

_log = logging.getLogger("roundkeeper")
_QUIET_SECONDS = 10


class ConflictError(Exception):
    """The stream has grown since it was read."""


class DamagedError(Refusal):
    """The database cannot read its own file."""


class StoreError(Refusal):
    """A fault that may pass. If `unsure`, what was to be stored may have been."""

    def __init__(self, *, unsure: bool = False) -> None:
        outcome = (
            "This may or may not have been saved; the screens will show which. A command can safely be sent "
            "again with the same id."
            if unsure
            else "Nothing was changed; try again."
        )
        super().__init__("unavailable", f"The store cannot be used just now. {outcome}")
        self.unsure = unsure


class Faults:
    """Counts faults and logs them. Repeats are left out, because an outage has many each second."""

    def __init__(self) -> None:
        self.count = 0
        self._last = ("", 0.0)

    def note(self, error: BaseException) -> None:
        self.count += 1
        text, now = " ".join(str(error).split()) or type(error).__name__, time.monotonic()
        if text != self._last[0] or now > self._last[1] + _QUIET_SECONDS:
            self._last = (text, now)
            _log.error("The store failed: %s", text)
