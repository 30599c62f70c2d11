"""Running an encounter file's script in memory, as the DM."""

from collections.abc import Iterator

from domain.model.commands import AddCombatants
from domain.model.history import Action
from domain.model.party import Party
from domain.refusal import Refusal
from server.application.game import Game, Previews
from server.formats.files import documents
from server.formats.files.definitions import copied_into
from server.formats.files.encounters import Encounter
from server.formats.typed.reader import read_command
from server.library import adding, summoning
from server.library.catalog import Catalog
from server.library.shipped import shipped


def run_script(
    game: Game, encounter: Encounter, catalog: Catalog | None = None
) -> Iterator[tuple[int, Action | Previews | Refusal]]:
    """Set the fight up, then give what came of each line of the script, counting from 1.

    With no table's `catalog`, `add` finds the creatures that are shipped.
    """
    game.timeline.append(game.opening(encounter))
    catalog = catalog or shipped()
    to_summon = summoning.creatures(catalog, encounter.rules, game.fight.edition, for_dm=True)
    for number, line in enumerate(encounter.script, 1):
        if not line or line.startswith("#"):
            continue
        try:
            command = copied_into(read_command(line), catalog.own_entries, encounter.rules)
            if isinstance(command, AddCombatants) and not game.names_member(command):
                command = adding.resolved(command, game.fight, encounter.rules, catalog)
            outcome = game.decide(command, library=to_summon)
        except Refusal as refusal:
            yield number, refusal
            continue
        if isinstance(outcome, Action):
            game.timeline.append(outcome)
        yield number, outcome


def scripted_game(encounter: Encounter, party: Party, catalog: Catalog | None = None) -> Game:
    """A new fight, with its script run. One refused line refuses the whole file."""
    game = Game(encounter.rules)
    game.party = party
    for number, outcome in run_script(game, encounter, catalog):
        if isinstance(outcome, Refusal):
            outcome.path = ("script", number - 1)
            raise documents.located(outcome, encounter.text)
    return game
