"""`roundkeeper play`: an encounter file's script, run in memory."""

import sys
from pathlib import Path

import click
import orjson

from domain.refusal import Refusal
from projections import wording
from projections.audience import THE_DM
from projections.shapes import LogEntry
from projections.summary import summary
from projections.views.prompts import prompt_views
from server.application.game import Game, Previews
from server.application.scripts import run_script
from server.cli.options import reading_input
from server.formats.files.encounters import read_encounter
from server.formats.files.text import MAX_BYTES

_INDENTS = {"round": "", "turn": "  "}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the summary, not the log.")
def play(file: Path, as_json: bool) -> None:
    """Run an encounter file's script in memory, as the DM.

    Exits with 1 if a line was refused, and with 2 for a bad file.
    """
    with reading_input(file), file.open("rb") as opened:
        encounter = read_encounter(opened.read(MAX_BYTES + 1))
    game = Game(encounter.rules)
    refusals = []
    asides: dict[int, list[str]] = {}
    with reading_input(file):
        for number, outcome in run_script(game, encounter):
            after = asides.setdefault(game.timeline.position(THE_DM), [])
            if isinstance(outcome, Refusal):
                refusals.append({"line": number, "code": outcome.code})
                after.append(f"Script line {number} is refused ({outcome.code}): {outcome.message}")
                if as_json:
                    click.echo(after[-1], err=True)
            elif isinstance(outcome, Previews):
                after += (preview.text for preview in outcome.previews)
    if as_json:
        report = summary(game.timeline, THE_DM) | {"refusals": refusals}
        click.echo(orjson.dumps(report, option=orjson.OPT_INDENT_2))
    else:
        _print_log(game, asides)
    sys.exit(1 if refusals else 0)


def _print_log(game: Game, asides: dict[int, list[str]]) -> None:
    last = game.timeline.position(THE_DM)
    entries = {entry.position: entry for entry in game.timeline.entries(THE_DM, last)}
    click.echo(game.fight.name)
    for position in range(last + 1):
        entry = entries.get(position, LogEntry(position, ()))
        for line in entry.lines:
            click.echo(f"{_INDENTS.get(line.kind, '    ')}{'(undone) ' * entry.undone}{line.text}")
        for aside in asides.get(position, ()):
            click.echo(f"    > {aside}")
    for prompt in prompt_views(game.sight(THE_DM), THE_DM):
        wanted = [option.value for option in prompt.options] or [f"d{sides}" for sides in prompt.dice]
        figure = f"; {wording.figure_text(prompt.figure)}" if prompt.figure else ""
        click.echo(f"Waiting for {prompt.name}: {prompt.title} [{', '.join(wanted) or 'a number'}{figure}]")
