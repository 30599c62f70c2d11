"""Summing up playouts, and replaying one of them."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from domain.model.party import Party
from domain.playouts.assumptions import Assumptions
from domain.playouts.playout import Playout
from domain.playouts.results import Result
from projections.audience import THE_DM
from projections.forecast import estimates
from projections.forecast.assumption_texts import assumption_texts
from projections.forecast.plan import Plan
from projections.forecast.replay import replayed
from projections.forecast.report import report
from projections.forecast.tally import Tally
from projections.updates.viewer import Viewer
from server import rules
from server.application.scripts import scripted_game
from server.formats.files.encounters import read_encounter
from server.library.demos import demo, demos
from tests.support.fights import Bout
from tests.support.forecasts import fighter, skirmish
from tests.support.server import ambush


def plan_of(encounter):
    if isinstance(encounter, dict):
        encounter = read_encounter(json.dumps(encounter).encode())
    return Plan(scripted_game(encounter, Party()).fight, 0, Assumptions(), 7)


PLAN = plan_of(skirmish(more=[fighter("Wolf", reinforcement=True)]))
ALICE, BOB, GOBLIN, OTHER_GOBLIN, _ = PLAN.fight.combatants
WON = Result(0, "won", 3, 12, 30, 0, {ALICE: 10, BOB: 14}, (), (), {}, {}, {})


def tally_of(*changes, start=0):
    tally = Tally()
    for number, change in enumerate(changes, start):
        tally.add(replace(WON, number=number, **change))
    return tally


@pytest.mark.parametrize(
    ("count", "fights", "margin"), [(500, 1000, 0.0309), (0, 1000, 0.0038), (10, 10, 0.2775), (1, 10, 0.3042)]
)
def test_a_chance_s_margin_reaches_the_further_end_of_wilson_s_interval(count, fights, margin):
    assert estimates.chance(count, fights) == (count / fights, pytest.approx(margin, abs=1e-4))


def test_a_mean_s_margin_is_1_96_standard_errors():
    assert estimates.mean(Counter({2: 2, 4: 2})) == (3, pytest.approx(1.96 * (4 / 3 / 4) ** 0.5))


def test_chances_and_means_are_over_all_fights():
    lost = {"ending": "lost", "rounds": 5, "hit_points": {ALICE: 0, BOB: 0}, "fell": (ALICE, BOB)}
    shot = {"spent": {ALICE: {"fire_arrow": 6}}, "damage": {ALICE: 20, GOBLIN: 30}}
    tally = tally_of(shot, {"fell": (BOB,)}, lost | {"died": (BOB,)}, {"ending": "cut-off", "rounds": 50})
    told = report(PLAN, rules.DEFAULT, tally, 9)
    assert (told.fights, told.planned, told.mean_rounds) == (4, 9, 15.25)
    assert (told.party_wins, told.party_loses, told.cut_off) == (0.5, 0.25, 0.25)
    assert (told.someone_falls, told.someone_dies) == (0.5, 0.25)
    assert [(one.rounds, one.chance) for one in told.rounds] == [(3, 0.5), (5, 0.25), (50, 0.25)]
    alice, bob = told.characters
    assert (alice.mean_hit_points, alice.low, alice.high) == (7.5, 0, 10)
    assert [(one.name, one.mean) for one in alice.spent] == [("Fire arrow", 1.5)]
    assert (alice.falls, alice.dies, bob.falls, bob.dies) == (0.25, 0, 0.5, 0.25)
    assert [(one.name, one.mean) for one in told.damage[:2]] == [("Goblin 1", 7.5), ("Alice", 5)]
    assert "Reinforcements stay out: Wolf." in told.assumptions


def test_the_assumptions_name_the_moves_and_the_creatures_that_are_left_out():
    druid = fighter("Alice", "players", classes="druid 2")
    plan = plan_of({"ruleset": "destiny", "combatants": [druid, fighter("Goblin")]})
    plan = replace(plan, library=dict.fromkeys(("wolf", "panther"), PLAN.fight.combatants[GOBLIN].creature))
    told = list(assumption_texts(plan, rules.stored("destiny")))
    assert "These moves are not made: Leave controlled space." in told
    assert "Nobody summons or becomes what the library lacks: Rat and Riding Horse." in told


def test_the_typical_fight_has_the_likeliest_ending_and_the_worst_is_the_deadliest_defeat():
    lost = {"ending": "lost", "fell": (ALICE, BOB)}
    fights = lost, {"rounds": 2}, {"rounds": 9}, {"rounds": 4}, lost | {"died": (BOB,)}, {"rounds": 4}
    told = report(PLAN, rules.DEFAULT, tally_of(*fights), 6)
    assert (told.typical.number, told.worst.number) == (3, 4)


def test_the_order_in_which_batches_come_back_changes_nothing():
    fights = [{"rounds": n % 3 + 1, "ending": "lost" if n % 4 else "won"} for n in range(12)]
    merged = Tally()
    for start in (8, 0, 4):
        merged.merge(tally_of(*fights[start : start + 4], start=start))
    assert report(PLAN, rules.DEFAULT, merged, 12) == report(PLAN, rules.DEFAULT, tally_of(*fights), 12)


def test_an_ability_is_unused_only_if_no_copy_of_its_creature_ever_used_it():
    tally = tally_of({"used": {ALICE: ("Bow",)}}, {"used": {OTHER_GOBLIN: ("Sword",)}})
    tally.abilities = {ALICE: ("Bow", "Twig")} | dict.fromkeys((GOBLIN, OTHER_GOBLIN), ("Sword", "Sling"))
    unused = [(one.name, one.abilities) for one in report(PLAN, rules.DEFAULT, tally, 2).unused]
    assert unused == [("Alice", ("Twig",)), ("Goblin", ("Sling",))]


@pytest.mark.parametrize("name", [*demos(), "with a question open"])
def test_a_replay_runs_from_the_fight_as_it_is_to_the_end_that_was_counted(name):
    chief = fighter("Chief", initiative=10)
    asked = ambush("attack chief", "save bob dex 12")
    plan = plan_of(
        demo(name) if name in demos() else asked | {"combatants": [*asked["combatants"][:2], chief]}
    )
    system = rules.stored(plan.fight.ruleset)
    result = Playout(plan.fight, system, plan.assumptions).result(plan.seed, 3)
    viewer = Viewer(replayed(plan, system, 3), THE_DM)
    first, last = viewer.view(0), viewer.view()
    assert (first.turn.phase, first.log) == (plan.fight.phase, ())
    assert last.position == result.commands
    assert viewer.marks()
    assert all(viewer.view(position).log for position in range(9, last.position, 9))
    left = {row.id: row.hit_points for row in last.combatants}
    assert {who: left[who] for who in result.hit_points} == result.hit_points


def test_a_character_in_a_borrowed_form_is_measured_against_its_own_maximum():
    wolf = {"name": "Wolf", "type": "beast", "challenge": "1/4", "hit_points": 11, "initiative": 1}
    fern = {"name": "Fern", "side": "players", "initiative": 30, "classes": {"druid": 2}, "hit_points": 50}
    bout = Bout(fern, wolf)
    bout.send("do wild_shape --option wolf", library={"wolf": bout["Wolf"].creature})
    tally = tally_of({"hit_points": {bout["Fern"].id: 50}})
    (told,) = report(Plan(bout.fight, 0, Assumptions(), 7), rules.DEFAULT, tally, 1).characters
    assert (bout["Fern"].max_hit_points, told.hit_points, told.max_hit_points) == (11, 50, 50)
