"""Weapon masteries, and thrown weapons."""

import pytest

from domain.refusal import Refusal
from tests.support.fights import Bout, seat

OGRE = {"name": "Ogre", "initiative": 5, "armor_class": 12, "hit_points": 100, "attacks": ["Club"]}
HIT, MISS = "attack Ogre --roll 10 --damage 2", "attack Ogre --roll 2"


def master(*weapons, **more):
    tor = {"name": "Tor", "side": "players", "initiative": 20, "armor_class": 18, "hit_points": 40}
    tor |= {"abilities": {"strength": 18}, "attacks": weapons, "masteries": weapons} | more
    return Bout(tor, OGRE, OGRE | {"name": "Troll", "initiative": 1}, edition="2024", strict_actions=True)


def test_graze_deals_the_modifier_on_a_miss_whatever_was_typed_for_a_hit():
    assert master("Greatsword").run(f"{MISS} --damage-total 30")["Ogre"].hit_points == 96
    assert master("Greatsword", masteries=["Maul"]).run(MISS)["Ogre"].hit_points == 100


def test_a_weapon_written_by_hand_has_the_mastery_of_its_name():
    sword = {"name": "Greatsword +1", "to_hit": 7, "damage": "2d6+5", "damage_type": "slashing"}
    assert master("Greatsword", attacks=[sword]).run(MISS)["Ogre"].hit_points == 96


def test_a_misspelt_weapon_among_the_masteries_is_refused():
    with pytest.raises(Refusal, match='Did you mean "Greatsword"'):
        master("Greatsword", masteries=["Greatswrod"])


def test_a_correction_turns_a_graze_into_a_hit_and_back():
    bout = master("Greatsword")
    line = bout.send(MISS).number
    assert bout.run(f"correct {line} --roll 15 --damage 3,3")["Ogre"].hit_points == 90
    assert bout.run(f"correct {line} --roll 3")["Ogre"].hit_points == 96


def test_cleave_is_one_free_attack_on_another_creature_with_no_ability_damage():
    bout, cleave = master("Greataxe"), "attack Troll --with cleave --roll 10 --damage 2"
    assert bout.refusal(cleave).code == "not-allowed"
    assert bout.run(HIT).refusal(f"{HIT} --with cleave").code == "not-allowed"
    assert bout.run(cleave, by=seat("Tor"))["Troll"].hit_points == 98
    assert "once a turn" in bout.refusal(f"{HIT} --with cleave").message
    assert bout.run("next", "next", "next").refusal(f"{HIT} --with cleave").code == "not-allowed"


def test_nick_leaves_the_bonus_action():
    bout = master("Shortsword", "Scimitar").run(MISS, f"{MISS} --offhand --weapon scimitar")
    assert bout["Tor"].spent == {"action"}


def test_sap_spoils_only_the_next_attack():
    bout = master("Mace").run(HIT, "next", "attack Tor --roll 19,2", "attack Tor --roll 3")
    assert bout.attacks[1:] == [(4, "miss"), (5, "miss")]


def test_vex_helps_only_the_wielders_next_attack_until_its_next_turn_ends():
    bout = master("Rapier").run(HIT, "attack Ogre --as Troll --roll 2", "next", "next", "next")
    assert bout.run("attack Ogre").dice_asked == ["d20", "d20"]
    assert master("Rapier").run(HIT, *["next"] * 4).conditions("Ogre") == []


def test_slow_shows_once_and_push_is_told():
    assert master("Club").run(HIT, HIT).conditions("Ogre") == ["slow"]
    assert "can be pushed" in master("Pike").run(HIT).log()[-1]


def test_topple_calls_for_a_save_unless_it_is_declined():
    assert master("Battleaxe").run(HIT, "answer Ogre 13").conditions("Ogre") == ["prone"]
    assert master("Battleaxe").run(HIT, "answer Ogre 14").conditions("Ogre") == []
    assert master("Battleaxe").run(f"{HIT} --with no_topple").prompts == []


def test_a_throw_spends_a_supply_of_the_weapons_name():
    bout = master("Dagger", supplies={"daggers": 1}).run(MISS, f"{MISS} --distance 20")
    assert "Tor spends 1 dagger: 0 left." in bout.log()
    assert bout.refusal(f"{MISS} --distance 20").code == "no-supply"
    assert master("Dagger", supplies={"arrows": 1}).run(f"{MISS} --distance 20").attacks == [(8, "miss")]


def test_a_hit_that_is_corrected_to_a_miss_takes_its_mastery_back():
    for weapon in ("Mace", "Battleaxe"):
        bout = master(weapon)
        line = bout.send(HIT).number
        bout.run(*["answer Ogre 2"] * len(bout.prompts), f"correct {line} --roll 2")
        assert (bout["Ogre"].hit_points, bout.conditions("Ogre")) == (100, [])
