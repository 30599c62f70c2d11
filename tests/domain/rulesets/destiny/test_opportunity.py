import pytest

from tests.domain.rulesets.casts import DRONE, VESPER, destiny, entry
from tests.support.fights import seat

SNAP = "attack drone --as Vesper --opportunity"
LEAVE = "do provoke Vesper"


def drones_turn(*lines, **more):
    return destiny(**more).run("next", *lines)


def offered(bout):
    return [prompt["options"] for prompt in bout.summary()["prompts"]]


def test_a_firearm_makes_one_for_the_reaction_and_a_shot():
    bout = drones_turn().run(f"{SNAP} --roll 2", by=seat("Vesper"))
    assert (bout.row("Vesper").spent, bout["Vesper"].loaded["Pistol"]) == (("reaction",), 2)
    assert bout.refusal(SNAP).code == "not-allowed"


@pytest.mark.parametrize("weapon", ["bow", "mortar"])
def test_a_bow_or_a_payload_makes_none(weapon):
    assert drones_turn().refusal(f"{SNAP} --weapon {weapon}").code == "not-allowed"


@pytest.mark.parametrize(("weapon", "space"), [("pistol", 5), ("pike", 10)])
def test_a_firearm_controls_five_feet_and_a_melee_weapon_its_reach(weapon, space):
    bout = drones_turn()
    assert bout.refusal(f"{SNAP} --weapon {weapon} --distance {space + 1}").code == "out-of-range"
    assert bout.run(f"{SNAP} --weapon {weapon} --distance {space}").dice_asked == ["d20"]


def test_a_firearms_is_made_within_five_feet_even_if_no_distance_is_typed():
    bout = drones_turn("condition drone paralyzed", f"{SNAP} --roll 9,10")
    assert bout.attacks == [(17, "critical-hit")]


OBSTACLES = [
    "do aim --as Vesper",
    "condition Vesper blinded",
    "condition Vesper stunned",
    "condition drone invisible",
    "hide drone",
    f"{SNAP} --roll 2",
]


@pytest.mark.parametrize("line", [*OBSTACLES, f"{LEAVE} --option teleport"])
def test_none_is_allowed_while_aiming_unseeing_without_a_reaction_or_after_a_teleport(line):
    bout = drones_turn(line)
    assert (bout.prompts, bout.refusal(SNAP).code) == ([], "not-allowed")


@pytest.mark.parametrize("line", OBSTACLES)
def test_one_who_may_not_attack_is_not_asked(line):
    assert drones_turn(line, LEAVE).prompts == []


def test_a_teleport_protects_only_for_that_turn():
    bout = drones_turn(f"{LEAVE} --option teleport", "next", SNAP)
    assert bout.prompts == [("Vesper", "attack")]


def test_only_the_dm_marks_whose_space_is_left():
    assert destiny().refusal("do provoke drone", seat("Vesper")).code == "forbidden"


def test_all_whose_space_is_left_are_asked_at_once_and_offered_what_is_ready():
    wick = VESPER | {"name": "Wick", "initiative": 1, "wielding": ["Bow"]}
    bout = destiny(DRONE, wick).run("next", "set Vesper derringer 0", "do provoke Vesper,Wick")
    assert offered(bout) == [
        ["Pistol", "Rattler", "Pike", "Unarmed Strike", "none"],
        ["Unarmed Strike", "none"],
    ]


def test_taking_the_offer_attacks_and_letting_it_go_costs_nothing():
    assert drones_turn(LEAVE, "answer Vesper none").row("Vesper").spent == ()
    bout = drones_turn(LEAVE, "answer Vesper pistol", "answer Vesper 7", "answer Vesper 2")
    assert (bout.attacks, bout["Drone"].hit_points, bout.row("Vesper").spent) == (
        [(14, "hit")],
        54,
        ("reaction",),
    )


@pytest.mark.parametrize(
    ("band", "setting", "dice"),
    [("close", True, 1), ("medium", True, 2), ("long", True, 2), ("long", False, 1)],
)
def test_medium_and_long_weapons_have_disadvantage(band, setting, dice):
    gun = entry("Gun", "1d6 arc", "firearm", range_band=band)
    assert len(drones_turn(SNAP, vesper={"attacks": [gun]}, unwieldy_opportunity=setting).dice_asked) == dice


def test_the_offer_calls_the_mover_what_the_players_do():
    bout = destiny(DRONE | {"alias": "Shape"}).run("next", LEAVE)
    assert bout.view(seat("Vesper")).prompts[0].title == "Shape leaves your space. Attack?"


def test_a_refusal_does_not_explain_a_secret_condition():
    bout = drones_turn("condition drone invisible --secret")
    assert bout.refusal(SNAP, seat("Vesper")).message == "No opportunity attack is possible."
