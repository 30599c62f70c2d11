"""Spellcasting, in each wording and format, becomes spells and slots."""

import json
import re

import pytest

from tests.support.fights import Bout
from tests.support.importing import HEAD, attacks, holds, only, said, texts

HERO = {"name": "Hero", "side": "players", "initiative": 1, "armor_class": 10, "hit_points": 99}
INTRO = (
    "The newt is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, +5 "
    "to hit with spell attacks)."
)
LISTS = (
    "Cantrips (at will): light, sacred flame\n1st level (4 slots): bless, cure wounds\n"
    "3rd level (2 slots): fireball"
)
NUMBERS = {
    "spell_ability": "wisdom",
    "spell_dc": 13,
    "spell_attack": 5,
    "caster_level": 5,
    "spell_slots": [4, 0, 2],
}
SPELLS = ["Light", "Sacred Flame", "Bless", "Cure Wounds", "Fireball"]


def caster(text):
    return only(f"{HEAD}Challenge 1\n{text}")


def five_tools(**casting):
    block = {"name": "Spellcasting", "headerEntries": [INTRO]} | casting
    return json.dumps(
        {"monster": [{"name": "Newt", "ac": [12], "hp": {"average": 7}, "spellcasting": [block]}]}
    )


def tagged(*names):
    return [f"{{@spell {name}|phb}}" for name in names]


DATABASE = {
    "level": 5,
    "ability": {"index": "wis", "name": "WIS"},
    "dc": 13,
    "modifier": 5,
    "slots": {"1": 4, "3": 2},
    "spells": [{"name": name, "level": level} for name, level in zip(SPELLS, (0, 0, 1, 1, 3), strict=True)],
}
FLAT = {"name": "Newt", "armor_class": 12, "hit_points": 7, "strength": 10}
FORMS = {
    "text": f"{HEAD}Spellcasting. {INTRO} It has these spells prepared:\n{LISTS}",
    "one line": f"{HEAD}Spellcasting. {INTRO} {LISTS.replace(chr(10), ' ')}",
    "wrapped": f"{HEAD}Spellcasting. The newt is a 5th-\nlevel spellcaster. Its spell-\n"
    "casting ability is Wisdom (spell save\n"
    "DC 13, +5 to hit with spell attacks):\n• Cantrips (at will): light, sacred\nflame\n"
    "• 1st level (4 slots): bless*, cure\n"
    "wounds\n• 3rd level (2 slots): fire-\nball*\n* The newt casts these before a fight.",
    "markdown": "> ## Newt\n> *Tiny beast*\n> - **Armor Class** 12\n> - **Hit Points** 7\n>\n"
    f"> ***Spellcasting.*** {INTRO}\n>\n"
    "> Cantrips (at will): *light, sacred flame*\n>\n> **1st level (4 slots):** _bless_, _cure wounds_\n>\n"
    "> 3rd level (2 slots): *fireball*",
    "italics in JSON": json.dumps(
        FLAT
        | {
            "traits": [
                {
                    "name": "Spellcasting",
                    "desc": INTRO + "\n" + re.sub(r"(?<=[:,] )[a-z ]+", r"*\g<0>*", LISTS),
                }
            ]
        }
    ),
    "glued": f"{HEAD}Spellcasting.{INTRO}{LISTS.replace(chr(10), '')}",
    "5etools": five_tools(
        spells={
            "0": {"spells": tagged("light", "sacred flame")},
            "1": {"slots": 4, "spells": tagged("bless", "cure wounds")},
            "3": {"slots": 2, "spells": tagged("fireball")},
        }
    ),
    "5e-database's fields": json.dumps(
        FLAT | {"special_abilities": [{"name": "Spellcasting", "spellcasting": DATABASE}]}
    ),
    "Open5e": json.dumps(
        FLAT
        | {
            "slug": "newt",
            "special_abilities": [
                {"name": "Spellcasting", "desc": f"{INTRO}\n\n* " + LISTS.replace("\n", "\n* ")}
            ],
        }
    ),
    "Improved Initiative": json.dumps(
        {
            "Name": "Newt",
            "HP": {"Value": 7},
            "Traits": [{"Name": "Spellcasting", "Content": f"{INTRO}\n\n• " + LISTS.replace("\n", "\n• ")}],
        }
    ),
    "Obsidian": f'```statblock\nname: Newt\nac: 12\nhp: 7\nspells:\n  - "{INTRO}"\n  - '
    + LISTS.replace("\n", "\n  - ")
    + "\n```",
    "spreadsheet": f'Name,HP,AC,Spellcasting\nNewt,7,12,"{INTRO}\n{LISTS}"\n',
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_a_list_with_slots_is_read_from_every_format(content):
    holds(only(content).document, spells=SPELLS, **NUMBERS)


def test_innate_spells_have_uses_of_their_own():
    lists = "At will: detect magic, invisibility (self only)\n3/day each: blur, fly\n1/short rest: sleep"
    newt = caster(f"Innate Spellcasting. Its spellcasting ability is Charisma (spell save DC 12):\n{lists}")
    assert newt.document["spells"] == [
        {"name": "Detect Magic", "at_will": True},
        {"name": "Invisibility", "at_will": True, "affects": "self", "notes": "self only"},
        {"name": "Blur", "uses": "3"},
        {"name": "Fly", "uses": "3"},
        {"name": "Sleep", "uses": "1", "rest": "short"},
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"{HEAD}Spellcasting. {INTRO}\n1st\u20133rd level (2 3rd-level slots): hex, fireball",
        five_tools(
            headerEntries=["It regains its expended spell slots when it finishes a short or long rest."],
            spells={"3": {"lower": 1, "slots": 2, "spells": tagged("hex", "fireball")}},
        ),
    ],
)
def test_a_warlocks_slots_are_all_of_one_level(content):
    holds(only(content).document, spells=["Hex", "Fireball"], pact_slots=2, pact_level=3, spell_slots=None)


def test_two_traits_each_keep_their_ability_and_their_costs():
    innate = (
        "Innate Spellcasting. Its innate spellcasting ability is Charisma (spell save DC 10):\n"
        "1/day each: bless, sleep"
    )
    newt = caster(f"{innate}\nSpellcasting. {INTRO}\n{LISTS}")
    holds(newt.document, **NUMBERS)
    assert newt.document["spells"][5:] == [
        {"name": "Bless (Innate Spellcasting)", "spell": "Bless", "ability": "charisma", "uses": "1"},
        {"name": "Sleep", "ability": "charisma", "uses": "1"},
    ]


def test_a_spell_outside_the_srd_spends_its_cost_and_is_warned_of():
    newt = caster(
        f"Spellcasting. {INTRO}\nCantrips (at will): toll the bell\n"
        "2nd level (1 slot): Tasha's hideous laughter, newt's bane"
    )
    assert "Toll the bell, Newt's bane" in said(newt)
    assert newt.document["spells"][1] == "Hideous Laughter"
    bout = Bout(newt.document | {"initiative": 20}, HERO).run("cast toll Hero", "cast newts_bane Hero")
    assert bout["Newt"].pools["slot_2"] == 0


REVISED = """Actions
Spellcasting. The newt casts one of the following spells, using Intelligence as the
spellcasting ability (spell save DC 14):
At Will: Magic Missile (level 2 version), Mage Armor (included in AC)
2/Day Each: Fireball (level 4 version), Fly
Bonus Actions
Mend (Recharge 5-6). The newt casts Bless, Cure Wounds, or Sanctuary, using
the same spellcasting ability as Spellcasting.
Reactions
Protective Magic (1/Day). The newt casts Counterspell or Shield in response to the spell's trigger,
using the same spellcasting ability as Spellcasting.
Legendary Actions
Legendary Action Uses: 3.
Darts. The newt uses Spellcasting to cast Magic Missile. The newt can't take this
action again until the start of its next turn."""


def revised():
    return Bout(
        caster(REVISED).document | {"initiative": 20},
        HERO | {"attacks": [{"name": "Pin", "to_hit": 0, "damage": "1"}]},
    )


def test_actions_that_cast_stay_as_text_under_their_headings():
    newt = caster(REVISED)
    assert (attacks(newt.document), newt.warnings) == ({}, ())
    assert {"Mend (Recharge 5-6)", "Protective Magic (1/Day)", "Darts"} < texts(newt.document).keys()


def test_a_version_of_a_spell_is_cast_at_its_level_for_its_daily_uses():
    bout = revised().run(*["cast fireball Hero --damage 1,1,1,1,1,1,1,1,1", "answer Hero 13"] * 2)
    assert (bout["Hero"].hit_points, bout.refusal("cast fireball Hero").code) == (81, "no-supply")


def test_the_spells_of_one_action_share_its_recharge_or_its_uses():
    bout = revised()
    bout.run("cast cure_wounds --damage 1")
    assert bout.refusal("cast bless").code == "not-allowed"
    bout.run("next", "attack Newt --roll 13", "answer Newt shield")
    assert (bout.attacks[-1], bout["Newt"].pools["protective_magic"]) == ((13, "miss"), 0)


def test_a_legendary_casting_costs_a_legendary_action_and_returns_with_the_next_turn():
    cast = 'cast "Magic Missile (Darts)" Hero --as Newt --damage 1,1,1'
    bout = revised().run("next", cast)
    assert (bout["Hero"].hit_points, bout["Newt"].pools["legendary_actions"]) == (93, 2)
    assert bout.refusal(cast).code == "not-allowed"
    assert bout.run("next", "next", cast)["Hero"].hit_points == 87


@pytest.mark.parametrize(
    "text",
    [
        "Shade. The newt casts a long shadow.",
        "Rust. The penalty can be removed by casting the Mending spell on the weapon.",
        "Ward. If a creature casts Fireball, the newt hides.",
    ],
)
def test_a_spell_that_is_only_spoken_of_is_not_the_creatures(text):
    assert "spells" not in caster(text).document


def test_spellcasting_with_no_spell_in_it_is_warned_of():
    assert "no spell was found" in said(caster("Spellcasting. The newt knows whatever the DM likes."))


@pytest.mark.parametrize(
    ("attack", "edition"), [("Melee Weapon Attack: +4 to hit", "2014"), ("Melee Attack Roll: +4", "2024")]
)
def test_the_wording_of_its_attacks_gives_a_creature_its_edition(attack, edition):
    assert caster(f"Actions\nNip. {attack}, reach 5 ft. Hit: 1 fire damage.").document["edition"] == edition
