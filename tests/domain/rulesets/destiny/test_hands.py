import pytest

from tests.domain.rulesets.casts import VESPER, destiny, hit_points

PUNCH = "attack drone --weapon unarmed --roll 10"
OFFHAND = "attack drone --offhand --roll 10 --damage 3 --weapon"
FIRST = "attack drone --roll 2 --weapon"


def holding(*names, **fields):
    return destiny(vesper={"wielding": names} | fields)


def test_everyone_has_an_unarmed_strike_with_proficiency_and_strength():
    bout = holding("Rattler").run(PUNCH, "attack Vesper --as drone --roll 13")
    assert (bout.attacks, hit_points(bout, "Drone", "Vesper")) == ([(14, "hit"), (15, "hit")], (58, 29))
    assert "Drone takes 2 kinetic damage; hit points from 60 to 58." in bout.log()
    assert not any(line.kind == "flag" for entry in bout.view().log for line in entry.lines)


@pytest.mark.parametrize(("wielding", "asked"), [(None, 0), (["Pistol"], 0), (["Unarmed Strike"], 1)])
def test_an_unarmed_strike_is_a_weapon_only_while_it_is_wielded(wielding, asked):
    bout = destiny(vesper={"wielding": wielding}).run("condition Vesper empowered", PUNCH)
    assert bout.prompts == [("Vesper", "damage")] * asked


def test_a_wielded_unarmed_strike_takes_the_main_hand():
    assert destiny().run("wield pistol,unarmed")["Vesper"].wielding == ("Unarmed Strike", "Pistol")
    assert holding("Pistol", "unarmed strike")["Vesper"].wielding == ("Unarmed Strike", "Pistol")


@pytest.mark.parametrize("weapons", ["rattler,pistol", "rattler,unarmed", "pistol,derringer,pike"])
def test_nobody_wields_more_than_two_hands_hold(weapons):
    assert destiny().refusal(f"wield {weapons}").code == "not-allowed"


def test_the_item_interaction_buys_one_offhand_attack_with_no_ability_in_its_damage():
    bout = holding("Pistol", "Derringer").run(f"{FIRST} pistol", f"{OFFHAND} derringer")
    assert (bout.attacks[1], hit_points(bout, "Drone")) == ((17, "hit"), 57)
    assert bout.row("Vesper").spent == ("action", "interaction")
    assert bout.refusal(f"{OFFHAND} derringer").code == "not-allowed"


@pytest.mark.parametrize(
    ("before", "weapon"),
    [
        ((), "derringer"),
        ((f"{FIRST} pike",), "derringer"),
        ((f"{FIRST} pistol", f"{FIRST} pike"), "derringer"),
        ((f"{FIRST} pistol",), "pistol"),
        ((f"{FIRST} pistol",), "pike"),
        ((f"{FIRST} pistol", "wield pistol,derringer"), "derringer"),
        ((f"{FIRST} pistol", "next", "next", "next"), "derringer"),
    ],
)
def test_it_needs_a_wholly_agile_action_this_turn_and_another_agile_weapon(before, weapon):
    assert destiny().run(*before).refusal(f"{OFFHAND} {weapon}").code == "not-allowed"


def test_the_second_weapon_must_already_be_wielded():
    assert holding("Pistol").run(f"{FIRST} pistol").refusal(f"{OFFHAND} derringer").code == "not-allowed"


def test_a_bonus_action_is_no_part_of_the_attack_action():
    flare = {"name": "Flare", "takes": "bonus-action", "notes": "A signal."}
    bout = destiny(vesper={"attacks": [*VESPER["attacks"], flare]})
    bout.run(f"{FIRST} pistol", "attack --weapon flare", f"{OFFHAND} derringer")
    assert hit_points(bout, "Drone") == 57


def test_a_perk_allows_it_with_any_wielded_weapon_at_the_same_cost():
    bout = holding("Pike", features=["offhand-any"])
    assert bout.refusal(f"{OFFHAND} bow").code == "not-allowed"
    bout.run(f"{OFFHAND} pike")
    assert (hit_points(bout, "Drone"), bout.row("Vesper").spent) == (57, ("interaction",))


def test_even_the_perk_needs_a_weapon():
    assert destiny(vesper={"features": ["offhand-any"]}).refusal(f"{PUNCH} --offhand").code == "not-allowed"
