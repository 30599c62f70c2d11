"""Both SRDs, against figures that do not come from the reader: structured fields, averages, the book."""

import json
import re
from functools import cache

from domain.dice import expressions
from domain.model.activities import activity_of, every_node
from server.formats.importers.formats import read_creatures
from tests.support.importing import attacks, holds, said
from tests.support.public_data import PUBLIC, needs_public_data

pytestmark = needs_public_data

OLD, NEW, BOOK = ("5e-SRD-Monsters.json",), ("monsters-A-Z.md", "animals.md"), "SRD5.1-CCBY4.0License-TT.txt"


def source(file):
    return (PUBLIC / "srd" / file).read_text(encoding="utf-8")


@cache
def srd(files):
    return {creature.name: creature for file in files for creature in read_creatures(source(file)).creatures}


def test_every_creature_loads():
    assert [sum(bool(creature.document) for creature in srd(files).values()) for files in (OLD, NEW)] == [
        334,
        330,
    ]


def summed(terms):
    found = {}
    for term in terms:
        found.setdefault(term.type, []).append(term)
    return {kind: expressions.written(some) for kind, some in found.items()}


def rolled(attack):
    return summed(
        expressions.with_type(expressions.parse(attack.get("damage", "0")), attack.get("damage_type", ""))
    )


def test_the_2014_attacks_agree_with_the_files_structured_fields():
    count, differing = 0, []
    for monster in json.loads(source(OLD[0])):
        for action in monster.get("actions", ()):
            if "attack_bonus" not in action or "to hit" not in action["desc"]:
                continue
            count += 1
            attack = attacks(srd(OLD)[monster["name"]].document)[action["name"]]
            parts = [
                part["from"]["options"][0] if "from" in part else part for part in action.get("damage", ())
            ]
            terms = [
                term
                for part in parts
                if "dc" not in part
                for term in expressions.with_type(
                    expressions.parse(part["damage_dice"]), part["damage_type"]["index"]
                )
            ]
            if (attack["to_hit"], rolled(attack)) != (action["attack_bonus"], summed(terms) or {"": "0"}):
                differing.append(f"{monster['name']}: {action['name']}")
    # The fields are wrong in both: they add the aboleth's disease, and lack the pit fiend's fire.
    assert (count, differing) == (533, ["Aboleth: Tentacle", "Pit Fiend: Mace"])


def first_save(creature, name):
    (entry,) = (entry for entry in (*creature.attacks, *creature.own_features) if entry.name == name)
    nodes = [*every_node(activity_of(entry).nodes)]
    nodes += [node for effect in nodes for trigger in effect.triggers for node in trigger.nodes]
    return next(node for node in nodes if node.kind == "save")


def test_the_2014_save_actions_agree_with_the_files_structured_fields():
    count, differing = 0, []
    for monster in json.loads(source(OLD[0])):
        for action in monster.get("actions", ()):
            if "dc" not in action or "attack_bonus" in action:
                continue
            count += 1
            given = action["dc"]
            save = first_save(srd(OLD)[monster["name"]].arrival.creature, action["name"])
            halves = save.half and any(node.kind == "damage" for node in save.then)
            if (save.ability[:3], save.dc, halves) != (
                given["dc_type"]["index"],
                given["dc_value"],
                given["success_type"] == "half",
            ):
                differing.append(f"{monster['name']}: {action['name']}")
    # The fields of these four lack the half damage that their text gives.
    assert (count, differing) == (
        80,
        [
            "Adult Red Dragon: Fire Breath",
            "Ancient White Dragon: Cold Breath",
            "Green Dragon Wyrmling: Poison Breath",
            "Winter Wolf: Cold Breath",
        ],
    )


def test_the_2024_attacks_agree_with_the_printed_bonuses_and_averages():
    count, differing = 0, []
    for block in re.split(r"\n#{2,3} (?!Traits|(?:\w+ )?Actions|Reactions)", "\n".join(map(source, NEW))):
        creature = block.partition("\n")[0]
        for name, bonus, hit in re.findall(
            r"\*\*_(.+?)\._\*\* .*?Attack Roll:_ \+(\d+).*?_Hit:_ (.*)", block
        ):
            count += 1
            found = attacks(srd(NEW)[creature].document)
            attack = found.get(name) or found[name.partition(" (")[0]]
            # Only what is said with no "or" and no "if" is always dealt.
            always = re.sub(r"(?:, |—)(?:or|plus) [^—.]* if [^—.]*", "", hit).partition(". ")[0]
            printed = re.findall(r"(\d+) (?:\([^)]*\) )?(?:([A-Z]\w+) )?damage", always)
            terms = expressions.parse(attack.get("damage", "0"))
            averages = sum(
                expressions.average(expressions.parse(part))
                for part in attack.get("damage", "0").split(" + ")
            )
            kinds = {term.type or attack.get("damage_type") for term in terms} - {None}
            expected = (
                int(bonus),
                sum(int(n) for n, _ in printed),
                {kind.lower() for _, kind in printed if kind},
            )
            if (attack["to_hit"], averages, kinds) != expected:
                differing.append(f"{creature}: {name}")
    assert (count, differing) == (423, [])


def test_the_book_as_pasted_from_its_pdf_agrees_with_the_json_but_for_the_jsons_errors():
    text = source(BOOK)
    pasted = read_creatures(text[text.index("\nAboleth\nLarge") :]).creatures
    pairs = [(c.document, srd(OLD)[c.name].document) for c in pasted if c.name in srd(OLD)]

    def numbers(document):
        keys = (
            "armor_class",
            "hit_points",
            "abilities",
            "saves",
            "challenge",
            "attacks_per_action",
            "legendary_actions",
        )
        blows = [a for a in document.get("attacks", ()) if "to_hit" in a and a["name"] != "Bite 2"]
        parts = ("to_hit", "damage", "damage_type", "reach", "range", "save", "two_handed_damage", "takes")
        return [document.get(key) for key in keys], sorted(
            str([b.get(part) for part in parts]) for b in blows
        )

    assert len(pairs) > 300
    assert [ours["name"] for ours, theirs in pairs if numbers(ours) != numbers(theirs)] == [
        "Basilisk",
        "Kraken",
        "Gynosphinx",
        "Cult Fanatic",
    ]


def test_the_2014_file_has_what_it_is_known_to_have():
    found = [creature.document for creature in srd(OLD).values()]
    own = [a for d in found for a in d.get("attacks", ()) if "legendary" not in a]
    assert sum("legendary_actions" in d for d in found) == 32
    assert sum("two_handed_damage" in a for a in own) == 16
    # The kraken's bite names a save too, but that one is the kraken's own.
    assert sum("to_hit" in a and ("save" in a or "'kind': 'save'" in str(a.get("nodes"))) for a in own) == 71
    features = [feature for d in found for feature in d.get("features", ()) if isinstance(feature, dict)]
    assert sum("recharge" in a for a in (*own, *features)) == 65
    breaths = [a for a in own if "Breath" in a["name"] and "damage" in a]
    assert all(a["save"]["half"] for a in breaths)
    assert [srd(OLD)[name].document["armor_class"] for name in ("Azer", "Mage", "Ankheg")] == [17, 12, 14]


def test_misprints_and_garbled_tables_are_warned_of():
    assert all("misprint" in said(srd(OLD)[name]) for name in ("Kraken", "Cult Fanatic"))
    garbled = [name for name, creature in srd(NEW).items() if "garbled" in said(creature)]
    assert sorted(garbled) == ["Ancient Red Dragon", "Remorhaz", "Will-o'-Wisp"]
    assert "strength" not in srd(NEW)["Will-o'-Wisp"].document["abilities"]
    holds(srd(NEW)["Ancient Red Dragon"].document, saves={"dexterity": 7, "wisdom": 9})
