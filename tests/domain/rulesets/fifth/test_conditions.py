import pytest

from tests.support.creatures import HAG, PELL, WREN
from tests.support.fights import Bout

HELPLESS = ["paralyzed", "petrified", "stunned", "unconscious"]


def verdict(bout):
    return next(line.text for line in bout.view().log[-1].lines if line.kind == "verdict")


@pytest.mark.parametrize(
    ("who", "condition", "gives"),
    [
        *(
            ("Wren", name, "disadvantage")
            for name in ("blinded", "frightened", "poisoned", "prone", "restrained")
        ),
        ("Wren", "exhaustion 3", "disadvantage"),
        ("Wren", "invisible", "advantage"),
        *(("mire", name, "advantage") for name in ("blinded", "restrained", "prone", *HELPLESS)),
        *(("mire", name, "disadvantage") for name in ("invisible", "dodging")),
    ],
)
def test_a_condition_changes_the_attack_roll_and_the_roll_names_it(who, condition, gives):
    bout = Bout(WREN, HAG).run(f"condition {who} {condition}", "attack mire --roll 2,5")
    assert bout.attacks == [(12 if gives == "advantage" else 9, "miss")]
    assert condition.split()[0] in verdict(bout).partition(f"[{gives}: ")[2]


@pytest.mark.parametrize("condition", ["deafened", "grappled", "exhaustion 2", "muddy"])
def test_other_conditions_leave_attack_rolls_alone(condition):
    assert Bout(WREN, HAG).run(f"condition Wren,mire {condition}", "attack mire").dice_asked == ["d20"]


def test_a_prone_target_is_harder_to_hit_from_afar():
    bout = Bout(WREN, HAG).run("condition mire prone", "attack mire --weapon sling --roll 2,19")
    assert bout.attacks == [(6, "miss")]


def test_conditions_on_both_sides_cancel():
    bout = Bout(WREN, HAG).run("condition Wren poisoned", "condition Wren prone", "condition mire blinded")
    assert bout.run("attack mire").dice_asked == ["d20"]


@pytest.mark.parametrize("condition", HELPLESS)
def test_a_hit_from_five_feet_is_critical_on_the_paralyzed_and_the_unconscious(condition):
    bout = Bout(WREN, HAG).run(f"condition mire {condition}", "attack mire --roll 2,10")
    assert bout.attacks == [(17, "critical-hit" if condition in ("paralyzed", "unconscious") else "hit")]


def test_a_hit_on_the_paralyzed_from_afar_is_not_critical():
    bout = Bout(WREN, HAG).run(
        "condition mire paralyzed", "attack mire --weapon sling --distance 10 --roll 2,15"
    )
    assert bout.attacks == [(19, "hit")]


@pytest.mark.parametrize("condition", ["incapacitated", *HELPLESS])
def test_the_incapacitated_take_no_actions(condition):
    assert Bout(WREN, HAG).run(f"condition Wren {condition}").refusal("attack mire").code == "not-allowed"


@pytest.mark.parametrize("condition", HELPLESS)
@pytest.mark.parametrize("ability", ["str", "dex"])
def test_the_helpless_fail_strength_and_dexterity_saves_without_a_roll(condition, ability):
    bout = Bout(WREN, HAG).run(f"condition mire {condition}", f"save mire {ability} 1 --on-fail marked")
    assert "marked" in bout.conditions("Mire Hag")
    assert bout.run("save mire wis 1").dice_asked == ["d20"]


@pytest.mark.parametrize(
    ("condition", "ability", "faces", "fails"),
    [
        ("restrained", "dex", "19,2", True),
        ("restrained", "wis", "19", False),
        ("dodging", "dex", "2,19", False),
        ("exhaustion 3", "wis", "19,2", True),
    ],
)
def test_a_condition_changes_a_save(condition, ability, faces, fails):
    bout = Bout(WREN).run(
        f"condition Wren {condition}", f"save Wren {ability} 12 --on-fail marked --roll {faces}"
    )
    assert (bout.prompts, "marked" in bout.conditions("Wren")) == ([], fails)


def test_the_petrified_resist_all_damage_and_ignore_poison():
    bout = Bout(WREN, HAG).run("condition mire petrified", "damage mire 9 fire", "damage mire 9 poison")
    assert bout.run("condition mire poisoned").row("Mire Hag").hit_points == 79
    assert bout.conditions("Mire Hag") == ["petrified"]


def test_the_charmed_cannot_attack_their_charmer():
    bout = Bout(WREN, PELL, HAG).run("condition Wren charmed --as mire")
    assert bout.refusal("attack mire").code == "not-allowed"
    assert bout.run("attack Pell --roll 2").attacks == [(9, "miss")]


def test_a_grapple_ends_when_the_grappler_is_incapacitated():
    assert Bout(WREN, HAG).run("condition Wren grappled --as mire", "damage mire 83").conditions("Wren") == []


def test_a_grapple_ends_when_the_grappler_leaves():
    assert Bout(WREN, HAG).run("condition Wren grappled --as mire", "remove mire").conditions("Wren") == []


def test_exhaustion_adds_up_halves_hit_points_at_four_and_kills_at_six():
    bout = Bout(WREN, HAG).run("condition Wren exhaustion 3", "condition Wren exhaustion")
    assert (bout.row("Wren").hit_points, bout.row("Wren").max_hit_points) == (20, 20)
    assert "dead" in bout.run("condition Wren exhaustion 2").conditions("Wren")


def test_an_immune_creature_does_not_take_the_condition():
    bout = Bout(WREN, HAG | {"immunities": ["poison", "poisoned"]}).run("condition mire poisoned")
    assert bout.conditions("Mire Hag") == []
    assert bout.run("condition mire poisoned --force").conditions("Mire Hag") == ["poisoned"]


def test_a_misspelt_condition_is_understood_or_pointed_out():
    assert Bout(WREN, HAG).run("condition mire paralysed").conditions("Mire Hag") == ["paralyzed"]
    assert 'Did you mean "restrained"?' in " ".join(Bout(WREN, HAG).run("condition mire restraind").log())
