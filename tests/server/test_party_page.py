"""The party with no fight open."""

import pytest

from domain import limits
from server import rules
from tests.support.creatures import PELL, RAT, WREN
from tests.support.party import between_fights, conditions, health, members, rows, send_to_party
from tests.support.server import Server, refusal


def add(creature):
    return {"type": "add", "name": creature["name"], "creature": creature}


@pytest.fixture
def table(server):
    table = server.table()
    between_fights(table, add(WREN), add(PELL))
    return table


def history(table, name):
    reply = table.request("GET", f"/tables/{{table}}/party/{members(table)[name]['key']}")
    return [(one["cause"], one["changes"]) for one in reply.raise_for_status().json()["versions"]]


def restore(table, versions):
    return table.request("PUT", "/tables/{table}/party/versions", json={"versions": versions})


def test_the_dm_adds_wounds_heals_restocks_levels_and_rests_the_party_before_any_fight(table):
    levelled = {"type": "edit", "target": "Wren", "creature": WREN | {"hit_points": 48, "level": 5}}
    between_fights(table, "damage wren,pell 10", "heal wren 3", "equip wren pellet --count 7", levelled)
    assert health(members(table)["Wren"]["row"]) == (41, 48)
    between_fights(table, "rest long", "condition pell cursed")
    table.add({"party": True, "combatants": [RAT]})
    wren, pell = rows(table)["Wren"], rows(table)["Pell"]
    assert (health(wren), wren["supplies"][0]["value"]) == ((48, 48), 10)
    assert (health(pell), conditions(pell)) == ((24, 24), ["cursed"])


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_each_rule_system_has_a_party_of_its_own_under_its_own_rules(table, system):
    for line in ("add Kit --hp 9", "damage kit 9"):
        answer = send_to_party(table, line, ruleset=system.name).raise_for_status().json()
    kit = next(one for one in answer["characters"] if one["row"]["name"] == "Kit")
    assert (kit["ruleset"], "unconscious" in conditions(kit["row"])) == (system.name, True)
    assert send_to_party(table, "rest short").status_code == (200 if system.name == "5e" else 400)


@pytest.fixture
def casters(table):
    spells = {"spells": ["Mage Armor", "Bless", "Cure Wounds", "Fire Bolt"], "classes": {"wizard": 3}}
    between_fights(table, add(PELL | spells | {"name": "Ilsa"}), "damage wren,ilsa 20")
    return table


def test_the_party_heals_and_prepares_between_fights(casters):
    between_fights(
        casters,
        "cast cure_wounds wren --as ilsa --damage 3",
        "cast mage_armor --as ilsa",
        "do hit_dice --as ilsa --amount 2 --damage 1,2",
        "equip wren potion_of_healing",
        "do potion ilsa --as wren --damage 1,1",
        "check wren,ilsa perception",
    )
    casters.add({"party": True, "combatants": [RAT]})
    wren, ilsa = rows(casters)["Wren"], rows(casters)["Ilsa"]
    assert (health(wren), health(ilsa), conditions(ilsa)) == ((27, 40), (11, 24), ["mage armor"])
    assert conditions(between_fights(casters, "cast mage_armor --as ilsa")["characters"][2]["row"]) == [
        "mage armor"
    ]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("cast cure_wounds wren --as ilsa --dice manual", "give the faces of d8 with --damage"),
        ("cast bless --as ilsa", "over before the next fight"),
        ("cast fire_bolt wren --as ilsa", "fight has not started"),
        ("cast mage_armor --as ilsa --showmods", "needs a fight"),
        ("cast mage_armor", "--as NAME"),
    ],
)
def test_a_casting_that_the_partys_page_cannot_finish_spends_nothing(casters, line, saying):
    before = members(casters)
    assert saying in send_to_party(casters, line).text
    assert members(casters) == before


def test_a_characters_history_names_each_change_and_its_cause(table):
    table.add({"name": "Cellar", "party": True, "script": ["start"]})
    table.run("damage wren 4", "damage wren 5", "condition wren poisoned", "end")
    between_fights(table, "set wren ac 18", "rest long")
    assert history(table, "Wren") == [
        ("Between fights", ["Joined the party"]),
        ("Cellar", ["Hit points from 40 to 31", "Now poisoned"]),
        ("Between fights", ["Armour class 18"]),
        ("Long rest", ["Hit points from 31 to 40"]),
    ]


def test_a_character_goes_back_to_any_version_and_comes_back_from_retirement(table):
    key = members(table)["Wren"]["key"]
    between_fights(table, "damage wren 9", "set wren name Vane")
    restore(table, {key: 2}).raise_for_status()
    assert health(members(table)["Wren"]["row"]) == (31, 40)
    retired = restore(table, {key: 0}).json()["retired"]
    assert (list(members(table)), retired) == (["Pell"], [{"key": key, "name": "Wren", "version": 4}])
    restore(table, {key: 4}).raise_for_status()
    assert health(members(table)["Wren"]["row"]) == (31, 40)
    assert refusal(restore(table, {key: 99})) == (400, "invalid")
    assert refusal(restore(table, {"nobody": 1})) == (404, "not-found")


def test_a_new_character_under_a_retired_name_starts_afresh(table):
    between_fights(table, "damage wren 9")
    restore(table, {members(table)["Wren"]["key"]: 0}).raise_for_status()
    between_fights(table, "add Wren --hp 12")
    assert health(members(table)["Wren"]["row"]) == (12, 12)


def test_a_change_reaches_the_fight_that_is_being_played_and_counts_from_its_numbers(table):
    table.add({"name": "Cellar", "party": True, "script": ["start", "damage wren 4"]})
    table.run("damage wren 16")
    assert (health(members(table)["Wren"]["row"]), members(table)["Wren"]["fight"]) == ((20, 40), "Cellar")
    between_fights(table, "heal wren 5")
    table.run("damage wren 1", "end")
    assert health(rows(table)["Wren"]) == health(members(table)["Wren"]["row"]) == (24, 40)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("start", "not-allowed"),
        ("undo", "not-allowed"),
        ("add wren --hp 5", "invalid"),
        ("add 3 Kit --hp 5", "invalid"),
        ("add Orc --hp 5 --side enemies", "invalid"),
        ("set wren side allies", "invalid"),
        ("set wren name Pell", "invalid"),
        ("heal nobody 5", "unknown-name"),
        ("condition wren blessed --rounds 3", "not-allowed"),
    ],
)
def test_a_refused_command_changes_nothing(table, line, code):
    before = members(table)
    assert refusal(send_to_party(table, line))[1] == code
    assert members(table) == before


def test_a_command_that_is_sent_again_counts_once_even_after_a_restart(tmp_path, either_database):
    with Server(tmp_path, database=either_database) as server:
        table = server.table()
        between_fights(table, add(WREN))
        assert send_to_party(table, "damage wren 5", id="once").json()["lines"]
        server.restart()
        assert health(send_to_party(table, "damage wren 5", id="once").json()["characters"][0]["row"]) == (
            35,
            40,
        )
        assert refusal(send_to_party(table, "damage wren 6", id="once")) == (400, "invalid")


def test_a_party_has_a_limit_across_its_fights(sqlite_server):
    table = sqlite_server.table({"combatants": [{"name": "Kit", "side": "players", "count": limits.PARTY}]})
    table.add({"combatants": [RAT]})
    assert refusal(table.send("add Pell --side players")) == (413, "too-large")


def choose_edition(table, edition):
    return table.request("PUT", "/tables/{table}/edition", json={"edition": edition})


def test_the_party_and_new_fights_play_the_tables_edition_unless_they_name_their_own(table):
    choose_edition(table, "2024").raise_for_status()
    between_fights(table, "condition wren exhaustion 4")
    assert health(members(table)["Wren"]["row"]) == (40, 40)
    table.add({"party": True})
    assert health(rows(table)["Wren"]) == (40, 40)
    table.add({"party": True, "settings": {"edition": 2014}})
    assert health(rows(table)["Wren"]) == (20, 20)


def test_a_rule_system_with_no_editions_ignores_the_tables(table):
    choose_edition(table, "2024").raise_for_status()
    table.add({"ruleset": "delvers", "combatants": [{"name": "Rat", "hit_points": 3}]})
    assert list(rows(table)) == ["Rat"]


def test_an_unknown_edition_is_refused(table):
    assert 'Did you mean "2024"?' in choose_edition(table, "2025").json()["message"]


def test_time_passes_for_the_party_with_no_fight_open(table):
    between_fights(table, "condition wren warded --rounds 4800", "rest short", "wait 90 minutes")
    assert [one["ends"] for one in members(table)["Wren"]["row"]["conditions"]] == ["5 hours 30 minutes"]
