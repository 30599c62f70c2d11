"""Kills a real server at random moments, under play. `scripts/kills` is the long run."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

import click
from websockets.exceptions import ConnectionClosed

from server.backups import archive
from tests.faults.group import Group
from tests.faults.servers import FaultServer
from tests.support.postgres import Postgres
from tests.support.server import database

# Then the tables are left for new ones, so that the last round costs what the first did.
KILLS_A_FIGHT = 10
MOST_ANSWERS = 100


async def _kill_under_play(server, groups, dice):
    """After a random number of answers, and a random part of the time that the next would take."""
    left, due = dice.randint(1, MOST_ANSWERS), asyncio.Event()

    def answered():
        nonlocal left
        if (left := left - 1) <= 0:
            due.set()

    await asyncio.gather(*(group.connect() for group in groups))
    tasks = [
        asyncio.create_task(screen.play(10**6, answered) if screen.texts else screen.answer())
        for group in groups
        for screen in group.screens
    ]
    await asyncio.wait([asyncio.create_task(due.wait()), *tasks], return_when=asyncio.FIRST_COMPLETED)
    await asyncio.sleep(dice.uniform(0, 0.01))
    assert server.process.poll() is None, server.output
    server.kill()
    for ending in await asyncio.gather(*tasks, return_exceptions=True):
        if not isinstance(ending, ConnectionClosed):
            raise ending or AssertionError("A screen stopped by itself.")
    assert not any(group.refusals() for group in groups)


async def _one_fight(server, kills, dice, tally):
    groups = [Group(server), Group(server)]
    for _ in range(kills):
        await _kill_under_play(server, groups, dice)
        assert "ERROR" not in server.output, server.output
        tally["kills under play"] += 1
        if dice.random() < 0.25:
            server.launch()
            await asyncio.sleep(dice.uniform(0, 0.08))
            server.kill()
            tally["more kills, while starting"] += 1
        server.start()
        for group in groups:
            tally["commands on their way at a kill"] += sum(len(p.unanswered) for p in group.players)
            tally["of those, stored but not answered"] += group.check_store()
            group.check_views()
            tally["screens that matched the restarted server"] += len(group.screens)
    for group in groups:
        await group.connect()
        await group.settle()
        group.hang_up()
        tally["commands acknowledged, each stored once"] += sum(len(p.acks) for p in group.players)
        tally["commands sent again"] += sum(player.repeats for player in group.players)
    return groups


def run(folder, kills, seed, url=None, progress=lambda done: None):
    """Gives what was checked. The seed fixes the plan; the system's timing is its own."""
    dice, tally, groups = random.Random(seed), Counter(), []
    # So that kills land in automatic backups too.
    server = FaultServer(folder, first_backup=0.05, database=url)
    with server:
        for done in range(0, kills, KILLS_A_FIGHT):
            groups += asyncio.run(_one_fight(server, min(KILLS_A_FIGHT, kills - done), dice, tally))
            progress(tally["kills under play"])
        server.restart()
        for group in groups:
            group.check_totals()
            tally["fights that still added up at the end"] += 1
    if not url:
        with database(server) as store:
            assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for backup in server.data.glob("backups/*.backup"):
            assert archive.is_intact(backup), backup
            assert not archive.manifest_of(backup).damaged, backup
            tally["automatic backups left, all whole"] += 1
    return tally


@click.command()
@click.option("--count", type=click.IntRange(1), default=1000, show_default=True, help="How many kills.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--database",
    "kind",
    type=click.Choice(["sqlite", "postgres"]),
    default="sqlite",
    show_default=True,
    help="Either is made for the run, and thrown away.",
)
def main(count, seed, kind):
    """Kill a server again and again under play, and check that nothing is lost or doubled."""
    began = time.monotonic()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="roundkeeper-kills-"))
        url = stack.enter_context(Postgres()).new_database() if kind == "postgres" else None
        tally = run(folder, count, seed, url, lambda done: click.echo(f"\r{done} kills", nl=False, err=True))
    click.echo(err=True)
    click.echo(f"Nothing was lost or doubled on {kind}, seed {seed}, in {time.monotonic() - began:.0f} s.")
    for what, number in tally.items():
        click.echo(f"{number:>9,}  {what}")


if __name__ == "__main__":
    if not __debug__:
        raise SystemExit("The checks are assertions, so Python must not be run with -O.")
    main(prog_name="scripts/kills")
