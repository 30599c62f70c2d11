"""Entries that join a hit. The attacker's blade is +7 and deals 1d8+4; the Ogre has 200 hit points."""

import pytest

from domain.mechanics import riders
from server.rules import RULESETS
from tests.support.fights import Bout, seat
from tests.support.reactors import HEXER, OGRE, hero

VEX = hero("Vex", 40, {"rogue": 5})
TOR = hero("Tor", 40, {"paladin": 5})
KAI = hero("Kai", 40, {"monk": 5}, subclass="Open Hand")
HIT = "attack Ogre --roll 10 --damage 1"


def open_riders(bout, name):
    return [one.entry.name for one in riders.open_to(bout.timeline.rules, bout.fight, bout[name])]


def test_a_rider_is_open_after_a_hit_and_until_it_is_used():
    bout = Bout(VEX, OGRE).run("attack Ogre --roll 2")
    assert (open_riders(bout, "Vex"), bout.refusal("do sneak_attack").code) == ([], "not-allowed")
    assert open_riders(bout.run(HIT), "Vex") == ["Sneak Attack"]
    assert bout.run("do sneak_attack --damage 1,2,3")["Ogre"].hit_points == 189
    assert (open_riders(bout.run(HIT), "Vex"), bout.refusal("do sneak_attack").code) == ([], "not-allowed")


def test_a_hit_of_an_earlier_turn_takes_no_rider_but_an_opportunity_attack_does():
    vex, bout = seat("Vex"), Bout(VEX, OGRE).run(HIT, "next")
    assert bout.refusal("do sneak_attack", vex).code == "not-allowed"
    assert (
        bout.run(f"{HIT} --opportunity", "do sneak_attack --damage 1,1,1", by=vex)["Ogre"].hit_points == 187
    )


def test_the_log_records_the_word_that_a_rider_needed():
    said = "Vex says: ally beside the target."
    assert said in Bout(VEX, OGRE).run(HIT, "do sneak_attack --dice auto").log()
    assert (
        said
        not in Bout(VEX, OGRE)
        .run("attack Ogre --adv --roll 9,9 --damage 1", "do sneak_attack --dice auto")
        .log()
    )


def test_a_rider_is_refused_where_the_hit_fails_its_tests_or_another_target_is_named():
    bout = Bout(VEX, OGRE, HEXER).run("attack Ogre --dis --roll 9,9 --damage 1")
    assert bout.refusal("do sneak_attack").message.endswith("only without disadvantage.")
    assert bout.run(HIT).refusal("do sneak_attack Hexer").message.endswith("which was on Ogre.")


def test_a_riders_damage_has_the_weapons_type_and_is_resisted_together_with_the_hit():
    bout = Bout(VEX, OGRE | {"resistances": ["slashing"]}).run(HIT, "do sneak_attack --damage 1,1,1")
    assert bout["Ogre"].hit_points == 196


def test_a_hit_with_its_rider_forces_one_concentration_save():
    bout = Bout(TOR, OGRE).run("concentrate Fog --as Ogre", HIT, "do divine_smite --slot 2 --damage 8,8,8")
    assert [asked.call.dc for asked in bout.fight.saves.values()] == [14]


def test_a_hit_takes_one_smite_and_the_next_hit_another():
    bout = Bout(TOR, OGRE | {"type": "undead"}).run(HIT, "do divine_smite --damage 1,1,1")
    assert bout.refusal("do divine_smite").message == "That hit already has Divine Smite."
    assert bout.run(HIT, "do divine_smite --damage 1,1,1")["Tor"].pools["slot_1"] == 2


@pytest.mark.parametrize("verb", ["do", "cast"])
def test_by_the_2024_rules_a_smite_is_a_spell_that_takes_the_bonus_action(verb):
    bout = Bout(TOR, OGRE, edition="2024").run("attack Ogre --roll 20 --damage 1,1")
    bout.run(f"{verb} divine_smite --slot 2 --damage 1,1,1,1,1,1")
    assert (bout["Ogre"].hit_points, bout["Tor"].pools["slot_2"]) == (188, 1)
    assert open_riders(bout.run(HIT), "Tor") == []


def test_a_smite_that_lasts_lays_its_effect_on_the_target():
    bout = Bout(TOR | {"spells": ["Shining Smite"]}, OGRE, edition="2024").run(
        HIT, "cast shining_smite --damage 1,1"
    )
    assert ("shining smite" in bout.conditions("Ogre"), bout.conditions("Tor")) == (True, ["concentrating"])


def test_stunning_strike_calls_for_a_save():
    bout = Bout(KAI, OGRE).run(HIT, "do stunning_strike", "answer Ogre 1")
    assert (bout.conditions("Ogre"), bout["Kai"].pools["ki"]) == (["stunned"], 4)


def test_open_hand_technique_follows_only_a_blow_of_a_flurry():
    bout = Bout(KAI, OGRE).run(HIT)
    assert open_riders(bout, "Kai") == ["Stunning Strike"]
    bout.run(
        "do flurry_of_blows Ogre --roll 15,15 --damage 1,1", "do open_hand --option topple", "answer Ogre 1"
    )
    assert bout.conditions("Ogre") == ["prone"]


def test_a_cunning_strike_gives_up_a_die():
    bout = Bout(VEX, OGRE, edition="2024").run(
        HIT, "do sneak_attack --option trip --damage 1,1", "answer Ogre 1"
    )
    assert (bout["Ogre"].hit_points, bout.conditions("Ogre")) == (193, ["prone"])


def test_a_riders_tests_see_the_target_as_the_hit_found_it():
    cull = {"name": "Cull", "takes": "free", "on": "hit", "requires": ["target wounded"]}
    bout = Bout(TOR | {"features": [cull | {"nodes": [{"kind": "damage", "dice": 3}]}]}, OGRE).run(HIT)
    assert bout.refusal("do cull").code == "not-allowed"
    assert bout.run(HIT, "do cull")["Ogre"].hit_points == 187


def test_one_undo_takes_back_a_rider_with_its_roll_and_leaves_the_hit():
    bout = Bout(TOR, OGRE).run(HIT)
    before = bout.fight
    assert bout.run("do divine_smite", "answer Tor 4,4", "undo").fight == before


@pytest.mark.parametrize("ruleset", [rules.name for rules in RULESETS])
def test_ones_own_rider_works_in_every_rule_system(ruleset):
    sting = {"name": "Sting", "takes": "free", "on": "hit", "nodes": [{"kind": "damage", "dice": "1d4"}]}
    plain = {"hit_points": 50, "armor_class": 10, "attacks": [{"name": "Fist", "to_hit": 2, "damage": "9"}]}
    one = plain | {"name": "Ash", "side": "players", "initiative": 30, "features": [sting]}
    bout = Bout(one, plain | {"name": "Brute", "initiative": 2}, ruleset=ruleset).run(
        "attack Brute --roll 10"
    )
    left = bout["Brute"].hit_points
    assert bout.run("do sting --damage 3")["Brute"].hit_points == left - 3
