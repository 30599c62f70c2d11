"""The table around the fight, as one screen may know it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.access import Seat, request_code, request_id
from domain.party import Member
from server import tokens
from server.demos import demos
from server.live.screens import Screen
from server.protocol import DemoView, EncounterView, MemberView, SeatView, TableFrame, TakeoverView

if TYPE_CHECKING:
    from server.live.rooms import Room


def _member(key: str, member: Member) -> MemberView:
    character, version = member.character, len(member.history)
    conditions = tuple(effect.name for effect in character.effects)
    return MemberView(
        key, character.name, member.ruleset, character.wounds, character.supplies, conditions, version
    )


def _seat(
    seat: Seat, seats: dict[str, Seat], called: Callable[[Iterable[str]], tuple[str, ...]], *, connected: bool
) -> SeatView:
    takeovers = tuple(
        TakeoverView(
            request_id(request.digest),
            request_code(request.digest),
            called((request.character,) if request.character else seat.characters),
            called(seats[request.asker].characters) if request.asker else (),
        )
        for request in seat.requests
    )
    latest = takeovers[-1].request if takeovers else ""
    return SeatView(
        seat.id,
        called(seat.characters),
        connected,
        latest,
        takeovers,
        called(seat.unacknowledged),
        seat.through,
    )


def table_frame(room: "Room", screen: Screen) -> TableFrame:
    table, caller = room.table, screen.caller
    frame = TableFrame(room.id, table.name, caller.role, table.dice.get(caller.seat, "default"))
    fight = room.screens.fight_on(screen)
    frame = replace(frame, closing_hash=fight.closing_hash if fight else "")
    if caller.role == "player":
        seat = table.seats.get(caller.seat)
        return replace(frame, characters=room.party.called(seat.characters) if seat else ())
    held = tokens.from_token(caller.role, caller.token, table.generations)
    links = {
        str(role): room.reach.link(screen.origin, role, token)
        for role, token in held.items()
        # A link that the store has yet to take would not work.
        if tokens.digest(token) in table.roles
    }
    frame = replace(frame, links=links)
    if caller.role != "dm":
        return frame
    connected = room.screens.connected_seats()
    return replace(
        frame,
        screens=room.screens.table_screens(),
        seats=tuple(
            _seat(seat, table.seats, room.party.called, connected=key in connected)
            for key, seat in table.seats.items()
        ),
        encounters=tuple(
            EncounterView(key, e.name, e.ruleset, key == table.showing, e.phase, e.archived, e.standalone)
            for key, e in table.encounters.items()
        ),
        demos=tuple(DemoView(key, demo.name, demo.rules.name, demo.notes) for key, demo in demos().items()),
        party=tuple(
            _member(key, member)
            for key, member in room.party.settled(table).table.party.items()
            if not member.retired
        ),
        replaying=room.screens.replaying is not None,
        addresses=tuple(room.reach.on_the_lan()),
    )
