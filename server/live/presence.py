"""The table around the fight, as one screen may know it."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from server import tokens
from server.demos import demos
from server.live.screens import Screen
from server.protocol import DemoView, EncounterView, SeatView, TableFrame

if TYPE_CHECKING:
    from server.live.rooms import Room


def table_frame(room: "Room", screen: Screen) -> TableFrame:
    table, caller = room.table, screen.caller
    frame = TableFrame(room.id, table.name, caller.role, table.dice.get(caller.seat, "default"))
    if caller.role == "player":
        seat = table.seats.get(caller.seat)
        return replace(frame, characters=seat.characters if seat else ())
    held = tokens.from_token(caller.role, caller.token)
    frame = replace(
        frame, links={role: room.reach.link(screen.origin, role, token) for role, token in held.items()}
    )
    if caller.role != "dm":
        return frame
    connected = {other.caller.seat for other in room.screens}
    return replace(
        frame,
        screens=sum(other.caller.role == "screen" for other in room.screens),
        seats=tuple(
            SeatView(seat.id, seat.characters, seat.id in connected) for seat in table.seats.values()
        ),
        encounters=tuple(
            EncounterView(key, e.name, e.ruleset, key == table.showing) for key, e in table.encounters.items()
        ),
        demos=tuple(DemoView(key, demo.name, demo.rules.name, demo.notes) for key, demo in demos().items()),
        addresses=tuple(room.reach.on_the_lan()),
    )
