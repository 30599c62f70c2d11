"""A table: one group's standing game, with its links, its seats and its fights.

Tokens are known here only by their digests.
"""

from typing import Any, Literal

from msgspec.structs import replace

from domain.base import Data
from domain.creatures import Creature
from domain.events import Event
from domain.names import fold
from domain.state import Carried, Phase

Role = Literal["dm", "player", "screen", "join"]
SeatDice = Literal["default", "auto", "manual"]
_ANSWERS_KEPT = 32
"""For each seat. A phone that slept through more than these asks the DM anew."""


class TableCreated(Event, frozen=True):
    name: str
    salt: str


class LinksIssued(Event, frozen=True):
    """`revokes` are the roles whose earlier links stop working; each moves on a generation."""

    digests: dict[Role, str]
    revokes: tuple[Role, ...] = ()


class SeatClaimed(Event, frozen=True):
    """For a seat that exists, one more character."""

    seat: str
    character: str
    digest: str


class SeatRequested(Event, frozen=True):
    """A new phone asks to take a seat over."""

    seat: str
    digest: str


class SeatRequestAnswered(Event, frozen=True):
    seat: str
    agreed: bool


class SeatReleased(Event, frozen=True):
    seat: str


class SeatDiceChosen(Event, frozen=True):
    seat: str
    dice: SeatDice


class EncounterAdded(Event, frozen=True):
    """A `standalone` fight neither takes from the party nor writes back: a demo, a branch, an import.

    `inherited` counts the actions that it took from another fight.
    """

    encounter: str
    name: str
    ruleset: str
    standalone: bool = False
    inherited: int = 0


class EncounterProgressed(Event, frozen=True):
    encounter: str
    phase: Phase


class EncounterArchived(Event, frozen=True):
    encounter: str
    archived: bool


class EncounterShown(Event, frozen=True):
    encounter: str


class Member(Data, frozen=True):
    """A character of the party, as a fight left it."""

    encounter: str
    ruleset: str
    creature: Creature
    carried: Carried

    @property
    def key(self) -> str:
        """It can stand in a path, whatever the name holds."""
        return f"{self.ruleset}.{fold(self.carried.name).encode().hex()}"


class CharacterStored(Event, frozen=True):
    member: Member


class CharacterRetired(Event, frozen=True):
    key: str


class Listed(Data, frozen=True):
    """What a table knows of one of its fights, without opening it."""

    name: str
    ruleset: str
    standalone: bool
    inherited: int
    phase: Phase = "preparing"
    was_shown: bool = False
    archived: bool = False


class Seat(Data, frozen=True):
    """`requested` is the digest of the one phone that waits to take it over; `answered`, of those before."""

    id: str
    digest: str
    characters: tuple[str, ...]
    requested: str = ""
    answered: tuple[str, ...] = ()

    @property
    def request(self) -> str:
        return request_id(self.requested)


def request_id(digest: str) -> str:
    """What the DM's answer calls a request for a seat."""
    return digest[:16]


class Table(Data, frozen=True):
    name: str = ""
    salt: str = ""
    roles: dict[str, Role] = {}
    seats: dict[str, Seat] = {}
    dice: dict[str, SeatDice] = {}
    encounters: dict[str, Listed] = {}
    party: dict[str, Member] = {}
    generations: dict[Role, int] = {}
    showing: str | None = None

    def seat_of(self, character: str) -> Seat | None:
        wanted = fold(character)
        return next((seat for seat in self.seats.values() if wanted in map(fold, seat.characters)), None)


def moved_on(table: Table, roles: tuple[Role, ...]) -> dict[Role, int]:
    return table.generations | {role: table.generations.get(role, 0) + 1 for role in roles}


def _seat(table: Table, seat: str, **changes: Any) -> Table:
    return replace(table, seats=table.seats | {seat: replace(table.seats[seat], **changes)})


def _listed(table: Table, encounter: str, **changes: Any) -> Table:
    return replace(
        table, encounters=table.encounters | {encounter: replace(table.encounters[encounter], **changes)}
    )


def evolve(table: Table, event: Event) -> Table:
    match event:
        case TableCreated():
            return Table(event.name, event.salt)
        case LinksIssued():
            roles = {digest: role for digest, role in table.roles.items() if role not in event.revokes}
            roles |= {digest: role for role, digest in event.digests.items()}
            seats = table.seats
            if "join" in event.revokes:
                # A phone that asked with the old link can no longer collect a seat.
                seats = {key: replace(seat, requested="") for key, seat in seats.items()}
            return replace(table, roles=roles, seats=seats, generations=moved_on(table, event.revokes))
        case SeatClaimed():
            seat = table.seats.get(event.seat) or Seat(event.seat, event.digest, ())
            seat = replace(seat, digest=event.digest, characters=(*seat.characters, event.character))
            return replace(table, seats=table.seats | {seat.id: seat})
        case SeatRequested():
            return _seat(table, event.seat, requested=event.digest)
        case SeatRequestAnswered():
            seat = table.seats[event.seat]
            digest = seat.requested if event.agreed else seat.digest
            answered = (*seat.answered, seat.requested)[-_ANSWERS_KEPT:]
            return _seat(table, seat.id, digest=digest, requested="", answered=answered)
        case SeatReleased():
            return replace(table, seats={key: seat for key, seat in table.seats.items() if key != event.seat})
        case SeatDiceChosen():
            return replace(table, dice=table.dice | {event.seat: event.dice})
        case EncounterAdded():
            listed = Listed(event.name, event.ruleset, event.standalone, event.inherited)
            return replace(table, encounters=table.encounters | {event.encounter: listed})
        case EncounterProgressed():
            return _listed(table, event.encounter, phase=event.phase)
        case EncounterArchived():
            return _listed(table, event.encounter, archived=event.archived)
        case CharacterStored():
            return replace(table, party=table.party | {event.member.key: event.member})
        case CharacterRetired():
            return replace(
                table, party={key: member for key, member in table.party.items() if key != event.key}
            )
        case EncounterShown():
            return _listed(
                replace(table, showing=event.encounter), event.encounter, was_shown=True, archived=False
            )
    raise TypeError(f"{type(event).__name__} is not an event of a table.")
