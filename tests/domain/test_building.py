"""A creature gets its spells and features as it joins a fight."""

import pytest

from domain.engine import entry_fields, statblocks
from domain.engine.building import built
from domain.engine.derived import unbuilt
from domain.model.formulas import as_used
from domain.refusal import Refusal
from server import rules
from tests.support.fights import Bout

FIFTH = rules.chosen("5e")
ILSA = {"name": "Ilsa", "side": "players", "hit_points": 44, "abilities": {"intelligence": 18}}
FIGHTER = {"classes": {"fighter": 4}, "level": 4, "features": ["second wind"]}


def read(**fields):
    return statblocks.read_arrival(ILSA | fields, FIFTH).creature


def entry(creature, name):
    return next(found for found in creature.repertoire if found.name == name)


def test_a_spell_is_copied_in_with_its_casters_dc():
    (save,) = entry(built(read(spells=["fireball"]), FIFTH), "Fireball").nodes
    assert (save.dc, save.then[0].dice) == (14, "8d6")


def test_a_higher_slot_adds_dice():
    creature = built(read(spells=["Fireball"], spell_dc=17), FIFTH)
    (save,) = as_used(entry(creature, "Fireball"), creature, slot=5).nodes
    assert (save.dc, save.then[0].dice) == (17, "10d6")


def test_slots_and_uses_are_pools():
    bout = Bout(ILSA | {"spell_slots": [4, 0, 2], "spells": [{"name": "Fireball", "uses": 1}]})
    pools = next(iter(bout.fight.combatants.values())).pools
    assert {name: left for name, left in pools.items() if left} == {"slot_1": 4, "slot_3": 2, "fireball": 1}


def test_a_feature_follows_the_creatures_edition_or_else_the_fights():
    cases = [(read(**FIGHTER), ""), (read(**FIGHTER), "2024"), (read(**FIGHTER, edition=2014), "2024")]
    uses = [built(one, FIFTH, edition).counters["second_wind"].maximum for one, edition in cases]
    assert uses == [1, 3, 1]


def test_a_built_creature_is_written_as_it_was_read():
    own = {"name": "Ice Knife", "level": 1, "range": 60, "damage": "1d10", "again": {"range": 30}}
    trait = {"name": "Mending", "triggers": {"on": "turn-start", "nodes": {"kind": "heal", "dice": 5}}}
    creature = read(spell_slots=[2], spells=["Fireball", own], features=["magic-resistance", trait])
    assert unbuilt(built(creature, FIFTH)) == creature
    assert statblocks.read_arrival(statblocks.written(built(creature, FIFTH)), FIFTH).creature == creature


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"spells": ["Firebal"]}, 'Did you mean "Fireball"?'),
        ({"features": ["Second Wnd"]}, 'Did you mean "Second Wind"?'),
        ({"features": [{"name": "Zap", "nodes": {"kind": "heal", "dice": "@prf"}}]}, 'Did you mean "prof"?'),
    ],
)
def test_a_wrong_name_gets_the_nearest_right_one(fields, saying):
    with pytest.raises(Refusal) as caught:
        read(**fields)
    assert saying in caught.value.message


@pytest.mark.parametrize("edition", FIFTH.catalog.editions)
@pytest.mark.parametrize("part", ["spells", "features", "standard"])
def test_every_definition_in_the_catalog_reads_as_a_users_entry_would(part, edition):
    faults = {}
    for document in FIFTH.catalog.listed(part, edition):
        try:
            entry_fields.read_definition(document, FIFTH)
        except Refusal as refusal:
            faults[document["name"]] = refusal.path, refusal.message
    assert faults == {}


@pytest.mark.parametrize(
    ("listed", "edition", "known_as"),
    [
        ("Tasha's Hideous Laughter", "2014", "Hideous Laughter"),
        ("bigbys hand", "2024", "Arcane Hand"),
        ("Feeblemind", "2024", "Befuddlement"),
        ("Befuddlement", "2014", "Feeblemind"),
        ("Befuddlement", "2024", "Befuddlement"),
    ],
)
def test_a_renamed_spell_is_listed_and_cast_by_either_name(listed, edition, known_as):
    ilsa = ILSA | {"initiative": 20, "spells": [listed], "spell_slots": [1] * 9}
    bout = Bout(ilsa, {"name": "Rat", "initiative": 1, "hit_points": 9}, edition=edition)
    assert [one.name for one in bout["Ilsa"].creature.repertoire] == [known_as]
    bout.run(f'cast "{listed}" Rat')
    assert sum(left for pool, left in bout["Ilsa"].pools.items() if pool.startswith("slot")) == 8
