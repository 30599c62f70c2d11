"""Which supply a weapon draws on, two weapons of one name, and reloads that take several actions."""

import pytest

from domain import limits
from domain.refusal import Refusal
from projections.audience import THE_TABLE
from server import rules
from tests.support.fights import Bout, seat

BOW = {"name": "Bow", "damage": "1d6", "range": 80, "ammo": "arrow"}
MUSKET = {"name": "Musket", "damage": "1d12", "range": 40, "capacity": 1, "ammo": "ball", "reload_actions": 3}
POST = {"name": "Post", "initiative": 1, "armor_class": 30, "hit_points": 500}
SHOOT, ROUND = "attack post --roll 2", ("next", "next")
in_every_system = pytest.mark.parametrize("ruleset", [system.name for system in rules.ALL])


def ava(*attacks, ruleset="5e", **fields):
    sheet = {"name": "Ava", "side": "players", "initiative": 9, "hit_points": 9, "attacks": attacks}
    return Bout(sheet | fields, POST, ruleset=ruleset)


def button(bout, at=0):
    return bout.row("Ava", seat("Ava")).attacks[at]


@in_every_system
@pytest.mark.parametrize(
    ("ammo", "supply"),
    [("arrow", "Arrows"), ("darts", "dart"), ("knife", "knives"), ("battery", "batteries"), ("axe", "axes")],
)
def test_a_supply_is_the_same_in_the_singular_and_the_plural(ruleset, ammo, supply):
    bout = ava(BOW | {"ammo": ammo}, supplies={supply: 1}, ruleset=ruleset).run(SHOOT)
    assert (bout["Ava"].supplies, bout.refusal(SHOOT).code) == ({supply: 0}, "no-supply")
    assert (button(bout).ammo, button(bout).blocked) == (supply, f"No {supply} left.")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("equip Ava arrow --count 2", 5),
        ("equip Ava shortbow --count 2", 5),
        ("equip Ava longbow", 3),
        (f"{SHOOT} --ammo arrow", 2),
        (f"{SHOOT} --ammo arr", 2),
    ],
)
def test_commands_find_the_supply_under_its_other_spelling(line, left):
    assert ava(BOW, supplies={"arrows": 3}).run(line)["Ava"].supplies == {"arrows": left}


def test_a_magazine_in_the_plural_is_spent_on_the_reload_and_not_on_the_shots():
    bout = ava("Six-gun", supplies={"magazines": 2}, ruleset="destiny").run(SHOOT, "reload", SHOOT)
    assert (bout["Ava"].loaded, bout["Ava"].supplies) == ({"Six-gun": 5}, {"magazines": 1})


def test_in_delvers_plain_arrows_are_leaf_arrows_and_are_recovered():
    bout = ava("Hunting Bow", supplies={"arrows": 5}, ruleset="delvers").run(SHOOT, SHOOT)
    assert (bout["Ava"].supplies, bout.run("end")["Ava"].supplies) == ({"arrows": 3}, {"arrows": 4})


@in_every_system
def test_ammunition_that_is_not_among_the_supplies_is_refused_with_a_way_out(ruleset):
    bout = ava(BOW | {"ammo": "quarrel"}, supplies={"rope": 1}, ruleset=ruleset)
    refusal = bout.refusal(SHOOT)
    assert (refusal.code, refusal.message) == ("no-supply", "There is no quarrel among the supplies: rope.")
    assert (button(bout).blocked, bout.refusal(SHOOT, seat("Ava")).remedy) == (refusal.message, "")
    assert bout.run(refusal.remedy, SHOOT)["Ava"].supplies == {"rope": 1, "quarrel": 9}


def test_nor_can_a_weapon_be_reloaded_with_it():
    bout = ava("Six-gun", supplies={"rope": 1}, ruleset="destiny").run(SHOOT)
    assert (bout.refusal("reload").code, button(bout).reload) == ("no-supply", "no")
    assert button(bout).ammo_note == "no magazine to reload with"


@in_every_system
def test_a_creature_that_lists_no_supplies_shoots_on_and_is_told_so(ruleset):
    bout = ava(BOW, BOW | {"name": "Gun", "capacity": 1}, ruleset=ruleset)
    bout.run(SHOOT, SHOOT, f"{SHOOT} --weapon gun", "reload")
    assert [line for line in bout.log(seat("Ava")) if "not counted" in line] == [
        *["Ava spends 1 arrow: not counted, as no supply of it is listed."] * 2,
        "Ava reloads Gun: 1 in it, for 1 arrow (not counted, as no supply of it is listed).",
    ]
    assert button(bout).ammo_note == "arrow not counted"


@in_every_system
def test_two_weapons_of_one_name_each_have_their_own_load(ruleset):
    gun = BOW | {"name": "Gun", "capacity": 2}
    bout = ava(gun, gun | {"name": "gun"}, wielding=["Gun", "Gun"], ruleset=ruleset).run(SHOOT)
    assert (bout["Ava"].loaded, bout["Ava"].wielding) == ({"Gun": 1, "gun 2": 2}, ("Gun", "gun 2"))


def test_a_number_that_is_taken_is_passed_over():
    bout = ava("Dagger", "Dagger", {"from": "Dagger", "name": "Dagger 2"})
    assert [weapon.name for weapon in bout["Ava"].creature.attacks] == ["Dagger", "Dagger 3", "Dagger 2"]


def test_a_second_pistol_is_equipped_wielded_fired_offhand_and_reloaded():
    bout = ava("Holdout Pistol", supplies={"magazine": 2}, ruleset="destiny")
    bout.run("equip Ava holdout", "wield holdout,holdout", *ROUND)
    assert bout["Ava"].wielding == ("Holdout Pistol", "Holdout Pistol 2")
    bout.run(f"{SHOOT} --weapon holdout", f"{SHOOT} --weapon holdout --offhand", "reload holdout")
    assert bout["Ava"].loaded == {"Holdout Pistol": 8, "Holdout Pistol 2": 7}
    assert bout.run("reload holdout")["Ava"].supplies == {"magazine": 0}
    assert set(bout["Ava"].loaded.values()) == {8}


@pytest.mark.parametrize("first", ["Holdout_Pistol", "Holdout_Pistol_2"])
def test_an_offhand_attack_that_names_no_weapon_takes_the_other_of_two(first):
    bout = ava("Holdout Pistol", "Holdout Pistol", ruleset="destiny")
    bout.run(f"{SHOOT} --weapon {first}", f"{SHOOT} --offhand")
    assert bout["Ava"].loaded == {"Holdout Pistol": 7, "Holdout Pistol 2": 7}


def test_the_start_of_a_name_passes_over_an_empty_twin_and_the_whole_name_does_not():
    bout = ava("Holdout Pistol", "Holdout Pistol", ruleset="destiny").run("set Ava Holdout_Pistol 0")
    assert bout.refusal(f"{SHOOT} --weapon holdout_pistol").code == "empty"
    assert bout.run(f"{SHOOT} --weapon holdout")["Ava"].loaded["Holdout Pistol 2"] == 7


def test_two_that_differ_must_be_told_apart():
    bout = ava("Dagger", {"from": "Dagger", "magic": 1})
    assert bout.refusal(f"{SHOOT} --weapon dag").code == "ambiguous-name"


def test_equipping_stops_at_the_limit_on_attacks():
    assert ava(*["Club"] * limits.ITEMS).refusal("equip Ava club").code == "too-large"


@in_every_system
def test_a_slow_reload_takes_an_action_for_each_step_and_shows_its_progress(ruleset):
    bout = ava(MUSKET, supplies={"ball": 2}, ruleset=ruleset).run(SHOOT)
    assert button(bout).ammo_note == "a reload takes 3 actions"
    for done in (1, 2):
        bout.run(*ROUND).run("reload", by=seat("Ava"))
        assert (button(bout).ammo_note, button(bout).reload) == (f"loading: {done} of 3 actions", "needed")
        assert bout.row("Ava", THE_TABLE).conditions[0].note == f"Musket: {done} of 3 actions"
        assert (bout.row("Ava").spent, bout["Ava"].supplies) == (("action",), {"ball": 2})
        assert bout.refusal(SHOOT).code == "empty"
    bout.run(*ROUND, *ROUND, "reload")
    assert (bout["Ava"].loaded, bout["Ava"].supplies, bout.conditions("Ava")) == (
        {"Musket": 1},
        {"ball": 1},
        [],
    )


def test_each_of_two_muskets_has_its_own_progress():
    bout = ava(MUSKET, MUSKET).run(SHOOT, f"{SHOOT} --weapon musket_2", "reload musket", "reload")
    assert [button(bout, at).ammo_note for at in (0, 1)] == [
        "loading: 2 of 3 actions",
        "a reload takes 3 actions",
    ]


def test_a_slow_reload_ends_with_the_kind_that_it_began_with():
    bout = ava(MUSKET, supplies={"ball": 2, "silver ball": 2})
    bout.run(SHOOT, "reload --ammo silver", "reload", "reload", SHOOT)
    assert bout["Ava"].supplies == {"ball": 2, "silver ball": 1}


def test_after_the_fight_one_reload_is_enough():
    bout = ava(MUSKET).run(SHOOT, "reload", "end", "reload --as Ava")
    assert (bout["Ava"].loaded, bout.conditions("Ava")) == ({"Musket": 1}, [])


@pytest.mark.parametrize(
    ("more", "says"), [({"capacity": None}, "capacity"), ({"load_rounds": 2}, "not both")]
)
def test_a_slow_reload_that_makes_no_sense_is_refused(more, says):
    with pytest.raises(Refusal, match=says):
        ava(MUSKET | more, ruleset="delvers")


def test_the_log_of_a_new_weapon_does_not_say_that_the_others_are_gone():
    assert "Ava: attacks is now Club, Dagger." in ava("Club").run("equip Ava dagger").log()
