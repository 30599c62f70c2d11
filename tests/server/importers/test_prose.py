"""The one reader of actions."""

import pytest

from tests.support.importing import HEAD, attacks, holds, only, said, texts

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
CUT = f"{HIT}5 (1d6 + 2) slashing damage"


def action(text, name="Act"):
    creature = only(f"{HEAD}Actions\n{name}. {text}")
    return next(iter(attacks(creature.document).values()), None), said(creature)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (f"{HIT}1 piercing damage.", {"damage": "1", "damage_type": "piercing"}),
        (f"{HIT}1 (1d4 \u2212 1) piercing damage.", {"damage": "1d4-1"}),
        (f"{HIT}(1d6+2) slashing damage.", {"damage": "1d6+2"}),
        (f"{HIT}1d6 + 2 slashing.", {"damage": "1d6+2", "damage_type": "slashing"}),
        (f"{HIT}The target takes 5 (1d6 + 2) cold damage.", {"damage_type": "cold"}),
        (f"{CUT} and 1 fire damage.", {"damage": "1d6+2 slashing + 1 fire"}),
        (f"{CUT} + 3 (1d6) fire damage.", {"damage": "1d6+2 slashing + 1d6 fire"}),
        (f"{CUT} plus 6 (1d6 + 1d4) fire damage.", {"damage": "1d6+2 slashing + 1d6 fire +1d4 fire"}),
        (f"{CUT} in melee or 4 (1d4 + 2) slashing damage at range.", {"ranged_damage": "1d4+2"}),
        (
            f"{CUT}, plus 2 (1d4) slashing damage if the attack roll had Advantage.",
            {"advantage_damage": "1d6+2+1d4"},
        ),
        (
            f"{CUT}, or 6 (1d8 + 2) slashing damage if used with two hands, plus 2 (1d4) fire damage.",
            {"damage": "1d6+2 slashing + 1d4 fire", "two_handed_damage": "1d8+2 slashing + 1d4 fire"},
        ),
        (
            f"{CUT} plus 2 (1d4) fire damage, or 6 (1d8 + 2) slashing damage plus 2 (1d4) fire damage "
            f"in two hands.",
            {"damage": "1d6+2 slashing + 1d4 fire", "two_handed_damage": "1d8+2 slashing + 1d4 fire"},
        ),
        (
            f"{CUT}—or 2 (1d4) slashing damage if the swarm is Bloodied—plus 1 acid damage.",
            {"damage": "1d6+2 slashing + 1 acid", "bloodied_damage": "1d4 slashing + 1 acid"},
        ),
        (
            "Melee Attack Roll: \u22121, reach 10 feet. 1 Fire damage.",
            {"to_hit": -1, "reach": 10, "damage": "1"},
        ),
        ("Melee Attack: + 3 to hit, reach 5ft. Hit 2 (1d4) fire damage", {"to_hit": 3, "damage": "1d4"}),
        ("+3 to hit, 1d8+1 piercing", {"to_hit": 3, "damage": "1d8+1"}),
        ("Ranged Weapon Attack: +3 to hit, range 30 ft./120 ft. Hit: 1 fire damage.", {"range": "30/120"}),
        (
            "Ranged Spell Attack: +5 to hit, range 120 ft., one target. Hit: 5 (1d10) fire damage.",
            {"range": "120", "properties": ["ranged", "magical"]},
        ),
        (
            f"{CUT}, and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) "
            f"poison damage on a "
            "failed save, or half as much damage on a successful one.",
            {
                "save": {
                    "ability": "constitution",
                    "dc": 11,
                    "damage": "2d6",
                    "damage_type": "poison",
                    "half": True,
                }
            },
        ),
        (
            "Each creature in a 20-foot-radius sphere must make a Dexterity saving throw (DC 12). A "
            "creature takes "
            "7 (2d6) fire damage on a failed save, or half as much damage on a successful one.",
            {
                "damage": "2d6",
                "area": "20 ft sphere",
                "save": {"ability": "dexterity", "dc": 12, "half": True},
            },
        ),
        (
            "One creature must succeed on a DC 12 Wis save or take 7 (2d6) psychic damage.",
            {"damage": "2d6", "to_hit": None, "save": {"ability": "wisdom", "dc": 12, "half": False}},
        ),
        (
            "Wisdom Saving Throw: DC 12, one creature. Failure: The target has the Stunned condition "
            "and repeats "
            "the save at the end of each of its turns, ending the effect on itself on a success.",
            {"save": {"ability": "wisdom", "dc": 12, "condition": "stunned", "repeat": True, "half": False}},
        ),
        ("The newt licks a friend. The target regains 7 (2d4 + 2) hit points.", {"healing": "2d4+2"}),
    ],
)
def test_the_usual_wordings_are_understood_whole(text, fields):
    attack, warnings = action(text)
    holds(attack, **fields)
    assert warnings == ""


@pytest.mark.parametrize(
    "more",
    [
        ", plus 7 (2d6) fire damage if the target is prone",
        " plus 7 (2d6) radiant damage against undead",
        " plus 7 (2d6) radiant damage, if the target is undead",
        " plus 7 (2d6) poison damage (once a day)",
        " plus 7 (2d6) fire damage on a critical hit",
        " plus 7 (2d6) fire damage on a failed check",
        " and 7 (2d6) fire damage at the start of each of its turns",
        ", or 7 (2d6) slashing damage while enlarged",
        ", or 7 (2d6) slashing damage if the target is Bloodied",
        ". If the newt moved 20 feet, the target takes an extra 7 (2d6) slashing damage",
        ". If the newt is hidden, the target must succeed on a DC 9 Wisdom saving throw or take 7 "
        "(2d6) fire damage",
        ". At the start of each of its turns it must succeed on a DC 9 Wisdom saving throw or take 7 "
        "(2d6) fire damage",
    ],
)
def test_damage_that_depends_on_something_else_is_never_rolled_and_is_warned_of(more):
    attack, warnings = action(f"{CUT}{more}.")
    assert "7 (2d6)" in attack.pop("left")
    assert attack == {"damage": "1d6+2", "damage_type": "slashing", "to_hit": 4, "reach": 5}
    assert "7 (2d6)" in warnings


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{HIT}9 (1d6 + 2) slashing damage.", "the average does not fit"),
        (f"{HIT}5 (1d6 + 2) sonic damage.", "no known type"),
        (f"{HIT}5 (1d6 + 2) fire or cold damage.", "fire is used"),
    ],
)
def test_doubtful_damage_is_rolled_by_its_dice_with_a_warning(text, warning):
    attack, warnings = action(text)
    assert attack["damage"] == "1d6+2"
    assert warning in warnings


@pytest.mark.parametrize("amount", ["1d8 + PB", "5 (1d0)", "1d8 + 2 + the spell's level"])
def test_damage_that_cannot_be_read_is_asked_for_and_not_guessed(amount):
    attack, warnings = action(f"{HIT}{amount} slashing damage.")
    assert "damage" not in attack
    assert amount in warnings


def test_an_attack_whose_bonus_is_no_number_stays_as_text():
    text = "Melee Weapon Attack: your spell attack modifier to hit, reach 5 ft. Hit: 1d8 fire damage."
    creature = only(f"{HEAD}Actions\nRend. {text}")
    assert (attacks(creature.document), texts(creature.document)) == ({}, {"Rend": text})
    assert text in said(creature)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("makes two attacks: one with its bite and one with its claws.", 2),
        ("can use its Glare. It then makes three attacks, only one of which can be a bite attack.", 3),
        ("makes two melee attacks or three ranged attacks.", 3),
        ("makes one Bite attack, two Claw attacks, and one Tail attack.", 4),
        ("makes two Claw or Dart attacks. It can replace one attack with a Tail attack.", 2),
        ("makes one bite attack and two with its claws.", 3),
        ("makes two sword attacks. If it has a knife drawn, it can also make a knife attack.", 3),
        ("attacks twice with its claws and once with its bite.", 3),
        ("makes 2 attacks.", 2),
    ],
)
def test_multiattack_gives_the_most_attacks_that_it_allows(text, count):
    creature = only(f"{HEAD}Actions\nMultiattack. The newt {text}")
    assert (creature.document["attacks_per_action"], creature.warnings) == (count, ())


@pytest.mark.parametrize(
    ("text", "bite_claws_glare"),
    [
        ("makes three attacks: one with its bite and two with its claws.", [1, 2, 0]),
        ("makes two Claw attacks.", [0, 2, 0]),
        ("attacks twice with its claws and once with its bite.", [1, 2, 0]),
        ("can use its Glare. It then makes three attacks, only one of which can be a bite.", [1, 3, 1]),
        (
            "makes two Claw attacks. It can replace one attack with a Bite attack or a use of Glare.",
            [1, 2, 0],
        ),
        ("makes two Bite attacks or uses Glare.", [2, 0, 0]),
        ("makes two attacks, using Bite or Claws in any combination.", [0, 0, 0]),
        ("makes two melee attacks.", [0, 0, 0]),
        ("makes either three attacks with its claws or two attacks with its bite.", [0, 3, 0]),
        ("makes two Claw attacks. Alternatively, it makes three Bite attacks.", [3, 0, 0]),
        ("makes one Bite attack and one Claw attack, or it makes three Claw attacks.", [0, 3, 0]),
        ("makes two Claw attacks and one Bite attack. Or the newt makes two Bite attacks.", [1, 2, 0]),
    ],
)
def test_multiattack_says_how_often_each_entry_is_in_it(text, bite_claws_glare):
    blow = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    glare = "The target must succeed on a DC 12 Wisdom saving throw or be frightened for 1 minute."
    creature = only(
        f"{HEAD}Actions\nMultiattack. The newt {text}\nBite. {blow}\nClaws. {blow}\nGlare. {glare}"
    )
    assert [one.get("in_multiattack", 0) for one in creature.document["attacks"]] == bite_claws_glare


@pytest.mark.parametrize(
    ("name", "kept", "fields"),
    [
        ("Spit (Recharge 6)", "Spit", {"recharge": 6}),
        ("Spit (recharge 4\u20136; Adult Only)", "Spit (Adult Only)", {"recharge": 4}),
        ("Spit (3/Day)", "Spit", {"uses": 3}),
        ("Spit (Recharges after a Short or Long Rest)", "Spit", {"cost": {"Spit": 1}}),
    ],
)
def test_the_brackets_of_a_name_limit_its_use(name, kept, fields):
    holds(attacks(only(f"{HEAD}Actions\n{name}. {CUT}.").document)[kept], **fields)


@pytest.mark.parametrize(
    ("line", "resisted", "kept"),
    [
        ("Fire, Cold and Acid", ["fire", "cold", "acid"], None),
        (
            "fire, piercing, slashing from non-magical weapons",
            ["fire", "piercing (nonmagical)", "slashing (nonmagical)"],
            None,
        ),
        ("nonmagical piercing, slashing", ["piercing (nonmagical)", "slashing (nonmagical)"], None),
        (
            "piercing from nonmagical attacks not made with adamantine weapons",
            ["piercing (nonmagical, not adamantine)"],
            None,
        ),
        ("fire; piercing from silvered weapons", ["fire"], "piercing from silvered weapons"),
        (
            "fire, piercing, and slashing while in darkness",
            ["fire"],
            "piercing, and slashing while in darkness",
        ),
        ("sonic, fire", ["fire"], "sonic"),
    ],
)
def test_a_resistance_counts_only_if_its_qualifier_is_understood(line, resisted, kept):
    creature = only(f"{HEAD}Damage Resistances {line}")
    assert (creature.document["resistances"], texts(creature.document).get("Resistances")) == (resisted, kept)
    assert [warning.text for warning in creature.warnings] == [kept] * bool(kept)
