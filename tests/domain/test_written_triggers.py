"""Triggers that features and effects carry."""

import pytest

from projections.audience import THE_TABLE
from tests.support.creatures import PELL, WREN
from tests.support.entries import (
    BANDIT,
    BURST,
    FORTITUDE,
    OGRE,
    REGENERATION,
    THORNS,
    caster,
    effect,
    harm,
    node,
    save,
    spell,
    trigger,
    with_trait,
)
from tests.support.fights import Bout, seat

TROLL = with_trait(OGRE, "Regeneration", *REGENERATION)
ZOMBIE = with_trait(BANDIT, "Fortitude", FORTITUDE)
NOTE = node("remark", text="Now.")


def bearing(*triggers, others=(OGRE,), **fields):
    """Wren can cast Hex, whose effect has these triggers."""
    return Bout(caster(spell("Hex", effect(triggers=list(triggers)), duration="1 minute", **fields)), *others)


def remarks(bout):
    return sum(line.endswith("Now.") for line in bout.log())


@pytest.mark.parametrize(
    ("moment", "lines"),
    [
        ("fight-start", []),
        ("turn-start", []),
        ("turn-end", ["next"]),
        ("other-turn-start", ["next"]),
        ("attacks", ["attack ogre"]),
        ("miss", ["attack ogre --roll 2"]),
        ("hit", ["attack ogre --roll 15 --damage 1"]),
        ("deals-damage", ["attack ogre --roll 15 --damage 1"]),
        ("fells", ["attack ogre --roll 15 --damage 1", "attack ogre --roll 15 --damage-total 60"]),
        ("casts", ["cast hex ogre"]),
        ("attacked", ["attack wren --as ogre"]),
        ("is-hit", ["attack wren --as ogre --roll 2", "attack wren --as ogre --roll 15 --damage 1"]),
        ("damaged", ["damage wren 0", "damage wren 1"]),
        ("saved", ["save wren dex 30 --roll 1", "save wren dex 1 --roll 9"]),
        ("falling", ["damage wren 40", "damage wren 1"]),
        ("incapacitated", ["condition wren stunned", "condition wren paralyzed"]),
        ("dies", ["damage wren 40", "damage wren 40", "damage wren 1"]),
        ("short-rest", ["end", "rest short"]),
        ("long-rest", ["end", "rest long"]),
    ],
)
def test_a_features_trigger_fires_once_at_its_moment(moment, lines):
    wren = with_trait(caster(spell("Hex", effect())), "Knack", trigger(moment, NOTE))
    assert remarks(Bout(wren, OGRE).run(*lines)) == 1


@pytest.mark.parametrize(
    ("moment", "lines"),
    [
        ("source-turn-end", ["next"]),
        ("source-turn-start", ["next", "next"]),
        ("source-incapacitated", ["condition wren stunned"]),
        ("source-dies", ["damage wren 99"]),
        ("ends", ["clear ogre hex"]),
    ],
)
def test_an_effects_trigger_fires_once_at_its_moment(moment, lines):
    bout = bearing(trigger(moment, NOTE)).run("cast hex ogre")
    assert (remarks(bout), remarks(bout.run(*lines))) == (0, 1)


class TestRegeneration:
    @pytest.mark.parametrize("ruleset", ["5e", "dual-ac", "destiny", "delvers", "openhero"])
    def test_a_troll_at_0_gets_its_turn_and_gets_up(self, ruleset):
        bout = Bout(caster(), TROLL, ruleset=ruleset).run("set ogre hp 0", "next")
        assert (bout.turn, bout["Ogre"].hit_points) == ((1, "Ogre"), 10)

    def test_fire_stops_it_for_one_turn(self):
        bout = Bout(WREN, TROLL).run("damage ogre 30 fire", "next")
        assert (bout["Ogre"].hit_points, bout.run("next", "next")["Ogre"].hit_points) == (30, 40)

    def test_a_troll_that_is_burned_while_down_dies_as_its_turn_comes(self):
        bout = Bout(WREN, TROLL).run("damage ogre 60", "damage ogre 1 fire", "next")
        assert (bout.turn, bout["Ogre"].has("dead")) == ((2, "Wren"), True)
        assert bout.run("next")["Ogre"].hit_points == 0

    def test_one_that_needs_a_hit_point_stays_down_and_is_not_dead(self):
        vampire = with_trait(
            OGRE, "Mending", trigger("turn-start", node("heal", dice="10"), when=["not down"])
        )
        bout = Bout(WREN, vampire).run("damage ogre 60", "next")
        assert (bout.turn, bout["Ogre"].hit_points, bout.conditions("Ogre")) == ((2, "Wren"), 0, [])

    def test_the_players_see_only_that_it_is_healed(self):
        lines = "next", "next", "damage ogre 30 fire", "next", "next"
        troll, plain = (Bout(WREN, one).run(*lines) for one in (TROLL, OGRE))
        assert troll.view(THE_TABLE).combatants == plain.view(THE_TABLE).combatants
        assert troll.run("next").log(THE_TABLE) == [*plain.run("next").log(THE_TABLE), "Ogre is healed."]
        assert "Ogre: Regeneration takes effect (turn start)." in troll.log()


class TestFalling:
    @pytest.mark.parametrize(("face", "left"), [(12, 0), (13, 1)])
    def test_a_zombie_saves_against_the_damage_to_stay_up(self, face, left):
        bout = Bout(WREN, ZOMBIE).run("damage bandit 15", "damage bandit 8", f"answer bandit {face}")
        assert (bout["Bandit"].hit_points, bout.fight.waits) == (left, {})

    def test_the_players_learn_nothing_of_a_save_that_fails(self):
        zombie = Bout(WREN, ZOMBIE).run("damage bandit 20")
        assert zombie.view(THE_TABLE).prompts == ()
        plain = Bout(WREN, BANDIT).run("damage bandit 20")
        assert zombie.run("answer bandit 1").log(THE_TABLE) == plain.log(THE_TABLE)

    def test_the_next_dart_waits_for_the_save(self):
        darts = {"name": "Darts", "level": 1, "times": 2, "nodes": [harm("1d4")]}
        bout = Bout(caster(darts), ZOMBIE).run("damage bandit 19", "cast darts bandit --damage 1,2")
        assert bout.run("answer bandit 20").prompts == [("Bandit", "save")]
        assert bout.run("answer bandit 6")["Bandit"].hit_points == 0

    def test_it_keeps_its_turn_while_its_save_is_open(self):
        bout = Bout(WREN, ZOMBIE).run("damage bandit 15", "damage bandit 5", "next", "answer bandit 20")
        assert (bout.turn, bout["Bandit"].hit_points) == ((1, "Bandit"), 1)

    @pytest.mark.parametrize(
        ("last", "borne"), [("answer wren 20", []), ("answer wren 1", ["unconscious", "prone"])]
    )
    def test_a_character_is_not_down_until_the_save_has_failed(self, last, borne):
        bout = Bout(with_trait(WREN, "Grit", FORTITUDE), OGRE).run("damage wren 39", "damage wren 2")
        assert (bout.conditions("Wren"), bout.run(last).conditions("Wren")) == ([], borne)

    @pytest.mark.parametrize("line", ["cancel wren", "end"])
    def test_a_character_falls_if_the_save_is_never_made(self, line):
        bout = Bout(with_trait(WREN, "Grit", FORTITUDE), OGRE).run("damage wren 40", line)
        assert bout["Wren"].has("unconscious")

    def test_one_who_is_killed_outright_is_not_asked(self):
        bout = Bout(with_trait(WREN, "Grit", FORTITUDE), OGRE).run("damage wren 80")
        assert (bout.prompts, bout["Wren"].has("dead")) == ([], True)

    def test_a_trigger_with_a_cost_fires_while_it_can_pay(self):
        boar = with_trait(OGRE, "Grit", trigger("falling", node("revive", dice="1"), cost="grit"), uses=1)
        bout = Bout(WREN, boar).run("damage ogre 60")
        assert (bout["Ogre"].hit_points, bout.run("damage ogre 1")["Ogre"].hit_points) == (1, 0)


class TestWhoIsNear:
    def test_the_dm_says_whom_a_death_burst_catches(self):
        bout = Bout(WREN, PELL, with_trait(BANDIT, "Burst", BURST), OGRE).run("damage bandit 20")
        assert (bout.prompts, bout.view(THE_TABLE).prompts) == ([("dm", "near")], ())
        bout.run("answer dm wren,ogre", "answer bandit 6", "answer wren 1", "answer ogre 20")
        assert [bout[name].hit_points for name in ("Wren", "Pell", "Ogre")] == [34, 24, 57]
        assert bout.run("damage bandit 5").prompts == []

    def test_an_aura_asks_only_about_the_one_whose_turn_starts(self):
        stench = trigger("other-turn-start", effect("poisoned"), target="near", when=["target is foe"])
        bout = Bout(WREN, with_trait(OGRE, "Stench", stench), BANDIT)
        assert bout.run("answer dm wren", "next", "next").prompts == []
        assert bout.conditions("Wren") == ["poisoned"]


def test_a_hit_is_answered_and_one_undo_takes_back_both():
    bout = Bout(WREN, with_trait(OGRE, "Thorns", THORNS)).run("attack ogre --roll 15 --damage 1")
    assert (bout["Wren"].hit_points, bout.run("undo")["Wren"].hit_points) == (37, 40)


def test_correcting_a_hit_to_a_miss_takes_back_what_it_set_off():
    bout = Bout(WREN, with_trait(OGRE, "Thorns", THORNS)).run("attack ogre --roll 15 --damage 1")
    line = bout.view().log[-1].position
    assert (bout.run(f"correct {line} --roll 2")["Wren"].hit_points, bout["Ogre"].hit_points) == (40, 60)
    assert bout.run(f"correct {line} --roll 15 --damage 1")["Wren"].hit_points == 37


@pytest.mark.parametrize(("dice", "answers"), [("1", []), ("1d4", ["answer ogre 1", "answer wren 1"])])
def test_two_triggers_do_not_set_each_other_off_for_ever(dice, answers):
    spite = trigger("damaged", harm(dice), target="other")
    bout = Bout(with_trait(WREN, "Spite", spite), with_trait(OGRE, "Spite", spite))
    bout.run("attack ogre --roll 15 --damage 1", *answers)
    assert (bout["Wren"].hit_points, bout["Ogre"].hit_points, bout.prompts) == (39, 54, [])


def test_once_a_turn():
    bout = Bout(WREN, with_trait(OGRE, "Knack", trigger("damaged", NOTE, once_a_turn=True)))
    assert remarks(bout.run("damage ogre 1", "damage ogre 1", "next", "damage ogre 1")) == 2


def test_a_monsters_remark_is_for_the_dm_alone_and_by_default_is_its_passage():
    texts = [{"section": "trait", "name": "Knack", "text": "It flees."}]
    bout = Bout(WREN, with_trait(OGRE, "Knack", trigger("damaged", node("remark"))) | {"texts": texts})
    assert "Ogre: Knack. It flees." in bout.run("damage ogre 1").log()
    assert not any("Knack" in line for line in bout.log(seat("Wren")))


def test_a_second_failure_worsens_an_effect():
    bout = bearing(trigger("turn-end", save(node("end"), effect("petrified"), otherwise=[node("end")])))
    assert bout.run("cast hex ogre", "next", "next", "answer ogre 1").conditions("Ogre") == ["petrified"]
    assert bout.run("undo", "next", "answer ogre 20").conditions("Ogre") == []


def test_two_castings_of_one_spell_harm_once():
    hex_ = spell("Hex", effect(triggers=[trigger("turn-start", harm(2, more="1"))]), duration="1 minute")
    bout = Bout(caster(hex_), caster(hex_, of=PELL), OGRE)
    assert bout.run("cast hex ogre --slot 2", "next", "cast hex ogre", "next")["Ogre"].hit_points == 57


def test_a_turns_start_waits_for_the_save_that_keeps_up_its_trigger():
    bout = bearing(trigger("turn-start", harm(5)), concentration=True).run(
        "cast hex ogre", "damage wren 1", "next"
    )
    assert bout.run("answer wren 1")["Ogre"].hit_points == 60


def test_the_dm_rolls_for_a_user_who_has_left():
    leech = save(harm("1d6"), node("heal", dice="@damage", on_user=True))
    del leech["dc"]
    bout = bearing(trigger("turn-start", leech)).run("cast hex ogre", "remove wren")
    assert bout.run("answer ogre 11", "answer dm 4")["Ogre"].hit_points == 56


def test_a_cancelled_effect_sets_nothing_off():
    bout = bearing(trigger("ends", effect("stunned"))).run("cast hex ogre")
    assert bout.run(f"correct {bout.view().log[-1].position} --cancel").conditions("Ogre") == []


def test_a_characters_trigger_does_not_tell_of_a_hidden_creatures_turn():
    wren = with_trait(WREN, "Chill", trigger("other-turn-start", harm(1), target="other"))
    bout = Bout(wren, OGRE | {"hidden": True}).run("next")
    assert bout["Ogre"].hit_points == 59
    assert not any("Chill" in line or "amage" in line for line in bout.log(seat("Wren")))


def test_a_source_dies_only_once():
    bout = bearing(trigger("source-dies", NOTE)).run("cast hex ogre", "damage wren 99", "damage wren 1")
    assert remarks(bout) == 1


def test_a_storm_of_deep_triggers_stops_at_the_limits_and_tells_the_dm():
    deep = harm(1)
    for _ in range(7):
        deep = save(deep, dc=99)
    ogre = OGRE | {"hit_points": 99_999}
    for number in range(12):
        ogre = with_trait(ogre, f"Spite {number}", trigger("damaged", deep))
    bout = Bout(WREN, ogre, dice="auto")
    flags = [event.text for event in bout.send("damage ogre 1").events if getattr(event, "flag", False)]
    assert "Play it by hand" in flags[-1]
    assert bout.fight.saves == {}
