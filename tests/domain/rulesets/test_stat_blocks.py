"""The armouries and demos, and what each system refuses to read."""

from importlib.resources import files

import pytest

from domain.engine import statblocks
from domain.engine.settings import setting_fields
from domain.model.activities import activity_of
from domain.refusal import Refusal
from domain.rulesets import RULESETS
from server.formats.files.encounters import read_encounter
from tests.support.fights import Bout

RULES = {rules.name: rules for rules in RULESETS}
ARMOURY = [(rules.name, entry["name"]) for rules in RULESETS for entry in rules.armory]
DEMOS = [file for file in files("server.library.demos").iterdir() if file.name.endswith(".yaml")]
AVA = {"name": "Ava", "side": "players", "initiative": 9, "hit_points": 9}
POST = {"name": "Post", "initiative": 1, "armor_class": 5, "hit_points": 500}


def reads_back(creature, rules):
    return statblocks.read_arrival(statblocks.written(creature), rules).creature == creature


@pytest.mark.parametrize(("ruleset", "name"), ARMOURY)
def test_every_weapon_of_an_armoury_is_equipped_attacks_and_reloads(ruleset, name):
    bout = Bout(AVA, POST, ruleset=ruleset, dice="auto").run(f'equip Ava "{name}"', f'wield "{name}"')
    weapon = bout["Ava"].creature.weapon(name)
    bout.run(f"attack post --total {1 if activity_of(weapon).calls_saves else 30}")
    assert (bout["Post"].hit_points < 500 or bout["Post"].has("restrained"), bout.prompts) == (True, [])
    if weapon.capacity:
        assert bout["Ava"].loaded[name] == weapon.capacity - 1
        assert bout.run("end", "reload --as Ava")["Ava"].loaded[name] == weapon.capacity
    assert reads_back(bout["Ava"].creature, RULES[ruleset])


@pytest.mark.parametrize("demo", DEMOS, ids=lambda demo: demo.name)
def test_every_creature_of_a_demo_is_written_as_it_reads(demo):
    encounter = read_encounter(demo.read_bytes())
    creatures = [arrival.creature for arrival in encounter.combatants]
    assert [creature.name for creature in creatures if not reads_back(creature, encounter.rules)] == []


def refused(ruleset, creature=None, attack=None):
    document = POST | {"attacks": [{"name": "Stick", "damage": "1d4"} | (attack or {})]} | (creature or {})
    with pytest.raises(Refusal) as caught:
        statblocks.read_arrival(document, RULES[ruleset])
    return caught.value.message


@pytest.mark.parametrize(
    ("ruleset", "creature", "attack", "meant"),
    [
        ("destiny", {"sheilds": 3}, {}, "shields"),
        ("destiny", {"shield": 3}, {}, "shields"),
        ("destiny", {"features": ["heavy-weapon-expert"]}, {}, "heavy-weapons-expert"),
        ("destiny", {}, {"properties": ["automatic"]}, "automatic-fire"),
        ("destiny", {}, {"properties": ["crit-range"]}, "crit-range N"),
        ("destiny", {}, {"range_band": "medum"}, "medium"),
        ("dual-ac", {"shields": 2}, {}, "shield"),
        ("dual-ac", {}, {"properties": ["defence 2"]}, "defense N"),
        ("delvers", {"armour": {}}, {}, "armor"),
        ("delvers", {"armor": {"reducton": 2}}, {}, "reduction"),
        ("delvers", {}, {"properties": ["armour-penetration 2"]}, "armor-penetration N"),
        ("openhero", {"block": 2}, {}, "blocks"),
        ("openhero", {}, {"payloads": "1d4"}, "payload"),
    ],
)
def test_a_near_miss_is_refused_with_the_right_name(ruleset, creature, attack, meant):
    assert f'Did you mean "{meant}"?' in refused(ruleset, creature, attack)


@pytest.mark.parametrize("ruleset", RULES)
def test_every_word_of_another_system_is_refused(ruleset):
    own = RULES[ruleset]
    for other in RULESETS:
        for name in {f.name for f in other.creature_fields} - {f.name for f in own.creature_fields}:
            assert "There is no field" in refused(ruleset, {name: 1})
        for name in {f.name for f in other.attack_fields} - {f.name for f in own.attack_fields}:
            assert "There is no field" in refused(ruleset, attack={name: 1})
        for word in set(other.properties) - set(own.properties):
            assert "There is no property" in refused(
                ruleset, attack={"properties": [word.replace(" N", " 1")]}
            )
        for word in set(other.features) - set(own.features):
            assert "There is no feature" in refused(ruleset, {"features": [word.replace(" N", " 1")]})


@pytest.mark.parametrize(
    ("ruleset", "creature", "attack", "words"),
    [
        ("dual-ac", {"armor_class": None, "shield": 2}, {}, "armor_class"),
        ("delvers", {}, {"properties": ["masterwork 6"]}, "1 to 5"),
        ("delvers", {}, {"properties": ["masterwork 0"]}, "1 to 5"),
        ("delvers", {}, {"properties": ["armor-penetration -6"]}, '"armor-penetration 6"'),
        ("delvers", {}, {"range": "30/60"}, "one number"),
        ("delvers", {}, {"load_rounds": 3}, "capacity"),
        ("delvers", {}, {"properties": ["alchemical"], "capacity": 1}, "ammo"),
        ("openhero", {}, {"damage": None, "payload": "1d4"}, "damage"),
    ],
)
def test_a_field_that_could_not_work_is_refused(ruleset, creature, attack, words):
    assert words in refused(ruleset, creature, attack)


@pytest.mark.parametrize("ruleset", RULES)
def test_a_flag_that_would_do_nothing_is_refused(ruleset):
    attacks = [{"name": "Stick", "damage": "1d4"}, {"name": "Blast", "damage": "1d4", "area": True}]
    bout = Bout(AVA | {"attacks": attacks, "supplies": {"pebble": 3}}, POST, ruleset=ruleset)
    flags = ["--ammo pebble", "--offhand --opportunity", "--weapon blast --adv", "--weapon blast --bonus 2"]
    flags += ["--offhand", "--legendary"] if ruleset in ("delvers", "openhero") else []
    flags += [] if ruleset == "delvers" else ["--approach", "--charge"]
    assert {flag: bout.refusal(f"attack post {flag}").code for flag in flags} == dict.fromkeys(
        flags, "invalid"
    )


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_every_default_is_a_value_of_its_own_setting(rules):
    assert [f.name for f in setting_fields(rules) if f.kind.read(f.default) != f.default] == []


def test_only_a_posture_or_a_hold_ends_with_the_fight():
    fleeting = {rules.name: set(filter(rules.is_fleeting, rules.conditions)) for rules in RULESETS}
    common = {"surprised", "readied"}
    fifth = common | {"prone", "grappled", "dodging"}
    assert fleeting == {
        "5e": fifth,
        "dual-ac": fifth,
        "destiny": fifth | {"aiming"},
        "delvers": common | {"engaged", "grabbed", "climbed"},
        "openhero": common,
    }
