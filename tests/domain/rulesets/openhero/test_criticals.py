import pytest

from projections.audience import THE_TABLE
from tests.domain.rulesets.casts import FLUX, GOLEM, entry, hit_points, logged, openhero
from tests.support.fights import Bout, seat

CRITICAL, FAIL = "attack golem --roll 20", "attack golem --roll 1"
INJURE = (f"{CRITICAL} --damage 1,1", "answer Flux injury")
DRAMA = "attack golem --adv 2 --dis 1 --roll 1,3,20,9"
IDOL = GOLEM | {"name": "Idol", "initiative": 2}


def test_a_payload_rides_on_a_hit():
    bout = openhero().run("attack golem --weapon brand --roll 11 --damage 5,3")
    assert logged(bout, "5 (1d6 impact) + 3 (Payload 1d4 fire) = 8")


def test_the_attacker_picks_the_effect_before_damage_is_rolled_and_nothing_is_doubled():
    bout = openhero().run(CRITICAL)
    assert [prompt["options"] for prompt in bout.summary()["prompts"]] == [["max-damage", "injury"]]
    assert bout.run("answer Flux injury").dice_asked == ["d8", "d8"]


def test_maximum_damage_is_for_the_base_dice_and_the_payload_is_still_rolled():
    bout = openhero().run(f"{CRITICAL} --weapon brand", "answer Flux max-damage")
    assert bout.dice_asked == ["d4"]
    assert hit_points(bout.run("answer Flux 2"), "Golem") == 70 - 8


def test_an_injury_needs_lost_hit_points():
    assert openhero().run("temp golem 2", *INJURE)["Golem"].pools["injuries"] == 0
    assert openhero().run("temp golem 1", *INJURE)["Golem"].pools["injuries"] == 1


def test_where_only_one_effect_can_do_anything_nobody_is_asked():
    bout = openhero(golem={"features": ["no-injuries"]}).run(CRITICAL)
    assert (bout.prompts, hit_points(bout, "Golem")) == ([], 54)
    bout = Bout(FLUX | {"attacks": [entry("Jab", "3 impact", to_hit=1)]}, GOLEM, ruleset="openhero").run(
        CRITICAL
    )
    assert (bout.prompts, bout["Golem"].pools["injuries"]) == ([], 1)


@pytest.mark.parametrize(("settings", "penalty"), [({}, 2), ({"injury_penalty": 3}, 6)])
def test_each_injury_is_a_penalty_on_rolls(settings, penalty):
    bout = openhero(**settings).run(
        *INJURE, *INJURE, "attack Flux --as golem --roll 9", "save golem dex 5 --roll 9"
    )
    assert bout.attacks[-1][0] == 11 - penalty
    assert logged(bout, f"9 - {penalty} (Injuries -{penalty})")


def test_one_injury_more_than_blocks_incapacitates_until_it_is_mended():
    bout = openhero().run(*INJURE, *INJURE)
    assert bout.conditions("Golem") == ["injured"]
    assert bout.run(*INJURE).conditions("Golem") == ["injured", "incapacitated"]
    assert bout.run("set golem injuries 0").conditions("Golem") == []


def test_after_a_critical_fail_the_dm_picks_a_wild_shot_or_a_jam():
    [prompt] = openhero().run(FAIL).summary()["prompts"]
    assert (prompt["for"], prompt["options"]) == ("dm", ["wild-shot", "jam"])


def test_a_jam_stops_that_weapon_only():
    bout = openhero().run(FAIL, "answer dm jam")
    assert bout.refusal("attack golem").code == "not-allowed"
    assert bout.run("attack golem --weapon brand --roll 2").attacks[-1] == (6, "miss")


def test_movement_clears_a_jam_and_takes_no_action():
    bout = openhero().run(f"{FAIL} --opportunity", "answer dm jam").run("do unjam", by=seat("Flux"))
    assert (bout.conditions("Flux"), bout.row("Flux").spent) == ([], ("reaction",))
    assert bout.refusal("do unjam").code == "not-allowed"


def test_a_jam_clears_by_itself_before_its_owners_next_turn():
    bout = openhero().run(FAIL, "answer dm jam", "next")
    assert bout.conditions("Flux") == ["jammed"]
    assert bout.run("next").conditions("Flux") == []


def test_a_wild_shot_hits_what_the_dm_says():
    bout = openhero().run(FAIL, "answer dm wild-shot the water tower")
    assert (bout.log(THE_TABLE)[-1], bout.prompts) == ("Flux shoots wild, and hits the water tower.", [])


def test_a_wild_shot_that_hits_a_combatant_deals_its_damage():
    bout = openhero(IDOL).run(FAIL, "answer dm wild-shot idol", "answer Flux 3,4")
    assert hit_points(bout, "Golem", "Idol") == (70, 63)


@pytest.mark.parametrize(
    ("fields", "roller"), [({"hidden": True}, "dm"), ({"alias": "Shape", "hit_points": 0}, "Flux")]
)
def test_a_wild_shot_gives_away_no_true_name(fields, roller):
    bout = openhero(IDOL | fields).run(FAIL, "answer dm wild-shot Idol")
    assert bout.prompts == [(roller, "damage")]
    assert "Idol" not in repr(bout.view(seat("Flux"))) + repr(
        bout.run(f"answer {roller} 1,1").view(seat("Flux"))
    )


def test_as_many_hits_as_fails_pauses_the_attack_for_a_dramatic_event():
    bout = openhero().run(DRAMA)
    [prompt] = bout.view().prompts
    kinds = ["collapse", "elements", "arrival", "terrain", "malfunction", "getaway", "none", ""]
    assert (bout.attacks, prompt.who, [option.value for option in prompt.options]) == ([], "dm", kinds)
    assert prompt.about == "Favour neither side, fit the scene, and leave the players an opening."
    assert logged(bout, "as many critical hits as fails")


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("collapse", "Collapse: Something gives way, and comes down."),
        ("The ferry rams the pier", "Dramatic Event: The ferry rams the pier"),
        ("none", "The moment passes"),
    ],
)
def test_the_event_fills_the_table_screen(answer, text):
    log = openhero().run(DRAMA, f"answer dm {answer}").view(THE_TABLE).log
    assert [line.text for entry in log for line in entry.lines if line.kind == "drama"][-1] == text


def test_the_attack_then_goes_on_with_no_critical_even_on_a_twenty():
    bout = openhero().run(DRAMA, "answer dm terrain")
    assert (bout.attacks, bout.prompts) == ([(24, "hit")], [("Flux", "damage")])


def test_the_table_may_let_the_event_swallow_the_attack():
    assert openhero(after_drama="miss").run(DRAMA, "answer dm terrain").attacks == [(24, "miss")]


def test_an_event_between_two_hidden_creatures_stays_off_the_table_screen():
    bout = openhero(IDOL | {"hidden": True}, golem={"hidden": True})
    before = bout.view(THE_TABLE)
    assert bout.run(f"{DRAMA} --as idol --stay-hidden", "answer dm collapse").view(THE_TABLE) == before
