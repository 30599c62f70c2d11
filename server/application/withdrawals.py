"""Commands that their senders have withdrawn, and of which a copy may still be in the network."""

from collections.abc import Callable

from server.protocol import Ack

_KEPT = 1000
"""For each seat. A copy is late by no more than its socket lives, so only the latest few matter."""


class Withdrawals:
    """They are not stored, because a restart also ends every socket that could still deliver a copy.

    Another server of the same store does not know of them. If it stores a copy, whoever withdrew it is told.
    """

    def __init__(self) -> None:
        self._seats: dict[str, dict[str, Callable[[Ack], None]]] = {}

    def add(self, seat: str, command_id: str, if_stored: Callable[[Ack], None]) -> None:
        withdrawn = self._seats.setdefault(seat, {})
        withdrawn[command_id] = if_stored
        if len(withdrawn) > _KEPT:
            del withdrawn[next(iter(withdrawn))]

    def has(self, seat: str, command_id: str) -> bool:
        return command_id in self._seats.get(seat, ())

    def note_stored(self, seat: str, command_id: str, position: int) -> None:
        if self.has(seat, command_id):
            self._seats[seat].pop(command_id)(Ack(command_id, position))
