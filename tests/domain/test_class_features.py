"""The main features of each class. The hero has +4 Strength, +3 Dexterity and +3 Charisma."""

import pytest

from domain.model import events as e
from tests.support.characters import BRUTE, EDITIONS, SWORD, hero
from tests.support.fights import Bout, seat
from tests.support.scenario import event, given

each_edition = pytest.mark.parametrize("edition", EDITIONS)
PAL = {"name": "Pal", "side": "players", "initiative": 10, "armor_class": 12, "hit_points": 40}
GHOUL = BRUTE | {"name": "Ghoul", "type": "undead", "challenge": 1, "initiative": 3}
BONES = GHOUL | {"name": "Bones", "challenge": "1/4", "hit_points": 13}
HIT = "attack brute --roll 10 --damage 1"
CLUBBED = "attack ash --as brute --roll 15 --damage 3,3"


def lost(bout, name="Brute"):
    return bout[name].max_hit_points - bout[name].hit_points


def test_rage_spends_a_use_and_the_bonus_action():
    given(hero("barbarian 3"), BRUTE).when("do rage").then(
        event(e.WeaponUsed, who="Ash", weapon="Rage"),
        event(e.ActionSpent, what="bonus-action"),
        event(e.NumberSet, name="rage", value=2),
        event(e.EffectAdded, who="Ash", effect={"name": "rage"}),
    )


@each_edition
def test_rage_adds_damage_halves_blows_and_stops_spells(edition):
    bout = Bout(hero("barbarian 9, cleric 1", spells=["Bless"]), BRUTE, edition=edition)
    bout.run("cast bless ash", "do rage", HIT, CLUBBED)
    assert (lost(bout), lost(bout, "Ash"), bout.conditions("Ash")) == (1 + 4 + 3, 5, ["rage"])
    assert bout.refusal("cast bless ash").code == "not-allowed"


@pytest.mark.parametrize(
    ("edition", "lines", "lasts"),
    [
        ("2014", ["next"], False),
        ("2014", [HIT, "next"], True),
        ("2014", [HIT, "next", "next", "next"], False),
        ("2014", [HIT, "next", CLUBBED, "next", "next"], True),
        ("2014", [HIT, "next", CLUBBED, "next", "next", "next", "next"], False),
        ("2014", [HIT, "condition ash stunned"], True),
        ("2014", [HIT, "condition ash unconscious"], False),
        ("2014", [HIT, "do end_rage"], False),
        ("2024", ["next"], True),
        ("2024", ["next", CLUBBED, "next", "next"], False),
        ("2024", ["next", "next", HIT, "next"], True),
        ("2024", ["next", "next", "do extend_rage", "next"], True),
        ("2024", ["condition ash stunned"], False),
        ("2024", [HIT, "end"], False),
        ("2024", ["damage ash 60 fire"], False),
    ],
)
def test_rage_ends_as_its_edition_says(edition, lines, lasts):
    bout = Bout(hero("barbarian 3"), BRUTE, edition=edition).run("do rage", *lines)
    assert bout["Ash"].has("rage") == lasts


@each_edition
def test_a_persistent_rage_needs_no_fighting(edition):
    assert Bout(hero("barbarian 15"), BRUTE, edition=edition).run("do rage", *["next"] * 6)["Ash"].has("rage")


def test_a_frenzy_gives_one_more_attack_and_ends_in_exhaustion():
    bout = Bout(hero("barbarian 3", subclass="Berserker"), BRUTE, strict_actions=True)
    bout.run("do rage", "do frenzy", HIT, "next", "next")
    bout.run(HIT, "do frenzied_attack", HIT, by=seat("Ash"))
    assert bout.refusal(HIT, by=seat("Ash")).code == "not-allowed"
    assert bout.run("end", "rest short").conditions("Ash") == ["exhaustion"]


@each_edition
def test_a_reckless_attack_gives_advantage_both_ways(edition):
    bout = Bout(hero("barbarian 2"), BRUTE, edition=edition)
    bout.run(
        "do reckless_attack",
        "attack brute --roll 2,10 --damage 1",
        "next",
        "attack ash --roll 2,12 --damage 1,1",
    )
    assert bout.attacks == [(16, "hit"), (18, "hit")]
    assert bout.run("next", HIT).refusal("do reckless_attack").code == "not-allowed"


def test_a_brutal_strike_gives_up_the_advantage():
    bout = Bout(hero("barbarian 9"), BRUTE, edition="2024").run(
        "do reckless_attack", "attack brute --roll 9,10 --damage 1"
    )
    assert bout.refusal("do brutal_strike").code == "not-allowed"
    bout.run(f"{HIT} --with brutal_strike", "do brutal_strike --option hamstring --damage 7")
    assert (lost(bout), bout.conditions("Brute")) == (5 + 5 + 7, ["hamstrung"])


def test_a_brutal_critical_adds_one_die_that_is_not_doubled():
    assert Bout(hero("barbarian 9"), BRUTE).run("attack brute --roll 20").dice_asked == ["d8"] * 3


@pytest.mark.parametrize(("edition", "health"), [("2014", 1), ("2024", 22)])
def test_a_relentless_rage_is_harder_each_time(edition, health):
    bout = Bout(hero("barbarian 11"), BRUTE, edition=edition).run(
        "do rage", "damage ash 60 fire", "answer ash 4"
    )
    assert (bout["Ash"].hit_points, bout.conditions("Ash")) == (health, ["rage"])
    assert bout.run("damage ash 30 fire", "answer ash 8")["Ash"].hit_points == 0


@each_edition
def test_an_inspiration_die_is_offered_after_a_miss_and_used_once(edition):
    bout = Bout(hero("bard 5"), PAL | {"attacks": [SWORD]}, BRUTE, edition=edition)
    bout.run(
        "do bardic_inspiration pal",
        "next",
        "attack brute --roll 5",
        "answer pal bardic_inspiration",
        "answer pal 4",
    )
    assert (bout.attacks, bout.conditions("Pal"), bout["Ash"].pools["bardic_inspiration"]) == (
        [(11, "hit")],
        [],
        2,
    )


def test_cutting_words_turn_a_hit_on_a_friend():
    bout = Bout(hero("bard 3", subclass="Lore"), PAL, BRUTE)
    bout.run("attack pal --as brute --roll 7", "answer ash cutting_words", "answer ash 2")
    assert (bout.attacks, bout["Ash"].pools["bardic_inspiration"]) == ([(11, "miss")], 2)


def test_turning_destroys_weak_undead_and_routs_others_until_they_are_hurt():
    bout = Bout(hero("cleric 5"), BRUTE, GHOUL, BONES).run("do turn_undead brute,ghoul,bones")
    bout.run("answer ghoul 1", "answer bones 1")
    assert [bout.conditions(name) for name in ("Brute", "Ghoul", "Bones")] == [[], ["turned"], ["dead"]]
    assert bout.run("damage ghoul 1").conditions("Ghoul") == []
    assert bout.refusal("do turn_undead ghoul").code == "no-supply"


def test_the_revised_turning_sears_without_ending_itself():
    bout = Bout(hero("cleric 5"), GHOUL, edition="2024").run(
        "do turn_undead ghoul --damage 3,4", "answer ghoul 1"
    )
    assert (lost(bout, "Ghoul"), bout.conditions("Ghoul")) == (7, ["frightened", "incapacitated"])
    assert bout.run("damage ghoul 1").conditions("Ghoul") == []


def test_a_life_cleric_heals_more_and_is_healed_in_turn():
    bout = Bout(hero("cleric 6", subclass="Life"), PAL, BRUTE).run("damage ash,pal 30")
    bout.run("cast cure_wounds pal --slot 2 --damage 1,1")
    assert (lost(bout, "Pal"), lost(bout, "Ash")) == (30 - 2 - 2 - 4, 30 - 4)


def test_preserve_life_is_shared_out_up_to_half_of_each_maximum():
    bout = Bout(hero("cleric 4", subclass="Life"), PAL, BRUTE).run("damage ash 58", "damage pal 24")
    bout.run("do preserve_life ash,pal")
    assert (bout["Ash"].hit_points, bout["Pal"].hit_points) == (2 + 16, 20)


@each_edition
def test_second_wind_heals_and_an_action_surge_gives_every_attack_again(edition):
    bout = Bout(hero("fighter 5"), BRUTE, edition=edition, strict_actions=True).run("damage ash 30")
    bout.run("do second_wind --damage 4", HIT, HIT, "do action_surge", HIT, HIT, by=seat("Ash"))
    assert (lost(bout, "Ash"), bout.refusal(HIT, by=seat("Ash")).code) == (21, "not-allowed")


@pytest.mark.parametrize(("edition", "face"), [("2014", 13), ("2024", 4)])
def test_indomitable_rolls_a_failed_save_again(edition, face):
    bout = Bout(hero("fighter 9"), BRUTE, edition=edition).run(
        "save ash wis 15 --on-fail stunned", "answer ash 1"
    )
    bout.run("answer ash indomitable", f"answer ash {face}")
    assert (bout.conditions("Ash"), bout.prompts, bout["Ash"].pools["indomitable"]) == ([], [], 0)


def test_a_champion_scores_a_critical_on_19():
    assert Bout(hero("fighter 3", subclass="Champion"), BRUTE).run("attack brute --roll 19").attacks == [
        (25, "critical-hit")
    ]


def test_a_fighting_style_is_not_added_to_a_total_that_is_written():
    bows = ["Longbow", {"name": "Old Bow", "to_hit": 7, "damage": "1d8", "range": 150}]
    bout = Bout(hero("fighter 1", features=["Archery"], attacks=bows), BRUTE)
    bout.run("attack brute --weapon longbow --roll 1", "attack brute --weapon old_bow --roll 1")
    assert [total for total, _ in bout.attacks] == [8, 8]


MONK = {"abilities": {"dex": 18, "wis": 16}, "attacks": ["Dagger", "Quarterstaff"]}


@pytest.mark.parametrize(("edition", "pool", "die"), [("2014", "ki", "d6"), ("2024", "focus", "d8")])
def test_a_monk_strikes_with_dexterity_and_its_die_and_a_flurry_is_two_blows(edition, pool, die):
    bout = Bout(hero("monk 5", **MONK), BRUTE, edition=edition).run("attack brute --weapon dagger --roll 10")
    assert bout.dice_asked == [die]
    bout.run("answer ash 1", "attack brute --weapon unarmed_strike --roll 10 --damage 1")
    bout.run("do flurry_of_blows brute --roll 10,10 --damage 1,1")
    assert (bout.attacks, lost(bout), bout["Ash"].pools[pool]) == ([(17, "hit")] * 4, 20, 4)


@each_edition
def test_a_stunning_strike_calls_for_a_save_against_wisdom(edition):
    bout = Bout(hero("monk 5", **MONK), BRUTE, edition=edition).run(
        HIT, "do stunning_strike", "answer brute 13"
    )
    assert bout.conditions("Brute") == ["stunned"]
    assert bout.run("next", "next")["Brute"].has("stunned") == (edition == "2014")


def test_a_deflection_takes_its_roll_off_the_damage():
    bout = Bout(hero("monk 3", **MONK), BRUTE, edition="2024").run(
        CLUBBED, "answer ash deflect_attacks", "answer ash 1"
    )
    assert lost(bout, "Ash") == 10 - (1 + 4 + 3)


@pytest.mark.parametrize(
    ("target", "slot", "dice"), [("brute", 1, 2), ("ghoul", 1, 3), ("brute", 5, 5), ("ghoul", 5, 6)]
)
def test_a_smite_grows_with_its_slot_up_to_a_limit_and_against_the_undead(target, slot, dice):
    bout = Bout(hero("paladin 2, sorcerer 8"), BRUTE, GHOUL).run(f"attack {target} --roll 10 --damage 1")
    assert bout.run(f"do divine_smite --slot {slot}").dice_asked == ["d8"] * dice


def test_the_revised_smite_is_a_spell_that_is_free_once():
    bout = Bout(hero("paladin 2"), BRUTE, edition="2024").run(HIT, "do divine_smite --damage 1,1")
    assert (lost(bout), bout["Ash"].pools["divine_smite"], bout["Ash"].pools["slot_1"]) == (7, 0, 2)


@each_edition
def test_a_paladins_auras_hold_for_it_and_for_those_inside_until_it_falls(edition):
    bout = Bout(hero("paladin 10"), PAL, BRUTE, edition=edition).run("do aura_of_protection pal")
    bout.run(
        "save ash,pal int 13 --on-fail prone", "answer ash 9", "answer pal 10", "condition ash,pal frightened"
    )
    assert (bout.conditions("Ash"), bout.conditions("Pal")) == ([], ["aura of protection"])
    assert bout.run("damage ash 60", "save pal int 13 --on-fail prone", "answer pal 10")["Pal"].has("prone")


def test_colossus_slayer_joins_one_hit_a_turn_on_the_wounded():
    bout = Bout(hero("ranger 11", features=["Colossus Slayer"]), BRUTE)
    bout.run(HIT, "attack brute --roll 10 --damage 1,8", HIT)
    assert (lost(bout), bout.prompts) == (15 + 8, [])
    assert bout.run("next", "next", "attack brute --roll 10").dice_asked == ["d8", "d8"]


def test_sneak_attack_needs_a_fine_weapon_and_no_disadvantage():
    scene = given(hero("rogue 3", attacks=[SWORD, "Rapier"]), BRUTE, after=[HIT])
    scene.when("do sneak_attack").then_refused("not-allowed", "finesse")
    scene.bout.run("attack brute --weapon rapier --dis --roll 10,10 --damage 1")
    scene.when("do sneak_attack").then_refused("not-allowed", "disadvantage")


def test_a_cunning_strike_trades_a_die_for_its_effect():
    bout = Bout(hero("rogue 5", attacks=["Rapier"]), BRUTE, edition="2024")
    bout.run(HIT, "do sneak_attack --option trip --damage 1,1", "answer brute 13")
    assert (lost(bout), bout.conditions("Brute")) == (7, ["prone"])


def test_a_cunning_action_leaves_the_action_free():
    assert Bout(hero("rogue 2"), BRUTE).run("do disengage")["Ash"].spent == {"bonus-action"}


@each_edition
def test_a_font_of_magic_trades_points_for_slots_and_back(edition):
    pools = (
        Bout(hero("sorcerer 5"), BRUTE, edition=edition)
        .run("do font_of_magic --option slot_3", "do convert_slot --slot 2")["Ash"]
        .pools
    )
    assert (pools["slot_3"], pools["slot_2"], pools["sorcery_points"]) == (3, 2, 2)


def test_agonizing_blast_adds_to_each_beam():
    bout = Bout(hero("warlock 5", spells=["Eldritch Blast"], features=["Agonizing Blast"]), BRUTE)
    assert lost(bout.run("cast eldritch_blast brute --roll 10,10 --damage 1,1")) == 8


def test_a_fiends_warlock_gains_from_a_kill():
    bout = Bout(hero("warlock 4", subclass="The Fiend"), BRUTE | {"hit_points": 2}, GHOUL).run(HIT)
    assert bout["Ash"].temp_hit_points == 7


def test_arcane_recovery_gives_back_half_the_wizards_level_in_slots_between_fights():
    bout = Bout(hero("wizard 5"), BRUTE).run("spend slot_2 2", "spend slot_1")
    assert bout.refusal("do arcane_recovery").code == "not-allowed"
    bout.run("end", "rest short", "do arcane_recovery --as ash --option slot_2")
    assert bout.refusal("do arcane_recovery --as ash --option slot_2").code == "no-supply"
    pools = bout.run("do arcane_recovery --as ash")["Ash"].pools
    assert (pools["slot_1"], pools["slot_2"]) == (4, 2)


@pytest.mark.parametrize(("edition", "attacks_left"), [("2014", 0), ("2024", 1)])
def test_a_breath_takes_the_action_or_one_attack_of_it(edition, attacks_left):
    bout = Bout(hero("fighter 5", species="Blue Dragonborn"), BRUTE, edition=edition)
    bout.run("do breath_weapon brute --damage 3,4", "answer brute 12")
    assert (lost(bout), bout["Ash"].attacks_left) == (7, attacks_left)


@each_edition
def test_a_halfling_rolls_a_1_again(edition):
    bout = Bout(hero("fighter 1", species="Halfling"), BRUTE, edition=edition).run(
        "attack brute --roll 1,10 --damage 1"
    )
    assert bout.attacks == [(16, "hit")]


def test_a_half_orc_stays_up_once():
    bout = Bout(hero("fighter 1", species="Half-Orc"), BRUTE).run("damage ash 60")
    assert (bout["Ash"].hit_points, bout.conditions("Ash")) == (1, [])
    assert bout.run("damage ash 5")["Ash"].hit_points == 0


@each_edition
def test_magic_cannot_put_an_elf_to_sleep(edition):
    witch = BRUTE | {"spells": ["Sleep"], "spell_slots": [1], "spell_dc": 30}
    elf, pal = hero("fighter 1", species="Elf", hit_points=2), PAL | {"hit_points": 2}
    bout = Bout(elf, pal, witch, edition=edition, dice="auto").run(
        "cast sleep ash,pal --as brute", *["next"] * 3
    )
    assert (bout.conditions("Ash"), bout["Pal"].has("unconscious")) == ([], True)


def test_one_aura_can_be_named_by_itself():
    bout = Bout(hero("paladin 10"), PAL, BRUTE).run("do aura_of_courage pal", "condition pal frightened")
    assert bout.conditions("Pal") == ["aura of courage"]
