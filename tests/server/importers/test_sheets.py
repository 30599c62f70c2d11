"""Spreadsheets, with the columns that DMs give them."""

import pytest

from domain.refusal import Refusal
from server.formats.importers.formats import read_creatures
from tests.support.importing import attacks, documents, holds, only, said, sample, texts

STING = {"to_hit": 4, "damage": "1d4+2", "damage_type": "piercing"}


def test_each_row_is_a_creature_with_its_attacks():
    imp, hulk, rat = documents(sample("columns.csv")).values()
    holds(imp, armor_class=13, hit_points=9, challenge="1/4", initiative_bonus=2)
    assert attacks(imp) == {"Sting": STING, "Dart": STING | {"range": "20/60", "properties": ["ranged"]}}
    holds(hulk, initiative_bonus=-1, experience=2300)
    holds(rat, name="Café Rat", challenge="1/8")
    holds(attacks(rat)["Bite"], to_hit=-1, damage="1")


@pytest.mark.parametrize(
    "table",
    [
        "creature_name,armorClass,hit_points,Weapon,To-Hit,Dmg,Damage Type\nImp,13,9,Sting,+4,1d4+2,Piercing",
        "NAME\tArmour Class (AC)\tHP (avg)\tAtk Name\tAtk Bonus\tAtk Damage\n"
        "Imp\t13\t9\tSting\t4\t4 (1d4 + 2) piercing",
        'Name,AC,Hit Pionts,Attack\nImp,13.0,9.00,"Sting +4 (1d4+2 piercing)"',
        'Name,AC,HP,Attacks\nImp,13,9,"Sting: +4 to hit, 1d4+2 piercing"',
        'Name,AC,HP,Attacks\nImp,13,9,"Sting +4 (1d4+2 piercing)"',
        "Name;AC;HP;Action 1;Action 1 Description\n"
        "Imp;13;9;Sting;Melee Attack Roll: +4. Hit: 4 (1d4 + 2) Piercing damage.",
        "| Name | AC | HP | Attack | Hit Bonus | Damage |\n|--|--|--|--|--|--|\n"
        "| Imp | 13 | 9 | Sting | +4 | 1d4+2 piercing |",
        "Name,Imp\nAC,13\nHP,9\nAttack,Sting\nTo hit,4\nDamage,1d4+2 piercing",
    ],
)
def test_columns_are_known_by_their_usual_names(table):
    imp = only(table)
    holds(imp.document, name="Imp", armor_class=13, hit_points=9)
    assert (attacks(imp.document), imp.warnings) == ({"Sting": STING}, ())


def test_repeated_columns_are_further_attacks_and_other_columns_add_up():
    header = (
        "Name,AC,HP,Attack,To Hit,Damage,Attack,To Hit,Damage,Attacks per round,Fly,Speed,Dex Save,Wis Save"
    )
    imp = only(f"{header}\nImp,13,90 (12d10 + 24),Sting,4,1d4,Claw,5,1d6,2,40,20,4,-1").document
    assert attacks(imp) == {"Sting": {"to_hit": 4, "damage": "1d4"}, "Claw": {"to_hit": 5, "damage": "1d6"}}
    holds(imp, hit_points=90, hit_dice="12d10+24", attacks_per_action=2, speed="20 ft., fly 40 ft.")
    holds(imp, saves={"dexterity": 4, "wisdom": -1})


def test_an_unknown_column_is_kept_as_text_and_named():
    reading = read_creatures("Name,AC,HP,Loot\nImp,13,9,=1+1 <b>gold</b>")
    assert texts(reading.creatures[0].document) == {"Loot": "=1+1 <b>gold</b>"}
    assert reading.warnings[0].text == "Loot"


@pytest.mark.parametrize("cell", ["4-Jan", "Jan-04", "01/04/2024", "2024-01-04", "45295"])
def test_a_challenge_that_became_a_date_is_read_back_with_a_warning(cell):
    imp = only(f"Name,AC,HP,CR\nImp,13,9,{cell}")
    assert imp.document["challenge"] == "1/4"
    assert "turned into a date" in said(imp)


def test_a_row_with_too_many_cells_names_the_cause():
    imp, rat = read_creatures("Name,CR,HP\nImp,0,25,9\nRat,0,1").creatures
    assert "Line 2 has more cells than the header" in imp.error
    assert rat.document


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("AC,HP,CR\n13,9,1", "no column of names"),
        ("Name,AC,HP\n", "no creatures under it"),
        ('Name,AC,HP\n"Imp,13,9\nRat,10,1\n', "quotation mark"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(table, cause):
    with pytest.raises(Refusal, match=cause):
        read_creatures(table)


def test_odd_numerals_are_read_or_warned_of():
    imp = only("Name,AC,HP,Init\n\x1b[32mImp\x1b[0m,\uff11\uff13,9,1-")
    holds(imp.document, name="Imp", armor_class=13, initiative_bonus=None)
    assert "Initiative was not understood" in said(imp)
