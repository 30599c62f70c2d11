"""Who may use a table: its links and its seats. Tokens are known here only by their digests."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec.structs import replace

from domain.base import Data
from domain.model.events import Event
from domain.names import fold

Role = Literal["dm", "player", "screen", "join", "spectator"]
SeatDice = Literal["default", "auto", "manual"]

PARENT_LINK: dict[Role, Role] = {"screen": "dm", "join": "screen", "spectator": "dm"}
"""For each role, the role whose holder is shown its link, and could have passed it on. Parents come first."""
_ANSWERS_KEPT = 32
"""How many answers a seat keeps. A phone that slept through more has to ask the DM again."""
_REQUESTS_KEPT = 4
"""How many requests a seat keeps. A further one ends the oldest, so abandoned ones never block a phone."""


def at_and_above(role: Role) -> tuple[Role, ...]:
    return (*at_and_above(PARENT_LINK[role]), role) if role in PARENT_LINK else (role,)


def at_and_below(role: Role) -> tuple[Role, ...]:
    return (role, *(lower for lower in PARENT_LINK if role in at_and_above(lower)[:-1]))


class LinksIssued(Event, frozen=True):
    """`revokes` are the roles whose earlier links stop working; each moves on `step` generations."""

    digests: dict[Role, str]
    revokes: tuple[Role, ...] = ()
    step: int = 1


class SeatClaimed(Event, frozen=True):
    """A seat that exists gains a character. `link` is the role that claimed; 0.1 did not store it."""

    seat: str
    character: str
    digest: str
    link: Role | None = None


class SeatsAcknowledged(Event, frozen=True):
    """The DM has seen that each of these seats took these characters."""

    seats: dict[str, tuple[str, ...]]


class SeatRequested(Event, frozen=True):
    """A phone asks for one `character` of a seat. In 0.1, which names none, it asked for them all.

    `asker` is the phone's own seat, if it has one. If it has none, `digest` is that of its future token.
    """

    seat: str
    digest: str
    character: str = ""
    link: Role = "join"
    asker: str = ""


class SeatRequestAnswered(Event, frozen=True):
    """If `agreed`, the character goes to the seat `to`; with none, the whole seat goes to the new phone.

    `digest` names the request. In 0.1, which names none, a seat had only one.
    """

    seat: str
    agreed: bool
    digest: str = ""
    to: str = ""


class SeatReleased(Event, frozen=True):
    """With a `character`, the seat gives up only that one."""

    seat: str
    character: str = ""


class SeatDiceChosen(Event, frozen=True):
    seat: str
    dice: SeatDice


AccessEvent = (
    LinksIssued
    | SeatClaimed
    | SeatsAcknowledged
    | SeatRequested
    | SeatRequestAnswered
    | SeatReleased
    | SeatDiceChosen
)


class Seat(Data, frozen=True):
    """One phone's characters.

    `through` are the links, not revoked since, with which its holder could have obtained the seat.
    `unacknowledged` are the characters that it took and that the DM has yet to hear of.
    `requests` wait for the DM, oldest first. `answered` are the digests of those that are over,
    and `granted` of those that brought this seat a character.
    """

    id: str
    digest: str
    characters: tuple[str, ...]
    through: tuple[Role, ...] = ()
    unacknowledged: tuple[str, ...] = ()
    requests: tuple[SeatRequested, ...] = ()
    answered: tuple[str, ...] = ()
    granted: tuple[str, ...] = ()

    def request(self, digest: str) -> SeatRequested | None:
        return next((request for request in self.requests if request.digest == digest), None)


def request_id(digest: str) -> str:
    """What the DM's answer calls a request for a seat."""
    return digest[:16]


def request_code(digest: str) -> str:
    """The console and the asking phone both show this, so that the DM can tell two phones apart."""
    return f"{int(request_id(digest), 16) % 10_000:04}"


class Access(Data, frozen=True):
    """The part of a table's state that says who may use it. `roles` is keyed by a link's digest."""

    roles: dict[str, Role] = {}
    generations: dict[Role, int] = {}
    seats: dict[str, Seat] = {}
    dice: dict[str, SeatDice] = {}

    def seat_of(self, character: str) -> Seat | None:
        wanted = fold(character)
        return next((seat for seat in self.seats.values() if wanted in map(fold, seat.characters)), None)


A = TypeVar("A", bound=Access)


def moved_on(access: Access, roles: tuple[Role, ...], step: int) -> dict[Role, int]:
    return access.generations | {role: access.generations.get(role, 0) + step for role in roles}


def evolve(access: A, event: AccessEvent) -> A:
    if isinstance(event, SeatDiceChosen):
        return replace(access, dice=access.dice | {event.seat: event.dice})
    if isinstance(event, LinksIssued):
        roles = {digest: role for digest, role in access.roles.items() if role not in event.revokes}
        roles |= {digest: role for role, digest in event.digests.items()}
        seats = {key: _after_revoking(seat, event.revokes) for key, seat in access.seats.items()}
        generations = moved_on(access, event.revokes, event.step)
        return replace(access, roles=roles, seats=seats, generations=generations)
    return replace(access, seats=_evolve_seats(access.seats, event))


Seats = dict[str, Seat]


def _evolve_seats(seats: Seats, event: AccessEvent) -> Seats:
    match event:
        case SeatClaimed():
            seat = seats.get(event.seat) or _new_seat(event.seat, event.digest, event.link or "join")
            seat = replace(
                seat,
                characters=(*seat.characters, event.character),
                unacknowledged=(*seat.unacknowledged, event.character) if event.link else (),
            )
            return seats | {seat.id: seat}
        case SeatsAcknowledged():
            return {
                key: replace(seat, unacknowledged=_without(seat.unacknowledged, event.seats.get(key, ())))
                for key, seat in seats.items()
            }
        case SeatRequested():
            seat = seats[event.seat]
            requests = (*(other for other in seat.requests if other.digest != event.digest), event)
            return seats | {seat.id: _ending(replace(seat, requests=requests), requests[:-_REQUESTS_KEPT])}
        case SeatRequestAnswered():
            return _answered(seats, event)
        case SeatReleased():
            return _releasing(seats, event.seat, event.character)
    raise TypeError(f"{type(event).__name__} is not an event of a seat.")


T = TypeVar("T")


def _without(items: tuple[T, ...], unwanted: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(item for item in items if item not in unwanted)


def _latest(*digests: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(digests))[-_ANSWERS_KEPT:]


def _new_seat(key: str, digest: str, link: Role) -> Seat:
    return Seat(key, digest, (), at_and_above(link))


def _after_revoking(seat: Seat, revoked: tuple[Role, ...]) -> Seat:
    """A phone that asked with a revoked link can no longer collect a character."""
    requests = tuple(request for request in seat.requests if request.link not in revoked)
    return replace(seat, through=_without(seat.through, revoked), requests=requests)


def _ending(seat: Seat, requests: Iterable[SeatRequested]) -> Seat:
    """The phones that made these requests get an answer when they next ask."""
    over = tuple(requests)
    answered = _latest(*seat.answered, *(request.digest for request in over))
    return replace(seat, requests=_without(seat.requests, over), answered=answered)


def _shutting_out(seats: Seats, asker: str) -> Seats:
    """The phone that had this seat has lost it, so what it asked for can no longer be handed over."""
    return {
        key: _ending(seat, (request for request in seat.requests if request.asker == asker))
        for key, seat in seats.items()
    }


def _releasing(seats: Seats, key: str, character: str) -> Seats:
    """A seat ends with its last character. Requests get no answer: their phones find the character free."""
    seat = seats.get(key)
    if seat and character and (left := _without(seat.characters, (character,))):
        seat = replace(
            seat,
            characters=left,
            unacknowledged=_without(seat.unacknowledged, (character,)),
            requests=tuple(request for request in seat.requests if request.character != character),
        )
        return seats | {key: seat}
    return _shutting_out({other: seat for other, seat in seats.items() if other != key}, key)


def _answered(seats: Seats, event: SeatRequestAnswered) -> Seats:
    holder = seats[event.seat]
    request = holder.request(event.digest) or holder.requests[-1]
    if not event.agreed:
        return seats | {holder.id: _ending(holder, (request,))}
    rivals = (other for other in holder.requests if not event.to or other.character == request.character)
    holder = _ending(holder, rivals)
    heir = seats.get(event.to) or _new_seat(event.to or holder.id, request.digest, request.link)
    heir = replace(
        heir,
        characters=(*heir.characters, request.character) if event.to else holder.characters,
        # The answers go with the character, since its seat is where a phone that slept looks for them.
        answered=_latest(*heir.answered, *holder.answered),
        granted=_latest(*heir.granted, request.digest),
    )
    seats = seats | {holder.id: holder, heir.id: heir}
    return _releasing(seats, holder.id, request.character) if event.to else _shutting_out(seats, heir.id)
