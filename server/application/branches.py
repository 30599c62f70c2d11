"""Branching: a new fight that copies another up to any moment. The original is not changed."""

from domain import limits
from projections.audience import THE_DM
from server import pacing
from server.application.game import Game
from server.application.open_fight import OpenFight, stream_of
from server.application.tables import NewFight
from server.store import chain
from server.store.chain import StoredLine
from server.store.streams import Store

_SUFFIX = " (branch)"


async def branch(store: Store, fight: OpenFight, at: int, name: str | None) -> NewFight:
    timeline = fight.game.timeline
    position, _ = timeline.at(THE_DM, at)
    actions = timeline.history.actions[: position + 1]
    game = Game(timeline.rules)
    await pacing.finish(map(game.timeline.append, actions))
    topics = [chain.topic_of(event) for action in actions for event in action.events]
    lines: list[StoredLine] = []
    async for page in store.pages(stream_of(fight.id), len(topics)):
        lines += [StoredLine(n, topics[n], content) for n, content in enumerate(page, len(lines))]
    return NewFight(
        name or game.fight.name[: limits.NAME - len(_SUFFIX)] + _SUFFIX, game, lines, len(actions)
    )
