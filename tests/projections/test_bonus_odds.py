"""The odds with bonuses, against every way that the dice can fall; and what players learn of a trait."""

from itertools import product

import pytest

from projections.audience import THE_TABLE
from tests.domain.test_bonuses import BLADE, OGRE, SYSTEMS, WREN, caster, gifted
from tests.support.fights import Bout, seat
from tests.support.twins import without_ids

SMALL = {"attacks": [BLADE | {"damage": "2d2"}]}


def played_out(bout, line, target):
    """The mean damage over every answer to every question for dice."""
    before = bout[target].hit_points

    def mean(history):
        if not bout.prompts:
            return before - bout[target].hit_points
        results = []
        for faces in product(*(range(1, int(die[1:]) + 1) for die in bout.dice_asked)):
            answers = (*history, f"answer {','.join(map(str, faces))}")
            bout.run(answers[-1])
            results.append(mean(answers))
            bout.run("undo", line, *history)
        return sum(results) / len(results)

    bout.run(line)
    return mean(())


@pytest.mark.parametrize(
    "bonus",
    [
        {"does": "best-of-two", "to": ["damage"]},
        {"does": "reroll", "amount": 1, "to": ["attack", "damage"]},
        {"does": "minimum", "amount": 10},
        {"does": "critical", "amount": 18},
        {"does": "half-on-miss", "to": ["damage"]},
    ],
    ids=lambda bonus: bonus["does"],
)
def test_the_mean_damage_is_that_of_all_rolls(bonus):
    wren = gifted(WREN | SMALL, bonus)
    # A critical would double the dice, which are few so that every fall of them can be played.
    tough = gifted(OGRE, {"does": "no-critical", "to": ["attack-against"]})
    bout = Bout(wren, OGRE if bonus["does"] == "critical" else tough)
    (preview,) = bout.send("attack Ogre --showmods").previews
    assert preview.odds.damage == pytest.approx(played_out(bout, "attack Ogre", "Ogre"), abs=1e-4)


def test_a_save_with_evasion_has_its_exact_mean():
    breath = {"name": "Breath", "area": "cone", "damage": "1d4", "save": {"ability": "dexterity", "dc": 11}}
    bout = Bout(gifted(WREN, {"to": ["save"], "does": "evade"}), OGRE | {"attacks": [breath]})
    assert (
        bout.send("attack Wren --as Ogre --showmods")
        .previews[0]
        .text.endswith("50% to fail, 0.5 damage on average")
    )


def test_only_the_first_ray_has_what_is_good_for_one_roll():
    wren = caster({"advantage": 1, "to": ["attack-against"]}, once=True)
    bout = Bout(wren | {"spells": ["Scorching Ray"], "spell_slots": [0, 1]}, OGRE)
    plain = bout.send("cast scorching_ray Ogre --showmods").previews[0].odds.damage
    odds = bout.run("do boon Ogre").send("cast scorching_ray Ogre --showmods").previews[0].odds
    assert f"({odds.damage + 2 * plain:.1f} for all 3)" in odds.text


TRAITS = (
    {"advantage": 1, "when": ["said ally beside the target"]},
    {"disadvantage": 1, "to": ["attack-against"], "when": ["said dim light"]},
    {"amount": -2, "to": ["attack-against", "damage-against", "save-against"]},
    {"does": "no-critical", "to": ["attack-against"]},
    {"does": "evade", "to": ["save"]},
    {"does": "resistance", "to": ["damage-taken"]},
    {"does": "reroll", "amount": 1, "to": ["save", "damage"]},
    {"does": "blocks", "to": ["healing-taken"]},
    {"does": "immunity", "to": ["condition"], "when": ["against prone"]},
    {"amount": 1, "to": ["actions"]},
)


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_twin_fights_give_players_the_same_previews_and_refusals_whatever_an_enemys_traits(ruleset):
    blast = {"name": "Blast", "area": "cone", "damage": "2d6", "save": {"ability": "dexterity"}}
    wren, seen = WREN | {"attacks": [BLADE, blast]}, []
    for ogre in (OGRE, gifted(OGRE, *TRAITS)):
        bout = Bout(wren, ogre, ruleset=ruleset, enemy_armor_class="shown")
        previews = [
            bout.send(f"attack Ogre --weapon {w} --showmods", seat("Wren")) for w in ("blade", "blast")
        ]
        refusal = bout.refusal("attack Ogre --with dim_light", seat("Wren")).message
        seen.append(without_ids(repr((previews, refusal, bout.view(seat("Wren"))))))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_the_players_log_never_names_an_enemys_trait(ruleset):
    bout = Bout(WREN, gifted(OGRE, *TRAITS), ruleset=ruleset, dice="auto")
    bout.run("attack Ogre --with dim --total 30", "save Ogre dex 12 --damage-roll 4d6 --half", "heal Ogre 3")
    bout.run(
        "condition Ogre prone",
        "save Wren wis 9 --as Ogre",
        "next",
        *["attack Wren --with ally --total 30"] * 2,
    )
    assert sum("Gift" in line for line in bout.log()) >= 4
    assert [line for line in bout.log(THE_TABLE) if "Gift" in line or "ally" in line] == []
