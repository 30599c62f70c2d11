import asyncio
import random
import re

from projections.audience import THE_DM
from projections.summary import summary
from projections.updates.viewer import Viewer
from server.application import branches, tables
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.protocol import CommandRequest
from server.store.location import StoreLocation
from tests.support.exports import WRITERS, exported, imported
from tests.support.random_fights import audiences, random_fight
from tests.support.twins import played_twins, without_ids


def played(ruleset, seed, lines):
    bout, actions = random_fight(ruleset, seed, lines)
    assert len(list(actions)) > lines / 5
    return bout


def test_export_and_then_import_gives_the_same_fight(ruleset, seed):
    bout = played(ruleset, seed, 36)
    log = exported(bout, "jsonl")

    copy = imported(log)

    one, other = bout.timeline, copy.game.timeline
    assert [line.content for line in copy.lines] == log.encode().splitlines()[:-1]
    assert other.history.actions == one.history.actions
    for ours, theirs in zip(one.history.standings, other.history.standings, strict=True):
        assert other.history.state(theirs.head) == one.history.state(ours.head)
    for audience in audiences(bout):
        viewers = Viewer(one, audience), Viewer(other, audience)
        for position in range(one.position(audience) + 1):
            assert viewers[1].view(position) == viewers[0].view(position)
        assert summary(other, audience) == summary(one, audience)


def test_a_branch_is_the_fight_as_it_was_and_leaves_the_original_alone(ruleset, seed, tmp_path):
    bout = played(ruleset, seed, 20)
    copy = imported(exported(bout, "jsonl"))
    # Storing the copy frees its lines.
    lines = [line.content for line in copy.lines]
    at = random.Random(seed).randint(0, bout.timeline.position(THE_DM))

    async def branch_and_play():
        async with StoreLocation(tmp_path).opened() as store:
            open_table = OpenTable(store, "ours", Reach("127.0.0.1", 0), 0)
            original = await open_table.fight(await tables.store_fight(open_table, copy, show=False))
            twig = await branches.branch(open_table, original, at, "A branch")
            branch = await open_table.fight(await tables.store_fight(open_table, twig, show=True))
            assert branch.viewer(THE_DM).view() == bout.view(at=at)
            for line in ("roll d6 --dice auto", "undo", "redo"):
                await open_table.execute(Caller("dm", "", "dm"), branch.id, CommandRequest(line, line))
            assert branch.game.timeline.position(THE_DM) == at + 3
            assert original.viewer(THE_DM).view() == bout.view()
            assert await store.read(f"encounter:{original.id}") == lines
            assert open_table.table.party == {}

    asyncio.run(branch_and_play())


def test_fights_that_differ_only_in_secrets_give_players_the_same_exports(ruleset, seed):
    *twins, (mirrors, _) = played_twins(ruleset, seed, 48)
    for audience in (mirror.audience for mirror in mirrors[:2]):
        for kind in WRITERS:
            plain, secretive = (comparable(exported(bout, kind, audience)) for bout in twins)
            assert len(plain) > 10
            assert secretive == plain


def comparable(text):
    """Ids and times aside, and so the hashes too."""
    return without_ids(
        re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+|\d+ [A-Z][a-z]+ \d{4}|[0-9a-f]{64}", "", text).split("\n")
    )
