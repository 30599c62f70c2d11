"""A table: one group's standing game, with its fights. Its links and seats are in `access`."""

from typing import Any

from msgspec.structs import replace

from domain import access
from domain.base import Data
from domain.creatures import Creature
from domain.events import Event
from domain.names import fold
from domain.state import Carried, Phase


class TableCreated(Event, frozen=True):
    name: str
    salt: str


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


class Table(access.Access, frozen=True):
    name: str = ""
    salt: str = ""
    encounters: dict[str, Listed] = {}
    party: dict[str, Member] = {}
    showing: str | None = None


def _listed(table: Table, encounter: str, **changes: Any) -> Table:
    return replace(
        table, encounters=table.encounters | {encounter: replace(table.encounters[encounter], **changes)}
    )


def evolve(table: Table, event: Event) -> Table:
    if isinstance(event, access.AccessEvent):
        return access.evolve(table, event)
    match event:
        case TableCreated():
            return Table(name=event.name, salt=event.salt)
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
