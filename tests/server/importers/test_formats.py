"""One creature of our own, in every format and however it was saved."""

import codecs
import csv
import io
import json

import pytest
from click.testing import CliRunner

from domain.refusal import Refusal
from server.cli import main
from server.formats.importers.formats import read_creatures
from tests.support.importing import SAMPLES, attacks, documents, holds, only, sample, texts

FORMATS = {
    "roundkeeper.yaml": "roundkeeper",
    "pdf-2014.txt": "text",
    "web-2024.txt": "text",
    "homebrewery-legacy.md": "markdown",
    "homebrewery-v3.md": "markdown",
    "obsidian.md": "markdown",
    "spreadsheet.csv": "csv",
    "5e-database.json": "5e-database",
    "open5e.json": "open5e",
    "5etools.json": "5etools",
    "improved-initiative.json": "improved-initiative",
}
BITE = {
    "to_hit": 7,
    "reach": 10,
    "damage": "2d10+4 piercing + 1d6 acid",
    "damage_type": "piercing",
    "save": {"ability": "constitution", "dc": 14, "half": False, "condition": "poisoned", "rounds": 10},
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_creature_with_no_warning(name):
    reading = read_creatures(sample(name))
    (creature,) = reading.creatures
    assert (reading.format, reading.warnings, creature.warnings, creature.error) == (
        FORMATS[name],
        (),
        (),
        "",
    )
    drake = creature.document
    holds(drake, name="Fen Drake", size="Large", type="dragon", tags="swamp", alignment="neutral evil")
    holds(drake, armor_class=16, hit_points=85, hit_dice="10d10+30", challenge="5", experience=1800)
    holds(drake, saves={"constitution": 6, "wisdom": 4}, skills={"Stealth": 4}, proficiency_bonus=3)
    holds(drake, immunities=["acid"], condition_immunities=["poisoned"], languages="Draconic")
    holds(drake, attacks_per_action=3, legendary_actions=2, legendary_resistance=1)
    assert list(drake["abilities"].values()) == [18, 12, 16, 8, 13, 7]
    assert drake["speed"].lower() == "30 ft., swim 40 ft."
    assert drake["senses"].lower().replace(";", ",") == "darkvision 60 ft., passive perception 11"
    physical = [f"{kind} (nonmagical, not silvered)" for kind in ("bludgeoning", "piercing", "slashing")]
    assert drake["resistances"] == ["cold", *physical]
    assert (
        texts(drake)["Reed Walker"]
        == "Reeds never slow the drake in the Sunken March. It leaves no trail there."
    )
    assert attacks(drake) == {
        "Bite": BITE,
        "Gaff": {"to_hit": 7, "reach": 5, "range": "20/60", "properties": ["thrown"]}
        | {"damage": "1d6+4", "damage_type": "piercing", "two_handed_damage": "1d8+4"},
        "Bile Breath": {"damage": "6d6", "damage_type": "acid", "area": "30 ft cone", "recharge": 5}
        | {"save": {"ability": "dexterity", "dc": 14, "half": True}},
        "Snap": BITE | {"legendary": 2},
    }


SAVED = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("\u2212", "-").encode("cp1252"),
    "curly quotes": lambda text: text.replace("aren't", "aren\u2019t").encode(),
    "the Unicode minus": lambda text: text.replace("(-", "(\u2212").replace(",-1", ",\u22121").encode(),
    "empty lines around": lambda text: f"\n\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("name", [*FORMATS, "columns.csv"])
def test_a_file_reads_the_same_however_it_was_saved(name):
    clean = read_creatures(sample(name))
    assert [way for way, save in SAVED.items() if read_creatures(save(sample(name))) != clean] == []


@pytest.mark.parametrize("name", ["pdf-2014.txt", "web-2024.txt", "homebrewery-v3.md", "spreadsheet.csv"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_no_number(name, case):
    def numbers(text):
        drake = only(text).document
        return [drake[key] for key in ("abilities", "saves", "resistances")], list(attacks(drake).values())

    assert numbers(case(sample(name))) == numbers(sample(name))


@pytest.mark.parametrize("delimiter", ";\t,")
@pytest.mark.parametrize(
    "above", ["", "Monsters of the fen\n\n", "sep=;\n", "Name of campaign: Fens,,\n,,\n"]
)
def test_a_spreadsheet_reads_the_same_with_any_separator_title_empty_rows_and_decimal_commas(
    delimiter, above
):
    saved = io.StringIO()
    for row in csv.reader(io.StringIO(sample("columns.csv"))):
        csv.writer(saved, delimiter=delimiter).writerows([[c.replace("0.", "0,") for c in row], [""] * 3, []])
    assert read_creatures(above + saved.getvalue()) == read_creatures(sample("columns.csv"))


def convert(*words, **more):
    return CliRunner().invoke(main, ["convert", *map(str, words)], catch_exceptions=False, **more)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_what_convert_prints_converts_to_itself(flags):
    first = convert(SAMPLES / "pdf-2014.txt", *flags)
    assert (first.exit_code, first.stderr) == (0, "")
    assert convert("-", *flags, input=first.stdout).stdout == first.stdout


def test_what_convert_prints_can_be_pasted_under_combatants(tmp_path):
    fight = tmp_path / "fight.yaml"
    fight.write_text(
        f"combatants:\n{convert(SAMPLES / 'columns.csv').stdout}script: [start]", encoding="utf-8"
    )
    summary = json.loads(CliRunner().invoke(main, ["play", str(fight), "--json"]).stdout)
    assert sorted(row["hit_points"] for row in summary["combatants"]) == [1, 9, 114]


def test_convert_goes_on_past_a_bad_creature_and_says_so_on_standard_error():
    result = convert("-", "--json", input="Name,AC,HP\nImp,13,lots\nRat,10,1\n")
    assert (result.exit_code, [c["name"] for c in json.loads(result.stdout)]) == (1, ["Rat"])
    assert 'Imp is left out: Its hit points, "lots", are no whole number or dice.' in result.stderr


@pytest.mark.parametrize(("file", "why"), [("-", "No creature was found"), ("absent.txt", "cannot be read")])
def test_convert_exits_with_2_if_nothing_is_read(file, why):
    result = convert(file, input="Dear diary")
    assert (result.exit_code, result.stdout) == (2, "")
    assert why in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "name: Imp\nhit_points: 9",
        "Name: Imp\nArmor Class: 12\nHit Points: 9",
        "- {name: Imp, hit_points: 9}",
        "---\nimp: {name: Imp, hit_points: 9}\n---\n",
        "Imp:\n  hit_points: 9",
        "name: A fight\ncombatants: [{name: Imp, hit_points: 9}]\nscript: [start]",
        '// mine\n{"imp": {"name": "Imp", "hit_points": 9,},}',
        '```json\n[{"name": "Imp", "hit_points": 9}]\n```',
    ],
)
def test_our_own_file_holds_one_creature_a_list_a_map_or_an_encounter(text):
    assert read_creatures(text).format == "roundkeeper"
    holds(only(text).document, name="Imp", hit_points=9)


def test_a_creature_of_another_rule_system_says_so_and_is_read_by_it_again():
    found = documents("ruleset: destiny\ncombatants: [{name: Drone, hit_points: 9, shields: 4, count: 2}]")
    holds(found["Drone"], ruleset="destiny", shields=4, count=2)
    assert only(json.dumps(found)).ruleset == "destiny"


def test_a_fault_in_our_own_format_gives_its_line_and_spares_the_other_creatures():
    imp, rat = read_creatures("- name: Imp\n  hit_pints: 9\n- name: Rat\n  hit_points: 1").creatures
    assert imp.error.startswith('Line 2, [1].hit_pints: There is no field "hit_pints".')
    assert rat.document == {"name": "Rat", "hit_points": 1}


@pytest.mark.parametrize("padding", ["", " "])
def test_a_stray_nul_does_not_pass_for_utf_16(padding):
    with pytest.raises(Refusal, match="not a text file"):
        read_creatures(f"{sample('pdf-2014.txt')}\0{padding}".encode())
