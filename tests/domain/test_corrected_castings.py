"""The usual mistakes with spells, riders, reactions and triggers, each against a fight without it."""

import pytest

from domain.refusal import Refusal
from tests.support.mistakes import Mistake, play, standing

HURT = ("damage Tor,Vex,Ilsa 20",)
BLESSED = ("cast bless Tor,Vex",)
HITS, MISSES, CRITICAL = 15, 3, 20
FAILS, PASSES = 3, 19
SNEAK = {"earlier": ("next",), "rider": "do sneak_attack"}
SMITE = {"earlier": ("next", "next"), "rider": "do divine_smite"}
REVISED_SMITE = SMITE | {"rider": "cast divine_smite", "edition": "2024"}
SPELLS = (
    *("Aid", "Bless", "Conjure Animals", "Cure Wounds", "Fire Bolt", "Fireball", "Guiding Bolt"),
    *("Hellish Rebuke", "Hold Person", "Hypnotic Pattern", "Magic Missile", "Polymorph", "Scorching Ray"),
    *("Spirit Guardians", "Ray of Enfeeblement"),
)


def rolled(line, target, wrong, right, **more):
    return Mistake(line, (target, wrong), (target, right), SPELLS, **more)


def aimed(line, wrong, right, d20=HITS, **more):
    return Mistake(line, (wrong, d20), (right, d20), SPELLS, **more)


def cancelled(line, target="", d20=HITS, **more):
    return Mistake(line, (target, d20), None, SPELLS, **more)


def both_ways(line, target, one, other, **more):
    return rolled(line, target, one, other, **more), rolled(line, target, other, one, **more)


USUAL = (
    *both_ways("cast fireball {}", "Thug,Hexer", FAILS, PASSES),
    *both_ways("cast fireball {} --as Hexer", "Vex", FAILS, PASSES),
    *both_ways("cast fireball {}", "Troll", FAILS, PASSES),
    *both_ways("cast hold_person {}", "Hexer", FAILS, PASSES, earlier=BLESSED),
    *both_ways("cast hold_person {} --slot 3", "Hexer,Thug", FAILS, PASSES),
    *both_ways("cast hypnotic_pattern {}", "Hexer", FAILS, PASSES),
    *both_ways("cast fire_bolt {}", "Thug", HITS, MISSES),
    *both_ways("cast fire_bolt {}", "Thug", HITS, CRITICAL),
    *both_ways("cast fire_bolt {}", "Troll", HITS, MISSES),
    *both_ways("cast scorching_ray {}", "Thug", HITS, MISSES),
    *both_ways("cast scorching_ray {}", "Thug", HITS, CRITICAL),
    *both_ways("cast guiding_bolt {}", "Thug", HITS, MISSES),
    *both_ways("cast ray_of_enfeeblement {}", "Hexer", HITS, MISSES),
    rolled("cast fire_bolt {}", "Zombie", MISSES, HITS),
    rolled("attack {} --as Thug", "Vex", HITS, MISSES, takes="uncanny_dodge"),
    rolled("attack {} --as Thug", "Ilsa", HITS, MISSES, takes="hellish_rebuke"),
    *(
        mistake
        for rider in (SNEAK, SMITE, REVISED_SMITE)
        for mistake in (
            rolled("attack {}", "Thug", HITS, MISSES, **rider),
            *both_ways("attack {}", "Thug", HITS, CRITICAL, **rider),
            aimed("attack {}", "Thug", "Hexer", **rider),
            cancelled("attack {}", "Thug", **rider),
            cancelled("attack {}", "Thug", detour=(("Thug", MISSES),), **rider),
        )
    ),
    aimed("cast cure_wounds {}", "Tor", "Vex", earlier=HURT),
    aimed("cast cure_wounds {}", "Ilsa", "Vex", earlier=HURT),
    aimed("cast bless {}", "Ilsa,Tor", "Vex,Tor"),
    aimed("cast bless {}", "Tor", "Ilsa", earlier=BLESSED),
    aimed("cast aid {}", "Tor", "Vex"),
    aimed("cast magic_missile {}", "Thug", "Hexer"),
    aimed("cast magic_missile {}", "Thug,Troll", "Hexer,Troll"),
    aimed("cast hold_person {}", "Thug", "Hexer", FAILS),
    aimed("cast hold_person {}", "Troll", "Hexer", FAILS),
    aimed("cast hold_person {}", "Hexer", "Troll", FAILS),
    aimed("cast guiding_bolt {}", "Hexer", "Thug"),
    aimed("cast fire_bolt {}", "Troll", "Thug"),
    aimed("cast fire_bolt {}", "Thug", "Troll"),
    cancelled("cast aid {}", "Tor"),
    cancelled("do wild_shape --option wolf", ilsa={"classes": {"druid": 7}}, edition="2024"),
    rolled("cast hold_person {}", "Hexer", PASSES, FAILS, detour=(("Hexer", FAILS), ("Hexer", PASSES))),
    cancelled("cast hold_person {}", "Hexer", FAILS, earlier=BLESSED),
    cancelled("cast hold_person {}", "Hexer", PASSES, earlier=BLESSED),
    cancelled("cast bless {}", "Tor", earlier=("cast hypnotic_pattern Hexer --roll 2",)),
    cancelled("cast conjure_animals --creature bear", earlier=BLESSED),
    cancelled("cast bless {}", "Tor", earlier=("cast conjure_animals --creature bear",)),
    cancelled("cast polymorph {} --creature bear", "Hexer", FAILS),
)


def title(mistake):
    return f"{mistake.line} {mistake.rider} {mistake.wrong} {mistake.right}"


@pytest.mark.parametrize("later", [(), ("next", "damage Thug,Tor 4", "heal Thug 2")], ids=["now", "later"])
@pytest.mark.parametrize("mistake", USUAL, ids=title)
def test_a_usual_mistake_is_put_right(mistake, later):
    mistake.later = later
    assert mistake.differences() == {}, "\n".join(mistake.log)


TROLLS_TURN = ("next",) * 5
TOO_LATE = (
    rolled("cast fire_bolt {}", "Troll", HITS, MISSES, later=TROLLS_TURN),
    rolled("cast fire_bolt {}", "Troll", MISSES, HITS, earlier=("damage Troll 30",), later=TROLLS_TURN),
    rolled("attack {}", "Troll", MISSES, HITS, later=TROLLS_TURN),
    rolled("attack {}", "Zombie", HITS, CRITICAL),
    rolled("attack {}", "Zombie", MISSES, HITS, later=("damage Zombie 3",)),
    rolled("cast guiding_bolt {}", "Thug", MISSES, HITS, later=("next", "attack Thug")),
    rolled("cast hold_person {}", "Hexer", PASSES, FAILS, later=("damage Ilsa 30",)),
    rolled("attack {}", "Thug", HITS, MISSES, later=("cast polymorph Thug --creature bear --roll 2",)),
    cancelled("damage {} 20", "Thug", earlier=("cast polymorph Thug --creature bear --roll 2",)),
    cancelled("cast polymorph {} --creature bear", "Thug", FAILS, later=("damage Thug 3",)),
    cancelled("cast spirit_guardians {}", "Thug", later=("next",) * 3),
    aimed("attack {}", "Thug", "Zombie", **SMITE),
    aimed("cast scorching_ray {}", "Thug", "Hexer"),
)


@pytest.mark.parametrize("mistake", TOO_LATE, ids=title)
def test_what_cannot_be_worked_out_again_is_refused_with_a_way_out(mistake):
    refusal = mistake.differences()
    assert isinstance(refusal, Refusal), "\n".join(mistake.log)
    assert refusal.remedy.startswith("undo --line") or refusal.remedy.endswith("--cancel")


@pytest.mark.parametrize(
    ("line", "target", "wrong", "right", "amount"),
    [
        ("cast cure_wounds {}", "Tor", 1, 8, 12),
        ("cast cure_wounds {}", "Ilsa", 8, 1, 5),
        ("cast fire_bolt {}", "Troll", "1,1", "9,9", 18),
        ("cast fire_bolt {}", "Troll", "9,9", "1,1", 2),
        ("cast magic_missile {}", "Thug", "1,1,1", "4,4,4", 15),
        ("cast guiding_bolt {}", "Thug", "6,6,6,6", "1,1,1,1", 4),
    ],
)
def test_a_wrong_amount_is_put_right(line, target, wrong, right, amount):
    def fight(faces):
        mistake = cancelled(f"{line} --damage {faces}", earlier=HURT, later=("next", "damage Tor,Thug 3"))
        return mistake.played((target, HITS))

    bout, number = fight(wrong)
    play(bout, f"correct {number} --amount {amount}")
    assert standing(bout) == standing(fight(right)[0])


def test_a_repeated_save_that_is_corrected_to_a_failure_brings_the_spell_back():
    mistake = rolled("next", "", PASSES, FAILS, earlier=("cast hold_person Thug --roll 2", *["next"] * 3))
    assert mistake.differences() == {}


def test_a_spell_does_not_come_back_once_its_caster_has_begun_another():
    mistake = rolled("cast hold_person {}", "Hexer", PASSES, FAILS, later=BLESSED)
    assert mistake.differences() == {}
