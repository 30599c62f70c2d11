"""Whatever a parser is given, it refuses it, or gives something that can be played, shown and stored."""

import json
from importlib.resources import files

import orjson
import pytest
import yaml

from domain.dice import expressions
from domain.engine import statblocks
from domain.engine.decision import Party
from domain.model.history import Action
from domain.rulesets import RULESETS
from projections.audience import THE_DM, THE_TABLE
from projections.updates.viewer import Viewer
from server import rules
from server.application.scripts import scripted_game
from server.application.tables import first_lines
from server.formats.files.encounters import read_encounter
from server.formats.importers.formats import read_creatures
from server.formats.typed.completion import complete
from server.formats.typed.grammar import FLAGS, VERBS
from server.store import chain
from tests.fuzz.bending import ROUNDS, Bender, taken_or_refused
from tests.support.creatures import HAG, WREN
from tests.support.fights import Bout
from tests.support.random_fights import DEMO_OF, Typist, attempt, cast
from tests.support.server import ROOT

DICE = [
    "2d6+3",
    "d%",
    "4d6kh3",
    "2d20kl1 - 1d4",
    "1d8+3 fire",
    "2d6r<3",
    "3d6rr1min2",
    "1d6! [cold]",
    "8d6dl2+1d4",
]
SAMPLES = sorted(file for file in (ROOT / "tests/server/importers/samples").rglob("*") if file.is_file())
each_system = pytest.mark.parametrize("ruleset", [system.name for system in RULESETS])


def show(game):
    for audience in (THE_DM, THE_TABLE):
        Viewer(game.timeline, audience).view()


def test_dice():
    bend, read = Bender("dice"), 0
    for number in range(1000 * ROUNDS):
        if number % 200 == 0:
            bout = Bout(WREN, HAG, dice="auto")
        expression = bend.text(bend.choice(DICE), DICE)
        with taken_or_refused(expression):
            expressions.average(expressions.parse(expression))
            read += 1
            if number % 5 == 0:
                bout.send(f'roll "{expression}"')
                bout.send(f'attack mire --bonus "{expression}" --showmods')
    assert read > 100


@each_system
def test_typed_commands(ruleset):
    bend, accepted = Bender(ruleset), 0
    words = [*VERBS, *(f"--{flag}" for flag in FLAGS), *DICE]
    for _ in range(ROUNDS):
        bout = Bout(*cast(ruleset), ruleset=ruleset, dice=bend.choice(("auto", "manual")))
        typist, history = Typist(bout, bend.random()), []
        for _ in range(150):
            line, sender = typist.line(undo=True)
            # A good line now and then keeps the fight moving.
            line = line if bend.random() < 0.25 else bend.text(line, words)
            with taken_or_refused([line, sender, history[-5:]]):
                complete(line, bout.game.sight(sender), sender, bout.game.context(sender))
                if isinstance(action := bout.send(line, sender), Action):
                    chain.write(chain.Tip(), action)
                    history.append(line)
        show(bout.game)
        accepted += len(history)
    assert accepted > 15


@each_system
def test_encounter_files(ruleset):
    bend, read = Bender(ruleset), 0
    content = files("server.library.demos").joinpath(f"{DEMO_OF[ruleset]}.yaml").read_bytes()
    document = yaml.safe_load(content) | {"script": ["start", "next"]}
    for number in range(24 * ROUNDS):
        bent = bend.content(content) if number % 4 == 0 else json.dumps(bend.value(document)).encode()
        with taken_or_refused(bent):
            game = scripted_game(read_encounter(bent), Party())
            first_lines(game)
            show(game)
            read += 1
    assert read > 0


@each_system
def test_stat_blocks(ruleset):
    bend, creatures, read = Bender(ruleset), cast(ruleset), 0
    values = [value for creature in creatures for value in creature.values()]
    for _ in range(60 * ROUNDS):
        creature = bend.value(bend.choice(creatures), values)
        with taken_or_refused(creature):
            bout = Bout(
                creature, {"name": "Post", "hit_points": 9, "armor_class": 9}, ruleset=ruleset, dice="auto"
            )
            who = next(iter(bout.fight.combatants))
            for line in (
                f"attack post --as {who} --showmods",
                f"attack post --as {who}",
                f"save {who} dex 9",
            ):
                attempt(bout, line)
            for line in (f"damage {who} 5", "next", "next"):
                attempt(bout, line)
            first_lines(bout.game)
            show(bout.game)
            read += 1
    assert read > 5


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda file: file.name)
def test_files_of_creatures(sample):
    bend, content, read = Bender(sample.name), sample.read_bytes(), 0
    document = json.loads(content) if sample.suffix == ".json" else None
    for number in range(15 * ROUNDS):
        bent = content
        if document and number % 5:
            bent = json.dumps(bend.value(bend.value(bend.value(document)))).encode()
        else:
            for _ in range(bend.choice((1, 4, 12))):
                bent = bend.content(bent)
        creatures = ()
        with taken_or_refused(bent):
            creatures = read_creatures(bent).creatures
        for creature in (creature for creature in creatures if creature.document is not None):
            # What was read must be fit for a fight, and for the library.
            statblocks.read_arrival(creature.document, rules.chosen(creature.ruleset))
            orjson.dumps(creature.document)
            read += 1
    assert read > 0
