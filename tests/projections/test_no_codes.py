"""Nothing that a screen shows is written in the notation of files and typed commands."""

import re
from importlib.resources import files

import msgspec
import pytest

from domain.dice.expressions import parse
from domain.dice.words import worded
from domain.engine.predicate_words import in_words
from domain.rulesets import RULESETS
from projections.audience import THE_DM, THE_TABLE
from projections.views.entry_texts import entry_text
from projections.views.stat_blocks import stat_block
from server.formats.files import documents
from server.library.demos import demos
from tests.support.casters import OGRE
from tests.support.fights import Bout
from tests.support.random_fights import attempt, demo_document, random_fight

CODE = re.compile(
    r"\dd\d+(k[hl]?\d|d[hl]\d|r+o?[<=\d]|min?\d|!)"  # 2d12r<=2kh1
    r"|[a-z]_[a-z\d]|@[a-z]|[<>]=?|\w = \d+\)|--[a-z]"  # slot_1, @mod, --with
    r"|(?<!the )\btarget (is|has|not)\b|\bnot (has|is)\b"  # target is humanoid
)
SHOWN = {
    "label",
    "text",
    "title",
    "about",
    "gist",
    "blocked",
    "tags",
    "reach",
    "reasons",
    "note",
    "ammo_note",
}
SHOWN |= {"amount", "lines", "facts", "subtitle", "multiattack", "unusable", "undo", "left", "damage"}


def shown(value, is_shown=False):
    if isinstance(value, str) and is_shown:
        yield value
    elif isinstance(value, dict):
        for key, inner in value.items():
            is_figure = key == "value" and "parts" in value
            yield from shown(
                inner, key in SHOWN or is_figure or (is_shown and isinstance(inner, str) and key[0].isupper())
            )
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from shown(inner, is_shown)


def codes(bout):
    """In the DM's view, which holds all that the others do, in stat blocks, and in each entry's text."""
    rules, view = bout.timeline.rules, msgspec.to_builtins(bout.view())
    creatures = [combatant.creature for combatant in bout.fight.present()]
    texts = [entry_text(rules, one, entry) for one in creatures for entry in (*one.attacks, *one.repertoire)]
    sight = bout.game.sight(THE_DM)
    texts += [stat_block(sight, combatant, "") for combatant in bout.fight.present()]
    keywords = [word for word in rules.features if "-" in word]
    seen = shown([view | {"rules": None}, msgspec.to_builtins(texts)])
    return sorted({text for text in seen if CODE.search(text) or any(word in text for word in keywords)})


def after_every_attack(ruleset, combatants):
    bout = Bout(*combatants, OGRE | {"name": "Post", "hit_points": 9999}, ruleset=ruleset, dice="auto")
    for combatant in list(bout.fight.present()):
        for weapon in combatant.creature.attacks:
            attempt(bout, f'attack Post --as {combatant.id} --weapon "{weapon.name}" --adv --force')
    return bout


@pytest.mark.parametrize("name", demos())
def test_a_demo_shows_no_code(name):
    demo = demo_document(name)
    assert codes(after_every_attack(demo.get("ruleset", "5e"), demo["combatants"])) == []


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_a_library_and_an_armoury_show_no_code(rules):
    ruleset = rules.name
    shipped = documents.read(files("server.library").joinpath(f"shipped/{ruleset}.yaml").read_text("utf-8"))
    features = [word.replace(" N", " 2") for word in rules.features]
    weapons = list(rules.armory)
    armed = {"name": "Armed", "side": "players", "hit_points": 9, "features": features, "attacks": weapons}
    assert codes(after_every_attack(ruleset, [armed, *shipped.values()])) == []


@pytest.mark.parametrize("ruleset", [rules.name for rules in RULESETS])
def test_the_log_of_a_random_fight_shows_no_code(ruleset):
    bout, actions = random_fight(ruleset, 2, 60, undo=False)
    assert list(actions)
    assert [line for line in bout.log(THE_TABLE) if CODE.search(line)] == []


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_no_spell_or_feature_of_the_catalog_shows_a_code(edition):
    catalog = next(rules.catalog for rules in RULESETS if rules.name == "5e")
    hero = {"side": "players", "hit_points": 9}
    heroes = [
        hero | {"name": one["name"], "classes": {one["name"]: 20}}
        for one in catalog.listed("classes", edition)
    ]
    for part, classes in (("spells", {"wizard": 20}), ("features", {"fighter": 20})):
        names = sorted({one["name"] for one in catalog.listed(part, edition)})
        heroes += [
            hero | {"name": f"{part} {at}", "classes": classes, part: names[at : at + 40]}
            for at in range(0, len(names), 40)
        ]
    assert codes(Bout(*heroes, start=False, edition=edition)) == []


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2d12r<=2kh1+4", "2d12+4 (reroll 1–2, keep the highest)"),
        ("4d6dl1", "4d6 (keep the highest 3)"),
        (
            "2d6rr1 fire + 1d8! cold",
            "2d6 fire + 1d8 cold (2d6: keep rerolling 1s; 1d8: another die for each 8)",
        ),
        ("1d8-1", "1d8-1"),
    ],
)
def test_dice_are_said_as_at_the_table(dice, words):
    assert worded(parse(dice)) == words


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("target is humanoid", "if the target is a humanoid"),
        ("not target is undead, ooze", "if the target is not undead or an ooze"),
        ("not target has prone", "if the target is not prone"),
        ("pool bardic_inspiration = 0", "if it has no bardic inspiration left"),
        ("target hit points <= 100", "if the target has at most 100 hit points"),
        ("target size <= large", "if the target is large or smaller"),
        ("property finesse or ranged", "with a finesse weapon or at range"),
        ("not disadvantage", "without disadvantage"),
    ],
)
def test_a_test_is_said_as_at_the_table(test, words):
    assert in_words([test]) == words
