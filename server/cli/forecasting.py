"""`roundkeeper forecast`: an encounter file's fight, played many times."""

import asyncio
import sys
from pathlib import Path
from random import Random
from typing import Any

import click
import msgspec

from domain.playouts.assumptions import MOST_CAUGHT, Assumptions
from domain.playouts.playout import require_two_sides
from domain.playouts.results import ending_of
from domain.refusal import Refusal
from projections.audience import THE_DM
from projections.forecast.plan import FIGHTS, MOST_SEED, Plan
from projections.forecast.shapes import Forecast
from server.application.forecasts.batches import forecasts
from server.application.forecasts.forecaster import with_library
from server.application.forecasts.pool import Pool, usable_cores
from server.application.game import Chance, Game
from server.application.scripts import run_script
from server.cli.forecast_text import forecast_lines
from server.cli.options import reading_input
from server.formats.files.encounters import read_encounter
from server.formats.files.text import MAX_BYTES
from server.library import summoning
from server.library.shipped import shipped

MOST_FIGHTS = 1_000_000
MOST_WORKERS = 64
_USUAL = Assumptions()


class _SeededChance(Chance):
    """Setting a fight up rolls dice too, such as hit dice, and one seed must give one result."""

    def __init__(self, seed: int) -> None:
        self._random = Random(f"set-up {seed}")

    def die(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{self._random.getrandbits(40):010x}"


@click.command(context_settings={"show_default": True})
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--fights", type=click.IntRange(1, MOST_FIGHTS), default=FIGHTS, help="How many to play.")
@click.option("--seed", type=click.IntRange(0, MOST_SEED), default=0, help="One seed gives one result.")
@click.option(
    "--enemies",
    type=click.Choice(["spread", "focus"]),
    default=_USUAL.enemies,
    help="Whether enemies spread their attacks, or focus them.",
)
@click.option(
    "--party",
    type=click.Choice(["spend", "save"]),
    default=_USUAL.party,
    help="Whether the party spends its slots and limited uses, or saves them.",
)
@click.option(
    "--area", type=click.IntRange(1, MOST_CAUGHT), default=_USUAL.area, help="How many an area catches."
)
@click.option(
    "--workers", type=click.IntRange(1, MOST_WORKERS), help="Processes to use. By default, one for each core."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not text.")
def forecast(file: Path, fights: int, seed: int, workers: int | None, as_json: bool, **assumed: Any) -> None:
    """Play an encounter file's fight many times, and say how it is likely to go.

    Exits with 1 if the fight cannot be forecast, and with 2 for a bad file.
    """
    plan = _plan(_set_up(file, seed), Assumptions(**assumed), seed)
    result = asyncio.run(_played(plan, fights, workers or min(usable_cores(), MOST_WORKERS)))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(result), indent=2))
    else:
        click.echo("\n".join(forecast_lines(plan.fight.name, result)))


def _set_up(file: Path, seed: int) -> Game:
    with reading_input(file), file.open("rb") as opened:
        encounter = read_encounter(opened.read(MAX_BYTES + 1))
        game = Game(encounter.rules, _SeededChance(seed))
        for number, outcome in run_script(game, encounter):
            if isinstance(outcome, Refusal):
                click.echo(f"Script line {number} is refused ({outcome.code}): {outcome.message}", err=True)
    return game


def _plan(game: Game, assumptions: Assumptions, seed: int) -> Plan:
    """From after the script or, if that has played the fight out, from before it."""
    history, rules = game.timeline.history, game.timeline.rules
    before = history.state(history.moment(0))
    plan = Plan(game.fight, game.timeline.position(THE_DM), assumptions, seed)
    if plan.at and (plan.fight.phase == "ended" or (ending_of(plan.fight) and not ending_of(before))):
        click.echo("The script plays the fight to its end, so the forecast starts before it.", err=True)
        plan = Plan(before, 0, assumptions, seed)
    require_two_sides(plan.fight, rules)
    return with_library(plan, summoning.creatures(shipped(), rules, plan.fight.edition, for_dm=True))


async def _played(plan: Plan, fights: int, workers: int) -> Forecast:
    pool = Pool(workers, low_priority=False)
    bar = click.progressbar(length=fights, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty())
    try:
        with bar:
            async for so_far in forecasts(pool, plan, fights):
                bar.update(so_far.fights - bar.pos)
    finally:
        pool.close()
    return so_far
