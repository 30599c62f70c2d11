"""Each kind of trait, played by a creature of the SRD."""

import pytest

from projections.audience import THE_TABLE
from tests.server.importers.test_srd import NEW, OLD, srd
from tests.support.fights import Bout
from tests.support.public_data import needs_public_data

pytestmark = needs_public_data

BLADE = {"name": "Blade", "to_hit": 0, "damage": "1d8", "damage_type": "slashing"}
HERO = {
    "name": "Hero",
    "side": "players",
    "initiative": 10,
    "armor_class": 10,
    "hit_points": 100,
    "attacks": [BLADE],
}


def against(name, files=OLD, *others, first=True, **hero):
    it = srd(files)[name].document | {"name": "It", "initiative": 20 if first else 5}
    return Bout(it, HERO | hero, *others)


def most(bout, name):
    return bout.timeline.rules.max_hit_points(bout[name])


def shown(bout, words):
    """The DM is shown it, and the table is not."""
    assert not any(words in line for line in bout.log(THE_TABLE))
    return sum(words in line for line in bout.log())


@pytest.mark.parametrize(("files", "start", "amount"), [(OLD, 84, 10), (NEW, 94, 15)])
def test_a_troll_regenerates_but_not_on_the_turn_after_fire(files, start, amount):
    bout = against("Troll", files, first=False).run("damage It 40 slashing", "next")
    assert bout["It"].hit_points == start - 40 + amount
    assert bout.run("next", "damage It 1 fire", "next")["It"].hit_points == start - 41 + amount
    assert bout.run("next", "next")["It"].hit_points == start - 41 + 2 * amount


def test_a_troll_at_0_dies_only_if_it_cannot_regenerate():
    bout = against("Troll", first=False).run("damage It 84 slashing", "next")
    assert bout["It"].hit_points == 10
    bout.run("next", "damage It 20 slashing", "damage It 1 acid", "next")
    assert (bout["It"].hit_points, bout["It"].defeated, bout.turn[1]) == (0, True, "Hero")
    assert bout.run("next", "next")["It"].hit_points == 0


def test_a_vampire_burns_in_sunlight_and_does_not_regenerate_there_or_at_0():
    bout = against("Vampire Spawn", first=False).run("damage It 30 fire", "next")
    assert bout["It"].hit_points == 62
    assert bout.run("do vampire_weaknesses --option sunlight", "next", "next")["It"].hit_points == 42
    assert bout.run("attack Hero --weapon claws --roll 19,2").attacks[-1] == (8, "miss")
    assert bout.run("clear It in_sunlight", "next", "damage It 42 fire", "next")["It"].hit_points == 0


@pytest.mark.parametrize(
    ("kind", "roll", "left"), [("slashing", 24, 1), ("slashing", 23, 0), ("radiant", None, 0)]
)
@pytest.mark.parametrize("files", [OLD, NEW])
def test_a_zombie_saves_against_5_plus_the_damage_unless_that_is_radiant(files, kind, roll, left):
    bout = against("Zombie", files, first=False).run(f"damage It 22 {kind}")
    if roll:
        bout.run(f"answer It --total {roll + 3}")
    assert (bout["It"].hit_points, bout.prompts) == (left, [])


def test_a_boar_is_relentless_once_and_only_against_a_small_blow():
    assert against("Boar").run("damage It 11")["It"].hit_points == 0
    bout = against("Boar").run("damage It 5", "damage It 7")
    assert (bout["It"].hit_points, bout.run("damage It 1")["It"].hit_points) == (1, 0)


def test_pack_tactics_give_advantage_on_the_tables_word():
    bout = against("Kobold").run("attack Hero --with ally_beside_the_target --roll 2,15 --damage 1")
    assert bout.attacks == [(19, "hit")]


@pytest.mark.parametrize(
    ("name", "files", "before"),
    [
        ("Hunter Shark", OLD, "damage Hero 1"),
        ("Hunter Shark", NEW, "damage Hero 1"),
        ("Boar", NEW, "damage It 7"),
    ],
)
def test_blood_gives_advantage(name, files, before):
    assert against(name, files).run("attack Hero").dice_asked == ["d20"]
    assert against(name, files).run(before, "attack Hero --roll 1,19").attacks[0][1] == "hit"


@pytest.mark.parametrize("files", [OLD, NEW])
def test_a_knight_is_offered_a_parry_only_where_it_would_turn_the_hit(files):
    bout = against("Knight", files, first=False).run("attack It --total 20 --damage 1")
    assert bout.prompts == []
    bout.run("attack It --total 19", "answer It parry")
    assert [outcome for _, outcome in bout.attacks] == ["hit", "miss"]


def test_drains_add_up_and_end_with_a_long_rest():
    bout = against("Wight").run(
        *["attack Hero --weapon life_drain --roll 16 --damage 4", "answer Hero 2"] * 2
    )
    assert (most(bout, "Hero"), most(bout.run("end", "rest long"), "Hero")) == (88, 100)


@pytest.mark.parametrize(
    ("files", "lines", "drained"),
    [
        (OLD, ["attack Hero --weapon bite --roll 16 --damage 1,3,4"], 7),
        (NEW, ["attack Hero --weapon bite --roll 1 --damage 1,3,4,5"], 12),
    ],
)
def test_a_vampire_regains_the_necrotic_damage_that_it_drains(files, lines, drained):
    bout = against("Vampire Spawn", files).run("damage It 30 fire")
    before = bout["It"].hit_points
    bout.run(*lines)
    assert (most(bout, "Hero"), bout["Hero"].hit_points, bout["It"].hit_points) == (
        100 - drained,
        96 - drained,
        before + drained,
    )


def test_a_grapple_restrains_until_its_dc_is_met():
    bout = against("Crocodile").run("attack Hero --roll 15 --damage 1", "next", "do escape --roll 11")
    assert bout.conditions("Hero") == ["grappled", "restrained"]
    assert bout.run("next", "next", "do escape --roll 12").conditions("Hero") == []


def test_a_grapple_passes_over_a_target_that_is_too_large():
    assert (
        against("Crocodile", NEW, size="Large").run("attack Hero --roll 15 --damage 1").conditions("Hero")
        == []
    )


def test_a_vampire_may_grapple_in_place_of_damage():
    bout = against("Vampire Spawn").run('attack Hero --weapon "Claws (grapple)" --roll 15')
    assert (bout["Hero"].hit_points, bout.conditions("Hero")) == (100, ["grappled"])


def test_one_who_is_swallowed_takes_acid_until_the_swallower_dies():
    bout = against("Giant Toad").run(
        "attack Hero --roll 15 --damage 1,1", "attack Hero --weapon swallow --roll 15,15 --damage 1,1"
    )
    assert sorted(bout.conditions("Hero")) == ["blinded", "restrained", "swallowed"]
    assert bout.run("next", "next", "answer It 1,2,3")["Hero"].hit_points == 86
    assert bout.run("damage It 99").conditions("Hero") == []


def test_a_stench_asks_once_a_round_who_is_near_and_never_again_of_one_who_saved():
    bout = against("Ghast").run("next", "answer dm Hero", "answer Hero 9")
    assert bout.conditions("Hero") == ["poisoned"]
    bout.run("next", "next", "answer dm Hero", "answer Hero 10")
    assert (bout.conditions("Hero"), bout.run("next", "next").prompts) == (["immune to stench"], [])


def test_those_named_for_a_stench_are_inside_it_until_they_are_cleared():
    bout = against("Hezrou", NEW).run(
        "do stench Hero", "next", "answer Hero 15", "next", "next", "answer Hero 16"
    )
    assert (bout.conditions("Hero"), bout.prompts) == (["stench"], [])


def test_a_fire_aura_burns_those_near_and_those_who_hit_its_owner():
    bout = against("Balor", first=False).run("attack It --total 30 --damage 1", "answer It 1,1,1")
    assert bout["Hero"].hit_points == 97
    assert bout.run("next", "answer dm Hero", "answer It 2,2,2")["Hero"].hit_points == 91


def test_a_death_burst_falls_on_those_near():
    other = HERO | {"name": "Far", "initiative": 1}
    bout = against("Magmin", OLD, other).run(
        "damage It 99 cold", "answer dm Hero", "answer Hero 11", "answer It 4,4"
    )
    assert (bout["Hero"].hit_points, bout["Far"].hit_points, bout.prompts) == (96, 100, [])


@pytest.mark.parametrize(
    ("name", "feature", "lost"), [("Spy", "sneak_attack", 10), ("Hobgoblin", "martial_advantage", 9)]
)
def test_extra_damage_joins_one_hit_a_turn(name, feature, lost):
    hit = "attack Hero --roll 15 --damage 1"
    bout = against(name).run(hit, f"do {feature} --damage 3,4")
    assert (bout["Hero"].hit_points, bout.run(hit).refusal(f"do {feature}").code) == (
        100 - lost,
        "not-allowed",
    )


def test_a_surprise_attack_needs_a_surprised_target():
    hit = "attack Hero --roll 15 --damage 1,1"
    assert against("Bugbear").run(hit).refusal("do surprise_attack").code == "not-allowed"
    assert (
        against("Bugbear", surprised=True).run(hit, "do surprise_attack --damage 3,4")["Hero"].hit_points
        == 89
    )


@pytest.mark.parametrize(("files", "more"), [(OLD, ["answer Hero 10"]), (NEW, [])])
def test_a_charge_adds_its_damage_and_knocks_down(files, more):
    bout = against("Boar", files).run("attack Hero --roll 15 --damage 1", "do charge --damage 5", *more)
    assert (bout["Hero"].hit_points, bout.conditions("Hero")) == (93, ["prone"])


def test_a_reckless_berserker_has_advantage_and_gives_it():
    bout = against("Berserker").run(
        "do reckless", "attack Hero --roll 1,15 --damage 1", "next", "attack It --roll 1,15 --damage 1"
    )
    assert bout.attacks == [(20, "hit"), (15, "hit")]


@pytest.mark.parametrize("files", [OLD, NEW])
def test_an_assassin_evades(files):
    bout = against("Assassin", files, first=False, spell_slots=[0, 0, 2], spell_dc=15, spells=["Fireball"])
    before = bout["It"].hit_points
    bout.run(*(f"cast fireball It --damage 3,3,3,3,3,3,3,3 --roll {roll}" for roll in (20, 1)))
    assert bout["It"].hit_points == before - 12


@pytest.mark.parametrize(
    ("name", "condition"), [("Knight", "frightened"), ("Drow", "charmed"), ("Ettin", "stunned")]
)
def test_a_trait_gives_advantage_against_its_conditions_only(name, condition):
    assert against(name).run("save It wis 15 --on-fail prone").dice_asked == ["d20"]
    assert against(name).run(f"save It wis 15 --on-fail {condition}", "answer It 1,19").conditions("It") == []


def test_a_golem_is_healed_by_what_it_absorbs():
    bout = against("Flesh Golem").run("damage It 30 cold", "damage It 12 lightning")
    assert bout["It"].hit_points == 93 - 18


def test_a_swarm_cannot_be_healed():
    assert against("Swarm of Rats").run("damage It 5 fire", "heal It 5")["It"].hit_points == 19


def test_one_who_is_set_alight_burns_as_each_turn_starts():
    bout = against("Fire Elemental").run("attack Hero --roll 15 --damage 1,1", "next", "answer It 7")
    assert bout["Hero"].hit_points == 88


@pytest.mark.parametrize("saves", [["answer Hero 19"], ["answer Hero 1", "next", "next", "answer Hero 19"]])
def test_one_who_is_rid_of_a_frightful_presence_is_not_asked_again(saves):
    bout = against("Adult Black Dragon").run(
        "attack Hero --weapon frightful", *saves, "attack Hero --as It --weapon frightful --force"
    )
    assert (bout.conditions("Hero"), bout.prompts) == (["immune to frightful presence"], [])


@pytest.mark.parametrize(
    ("name", "weapon", "turns"), [("Ghoul", "claw", 2), ("Lich", "paralyzing", 2), ("Couatl", "bite", 3)]
)
def test_a_condition_ends_at_the_edge_of_the_turn_that_its_text_names(name, weapon, turns):
    bout = against(name, NEW).run(
        f"attack Hero --weapon {weapon} --roll 19 --damage-total 1", *["answer Hero 1"] * (name == "Ghoul")
    )
    assert bout.run(*["next"] * (turns - 1)).conditions("Hero")
    assert not bout.run("next").conditions("Hero")


def test_a_ghoul_does_not_paralyze_an_elf():
    assert against("Ghoul", tags="elf").run("attack Hero --weapon claws --roll 19 --damage 1,1").prompts == []


@pytest.mark.parametrize(("second", "left"), [(1, ["petrified"]), (19, [])])
@pytest.mark.parametrize("files", [OLD, NEW])
def test_a_second_failure_petrifies(files, second, left):
    bout = against("Cockatrice", files).run("attack Hero --roll 19 --damage 1", "answer Hero 1")
    assert bout.conditions("Hero") == ["restrained"]
    assert bout.run("next", "next", f"answer Hero {second}").conditions("Hero") == left


@pytest.mark.parametrize(("roll", "laid"), [(9, ["poisoned"]), (8, ["poisoned", "unconscious"])])
def test_a_save_that_fails_by_5_brings_sleep_that_damage_ends(roll, laid):
    bout = against("Drow").run("attack Hero --weapon hand --roll 19 --damage 1", f"answer Hero {roll}")
    assert [name for name in bout.conditions("Hero") if name != "prone"] == laid
    assert "unconscious" not in bout.run("damage Hero 1").conditions("Hero")


@pytest.mark.parametrize(("hit_points", "left", "is_dead"), [(100, None, True), (101, 83, False)])
def test_a_slaying_bow_kills_the_weak_and_hurts_the_rest(hit_points, left, is_dead):
    bout = against("Solar", NEW, hit_points=hit_points).run("attack Hero --weapon slaying --roll 1")
    if not is_dead:
        assert bout.run("answer It " + ",".join("1" * 12))["Hero"].hit_points == left
    assert ("dead" in bout.conditions("Hero")) == is_dead


@pytest.mark.parametrize(
    ("name", "quiet", "moment", "words"),
    [
        ("Clay Golem", ["next", "next"], ["damage It 80 fire", "next", "next"], "goes berserk"),
        ("Ghost", [], ["next"], "inside an object"),
        ("Rust Monster", ["next"], ["attack It --roll 19 --damage 1"], "corrodes"),
        ("Ochre Jelly", ["damage It 1 fire"], ["damage It 1 slashing"], "splits"),
        ("Water Elemental", ["damage It 9 thunder"], ["damage It 9 cold"], "partially freezes"),
        ("Vampire, Vampire Form", ["damage It 1 fire"], ["damage It 999 fire"], "cloud of mist"),
        ("Djinni", ["damage It 1 fire"], ["damage It 999 fire"], "warm breeze"),
    ],
)
def test_a_trait_that_stays_as_text_is_shown_to_the_dm_at_its_moment(name, quiet, moment, words):
    bout = against(name).run(*quiet)
    assert shown(bout, words) == 0
    assert shown(bout.run(*moment), words) >= 1


def test_a_priest_spends_a_slot_on_radiant_blows():
    bout = against("Priest").run("do divine_eminence --slot 2", "attack Hero --roll 15 --damage 1,2,2,2,2")
    assert (bout["Hero"].hit_points, bout["It"].pools["slot_2"]) == (91, 2)
