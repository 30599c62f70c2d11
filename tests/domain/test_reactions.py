"""Entries that are offered as questions. Hexer and the Ogre go first, and Ilsa has armour class 12."""

import pytest

from domain.model import events as e
from server.rules import RULESETS
from tests.support.exports import statistics_of
from tests.support.fights import Bout, seat
from tests.support.reactors import HEXER, ILSA, KNIGHT, MAGE, OGRE, PARRY, TOR, hero, once, options
from tests.support.scenario import event, given

VEX = hero("Vex", 19, {"rogue": 7})
LARK = hero("Lark", 18, {"bard": 7}, subclass="Lore")


def test_shield_turns_a_hit_and_lasts_until_its_casters_turn():
    bout = Bout(ILSA, OGRE).run("attack Ilsa --roll 8")
    assert options(bout) == ["shield", "none", "never"]
    bout.run("answer Ilsa shield", "attack Ilsa --roll 10")
    assert (bout.attacks, bout["Ilsa"].pools["slot_1"]) == ([(14, "miss"), (16, "miss")], 3)
    assert bout.run("next").conditions("Ilsa") == []


@pytest.mark.parametrize("face", [5, 11, 20])
def test_shield_is_not_offered_on_a_miss_a_hit_that_it_cannot_turn_or_a_critical(face):
    assert Bout(ILSA, OGRE).run(f"attack Ilsa --roll {face} --damage-total 3").prompts == []


def test_with_secret_rolls_the_offer_does_not_tell_how_close_the_hit_was():
    bout = Bout(ILSA, OGRE, secret_rolls=True).run(
        "attack Ilsa --roll 19 --damage-total 3", "answer Ilsa shield"
    )
    assert bout.attacks == [(25, "hit")]
    assert Bout(ILSA, OGRE, secret_rolls=True).run("attack Ilsa --roll 20 --damage-total 3").prompts == []


@pytest.mark.parametrize(
    "lines", [["condition Ilsa stunned"], ["attack Ogre --as Ilsa --opportunity --roll 1"]]
)
def test_one_who_cannot_react_is_not_asked(lines):
    assert Bout(ILSA, OGRE).run(*lines, "attack Ilsa --total 14 --damage-total 3").prompts == []


def test_one_who_cannot_pay_is_not_asked():
    assert Bout(ILSA | {"spell_slots": [0]}, OGRE).run("attack Ilsa --roll 8 --damage 1,1").prompts == []


def test_shield_stops_every_dart_of_magic_missile():
    bout = Bout(ILSA | {"spells": ["Shield"]}, TOR, HEXER).run(
        "cast magic_missile Ilsa,Ilsa,Tor --damage 1,2,3"
    )
    assert bout.prompts == [("Ilsa", "reaction")]
    bout.run("answer Ilsa shield")
    assert (bout["Ilsa"].hit_points, bout["Tor"].hit_points, bout.prompts) == (60, 56, [])


def test_one_who_lets_a_dart_pass_is_not_asked_about_the_next():
    bout = Bout(ILSA | {"spells": ["Shield"]}, HEXER).run(
        "cast magic_missile Ilsa --damage 1,2,3", "answer Ilsa none"
    )
    assert (bout["Ilsa"].hit_points, bout.prompts) == (51, [])


def test_one_question_lists_the_defences_and_the_entries():
    guard = {"name": "Guard", "armor_class": 3}
    bout = Bout(ILSA | {"defenses": [guard], "features": [PARRY]}, OGRE).run("attack Ilsa --roll 7")
    assert sorted(options(bout)) == ["Guard", "never", "none", "parry", "shield"]
    assert (bout.run("answer Ilsa guard").attacks, bout.prompts) == ([(13, "miss")], [])


def test_a_parry_holds_for_one_melee_attack_and_lays_nothing():
    bout = Bout(TOR | {"features": [PARRY]}, OGRE).run("attack Tor --weapon rock --roll 7 --damage 1,1")
    assert bout.prompts == []
    bout.run("attack Tor --weapon club --roll 7", "answer Tor parry", "attack Tor --roll 7 --damage 1,1")
    assert [outcome for _, outcome in bout.attacks] == ["hit", "miss", "hit"]
    assert bout.conditions("Tor") == []


def test_to_cast_a_reaction_that_is_on_offer_takes_the_offer():
    bout = Bout(ILSA, OGRE).run("attack Ilsa --roll 8").run("cast shield --slot 2", by=seat("Ilsa"))
    assert (bout.attacks, bout["Ilsa"].pools["slot_2"], bout.prompts) == ([(14, "miss")], 2, [])


def test_a_slot_that_is_not_there_is_refused_and_the_offer_stays():
    bout = Bout(ILSA, OGRE).run("attack Ilsa --roll 8")
    assert bout.refusal("answer Ilsa shield --slot 9").code == "no-supply"
    assert bout.refusal("answer Ilsa fireball").code == "invalid"


def test_counterspell_is_automatic_up_to_its_level_and_no_concentration_begins():
    bout = Bout(ILSA, TOR | {"type": "humanoid"}, HEXER).run("cast hold_person Tor")
    assert (bout.prompts, bout.conditions("Hexer")) == ([("Ilsa", "reaction")], [])
    bout.run("answer Ilsa counterspell")
    assert (bout.prompts, bout.conditions("Hexer"), bout["Hexer"].pools["slot_2"]) == ([], [], 2)
    assert bout.log()[-1] == "Hexer's Hold Person is countered."


@pytest.mark.parametrize(("face", "prompts"), [(11, []), (10, [("Tor", "save")])])
def test_a_higher_spell_takes_a_check_with_the_casting_ability(face, prompts):
    bout = Bout(ILSA, TOR, HEXER).run("cast cone_of_cold Tor --damage-total 9", "answer Ilsa counterspell")
    assert bout.prompts == [("Ilsa", "save")]
    assert bout.run(f"answer Ilsa {face}").prompts == prompts


@pytest.mark.parametrize("answer", ["counterspell_4", "counterspell 4", "counterspell --slot 4"])
def test_a_higher_slot_counters_a_higher_spell(answer):
    bout = Bout(ILSA, TOR, HEXER).run("cast fireball Tor --slot 4")
    assert options(bout) == ["counterspell", "counterspell_4", "none", "never"]
    assert (bout.run(f"answer Ilsa {answer}").prompts, bout["Ilsa"].pools["slot_4"]) == ([], 0)


@pytest.mark.parametrize(("face", "slots", "prompts"), [(14, 3, []), (15, 2, [("Tor", "save")])])
def test_by_the_2024_rules_the_caster_saves_and_keeps_a_countered_slot(face, slots, prompts):
    bout = Bout(ILSA, TOR, HEXER, edition="2024").run("cast fireball Tor --damage-total 9")
    assert options(bout) == ["counterspell", "none", "never"]
    bout.run("answer Ilsa counterspell", f"answer Hexer {face}")
    assert (bout["Hexer"].pools["slot_3"], bout.prompts) == (slots, prompts)


def test_each_counterer_is_asked_in_turn_and_typed_dice_are_kept():
    bout = Bout(ILSA, ILSA | {"name": "Odo"}, TOR, HEXER).run(
        "cast fireball Tor --roll 1 --damage 1,1,1,1,1,1,1,2"
    )
    assert bout.run("answer Ilsa none").prompts == [("Odo", "reaction")]
    assert bout.run("answer Odo none")["Tor"].hit_points == 51


def test_a_counter_can_be_countered():
    bout = Bout(ILSA, TOR, MAGE, HEXER).run("cast fireball Tor --roll 1 --damage-total 9")
    bout.run("answer Ilsa counterspell", "answer Mage counterspell")
    assert (bout["Tor"].hit_points, bout["Ilsa"].pools["slot_3"], bout["Mage"].pools["slot_3"]) == (51, 2, 2)


def test_only_the_casting_waits():
    bout = Bout(ILSA, TOR, HEXER, OGRE).run("cast fireball Tor", "next", "attack Tor --roll 15 --damage 1,1")
    assert (bout["Tor"].hit_points, bout.prompts) == (54, [("Ilsa", "reaction")])


def test_nobody_is_asked_to_counter_a_friend_or_a_caster_who_stays_hidden():
    assert (
        Bout(ILSA, ILSA | {"name": "Odo"}, OGRE).run("cast magic_missile Ogre --as Odo --dice auto").prompts
        == []
    )
    bout = Bout(ILSA, TOR, HEXER | {"hidden": True}).run("cast magic_missile Tor --stay-hidden --dice auto")
    assert bout.prompts == []


def test_a_hidden_counterer_is_revealed_only_by_reacting():
    bout = Bout(ILSA | {"spells": ["Fireball"]}, OGRE, MAGE | {"hidden": True})
    assert not bout.run("cast fireball Ogre --as Ilsa --dice auto", "answer Mage none")["Mage"].seen
    assert bout.run("cast fireball Ogre --as Ilsa --dice auto", "answer Mage counterspell")["Mage"].seen


@pytest.mark.parametrize("line", ["remove Ilsa", "condition Ilsa stunned"])
def test_a_casting_goes_on_when_its_counterer_leaves_or_is_stunned(line):
    bout = Bout(ILSA, TOR, HEXER).run("cast fireball Tor --roll 1 --damage-total 9", line)
    assert (bout["Tor"].hit_points, bout.prompts) == (51, [])


def test_hellish_rebuke_follows_the_damage_and_holds_nothing_back():
    warlock = hero("Wyn", 9, {"warlock": 3}, spells=["Hellish Rebuke"])
    bout = Bout(warlock, OGRE).run("attack Wyn --roll 15 --damage 1,1", "extra 2")
    assert (bout["Wyn"].hit_points, bout.prompts) == (52, [("Wyn", "reaction")])
    bout.run("answer Wyn hellish_rebuke --damage 1,2,3", "answer Ogre 1")
    assert (bout["Ogre"].hit_points, bout["Wyn"].pools["pact_slot"]) == (194, 1)


def test_a_player_cannot_undo_the_attack_that_their_reaction_answers():
    warlock = hero("Wyn", 9, {"warlock": 3}, spells=["Hellish Rebuke"])
    bout = (
        Bout(warlock, OGRE)
        .run("attack Wyn --roll 15 --damage 1,1")
        .run("answer hellish_rebuke", by=seat("Wyn"))
    )
    assert bout.refusal("undo", seat("Wyn")).code == "forbidden"


def test_uncanny_dodge_halves_the_whole_hit_with_what_is_added_to_it():
    bout = Bout(VEX, OGRE).run("attack Vex --roll 15 --damage 3,4", "answer Vex uncanny_dodge")
    assert bout["Vex"].hit_points == 55
    assert (bout.run("extra 9")["Vex"].hit_points, bout.prompts) == (50, [])


def test_a_hit_that_deals_no_damage_lands_on_one_whose_shield_could_not_turn_it():
    lasso = {
        "name": "Lasso",
        "to_hit": 5,
        "nodes": [{"kind": "attack", "then": [{"kind": "effect", "condition": "grappled"}]}],
    }
    bout = Bout(VEX | {"spells": ["Shield"], "spell_slots": [1]}, OGRE | {"attacks": [lasso]}).run(
        "attack Vex --roll 19"
    )
    assert (bout["Vex"].has("grappled"), bout.fight.prompts) == (True, {})


def test_uncanny_dodge_is_not_offered_against_an_area_or_damage_that_does_no_harm():
    assert Bout(VEX, HEXER).run("cast fireball Vex --roll 1 --damage-total 8").prompts == []
    assert (
        Bout(VEX | {"immunities": ["bludgeoning"]}, OGRE).run("attack Vex --roll 15 --damage 3,4").prompts
        == []
    )


def test_what_follows_a_hit_waits_for_its_damage():
    nodes = [
        {
            "kind": "attack",
            "then": [{"kind": "damage", "dice": 8}, {"kind": "effect", "condition": "stunned"}],
        }
    ]
    bout = Bout(VEX, OGRE | {"attacks": [{"name": "Slam", "to_hit": 6, "nodes": nodes}]}).run(
        "attack Vex --roll 15"
    )
    assert bout.conditions("Vex") == []
    assert (bout.run("answer Vex uncanny_dodge")["Vex"].hit_points, bout.conditions("Vex")) == (
        56,
        ["stunned"],
    )


def test_deflect_missiles_rolls_its_die_and_takes_the_sum_off():
    bout = Bout(hero("Kai", 9, {"monk": 3}), OGRE).run("attack Kai --weapon rock --roll 15 --damage 8,8")
    assert bout.run("answer Kai deflect_missiles").dice_asked == ["d10"]
    assert bout.run("answer Kai 5")["Kai"].hit_points == 60 - (20 - 5 - 4 - 3)


def test_a_reaction_lessens_a_saves_damage_beside_evasion():
    ward = {"name": "Ward", "takes": "reaction", "on": "would-be-damaged"}
    ward |= {"nodes": [once({"does": "resistance", "to": ["damage-taken"]})]}
    bout = Bout(VEX | {"features": [ward]}, TOR, HEXER).run(
        "cast fireball Vex,Tor --roll 1,1 --damage-total 20"
    )
    assert (bout["Tor"].hit_points, bout.prompts) == (40, [("Vex", "reaction")])
    assert (bout.run("answer Vex ward")["Vex"].hit_points, bout.fight.saves) == (55, {})


def test_cutting_words_is_offered_where_its_die_could_turn_a_hit_and_against_damage():
    bout = Bout(LARK, TOR, OGRE).run("attack Tor --roll 13", "answer Lark cutting_words --damage 8")
    assert (bout.attacks, bout["Lark"].pools["bardic_inspiration"]) == ([(11, "miss")], 3)
    bout = Bout(LARK, TOR, OGRE).run("attack Tor --roll 14 --damage 4,4")
    assert bout.attacks == [(20, "hit")]
    assert bout.run("answer Lark cutting_words", "answer Lark 5")["Tor"].hit_points == 53


def test_cutting_words_that_fails_to_turn_a_hit_leaves_its_damage_alone():
    bout = Bout(LARK, TOR, OGRE).run(
        "attack Tor --roll 13 --damage 4,4", "answer Lark cutting_words --damage 2"
    )
    assert (bout.attacks, bout["Tor"].hit_points) == ([(17, "hit")], 48)


def test_an_inspiration_die_is_spent_when_it_is_added():
    bout = Bout(LARK, TOR, OGRE).run(
        "do bardic_inspiration Tor --as Lark", "attack Ogre --as Tor --roll 2 --damage 1"
    )
    bout.run("answer Tor bardic_inspiration", "answer Tor 2")
    assert (bout.attacks, bout["Ogre"].hit_points, bout.conditions("Tor")) == ([(11, "hit")], 195, [])


def test_an_inspiration_die_is_kept_when_it_is_declined_and_not_offered_on_a_natural_1():
    bout = Bout(LARK, TOR, OGRE).run("do bardic_inspiration Tor --as Lark", "attack Ogre --as Tor --roll 1")
    assert bout.prompts == []
    assert bout.run("attack Ogre --as Tor --roll 2", "answer Tor none").conditions("Tor") == [
        "bardic inspiration"
    ]


@pytest.mark.parametrize(("known", "prompts"), [("hidden", [("Tor", "reaction")]), ("shown", [])])
def test_the_lack_of_an_offer_tells_nothing_of_a_secret_armour_class_or_dc(known, prompts):
    for line in ("attack Ogre --as Tor --roll 2", "save Tor wis 30 --roll 2"):
        bout = Bout(LARK, TOR, OGRE | {"armor_class": 30}, enemy_armor_class=known)
        assert bout.run("do bardic_inspiration Tor --as Lark", line).prompts == prompts


@pytest.mark.parametrize(("edition", "face"), [("2014", 14), ("2024", 5)])
def test_indomitable_rolls_a_failed_save_again(edition, face):
    bout = Bout(hero("Tor", 9, {"fighter": 9}, type="humanoid"), HEXER, edition=edition)
    bout.run("cast hold_person Tor --roll 2", "answer Tor indomitable", f"answer Tor {face}")
    assert (bout.conditions("Tor"), bout["Tor"].pools["indomitable"], bout.fight.saves) == ([], 0, {})


def test_a_second_failure_stands_and_the_same_entry_is_not_offered_twice():
    bout = Bout(hero("Tor", 9, {"fighter": 13}, type="humanoid"), HEXER)
    bout.run("cast hold_person Tor --roll 2", "answer Tor indomitable --damage 13")
    assert (bout.conditions("Tor"), bout.prompts) == (["paralyzed"], [])


def test_dark_ones_own_luck_adds_to_a_check():
    bout = Bout(hero("Wyn", 9, {"warlock": 6}, subclass="Fiend"), OGRE).run("check Wyn wis 12 --roll 5")
    bout.run("answer Wyn dark_one's_own_luck", "answer Wyn 7")
    assert "PASSED" in bout.log()[-1]


def test_countercharm_lets_a_friend_roll_again_with_advantage():
    bout = Bout(hero("Lark", 9, {"bard": 7}), TOR, OGRE, edition="2024").run(
        "save Tor wis 14 --on-fail prone --roll 2"
    )
    assert bout.prompts == []
    bout.run("save Tor wis 14 --on-fail frightened --roll 2", "answer Lark countercharm")
    assert (bout.prompts, bout.dice_asked) == ([("Tor", "save")], ["d20", "d20"])
    assert bout.run("answer Tor 3,14").conditions("Tor") == ["prone"]


def test_stroke_of_luck_turns_a_miss_into_a_hit_or_into_a_20():
    for edition, verdict in (("2014", (9, "hit")), ("2024", (27, "critical-hit"))):
        bout = Bout(hero("Vex", 40, {"rogue": 20}), OGRE, edition=edition).run("attack Ogre --roll 2")
        assert bout.run("answer Vex stroke_of_luck").attacks == [verdict]


def test_protection_is_for_a_friend_and_comes_before_the_roll():
    bout = Bout(TOR | {"features": ["Protection"]}, VEX, OGRE).run("attack Tor --roll 2")
    assert bout.prompts == []
    assert bout.run("attack Vex", "answer Tor protection").dice_asked == ["d20", "d20"]
    assert bout.run("answer Ogre 19,2", "attack Vex").dice_asked == ["d20"]


def test_retaliation_strikes_back_with_a_melee_weapon():
    bout = Bout(hero("Grok", 9, {"barbarian": 14}, subclass="Berserker"), OGRE).run(
        "attack Grok --roll 15 --damage 1,1"
    )
    bout.run("answer Grok retaliation", "answer Grok 10", "answer Grok 3")
    assert (bout.attacks, bout["Ogre"].hit_points) == ([(21, "hit"), (17, "hit")], 193)
    assert bout["Grok"].spent == {"reaction"}


def test_one_who_is_asked_as_it_falls_is_not_yet_down():
    grit = {"name": "Grit", "takes": "free", "on": "falling", "uses": 1}
    grit |= {"nodes": [{"kind": "revive", "dice": 1, "on_user": True}]}
    bout = Bout(TOR | {"features": [grit]}, OGRE).run("damage Tor 65")
    assert (bout.prompts, bout.conditions("Tor")) == ([("Tor", "reaction")], [])
    assert (bout.run("answer Tor grit")["Tor"].hit_points, bout.conditions("Tor")) == (1, [])
    assert "unconscious" in bout.run("undo", "damage Tor 65", "answer Tor none").conditions("Tor")


def test_never_stops_the_question_for_this_fight_until_it_is_switched_on():
    ilsa, attack = seat("Ilsa"), "attack Ilsa --roll 8 --damage 1,1"
    bout = Bout(ILSA, OGRE).run(attack).run("answer never", by=ilsa).run(attack)
    assert (bout["Ilsa"].hit_points, bout.prompts) == (48, [])
    assert bout.run("offers on shield", by=ilsa).run(attack).prompts == [("Ilsa", "reaction")]
    assert (bout.run("offers off", by=ilsa)["Ilsa"].hit_points, bout.prompts) == (42, [])


def test_offers_are_switched_only_for_ones_own_reactions():
    bout = Bout(ILSA, TOR, OGRE)
    assert bout.refusal("offers off shield --as Ilsa", seat("Tor")).code == "forbidden"
    assert bout.refusal("offers off sheild", seat("Ilsa")).message.endswith('Did you mean "Shield"?')
    assert bout.refusal("offers off").code == "not-allowed"


def test_one_undo_takes_back_the_attack_with_its_reaction():
    for target, face, answer in (("Ilsa", 8, "Ilsa shield"), ("Knight", 13, "Knight parry")):
        bout = Bout(ILSA, KNIGHT, OGRE)
        before = bout.fight
        after = bout.run(f"attack {target} --roll {face}", f"answer {answer}").fight
        assert bout.run("undo").fight == before
        assert bout.run("redo").fight == after


def test_a_command_that_a_monster_could_answer_stores_only_the_question():
    given(TOR, KNIGHT).when("attack Knight --roll 12", by=seat("Tor")).then(
        event(e.PromptOpened, prompt={"who": "Knight", "about": "Tor attacks Knight with Blade: 19 to hit."})
    )


def test_a_held_command_keeps_the_dice_that_the_server_rolled():
    bout = Bout(TOR, KNIGHT, dice="auto")
    bout.chance.faces += [12, 6]
    bout.run("attack Knight", by=seat("Tor"))
    bout.chance.faces += [1, 1]
    assert (bout.run("answer Knight none").attacks, bout["Knight"].hit_points) == ([(19, "hit")], 190)


def test_a_held_command_counts_once_however_often_it_is_sent_and_outlasts_the_turn():
    bout = Bout(TOR, KNIGHT).run("attack Knight").run("answer 12", "answer 12", "answer 20", by=seat("Tor"))
    assert bout.refusal("answer Tor 3").code == "not-allowed"
    assert bout.run("answer Knight parry").attacks == [(19, "miss")]
    bout = Bout(TOR, KNIGHT).run(*["attack Knight --roll 12 --damage 1"] * 2, "next", by=seat("Tor"))
    assert (bout.run("answer Knight none").attacks, bout.prompts) == ([(19, "hit")], [])


def test_a_held_command_goes_on_when_the_monster_can_no_longer_react():
    bout = Bout(ILSA, OGRE, MAGE).run("cast fireball Ogre --as Ilsa --roll 1 --damage-total 9", "remove Mage")
    assert (bout["Ogre"].hit_points, bout.prompts) == (191, [])


def test_a_held_command_whose_target_has_left_is_dropped():
    bout = Bout(TOR, KNIGHT, OGRE).run("attack Knight --as Tor --roll 12", "remove Knight")
    assert (bout.prompts, bout["Tor"].spent) == ([], set())
    assert "is dropped" in bout.log()[-1]


def test_a_player_can_take_back_a_declaration_that_was_held():
    bout = Bout(ILSA, MAGE)
    before = bout.fight
    bout.run("cast fire_bolt Mage", by=seat("Ilsa")).run("answer Mage none")
    assert bout.run("undo", by=seat("Ilsa")).fight == before


def test_the_fight_can_end_with_an_offer_open():
    assert Bout(TOR, KNIGHT).run("attack Knight --roll 12", "end").prompts == []
    assert Bout(ILSA, TOR, HEXER).run("cast fireball Tor", "end").prompts == []


@pytest.mark.parametrize("ruleset", [rules.name for rules in RULESETS])
def test_ones_own_reaction_works_in_every_rule_system(ruleset):
    brace = {"name": "Brace", "takes": "reaction", "on": "would-be-damaged", "uses": 1}
    brace |= {"nodes": [once({"does": "immunity", "to": ["damage-taken"]})]}
    plain = {"hit_points": 50, "attacks": [{"name": "Fist", "to_hit": 30, "damage": "9"}]}
    plain |= {"armor_class": 10}
    one = plain | {"name": "Ash", "side": "players", "initiative": 9, "features": [brace]}
    other = plain | {
        "name": "Brute",
        "initiative": 20,
        "features": [PARRY | {"nodes": [once({"amount": 99, "to": ["armor-class"]})]}],
    }
    bout = Bout(one, other, ruleset=ruleset).run("attack Ash --roll 10", "answer Ash brace")
    assert (bout["Ash"].hit_points, bout["Ash"].pools["brace"]) == (50, 0)
    assert bout.run("attack Brute --as Ash --roll 10", "answer Brute parry").attacks[-1][1] == "miss"


def test_the_dm_is_not_asked_again_for_a_roll_whose_answer_is_held():
    stubborn = {"name": "Stubborn", "takes": "free", "on": "fails-save", "nodes": [{"kind": "reroll"}]}
    bout = Bout(TOR, OGRE | {"features": [stubborn]}).run("save Ogre wis 15 --on-fail prone", "answer Ogre 3")
    assert bout.prompts == [("Ogre", "reaction")]
    assert (bout.run("answer Ogre stubborn", "answer Ogre 15").conditions("Ogre"), bout.prompts) == ([], [])


def test_a_corrected_roll_meets_the_reaction_that_was_taken():
    bout = Bout(ILSA, OGRE).run("attack Ilsa --roll 8", "answer Ilsa shield", "correct 2 --roll 10")
    assert bout.attacks == [(16, "miss")]
    bout = Bout(VEX, OGRE).run("attack Vex --roll 12 --damage 4,4", "answer Vex uncanny_dodge")
    assert bout.run("correct 2 --roll 20 --damage 4,4,4,4")["Vex"].hit_points == 50


def test_a_roll_that_a_die_was_added_to_counts_once_in_the_luck():
    bout = Bout(LARK, TOR, OGRE).run("do bardic_inspiration Tor --as Lark", "attack Ogre --as Tor --roll 2")
    bout.run("answer Tor bardic_inspiration --damage 6")
    assert [fact.amount for fact in statistics_of(bout)._facts if fact.kind == "d20"] == [2]


def test_giant_killer_answers_a_large_foes_attack_even_if_it_misses():
    bout = Bout(TOR | {"features": ["Giant Killer"]}, OGRE | {"size": "Large"}).run("attack Tor --roll 2")
    assert bout.run("answer Tor giant_killer", "answer Tor 2").attacks == [(8, "miss"), (9, "miss")]
