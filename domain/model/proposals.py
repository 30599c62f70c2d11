"""What players ask the DM for: a character, or other spells and features for one."""

from typing import Literal

from msgspec.structs import replace

from domain.base import Data
from domain.model.access import Access, request_id
from domain.model.creatures import Creature, Weapon
from domain.model.events import Event

Answer = Literal["accepted", "declined", "withdrawn"]


class ProposalMade(Event, frozen=True):
    """`sender` is the digest of the token that sent it, and `digest` that of the new seat's, if it needs one.

    It is for the `character` whom seats know by that name, or else for a newcomer. It has a whole `creature`,
    with the `warnings` of its sheet, or else entries to be `added` and `removed`.
    """

    digest: str
    sender: str
    ruleset: str
    character: str = ""
    creature: Creature | None = None
    warnings: tuple[str, ...] = ()
    added: tuple[Weapon, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return request_id(self.digest)


class ProposalAnswered(Event, frozen=True):
    """Once it is accepted, seats know its character as `joined_as`."""

    proposal: str
    answer: Answer
    joined_as: str = ""


ProposalEvent = ProposalMade | ProposalAnswered


class Proposal(Data, frozen=True):
    made: ProposalMade
    answer: Answer | None = None
    joined_as: str = ""

    def is_waiting(self, access: Access) -> bool:
        """One whose link has been revoked, or whose seat has ended, waits no longer."""
        sender = self.made.sender
        is_valid = sender in access.roles or any(seat.digest == sender for seat in access.seats.values())
        return self.answer is None and is_valid


def evolve(proposals: dict[str, Proposal], event: ProposalEvent) -> dict[str, Proposal]:
    if isinstance(event, ProposalMade):
        return proposals | {event.id: Proposal(event)}
    made = proposals[event.proposal].made
    # A stat block that has been answered is of no further use, so it leaves memory.
    brief = replace(made, creature=made.creature and Creature(made.creature.name), warnings=())
    return proposals | {event.proposal: Proposal(brief, event.answer, event.joined_as)}
