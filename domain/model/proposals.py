"""The changes to their characters' spells and features that players ask the DM for."""

from typing import Literal

from msgspec.structs import replace

from domain.base import Data
from domain.model.creatures import Creature, Weapon
from domain.model.events import Event
from domain.names import fold

Answer = Literal["accepted", "declined", "withdrawn"]


class ProposalMade(Event, frozen=True):
    """`character` is the name that seats know. What is `added` takes the place of anything of its name."""

    proposal: str
    seat: str
    character: str
    ruleset: str
    added: tuple[Weapon, ...] = ()
    removed: tuple[str, ...] = ()

    def applied_to(self, creature: Creature) -> Creature:
        gone = {fold(name) for name in (*self.removed, *(entry.name for entry in self.added))}
        kept = [entry for entry in (*creature.spells, *creature.own_features) if fold(entry.name) not in gone]
        return replace(
            creature,
            spells=tuple(entry for entry in (*kept, *self.added) if not entry.feature),
            own_features=tuple(entry for entry in (*kept, *self.added) if entry.feature),
        )


class ProposalAnswered(Event, frozen=True):
    proposal: str
    answer: Answer


class Proposal(Data, frozen=True):
    made: ProposalMade
    answer: Answer | None = None


def evolve(proposals: dict[str, Proposal], event: ProposalMade | ProposalAnswered) -> dict[str, Proposal]:
    if isinstance(event, ProposalMade):
        return proposals | {event.proposal: Proposal(event)}
    return proposals | {event.proposal: replace(proposals[event.proposal], answer=event.answer)}
