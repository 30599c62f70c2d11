import pytest

from tests.domain.rulesets.casts import GHOUL, WARDEN, delvers, hit_points, logged

BOW = "--weapon bow --ammo"


def field(*others, **settings):
    return delvers(*others, stuck_arrows=False, **settings)


def scene(bout):
    return [(effect.name, effect.ends) for effect in bout.view().scene]


@pytest.mark.parametrize(
    ("weapon", "kind", "taken"),
    [
        ("bow", "leaf", 1),
        ("bow", "bolt", 1),
        ("bow", "needle-bodkin", 2),
        ("sling", "stone", 1),
        ("sling", "bullet", 2),
    ],
)
def test_a_bodkin_and_a_bullet_have_one_more_penetration_than_the_standard_kinds(weapon, kind, taken):
    bout = field().run(f"attack warden --weapon {weapon} --ammo {kind} --roll 11 --damage 4")
    assert hit_points(bout, "Warden") == 50 - taken


def test_the_kind_that_is_named_is_the_one_that_is_spent():
    supplies = field().run(f"attack warden {BOW} barbed --roll 2")["Odo"].supplies
    assert (supplies["leaf"], supplies["barbed"]) == (9, 8)


def test_a_rough_stone_is_minus_one_and_ten_feet_shorter():
    bout = field().run("attack warden --weapon sling --ammo rough --distance 21 --roll 5")
    assert logged(bout, "5 + 1 (DEX +3, Class +1, Rough stone -1, Increment 2 of 20 ft -2) = 6")


@pytest.mark.parametrize(
    ("fields", "face", "left"),
    [
        ({}, 3, 50),
        ({}, 4, 48),
        ({"vitality": 2}, 5, 50),
        ({"vitality": 2}, 6, 48),
        ({"features": ["bloodless"]}, 4, 49),
    ],
)
def test_a_barb_adds_one_if_it_takes_wound_points_from_flesh(fields, face, left):
    bout = field(WARDEN | fields).run(f"attack warden {BOW} barbed --roll 11 --damage {face}")
    assert hit_points(bout, "Warden") == left


@pytest.mark.parametrize("first", [3, 7])
def test_a_barb_counts_once_when_damage_is_added(first):
    bout = field(GHOUL | {"vitality": 5}).run(
        f"attack ghoul {BOW} barbed --roll 7 --damage {first}", "extra 4"
    )
    assert hit_points(bout, "Ghoul") == 40 - (first + 4 - 5 + 1)


def test_a_swallowtail_has_half_the_range_and_is_hindered():
    assert field().run(f"attack warden {BOW} swallowtail --distance 26 --roll 19,6").attacks == [(8, "miss")]


@pytest.mark.parametrize(("face", "conditions"), [(11, ["bleeding"]), (12, [])])
def test_a_swallowtail_that_wounds_calls_for_a_save_against_bleeding(face, conditions):
    bout = field().run(f"attack ghoul {BOW} swallowtail --roll 7,7 --damage 2", f"answer ghoul {face}")
    assert bout.conditions("Ghoul") == conditions


@pytest.mark.parametrize("fields", [{"vitality": 2}, {"features": ["bloodless"]}])
def test_nothing_bleeds_that_lost_no_wound_points_or_has_no_blood(fields):
    assert field(GHOUL | fields).run(f"attack ghoul {BOW} swallowtail --roll 7,7 --damage 2").prompts == []


def test_a_flarrow_adds_fire_damage_and_burning():
    bout = field().run(f"attack ghoul {BOW} flarrow --roll 7 --damage 2,5")
    assert logged(bout, "Ghoul takes 7 damage: 2 piercing and 5 fire")
    assert (bout.conditions("Ghoul"), scene(bout)) == (["burning"], [])


def test_damage_added_to_a_flarrow_is_of_the_arrows_type():
    bout = field(GHOUL | {"resistances": ["piercing"]})
    assert hit_points(bout.run(f"attack ghoul {BOW} flarrow --roll 7 --damage 2,5", "extra 4"), "Ghoul") == 32


def test_a_flarrow_that_misses_lights_nobody():
    assert field().run(f"attack ghoul {BOW} flarrow --roll 2").conditions("Ghoul") == []


def test_every_term_of_alchemical_damage_is_of_its_own_type():
    bout = field(alchemical_damage="2+1d4+1d4").run(f"attack ghoul {BOW} flarrow --roll 7 --damage 5,1,1")
    assert logged(bout, "5 piercing and 4 fire")


def test_a_flarrow_with_no_target_gives_light_for_ten_rounds():
    assert scene(field().run(f"attack {BOW} flarrow")) == [("light", "10 rounds")]


def test_a_flashpoint_blinds_for_a_round_those_in_its_area_who_fail():
    bout = field().run(f"attack warden,ghoul {BOW} flashpoint", "answer warden 12", "answer ghoul 11")
    assert (bout.attacks, bout.conditions("Warden"), bout.conditions("Ghoul")) == ([], [], ["blinded"])
    assert hit_points(bout, "Warden", "Ghoul") == (50, 40)
    assert bout.run("next", "next").conditions("Ghoul") == ["blinded"]
    assert bout.run("next").conditions("Ghoul") == []


def test_the_table_sets_the_dc_and_how_long_a_condition_lasts():
    bout = field(save_dc=16, condition_rounds=3).run(f"attack ghoul {BOW} flashpoint", "answer ghoul 15")
    assert bout.row("Ghoul").conditions[0].ends == "3 rounds"


def test_a_shrieker_deafens_one_that_it_hits_and_who_fails():
    bout = field().run(f"attack ghoul {BOW} shrieker --roll 7 --damage 1", "answer ghoul 11")
    assert bout.conditions("Ghoul") == ["deafened"]


def test_a_shrieker_with_no_target_is_a_noise():
    assert logged(field().run(f"attack {BOW} shrieker"), "as a distraction or to drown a sound")


def test_smoke_leaves_a_cloud_with_a_duration():
    bout = field(smoke_rounds=1).run(f"attack {BOW} smoke")
    assert scene(bout) == [("smoke", "1 round")]
    assert scene(bout.run("next", "next", "next")) == []


def test_smoke_and_only_smoke_may_carry_another_effect():
    bout = field().run(f"attack ghoul {BOW} smoke:hindered", "answer ghoul 3")
    assert (bout.conditions("Ghoul"), scene(bout)) == (["hindered"], [("smoke", "3 rounds")])
    assert bout.refusal(f"attack ghoul {BOW} leaf:hindered").code == "invalid"


def test_a_thunderstone_hurts_all_in_its_area_and_stuns_those_who_fail():
    bout = field().run(
        f"attack warden,ghoul {BOW} thunderstone --damage 5", "answer warden 12", "answer ghoul 11"
    )
    assert hit_points(bout, "Warden", "Ghoul") == (45, 35)
    assert (bout.conditions("Warden"), bout.conditions("Ghoul")) == ([], ["stunned"])


@pytest.mark.parametrize(
    ("settings", "left"), [({}, (7, 6)), ({"recovered_percent": 100, "bodkin_recovered_percent": 0}, (9, 5))]
)
def test_half_is_recovered_after_the_fight_but_a_quarter_of_the_bodkins_and_no_alchemy(settings, left):
    shots = [f"attack warden {BOW} {kind} --roll 2" for kind in ["leaf", "needle"] * 4 + ["flarrow"] * 2]
    bout = field(**settings).run(*shots, "end")
    assert [bout["Odo"].supplies[kind] for kind in ("leaf", "needle-bodkin", "flarrow")] == [*left, 1]
    assert logged(bout, "(recovered, of 4 shot)")
