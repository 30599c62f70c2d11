"""The ids of a fight's commands, stored or withdrawn, so that a command counts at most once."""

from collections.abc import Callable
from itertools import takewhile

from domain.refusal import Refusal
from server.protocol import Ack, Withdrawn
from server.store.chain import Receipt

_WITHDRAWALS_KEPT = 1000
"""For each seat. A late copy can only come over a socket that is still open, so old withdrawals can go."""


def require_same_command(earlier: Receipt, digest: str) -> None:
    """`earlier` was stored under the id of the command that has this digest."""
    if earlier.digest != digest:
        raise Refusal("invalid", "That id already belongs to another command. Give each command its own.")


class Receipts:
    """Withdrawals stay in memory, because a restart also ends every socket that could still deliver a copy.

    Another server of the same store does not know of them. If it stores a copy, whoever withdrew it is told.
    """

    def __init__(self) -> None:
        self._stored: dict[tuple[str, str], Receipt] = {}
        self._withdrawn: dict[str, dict[str, Callable[[Ack], None]]] = {}

    def get(self, seat: str, command_id: str) -> Receipt | None:
        return self._stored.get((seat, command_id))

    def add(self, seat: str, receipt: Receipt) -> None:
        self._stored[seat, receipt.id] = receipt

    def has_since(self, seat: str, digest: str, position: int) -> bool:
        own = (receipt for (sender, _), receipt in reversed(self._stored.items()) if sender == seat)
        return any(receipt.digest == digest for receipt in takewhile(lambda r: r.position > position, own))

    def withdraw(self, seat: str, command_id: str, if_stored: Callable[[Ack], None]) -> Ack | Withdrawn:
        if receipt := self.get(seat, command_id):
            return Ack(command_id, receipt.position)
        withdrawn = self._withdrawn.setdefault(seat, {})
        withdrawn[command_id] = if_stored
        if len(withdrawn) > _WITHDRAWALS_KEPT:
            del withdrawn[next(iter(withdrawn))]
        return Withdrawn(command_id)

    def is_withdrawn(self, seat: str, command_id: str) -> bool:
        return command_id in self._withdrawn.get(seat, ())

    def report_if_withdrawn(self, seat: str, receipt: Receipt) -> None:
        if self.is_withdrawn(seat, receipt.id):
            self._withdrawn[seat].pop(receipt.id)(Ack(receipt.id, receipt.position))
