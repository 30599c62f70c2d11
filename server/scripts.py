"""Running an encounter file's script in memory, as the DM."""

from collections.abc import Iterator

from domain.history import Action
from domain.refusal import Refusal
from server.files.encounters import Encounter
from server.game import Game, Shown
from server.typed.reader import read_command


def run_script(game: Game, encounter: Encounter) -> Iterator[tuple[int, Action | Shown | Refusal]]:
    """Set the fight up, then give what came of each line of the script, counting from 1."""
    game.timeline.append(game.opening(encounter))
    for number, line in enumerate(encounter.script, 1):
        if not line or line.startswith("#"):
            continue
        try:
            outcome = game.decide(read_command(line))
        except Refusal as refusal:
            yield number, refusal
            continue
        if isinstance(outcome, Action):
            game.timeline.append(outcome)
        yield number, outcome
