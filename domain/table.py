"""A table: one group's standing game, with its links, its seats and its fights.

Tokens are known here only by their digests.
"""

from typing import Literal

from msgspec.structs import replace

from domain.base import Data
from domain.events import Event
from domain.names import fold

Role = Literal["dm", "player", "screen", "join"]
SeatDice = Literal["default", "auto", "manual"]


class TableCreated(Event, frozen=True):
    name: str
    salt: str


class LinksIssued(Event, frozen=True):
    digests: dict[Role, str]


class SeatClaimed(Event, frozen=True):
    """For a seat that exists, one more character."""

    seat: str
    character: str
    digest: str


class SeatReleased(Event, frozen=True):
    seat: str


class SeatDiceChosen(Event, frozen=True):
    seat: str
    dice: SeatDice


class EncounterAdded(Event, frozen=True):
    encounter: str
    name: str
    ruleset: str


class EncounterShown(Event, frozen=True):
    encounter: str


class Seat(Data, frozen=True):
    id: str
    digest: str
    characters: tuple[str, ...]


class Table(Data, frozen=True):
    name: str = ""
    salt: str = ""
    roles: dict[str, Role] = {}
    seats: dict[str, Seat] = {}
    dice: dict[str, SeatDice] = {}
    encounters: dict[str, EncounterAdded] = {}
    showing: str | None = None

    def seat_of(self, character: str) -> Seat | None:
        wanted = fold(character)
        return next((seat for seat in self.seats.values() if wanted in map(fold, seat.characters)), None)


def evolve(table: Table, event: Event) -> Table:
    match event:
        case TableCreated():
            return Table(event.name, event.salt)
        case LinksIssued():
            return replace(
                table, roles=table.roles | {digest: role for role, digest in event.digests.items()}
            )
        case SeatClaimed():
            held = table.seats[event.seat].characters if event.seat in table.seats else ()
            seat = Seat(event.seat, event.digest, (*held, event.character))
            return replace(table, seats=table.seats | {seat.id: seat})
        case SeatReleased():
            return replace(table, seats={key: seat for key, seat in table.seats.items() if key != event.seat})
        case SeatDiceChosen():
            return replace(table, dice=table.dice | {event.seat: event.dice})
        case EncounterAdded():
            return replace(table, encounters=table.encounters | {event.encounter: event})
        case EncounterShown():
            return replace(table, showing=event.encounter)
    raise TypeError(f"{type(event).__name__} is not an event of a table.")
