"""Character sheets become player characters, with the numbers that the sheets have."""

import json

import pytest
import yaml

from domain.model.state import SaveCall
from domain.refusal import Refusal
from server.formats.importers.characters import pdf as pdf_reader
from server.formats.importers.formats import read_creatures
from tests.support.fights import Bout
from tests.support.public_data import PUBLIC, needs_public_data
from tests.support.sheets import beyond_pdf, pdf, scores

OGRE = {"name": "Ogre", "initiative": -9, "armor_class": 1, "hit_points": 500}


def imported(content):
    (one,) = read_creatures(content).creatures
    assert not one.error
    return one


def sample(name):
    return imported((PUBLIC / "characters" / name).read_bytes())


def warnings(one):
    return " ".join(map(str, one.warnings))


def fight(one):
    return Bout(one.document | {"name": "Hero", "initiative": 20}, OGRE)


def swing(one, weapon):
    """The attack bonus, and the damage of a hit whose one die shows 1."""
    bout = fight(one).run(f'attack Ogre --weapon "{weapon}" --roll 10 --damage 1')
    (attack,) = bout.fight.attacks.values()
    return attack.roll.total - 10, attack.taken


def bonus(one, ability, check=""):
    bout = fight(one)
    plan = bout.timeline.rules.save_roll(
        bout.fight, bout["Hero"], SaveCall("", (), ability, None, check=check)
    )
    return sum(term.number for term in plan.terms)


@needs_public_data
@pytest.mark.parametrize(
    ("name", "abilities", "hit_points", "armor_class", "weapon", "numbers"),
    [
        ("beyond-monk-8.json", "12 20 16 10 15 10", 67, 17, "Quarterstaff +2", (10, 8)),
        ("beyond-cleric-4.json", "15 10 14 12 18 8", 31, 20, "Morningstar", (4, 3)),
        ("beyond-fighter-9.json", "19 15 14 9 11 14", 76, 21, "Longsword +1", (9, 6)),
        ("foundry-wizard-1.json", "8 12 15 17 13 10", 8, 11, "Quarterstaff", (1, 0)),
        # Splint 17, Defense 1, and a shield that an enchantment makes +1.
        ("foundry-paladin-5.json", "19 8 14 10 12 14", 44, 21, "Warhammer", (7, 5)),
        # Studded leather 12, its enchantment 1, and Dexterity 5.
        ("foundry-rogue-11.json", "10 20 14 17 12 8", 91, 18, "Shortbow +1", (10, 7)),
        ("form-bard-1.pdf", "12 14 14 13 8 15", 10, 13, "Rapier", (4, 3)),
    ],
)
def test_a_real_sheet_plays_with_its_own_numbers(name, abilities, hit_points, armor_class, weapon, numbers):
    one = sample(name)
    assert " ".join(map(str, one.document["abilities"].values())) == abilities
    row = fight(one).row("Hero")
    assert (row.side, row.hit_points, int(row.armor[0].value)) == ("players", hit_points, armor_class)
    assert swing(one, weapon) == numbers


@needs_public_data
def test_a_monk_attacks_twice_and_resists_poison_but_a_potion_in_the_pack_gives_nothing():
    monk, fighter = (
        fight(sample(f"beyond-{name}.json"))["Hero"].creature for name in ("monk-8", "fighter-9")
    )
    assert (monk.attacks_per_action, [one.type for one in monk.resistances]) == (2, ["poison"])
    assert (fighter.resistances, fighter.supplies) == ((), {"Potion of Greater Healing": 1})


@needs_public_data
def test_a_spell_from_outside_the_srd_is_made_from_the_sheets_numbers_and_named_in_a_warning():
    cleric = sample("beyond-cleric-4.json")
    bout = fight(cleric).run("cast toll_the_dead Ogre --damage 6", "answer Ogre 13")
    assert (bout["Ogre"].hit_points, cleric.document["edition"]) == (494, "2024")
    assert bout.run("cast toll_the_dead Ogre --damage 6", "answer Ogre 14")["Ogre"].hit_points == 494
    assert "Toll the Dead, Word of Radiance" in warnings(cleric)


@needs_public_data
def test_the_fillable_sheet_gives_its_spells_and_their_dc():
    bard = sample("form-bard-1.pdf").document
    assert (len(bard["spells"]), bard["spell_dc"], bard["spell_slots"], bard["classes"]) == (
        6,
        12,
        [2],
        {"bard": 1},
    )


@needs_public_data
def test_foundrys_yaml_reads_as_its_json_does_and_hit_points_come_from_the_levels():
    actor = json.loads((PUBLIC / "characters/foundry-rogue-11.json").read_bytes())
    actor["system"]["attributes"]["hp"]["value"] = 3
    assert (
        imported(yaml.dump(actor, Dumper=yaml.CSafeDumper)).document
        == sample("foundry-rogue-11.json").document
    )


@needs_public_data
def test_a_spell_that_is_not_prepared_is_only_listed():
    wizard = sample("foundry-wizard-1.json").document
    assert ("Magic Missile" in wizard["spells"], "Sleep" in wizard["spells"]) == (True, False)
    assert "Sleep" in wizard["texts"][-1]["text"]


def beyond(classes=(("Fighter", 5),), modifiers=(), inventory=(), **more):
    character = {
        "name": "Garrick",
        "stats": [{"id": place, "value": value} for place, value in enumerate((16, 14, 14, 10, 12, 8), 1)],
        "baseHitPoints": 30,
        "classes": [{"level": level, "definition": {"name": name}} for name, level in classes],
        "modifiers": {"feat": list(modifiers)},
        "inventory": list(inventory),
    }
    return imported(json.dumps({"data": character | more}))


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, **more}


def item(name, *granted, equipped=True, attuned=False, **definition):
    own = {"name": name, "grantedModifiers": list(granted), **definition}
    return {"equipped": equipped, "isAttuned": attuned, "quantity": 1, "definition": own}


CLOAK = (modifier("bonus", "armor-class", 1), modifier("bonus", "saving-throws", 1))
MARTIAL = modifier("proficiency", "martial-weapons")


@pytest.mark.parametrize(
    ("equipped", "attuned", "more"), [(True, True, 1), (True, False, 0), (False, True, 0)]
)
def test_an_item_counts_only_while_it_is_equipped_and_attuned(equipped, attuned, more):
    one = beyond(inventory=[item("Cloak", *CLOAK, equipped=equipped, attuned=attuned, canAttune=True)])
    assert (one.document["armor_class"], bonus(one, "wisdom")) == (12 + more, 1 + more)


def test_a_score_stops_at_20_unless_an_item_or_the_player_sets_it():
    belt = item("Belt", modifier("set", "strength-score", 21))
    one = beyond(
        modifiers=[modifier("bonus", "dexterity-score", 8)],
        inventory=[belt],
        overrideStats=[{"id": 6, "value": 3}],
    )
    assert list(one.document["abilities"].values()) == [21, 20, 14, 10, 12, 3]


def test_medium_armour_takes_at_most_2_of_dexterity_and_hit_points_count_each_level():
    more = [modifier("bonus", "dexterity-score", 4), modifier("bonus", "hit-points-per-level", 2)]
    one = beyond(modifiers=more, inventory=[item("Scale Mail", armorClass=14, armorTypeId=2)]).document
    assert (one["armor_class"], one["hit_points"]) == (16, 50)


@pytest.mark.parametrize(("weapon", "numbers"), [("Longbow", (7, 3)), ("Rapier", (6, 6))])
def test_a_fighting_style_is_added_once(weapon, numbers):
    styles = [{"definition": {"name": name}} for name in ("Archery", "Dueling")]
    arm = item(weapon, filterType="Weapon", type=weapon, categoryId=2)
    assert swing(beyond(modifiers=[MARTIAL], inventory=[arm], options={"class": styles}), weapon) == numbers


def test_a_class_from_outside_the_srd_keeps_its_level_and_is_named_in_a_warning():
    one = beyond(classes=[("Artificer", 5)])
    assert fight(one)["Hero"].creature.proficiency_bonus == 3
    assert "The class Artificer is not in the SRD" in warnings(one)


def by_hand(kind, value, subject=7):
    return {"typeId": kind, "value": value, "valueId": str(subject)}


@pytest.mark.parametrize(
    ("marks", "numbers"),
    [
        ([], (3, 4)),
        ([by_hand(33, 3, subject=4)], (6, 4)),
        ([by_hand(28, True)], (6, 4)),
        ([by_hand(29, True)], (4, 5)),
        ([by_hand(13, 11), by_hand(10, 2)], (11, 6)),
    ],
    ids=["untrained", "trained by hand", "pact weapon", "hex weapon", "numbers set by hand"],
)
def test_what_a_player_marks_on_a_weapon_counts(marks, numbers):
    sword = item("Longsword", filterType="Weapon", type="Longsword", categoryId=2, id=4) | {"id": 7}
    charming = [{"id": 6, "value": 18}]
    one = beyond([("Warlock", 5)], inventory=[sword], characterValues=marks, overrideStats=charming)
    assert swing(one, "Longsword") == numbers


def test_a_skill_may_be_given_another_ability_or_half_proficiency():
    one = beyond(characterValues=[by_hand(27, 1, subject=17), by_hand(26, 2, subject=6)])
    assert (bonus(one, "charisma", "Intimidation"), bonus(one, "intelligence", "Arcana")) == (3, 1)


def test_a_custom_action_is_made_and_a_companion_is_named():
    spit = {"name": "Spit", "diceCount": 2, "diceType": 6, "damageTypeId": 5, "saveStatId": 2, "statId": 3}
    one = beyond(customActions=[spit | {"activationType": 1}], creatures=[{"definition": {"name": "Owl"}}])
    assert fight(one).run("do spit Ogre --damage 3,4", "answer Ogre 1")["Ogre"].hit_points == 493
    assert "Owl" in warnings(one)


def taken(name, level, pace, rounding, through_subclass=False):
    given = {"multiClassSpellSlotDivisor": pace, "multiClassSpellSlotRounding": rounding}
    casts = {"canCastSpells": True, "spellCastingAbilityId": 4}
    own = {"level": level, "definition": {"name": name, "spellRules": given}}
    if through_subclass:
        return own | {"subclassDefinition": {"name": "Rune Knight"} | casts}
    return own | {"definition": own["definition"] | casts}


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ([taken("Fighter", 7, 3, 1, through_subclass=True)], [4, 2]),
        ([taken("Artificer", 1, 2, 2)], [2]),
        ([taken("Fighter", 4, 3, 1, through_subclass=True), taken("Wizard", 3, 1, 1)], [4, 3]),
    ],
)
def test_a_caster_from_outside_the_srd_has_its_slots(classes, slots):
    stats = [{"id": 4, "value": 16}]
    one = imported(json.dumps({"name": "Ash", "stats": stats, "baseHitPoints": 9, "classes": classes}))
    assert (one.document["spell_slots"], one.document["spell_ability"]) == (slots, "intelligence")


def test_a_foundry_subclass_that_casts_gives_its_slots():
    casting = {"classIdentifier": "rogue", "spellcasting": {"progression": "third", "ability": "int"}}
    items = [
        {"type": "class", "name": "Rogue", "system": {"levels": 4}},
        {"type": "subclass", "name": "Hedge Trickster", "system": casting},
    ]
    actor = {"name": "Ash", "type": "character", "system": {"abilities": {"int": {"value": 14}}}}
    assert imported(json.dumps(actor | {"items": items})).document["spell_slots"] == [3]


def test_a_foundry_actors_bonus_to_all_attacks_counts_once_and_only_for_its_kind():
    def giving(path, value):
        return [{"transfer": True, "changes": [{"key": f"system.bonuses.{path}", "mode": 2, "value": value}]}]

    items = [
        {"type": "class", "name": "Fighter", "system": {"levels": 1}},
        {"type": "weapon", "name": "Mace", "system": {"proficient": 1}},
        {"type": "weapon", "name": "Shortbow", "system": {"proficient": 1}},
        {"type": "feat", "name": "Archery", "effects": giving("rwak.attack", "+2")},
        {
            "type": "equipment",
            "name": "Bracers",
            "system": {"equipped": True},
            "effects": giving("rwak.damage", "2"),
        },
    ]
    own = {"mwak": {"attack": "+@prof", "damage": "0"}, "msak": {"damage": "floor(@x / 2)"}}
    system = {"abilities": {"str": {"value": 10}, "dex": {"value": 10}}, "bonuses": own}
    one = imported(json.dumps({"name": "Ash", "type": "character", "system": system, "items": items}))
    assert (swing(one, "Mace"), swing(one, "Shortbow")) == ((4, 1), (4, 3))
    assert "A bonus to all melee spell damage is left out." in warnings(one)


def test_dnd_beyonds_pdf_gives_classes_totals_defences_and_ammunition():
    one = imported(beyond_pdf())
    hero = fight(one)["Hero"]
    assert (hero.creature.classes, hero.creature.species) == ({"cleric": 1, "wizard": 3}, "Dwarf")
    assert (hero.hit_points, hero.creature.armor_class, hero.supplies) == (32, 18, {"bolt": 17})
    assert (swing(one, "Crossbow, light"), bonus(one, "wisdom"), bonus(one, "intelligence", "Arcana")) == (
        (4, 3),
        3,
        5,
    )
    assert (
        {one.type for one in hero.creature.resistances},
        "charmed" in hero.creature.condition_immunities,
    ) == ({"poison", "fire"}, True)
    assert (hero.pools["slot_1"], hero.pools["slot_2"], hero.pools["kindle"]) == (4, 3, 2)
    assert all(name in warnings(one) for name in ("magical sleep", "Lantern Lore", "Moth Cloud"))


def test_a_pdfs_spells_take_the_level_of_the_heading_above_them_and_the_damage_among_its_attacks():
    one = imported(beyond_pdf())
    spells = {entry.name: entry.level for entry in fight(one)["Hero"].creature.repertoire if entry.is_spell}
    assert spells == {"Grave Chill": 0, "Detect Magic": 1, "Acid Arrow": 2, "Moth Cloud": 2, "Fire Bolt": 0}
    assert fight(one).run("cast grave_chill Ogre --roll 10 --damage 7")["Ogre"].hit_points == 493


def form(classes="Fighter 3", **fields):
    return imported(
        pdf(
            {"CharacterName": "Garrick", "ClassLevel": classes, "HPMax": 30, "AC": 16}
            | scores(16, 14, 14, 10, 12, 16)
            | fields
        )
    )


@pytest.mark.parametrize(
    ("written", "classes", "subclass"),
    [
        ("Level 3 Rogue (Thief)", {"rogue": 3}, ["Thief"]),
        ("5th-level Life Cleric", {"cleric": 5}, ["Life"]),
        ("fighter 2, WIZARD 3", {"fighter": 2, "wizard": 3}, None),
        ("Paladin, 4", {"paladin": 4}, None),
        ("Blood Hunter 2", {"Blood Hunter (own)": 2}, None),
    ],
)
def test_a_class_is_read_as_players_write_it(written, classes, subclass):
    document = form(written).document
    assert (document["classes"], document.get("subclass")) == (classes, subclass)


@pytest.mark.parametrize("boxes", [("16", "+3"), ("+3", "16"), ("3", "16"), ("16", "")])
def test_a_score_may_be_in_either_box(boxes):
    assert form(STR=boxes[0], STRmod=boxes[1]).document["abilities"]["strength"] == 16


@pytest.mark.parametrize(("stated", "rolled"), [("+5", 5), ("+2", 5)])
def test_a_paladins_aura_counts_once_whether_or_not_the_sheet_includes_it(stated, rolled):
    assert bonus(form("Paladin 6", **{"ST Dexterity": stated}), "dexterity") == rolled


def test_a_bards_half_proficiency_counts_once():
    bard = form("Bard 2", Athletics="+4", Initiative="+3")
    assert bonus(bard, "strength", "Athletics") == 4
    bout = Bout(bard.document).run("answer Garrick 10")
    assert bout["Garrick"].initiative == 13


@pytest.mark.parametrize("classes", ["Monk 5", "Fighter 5"])
def test_a_stated_attack_is_final(classes):
    stated = {"Wpn Name": "Shortsword", "Wpn1 AtkBonus": "+7", "Wpn1 Damage": "1d6 + 4 P", "DEX": 18}
    assert swing(form(classes, **stated, **{"Features and Traits": "- Dueling"}), "Shortsword") == (7, 5)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (pdf({}), "scanned, printed or flattened"),
        (pdf({"Invoice": "12"}), "not D&D Beyond's character sheet"),
        (pdf({"CharacterName": "Garrick"}, password="open"), "needs a password"),
        (pdf(*[{"CharacterName": name, "STR": 9} for name in "AB"]), "several characters"),
        (beyond_pdf()[:900], "damaged or cut short"),
        (pdf(*[{}] * 31), "at most 30 pages"),
        (b"%PDF-1.7" + bytes(32 * 2**20), "at most 32 MB"),
    ],
    ids=["flat", "another form", "locked", "two", "cut", "long", "large"],
)
def test_a_pdf_that_cannot_be_read_is_refused_with_what_to_do(content, saying):
    with pytest.raises(Refusal, match=saying):
        read_creatures(content)


def test_a_pdf_is_given_up_when_its_time_is_over(monkeypatch):
    monkeypatch.setattr(pdf_reader, "MAX_SECONDS", -1)
    with pytest.raises(Refusal, match="seconds to read"):
        read_creatures(beyond_pdf())


def test_a_spell_for_which_the_sheet_has_no_dice_is_read_from_its_text():
    text = "<p>The target must succeed on a Wisdom saving throw or be frightened until the spell ends.</p>"
    system = {"level": 1, "description": {"value": text}, "duration": {"value": 1, "units": "minute"}}
    items = [
        {"type": "class", "name": "Sorcerer", "system": {"levels": 1}},
        {"type": "spell", "name": "Cold Stare", "system": system | {"preparation": {"mode": "always"}}},
    ]
    actor = {
        "name": "Ash",
        "type": "character",
        "system": {"abilities": {"cha": {"value": 16}}},
        "items": items,
    }
    one = imported(json.dumps(actor).encode())
    assert "only spend their slot" not in warnings(one)
    bout = fight(one).run("cast cold_stare Ogre", "answer Ogre 1")
    assert bout["Ogre"].effect("frightened")
