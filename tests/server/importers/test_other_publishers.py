"""Wordings and layouts from beyond the SRD: other books, sites, programs and DMs."""

import itertools
import json

import pytest

from server.formats.importers.formats import read_creatures
from tests.support.fights import Bout
from tests.support.importing import HEAD, attacks, documents, holds, only, said, texts

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
BITE = f"Bite. {HIT}5 (1d6 + 2) piercing damage."
BITTEN = {"to_hit": 4, "reach": 5, "damage": "1d6+2", "damage_type": "piercing"}
SAVE = "The target must make a DC 12 Dexterity saving throw"
BURN = "7 (2d6) fire damage"


def action(text):
    creature = only(f"{HEAD}Actions\nAct. {text}")
    return attacks(creature.document)["Act"], said(creature)


@pytest.mark.parametrize(
    ("text", "half"),
    [
        (f"{SAVE}, taking {BURN} on a fail, or half on a success.", True),
        (
            f"{SAVE}. On failed save, it takes {BURN}. On a successful save, it takes half as much damage.",
            True,
        ),
        (f"{SAVE} (with disadvantage if it is dry), taking {BURN} on a failure, or half as much.", True),
        (f"{SAVE}. Fail: {BURN}. Success: half.", True),
        (f"{SAVE} or {BURN}, half on save.", True),
        (f"{SAVE}. Failure: {BURN}. It smokes. It smells. It is sad. Success: Half damage only.", True),
        (f"{SAVE} or take {BURN}, and the newt regains hit points equal to half the damage dealt.", False),
    ],
)
def test_a_save_halves_the_damage_only_if_its_text_says_so(text, half):
    holds(action(text)[0], damage="2d6", save={"ability": "dexterity", "dc": 12, "half": half})


@pytest.mark.parametrize(
    "rider",
    [
        "The target makes a DC 12 Strength saving throw, falling prone on a failure.",
        "Target must pass a Strength saving throw (DC 12) or be knocked prone.",
    ],
)
def test_a_rider_that_is_understood_whole_is_not_warned_of(rider):
    attack, warnings = action(f"{HIT}1 fire damage. {rider}")
    assert (attack["save"]["condition"], warnings) == ("prone", "")


def test_a_rider_for_only_some_targets_is_quoted_once_and_whole():
    rider = "If the target is no elf, it must succeed on a DC 12 Strength saving throw or be pushed."
    assert action(f"{HIT}1 fire damage. {rider}")[1].endswith(f"to apply. {rider}")


@pytest.mark.parametrize("whose", ["her", "Old Meg's"])
def test_a_condition_lasts_until_anybodys_next_turn(whose):
    (save,) = action(f"{SAVE} or be stunned until the end of {whose} next turn.")[0]["nodes"]
    assert save["then"] == [{"kind": "effect", "condition": "stunned", "duration": "user end"}]


def test_damage_that_comes_before_the_save_is_taken_whatever_the_roll():
    text = f"The target takes {BURN}, and it must succeed on a DC 12 Wisdom saving throw or be stunned."
    newt = only(f"{HEAD}Actions\nGlare. {text}").document | {"initiative": 20}
    bout = Bout(newt, {"name": "Hero", "side": "players", "initiative": 1, "hit_points": 20})
    bout.run("attack Hero --roll 19 --damage 3,4")
    assert (bout["Hero"].hit_points, bout.conditions("Hero")) == (13, [])


def test_an_area_is_not_taken_from_what_happens_afterwards():
    assert "area" not in action(f"{SAVE} or take {BURN}. It melts a 10-foot cube of ice.")[0]


@pytest.mark.parametrize(
    ("amount", "dice"),
    [("10 (1d6 + 2 plus 1d8)", "1d6+2+1d8"), ("7 (l dlO + 2)", "1d10+2"), ("9 (ld6 + 2)", None)],
)
def test_odd_dice_are_read_and_scanned_ones_only_if_their_average_fits(amount, dice):
    assert action(f"{HIT}{amount} fire damage.")[0].get("damage") == dice


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("attacks three times: twice with its tail and once with its bite.", 3),
        ("uses Spark twice.", 2),
        ("makes three Rod of Mud, Tail, or Cold Spark attacks.", 3),
        ("makes two Claw attacks. If it hits with both, it can make one Bite attack.", 3),
    ],
)
def test_multiattack_is_counted_in_rarer_wordings(text, count):
    assert only(f"{HEAD}Actions\nMultiattack. The newt {text}").document["attacks_per_action"] == count


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"makes one Bite attack, which deals an extra {BURN}.", BURN),
        ("makes two Bite attacks.", "only one of its attacks is rolled"),
        ("makes one Bite, Claw, or Tail attack.", "of its choices, Bite is rolled"),
    ],
)
def test_a_legendary_action_warns_of_what_its_copy_of_an_attack_lacks(text, warning):
    newt = only(f"{HEAD}Actions\n{BITE}\nLegendary Actions\nLunge. The newt {text}")
    assert attacks(newt.document)["Lunge"] == BITTEN | {"legendary": 1}
    assert warning in said(newt)


@pytest.mark.parametrize(
    "title",
    [
        "Newt CR 1/4\nTiny beast, unaligned",
        "NEWT CHALLENGE 1/4\nTINY BEAST, UNALIGNED 50 XP",
        "Newt (CR 1/4)\nTiny beast, unaligned",
        "Newt CR 1/4 Skirmisher\nTiny beast, unaligned 50 XP",
        "Newt\nCR 1/4 Skirmisher\nTiny beast, unaligned",
        "Newt\nFEN\np12\nTiny beast, unaligned\nChallenge 1/4",
        "Newt\nFEN p12\nTiny beast, unaligned\nChallenge 1/4",
    ],
)
def test_a_challenge_or_a_page_beside_the_name_is_no_part_of_it(title):
    newt = only(f"{title}\nArmor Class 12\nHit Points 7")
    holds(newt.document, name="Newt", challenge="1/4", size="Tiny", type="beast", alignment="unaligned")
    assert newt.warnings == ()


def test_a_line_that_is_not_known_does_not_run_on_from_the_speed():
    newt = only(f"{HEAD}Perception 8 Stealth 9\nResistant cold\nImmune fire | poisoned").document
    holds(newt, speed="20 ft.", resistances=["cold"], immunities=["fire"], condition_immunities=["poisoned"])
    assert "Perception 8 Stealth 9" in texts(newt).values()


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}STR DEX CON INT WIS CHA\n+3 -1 +0 -5 +0 +1",
        "Name,AC,HP,STR,DEX,CON,INT,WIS,CHA\nNewt,12,7,3,-1,0,-5,0,1",
        "Name,AC,HP,STR Mod,DEX Mod,CON Mod,INT Mod,WIS Mod,CHA Mod\nNewt,12,7,3,-1,0,-5,0,1",
    ],
)
def test_modifiers_alone_give_scores_with_those_modifiers_and_a_warning(text):
    newt = only(text)
    assert list(newt.document["abilities"].values()) == [16, 8, 10, 1, 10, 12]
    assert "taken for modifiers" in said(newt)


def test_low_scores_stay_scores_and_a_score_outranks_its_modifier():
    spore = only("Name,AC,HP,STR,DEX,CON,INT,WIS,CHA,STR Mod\nSpore,5,1,5,1,3,1,1,1,-3")
    assert list(spore.document["abilities"].values()) == [5, 1, 3, 1, 1, 1]
    assert "low enough to be modifiers" in said(spore)


@pytest.mark.parametrize("margin", ["214", "214\nCHAPTER 2 | BEASTS", "System Reference Document 5.2.1\n31"])
def test_the_margin_of_a_page_breaks_no_action(margin):
    text = f"Actions\n{BITE.replace('+ 2', '+%2')}%Slip Away. It hides.".replace("%", f"\n{margin}\n")
    newt = only(HEAD + text).document
    assert (attacks(newt), texts(newt)["Slip Away"]) == ({"Bite": BITTEN}, "It hides.")
    assert margin.replace("\n", " ") in texts(newt)["The margin of a page"]


def test_two_columns_side_by_side_are_read_one_after_the_other():
    left = f"{HEAD}Actions\n{BITE}".replace("hit, ", "hit,\n").replace("Hit: ", "Hit:\n")
    right = HEAD.replace("Newt", "Eft")
    pairs = itertools.zip_longest(left.split("\n"), right.split("\n"), fillvalue="")
    assert documents("\n".join(f"{one:44}{other}" for one, other in pairs)) == documents(f"{left}\n{right}")


def test_values_that_are_lined_up_beside_their_labels_are_no_second_column():
    lines = {"Size": "Tiny", "Armor Class": 12, "Hit Points": 7, "Speed": "20 ft.", "Challenge": 1}
    newt = only("Newt\n" + "\n".join(f"{label:30}{value}" for label, value in lines.items()))
    holds(newt.document, size="Tiny", armor_class=12, challenge="1")


def test_attacks_that_a_dm_jots_down_are_rolled():
    jotted = "- Bite: +4 to hit, 1d6+2 piercing\n- Claw +4 (1d6+2 piercing)\nTail Spike (+4, 1d6+2 piercing)"
    newt = only(f"Newt\nAC: 12\nHP: 7\nAttacks:\n{jotted}")
    blow = {"to_hit": 4, "damage": "1d6+2", "damage_type": "piercing"}
    assert (attacks(newt.document), newt.warnings) == (
        dict.fromkeys(("Bite", "Claw", "Tail Spike"), blow),
        (),
    )


def test_damage_in_an_action_with_no_name_is_warned_of():
    assert BURN in said(only(f"{HEAD}Actions\nit spits for {BURN}"))


def test_a_statblock_fence_may_hold_pairs_links_and_code():
    bite = f"{HIT}5 (`1d6 + 2`) [piercing](rules.md#Piercing) damage."
    fields = f'skillsaves: [{{name: Stealth, desc: "+6"}}]\nactions:\n  - [Bite, "{bite}"]'
    newt = only(f"```statblock\nname: Newt\nac: 12\nhp: 7\n{fields}\n```")
    assert (attacks(newt.document), newt.document["skills"]) == ({"Bite": BITTEN}, {"Stealth": 6})


def test_open5es_second_version_gives_its_challenge_and_senses():
    fields = {"challenge_rating_decimal": "0.250", "darkvision_range": 60.0, "passive_perception": 14}
    newt = only(json.dumps({"key": "newt", "name": "Newt", "hit_points": 7, "actions": []} | fields))
    holds(newt.document, challenge="1/4", senses="darkvision 60 ft., passive Perception 14")


def test_5etools_loses_no_spell_and_gives_each_numbered_ray():
    rays = [f"{n}. {name} Ray. {SAVE} or take {BURN}." for n, name in enumerate(("Red", "Hot"), 1)]
    newt = {
        "name": "Newt",
        "hp": {"average": 7},
        "initiative": {"advantageMode": "adv"},
        "spellcasting": [{"name": "Hex", "recharge": {"5": ["{@spell bane}"]}, "yearly": {"1": ["wish"]}}],
        "action": [
            {"name": "Bite (Wet Only; {@recharge 5|m})", "entries": [BITE[6:]]},
            {"name": "Rays", "entries": ["It shoots a random ray.", *rays]},
        ],
    }
    rename = {"mode": "renameArr", "renames": {"rename": "Rays", "with": "Beams"}}
    eft = {"name": "Eft", "_copy": {"name": "Newt", "_mod": {"action": rename}}}
    found = documents(json.dumps({"monster": [newt, eft]}))["Eft"]
    assert list(attacks(found)) == ["Bite (Wet Only)", "Red Ray", "Hot Ray"]
    assert texts(found) == {"Beams": "It shoots a random ray.", "Hex": "1/year: wish\nRecharge 5-6: bane"}
    holds(found["bonuses"][0], advantage=1, to=["initiative"])


def test_a_spreadsheets_shorthand_is_read_and_its_doubtful_numbers_are_warned_of():
    rows = "Name,AC,HP,Initiative,To Hit,Damage\nOgre,11,59,2,6,2d8+4 B\nOrc,13,15,17,+6/+4,1d6 slash"
    ogre, orc = read_creatures(rows).creatures
    assert [one.document["attacks"][0]["damage_type"] for one in (ogre, orc)] == ["bludgeoning", "slashing"]
    assert [one.document.get("initiative_bonus") for one in (ogre, orc)] == [2, None]
    assert (ogre.warnings, [warning.text for warning in orc.warnings]) == ((), ["17", "+6/+4"])


def test_an_action_that_lists_the_lines_of_a_stat_block_is_no_header_of_a_table():
    shift = "It keeps its alignment, hit points, speed, senses, and name."
    assert texts(only(f"{HEAD}Actions\nShift. {shift}").document) == {"Shift": shift}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sly. It hides.\nOne with the Mud (1/Day). It sinks.", ["Sly", "One with the Mud (1/Day)"]),
        ("Sly. It has no legs\nInnate Spellcasting. It knows light.", ["Sly", "Innate Spellcasting"]),
        ("Sly Chorus.\nMeg casts light. This is free.", ["Sly Chorus"]),
    ],
)
def test_a_trait_is_told_from_a_sentence(text, names):
    assert list(texts(only(f"{HEAD}Challenge 1\n{text}").document)) == names


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nName,HP,CR,Type,Damage,Damage Type\nRat,10,0.125,beast,1,piercing\n```",
        "Name,HP,CR,Type,Damage,Damage Type\n**[[Rat]]**,1E+01,1.25E-01,Beast.,1,piercing.",
    ],
)
def test_a_fence_a_scientific_format_or_a_full_stop_changes_no_table(text):
    assert read_creatures(text) == read_creatures(
        "Name,HP,CR,Type,Damage,Damage Type\nRat,10,1/8,beast,1,piercing"
    )


def test_an_effect_that_is_chosen_does_not_ride_on_every_hit():
    choice = f"It picks one of the following: {SAVE} or be knocked prone."
    attack, warnings = action(f"{HIT}1 fire damage. {choice}")
    assert ("save" in attack, choice in warnings) == (False, True)


def test_the_last_word_of_a_wrapped_sentence_is_no_name_for_the_attack_after_it():
    flask = f"Flask. The newt throws liquid\nfire. {HIT}1 fire damage."
    assert list(attacks(only(f"{HEAD}Actions\n{flask}").document)) == ["Flask"]


@pytest.mark.parametrize(
    ("written", "name"),
    [("Jab -", "Jab"), ("Jab —", "Jab"), ("Jab", "Jab"), ("+1 Pike.", "+1 Pike"), ("Mr. Pin.", "Mr. Pin")],
)
def test_whatever_stands_before_an_attack_on_its_line_is_its_name(written, name):
    newt = only(f"{HEAD}Actions\n{BITE}\n{written}{BITE[5:]}")
    assert (attacks(newt.document), newt.warnings) == ({"Bite": BITTEN, name: BITTEN}, ())


def test_damage_in_two_hands_need_not_repeat_its_type():
    text = f"{HIT}3 (1d6) piercing damage or 4 (1d8) if used with two hands."
    holds(action(text)[0], damage="1d6", two_handed_damage="1d8")


def test_a_list_with_short_field_names_gives_each_creature():
    found = documents("- name: Rat\n  ac: 10\n  hp: 1\n- name: Bat\n  ac: 12\n  hp: 2")
    assert {name: one["hit_points"] for name, one in found.items()} == {"Rat": 1, "Bat": 2}


def test_a_second_armour_class_in_a_cell_is_warned_of():
    assert "Only the first number" in said(only("Name,AC,HP\nMage,13/16,9"))
