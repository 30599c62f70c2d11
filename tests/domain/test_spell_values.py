"""Spells, with the values that their text gives. Ilsa's DC is 15, her attack +7, and her modifier +4."""

import pytest

from tests.support.spell_fights import duel, settle

NEW = "2024"


def faces(count, face=1):
    return ",".join([str(face)] * count)


@pytest.mark.parametrize(
    ("spell", "edition", "lines", "lost"),
    [
        ("Sacred Flame", "2014", [f"Thug --damage {faces(4, 3)}", "answer Thug 15"], 0),
        ("Eldritch Blast", "2014", ["Thug --roll 10,10,2,10 --damage 1,2,3"], 6),
        ("Poison Spray", NEW, [f"Thug --roll 10 --damage {faces(4, 2)}"], 8),
        ("Inflict Wounds", "2014", [f"Thug --slot 2 --roll 10 --damage {faces(4, 5)}"], 20),
        ("Inflict Wounds", NEW, [f"Thug --slot 2 --damage {faces(3, 5)}", "answer Thug 15"], 7),
        ("Acid Arrow", "2014", [f"Thug --roll 2 --damage {faces(4, 4)}", "next", "next"], 8),
        ("Acid Arrow", NEW, [f"Thug --roll 10 --damage {faces(4)}", "next", "next", "answer Ilsa 3,3"], 10),
        ("Spiritual Weapon", "2014", ["Thug --slot 5 --roll 10 --damage 1,1"], 6),
        ("Spiritual Weapon", NEW, [f"Thug --slot 5 --roll 10 --damage {faces(4)}"], 8),
        ("Spike Growth", "2014", ["", f"do spike_growth Thug --option 15_feet --damage {faces(6, 2)}"], 12),
        ("Ice Storm", NEW, [f"Thug --slot 5 --damage {faces(3, 10)},{faces(4)}", "answer Thug 1"], 34),
        ("Disintegrate", "2014", [f"Thug --slot 7 --damage {faces(13)}", "answer Thug 1"], 53),
        ("Power Word Kill", NEW, [f"Thug --damage {faces(12, 2)}"], 24),
        ("Hunter's Mark", "2014", ["Thug", "attack Thug --roll 10 --damage 1,6"], 8),
        ("Hunter's Mark", "2014", ["Thug", "attack Thug --as Tor --roll 10 --damage 1"], 4),
        ("Hex", NEW, ["Thug", "attack Thug --roll 20 --damage 1,1,6,6"], 15),
        ("Divine Favor", "2014", ["", "attack Thug --roll 10 --damage 1,4"], 6),
        ("Magic Weapon", NEW, ["Tor --slot 3", "attack Thug --as Tor --roll 4 --damage 1"], 6),
        ("Fire Shield", "2014", ["", "attack Ilsa --as Thug --roll 10 --damage 1", "answer Ilsa 3,4"], 7),
        ("Banishment", "2014", ["Thug", "answer Thug 1", "damage Thug 9 fire"], 0),
        (
            "Branding Smite",
            "2014",
            ["", "attack Thug --roll 10 --damage 1,6,6", "attack Thug --roll 10 --damage 1"],
            16,
        ),
    ],
)
def test_a_spell_deals_the_damage_of_its_text(spell, edition, lines, lost):
    bout = duel(spell, edition=edition).run(f'cast "{spell}" {lines[0]}', *lines[1:])
    assert (300 - bout["Thug"].hit_points, bout.prompts) == (lost, [])


@pytest.mark.parametrize(
    ("spell", "edition", "lines", "hit_points"),
    [
        ("Cure Wounds", "2014", ["Tor --slot 2 --damage 3,4"], 21),
        ("Cure Wounds", NEW, [f"Tor --slot 2 --damage {faces(4, 3)}"], 26),
        ("Mass Healing Word", NEW, ["Ilsa,Tor --slot 4 --damage 1,2,3"], 20),
        ("Heal", "2014", ["Tor --slot 7"], 90),
        ("Aid", "2014", ["Tor --slot 4"], 25),
        ("Goodberry", "2014", ["", "do goodberry Tor"], 11),
        ("Death Ward", "2014", ["Tor", "damage Tor 50"], 1),
        ("Death Ward", "2014", ["Tor", "damage Tor 50", "damage Tor 5"], 0),
        ("Stoneskin", "2014", ["Tor", "attack Tor --as Thug --roll 10 --damage 6"], 6),
        (
            "Protection from Energy",
            "2014",
            ["Tor --option cold", "damage Tor 8 cold", "damage Tor 2 fire"],
            4,
        ),
    ],
)
def test_a_spell_heals_or_wards_as_its_text_says(spell, edition, lines, hit_points):
    bout = duel(spell, edition=edition).run("damage Tor 90", f'cast "{spell}" {lines[0]}', *lines[1:])
    assert bout["Tor"].hit_points == hit_points


def test_a_warding_bond_halves_a_blow_and_passes_that_on():
    bout = duel("Warding Bond").run("cast warding_bond Tor", "damage Tor 21 fire")
    assert (bout["Tor"].hit_points, bout["Ilsa"].hit_points) == (90, 90)


def test_vampiric_touch_heals_half_of_what_was_taken():
    bout = duel("Vampiric Touch", thug={"resistances": ["necrotic"]}).run("damage Ilsa 50")
    assert bout.run("cast vampiric_touch Thug --roll 10 --damage 6,6,6")["Ilsa"].hit_points == 54


def test_shillelagh_changes_a_clubs_die_and_ability():
    bout = duel("Shillelagh", ilsa={"attacks": ["Club"]}).run(
        "cast shillelagh", "attack Thug --roll 10 --damage 8"
    )
    assert bout["Thug"].hit_points == 288


def test_true_strike_makes_one_radiant_attack_with_the_casting_ability():
    bout = duel("True Strike", edition=NEW, ilsa={"attacks": ["Club"]}, thug={"immunities": ["bludgeoning"]})
    bout.run("cast true_strike", "attack Thug --roll 10 --damage 2,1,1,1")
    assert (bout["Thug"].hit_points, bout.conditions("Ilsa")) == (291, [])


def test_one_who_walks_into_a_2014_zone_saves_at_once():
    bout = duel("Spirit Guardians").run("cast spirit_guardians", "next", "do spirit_guardians Thug --as Ilsa")
    assert bout.run("answer Thug 1", "answer Ilsa 1,2,3")["Thug"].hit_points == 294


def test_one_who_walks_into_a_2024_zone_saves_only_once_on_that_turn():
    bout = duel("Spirit Guardians", edition=NEW).run("cast spirit_guardians", "next")
    bout.run("do spirit_guardians Thug --as Ilsa --damage 1,2,3", "answer Thug 1", "next")
    assert (bout["Thug"].hit_points, bout.prompts) == (294, [])
    assert bout.run("next", "next", "next").prompts[0] == ("Thug", "save")


def test_a_web_holds_until_a_strength_check_breaks_it():
    bout = duel("Web").run("cast web Thug", "next", "answer Thug 14", "do escape", "answer Thug 14")
    assert "restrained" in bout.conditions("Thug")
    assert bout.run("do escape", "answer Thug 15").conditions("Thug") == ["web"]


def test_sleep_takes_the_weakest_first_and_damage_wakes_them():
    bout = duel("Sleep", thug={"hit_points": 20}).run(
        "damage Tor 90", f"cast sleep Thug,Tor --damage {faces(5, 5)}"
    )
    assert ["unconscious" in bout.conditions(name) for name in ("Thug", "Tor")] == [False, True]
    assert "unconscious" not in bout.run("damage Tor 1").conditions("Tor")


def test_a_sleeper_who_drops_to_0_stays_unconscious():
    bout = duel("Sleep").run("damage Tor 90", f"cast sleep Tor --damage {faces(5, 5)}", "damage Tor 10")
    assert "unconscious" in bout.conditions("Tor")


def test_haste_costs_a_turn_when_it_ends():
    bout = duel("Haste").run("cast haste Tor", "clear Ilsa concentrating", "next", "next")
    assert bout.refusal("attack Thug").code == "not-allowed"


@pytest.mark.parametrize(
    ("saves", "left"), [((1, 20, 1, 1), {"restrained", "petrified"}), ((20, 1, 20, 1, 20), set())]
)
def test_flesh_to_stone_goes_by_three_saves_of_a_kind(saves, left):
    bout = duel("Flesh to Stone").run("cast flesh_to_stone Thug", "answer Thug 1", "next")
    for face in saves:
        assert "petrified" not in bout.conditions("Thug")
        bout.run("next", f"answer Thug {face}", "next", "next")
    assert set(bout.conditions("Thug")) - {"failed once", "failed twice", "saved once"} == left


def test_a_repeated_save_with_no_first_one_has_the_casters_dc():
    bout = duel("Power Word Stun", thug={"hit_points": 150}).run("cast power_word_stun Thug")
    assert bout["Thug"].effect("stunned").save.dc == 15


def test_a_charm_in_a_fight_is_saved_against_with_advantage():
    assert duel("Charm Person").run("cast charm_person Thug").dice_asked == ["d20", "d20"]
    assert duel("Charm Person").run("cast charm_person Thug --with no_fight_yet").dice_asked == ["d20"]


@pytest.mark.parametrize(("senses", "dice"), [("", 2), ("blindsight 30 ft.", 1)])
def test_blur_does_not_fool_blindsight(senses, dice):
    bout = duel("Blur", thug={"senses": senses}).run("cast blur", "next", "attack Ilsa")
    assert len(bout.dice_asked) == dice


def test_one_who_cannot_be_charmed_does_not_dance():
    bout = duel("Irresistible Dance", thug={"condition_immunities": ["charmed"]})
    assert bout.run("cast irresistible_dance Thug").conditions("Thug") == []


@pytest.mark.parametrize(("save", "hit_points"), [(14, 100), (15, 97)])
def test_an_attack_on_a_sanctuary_is_lost_on_a_failed_save(save, hit_points):
    bout = duel("Sanctuary").run("cast sanctuary Tor", "next", "attack Tor --roll 15 --damage 1")
    assert bout.run(f"answer Thug {save}")["Tor"].hit_points == hit_points


def test_duplicates_take_hits_until_none_is_left():
    bout = duel("Mirror Image").run("cast mirror_image", "next")
    for face, hit_points, images in ((6, 100, 2), (7, 97, 2), (8, 97, 1), (10, 94, 1), (11, 94, 0)):
        bout.run("attack Ilsa --roll 15 --damage 1", f"answer Ilsa {face}")
        assert (bout["Ilsa"].hit_points, len(bout.conditions("Ilsa"))) == (hit_points, images)


@pytest.mark.parametrize(("face", "outcome"), [(10, "hit"), (11, "miss")])
def test_one_who_blinks_away_cannot_be_hit(face, outcome):
    bout = duel("Blink").run("cast blink", "next", f"answer Ilsa {face}", "attack Ilsa --roll 15 --damage 1")
    assert bout.attacks[-1][1] == outcome
    assert bout.run("next", "next").conditions("Ilsa") == ["blink"]


def test_each_target_of_a_prismatic_spray_gets_its_own_ray():
    bout = duel("Prismatic Spray", ilsa={"spell_dc": 30}, thug={"immunities": ["fire"]})
    bout.run(f"cast prismatic_spray Thug,Tor --damage 1,{faces(10)}", "answer Ilsa 6")
    assert not any("not affected" in line for line in settle(bout).log())
    assert (bout["Thug"].hit_points, bout.conditions("Tor")) == (300, ["restrained"])


def test_a_feast_raises_the_maximum_by_its_roll():
    assert duel("Heroes' Feast").run("cast heroes_feast Tor --damage 7,8")["Tor"].hit_points == 115


def test_silence_stops_a_casting_but_not_a_spell_that_is_used_again():
    bout = duel("Silence", "Spiritual Weapon").run("cast spiritual_weapon Thug --roll 2", "cast silence Ilsa")
    assert bout.refusal("cast spiritual_weapon Thug").code == "not-allowed"
    assert bout.run("do spiritual_weapon Thug --roll 10 --damage 1")["Thug"].hit_points == 295


def test_a_2024_shocking_grasp_stops_only_opportunity_attacks():
    bout = duel("Shocking Grasp", edition=NEW).run(f"cast shocking_grasp Thug --roll 10 --damage {faces(4)}")
    assert "Shocking Grasp prevents it" in bout.refusal("attack Ilsa --as Thug --opportunity").message
    assert bout.run("attack Ilsa --as Thug --roll 10 --damage 1")["Ilsa"].hit_points == 97


def test_the_ordeal_of_a_return_to_life_lessens_with_each_long_rest():
    bout = duel("Raise Dead").run("damage Tor 500", "cast raise_dead Tor", "end")
    assert bout["Tor"].hit_points == 1
    assert "ordeal 3" in bout.run("rest long").conditions("Tor")


@pytest.mark.parametrize(
    "spell", ["Revivify", "Raise Dead", "Reincarnate", "Resurrection", "True Resurrection"]
)
def test_a_return_to_life_is_refused_for_the_living_and_spends_nothing(spell):
    refusal = duel(spell).refusal(f"cast {spell.replace(' ', '_')} Tor")
    assert (refusal.code, "dead" in refusal.message) == ("not-allowed", True)


def test_invisibility_ends_with_a_casting_but_still_helps_a_spells_attack():
    bout = duel("Invisibility", "Fire Bolt", "Mage Armor").run("cast invisibility", "cast fire_bolt Thug")
    assert bout.dice_asked == ["d20", "d20"]
    assert settle(bout).conditions("Ilsa") == []
    assert bout.run("cast invisibility", "cast mage_armor").conditions("Ilsa") == ["mage armor"]


@pytest.mark.parametrize(("slot", "held"), [(4, ["concentrating"]), (5, [])])
def test_a_curse_from_level_5_needs_no_concentration(slot, held):
    bout = duel("Bestow Curse").run(f"cast bestow_curse Thug --slot {slot}", "answer Thug 1")
    assert (bout.conditions("Ilsa"), bout.conditions("Thug")) == (held, ["bestow curse"])


def test_a_shapechanger_saves_against_a_moonbeam_with_disadvantage():
    bout = duel("Moonbeam", thug={"tags": "shapechanger"}).run("cast moonbeam Thug", "next")
    assert [prompt["dice"] for prompt in bout.summary()["prompts"] if prompt["for"] == "Thug"] == [
        ["d20"] * 2
    ]


def test_the_log_does_not_take_a_spells_name_for_an_adjective():
    assert "Ilsa has true seeing (1 hour)." in duel("True Seeing").run("cast true_seeing").log()
