"""The table around the fight, as one screen may know it."""

from collections.abc import Collection

from msgspec.structs import replace

from domain.model.access import Seat, request_code, request_id
from domain.model.party import Member
from domain.model.proposals import Proposal
from domain.model.table import Table
from projections.views.new_sheets import calling
from server.application import tokens
from server.application.network import Reach
from server.application.open_fight import OpenFight
from server.application.party import OpenParty
from server.application.screens import Screen
from server.library.demos import demos
from server.protocol import (
    DemoView,
    EncounterView,
    MemberView,
    ProposalView,
    RestoreView,
    SeatView,
    TableFrame,
    TakeoverView,
)

_ANSWERS_SHOWN = 3


def _member(key: str, member: Member) -> MemberView:
    character, version = member.character, len(member.history)
    conditions = tuple(effect.name for effect in character.effects)
    return MemberView(
        key, character.name, member.ruleset, character.wounds, character.supplies, conditions, version
    )


def _seat(seat: Seat, seats: dict[str, Seat], party: OpenParty, connected: Collection[str]) -> SeatView:
    takeovers = tuple(
        TakeoverView(
            request_id(request.digest),
            request_code(request.digest),
            party.present_names((request.character,) if request.character else seat.characters),
            party.present_names(seats[request.asker].characters) if request.asker else (),
        )
        for request in seat.requests
    )
    latest = takeovers[-1].request if takeovers else ""
    held, unacknowledged = party.present_names(seat.characters), party.present_names(seat.unacknowledged)
    return SeatView(seat.id, held, seat.id in connected, latest, takeovers, unacknowledged, seat.through)


def _proposal(proposal: Proposal, table: Table, party: OpenParty) -> ProposalView:
    made = proposal.made
    (name,), added = party.present_names([made.character]), tuple(entry.name for entry in made.added)
    if made.creature is None:
        return ProposalView(made.id, name, added, made.removed, proposal.answer)
    holder, creature = table.seat_of(made.character), made.creature
    takes_over = holder is not None and holder.digest != made.sender
    about = request_code(made.digest), calling(creature), bool(made.character), takes_over
    return ProposalView(made.id, creature.name, (), (), proposal.answer, *about)


def table_frame(
    table_id: str, table: Table, party: OpenParty, reach: Reach, screen: Screen, fight: OpenFight | None
) -> TableFrame:
    caller, closing_hash = screen.caller, fight.closing_hash if fight else ""
    dice = table.dice.get(caller.seat, "default")
    listed = table.encounters.get(fight.id) if fight else None
    backdrop = "" if listed is None else listed.backdrop if caller.role == "dm" else listed.shown_backdrop
    frame = TableFrame(table_id, table.name, caller.role, dice, closing_hash=closing_hash, backdrop=backdrop)
    if caller.role == "player":
        seat = table.seats.get(caller.seat)
        sender = tokens.digest(caller.token)
        own = [one for one in table.proposals.values() if one.made.sender == sender and not one.made.creature]
        latest = [one for one in own if one.answer in ("accepted", "declined")][-_ANSWERS_SHOWN:]
        proposals = tuple(
            _proposal(one, table, party) for one in (*latest, *(one for one in own if not one.answer))
        )
        characters = party.present_names(seat.characters) if seat else ()
        return replace(frame, characters=characters, proposals=proposals)
    held = tokens.from_token(caller.role, caller.token, table.generations)
    links = {
        str(role): reach.link(screen.origin, role, token)
        for role, token in held.items()
        # A link works only once its digest is stored.
        if tokens.digest(token) in table.roles
    }
    return replace(frame, links=links, addresses=tuple(reach.on_the_lan()) if caller.role == "dm" else ())


def listed_fights(table: Table, purged: Collection[str]) -> tuple[EncounterView, ...]:
    return tuple(
        EncounterView(
            key,
            e.name,
            e.ruleset,
            key == table.showing,
            e.phase,
            e.archived,
            e.standalone,
            e.origin,
            e.added,
            e.deleted,
        )
        for key, e in table.encounters.items()
        if key not in purged
    )


def with_dm_fields(
    frame: TableFrame, table: Table, party: OpenParty, connected: Collection[str], purged: Collection[str]
) -> TableFrame:
    return replace(
        frame,
        seats=tuple(_seat(seat, table.seats, party, connected) for seat in table.seats.values()),
        encounters=listed_fights(table, purged),
        restores=tuple(RestoreView(one.time, one.made) for one in table.restores),
        edition=table.edition,
        proposals=tuple(
            _proposal(one, table, party) for one in table.proposals.values() if one.is_waiting(table)
        ),
        demos=tuple(DemoView(key, demo.name, demo.ruleset, demo.notes) for key, demo in demos().items()),
        party=tuple(
            _member(key, member)
            for key, member in party.with_deferred(table).table.party.items()
            if not member.retired
        ),
    )
