"""The table around the fight, as one screen may know it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.model.access import Seat, request_code, request_id
from domain.model.party import Member
from server.application import tokens
from server.application.screens import Screen
from server.library.demos import demos
from server.protocol import DemoView, EncounterView, MemberView, SeatView, TableFrame, TakeoverView

if TYPE_CHECKING:
    from server.application.open_table import OpenTable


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


def table_frame(open_table: "OpenTable", screen: Screen) -> TableFrame:
    table, caller = open_table.table, screen.caller
    frame = TableFrame(open_table.id, table.name, caller.role, table.dice.get(caller.seat, "default"))
    fight = open_table.screens.fight_on(screen)
    frame = replace(frame, closing_hash=fight.closing_hash if fight else "")
    if caller.role == "player":
        seat = table.seats.get(caller.seat)
        return replace(frame, characters=open_table.party.called(seat.characters) if seat else ())
    held = tokens.from_token(caller.role, caller.token, table.generations)
    links = {
        str(role): open_table.reach.link(screen.origin, role, token)
        for role, token in held.items()
        # A link that the store has yet to take would not work.
        if tokens.digest(token) in table.roles
    }
    frame = replace(frame, links=links)
    if caller.role != "dm":
        return frame
    connected = open_table.screens.connected_seats()
    return replace(
        frame,
        screens=open_table.screens.table_screens(),
        seats=tuple(
            _seat(seat, table.seats, open_table.party.called, connected=key in connected)
            for key, seat in table.seats.items()
        ),
        encounters=tuple(
            EncounterView(key, e.name, e.ruleset, key == table.showing, e.phase, e.archived, e.standalone)
            for key, e in table.encounters.items()
        ),
        demos=tuple(DemoView(key, demo.name, demo.rules.name, demo.notes) for key, demo in demos().items()),
        party=tuple(
            _member(key, member)
            for key, member in open_table.party.settled(table).table.party.items()
            if not member.retired
        ),
        replaying=open_table.screens.replaying is not None,
        addresses=tuple(open_table.reach.on_the_lan()),
    )
