"""The creatures and the ready-made characters that every library starts with."""

import json
import subprocess
import sys

import pytest

from domain import names
from domain.engine import statblocks
from domain.refusal import Refusal
from projections.views.stat_blocks import subtitle
from server import rules
from server.application.game import Game
from server.application.scripts import run_script
from server.formats.files.encounters import read_encounter
from server.library import summoning
from server.library.shipped import shipped
from tests.support.fights import Bout, Loaded
from tests.support.library import Library
from tests.support.party import members

SYSTEMS = {system.name: system for system in rules.ALL}
OTHERS = [name for name in SYSTEMS if name != "5e"]
POST = {"name": "Post", "initiative": 1, "armor_class": 1, "hit_points": 999}
# What must have happened, for an entry that is not usable as a turn starts.
FIRST = {
    "Patient Shot": ["do aim", "attack post --roll 15"],
    "Find the Gap": ["condition post climbed", "attack post --roll 15"],
}


def repertoire(entry):
    """As a fight has it, with what its class and the SRD's names stand for."""
    (one,) = Bout(statblocks.written(entry.creature), ruleset=entry.ruleset, start=False).fight.present()
    return one.creature.repertoire


def listed(entry):
    written = statblocks.written(entry.creature)
    return [*written.get("spells", ()), *written.get("features", ())]


def entries(system, *, characters):
    own = (entry for entry in shipped().kept() if entry.ruleset == system)
    return [entry for entry in own if (entry.creature.side == "players") == characters]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_has_a_dozen_creatures_from_weak_to_boss_and_four_characters(system):
    bout = Bout(*(statblocks.written(e.creature) for e in entries(system, characters=False)), ruleset=system)
    health = sorted(one.hit_points for one in bout.fight.present())
    assert len(health) >= 12
    assert health[-1] >= 10 * health[0]
    characters = [entry.creature for entry in entries(system, characters=True)]
    assert len({subtitle(one) for one in characters if one.notes and one.hit_points}) == len(characters) >= 4


@pytest.mark.parametrize("system", OTHERS)
def test_a_systems_creatures_use_all_that_is_particular_to_it(system):
    own, usual = SYSTEMS[system], SYSTEMS["5e"]
    creatures = [entry.creature for entry in entries(system, characters=False)]
    weapons = [weapon for one in creatures for weapon in one.attacks]
    used = {name for one in (*creatures, *weapons) for name in one.fields}
    used |= {word.split()[0] for one in creatures for word in one.features}
    used |= {word.split()[0] for one in weapons for word in one.properties}

    def words(of):
        fields = {field.name for field in (*of.creature_fields, *of.attack_fields)}
        return fields | {word.split()[0] for word in (*of.properties, *of.features)}

    assert words(own) - words(usual)
    assert words(own) - words(usual) - used == set()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_creature_and_character_imports_with_no_warning(library, system):
    own = [*entries(system, characters=False), *entries(system, characters=True)]
    report = library.upload([statblocks.written(e.creature) | {"ruleset": system} for e in own])
    assert [one["warnings"] for one in report["creatures"]] == [[]] * len(own)


@pytest.mark.parametrize("system", OTHERS)
def test_no_trait_is_only_text(system):
    for entry in entries(system, characters=False):
        assert not entry.creature.texts
        for one in repertoire(entry):
            assert one.nodes or one.bonuses or one.triggers, (entry.id, one.name)


@pytest.mark.parametrize("entry", [e for e in shipped().kept() if listed(e)], ids=lambda e: e.id)
def test_every_spell_and_feature_of_its_own_can_be_used(entry):
    written = statblocks.written(entry.creature) | {"initiative": 20}
    to_summon = summoning.creatures(shipped(), SYSTEMS[entry.ruleset], "", for_dm=True)
    for one in repertoire(entry):
        if not one.nodes or one.name not in str(listed(entry)) or (one.on and one.name not in FIRST):
            continue
        bout = Bout(written, POST, ruleset=entry.ruleset, dice="auto").run(*FIRST.get(one.name, ()))
        before = len(bout.log())
        target = "" if one.affects == "self" or one.on else "post"
        verb = "do" if one.feature else "cast"
        bout.send(f"{verb} {names.typeable(one.name)} {target}", library=to_summon)
        assert one.name in " ".join(bout.log()[before:])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_script_adds_each_by_name(system):
    own = [e.creature.name for e in shipped().kept() if e.ruleset == system]
    document = {"ruleset": system, "script": [*(f"add {name}" for name in own), "start"]}
    encounter = read_encounter(json.dumps(document).encode())
    game = Game(encounter.rules, Loaded())
    assert [one for _, one in run_script(game, encounter) if isinstance(one, Refusal)] == []
    assert sorted(one.name for one in game.fight.present()) == sorted(own)


def test_a_ready_made_character_is_found_by_its_calling_and_joins_the_party(server):
    table = server.table({"ruleset": "destiny"})
    assert Library(table).names("sniper", ruleset="destiny", kind="character") == ["Rook Tamsin"]
    table.run("add rook tamsin")
    assert list(members(table)) == ["Rook Tamsin"]


def test_the_server_starts_without_reading_them():
    code = "import server.cli, server.api.app, server.library.shipped as s; "
    code += "print(s.shipped.cache_info().misses)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"
