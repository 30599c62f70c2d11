"""The armouries against their sources, and the creatures that ship with them."""

import re
from importlib.resources import files

import pytest

from domain.engine.entry_fields import read_weapon
from domain.model.activities import activity_of
from domain.model.creatures import rating
from domain.rulesets import delvers, fifth
from server.formats.files.encounters import read_encounter
from server.library.shipped import shipped
from tests.support.fights import Bout
from tests.support.public_data import PUBLIC, needs_public_data

_ROW = re.compile(r"^(\S.*?) {2,}\d+ [csg]p +(\d\S*) (\w+) +(?:\S+ lb\.|-) +(.*?) *$", re.MULTILINE)
NAMES = [entry["name"] for entry in fifth.RULES.armory]


def srd_weapon(name):
    """The row of the SRD's table, which has "Crossbow, light" for a light crossbow."""
    text = (PUBLIC / "srd" / "SRD5.1-CCBY4.0License-TT.txt").read_text("utf-8")
    rows = {" ".join(reversed(row[0].lower().split(", "))): row[1:] for row in _ROW.findall(text)}
    damage, kind, words = rows[name.lower()]
    words = " ".join(words.lower().replace(" -- ", "-").split())
    properties = set(re.findall(r"[a-z][a-z-]+", re.sub(r"\(.*?\)", "", words)))
    bands, two_hands = re.search(r"range (\d+)/(\d+)", words), re.search(r"versatile \((.*?)\)", words)
    return (
        damage,
        kind,
        properties,
        tuple(map(int, bands.groups())) if bands else (),
        two_hands and two_hands[1],
    )


@needs_public_data
@pytest.mark.parametrize("name", [name for name in NAMES if not re.search("Net|Musket|Pistol|2024", name)])
def test_a_weapon_of_the_5e_armoury_is_as_the_srd_lists_it(name):
    weapon = read_weapon(name, fifth.RULES)
    properties = set(weapon.properties) - {"ranged"}
    ours = weapon.damage, weapon.damage_type, properties, weapon.range, weapon.fields.get("two_handed_damage")
    assert ours == srd_weapon(name)
    assert weapon.shoots == (bool(weapon.ammo) or name == "Dart")
    assert bool(weapon.ammo) == ("ammunition" in properties)
    assert (weapon.reach == 10, weapon.capacity) == ("reach" in properties, None)


@needs_public_data
def test_the_armoury_has_each_weapon_of_the_revised_srd_with_its_dice_and_its_mastery():
    text = (PUBLIC / "srd" / "equipment.md").read_text("utf-8").partition("Simple Melee Weapons</em>")[2]
    rows = [re.findall(r"<td>(.*?)</td>", row) for row in text.partition("</table>")[0].split("<tr>")]
    theirs = {row[0]: (row[1].lower(), row[3].lower()) for row in rows if row}
    weapons = {
        name: read_weapon(f"{name} (2024)" if f"{name} (2024)" in NAMES else name, fifth.RULES)
        for name in theirs
    }
    assert len(theirs) == 38
    assert {
        name: (f"{w.damage} {w.damage_type}", w.fields["mastery"]) for name, w in weapons.items()
    } == theirs


def test_the_light_crossbow_fires_once_an_action_and_needs_no_reload():
    archer = {"name": "Ava", "side": "players", "initiative": 9, "attacks_per_action": 2}
    archer |= {"supplies": {"bolts": 5}, "attacks": ["Light Crossbow"]}
    bout = Bout(archer, {"name": "Post", "initiative": 1, "hit_points": 9}).run("attack post --roll 1")
    assert bout["Ava"].attacks_left == 0
    assert bout.run("next", "next", "attack post --roll 1")["Ava"].supplies == {"bolts": 3}


def test_the_special_weapons_of_delvers_have_their_published_numbers():
    cannon, dragon = (read_weapon(name, delvers.RULES) for name in ("Hand Cannon", "Flaskdragon"))
    assert (cannon.damage, rating(cannon.properties, "armor-penetration"), cannon.capacity) == ("3d6", 6, 1)
    assert ("heavy" in dragon.properties, dragon.ammo, dragon.capacity) == (True, "fireflask", 1)
    assert (dragon.area.endswith("cone"), activity_of(dragon).calls_saves) == (True, True)


def test_every_creature_that_ships_lists_the_ammunition_of_its_weapons():
    demos = [
        read_encounter(f.read_bytes())
        for f in files("server.library.demos").iterdir()
        if f.name.endswith(".yaml")
    ]
    creatures = [arrival.creature for demo in demos for arrival in demo.combatants]
    creatures += [entry.creature for entry in shipped().by_id.values()]
    fired = [(one.name, w.ammo, one.supplies) for one in creatures for w in one.attacks if w.ammo]
    assert fired
    assert [(name, ammo) for name, ammo, supplies in fired if ammo not in supplies] == []
