"""Casting: what it costs, and whom it falls on."""

import pytest

from domain.model import events as e
from tests.support.casters import BOLT, BURST, DARTS, MEND, OGRE, RAYS, caster
from tests.support.creatures import RAT, WREN
from tests.support.fights import Bout, seat
from tests.support.scenario import event, given


def slots(bout, name="Ilsa"):
    return {pool: left for pool, left in bout[name].pools.items() if "slot" in pool}


def flags(bout):
    return [line.text for entry in bout.view().log for line in entry.lines if line.kind == "flag"]


def test_a_casting_is_announced_and_paid_for_before_it_takes_effect():
    given(caster(BURST), OGRE, edition="2024").when("cast burst ogre --damage 1,2").then(
        event(e.WeaponUsed, who="Ilsa", weapon="Burst", targets=["Ogre"], entry={"slot": 1}),
        event(e.ActionSpent, what="action"),
        event(e.NumberSet, name="slot_1", value=1),
        event(e.ActionSpent, for_this_turn=True),
        event(e.SavesCalled, call={"dc": 14}),
        e.PromptOpened,
        e.DamageRolled,
    )


def test_the_lowest_slot_that_is_left_pays_and_the_spell_grows_with_it():
    bout = Bout(caster(BURST, spell_slots=[1, 0, 1]), OGRE).run("cast burst ogre --roll 1 --damage 1,1")
    bout.run("cast burst ogre --roll 1")
    assert (slots(bout), bout.dice_asked) == ({"slot_1": 0, "slot_3": 0}, ["d6"] * 4)
    assert bout.refusal("cast burst ogre").code == "no-supply"


@pytest.mark.parametrize(
    ("line", "code", "saying"),
    [
        ("cast rays ogre --slot 1", "invalid", "level 2 or higher"),
        ("cast burst ogre --slot 4", "no-supply", "at level 1, 2 or 3"),
        ("cast bolt ogre --slot 1", "invalid", "takes no slot"),
        ("cast bolt", "invalid", "needs a target"),
        ("cast bolt ogre,rat", "invalid", "one target"),
        ("cast darts ogre,ogre,rat,rat", "invalid", "at most 3 targets"),
        ("cast darts ogre --damage 1,2,3,4", "invalid", "Too many faces"),
        ("cast burst ogre --option cold", "invalid", "no options"),
        ("cast burst ogre --amount 2", "invalid", "no --amount"),
        ("cast burst ogre --ritual", "invalid", "not a ritual"),
        ("cast brust ogre", "unknown-name", 'Did you mean "Burst"?'),
        ("cast b ogre", "ambiguous-name", "Bolt or Burst"),
        ("do burst ogre", "not-allowed", "cast Burst"),
    ],
)
def test_a_refused_casting_names_its_cause_and_spends_nothing(line, code, saying):
    given(caster(BOLT, BURST, DARTS, RAYS), OGRE, RAT).when(line).then_refused(code, saying)


def test_the_dm_can_force_a_casting_with_no_slot():
    bout = Bout(caster(BURST, spell_slots=[1]), OGRE).run("cast burst ogre --slot 3 --force --roll 1")
    assert (slots(bout), bout.dice_asked) == ({"slot_1": 1}, ["d6"] * 4)


def test_a_pact_slot_casts_at_its_own_level_and_goes_before_an_ordinary_one_of_that_level():
    bout = Bout(caster(BURST, spell_slots=[1, 1], pact_slots=1, pact_level=2), OGRE)
    bout.run("cast burst")
    assert slots(bout) == {"slot_1": 0, "slot_2": 1, "pact_slot": 1}
    bout.run("cast burst ogre --roll 1")
    assert (slots(bout), bout.dice_asked) == ({"slot_1": 0, "slot_2": 1, "pact_slot": 0}, ["d6"] * 3)


def test_daily_uses_are_spent_before_slots_unless_a_higher_slot_is_asked_for():
    bout = Bout(caster(BURST | {"uses": 1}), OGRE).run("cast burst --slot 2", "cast burst")
    assert (bout["Ilsa"].pools["burst"], slots(bout)) == (0, {"slot_1": 2, "slot_2": 1, "slot_3": 1})
    assert slots(bout.run("cast burst"))["slot_1"] == 1


def test_an_innate_spell_runs_out_and_is_always_cast_at_its_fixed_level():
    bout = Bout(caster(BURST | {"uses": 1, "slot": 3}, spell_slots=[]), OGRE).run("cast burst ogre --roll 1")
    assert bout.dice_asked == ["d6"] * 4
    assert bout.refusal("cast burst ogre").message == "No use of Burst is left."


def test_a_cantrip_with_daily_uses_runs_out():
    bout = Bout(caster(BOLT | {"uses": 1}), OGRE).run("cast bolt ogre --roll 1")
    assert bout.refusal("cast bolt ogre").code == "no-supply"


def test_a_spell_at_will_and_a_ritual_spend_no_slot():
    bout = Bout(caster(BURST | {"at_will": True}, MEND | {"ritual": True}), OGRE)
    before = slots(bout)
    bout.run("cast burst", "cast mend --ritual --damage 1")
    assert slots(bout) == before
    assert "Ilsa casts Mend (as a ritual)." in bout.log()


@pytest.mark.parametrize("system", ["5e", "delvers", "destiny", "dual-ac", "openhero"])
def test_a_caster_with_no_slots_pays_the_cost_of_its_own_spell_in_any_rule_system(system):
    kit = {"name": "Kit", "side": "players", "hit_points": 9, "initiative": 9, "counters": {"mana": 3}}
    bout = Bout(kit | {"spells": [MEND | {"cost": {"mana": 2}}]}, ruleset=system)
    bout.run("set kit hp 2", "cast mend --damage 3")
    assert (bout["Kit"].hit_points, bout["Kit"].pools["mana"]) == (5, 1)
    assert bout.refusal("cast mend").code == "no-supply"


def test_a_feature_can_spend_a_slot_without_being_a_spell():
    surge = {"name": "Surge", "slot": 1, "nodes": [{"kind": "heal", "dice": "1d4", "more": "1d4"}]}
    bout = Bout(caster(features=[surge]), OGRE).run("do surge --slot 2")
    assert (slots(bout)["slot_2"], bout.dice_asked) == (1, ["d4", "d4"])
    assert "Ilsa uses Surge (level 2)." in bout.log()


def test_an_option_takes_the_place_of_the_entrys_own_nodes_and_cost():
    options = [
        {"name": name, "cost": {"ki": ki}, "nodes": [{"kind": "damage", "dice": ki, "damage_type": name}]}
        for name, ki in (("fire", 1), ("cold", 2))
    ]
    bout = Bout(caster(features=[{"name": "Palm", "options": options}], counters={"ki": 3}), OGRE)
    bout.run("do palm ogre", "do palm ogre --option co")
    assert (bout["Ogre"].hit_points, bout["Ilsa"].pools["ki"]) == (197, 0)


def test_darts_are_shared_in_the_order_named_and_each_is_rolled():
    bout = Bout(caster(DARTS), OGRE, RAT).run("cast darts rat,ogre --damage 1,2,4")
    assert (bout["Rat"].hit_points, bout["Ogre"].hit_points) == (4, 195)
    bout.run("cast darts ogre --slot 2 --damage 1,1,1,1")
    assert bout["Ogre"].hit_points == 187


def test_one_action_buys_every_ray_and_the_default_weapon_stays():
    bout = Bout(caster(RAYS, attacks=WREN["attacks"]), OGRE, strict_actions=True)
    bout.run("cast rays ogre --roll 10,2,20 --damage 1,2,3", by=seat("Ilsa"))
    assert bout.attacks == [(16, "hit"), (8, "miss"), (26, "critical-hit")]
    assert (bout["Ogre"].hit_points, bout["Ilsa"].default_weapon().name) == (194, "Axe")


def test_what_is_meant_for_friends_falls_on_its_user_when_nobody_is_named():
    bout = Bout(caster(MEND), OGRE).run("damage ilsa 9", "cast mend --damage 2")
    assert bout["Ilsa"].hit_points == 37


def test_a_name_can_be_typed_without_its_marks():
    bout = Bout(caster(BURST | {"name": "Hag's Rot/Ruin"}), OGRE).run("cast hags_rot_ruin")
    assert slots(bout)["slot_1"] == 1


@pytest.mark.parametrize("line", ["cast magic darts giant rat,ogre", "cast magic giant rat,ogre"])
def test_a_spells_name_may_keep_its_spaces(line):
    bout = Bout(caster(DARTS | {"name": "Magic Darts"}), OGRE, RAT | {"name": "Giant Rat"}).run(line)
    assert "Ilsa casts Magic Darts on Giant Rat and Ogre." in bout.log()


def test_a_feature_is_refused_where_its_conditions_do_not_hold_or_a_second_time_on_a_turn():
    rally = {"name": "Rally", "takes": "free", "once_a_turn": True, "requires": ["wounded"], "healing": "1"}
    bout = Bout(caster(features=[rally]), OGRE)
    assert bout.refusal("do rally").message == "Rally can be used only if it is wounded."
    bout.run("damage ilsa 5", "do rally")
    assert bout.refusal("do rally").code == "not-allowed"
    assert bout.run("next", "do rally --as ilsa")["Ilsa"].hit_points == 37


@pytest.mark.parametrize(("takes", "left"), [("attack", 1), ("action", 0)])
def test_a_features_attack_is_part_of_the_attack_action_only_if_it_says_so(takes, left):
    kick = {"name": "Kick", "takes": takes, "damage": "1d4"}
    bout = Bout(caster(features=[kick], attacks_per_action=2), OGRE).run("do kick ogre --roll 1")
    assert (bout["Ilsa"].spent, bout["Ilsa"].attacks_left) == ({"action"}, left)


QUICK = MEND | {"name": "Word", "takes": "bonus-action"}


@pytest.mark.parametrize(
    ("edition", "spells", "flagged"),
    [
        ("2014", ["word", "burst"], True),
        ("2014", ["burst", "word"], True),
        ("2014", ["word", "bolt ogre"], False),
        ("2014", ["word", "free"], True),
        ("2024", ["word", "burst"], True),
        ("2024", ["word", "free"], False),
        ("2024", ["bolt ogre", "word"], False),
    ],
)
def test_each_edition_limits_the_spells_of_one_turn(edition, spells, flagged):
    ilsa = caster(QUICK, BURST, BOLT, BURST | {"name": "Free", "at_will": True})
    first, second = (f"cast {spell}" for spell in spells)
    assert bool(flags(Bout(ilsa, OGRE, edition=edition).run(first, second, by=seat("Ilsa")))) == flagged
    if flagged:
        strict = Bout(ilsa, OGRE, edition=edition, strict_actions=True).run(first, by=seat("Ilsa"))
        assert strict.refusal(second, seat("Ilsa")).code == "not-allowed"


def test_a_long_casting_is_flagged_only_while_the_fight_runs():
    bout = Bout(caster(MEND | {"casting_time": "10 minutes"}), OGRE, start=False)
    assert not flags(bout.run("cast mend --damage 1", by=seat("Ilsa")))
    assert "10 minutes" in flags(bout.run("start").run("cast mend --damage 1", by=seat("Ilsa")))[0]


def test_a_player_casts_only_on_their_own_turn_and_as_their_own_character():
    bout = Bout(caster(BURST), OGRE | {"spells": [BURST], "spell_slots": [1]}).run("next")
    assert bout.refusal("cast burst", seat("Ilsa")).code == "not-your-turn"
    assert bout.refusal("cast burst --as ogre", seat("Ilsa")).code == "forbidden"


def test_outside_the_fight_a_casting_takes_no_action_and_makes_no_attack_roll():
    bout = Bout(caster(MEND, BOLT), OGRE, start=False).run(
        "damage ilsa 20", "cast mend --as ilsa", "answer 2"
    )
    assert (bout["Ilsa"].hit_points, bout["Ilsa"].spent) == (26, frozenset())
    assert bout.refusal("cast bolt ogre --as ilsa").message == "The fight has not started."
    assert bout.run("start", "end", "cast mend --as ilsa", "answer 3")["Ilsa"].hit_points == 33


@pytest.mark.parametrize("takes", ["action", "free"])
def test_a_second_tap_on_a_spell_is_stale(takes):
    bout, ilsa = Bout(caster(BURST | {"takes": takes}), OGRE), seat("Ilsa")
    seen = bout.timeline.position(ilsa)
    bout.send("cast burst ogre", ilsa, expect=seen)
    assert bout.refusal("cast burst ogre", ilsa, expect=seen, is_repeat=lambda: True).code == "stale"


def test_cancelling_a_casting_gives_back_its_slot_and_its_damage():
    bout = Bout(caster(RAYS), OGRE).run("cast rays ogre --roll 10,10,10 --damage 1,2,3", "correct 2 --cancel")
    assert (slots(bout)["slot_2"], bout["Ogre"].hit_points, bout["Ilsa"].spent) == (2, 200, frozenset())


def test_players_learn_a_seen_monsters_spell_but_nothing_of_its_slots():
    def seen(spell_slots, slot):
        hexer = caster(MEND, BURST, name="Hexer", side="enemies", spell_slots=spell_slots)
        bout = Bout(hexer, WREN).run(f"cast mend --slot {slot} --damage-total 5")
        return bout.view(seat("Wren")), bout.summary(seat("Wren")), bout.log(seat("Wren"))

    assert seen([1], 1) == seen([4, 3, 2], 3)
    assert "Hexer casts Mend." in seen([1], 1)[2]


def test_a_hidden_caster_is_revealed_only_by_a_spell_on_its_foes():
    bout = Bout(caster(MEND, BURST, name="Hexer", side="enemies", hidden=True), WREN)
    bout.run("cast mend --damage 1", "cast burst wren --stay-hidden --damage 1,1")
    assert not [line for line in bout.log(seat("Wren")) if "Hexer" in line or "Burst" in line]
    assert bout.run("cast burst wren")["Hexer"].seen
