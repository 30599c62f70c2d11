"""The characters that players have sent for the DM to accept."""

from typing import Literal

from msgspec.structs import replace

from domain.base import Data
from domain.model.access import Access
from domain.model.creatures import Creature
from domain.model.events import Event

Verdict = Literal["accepted", "declined", "withdrawn"]


class CharacterSubmitted(Event, frozen=True):
    """`sender` is the digest of the token that sent it, and `digest` that of the new seat's, if it needs one.

    It is a new sheet for the character whom seats know as `replaces`, or else a newcomer.
    """

    digest: str
    sender: str
    ruleset: str
    creature: Creature
    replaces: str = ""
    warnings: tuple[str, ...] = ()


class SubmissionAnswered(Event, frozen=True):
    """Once it is accepted, seats know the character as `joined_as`."""

    digest: str
    verdict: Verdict
    joined_as: str = ""


SubmissionEvent = CharacterSubmitted | SubmissionAnswered


class Submission(Data, frozen=True):
    sent: CharacterSubmitted
    answer: SubmissionAnswered | None = None

    def is_waiting(self, access: Access) -> bool:
        """One whose link has been revoked, or whose seat has ended, waits no longer."""
        sender = self.sent.sender
        is_valid = sender in access.roles or any(seat.digest == sender for seat in access.seats.values())
        return self.answer is None and is_valid


def evolve(submissions: dict[str, Submission], event: SubmissionEvent) -> dict[str, Submission]:
    if isinstance(event, CharacterSubmitted):
        return submissions | {event.digest: Submission(event)}
    sent = submissions[event.digest].sent
    # A stat block that has been answered is of no further use, so it leaves memory.
    brief = replace(sent, creature=Creature(sent.creature.name), warnings=())
    return submissions | {event.digest: Submission(brief, event)}
