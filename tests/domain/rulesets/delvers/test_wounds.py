import pytest

from tests.domain.rulesets.casts import GHOUL, delvers, hit_points, logged
from tests.support.fights import seat

SHOOT = "attack ghoul --weapon bow --roll 7 --damage 4"
BARB = f"{SHOOT} --ammo barbed"
PAINED = (BARB, "answer ghoul 2")


@pytest.mark.parametrize(("face", "conditions"), [(3, ["stuck arrow"]), (4, [])])
def test_an_arrow_that_wounds_sticks_on_one_to_three(face, conditions):
    bout = delvers().run(SHOOT)
    assert (bout.prompts, bout.dice_asked) == ([("Odo", "stick")], ["d6"])
    assert bout.run(f"answer Odo {face}").conditions("Ghoul") == conditions


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        (BARB, {}),
        ("attack ghoul --weapon bow --ammo swallowtail --roll 7,7 --damage 4", {}),
        (SHOOT, {"sticks_on": 6}),
    ],
)
def test_no_die_is_rolled_for_an_arrow_that_always_sticks(line, settings):
    assert delvers(**settings).run(line).conditions("Ghoul") == ["stuck arrow"]


@pytest.mark.parametrize(
    ("ghoul", "line", "settings"),
    [
        ({"vitality": 4}, BARB, {}),
        ({"hit_points": 4}, BARB, {}),
        ({}, BARB, {"stuck_arrows": False}),
        ({}, SHOOT, {"sticks_on": 0}),
        ({}, "attack ghoul --weapon sling --roll 7 --damage 4", {}),
    ],
)
def test_nothing_is_asked_where_no_arrow_can_stick(ghoul, line, settings):
    bout = delvers(GHOUL | ghoul, **settings).run(line)
    assert (bout.prompts, bout.conditions("Ghoul")) == ([], [])


def test_the_die_for_sticking_takes_no_face_from_the_next_target():
    bout = delvers().run("attack ghoul,warden --weapon bow --roll 7,12 --damage 4,5")
    assert (bout.attacks, bout.prompts) == ([(11, "hit"), (16, "hit")], [("Odo", "stick")] * 2)
    bout.run("answer Odo 1", "answer Odo 6")
    assert (bout.conditions("Ghoul"), bout.conditions("Warden")) == (["stuck arrow"], [])


@pytest.mark.parametrize(("settings", "most"), [({}, 38), ({"stuck_wound_points": 3}, 34)])
def test_each_arrow_lowers_maximum_wound_points(settings, most):
    assert hit_points(delvers(**settings).run(BARB, BARB, "heal ghoul 30"), "Ghoul") == most


@pytest.mark.parametrize(("face", "pained"), [(14, True), (15, False)])
def test_the_save_is_against_ten_plus_the_wound_points_taken(face, pained):
    assert delvers().run(BARB, f"answer ghoul {face}")["Ghoul"].has("pained") == pained


def test_the_players_do_not_read_an_enemys_lost_wound_points_from_that_dc():
    bout = delvers(GHOUL | {"vitality": 2}).run(*PAINED)
    assert (logged(bout, "DC 13"), logged(bout, "DC", seat("Odo"))) == (True, False)


def test_failed_saves_hamper_rolls_and_save_dcs_arrow_upon_arrow():
    howl = {"name": "Howl", "area": "30 ft", "save": {"ability": "wis", "dc": 13, "condition": "hindered"}}
    bout = delvers(GHOUL | {"attacks": [*GHOUL["attacks"], howl]}).run(*PAINED, *PAINED)
    bout.run(
        "attack Odo --as ghoul --roll 5", "attack Odo --as ghoul --weapon howl", "save ghoul dex 9 --roll 10"
    )
    assert bout.attacks[-1] == (6, "miss")
    assert logged(bout, "(Howl, DC 11)")
    assert logged(bout, "10 - 2 (Stuck arrow -1, Stuck arrow -1) = 8 vs DC 9: FAILED")


def test_they_lower_the_dc_of_the_wounds_that_their_bearer_deals():
    bout = delvers(GHOUL | {"attacks": ["Hand Cannon"]}).run(*PAINED)
    assert logged(bout.run("attack Odo --as ghoul --total 13 --damage 1,1,1"), "(bleeding, DC 11)")


@pytest.mark.parametrize(
    ("shot", "face", "torn"),
    [((SHOOT, "answer Odo 1"), 8, 0), ((SHOOT, "answer Odo 1"), 7, 3), ((BARB,), 13, 0), ((BARB,), 12, 3)],
)
def test_an_arrow_comes_out_either_way_but_a_failed_medicine_check_costs_wound_points(shot, face, torn):
    bout = delvers().run(*shot, "answer ghoul 2", "set ghoul vitality 9")
    before = hit_points(bout, "Ghoul")
    bout.run(f"do pull ghoul --roll {face}", *["answer Odo 3"] * bool(torn))
    assert (bout.conditions("Ghoul"), hit_points(bout, "Ghoul"), bout.prompts) == ([], before - torn, [])
    assert bout.row("Ghoul").max_hit_points == 40
    assert logged(bout, f"rolls Medicine against DC {10 if shot[1:] else 15}: {face} + 2 (Medicine +2)")


def test_pulling_is_offered_only_while_there_is_an_arrow():
    bout = delvers()
    assert (bout.row("Odo").moves, bout.refusal("do pull ghoul").code) == ((), "not-allowed")
    assert [move.name for move in bout.run(BARB).row("Odo").moves] == ["pull"]


@pytest.mark.parametrize(
    ("option", "left"), [("worst", ["stuck arrow"]), ("oldest", ["stuck arrow", "pained"])]
)
def test_the_healer_chooses_which_arrow_to_pull(option, left):
    bout = delvers().run(BARB, "answer ghoul 20", *PAINED, f"do pull ghoul --option {option} --roll 20")
    assert bout.conditions("Ghoul") == left


def test_a_swallowtails_bleeding_lasts_while_the_arrow_is_in():
    bout = delvers().run("attack ghoul --weapon bow --ammo swallowtail --roll 7,7 --damage 4")
    assert bout.run("answer ghoul 2", "answer ghoul 20").conditions("Ghoul") == ["stuck arrow", "bleeding"]
    assert bout.run("do pull ghoul --roll 20").conditions("Ghoul") == []


@pytest.mark.parametrize(("settings", "left"), [({}, 37), ({"bleeding_wound_points": 2}, 34)])
def test_bleeding_costs_wound_points_and_not_vitality_as_the_turn_starts(settings, left):
    bout = delvers(GHOUL | {"vitality": 5}, **settings)
    bout.run("condition ghoul bleeding", "condition ghoul bleeding --level 2", "next")
    assert (hit_points(bout, "Ghoul"), bout["Ghoul"].pools["vitality"]) == (left, 5)


def test_burning_deals_a_d6_of_fire_each_turn_until_it_is_put_out():
    bout = delvers(GHOUL | {"resistances": ["fire"]}).run("condition ghoul burning", "next")
    assert bout.dice_asked == ["d6"]
    assert hit_points(bout.run("answer ghoul 5"), "Ghoul") == 38
    assert bout.run("do douse ghoul").row("Ghoul").spent == ("action",)
    assert bout.run("next", "next").prompts == []


def test_secret_wounds_hurt_without_being_named():
    bout = delvers(GHOUL)
    bout.run(
        *(f"condition Odo {name} --secret" for name in ("bleeding", "burning", "stuck_arrow")), "next", "next"
    )
    assert bout.view(seat("Odo")).prompts == ()
    assert hit_points(bout.run("answer dm 4"), "Odo") == 22 - 1 - 1 - 4
    assert not any(logged(bout, word, seat("Odo")) for word in ("leeding", "urning", "arrow"))


def test_a_character_at_zero_is_unconscious_until_healed():
    bout = delvers().run("damage Odo 99")
    assert (bout.conditions("Odo"), bout.prompts) == (["unconscious"], [])
    assert bout.run("heal Odo 1").conditions("Odo") == []
