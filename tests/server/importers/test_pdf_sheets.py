"""PDF sheets as D&D Beyond prints them and as players fill them in."""

import pytest

from tests.server.importers.test_characters import bonus, fight, form, imported, swing, warnings
from tests.support.importing import attacks, holds
from tests.support.sheets import pdf, scores


def entries(one):
    return {entry.name: entry for entry in fight(one)["Hero"].creature.repertoire}


def check_the_cleric(one):
    holds(
        one.document, name="Hale", edition="2024", classes={"cleric": 3}, subclass=["Life"], species="Dwarf"
    )
    holds(one.document, armor_class=18, hit_points=27, spell_dc=13, spell_slots=[4, 2], supplies={"bolt": 20})
    assert list(one.document["abilities"].values()) == [14, 10, 15, 8, 16, 12]
    assert (swing(one, "Mace"), bonus(one, "wisdom"), bonus(one, "wisdom", "Medicine")) == ((4, 3), 6, 7)
    moths = entries(one)["Moth Cloud"]
    assert (entries(one)["Bless"].level, moths.level, moths.takes) == (1, 2, "bonus-action")
    assert "Alert" in entries(one)


def test_the_publishers_sheet_of_2024_is_read_by_its_numbered_fields():
    front = {1: "Hale", 7: "Cleric", 8: "Dwarf", 9: "Life Domain", 11: 3, 13: 18, 14: 5, 16: 27, 19: "+2"}
    front |= {64: 14, 66: 10, 67: 15, 63: 8, 65: 16, 68: 12, 75: "+6", 78: "+7", 58: "Alert"}
    front |= {30: "Mace", 31: "+4", 32: "1d6+2 Bludgeoning"}
    back = {111: "Wisdom", 94: 13, 112: 4, 113: 2, 99: "Chain mail, 20 bolts", 270: ""}
    back |= {"105.0": 1, "106.0": "Bless", "105.8": 2, "106.8": "Moth Cloud", "107.8": "Bonus Action"}
    pages = [{f"Text{number}": value for number, value in page.items()} for page in (front, back)]
    one = imported(pdf(pages[0], pages[1] | {"Check Box255.1": "/Yes"}))
    check_the_cleric(one)
    assert entries(one)["Moth Cloud"].concentration


def test_its_copy_with_named_fields_is_read_too():
    front = {"Name": "Hale", "Class": "Cleric", "Level": 3, "Subclass": "Life", "Species": "Dwarf"}
    front |= {f"{name} SCORE": score for name, score in scores(14, 10, 15, 8, 16, 12).items()}
    front |= {"Armor Class": 18, "Max HP": 27, "Text Field71": "+6", "MEDICINE": "+7", "FEATS": "Alert"}
    front |= {"NAME - WEAPON 1": "Mace", "BONUS/DC - WEAPON 1": "+4", "DAMAGE/TYPE - WEAPON 1": "1d6+2 B"}
    back = {"SPELL SAVE DC": 13, "LVL1 TOTAL": 4, "LVL2 TOTAL": 2, "EQUIPMENT": "Bolts (20)"}
    back |= {"SPELL LEVEL": 1, "SPELL NAME": "Bless"}
    back |= {"SPELL LEVEL4": 2, "SPELL NAME4": "Moth Cloud", "CASTING TIME4": "1 BA"}
    check_the_cleric(imported(pdf(front, back)))


def test_each_of_dnd_beyonds_pages_of_spells_numbers_its_rows_anew():
    front = {"CharacterName": "Ysolde", "CLASS  LEVEL": "Wizard 3", "MaxHP": 17, "AC": 12, "STR": 8}
    first = {"spellHeader1": "=== 1st LEVEL ===", "spellSlotHeader1": "4 Slots OOOO"}
    first |= {"spellName0": "Wasp", "spellCastingTime0": "1BA", "spellNotes0": "1/LR, V/S"}
    second = {"spellHeader1": "=== 2nd LEVEL ===", "spellSlotHeader1": "2 Slots OO"}
    second |= {"spellName0": "Moth", "spellCastingTime0": "1R"}
    one = imported(pdf(front, first, second))
    wasp, moth = entries(one)["Wasp"], entries(one)["Moth"]
    assert (wasp.level, wasp.takes, wasp.uses, moth.level, moth.takes) == (
        1,
        "bonus-action",
        "1",
        2,
        "reaction",
    )
    assert one.document["spell_slots"] == [4, 2]


def test_dnd_beyonds_bars_give_the_subclass_the_masteries_and_the_uses_of_the_feature_above():
    printed = (
        "=== FIGHTER FEATURES ===\n* Second Wind • PHB-2024 91\n   | 2 / Long Rest • 1 Bonus Action\n"
        "* Fighter Subclass • PHB-2024 92\n   | Champion\n* Weapon Mastery • PHB-2024 91\n"
        "   | Greatsword (Graze) • \n"
        "=== FEATS ===\n* Ox Heart • HB\nHe endures.\n   | 3 / Long Rest • 1 Reaction"
    )
    one = form(FeaturesTraits1=printed)
    holds(one.document, subclass=["Champion"], masteries=["Greatsword"], edition="2024", texts=None)
    heart = entries(one)["Ox Heart"]
    assert (heart.uses, heart.takes, "Improved Critical" in entries(one)) == ("3", "reaction", True)
    assert [entry["name"] for entry in one.document["features"]] == ["Ox Heart"]


@pytest.mark.parametrize(
    ("typed", "gained"),
    [
        ("Fighting Style: Great Weapon Fighting", "Great Weapon Fighting"),
        ("Second Wind, Action Surge, Fighting Style (Protection)", "Protection"),
        ("Martial Archetype - Champion", "Improved Critical"),
        ("* Improved Critical. I crit on 19.", "Improved Critical"),
        ("Metamagic: Quickened and Twinned", "Twinned Spell"),
        ("Ox Heart (2/short rest): shrug it off", "Ox Heart"),
        ("Ox Heart: once per long rest, shrug it off", "Ox Heart"),
    ],
)
def test_a_feature_is_found_however_a_player_types_it(typed, gained):
    assert gained in entries(form(**{"Features and Traits": typed}))


def test_a_feat_with_the_name_of_another_species_trait_is_kept_as_text():
    one = form(Race="Human", **{"Features and Traits": "Lucky"})
    assert ("Lucky" in entries(one), "Lucky" in warnings(one)) == (False, True)


def armed(bonus, damage, name="Longsword"):
    return form(**{"Wpn Name": name, "Wpn1 AtkBonus": bonus, "Wpn1 Damage": damage})


@pytest.mark.parametrize(
    ("bonus", "damage", "right"),
    [
        ("+5 (Str)", "1d8 + STR slashing", {"to_hit": 5, "damage": "1d8+3", "save": None}),
        ("5", "Slashing 1d8+3", {"to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}),
        ("+5", "1d8/1d10+3 S", {"damage": "1d8+3", "two_handed_damage": "1d10+3"}),
        ("+5", "1d8+3 (1d10+3) slash.", {"damage": "1d8+3", "two_handed_damage": "1d10+3"}),
        ("+5", "1d8+3 slashing + 2d6 fire", {"damage": "1d8+3 slashing + 2d6 fire"}),
    ],
)
def test_an_attack_is_read_as_players_write_it(bonus, damage, right):
    one = armed(bonus, damage)
    holds(attacks(one.document)["Longsword"], **right)
    assert not one.warnings


@pytest.mark.parametrize(
    ("bonus", "damage", "named"),
    [("DC 13", "2d6 fire", "no ability to save with"), ("+5", "1d8+3 + 2d6 fire vs undead", "Not all of")],
)
def test_an_attack_that_is_not_understood_is_named(bonus, damage, named):
    one = armed(bonus, damage, "Torch")
    assert named in warnings(one)
    assert attacks(one.document)["Torch"]["to_hit"] != 13
