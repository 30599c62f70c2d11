"""A restore sets the game back, and never who may use a table.

Whatever has happened to a table's links and seats since the backup is appended to the restored stream.
It is learnt from the store that is replaced, from the backups in the data folder, and from `grants`.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain as chained
from pathlib import Path
from typing import NamedTuple

from domain.model import access
from domain.model.access import Access, AccessEvent, LinksIssued, SeatReleased
from domain.refusal import Refusal
from server.application import tokens
from server.backups import archive, folder
from server.backups.access_history import AccessHistory, histories_in, is_prefix, state_after
from server.store import chain, grants
from server.store.admin import EventRecord, StoreAdmin
from server.store.clock import dm_only_action
from server.store.grants import Grants
from server.store.location import StoreLocation


class Outcome(NamedTuple):
    """The ids of the tables whose access was not simply known.

    Those that were `renewed` have lost every link and seat. Of the `unchecked`, no later state was found.
    """

    renewed: list[str]
    unchecked: list[str]


def restore(store: StoreAdmin, location: StoreLocation, file: Path, *, keep_links: bool | None) -> Outcome:
    """By default a table's links are kept, unless damage hides which of them were revoked."""
    restored, _ = histories_in(archive.read(file))
    replaced, readable = histories_in(store.records())
    kept = list(_kept_backups(location.folder))
    outcome, added, states = Outcome([], []), list[EventRecord](), dict[str, Access]()
    for stream, history in restored.items():
        if not history.is_complete:
            # Nobody can open this table, so no link leads to it.
            continue
        stored = replaced.get(stream)
        copies = [found[stream] for found in (replaced, *kept) if stream in found]
        merge = _Merge(history, [copy for copy in copies if copy.salt == history.salt])
        recorded = None if location.database else grants.recorded(location.folder, history.salt)
        if recorded:
            merge.follow_record(recorded, stored)
        # A stream whose first line is damaged has no salt, and may be this table's.
        is_this_table = stored is not None and stored.salt in ("", history.salt)
        is_damaged = (is_this_table and not stored.is_complete) if stored else not readable
        if keep_links is False or (keep_links is None and is_damaged and not recorded):
            merge.end_all()
            outcome.renewed.append(stream.removeprefix("table:"))
        elif not recorded and (is_damaged or not is_this_table):
            outcome.unchecked.append(stream.removeprefix("table:"))
        added += _records(stream, history, tuple(merge.events[len(history.events) :]))
        states[history.salt] = merge.state
    store.replace(chained(archive.read(file), added))
    if not location.database:
        for salt, state in states.items():
            grants.record(location.folder, salt, grants.of(state))
    return outcome


def _kept_backups(data: Path) -> Iterator[dict[str, AccessHistory]]:
    """The data folder's backups still hold a table that an earlier restore left out, or a deleted store."""
    for _, file in (*folder.numbered(data, folder.REPLACED), *folder.numbered(data, folder.AUTOMATIC)):
        with suppress(Refusal):
            yield histories_in(archive.read(file))[0]


def _records(stream: str, history: AccessHistory, events: tuple[AccessEvent, ...]) -> list[EventRecord]:
    lines, _ = chain.write(history.tip, dm_only_action(history.actions, events))
    return [EventRecord(stream, line.number, line.topic, line.content) for line in lines]


class _Merge:
    """A copy that goes on from the backup is followed event by event, so new links and seats keep working.

    A copy may instead have gone its own way, on another computer. Then whatever has ended in either is ended.
    """

    def __init__(self, restored: AccessHistory, copies: list[AccessHistory]) -> None:
        self.events = list(restored.events)
        for copy in copies:
            if is_prefix(self.events, copy.events):
                self.events = list(copy.events)
        self.state = state_after(self.events)
        for copy in [copy for copy in copies if not is_prefix(copy.events, self.events)]:
            self._follow(grants.of(state_after(copy.events)), copy.ended_holdings())

    def _add(self, event: AccessEvent) -> None:
        self.events.append(event)
        self.state = access.evolve(self.state, event)

    def follow_record(self, recorded: Grants, stored: AccessHistory | None) -> None:
        """A store that matches the record has said which seats ended. Otherwise, unrecorded seats end."""
        is_as_recorded = stored and recorded == grants.of(state_after(stored.events))
        self._follow(recorded, () if is_as_recorded else grants.of(self.state).holdings - recorded.holdings)

    def _follow(self, other: Grants, ended_holdings: Container[str]) -> None:
        """A link that either side revoked is of an earlier generation than that side's latest."""

        def lag(role: access.Role) -> int:
            return other.generations.get(role, 0) - self.state.generations.get(role, 0)

        for role in access.at_and_below("dm"):
            if lag(role) > 0:
                self._add(LinksIssued({}, access.at_and_below(role), lag(role)))
        for digest, role in other.roles.items():
            if digest not in self.state.roles and not any(map(lag, access.at_and_above(role))):
                self._add(LinksIssued({role: digest}))
        for seat in self.state.seats.values():
            for character in seat.characters:
                if grants.holding(seat, character) in ended_holdings:
                    self._add(SeatReleased(seat.id, character))

    def end_all(self) -> None:
        for seat in self.state.seats:
            self._add(SeatReleased(seat))
        self._add(LinksIssued({}, access.at_and_below("dm"), tokens.generation_step()))
