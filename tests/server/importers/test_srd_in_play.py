"""Every creature of both SRDs uses all that it has, and the manual counts their traits."""

import re
from collections import Counter

import pytest

from domain.engine.building import built
from domain.model.activities import every_node
from domain.model.formulas import as_used
from domain.names import fold, typeable
from domain.refusal import Refusal
from server import rules
from server.formats.importers.prose import usage
from tests.server.importers.test_srd import NEW, OLD, srd
from tests.support.fights import Bout
from tests.support.importing import ROOT, said
from tests.support.public_data import needs_public_data

pytestmark = needs_public_data
in_each_srd = pytest.mark.parametrize("files", [OLD, NEW], ids=["5.1", "5.2.1"])

PIN = {"name": "Pin", "to_hit": 0, "damage": "1", "damage_type": "force"}
DUMMY = {
    "name": "Dummy",
    "side": "allies",
    "initiative": 1,
    "armor_class": 1,
    "hit_points": 9999,
    "size": "Small",
}
FOE = DUMMY | {
    "attacks": [PIN, PIN | {"name": "Dart", "range": 30}],
    "spells": [{"name": "Magic Missile", "at_will": True}],
}
_CUES = {
    "is-hit": "attack It --as Dummy --weapon pin --total {armor}",
    "would-be-damaged": "attack It --as Dummy --weapon dart --total 99",
    "other-casts": "cast magic_missile It --as Dummy",
}


def settled(bout):
    """Everyone is near, and nobody reacts."""
    for _ in range(20):
        if not bout.prompts:
            return bout
        who, kind = bout.prompts[0]
        bout.run(f"answer {who} {'Dummy' if kind == 'near' else 'none'}")
    raise AssertionError(bout.prompts)


def lines_for(entry, creature):
    name = typeable(entry.name)
    before = ["condition Dummy grappled"] * (not entry.on and "target has grappled from me" in entry.requires)
    before += ["next"] * ("legendary" in entry.fields)
    if entry.is_attack_entry:
        return [*before, f"attack Dummy --as It --weapon {name}"]
    if entry.on == "hit":
        weapon = next((test[5:] for test in entry.requires if test.startswith("with ")), "")
        chosen = next(a for a in creature.attacks if a.to_hit is not None and fold(a.name).startswith(weapon))
        return [f"attack Dummy --weapon {typeable(chosen.name)} --total 30", f"do {name}"]
    if entry.on:
        return [
            "next",
            _CUES[entry.on.partition(",")[0]].format(armor=creature.armor_class),
            f"answer It {name}",
        ]
    target = "Dummy" * (as_used(entry, creature).affects != "self")
    before += ["condition Dummy dead"] * ("target dead" in entry.requires)
    return [*before, f"{'do' if entry.feature else 'cast'} {name} {target} --as It"]


def fight_with(imported):
    is_ambusher = "Surprise Attack" in str(imported.document.get("features"))
    it = imported.document | {"name": "It", "initiative": 20}
    return settled(Bout(it, FOE | {"surprised": is_ambusher}, dice="auto"))


def use(bout, entry):
    *cues, last = lines_for(entry, bout["It"].creature)
    for line in cues:
        bout.run(line)
        if not entry.on or line == "next":
            settled(bout)
    # The first die is the attack's, which hits, or the save's, which fails.
    bout.chance.faces = [15] if entry.to_hit is not None else [1]
    settled(bout.run(last))
    if entry.is_attack_entry and entry.damage not in ("", "0") and "-" not in entry.damage:
        assert bout["Dummy"].hit_points < 9999
    if entry.is_attack_entry and entry.to_hit is None and entry.save and entry.save.condition:
        assert entry.save.condition in bout.conditions("Dummy")


@in_each_srd
def test_every_creature_uses_each_of_its_entries_and_lives_through_its_moments(files):
    faults = []
    for imported in srd(files).values():
        bout = fight_with(imported)
        creature, start = bout["It"].creature, bout.fight
        usable = [entry for entry in creature.repertoire if entry.nodes or entry.options or not entry.feature]
        for entry in (*creature.attacks, *usable):
            try:
                use(bout, entry)
            except (Refusal, AssertionError) as error:
                faults.append(f"{imported.name}: {entry.name}: {error}")
            while bout.fight != start:
                bout.run("undo")
        if any(entry.triggers for entry in creature.repertoire):
            for line in (
                "next",
                "attack It --as Dummy --total 99 --force",
                "damage It 1 fire",
                "next",
                "damage It 999 force",
            ):
                settled(bout.run(line))
            assert bout.log()
    assert faults == []


@in_each_srd
def test_every_spell_that_a_creature_lists_is_one_of_the_srds(files):
    casters = [
        one
        for one in srd(files).values()
        if re.search(r"[Ss]pell-? ?casting", str(one.document.get("texts")))
    ]
    casters = [one for one in casters if one.name != "Shield Guardian"]
    assert len(casters) == (36 if files is OLD else 65)
    assert all(one.document["spells"] and "outside the SRD" not in said(one) for one in casters)
    assert {one.document.get("edition") for one in casters} == {"2014" if files is OLD else "2024"}


def how_it_plays(creature, passage):
    name = usage.read(passage.name).name.replace(" (1/Turn)", "")
    features = [entry for entry in creature.repertoire if entry.feature and entry.name == name]
    acts = (node for entry in features for trigger in entry.triggers for node in every_node(trigger.nodes))
    is_a_field = (
        re.search(r"Resistance$|Resistance \(|Spellcasting|Coven Magic", passage.name) and "Fire" not in name
    )
    is_listed = re.search(r"included in|attacks are magical", passage.text)
    if is_a_field or is_listed or any(entry.nodes or entry.bonuses for entry in features):
        return "played"
    return "played" if any(node.kind != "remark" for node in acts) else "shown" if features else "text"


@in_each_srd
def test_the_manual_counts_the_traits_that_are_played_shown_or_only_text(files):
    creatures = [built(one.arrival.creature, rules.DEFAULT) for one in srd(files).values()]
    counts = Counter(
        how_it_plays(c, one) for c in creatures for one in c.texts if one.section == "trait" and one.name
    )
    casters = sum(bool(creature.spells) for creature in creatures)
    row = (
        f"| {'5.1' if files is OLD else '5.2.1'} | {casters} | {counts['played']} | {counts['shown']} "
        f"| {counts['text']} |"
    )
    assert row in (ROOT / "docs/importing.md").read_text("utf-8")
