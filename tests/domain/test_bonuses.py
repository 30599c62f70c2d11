"""Written bonuses: what each `to` and `does` changes, in every rule system."""

import pytest

from domain.refusal import Refusal
from projections.audience import THE_TABLE
from tests.support.fights import Bout, seat

SYSTEMS = ("5e", "dual-ac", "destiny", "delvers", "openhero")
BLADE = {"name": "Blade", "damage": "2d6", "damage_type": "slashing"}
WREN = {"name": "Wren", "side": "players", "initiative": 20, "armor_class": 12, "hit_points": 40}
WREN |= {"attacks": [BLADE]}
OGRE = {"name": "Ogre", "initiative": 5, "armor_class": 12, "hit_points": 100}
OGRE |= {"attacks": [BLADE | {"name": "Club", "to_hit": 2}]}
HIT, CLUB = "attack Ogre --roll 12 --damage 3,4", "attack Wren --as Ogre --roll 12 --damage 5,6"
BLAST = "dex 12 --damage-roll 2d10 --type fire --half --damage 10,10"
every_system = pytest.mark.parametrize("ruleset", SYSTEMS)


def gifted(creature, *bonuses):
    return creature | {"features": [{"name": "Gift", "bonuses": list(bonuses)}]}


def caster(*bonuses, name="Boon", **effect):
    """Wren, who can lay an effect with these bonuses for no action: `do boon TARGET`."""
    node = {"kind": "effect", "bonuses": list(bonuses), **effect}
    return WREN | {"features": [{"name": name, "takes": "free", "nodes": [node]}]}


def logged(bout, words, audience=None):
    return any(words in line for line in (bout.log(audience) if audience else bout.log()))


@every_system
def test_a_features_bonus_applies_only_when_its_tests_hold(ruleset):
    wren = gifted(WREN, {"amount": 3, "to": ["attack", "damage"], "when": ["target is ogre"]})
    bout = Bout(wren, OGRE, OGRE | {"name": "Troll"}, ruleset=ruleset)
    bout.run("attack Ogre --roll 11 --damage 3,4", "attack Troll --roll 12 --damage 3,4")
    assert bout.attacks[0][0] - 11 == bout.attacks[1][0] - 12 + 3
    assert (bout["Ogre"].hit_points, bout["Troll"].hit_points) == (90, 93)
    assert logged(bout, "Gift +3")


def test_a_to_hit_already_holds_a_listed_bonus_but_no_other():
    style, rage = {"amount": 2, "to": ["attack", "damage"], "listed": True}, {"amount": 1, "to": ["damage"]}
    bout = Bout(WREN, gifted(OGRE, style, rage)).run(CLUB)
    assert (bout.attacks, bout["Wren"].hit_points) == ([(14, "hit")], 28)


def test_bonuses_of_one_name_do_not_stack():
    weak, strong = caster({"amount": 1}), caster({"amount": 3}) | {"name": "Odo", "initiative": 1}
    bout = Bout(weak, strong, OGRE).run("do boon Wren --as Odo", "do boon Wren", HIT)
    assert bout.attacks == [(17, "hit")]


@pytest.mark.parametrize(
    ("creature", "bonus", "armor_class"),
    [
        ({}, {"amount": 13, "does": "base"}, 15),
        ({"armor_class": 16}, {"amount": 13, "does": "base"}, 16),
        ({"armor_notes": "shield"}, {"amount": 13, "does": "base"}, 17),
        ({"armor_notes": "leather"}, {"amount": 13, "does": "base", "when": ["unarmored"]}, 12),
        ({}, {"amount": 13, "does": "base", "listed": True}, 12),
        ({"armor_class": None}, {"amount": 13, "does": "base", "listed": True}, 15),
        ({}, {"amount": 1, "listed": True}, 12),
        ({}, {"amount": 16, "does": "at-least"}, 16),
        ({"armor_class": 18}, {"amount": 16, "does": "at-least"}, 18),
    ],
)
def test_armour_class_takes_a_better_base_and_a_floor(creature, bonus, armor_class):
    wren = {k: v for k, v in (WREN | {"abilities": {"dexterity": 14}} | creature).items() if v is not None}
    bout = Bout(gifted(wren, bonus | {"to": ["armor-class"]}), OGRE)
    assert bout.row("Wren").armor[0].value == str(armor_class)


@every_system
def test_armour_class_can_depend_on_the_attack(ruleset):
    bout = Bout(
        gifted(WREN, {"amount": 3, "to": ["armor-class"], "when": ["with club"]}), OGRE, ruleset=ruleset
    )
    assert bout.run("attack Wren --as Ogre --roll 12").attacks == [(14, "miss")]


def test_a_marks_dice_double_on_a_critical_and_are_only_its_layers():
    wren = caster({"amount": "1d6", "to": ["damage-against"], "when": ["target is source"]})
    bout = Bout(wren, WREN | {"name": "Odo", "initiative": 1}, OGRE).run("do boon Ogre")
    bout.run("attack Ogre --roll 20 --damage 1,1,1,1,6,6", f"{HIT} --as Odo")
    assert bout["Ogre"].hit_points == 100 - 16 - 7


@every_system
def test_a_higher_maximum_raises_hit_points_until_it_ends(ruleset):
    bout = Bout(caster({"amount": 5, "to": ["max-hit-points"]}), OGRE, ruleset=ruleset)
    assert bout.run("damage Wren 2", "do boon Wren", "do boon Wren")["Wren"].hit_points == 43
    assert bout.run("clear Wren boon", "heal Wren 9")["Wren"].hit_points == 40


@every_system
def test_losses_from_the_maximum_add_up_and_kill_at_0(ruleset):
    bout = Bout(caster({"amount": -50, "to": ["max-hit-points"]}), OGRE, ruleset=ruleset)
    assert bout.run("do boon Ogre", "heal Ogre 9")["Ogre"].hit_points == 50
    assert "dead" in bout.run("do boon Ogre").conditions("Ogre")


@every_system
@pytest.mark.parametrize(("save", "taken"), [("15", 0), ("2", 10)])
def test_evasion_takes_none_on_a_success_and_half_on_a_failure(ruleset, save, taken):
    wren = gifted(WREN, {"to": ["save"], "does": "evade", "when": ["ability dexterity"]})
    bout = Bout(wren, OGRE, ruleset=ruleset).run(f"save Wren {BLAST} --roll {save}")
    assert bout["Wren"].hit_points == 40 - taken
    assert logged(bout, "(of 20: Gift)", THE_TABLE)


@every_system
@pytest.mark.parametrize(
    ("bonuses", "taken"),
    [
        ([{"does": "resistance", "when": ["damage fire, cold"]}], 10),
        ([{"does": "resistance", "when": ["damage cold"]}], 20),
        ([{"does": "resistance"}, {"does": "halve"}], 5),
        ([{"does": "immunity"}], 0),
        ([{"does": "vulnerability"}], 40),
        ([{"amount": -4}, {"does": "resistance"}], 8),
    ],
)
def test_damage_taken_meets_amounts_then_halves_then_resistance(ruleset, bonuses, taken):
    ogre = gifted(OGRE, *(bonus | {"to": ["damage-taken"]} for bonus in bonuses))
    assert Bout(WREN, ogre, ruleset=ruleset).run("damage Ogre 20 fire")["Ogre"].hit_points == 100 - taken


def test_dice_that_come_off_damage_are_rolled_once_for_all_its_types():
    wren = WREN | {"attacks": [BLADE | {"damage": "1d6 + 1d6 fire"}]}
    bout = Bout(wren, gifted(OGRE, {"amount": "-1d8", "to": ["damage-taken"]}))
    bout.chance.faces += [5]
    assert bout.run(HIT)["Ogre"].hit_points == 98


@every_system
def test_a_low_d20_is_rolled_again_once_whoever_rolls_it(ruleset):
    lucky = gifted(WREN, {"amount": 1, "does": "reroll", "to": ["attack", "save"]})
    typed = Bout(lucky, OGRE, ruleset=ruleset).run("attack Ogre --roll 1,5")
    asked = Bout(lucky, OGRE, ruleset=ruleset).run("attack Ogre", "answer 1")
    assert asked.dice_asked == ["d20"]
    automatic = Bout(lucky, OGRE, ruleset=ruleset, dice="auto")
    automatic.chance.faces += [1, 5]
    plain = Bout(WREN, OGRE, ruleset=ruleset).run("attack Ogre --roll 5")
    assert (
        typed.attacks
        == asked.run("answer 5").attacks
        == automatic.run("attack Ogre").attacks
        == plain.attacks
    )


@pytest.mark.parametrize(
    ("bonus", "faces", "dealt"),
    [
        ({"does": "reroll", "amount": 2}, "2,5,1", 6),
        ({"does": "minimum", "amount": 3}, "1,5", 8),
        ({"does": "best-of-two"}, "6,1,4,4", 8),
        ({"does": "maximum"}, "", 12),
        ({"does": "die", "amount": "1d20"}, "17", 17),
        ({"does": "die", "amount": "1d4"}, "3,4", 7),
        ({"does": "halve"}, "3,4", 3),
    ],
)
def test_a_bonus_can_change_the_damage_dice(bonus, faces, dealt):
    bout = Bout(gifted(WREN, bonus | {"to": ["damage"]}), OGRE)
    bout.run("attack Ogre --roll 12" + (faces and f" --damage {faces}"))
    assert (bout["Ogre"].hit_points, bout.prompts) == (100 - dealt, [])


def test_a_bonus_can_change_a_weapons_ability_type_and_magic():
    changes = [
        {"does": "ability", "amount": "wisdom"},
        {"does": "type", "amount": "force"},
        {"does": "magical"},
    ]
    wren = gifted(WREN | {"abilities": {"wisdom": 18}}, *(one | {"to": ["damage"]} for one in changes))
    bout = Bout(wren, OGRE | {"resistances": ["nonmagical force"]}).run(HIT)
    assert bout.attacks == [(18, "hit")]
    assert logged(bout, "takes 11 force damage")


def test_a_wider_critical_range_and_its_extra_dice():
    wren = gifted(
        WREN, {"does": "critical", "amount": 19}, {"does": "critical-dice", "amount": 1, "to": ["damage"]}
    )
    bout = Bout(wren, OGRE | {"armor_class": 30}).run(
        "attack Ogre --roll 19 --damage 1,1,1,1,6", "attack Ogre --roll 18"
    )
    assert (bout.attacks, bout["Ogre"].hit_points) == ([(21, "critical-hit"), (20, "miss")], 90)


def test_a_target_can_deny_criticals_and_advantage():
    ogre = gifted(
        OGRE, *({"does": does, "to": ["attack-against"]} for does in ("no-critical", "no-advantage"))
    )
    assert Bout(WREN, ogre).run("attack Ogre --adv --roll 20 --damage 1,1").attacks == [(22, "hit")]


def test_half_damage_on_a_miss():
    bout = Bout(gifted(WREN, {"does": "half-on-miss", "to": ["damage"]}), OGRE)
    assert bout.run("attack Ogre --roll 2 --damage 5,6")["Ogre"].hit_points == 95


@pytest.mark.parametrize(("does", "verdict"), [("succeeds", "SAVED [Gift]"), ("fails", "FAILED [Gift]")])
def test_a_save_can_need_no_roll(does, verdict):
    bout = Bout(gifted(WREN, {"does": does, "to": ["save"]}), OGRE).run("save Wren wis 12")
    assert (bout.prompts, logged(bout, verdict)) == ([], True)


@pytest.mark.parametrize(
    ("test", "lines", "others"),
    [
        (
            "against frightened",
            ["save Wren wis 12 --on-fail frightened"],
            ["save Wren wis 12 --on-fail prone"],
        ),
        ("concentration", ["concentrate Fog --as Wren", "damage Wren 3"], ["save Wren con 10"]),
        ("death save", ["damage Wren 40", "next", "next"], ["save Wren con 10"]),
    ],
)
def test_advantage_on_one_kind_of_save(test, lines, others):
    wren = gifted(WREN, {"advantage": 1, "to": ["save"], "when": [test]})
    assert Bout(wren, OGRE).run(*lines).dice_asked == ["d20", "d20"]
    assert Bout(wren, OGRE).run(*others).dice_asked == ["d20"]


def test_a_save_against_a_spell_knows_every_condition_that_it_would_lay():
    wren = gifted(WREN, {"advantage": 1, "to": ["save"], "when": ["against charmed"]})
    both = [{"kind": "effect", "condition": name} for name in ("prone", "charmed")]
    song = {"name": "Song", "nodes": [{"kind": "save", "ability": "wisdom", "then": both}]}
    assert Bout(wren, OGRE | {"attacks": [song]}).run("attack Wren --as Ogre").dice_asked == ["d20", "d20"]


@every_system
def test_initiative_takes_its_own_bonuses(ruleset):
    wren = gifted({k: v for k, v in WREN.items() if k != "initiative"}, {"amount": 5, "to": ["initiative"]})
    assert Bout(wren, OGRE, ruleset=ruleset).run("answer Wren 10")["Wren"].initiative == 15


@every_system
def test_an_immunity_keeps_a_condition_off_but_ends_none(ruleset):
    bout = Bout(
        caster({"to": ["condition"], "does": "immunity", "when": ["against charmed, frightened"]}),
        OGRE,
        ruleset=ruleset,
    )
    bout.run(
        "condition Wren charmed --as Ogre",
        "do boon Wren",
        "condition Wren frightened",
        "condition Wren prone",
    )
    assert bout.conditions("Wren") == ["charmed", "boon", "prone"]


def test_a_once_effect_lasts_until_its_bonus_applies():
    wren = caster({"advantage": 1, "to": ["attack-against"], "when": ["target is source"]}, once=True)
    bout = Bout(wren, WREN | {"name": "Odo", "initiative": 1}, OGRE).run("do boon Ogre")
    assert bout.run("attack Ogre --as Odo --roll 2").conditions("Ogre") == ["boon"]
    assert bout.run("attack Ogre --roll 2,3").conditions("Ogre") == []


def test_a_once_effect_on_the_verdict_or_the_damage_lasts_until_then():
    bout = Bout(caster({"does": "critical"}, {"amount": 1}, once=True), OGRE).run("do boon Wren")
    assert bout.run("attack Ogre --roll 12 --damage 1,1,1,1").attacks == [(15, "critical-hit")]
    assert bout.conditions("Wren") == []
    bout = Bout(caster({"does": "halve", "to": ["damage-taken"]}, once=True), OGRE).run(
        "do boon Wren", CLUB, CLUB
    )
    assert bout["Wren"].hit_points == 40 - 5 - 11


MISS = "attack Ogre --roll 2"


@pytest.mark.parametrize(
    ("bonus", "attacks"),
    [
        ({"to": ["attacks"], "amount": 1}, 3),
        ({"to": ["attacks"], "amount": 1, "does": "at-most"}, 1),
        ({"to": ["actions"], "amount": 1}, 4),
        ({"to": ["actions"], "amount": 1, "does": "one-attack"}, 3),
        ({"to": ["actions"], "does": "blocks"}, 0),
        ({"to": ["attack"], "does": "blocks"}, 0),
    ],
)
@every_system
def test_bonuses_set_how_many_attacks_a_turn_holds(ruleset, bonus, attacks):
    bout = Bout(gifted(WREN | {"attacks_per_action": 2}, bonus), OGRE, ruleset=ruleset, strict_actions=True)
    for _ in range(2):
        bout.run(*[MISS] * attacks, by=seat("Wren"))
        assert bout.refusal(MISS, seat("Wren")).code == "not-allowed"
        bout.run("next", "next")


def test_an_action_or_a_bonus_action_but_not_both():
    wren = WREN | {"attacks": [BLADE, BLADE | {"name": "Kick", "takes": "bonus-action"}]}
    bout = Bout(gifted(wren, {"to": ["actions"], "does": "either"}), OGRE, strict_actions=True)
    assert (
        "only one" in bout.run(MISS, by=seat("Wren")).refusal(f"{MISS} --weapon kick", seat("Wren")).message
    )


def test_reactions_can_be_blocked_or_come_on_every_turn():
    strike = "attack Wren --as Ogre --opportunity --roll 2"
    assert (
        Bout(WREN, gifted(OGRE, {"to": ["reactions"], "does": "blocks"})).refusal(strike).code
        == "not-allowed"
    )
    bout = Bout(WREN, gifted(OGRE, {"to": ["reactions"], "amount": 1})).run(strike, strike)
    assert bout.refusal(strike).code == "not-allowed"


def test_casting_can_be_blocked_unless_the_table_says_otherwise():
    wren = WREN | {"spells": ["Fire Bolt"]}
    bout = Bout(gifted(wren, {"to": ["casting"], "does": "blocks", "when": ["not said no words"]}), OGRE)
    assert "--with no_words" in bout.refusal("cast fire_bolt Ogre").message
    assert bout.run("cast fire_bolt Ogre --with no_words --roll 2", MISS).attacks == [(4, "miss")] * 2


def test_an_entry_can_take_the_bonus_action_while_there_is_one():
    bout = Bout(gifted(WREN, {"to": ["actions"], "does": "bonus-action", "when": ["with dash"]}), OGRE)
    assert bout.run("do dash")["Wren"].spent == {"bonus-action"}
    assert bout.run("do dash")["Wren"].spent == {"bonus-action", "action"}


def test_healing_can_grow_with_the_slot_be_at_its_most_or_be_blocked():
    cleric = WREN | {"spells": ["Mass Healing Word"], "spell_slots": [0, 0, 1]}
    hopeful = gifted(WREN | {"name": "Odo", "initiative": 1}, {"to": ["healing-taken"], "does": "maximum"})
    chilled = gifted(OGRE, {"to": ["healing-taken"], "does": "blocks"})
    bout = Bout(gifted(cleric, {"to": ["healing"], "amount": "2+@slot"}), hopeful, chilled)
    bout.run("damage Wren,Odo,Ogre 20", "cast mass_healing_word Odo,Wren --damage 1", "heal Ogre 5")
    assert [bout[name].hit_points for name in ("Odo", "Wren", "Ogre")] == [29, 26, 80]


def test_the_tables_word_is_offered_logged_and_checked():
    bout = Bout(gifted(WREN, {"advantage": 1, "when": ["said ally beside the target"]}), OGRE)
    (switch,) = bout.row("Wren").switches
    assert (switch.value, "Blade" in switch.entries, "Dash" in switch.entries) == (
        "ally beside the target",
        True,
        False,
    )
    assert bout.run("attack Ogre --with ally --roll 2,3", MISS).attacks == [(5, "miss"), (4, "miss")]
    assert logged(bout, "slashing, ally beside the target)", THE_TABLE)
    assert "ally beside the target" in bout.refusal("attack Ogre --with flanking").message
    assert bout.refusal("attack Wren --as Ogre --with ally").code == "invalid"


@pytest.mark.parametrize(
    ("bonus", "why"),
    [
        ({"amount": 1, "when": ["damage fier"]}, 'Did you mean "fire"'),
        ({"does": "resistance"}, 'needs a "to" of damage-taken'),
        ({"does": "base", "to": ["armor-class"]}, 'needs an "amount"'),
        ({"does": "immunity", "to": ["condition"]}, "Name the conditions"),
        ({"amount": 5, "to": ["max-hit-points"], "when": ["bloodied"]}, "cannot depend"),
    ],
)
def test_a_bonus_that_could_do_nothing_is_refused(bonus, why):
    with pytest.raises(Refusal, match=why):
        Bout(gifted(WREN, bonus), OGRE)


def test_a_corrected_save_still_meets_evasion():
    bout = Bout(gifted(WREN, {"to": ["save"], "does": "evade"}), OGRE)
    line = bout.send(f"save Wren {BLAST} --roll 2").number
    assert bout.run(f"correct {line} --roll 15")["Wren"].hit_points == 40
    assert bout.run(f"correct {line} --roll 3")["Wren"].hit_points == 30


def test_a_corrected_attack_keeps_a_mark_that_it_used_up():
    wren = caster({"amount": 5, "to": ["damage-against"]}, once=True)
    bout = Bout(wren, OGRE).run("do boon Ogre")
    line = bout.send(HIT).number
    assert bout.run(f"correct {line} --roll 13")["Ogre"].hit_points == 88
    bout.run(f"correct {line} --roll 2")
    assert (bout["Ogre"].hit_points, bout.conditions("Ogre")) == (100, ["boon"])


def test_cancelling_a_boon_or_a_drain_puts_hit_points_back():
    for amount in (5, -5):
        bout = Bout(caster({"amount": amount, "to": ["max-hit-points"]}), OGRE).run("damage Ogre 2")
        line = bout.send("do boon Ogre").number
        assert bout.run(f"correct {line} --cancel")["Ogre"].hit_points == 98


def test_a_raised_maximum_survives_a_correction_and_a_set():
    bout = Bout(caster({"amount": 5, "to": ["max-hit-points"]}), OGRE)
    line = bout.send("damage Ogre 2").number
    bout.run("do boon Ogre", f"correct {line} --amount 4")
    assert (bout["Ogre"].hit_points, bout.row("Ogre").max_hit_points) == (101, 105)
    assert bout.run("set Ogre hp 104").row("Ogre").max_hit_points == 105
