"""Nodes that bring in a library creature, or give its form."""

import pytest

from domain.engine import statblocks
from domain.model import events as e
from domain.refusal import Refusal
from projections.audience import THE_DM, THE_TABLE
from server import rules
from tests.support.fights import Bout, seat

FIFTH = rules.chosen("5e")
BITE = {"name": "Bite", "to_hit": 4, "damage": "2d4+2", "damage_type": "piercing"}


def beast(name, challenge, hit_points, **more):
    written = {"name": name, "type": "beast", "challenge": challenge, "hit_points": hit_points}
    document = written | {"armor_class": 13, "abilities": {"strength": 18, "wisdom": 8}, "attacks": [BITE]}
    return statblocks.read_arrival(document | more, FIFTH).creature


LIBRARY = {
    one.name.lower(): one
    for one in (
        beast("Wolf", "1/4", 11),
        beast("Boar", "1/4", 12),
        beast("Frog", "0", 1),
        beast("Brown Bear", "1", 34),
        beast("Giant Ape", "7", 157),
        beast("Shadow Beast", "1/4", 9, type="monstrosity"),
    )
}
FERN = {
    "name": "Fern",
    "side": "players",
    "initiative": 20,
    "classes": {"druid": 8},
    "armor_class": 14,
    "hit_points": 50,
    "abilities": {"wisdom": 18},
    "spells": ["Conjure Animals", "Polymorph", "Cure Wounds"],
}
OGRE = {"name": "Ogre", "initiative": 10, "challenge": 2, "armor_class": 11, "hit_points": 59}
PHONE = seat("Fern")


def play(bout, *lines, by=THE_DM, library=LIBRARY):
    for line in lines:
        bout.send(line, by, library=library)
    return bout


def refusal(bout, line):
    with pytest.raises(Refusal) as caught:
        play(bout, line)
    return caught.value


def present(bout):
    return [one.name for one in bout.fight.present()]


@pytest.fixture
def pack():
    """Two bears, which act between Fern and the ogre."""
    lines = ("cast conjure_animals --option brown_bear", 'answer "Fern\'s Brown Bear 1" 15', "next")
    return play(Bout(FERN, OGRE), *lines, by=PHONE)


def test_the_casters_player_rolls_for_what_was_summoned_and_runs_it(pack):
    assert [pack.fight.combatants[who].name for who in pack.fight.acting] == present(pack)[2:]
    assert play(pack, "attack Ogre --roll 15 --damage 1,2", by=PHONE)["Ogre"].hit_points == 54
    assert play(pack, "next", by=PHONE).fight.acting == (pack["Ogre"].id,)


def test_only_the_casters_phone_has_the_summoned_creatures_buttons(pack):
    play(pack, "add Pell --side players --hp 9")
    mine = {by: [row.name for row in pack.view(by).combatants if row.mine] for by in (PHONE, seat("Pell"))}
    assert list(mine.values()) == [["Fern", "Fern's Brown Bear 1", "Fern's Brown Bear 2"], ["Pell"]]
    assert pack.refusal('attack Ogre --as "Fern\'s Brown Bear 1"', seat("Pell")).code == "forbidden"


def test_summoned_creatures_leave_with_the_concentration_and_undo_brings_them_back(pack):
    assert present(play(pack, "clear Fern concentrating")) == ["Fern", "Ogre"]
    assert pack.fight.acting == (pack["Ogre"].id,)
    assert len(present(play(pack, "undo"))) == 4


def test_dismissing_the_last_summoned_creature_ends_the_spell(pack):
    play(pack, 'clear "Fern\'s Brown Bear 1" summoned', by=PHONE)
    assert pack["Fern"].has("concentrating")
    assert not play(pack, 'clear "Fern\'s Brown Bear 2" summoned', by=PHONE)["Fern"].has("concentrating")


def test_a_summoned_creature_rolls_no_death_saves(pack):
    assert play(pack, 'damage "Fern\'s Brown Bear 1" 34')["Fern's Brown Bear 1"].defeated


def test_a_foes_summoned_creatures_are_foes_whose_numbers_stay_secret():
    bout = Bout(FERN | {"side": "enemies"}, {"name": "Pell", "side": "players", "initiative": 3}, dice="auto")
    play(bout, "cast conjure_animals --option brown_bear")
    rows = [row for row in bout.view(THE_TABLE).combatants if "Bear" in row.name]
    assert [(row.side, row.hit_points) for row in rows] == [("enemies", None)] * 2


def test_another_creature_can_be_named_if_it_is_of_the_type_and_no_stronger():
    bout = Bout(FERN, OGRE, dice="auto")
    for name, code in (
        ("brown_bear", "not-allowed"),
        ("shadow_beast", "not-allowed"),
        ("bor", "unknown-name"),
    ):
        assert refusal(bout, f"cast conjure_animals --creature {name}").code == code
    assert 'Did you mean "Boar"?' in refusal(bout, "cast conjure_animals --creature bor").message
    assert bout["Fern"].pools["slot_3"] == 3
    assert present(play(bout, "cast conjure_animals --creature boar"))[-1] == "Fern's Boar 8"
    assert "Wolf" not in " ".join(bout.log())


def test_a_spell_that_brings_in_no_creature_takes_none():
    assert refusal(Bout(FERN, OGRE), "cast cure_wounds Fern --creature wolf").code == "invalid"


def test_a_spell_whose_creature_the_library_lacks_is_paid_for_and_left_to_the_table():
    bout = play(Bout(FERN, OGRE), "cast conjure_animals", library={})
    assert (bout["Fern"].pools["slot_3"], bout["Fern"].has("concentrating")) == (2, True)
    assert any("needs a Wolf, which the library lacks" in line for line in bout.log())


@pytest.fixture
def bear():
    return play(Bout(FERN, OGRE).run("damage Fern 5"), "do wild_shape --option brown_bear", by=PHONE)


def health(one):
    return one.hit_points, one.max_hit_points, one.temp_hit_points


def test_a_wild_shape_has_the_beasts_body_and_the_druids_mind(bear):
    creature = bear["Fern"].creature
    assert (health(bear["Fern"]), creature.armor_class) == ((34, 34, 0), 13)
    assert (creature.abilities["strength"], creature.abilities["wisdom"]) == (18, 18)
    assert play(bear, "attack Ogre --roll 15 --damage 1,2", by=PHONE)["Ogre"].hit_points == 54
    assert bear.refusal("cast cure_wounds Fern").code in ("unknown-name", "not-allowed")


def test_leaving_a_form_gives_back_the_stat_block_and_the_wounds_and_not_the_use(bear):
    fern = play(bear, "damage Fern 20", "clear Fern wild_shape")["Fern"]
    assert (health(fern), fern.pools["wild_shape"]) == ((45, 50, 0), 1)
    assert fern.creature == Bout(FERN)["Fern"].creature


@pytest.mark.parametrize(("damage", "left"), [(34, 45), (40, 39), (79, 0)])
def test_damage_beyond_the_forms_hit_points_carries_over(bear, damage, left):
    fern = play(bear, f"damage Fern {damage}")["Fern"]
    assert (health(fern), fern.form, fern.has("unconscious")) == ((left, 50, 0), None, not left)


def test_the_blow_that_ends_a_form_calls_for_one_concentration_save_by_all_its_damage(bear):
    events = play(bear, "concentrate moonbeam").send("damage Fern 40").events
    assert [event.call.dc for event in events if isinstance(event, e.SavesCalled)] == [20]


def test_a_second_form_takes_the_place_of_the_first(bear):
    assert health(play(bear, "do wild_shape --option wolf")["Fern"]) == (11, 11, 0)
    assert health(play(bear, "set Fern hp 0")["Fern"]) == (45, 50, 0)


def test_a_form_outlasts_the_fight_until_its_time_is_up(bear):
    assert health(play(bear, "end", "rest short")["Fern"]) == (34, 34, 0)
    assert health(play(bear, "wait 3 hours")["Fern"]) == (45, 50, 0)


def test_a_druids_level_limits_the_form():
    assert refusal(Bout(FERN, OGRE), "do wild_shape --creature giant_ape").code == "not-allowed"


def test_in_2024_a_wild_shape_keeps_its_hit_points_and_gains_temporary_ones():
    fern = play(Bout(FERN, OGRE, edition="2024"), "do wild_shape --option brown_bear")["Fern"]
    assert (health(fern), fern.creature.attacks[0].name) == ((50, 50, 8), "Bite")


def test_a_foe_that_fails_its_save_is_polymorphed_until_the_concentration_ends():
    bout = play(Bout(FERN, OGRE), "cast polymorph Ogre --option frog", "answer Ogre 2")
    assert health(bout["Ogre"]) == (1, 1, 0)
    assert "Ogre takes the form of a Frog." in bout.log(THE_TABLE)
    assert health(play(bout, "clear Fern concentrating")["Ogre"]) == (59, 59, 0)


def test_a_polymorph_that_is_broken_ends_the_spell_and_tells_the_players_no_hit_points():
    bout = play(Bout(FERN, OGRE), "cast polymorph Ogre --option frog", "answer Ogre 2", "damage Ogre 5")
    assert (health(bout["Ogre"]), bout["Fern"].has("concentrating")) == ((55, 59, 0), False)
    assert not any("59" in line or "55" in line for line in bout.log(THE_TABLE))


def test_a_form_above_the_targets_challenge_is_flagged_to_the_dm_alone():
    bout = play(Bout(FERN, OGRE), "cast polymorph Ogre --option giant_ape", "answer Ogre 2")
    assert ["lower challenge" in " ".join(bout.log(by)) for by in (THE_DM, THE_TABLE)] == [True, False]


def test_in_2024_a_polymorph_ends_with_its_temporary_hit_points():
    bout = play(Bout(FERN, OGRE, edition="2024"), "cast polymorph Ogre --option brown_bear", "answer Ogre 2")
    assert health(play(bout, "damage Ogre 30")["Ogre"]) == (59, 59, 4)
    ogre = play(bout, "damage Ogre 10")["Ogre"]
    assert (health(ogre), ogre.form) == ((53, 59, 0), None)


def test_what_a_players_summoned_creature_rolls_and_remarks_is_open_to_the_party():
    nodes = [{"kind": "roll", "dice": "1d4", "then": [{"kind": "remark", "text": "It hums."}]}]
    sprite = {"name": "Sprite", "hit_points": 9, "features": [{"name": "Mend", "nodes": nodes}]}
    call = {"name": "Call", "affects": "self", "nodes": [{"kind": "summon", "creature": "Sprite"}]}
    bout = Bout(FERN | {"features": [call]}, OGRE, dice="auto")
    library = {"sprite": statblocks.read_arrival(sprite, bout.timeline.rules).creature}
    play(bout, "do call", library=library)
    (summoned,) = (one for one in bout.fight.present() if one.run_by)
    log = " ".join(bout.run(f"do mend {summoned.id} --as {summoned.id}").log(THE_TABLE))
    assert ("It hums." in log, "1d4" in log) == (True, True)


@pytest.mark.parametrize(
    ("edition", "line", "count", "numbers"),
    [
        ("2014", "animate_objects", 10, (18, 20, 8, "1d4+4", 1)),
        ("2014", "animate_objects --slot 8 --option huge", 2, (10, 80, 8, "2d12+4", 1)),
        ("2024", "animate_objects --slot 6", 4, (15, 10, 10, "2d4+3", 1)),
        ("2024", "animate_objects --option large", 2, (15, 20, 10, "2d6+3+4", 1)),
        ("2024", "find_steed --slot 3", 1, (13, 35, 10, "1d8+3", 1)),
        ("2024", "giant_insect --slot 6", 1, (17, 50, 10, "1d6+9 piercing + 1d4 poison", 3)),
        ("2024", "summon_dragon", 1, (19, 50, 10, "1d6+9", 2)),
    ],
)
def test_a_spell_with_its_own_stat_block_needs_no_library(edition, line, count, numbers):
    spells = ["Animate Objects", "Find Steed", "Giant Insect", "Summon Dragon"]
    bout = Bout(FERN | {"classes": {"druid": 17}, "spells": spells}, OGRE, edition=edition, dice="auto")
    summoned = [
        one for one in play(bout, f"cast {line}", by=PHONE, library=None).fight.present() if one.run_by
    ]
    one, attack = summoned[0].creature, summoned[0].creature.attacks[0]
    assert (
        one.armor_class,
        summoned[0].hit_points,
        attack.to_hit,
        attack.damage,
        one.attacks_per_action,
    ) == numbers
    assert len(summoned) == count


def test_a_summoned_dragon_acts_just_after_its_summoner_with_her_dc():
    bout = Bout(FERN | {"classes": {"druid": 9}, "spells": ["Summon Dragon"]}, OGRE, edition="2024")
    play(bout, "cast summon_dragon --option cold", "next", "do breath Ogre --damage 3,4", by=PHONE)
    assert bout.turn == (1, "Fern's Draconic Spirit")
    assert "Ogre takes 7 cold damage; hit points from 59 to 52." in bout.run("answer Ogre 15").log()
    assert play(bout, "next", by=PHONE).turn == (1, "Ogre")


@pytest.mark.parametrize("features", [[], ["Pact of the Chain"]])
def test_only_a_familiar_of_the_chain_can_attack(features):
    bout = Bout(FERN | {"spells": ["Find Familiar"], "features": features}, OGRE, dice="auto")
    play(bout, "cast find_familiar --option frog")
    bite = 'attack Ogre --as "Fern\'s Frog"'
    assert bout.run(bite).attacks if features else bout.refusal(bite).code == "not-allowed"
