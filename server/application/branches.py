"""New fights that copy another: up to any moment, or as it was prepared. The original is not changed."""

import itertools
import re

from domain import fields, limits
from domain.model.commands import RemoveCombatants
from domain.model.events import FightEnded, FightStarted
from domain.model.history import Action, History
from domain.model.party import key_of
from domain.model.table import Origin, Table
from projections.audience import THE_DM
from server import pacing
from server.application.game import Game
from server.application.open_fight import OpenFight, stream_of
from server.application.open_table import OpenTable
from server.application.tables import NewFight
from server.store import chain
from server.store.chain import StoredLine, Tip

_SUFFIX = re.compile(r" \((?:branch|copy)(?: [0-9]+)?\)$")


async def branch(open_table: OpenTable, fight: OpenFight, at: int, name: str | None) -> NewFight:
    position, _ = fight.game.timeline.at(THE_DM, at)
    return await _copied(open_table, fight, position, name, "branch")


async def as_prepared(open_table: OpenTable, fight: OpenFight, name: str | None) -> NewFight:
    """The fight just before it started. Characters who have since retired are left out."""
    table, timeline = open_table.table, fight.game.timeline
    position = await pacing.sliced(_last_preparation, timeline.history)
    copy = await _copied(open_table, fight, position, name, "copy")
    characters = (c for c in copy.game.fight.staying() if c.is_character)
    members = {c.id: table.party.get(key_of(timeline.rules.name, c.joined_as)) for c in characters}
    retired = tuple(who for who, member in members.items() if member and member.retired)
    standalone = table.encounters[fight.id].standalone
    if retired and not standalone:
        removal = await pacing.sliced(copy.game.decide, RemoveCombatants(targets=retired))
        assert isinstance(removal, Action)
        await pacing.sliced(copy.game.timeline.append, removal)
        copy.lines.extend(
            chain.write(Tip(len(copy.lines), chain.hash_of(copy.lines[-1].content)), removal)[0]
        )
    return copy._replace(standalone=standalone)


def _last_preparation(history: History) -> int:
    last = history.standing.head
    for moment in history.standing.head.back():
        if moment.parent and not {FightStarted, FightEnded}.isdisjoint(map(type, moment.action.events)):
            last = moment.parent
    return last.action.number


def _free_name(table: Table, fight: OpenFight, word: str) -> str:
    stem = _SUFFIX.sub("", table.encounters[fight.id].name)
    taken = {listed.name for listed in table.encounters.values() if not listed.deleted}
    suffixes = (f" ({word} {n})" if n > 1 else f" ({word})" for n in itertools.count(1))
    wanted = (stem[: limits.NAME - len(suffix)] + suffix for suffix in suffixes)
    return next(name for name in wanted if name not in taken)


async def _copied(
    open_table: OpenTable, fight: OpenFight, last: int, name: str | None, origin: Origin
) -> NewFight:
    name = _free_name(open_table.table, fight, origin) if name is None else fields.NAME.read(name)
    timeline = fight.game.timeline
    actions = timeline.history.actions[: last + 1]
    game = Game(timeline.rules)
    await pacing.finish(map(game.timeline.append, actions))
    topics = [chain.topic_of(event) for action in actions for event in action.events]
    lines: list[StoredLine] = []
    async for page in open_table.store.pages(stream_of(fight.id), len(topics)):
        lines += [StoredLine(n, topics[n], content) for n, content in enumerate(page, len(lines))]
    # A branch keeps the name that players knew, unless the DM has since taken that name away.
    is_renamed = origin == "copy" or bool(timeline.title)
    backdrop = open_table.table.encounters[fight.id].backdrop
    return NewFight(name, game, lines, len(actions), origin, is_renamed, backdrop)
