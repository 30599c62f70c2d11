"""What can be done to a table: issuing links, and adding and showing fights."""

import asyncio
import dataclasses
import hashlib
import secrets
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from domain.model import access
from domain.model import table as t
from domain.model.access import Role
from domain.model.creatures import Arrival
from domain.model.events import Event
from domain.model.party import Party
from domain.model.state import DM, EDITION
from domain.model.table import Table
from domain.write_back import TableFight, party_for
from server import pacing
from server.application import tokens
from server.application.game import Game
from server.application.open_fight import stream_of
from server.application.open_table import OpenTable
from server.application.scripts import scripted_game
from server.application.stored_table import listed_in, no_access
from server.formats.files.encounters import Encounter
from server.store import chain
from server.store.chain import StoredLine, Tip

HOME_TABLE, HOME_NAME = "home", "Our table"
"""The table whose links are printed at the start."""
_ID_LENGTH, _PREFIX_LENGTH = 16, 10
_TABLE_ID_BYTES = 6


class NewFight(NamedTuple):
    """A fight to store. `game` is its `lines` replayed, and `inherited` counts copied actions."""

    name: str
    game: Game
    lines: list[StoredLine]
    inherited: int = 0
    origin: t.Origin = ""
    is_renamed: bool = False
    backdrop: str = ""
    standalone: bool = True


async def new_id(host_key: str, key: str, name: str) -> str:
    """A new table's id. With an idempotency `key` it is derived, so every server gives the same one.

    Every link shows the id, and a person may have chosen both keys, so scrypt makes guessing them slow.
    """
    if not key:
        return secrets.token_hex(_TABLE_ID_BYTES)
    secret, asked = host_key.encode(errors="replace"), f"table\n{key}\n{name}".encode()
    made = await asyncio.to_thread(hashlib.scrypt, secret, salt=asked, n=2**14, r=8, p=1)
    return made[:_TABLE_ID_BYTES].hex()


async def issue_links(
    open_table: OpenTable,
    host_key: str,
    name: str = "",
    revoke: Role | None = None,
    holder: str = "",
    keep: Collection[str] | None = None,
) -> dict[Role, str]:
    """The table's tokens; it is created if it is new. Links from an earlier host key keep working.

    Revoking a link also revokes those below it, which its holder could see. `holder` is the token of the DM
    who asks. It may come from another server's host key, and the links that follow from it must work too.
    With `keep`, every other seat that came through the revoked link ends, however lately it was taken.
    """
    salt = secrets.token_hex(16)
    revokes, step = (access.at_and_below(revoke), tokens.generation_step()) if revoke else ((), 1)

    def decide(table: Table) -> list[Event]:
        if holder and tokens.digest(holder) not in table.roles:
            # The token was revoked while this request waited, so its holder must not get the new links.
            raise no_access()
        generations = access.moved_on(table, revokes, step)
        issued = tokens.from_host_key(open_table.id, host_key, table.salt or salt, generations)
        if all(tokens.digest(token) in table.roles for token in issued.values()):
            return []
        events: list[Event] = [] if table.salt else [t.TableCreated(name, salt)]
        if keep is not None:
            ending = (key for key, seat in table.seats.items() if revoke in seat.through and key not in keep)
            events += map(access.SeatReleased, ending)
        events.append(access.LinksIssued(_digests(issued), revokes, step))
        if holder and holder != issued["dm"] and "dm" not in revokes:
            events.append(access.LinksIssued(_digests(tokens.from_token("dm", holder, generations))))
        return events

    await open_table.change(DM, decide)
    return tokens.from_host_key(open_table.id, host_key, open_table.table.salt, open_table.table.generations)


async def issue_missing_links(open_table: OpenTable, dm_token: str) -> None:
    """A table from 0.1 has no link for spectators, and its DM may never use the host key again."""

    def decide(table: Table) -> list[Event]:
        open_table.caller(dm_token)
        digests = _digests(tokens.from_token("dm", dm_token, table.generations))
        missing = {role: digest for role, digest in digests.items() if digest not in table.roles}
        return [access.LinksIssued(missing)] if missing else []

    if decide(open_table.table):
        await open_table.change(DM, decide)


def _digests(issued: dict[Role, str]) -> dict[Role, str]:
    return {role: tokens.digest(token) for role, token in issued.items()}


async def prepared(
    open_table: OpenTable, encounter: Encounter, *, show: bool = True, standalone: bool = False
) -> NewFight:
    """An encounter file's fight, with the party in it and its script run."""
    await open_table.party.write_back()
    party = Party() if standalone else party_for(open_table.table, encounter.rules.name)
    if show:
        # The fight that is showing now will be paused.
        party = replace(party, busy={})
    if encounter.party:
        own = [
            party.described(one.creature) for one in encounter.combatants if one.creature.side == "players"
        ]
        absent = (m for m in party.members.values() if not m.retired and all(m is not other for other in own))
        joining = (Arrival(member.character.creature) for member in absent)
        encounter = dataclasses.replace(encounter, combatants=(*joining, *encounter.combatants))
    if party.edition:
        settings = {EDITION: party.edition} | (encounter.settings or {})
        encounter = dataclasses.replace(encounter, settings=settings)
    catalog = await open_table.library.for_script(encounter)
    game = await asyncio.to_thread(scripted_game, encounter, party, catalog)
    lines = await asyncio.to_thread(first_lines, game)
    return NewFight(encounter.name, game, lines, origin="demo" if standalone else "", standalone=standalone)


def first_lines(game: Game) -> list[StoredLine]:
    lines: list[StoredLine] = []
    tip = Tip()
    for action in game.timeline.history.actions:
        written, tip = chain.write(tip, action)
        lines += written
    return lines


async def store_fight(
    open_table: OpenTable, fight: NewFight, *, show: bool = True, id_prefix: str = ""
) -> str:
    """Store a whole fight under a new id, unless a fight's id already has that prefix.

    The table opens it afresh from the store, so the given one is freed.
    """
    rules = fight.game.timeline.rules
    # The rest is random, so that a repeat never meets the pieces that an earlier try has staged.
    key = (id_prefix + secrets.token_hex(_ID_LENGTH))[:_ID_LENGTH]
    added = t.EncounterAdded(key, fight.name, rules.name, fight.standalone, fight.inherited, fight.origin)

    def decide(table: Table) -> list[Event]:
        if fight_with_prefix(table, id_prefix):
            return []
        back = open_table.party.with_deferred(table)
        back.add(TableFight(key, rules, fight.game.timeline.history), added)
        if fight.backdrop:
            back.emit(t.BackdropChosen(key, fight.backdrop))
        if fight.is_renamed:
            back.emit(t.EncounterRenamed(key, fight.name))
        return [*back.events, *([t.EncounterShown(key)] if show else [])]

    try:
        # Nothing can reach the stream until the table lists it.
        lines = await open_table.store.stage(stream_of(key), fight.lines)
        await open_table.change(DM, decide, {stream_of(key): lines})
    finally:
        await free(fight.lines, fight.game)
    return fight_with_prefix(open_table.table, id_prefix) or key


async def free(lines: list[StoredLine], game: Game | None) -> None:
    """In slices, because freeing a very long fight at once would hold up play."""
    await pacing.finish(bool(lines.pop()) for _ in range(len(lines)))
    await pacing.finish(game.timeline.dismantle() if game else ())


def id_prefix_of(table: Table, *asked: bytes) -> str:
    """The prefix of a new fight's id. The same request always gives the same one, on any server."""
    digest = hashlib.sha256(table.salt.encode())
    for part in asked:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:_PREFIX_LENGTH]


def fight_with_prefix(table: Table, id_prefix: str) -> str | None:
    return next((key for key in table.encounters if key.startswith(id_prefix)), None) if id_prefix else None


async def choose_edition(open_table: OpenTable, edition: str) -> None:
    await open_table.change(DM, lambda table: [] if table.edition == edition else [t.EditionChosen(edition)])


async def show(open_table: OpenTable, encounter_id: str) -> None:
    await open_table.party.update(await open_table.fight(encounter_id))

    def decide(table: Table) -> list[Event]:
        listed_in(table, encounter_id)
        if table.showing == encounter_id:
            return []
        return [*open_table.party.with_deferred(table).events, t.EncounterShown(encounter_id)]

    await open_table.change(DM, decide)
