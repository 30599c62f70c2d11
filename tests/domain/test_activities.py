"""Entries under `attacks` that list their nodes."""

from functools import reduce

import pytest

from domain.engine import entry_fields, statblocks
from domain.model import events as e
from domain.model.activities import activity_of
from domain.refusal import Refusal
from projections.audience import THE_TABLE
from server import rules
from tests.support.fights import seat
from tests.support.scenario import event, given

FIFTH = rules.chosen("5e")
OGRE = {"name": "Ogre", "initiative": 5, "armor_class": 11, "hit_points": 90}
RAT = {"name": "Rat", "initiative": 4, "armor_class": 10, "hit_points": 50}
USED = (e.WeaponUsed, e.ActionSpent)
HIT = (e.AttackDeclared, e.ActionSpent, e.AttackRolled, event(e.AttackJudged, outcome="hit"))


def node(kind, *then, **fields):
    return {"kind": kind, **fields, **({"then": list(then)} if then else {})}


def wren(*nodes, level=1, **entry):
    return {
        "name": "Wren",
        "side": "players",
        "initiative": 20,
        "armor_class": 12,
        "hit_points": 30,
        "level": level,
        "abilities": {"intelligence": 16},
        "counters": {"ki": 5},
        "attacks": [{"name": "Trick", "properties": ["spell"], "nodes": list(nodes), **entry}],
    }


def taken(who, amount):
    return event(e.DamageTaken, who=who, amount=amount)


def laid(who, name, **fields):
    return event(e.EffectAdded, who=who, effect={"name": name, **fields})


def asked(who, kind, **fields):
    return event(e.PromptOpened, prompt={"who": who, "kind": kind, **fields})


def last_line(scenario):
    return scenario.bout.view().log[-1].position


FIRE = node("damage", dice="1d10", damage_type="fire")
PRONE = node("effect", condition="prone")
SELF_HEAL = node("heal", dice="1d4", on_user=True)
DEX_SAVE = {"ability": "dex", "dc": 12}
DRAIN = node("attack", FIRE, SELF_HEAL)


def test_an_attack_node_hits_with_the_users_numbers_and_a_critical_doubles_its_dice():
    given(wren(node("attack", FIRE)), OGRE).when("attack Ogre --roll 20 --damage 3,4").then(
        *HIT[:3],
        event(e.AttackJudged, outcome="critical-hit", total=25),
        e.DamageRolled,
        event(e.DamageTaken, who="Ogre", portions=[{"type": "fire", "taken": 7}]),
        e.AttackClosed,
    )


def test_what_is_under_an_attack_follows_a_hit_and_not_a_miss():
    scenario = given(wren(node("attack", PRONE)), OGRE)
    scenario.when("attack Ogre --roll 2").then(
        *HIT[:3], event(e.AttackJudged, outcome="miss"), e.AttackClosed
    )
    scenario.when("attack Ogre --roll 9").then(*HIT, laid("Ogre", "prone", source="Wren"), e.AttackClosed)


def test_a_node_on_its_user_follows_even_a_hit_that_fells_the_target():
    scenario = given(wren(node("attack", FIRE, SELF_HEAL, PRONE)), RAT | {"hit_points": 2}, OGRE)
    scenario.bout.run("damage Wren 9")
    scenario.when("attack Rat --roll 9 --damage 5,3").then(
        *HIT, e.DamageRolled, taken("Rat", 5), event(e.HealingReceived, who="Wren", gained=3), e.AttackClosed
    )


def test_a_node_after_an_attack_waits_for_it_and_follows_a_miss_too():
    burst = node("save", node("damage", dice="1d6 cold"), **DEX_SAVE)
    scenario = given(wren(node("attack", FIRE), burst), OGRE)
    scenario.when("attack Ogre").then(*HIT[:2], asked("Wren", "attack"))
    scenario.when("answer Wren 2").then(
        e.PromptAnswered,
        e.AttackRolled,
        event(e.AttackJudged, outcome="miss"),
        e.AttackClosed,
        e.SavesCalled,
        asked("Ogre", "save"),
        asked("Wren", "damage", dice=(6,)),
    )


def test_a_save_node_halves_its_damage_on_a_success_and_lays_its_effect_on_a_failure():
    held = node("effect", condition="restrained", repeat=True)
    scenario = given(wren(node("save", FIRE, held, ability="dex"), concentration=True), OGRE, RAT)
    scenario.when("attack Ogre,Rat --roll 13,12 --damage 9").then(
        *USED,
        laid("Wren", "concentrating"),
        event(e.SavesCalled, call={"dc": 13, "targets": ["Ogre", "Rat"]}),
        event(e.SaveRolled, who="Ogre", passed=True),
        event(e.SaveRolled, who="Rat", passed=False),
        e.DamageRolled,
        taken("Ogre", 4),
        e.SaveSettled,
        taken("Rat", 9),
        laid("Rat", "restrained", save={"ability": "dexterity", "dc": 13}),
        e.SaveSettled,
    )
    assert scenario.bout.run("clear Wren concentrating").conditions("Rat") == []


def test_a_check_node_uses_the_targets_skill_and_not_its_save_or_its_legendary_resistance():
    ogre = OGRE | {"skills": {"Athletics": 4}, "saves": {"str": 9}, "legendary_resistance": 3}
    scenario = given(wren(node("check", PRONE, ability="str", skill="Athletics", dc=15)), ogre)
    scenario.when("attack Ogre --roll 10").then(
        *USED,
        e.SavesCalled,
        event(e.SaveRolled, passed=False, roll={"total": 14}),
        laid("Ogre", "prone"),
        e.SaveSettled,
    )
    assert "Athletics check for Ogre (Trick, DC 15)." in scenario.bout.log(THE_TABLE)


def test_what_hampers_checks_hampers_a_check_node():
    given(wren(node("check", ability="wis", dc=9)), OGRE, after=["condition Ogre poisoned"]).when(
        "attack Ogre"
    ).then(*USED, e.SavesCalled, asked("Ogre", "save", title="Wisdom check", dice=(20, 20)))


def test_a_damage_node_by_itself_never_misses_and_is_rolled_for_each_target():
    rat = RAT | {"resistances": ["fire"], "immunities": ["fire from nonmagical attacks"]}
    given(wren(FIRE), OGRE, rat).when("attack Ogre,Rat --damage 5,8").then(
        *USED, e.DiceRolled, taken("Ogre", 5), e.DiceRolled, taken("Rat", 4)
    )


def test_a_node_waits_for_the_roll_of_the_one_before_and_one_undo_takes_back_both():
    scenario = given(wren(node("heal", dice="1d8+1"), PRONE), OGRE, after=["damage Ogre 20"])
    before = scenario.bout.fight
    scenario.when("attack Ogre").then(*USED, asked("Wren", "healing"))
    scenario.when("answer Wren 6").then(
        e.PromptAnswered, event(e.HealingReceived, who="Ogre", gained=7), laid("Ogre", "prone")
    )
    assert scenario.bout.run("undo").fight == before


def test_temporary_hit_points_from_a_node_do_not_stack():
    scenario = given(wren(node("temp-hit-points", dice="1d4+4", on_user=True)), OGRE)
    scenario.when("attack --damage 3").then(*USED, e.DiceRolled, event(e.NumberSet, who="Wren", value=7))
    scenario.when("attack --damage 1").then(
        *USED, e.DiceRolled, event(e.NumberSet, value=7, offered=5), e.RemarkMade
    )


def test_an_effect_node_lays_its_bonuses_for_its_rounds():
    blessing = node("effect", condition="blessed", rounds=10, bonuses=[{"name": "Bless", "amount": "1d4"}])
    scenario = given(wren(blessing), OGRE)
    scenario.when("attack").then_refused("invalid", "Trick needs a target.")
    scenario.when("attack Ogre").then(*USED, laid("Ogre", "blessed", duration={"round": 11}))
    assert scenario.bout.run("attack Wren --as Ogre").dice_asked == ["d20", "d4"]


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (17, 4)])
def test_scaling_by_level_adds_dice_at_each_listed_level(level, dice):
    scaling = {"by": "level", "at": [5, 11, 17]}
    scenario = given(wren(node("attack", FIRE | {"more": "1d10"}), level=level, scaling=scaling), OGRE)
    assert scenario.bout.row("Wren").attacks[0].figures[1].value == f"{dice}d10 fire"
    scenario.when("attack Ogre --roll 9").then(*HIT, asked("Wren", "damage", dice=(10,) * dice))


def test_scaling_by_cost_spends_the_amount_and_adds_for_each_point_over_the_cost():
    cure = node("heal", dice="1d8+2", more="1d4+1")
    scenario = given(wren(cure, cost={"ki": 2}, scaling={"by": "cost"}), OGRE, after=["damage Ogre 40"])
    scenario.when("attack Ogre --amount 1").then_refused("invalid", "at least 2")
    scenario.when("attack Ogre --amount 6").then_refused("no-supply")
    scenario.when("attack Ogre --amount 4 --damage 8,3,4").then(
        *USED, event(e.NumberSet, name="ki", value=1), event(e.HealingReceived, gained=19)
    )


def test_an_amount_is_refused_where_nothing_scales_by_it():
    given(wren(FIRE), OGRE).when("attack Ogre --amount 2").then_refused("invalid", "takes no --amount")


@pytest.mark.parametrize("kind", ["heal", "temp-hit-points"])
def test_a_hit_that_is_corrected_to_a_miss_takes_back_what_it_gave_its_user(kind):
    user = wren(node("attack", FIRE, SELF_HEAL | {"kind": kind}))
    scenario = given(user, OGRE, after=["damage Wren 9", "attack Ogre --roll 9 --damage 5,3"])
    bout = scenario.bout.run(f"correct {last_line(scenario)} --roll 2")
    assert (bout["Wren"].hit_points, bout["Wren"].temp_hit_points, bout["Ogre"].hit_points) == (21, 0, 90)


def test_a_hit_that_is_corrected_to_a_critical_does_not_heal_its_user_twice():
    scenario = given(wren(DRAIN), OGRE, after=["damage Wren 9", "attack Ogre --roll 9 --damage 5,3"])
    bout = scenario.bout.run(f"correct {last_line(scenario)} --roll 20 --damage 5,5")
    assert (bout["Wren"].hit_points, bout["Ogre"].hit_points, bout.prompts) == (24, 80, [])


def test_a_new_target_gets_what_followed_the_hit():
    scenario = given(wren(node("attack", FIRE, PRONE)), OGRE, RAT, after=["attack Ogre --roll 9 --damage 5"])
    bout = scenario.bout.run(f"correct {last_line(scenario)} --target Rat")
    assert [(bout[who].hit_points, bout.conditions(who)) for who in ("Ogre", "Rat")] == [
        (90, []),
        (45, ["prone"]),
    ]


def test_several_nodes_can_be_cancelled_but_not_moved_to_another_target():
    scenario = given(wren(FIRE, PRONE), OGRE, RAT, after=["attack Ogre --damage 5"])
    scenario.when(f"correct {last_line(scenario)} --target Rat").then_refused("not-allowed")
    bout = scenario.bout.run(f"correct {last_line(scenario)} --cancel")
    assert (bout["Ogre"].hit_points, bout.conditions("Ogre")) == (90, [])


def test_damage_to_a_hidden_target_does_not_show_the_players_its_roll():
    def log(line):
        ogre = OGRE | {"attacks": [{"name": "Sparks", "nodes": [FIRE]}]}
        return given(wren(FIRE), ogre, RAT | {"hidden": True}, after=[line]).bout.log(THE_TABLE)

    assert log("attack Wren,Rat --as Ogre --damage 4,5") == log("attack Wren --as Ogre --damage 4")


def test_players_cannot_tell_apart_enemies_whose_nodes_differ_only_in_secret_numbers():
    def views(dice, dc):
        nodes = [node("temp-hit-points", dice=dice, on_user=True), node("check", PRONE, ability="str", dc=dc)]
        bout = given(wren(FIRE), OGRE | {"attacks": [{"name": "Roar", "nodes": nodes}]}).bout
        lines = ("attack Wren --as Ogre", "answer Ogre 3", "answer Wren 1")
        return [(bout.run(line).view(THE_TABLE), bout.view(seat("Wren"))) for line in lines]

    assert views("1d4", 12) == views("1d8+9", 19)


@pytest.mark.parametrize(
    ("nodes", "kind", "targets", "figures"),
    [
        ([DRAIN], "attack", "foe", [("To hit", "+5"), ("Damage", "1d10 fire"), ("Healing (self)", "1d4")]),
        ([node("check", FIRE, **DEX_SAVE)], "save", "foe", [("DEX check", "DC 12"), ("Damage", "1d10 fire")]),
        ([SELF_HEAL], "healing", "none", [("Healing (self)", "1d4")]),
        ([PRONE], "other", "friend", [("Effect", "prone")]),
    ],
)
def test_a_button_shows_each_node(nodes, kind, targets, figures):
    button = given(wren(*nodes), OGRE).bout.row("Wren").attacks[0]
    assert (button.kind, button.targets, [(f.label, f.value) for f in button.figures]) == (
        kind,
        targets,
        figures,
    )


def test_an_entry_without_nodes_is_the_same_activity_as_one_that_spells_them_out():
    save = {"ability": "con", "dc": 11}
    short = {"damage": "1d10", "damage_type": "fire", "save": save | {"condition": "prone"}}
    spelt_out = {"nodes": [node("attack", FIRE, node("save", PRONE, **save))]}
    one, other = (entry_fields.read_weapon({"name": "Bite", **entry}, FIFTH) for entry in (short, spelt_out))
    assert activity_of(one) == activity_of(other)


def test_an_entry_with_nodes_is_written_as_it_is_read():
    nodes = node("attack", FIRE | {"more": "2"}, SELF_HEAL), node("check", PRONE, half=False, **DEX_SAVE)
    creature = statblocks.read_arrival(wren(*nodes, scaling={"by": "level", "at": 5}), FIFTH).creature
    assert statblocks.read_arrival(statblocks.written(creature), FIFTH).creature == creature


@pytest.mark.parametrize(
    ("entry", "saying"),
    [
        ({"nodes": [node("heel")]}, 'Did you mean "heal"?'),
        ({"nodes": [node("heal")]}, '"dice" is missing'),
        ({"nodes": [node("check")]}, '"ability" is missing'),
        ({"nodes": [SELF_HEAL | {"dc": 3}]}, 'no use for "dc"'),
        ({"nodes": [FIRE], "damage": "1d4"}, "that of their attack"),
        ({"nodes": [FIRE], "healing": "1d4"}, "among them"),
        ({"nodes": [PRONE | {"repeat": True}]}, "a save that it follows"),
        ({"nodes": [PRONE | {"then": [FIRE]}]}, "only further effects"),
        ({"nodes": [node("attack", *[node("attack", *[FIRE] * 10)] * 10)] * 2}, "at most 200 nodes"),
        ({"nodes": [reduce(lambda under, _: node("attack", under), range(8), FIRE)]}, "8 deep"),
        ({"nodes": [FIRE | {"more": "1"}]}, "need each other"),
        ({"nodes": [FIRE | {"more": "2d6kh1"}]}, "keep or drop"),
        ({"nodes": [FIRE | {"more": "1"}], "scaling": {"by": "cost"}}, "one counter"),
        ({"nodes": [FIRE | {"more": "20d6"}], "scaling": {"by": "level"}}, "at most 500 dice"),
        ({"nodes": [FIRE] * 11}, "at most 10 entries"),
    ],
)
def test_nodes_that_could_not_be_played_as_written_are_refused(entry, saying):
    with pytest.raises(Refusal) as caught:
        entry_fields.read_weapon({"name": "Trick", **entry}, FIFTH)
    assert saying in caught.value.message


@pytest.mark.parametrize("ruleset", ["destiny", "dual-ac", "delvers", "openhero"])
def test_every_rule_system_plays_nodes(ruleset):
    nodes = [node("damage", dice="3"), node("check", PRONE, ability="str", dc=99)]
    user = {
        "name": "Wren",
        "side": "players",
        "initiative": 20,
        "attacks": [{"name": "Shove", "nodes": nodes}],
    }
    given(user, OGRE, ruleset=ruleset).when("attack Ogre --weapon Shove --roll 5").then(
        *USED,
        e.DiceRolled,
        taken("Ogre", 3),
        e.SavesCalled,
        e.SaveRolled,
        laid("Ogre", "prone"),
        e.SaveSettled,
    )
