import pytest

from tests.domain.rulesets.casts import DRONE, HUSK, VESPER, destiny, entry, hit_points, logged
from tests.support.fights import seat

FIRE = "attack drone --weapon mortar"


def test_a_shot_is_spent_and_each_target_saves_for_half_of_one_roll():
    # DC 8 + 3 + 4, against 5 + 6 + 4 damage.
    bout = destiny().run("attack drone,husk --weapon mortar --damage 5,6")
    assert bout.prompts == [("Drone", "save"), ("Husk", "save")]
    bout.run("answer husk 12", "answer drone 14")
    assert (bout.attacks, hit_points(bout, "Drone", "Husk"), bout["Vesper"].loaded["Mortar"]) == (
        [],
        (45, 53),
        0,
    )
    assert logged(bout, "Dexterity save for Drone and Husk (Mortar, DC 15).")


def test_the_blast_may_catch_nobody():
    bout = destiny().run("attack --weapon mortar --distance 30")
    assert (bout.prompts, bout["Vesper"].loaded["Mortar"]) == ([], 0)


@pytest.mark.parametrize(
    ("fields", "settings", "save"),
    [
        ({"save": {"ability": "con", "dc": 11}}, {}, "Constitution save for Drone (Tube, DC 11)."),
        ({}, {"payload_dc": 10}, "Dexterity save for Drone (Tube, DC 17)."),
        ({"to_hit": 2}, {}, "Dexterity save for Drone (Tube, DC 10)."),
        ({"proficient": False}, {}, "Dexterity save for Drone (Tube, DC 12)."),
    ],
)
def test_the_save_follows_the_weapons_fields_and_the_setting(fields, settings, save):
    tube = entry("Tube", "1d6 solar", "firearm, payload", **fields)
    assert save in destiny(vesper={"attacks": [tube]}, **settings).run("attack drone").log()


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        ("--distance 41", 17),
        ("--distance 160", 17),
        ("--dis", 17),
        ("--adv", 4),
        ("--adv --distance 160", None),
    ],
)
def test_targets_save_with_the_opposite_of_the_attacks_edge(flags, kept):
    bout = destiny().run(f"{FIRE} {flags} --damage 1,1")
    assert len(bout.dice_asked) == (2 if kept else 1)
    bout.run(f"answer drone {'4,17' if kept else 4}")
    assert hit_points(bout, "Drone") == (57 if kept == 17 else 54)


def test_the_impact_point_must_be_in_range():
    assert destiny().refusal(f"{FIRE} --distance 161").code == "out-of-range"


def test_an_effect_on_weapon_attacks_applies_and_is_used_up():
    bout = destiny().run("condition Vesper guided --adv --once --to weapon-attack", FIRE)
    assert (bout.view().prompts[0].dice, bout.conditions("Vesper")) == ((20, 20), [])


def test_an_effect_on_attack_rolls_neither_applies_nor_is_used_up():
    bout = destiny().run("condition Vesper inspired --adv --bonus 1d4 --once", FIRE)
    assert (bout.view().prompts[0].dice, bout.conditions("Vesper")) == ((20,), ["inspired"])
    assert logged(bout, "DC 15")


def test_a_payload_is_empowered_and_never_critical():
    bout = destiny().run("condition Vesper empowered", "condition drone paralyzed", f"{FIRE} --distance 5")
    assert bout.dice_asked == ["d8", "d8", "d4"]


def test_a_payload_is_one_attack_of_the_action():
    assert destiny(vesper={"attacks_per_action": 2}).run(FIRE)["Vesper"].attacks_left == 1


def test_a_legendary_payload_costs_a_legendary_action():
    tube = entry("Tube", "1d6 solar", "payload", legendary=2)
    bout = destiny(DRONE | {"attacks": [tube], "legendary_actions": 3}).run("attack Vesper --as drone")
    assert bout["Drone"].pools["legendary_actions"] == 1


def test_a_save_tells_nothing_of_a_hidden_gunner():
    bout = destiny(HUSK | {"attacks": VESPER["attacks"], "hidden": True})
    bout.run("condition husk poisoned", "attack Vesper --as husk --weapon mortar --stay-hidden")
    prompt = bout.view(seat("Vesper")).prompts[0]
    assert (prompt.dice, prompt.reasons) == ((20, 20), ())
