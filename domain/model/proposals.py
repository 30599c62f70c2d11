"""The changes to their characters' spells and features that players ask the DM for."""

from typing import Literal

from msgspec.structs import replace

from domain.base import Data
from domain.model.creatures import Creature, Weapon
from domain.model.definitions import with_entries
from domain.model.events import Event

Answer = Literal["accepted", "declined", "withdrawn"]


class ProposalMade(Event, frozen=True):
    """`character` is the name that seats know."""

    proposal: str
    seat: str
    character: str
    ruleset: str
    added: tuple[Weapon, ...] = ()
    removed: tuple[str, ...] = ()

    def applied_to(self, creature: Creature) -> Creature:
        return with_entries(creature, self.added, self.removed)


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
