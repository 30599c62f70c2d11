"""A table: one group's standing game, with its fights. Its links and seats are in `access`."""

from typing import Any, Literal

from msgspec.structs import replace

from domain.base import Data
from domain.model import access, party, proposals
from domain.model.events import Event
from domain.model.history import Action
from domain.model.party import Member
from domain.model.proposals import Proposal
from domain.model.state import Phase
from domain.slicing import yielding

Origin = Literal["", "demo", "import", "branch", "copy", "replaced"]
"""Where a fight came from, if the DM did not make it. A restore sets aside what it has `replaced`."""


class TableCreated(Event, frozen=True):
    name: str
    salt: str


class EncounterAdded(Event, frozen=True):
    """A `standalone` fight neither takes from the party nor writes back: a demo, a branch, an import.

    `inherited` counts the actions that it took from another fight. Its `time` is that of its action, unless a
    restore gives an earlier one.
    """

    encounter: str
    name: str
    ruleset: str
    standalone: bool = False
    inherited: int = 0
    origin: Origin = ""
    time: str = ""


class EncounterRenamed(Event, frozen=True):
    """A name belongs to the table, so renaming changes no fight's log, and no undo takes it back."""

    encounter: str
    name: str


class EncounterDeleted(Event, frozen=True):
    encounter: str
    deleted: bool


class EncounterProgressed(Event, frozen=True):
    encounter: str
    phase: Phase


class EncounterArchived(Event, frozen=True):
    encounter: str
    archived: bool


class EncounterShown(Event, frozen=True):
    encounter: str


class EditionChosen(Event, frozen=True):
    """The edition of the party between fights, and of each new fight that does not name its own."""

    edition: str


class PictureStored(Event, frozen=True):
    """A picture's bytes. It is alone in its stream, so that opening a table reads no picture."""

    content: bytes


class PictureAdded(Event, frozen=True):
    """The table's count of the room that its pictures take."""

    picture: str
    size: int
    by_player: bool = False


class BackdropChosen(Event, frozen=True):
    encounter: str
    picture: str


class TableRestored(Event, frozen=True):
    """All is forgotten but who may use the table, its pictures and its proposals.

    The rest of this action is the backup that was `made` then. `library` names the library's stream from here
    on. `replaced` has the length of each stream as it was: streams only grow, so that is a whole copy.
    """

    time: str
    made: str
    library: str
    replaced: dict[str, int]


class Listed(Data, frozen=True):
    """What a table knows of one of its fights, without opening it.

    The party holds all that it did up to the action `applied`. A fight from release 0.1 has none until it is
    next used. Until then, `party_at_start` keeps the characters whose numbers it had carried in.
    """

    name: str
    ruleset: str
    standalone: bool
    inherited: int
    phase: Phase = "preparing"
    was_shown: bool = False
    archived: bool = False
    was_ended: bool = False
    applied: int | None = None
    party_at_start: dict[str, Member] = {}
    origin: Origin = ""
    added: str = ""
    deleted: bool = False
    is_renamed: bool = False
    backdrop: str = ""

    @property
    def title(self) -> str:
        """The name that takes the place of the one in the fight's log, if any does."""
        return self.name if self.is_renamed else ""

    @property
    def shown_backdrop(self) -> str:
        """Like the fight's name, its backdrop is kept from the players until it starts."""
        return "" if self.phase == "preparing" else self.backdrop


class Table(access.Access, frozen=True):
    name: str = ""
    salt: str = ""
    encounters: dict[str, Listed] = {}
    party: dict[str, Member] = {}
    showing: str | None = None
    library: str = ""
    restores: tuple[TableRestored, ...] = ()
    pictures: dict[str, PictureAdded] = {}
    edition: str = ""
    proposals: dict[str, Proposal] = {}


def _listed(table: Table, encounter: str, **changes: Any) -> Table:
    listed = replace(table.encounters[encounter], **changes)
    return replace(table, encounters=table.encounters | {encounter: listed})


def _origin(event: EncounterAdded) -> Origin:
    """Release 0.1 stored none."""
    if event.origin or not event.standalone:
        return event.origin
    return "demo" if not event.inherited else "branch" if event.name.endswith(" (branch)") else "import"


def dated(event: Event, action: Action) -> Event:
    return replace(event, time=action.time) if isinstance(event, EncounterAdded) and not event.time else event


def after(table: Table, action: Action) -> Table:
    for event in yielding(action.events):
        table = evolve(table, dated(event, action))
    return table


def evolve(table: Table, event: Event) -> Table:
    if isinstance(event, access.AccessEvent):
        return access.evolve(table, event)
    match event:
        case TableCreated():
            return Table(name=event.name, salt=event.salt)
        case EncounterAdded():
            listed = Listed(event.name, event.ruleset, event.standalone, event.inherited)
            listed = replace(listed, origin=_origin(event), added=event.time)
            return replace(table, encounters=table.encounters | {event.encounter: listed})
        case EncounterProgressed():
            listed = table.encounters[event.encounter]
            if listed.applied is None and listed.phase == "preparing":
                table = _listed(table, event.encounter, party_at_start=table.party)
            ended = listed.was_ended or event.phase == "ended"
            return _listed(table, event.encounter, phase=event.phase, was_ended=ended)
        case PictureAdded():
            return replace(table, pictures=table.pictures | {event.picture: event})
        case BackdropChosen():
            return _listed(table, event.encounter, backdrop=event.picture)
        case EncounterRenamed():
            return _listed(table, event.encounter, name=event.name, is_renamed=True)
        case EncounterDeleted():
            if event.deleted and table.showing == event.encounter:
                table = replace(table, showing=None)
            return _listed(table, event.encounter, deleted=event.deleted)
        case TableRestored():
            kept = {
                name: getattr(table, name)
                for name in (*access.Access.__struct_fields__, "name", "salt", "pictures", "proposals")
            }
            return Table(**kept, library=event.library, restores=(*table.restores, event))
        case EncounterArchived():
            return _listed(table, event.encounter, archived=event.archived)
        case party.CharacterStored() | party.CharacterRetired():
            return replace(table, party=party.evolve(table.party, event, len(table.encounters)))
        case party.EncounterApplied():
            table = replace(table, party=party.evolve(table.party, event, len(table.encounters)))
            return _listed(table, event.encounter, applied=event.action, party_at_start={})
        case proposals.ProposalMade() | proposals.ProposalAnswered():
            return replace(table, proposals=proposals.evolve(table.proposals, event))
        case EditionChosen():
            return replace(table, edition=event.edition)
        case EncounterShown():
            table = replace(table, showing=event.encounter)
            return _listed(table, event.encounter, was_shown=True, archived=False)
    raise TypeError(f"{type(event).__name__} is not an event of a table.")
