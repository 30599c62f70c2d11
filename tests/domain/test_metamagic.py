"""Choices that go with a casting. Sol has 10 sorcery points, and a DC of 16."""

import pytest

from domain.mechanics import metamagic
from server.rules import RULESETS
from tests.support.fights import Bout, seat
from tests.support.reactors import HEXER, MAGE, OGRE, TOR, hero

OPTIONS = ["Careful", "Distant", "Empowered", "Extended", "Heightened", "Quickened", "Subtle", "Twinned"]
SPELLS = ["Fireball", "Fire Bolt", "Haste", "Hold Person", "Magic Missile", "Mage Armor", "Shocking Grasp"]
SOL = hero("Sol", 40, {"sorcerer": 10}, features=[f"{name} Spell" for name in OPTIONS], spells=SPELLS)
SOL_2024 = SOL | {"features": [*SOL["features"], "Seeking Spell", "Transmuted Spell"]}
ILSA = hero("Ilsa", 40, {"wizard": 14}, subclass="Evocation", spells=SPELLS)
VEX = TOR | {"name": "Vex"}


def points(bout):
    return bout["Sol"].pools["sorcery_points"]


def test_a_quickened_spell_takes_the_bonus_action_and_is_logged():
    bout = Bout(SOL, OGRE).run("cast fire_bolt Ogre --with quickened --roll 2")
    assert (bout["Sol"].spent, points(bout)) == ({"bonus-action"}, 8)
    assert any("Quickened Spell" in line for line in bout.log(seat("Sol")))


@pytest.mark.parametrize(
    ("line", "cost"), [("haste Tor,Vex", 3), ("haste Tor,Vex --slot 4", 4), ("fire_bolt Ogre,Hexer", 1)]
)
def test_a_twinned_spell_has_a_second_target_and_costs_its_level(line, cost):
    bout = Bout(SOL, TOR, VEX, OGRE, HEXER)
    assert bout.refusal(f"cast {line}", seat("Sol")).code == "invalid"
    assert points(bout.run(f"cast {line} --with twinned_spell", by=seat("Sol"))) == 10 - cost


@pytest.mark.parametrize("line", ["fireball Ogre", "magic_missile Ogre", "hold_person Ogre --slot 3"])
def test_a_spell_that_can_have_several_targets_cannot_be_twinned(line):
    assert Bout(SOL, OGRE).refusal(f"cast {line} --with twinned_spell").code == "not-allowed"


def test_by_the_2024_rules_only_a_spell_that_gains_targets_is_twinned_for_one_point():
    bout = Bout(SOL, OGRE, HEXER, edition="2024")
    assert bout.refusal("cast fire_bolt Ogre,Hexer --with twinned_spell").code == "not-allowed"
    assert points(bout.run("cast hold_person Ogre,Hexer --with twinned_spell")) == 9


@pytest.mark.parametrize(("edition", "left"), [("2014", 50), ("2024", 60)])
def test_a_careful_spell_spares_the_friends_among_its_targets(edition, left):
    bout = Bout(SOL, TOR, OGRE, edition=edition).run(
        "cast fireball Tor,Ogre --with careful_spell --damage-total 20"
    )
    assert (bout["Tor"].hit_points, bout.prompts) == (left, [("Ogre", "save")])


def test_those_who_are_spared_can_be_named_up_to_a_limit():
    bout = Bout(ILSA, TOR, VEX, OGRE).run(
        "cast fireball Tor,Vex,Ogre --with sculpt_spells:Vex:Ogre --damage-total 20"
    )
    assert (bout["Vex"].hit_points, bout["Ogre"].hit_points, bout.prompts) == (60, 200, [("Tor", "save")])
    assert (
        bout.refusal("cast fireball Ogre --with sculpt_spells:Tor").message
        == "Tor is not among the spell's targets."
    )
    assert bout.refusal("cast fireball Ogre --with sculpt_spells").message.startswith("Say whom")
    assert (
        Bout(SOL, OGRE, HEXER).refusal("cast fireball Ogre,Hexer --with heightened:Ogre:Hexer").code
        == "invalid"
    )


def test_a_heightened_spell_gives_one_target_disadvantage():
    bout = Bout(SOL, OGRE, HEXER).run(
        "cast fireball Ogre,Hexer --with heightened_spell:Hexer --damage-total 9"
    )
    assert ([prompt["dice"] for prompt in bout.summary()["prompts"]], points(bout)) == (
        [["d20"], ["d20", "d20"]],
        7,
    )


EMPOWERED = "cast fireball Ogre --with empowered_spell --roll 1 --damage 3,1,6,2,1,3,5,4"


@pytest.mark.parametrize(
    ("answers", "damage", "left"),
    [(("lowest", "6,6,6,1"), 37, 9), (("2,3", "4,2"), 24, 9), (("8", "1"), 22, 9), (("none",), 25, 10)],
)
def test_an_empowered_spell_rolls_the_chosen_dice_again_and_costs_only_then(answers, damage, left):
    bout = Bout(SOL, OGRE).run(EMPOWERED)
    for answer in answers:
        assert bout["Ogre"].hit_points == 200
        bout.run(f"answer {answer}", by=seat("Sol"))
    assert (200 - bout["Ogre"].hit_points, points(bout), bout.prompts) == (damage, left, [])


def test_an_empowered_spell_rolls_no_more_dice_again_than_charisma_allows():
    assert Bout(SOL, OGRE).run(EMPOWERED).refusal("answer Sol 1,2,3,4,5").code == "invalid"


def test_the_servers_dice_are_shown_before_the_choice_and_kept_after_it():
    bout = Bout(SOL, OGRE, dice="auto")
    bout.chance.faces = [15, 2, 9]
    bout.run("cast fire_bolt Ogre --with empowered", by=seat("Sol"))
    assert [option.label for option in bout.view(seat("Sol")).prompts[0].options][1:3] == [
        "Die 1: 2",
        "Die 2: 9",
    ]
    assert bout.refusal("undo", seat("Sol")).code == "forbidden"
    bout.chance.faces = [7]
    assert bout.run("answer Sol 1")["Ogre"].hit_points == 200 - 16


def test_each_dart_of_an_empowered_spell_has_its_own_choice():
    bout = Bout(SOL, OGRE).run("cast magic_missile Ogre --with empowered --damage 4,1,3")
    bout.run("answer Sol none", "answer Sol 1", "answer Sol 4", "answer Sol none")
    assert (200 - bout["Ogre"].hit_points, points(bout), bout.prompts) == (14, 9, [])


def test_a_spell_takes_one_option_but_for_empowered():
    bout = Bout(SOL, OGRE)
    assert bout.refusal("cast fireball Ogre --with quickened,subtle").code == "not-allowed"
    assert points(bout.run("cast fireball Ogre --with quickened,empowered")) == 8


def test_a_subtle_spell_cannot_be_countered():
    assert Bout(SOL, MAGE).run("cast fireball Mage --with subtle --damage-total 1").prompts == [
        ("Mage", "save")
    ]


def test_a_distant_spell_reaches_twice_as_far_and_a_touch_30_feet():
    bout = Bout(SOL, OGRE)
    for line in (
        "cast fire_bolt Ogre --distance 240 --roll 2,2",
        "cast shocking_grasp Ogre --distance 30 --roll 2",
    ):
        assert bout.refusal(line).code == "out-of-range"
        bout.run(f"{line.replace('2,2', '2')} --with distant_spell")
    assert len(bout.attacks) == 2


def test_an_extended_spell_lasts_twice_as_long():
    bout = Bout(SOL, TOR, OGRE).run("cast haste Tor --with extended_spell")
    assert bout["Tor"].effect("haste").duration.round == 21


def test_a_transmuted_spell_deals_the_chosen_type():
    bout = Bout(SOL_2024, OGRE | {"immunities": ["fire"]}, edition="2024")
    assert (
        bout.run("cast fireball Ogre --with transmuted:cold --roll 1 --damage-total 9")["Ogre"].hit_points
        == 191
    )
    assert bout.refusal("cast fireball Ogre --with transmuted:force").code == "invalid"


def test_a_seeking_spell_is_offered_when_a_spell_misses():
    bout = Bout(SOL_2024, OGRE, edition="2024").run("attack Ogre --roll 2", "cast fire_bolt Ogre --roll 2")
    assert (bout.run("answer Sol seeking_spell", "answer Sol 9").attacks, points(bout)) == (
        [(9, "miss"), (17, "hit")],
        9,
    )


@pytest.mark.parametrize(
    ("line", "damage"), [("fireball Ogre --roll 1", 48 + 4), ("magic_missile Ogre", 15 + 4)]
)
def test_an_overchannelled_spell_deals_its_most(line, damage):
    """An evoker of that level also adds its modifier to one of a spell's damage rolls."""
    assert Bout(ILSA, OGRE).run(f"cast {line} --with overchannel")["Ogre"].hit_points == 200 - damage


def test_a_choice_that_cannot_be_paid_for_or_stands_alone_is_refused():
    bout = Bout(SOL, OGRE).run("spend sorcery_points 9")
    assert bout.refusal("cast fireball Ogre --with quickened").code == "no-supply"
    assert bout.refusal("do subtle_spell").message.endswith("cast SPELL --with subtle_spell")
    assert bout.refusal("attack Ogre --with subtle").code == "invalid"
    fireball = next(spell for spell in bout["Sol"].creature.repertoire if spell.name == "Fireball")
    fitting = metamagic.fitting(bout.timeline.rules, bout.fight, bout["Sol"], fireball)
    assert [one.name.split()[0] for one in fitting] == ["Careful", "Distant", "Empowered", "Subtle"]


@pytest.mark.parametrize("ruleset", [rules.name for rules in RULESETS])
def test_ones_own_choice_works_in_every_rule_system(ruleset):
    surge = {
        "name": "Surge",
        "takes": "free",
        "on": "casting",
        "uses": 1,
        "bonuses": [{"amount": 5, "to": ["damage"]}],
    }
    zap = {
        "name": "Zap",
        "level": 0,
        "nodes": [{"kind": "save", "ability": "dex", "then": [{"kind": "damage", "dice": 2}]}],
    }
    one = {
        "name": "Ash",
        "side": "players",
        "initiative": 30,
        "hit_points": 9,
        "features": [surge],
        "spells": [zap],
    }
    bout = Bout(one, {"name": "Brute", "initiative": 2, "hit_points": 50}, ruleset=ruleset)
    assert (
        bout.run("cast zap Brute --with surge --roll 1")["Brute"].hit_points,
        bout["Ash"].pools["surge"],
    ) == (43, 0)
