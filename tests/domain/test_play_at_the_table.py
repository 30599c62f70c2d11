"""SRD spells and features where they meet each other, as they do in play."""

import pytest

from tests.support.characters import BRUTE, EDITIONS, hero
from tests.support.fights import Bout, seat

GHOUL = BRUTE | {"name": "Ghoul", "type": "undead", "initiative": 4}


@pytest.mark.parametrize("edition", EDITIONS)
def test_one_way_to_stay_up_is_spent_at_a_time_and_a_ward_goes_first(edition):
    orc = hero("barbarian 11", species="Orc" if edition == "2024" else "Half-Orc")
    cleric = hero("cleric 7", name="Odo", initiative=9, spells=["Death Ward"])
    bout = Bout(orc, cleric, edition=edition).run("cast death_ward Ash --as Odo", "do rage")

    def after_a_fall():
        pools = bout.run("damage Ash 60 fire")["Ash"].pools
        return pools["relentless_endurance"], pools["relentless_rage"], bout.prompts

    assert after_a_fall() == (1, 5, [])
    assert after_a_fall() == (0, 5, [])
    assert after_a_fall() == (0, 4, [("Ash", "save")])


def test_a_trait_that_ends_conditions_is_silent_while_there_are_none():
    bout = Bout(hero("monk 10"), BRUTE, edition="2024").run("next", "next")
    assert "Self-Restoration" not in str(bout.log())
    assert bout.run("condition Ash poisoned", "next").conditions("Ash") == []


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("spell", ["Spirit Guardians", "Vampiric Touch"])
def test_dispel_magic_on_a_caster_ends_the_spell_that_it_holds_about_itself(spell, edition):
    priest = BRUTE | {"spell_slots": [0, 0, 1], "spells": [spell]}
    bout = Bout(hero("wizard 5", spells=["Dispel Magic"]), priest, edition=edition, dice="auto")
    bout.run(f'cast "{spell}" Ash --as Brute', "cast dispel_magic Brute")
    assert (bout.conditions("Brute"), bout.conditions("Ash")) == ([], [])


def test_dispel_magic_on_a_caster_leaves_the_spell_that_it_holds_on_another():
    priest = BRUTE | {"spell_slots": [1], "spells": ["Bless"]}
    bout = Bout(hero("wizard 5", spells=["Dispel Magic"]), priest, GHOUL)
    bout.run("cast bless Ghoul --as Brute", "cast dispel_magic Brute")
    assert bout.conditions("Ghoul") == ["bless"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_empowered_evocation_joins_one_dart_and_a_mark_none(edition):
    ash = hero(
        "wizard 10", subclass="Evocation", abilities={"int": 18}, spells=["Magic Missile", "Hunter's Mark"]
    )
    bout = Bout(ash, BRUTE, edition=edition).run("cast hunters_mark Brute")
    assert bout.run("cast magic_missile Brute --damage 1,2,3")["Brute"].hit_points == 500 - (2 + 3 + 4) - 4


@pytest.mark.parametrize("edition", EDITIONS)
def test_mirror_image_and_sanctuary_ask_for_their_rolls_and_for_no_choice(edition):
    ash = hero("wizard 5", spells=["Mirror Image", "Sanctuary"])
    mirrored = Bout(ash, BRUTE, edition=edition).run("cast mirror_image", "next", "attack Ash --roll 15")
    assert mirrored.prompts == [("Ash", "roll")]
    mirrored.run("answer Ash 6" if edition == "2014" else "answer Ash 1,1,3")
    assert (mirrored.attacks, mirrored["Ash"].has("third duplicate")) == ([(21, "miss")], False)
    warded = Bout(ash, BRUTE, edition=edition).run("cast sanctuary", "next", "attack Ash")
    assert warded.prompts == [("Brute", "save")]


def test_a_pact_slot_and_a_slot_of_its_level_are_told_apart():
    ash = hero("warlock 1, sorcerer 3", spells=["Mage Armor", "Shield", "Fire Bolt"])
    bout = Bout(ash, BRUTE).run("cast mage_armor --pay slot_1", "next", "attack Ash --roll 11")
    bout.run("cast shield --pay slot_1", "next")
    assert (bout["Ash"].pools["pact_slot"], bout["Ash"].pools["slot_1"]) == (1, 2)
    assert bout.run("cast mage_armor")["Ash"].pools["pact_slot"] == 0
    wrong = ("mage_armor --pay pact", "mage_armor --pay rage", "mage_armor --pay slot_2 --slot 1")
    codes = [bout.refusal(f"cast {line}").code for line in (*wrong, "fire_bolt Brute --pay slot_1")]
    assert codes == ["no-supply", "invalid", "invalid", "invalid"]


@pytest.mark.parametrize(("kind", "taken"), [("undead", 5 + 7), ("giant", 5)])
def test_a_rider_that_needs_a_type_is_offered_and_paid_for_whatever_the_target_is(kind, taken):
    bane = {"name": "Gravebane", "on": "hit", "takes": "free", "uses": 1, "requires": ["target is undead"]}
    ash, player = hero("fighter 1", features=[bane | {"nodes": [{"kind": "damage", "dice": 7}]}]), seat("Ash")
    bout = Bout(ash, BRUTE | {"type": kind}).run("attack Brute --roll 15 --damage 1", by=player)
    assert [rider.name for rider in bout.row("Ash", player).riders] == ["Gravebane"]
    bout.run("do gravebane", by=player)
    assert (bout["Brute"].hit_points, bout["Ash"].pools["gravebane"]) == (500 - taken, 0)
    assert "undead" not in str(bout.log(player))


def test_an_attack_that_needs_a_held_target_previews_each_target_by_itself():
    bite = {"name": "Bite", "to_hit": 4, "damage": "1d6", "requires": ["target has grappled"]}
    bout = Bout(hero("fighter 1", attacks=[bite]), BRUTE, GHOUL).run("condition Ghoul grappled")
    shown = bout.send("attack Brute,Ghoul --showmods")
    assert [bool(one.refusal) for one in shown.previews] == [True, False]


@pytest.mark.parametrize(("slot", "listed"), [(1, ["counterspell"]), (5, ["counterspell", "counterspell_5"])])
def test_the_dm_is_offered_only_the_slots_that_would_counter_differently(slot, listed):
    lich = BRUTE | {"spell_slots": [1] * 9, "spells": ["Counterspell"]}
    bout = Bout(hero("wizard 9", spells=["Magic Missile"]), lich).run(
        f"cast magic_missile Brute --slot {slot}"
    )
    assert bout.summary()["prompts"][0]["options"] == [*listed, "none", "never"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_what_needs_a_rage_does_nothing_without_one(edition):
    bout = Bout(hero("barbarian 11", subclass="Berserker"), edition=edition)
    assert bout.run("condition Ash frightened").conditions("Ash") == ["frightened"]
    assert bout.run("damage Ash 60")["Ash"].has("unconscious")


@pytest.mark.parametrize(("before", "dice"), [([], ["d8"]), (["do reckless_attack"], ["d8", "d6", "d6"])])
def test_a_revised_frenzy_needs_a_reckless_attack(before, dice):
    bout = Bout(hero("barbarian 3", subclass="Berserker"), BRUTE, edition="2024").run("do rage", *before)
    assert bout.run("attack Brute --total 20").dice_asked == dice
