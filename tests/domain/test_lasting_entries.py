"""Spells and features that last: their concentration, their effect, and using them again."""

from tests.support.casters import BOLT, OGRE, caster
from tests.support.creatures import RAT, WREN
from tests.support.fights import Bout, seat

HELD = {"level": 1, "concentration": True, "duration": "2 rounds"}
FOG = HELD | {"name": "Fog", "area": "20-foot sphere", "left": "What it hides"}
TONGUE = {"name": "Tongue", "level": 1, "duration": "1 hour", "affects": "friend", "left": "Languages"}
FAVOR = HELD | {
    "name": "Favor",
    "targets": 2,
    "affects": "friend",
    "nodes": [{"kind": "effect", "bonuses": [{"amount": 2}]}],
}
GRIP = HELD | {
    "name": "Grip",
    "targets": 2,
    "nodes": [
        {
            "kind": "save",
            "ability": "wis",
            "then": [{"kind": "effect", "condition": "restrained", "repeat": True}],
        }
    ],
}
BLADE = BOLT | {"name": "Blade", "level": 1, "duration": "2 rounds", "again": {"takes": "bonus-action"}}
THORNS = HELD | {
    "name": "Thorns",
    "area": "20-foot sphere",
    "again": {"takes": "free"},
    "nodes": [
        {"kind": "effect", "triggers": [{"on": "turn-start", "nodes": [{"kind": "damage", "dice": 3}]}]}
    ],
}


def test_a_spell_that_is_left_to_the_table_shows_for_its_duration_and_holds_its_concentration():
    bout = Bout(caster(FOG), OGRE).run("cast fog", "next", "next", "next")
    assert bout.conditions("Ilsa") == ["concentrating", "fog"]
    assert bout.run("next").conditions("Ilsa") == []


def test_such_a_spell_shows_on_its_target_and_starts_afresh_when_cast_again():
    bout = Bout(caster(TONGUE), WREN).run("cast tongue wren", "next", "next", "cast tongue wren")
    assert (bout.conditions("Ilsa"), bout.conditions("Wren")) == ([], ["tongue"])
    assert bout["Wren"].effects[0].duration.round == 602


def test_a_new_concentration_ends_the_last_with_its_effects():
    bout = Bout(caster(FAVOR, FOG), WREN).run("cast favor wren", "cast fog")
    assert (bout["Ilsa"].effect("concentrating").note, bout.conditions("Wren")) == ("Fog", [])


def test_concentration_ends_with_the_last_of_its_effects():
    bout = Bout(caster(FAVOR), WREN).run("cast favor ilsa,wren", "clear ilsa favor")
    assert bout.conditions("Ilsa") == ["concentrating"]
    assert bout.run("clear wren favor").conditions("Ilsa") == []


def test_concentration_waits_for_the_saves_and_ends_once_everyone_is_free():
    bout = Bout(caster(GRIP), OGRE, RAT).run("cast grip ogre,rat", "answer rat 20")
    assert bout.conditions("Ilsa") == ["concentrating"]
    bout.run("answer ogre 1", "next", "next")
    assert bout.conditions("Ilsa") == ["concentrating"]
    assert bout.run("answer ogre 20").conditions("Ilsa") == []


def test_a_lasting_spell_is_used_again_at_its_first_slots_strength_for_no_new_slot():
    bout = Bout(caster(BLADE), OGRE).run("cast blade ogre --slot 2 --roll 1", "next", "next")
    bout.run("do blade ogre --roll 10", by=seat("Ilsa"))
    assert (bout.attacks[-1], bout.dice_asked) == ((16, "hit"), ["d10", "d10"])
    assert (bout["Ilsa"].pools["slot_2"], bout["Ilsa"].spent) == (1, {"bonus-action"})
    assert (bout.conditions("Ilsa"), bout.conditions("Ogre")) == (["blade"], [])


def test_a_spell_that_has_run_out_is_not_used_again():
    bout = Bout(caster(BLADE), OGRE).run("cast blade ogre --roll 1", *["next"] * 4)
    assert bout.refusal("do blade ogre").message.startswith("Blade is not in effect.")


def test_a_zone_may_begin_empty_and_its_caster_names_those_who_enter_on_any_turn():
    bout = Bout(caster(THORNS), OGRE, RAT).run("cast thorns", "next")
    bout.run("do thorns rat,ogre", by=seat("Ilsa")).run("clear ogre thorns", "next", "next", "next")
    assert (bout["Rat"].hit_points, bout["Ogre"].hit_points, bout["Ilsa"].pools["slot_1"]) == (6, 200, 1)
    assert bout.run("clear ilsa concentrating").conditions("Rat") == []


def test_a_mark_that_is_used_again_moves():
    mark = HELD | {"name": "Mark", "again": {"takes": "bonus-action"}, "nodes": [{"kind": "effect"}]}
    bout = Bout(caster(mark), OGRE, RAT).run("cast mark ogre", "do mark rat")
    assert (bout.conditions("Ogre"), bout.conditions("Rat")) == ([], ["mark"])


def test_players_are_not_told_what_a_monster_can_use_again():
    bout = Bout(caster(THORNS, name="Hexer", side="enemies"), WREN).run("cast thorns --slot 3")
    (held,) = bout.game.sight(seat("Wren")).combatant(bout["Hexer"].id).effects
    assert (held.actions, held.origin, held.note) == ((), None, "")


def test_one_undo_takes_back_a_casting_with_its_concentration():
    bout = Bout(caster(GRIP), OGRE)
    before = bout.fight
    assert bout.run("cast grip ogre", "answer ogre 1", "undo").fight == before
