"""Players bring their own characters, and the DM answers."""

import json

import pytest
import yaml
from click.testing import CliRunner

from server import cli, rules
from server.application.proposals import MAX_WAITING, MAX_WITHDRAWN
from server.library.characters import MAX_FILE_BYTES
from tests.frozen.stable import PICTURE
from tests.support.joining import Phone, answer, seated, waiting
from tests.support.party import between_fights
from tests.support.public_data import PUBLIC, needs_public_data
from tests.support.seats import held, revoke, table_frame
from tests.support.server import Server, refusal
from tests.support.sheets import beyond_pdf, pdf

OGRE = {"name": "Ogre", "initiative": -9, "armor_class": 5, "hit_points": 59}


def cave(*script, **more):
    return {"name": "Cave", "combatants": [OGRE], "script": script} | more


def party(table):
    characters = table.request("GET", "/tables/{table}/party").json()["characters"]
    return {one["row"]["name"]: one for one in characters}


def fighters(table):
    return {one["name"]: one for one in table.summary()["combatants"]}


def test_one_answer_seats_the_player_in_the_party_and_in_every_fight_ahead(server):
    table = server.table()
    over, later = table.add(cave("start", "end")), table.add(cave(), show=False)
    table.add(cave())
    phone = Phone(table)
    sheet = phone.read(beyond_pdf())
    assert (sheet.json()["calling"], bool(sheet.json()["warnings"])) == ("Cleric 1, wizard 3", True)
    codes = {phone.send(sheet).json()["code"] for _ in range(2)}
    (asked,) = waiting(table)
    assert (codes, party(table), phone.state()["state"]) == ({asked["code"]}, {}, "waiting")
    review = table.request("GET", f"/tables/{{table}}/proposals/{asked['id']}").json()
    assert review == {"draft": sheet.json()}
    for _ in range(2):
        answer(table, asked).raise_for_status()
    seat = phone.state()["token"]
    assert (held(table, seat), list(party(table)), waiting(table)) == (["Ysolde"], ["Ysolde"], [])
    assert "new" not in table_frame(table)["seats"][0]
    table.run("start")
    table.run("attack ogre --roll 15 --damage 4", token=seat)
    assert fighters(table)["Ogre"]["hit_points"] == 53
    for table.encounter, names in ((later, {"Ogre", "Ysolde"}), (over, {"Ogre"})):
        assert set(fighters(table)) == names


def test_a_character_waits_through_a_restart_and_needs_no_fight(tmp_path):
    with Server(tmp_path) as server:
        table = server.table()
        phone = Phone(table)
        phone.send(phone.make(class_name="rogue", level=3))
        server.restart()
        answer(table, *waiting(table)).raise_for_status()
        assert held(table, phone.state()["token"]) == ["Vesper"]


def test_a_latecomer_joins_a_demo_that_is_running(server):
    table = server.table()
    table.encounter = table.request("POST", "/tables/{table}/demos/toll-bridge").json()["id"]
    table.send("start")
    phone = Phone(table)
    seat = seated(table, phone, phone.make(class_name="monk", name="Late"))
    assert [row["name"] for row in table.view(seat)["combatants"] if row.get("mine")] == ["Late"]


@pytest.mark.parametrize("system", [one.name for one in rules.ALL])
def test_whatever_a_table_offers_can_be_played_at_it(server, system):
    table = server.table({"ruleset": system})
    choices = Phone(table).request("GET", "/characters/choices").json()
    picks = [{"ready_made": one["id"]} for one in choices["ready_made"]]
    picks += ({"class_name": name, "level": 5} for name in choices["classes"][-1:])
    for number, pick in enumerate(picks):
        phone = Phone(table, key=str(number))
        seated(table, phone, phone.make(**pick))
    assert (choices["ruleset"], len(fighters(table))) == (system, len(picks))


def test_namesakes_who_wait_together_both_get_a_character(server):
    table = server.table(cave())
    phones = [Phone(table, key=key) for key in "ab"]
    for phone, draft in [(phone, phone.make(class_name="bard")) for phone in phones]:
        phone.send(draft)
    assert Phone(table).make(class_name="bard").json()["creature"]["name"] == "Fennick"
    for asked in waiting(table):
        answer(table, asked).raise_for_status()
    assert [held(table, phone.state()["token"]) for phone in phones] == [["Lark"], ["Lark 2"]]


def test_one_that_is_declined_withdrawn_or_sent_by_a_revoked_link_cannot_be_accepted(server):
    table = server.table(cave())
    phones = [Phone(table, key=key) for key in "abc"]
    for phone in phones:
        phone.send(phone.make(class_name="bard"))
    asked = waiting(table)
    answer(table, asked[0], agreed=False)
    assert (phones[0].state(), phones[1].withdraw()) == (
        {"state": "declined"},
        {"state": "withdrawn"},
    )
    revoke(table, "join")
    assert {refusal(answer(table, one)) for one in asked} == {(409, "stale")}
    assert (waiting(table), party(table)) == ([], {})


@pytest.mark.parametrize("by", ["player", "dm"])
def test_a_new_level_shows_its_changes_and_keeps_wounds_slots_portrait_and_seat(server, by):
    table = server.table(cave())
    seat = seated(table, Phone(table), Phone(table).read(beyond_pdf(level=3)))
    between_fights(table, "damage Ysolde 9", "spend slot_1 --as Ysolde", "set Ysolde notes Cursed")
    key = party(table)["Ysolde"]["key"]
    portrait = table.request("PUT", f"/tables/{{table}}/party/{key}/portrait", content=PICTURE).json()["id"]
    phone = Phone(table, seat if by == "player" else table.dm, "second")
    sheet = phone.read(beyond_pdf(level=4))
    assert {"Class: Cleric 1, wizard 3 → Cleric 1, wizard 4", "Hit points: 32 → 38"} <= {
        *sheet.json()["changes"]
    }
    assert "Cursed" not in sheet.text
    if by == "player":
        seated(table, phone, sheet)
    else:
        phone.send(sheet, "/characters").raise_for_status()
    now, creature = fighters(table)["Ysolde"], party(table)["Ysolde"]["creature"]
    assert (now["hit_points"], now["pools"]["slot_1"], now["pools"]["hit_dice"]) == (29, 3, 5)
    assert (creature["portrait"], creature["notes"], held(table, seat)) == (portrait, "Cursed", ["Ysolde"])
    assert phone.read(beyond_pdf(level=4)).json()["changes"] == []


def test_a_new_level_of_a_class_keeps_the_name_and_what_was_shot(server):
    table = server.table(cave())
    seat = seated(table, Phone(table), Phone(table).make(class_name="ranger", level=2, name="Wren"))
    table.run("start", "attack ogre --as Wren --weapon longbow --roll 1")
    phone = Phone(table, seat)
    draft = phone.make(class_name="ranger", level=3, replaces="Wren")
    assert any(line.startswith("Gains") and "Colossus Slayer" in line for line in draft.json()["changes"])
    seated(table, phone, draft)
    assert (fighters(table)["Wren"]["supplies"], list(party(table))) == ({"arrow": 39}, ["Wren"])


def edit(table, name, change):
    one = party(table)[name]
    command = {"type": "edit", "target": one["row"]["id"], "creature": change(one["creature"])}
    table.request(
        "POST", "/tables/{table}/party/commands", json={"id": "edit", "command": command}
    ).raise_for_status()


def test_what_was_added_at_the_table_stays_through_every_later_sheet(server):
    table = server.table(cave())
    seat = seated(table, Phone(table), Phone(table).read(beyond_pdf(level=3)))

    def enriched(creature):
        return creature | {
            "armor_class": 19,
            "attacks": [creature["attacks"][0] | {"range": "90/360"}, {"name": "Thorn", "damage": "1d4"}],
            "spells": [*creature["spells"], "Bless"],
            "resistances": [*creature["resistances"], "cold"],
            "supplies": creature["supplies"] | {"Potion of Healing": 2},
        }

    edit(table, "Ysolde", enriched)
    for level, changed in ((4, {"Wpn Name 4": "Club", "Wpn4 Damage": "1d4"}), (5, {"Wpn1 AtkBonus": "+6"})):
        phone = Phone(table, seat, f"level {level}".replace(" ", "-"))
        sheet = phone.read(beyond_pdf(level=level, **changed))
        assert all(
            name in sheet.json()["changes"][-1] for name in ("Stays", "armour class", "Thorn", "Bless")
        )
        seated(table, phone, sheet)
    creature = party(table)["Ysolde"]["creature"]
    crossbow, thorn = creature["attacks"]
    assert (crossbow["to_hit"], crossbow["range"], thorn["name"]) == (6, "90/360", "Thorn")
    assert (creature["armor_class"], creature["hit_points"], creature["supplies"]["Potion of Healing"]) == (
        19,
        44,
        2,
    )
    assert ("Bless" in creature["spells"], "cold" in creature["resistances"]) == (True, True)
    changes = Phone(table, seat).read(beyond_pdf(level=5, AC=20)).json()["changes"]
    assert any(line.endswith("19 → 20") for line in changes)


def test_an_import_that_was_undone_can_be_made_again(server):
    table = server.table(cave())
    seated(table, Phone(table), Phone(table).read(beyond_pdf(level=3)))
    dm, sheet = Phone(table, table.dm), beyond_pdf(level=4, **{"Wpn Name 4": "Club", "Wpn4 Damage": "1d4"})
    first = dm.read(sheet)
    dm.send(first, "/characters").raise_for_status()
    back = {"versions": {party(table)["Ysolde"]["key"]: 1}}
    table.request("PUT", "/tables/{table}/party/versions", json=back).raise_for_status()
    assert dm.read(sheet).json()["changes"] == first.json()["changes"]


def test_a_player_picks_a_species_and_a_new_level_keeps_it(server):
    table = server.table(cave())
    assert Phone(table).request("GET", "/characters/choices").json()["species"][:2] == ["Human", "Dwarf"]
    seat = seated(table, Phone(table), Phone(table).make(class_name="monk", species="Halfling", name="Pip"))
    level = {"class_name": "monk", "level": 2, "replaces": "Pip"}
    creature = Phone(table, seat).make(**level).json()["creature"]
    assert (creature["species"], creature["speed"]) == ("Halfling", "35 ft.")
    assert Phone(table).make(**level).json()["creature"]["species"] == "Human"


def test_another_phone_learns_nothing_of_the_sheet_that_it_would_replace_and_the_dm_is_warned(server):
    def seen(level):
        table = server.table(cave())
        old = seated(table, Phone(table), Phone(table).read(beyond_pdf(level=level)))
        phone = Phone(table, key="other")
        sheet = phone.read(beyond_pdf(level=5))
        phone.send(sheet)
        (asked,) = waiting(table)
        assert (asked["renews"], asked["takes_over"], held(table, old)) == (True, True, ["Ysolde"])
        assert refusal(phone.request("GET", f"/proposals/{asked['id']}")) == (403, "forbidden")
        assert "proposals" not in table_frame(table, old) | table_frame(table, table.screen)
        answer(table, asked).raise_for_status()
        assert held(table, phone.state()["token"]) == ["Ysolde"]
        assert table.request("GET", "/tables/{table}/seats", old).status_code == 401
        return sheet.text

    assert seen(2) == seen(3)


def test_a_player_gets_nothing_of_the_dms_library_and_sets_nothing_that_is_the_dms(server):
    table = server.table(cave())
    spy = {"name": "Spy", "side": "players", "hit_points": 9}
    table.request("PUT", "/tables/{table}/library/entries/spy", json={"creature": spy}).raise_for_status()
    phone = Phone(table)
    assert "Spy" not in phone.request("GET", "/characters/choices").text
    assert refusal(phone.make(ready_made="spy")) == (404, "not-found")
    grasping = spy | {"side": "enemies", "initiative": 99, "hidden": True, "count": 9, "alias": "Ogre"}
    phone.request(
        "POST", "/proposals/characters", json={"key": phone.key, "creature": grasping}
    ).raise_for_status()
    answer(table, *waiting(table)).raise_for_status()
    assert [one["creature"] for one in party(table).values()] == [spy]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: pdf({}), "flattened"),
        (lambda: json.dumps([OGRE]).encode(), "no player's character"),
        (lambda: json.dumps([{"name": name, "side": "players"} for name in "AB"]).encode(), "only one"),
        (lambda: b" " * (MAX_FILE_BYTES + 1), "at most 10 MB"),
    ],
)
def test_a_file_that_is_not_one_sheet_is_refused_with_the_reason(server, content, words):
    assert words in Phone(server.table()).read(content()).json()["message"]


def test_only_so_many_can_wait_and_none_goes_into_a_backup(server):
    table = server.table()
    draft = Phone(table).make(creature={"name": "Pell"})
    statuses = [Phone(table, key=str(n)).send(draft).status_code for n in range(MAX_WAITING + 1)]
    assert statuses == [200] * MAX_WAITING + [413]
    other, backup = server.table(), table.request("GET", "/tables/{table}/backup").content
    other.request("POST", "/tables/{table}/restores", content=backup).raise_for_status()
    assert waiting(other) == []


def test_a_link_can_take_back_only_so_many(server):
    table = server.table()
    draft = Phone(table).make(creature={"name": "Pell"})
    for phone in (Phone(table, key=str(number)) for number in range(MAX_WITHDRAWN)):
        phone.send(draft).raise_for_status()
        phone.withdraw()
    assert refusal(Phone(table).send(draft)) == (413, "too-large")


@needs_public_data
def test_every_public_sheet_is_seated_and_would_change_nothing_a_second_time(server):
    table = server.table(cave())
    for number, file in enumerate(sorted((PUBLIC / "characters").glob("*-*"))):
        phone = Phone(table, key=str(number))
        creature = phone.read(file.read_bytes()).json()["creature"]
        seat = seated(table, phone, phone.make(creature=creature, name=file.stem))
        assert Phone(table, seat).read(file.read_bytes(), replaces=file.stem).json()["changes"] == []
    assert len(fighters(table)) == 8


def test_the_dm_adds_a_character_once_however_often_it_is_sent(server):
    table = server.table(cave(settings={"edition": "2024"}))
    dm = Phone(table, table.dm)
    draft = dm.make(class_name="fighter")
    for _ in range(2):
        dm.send(draft, "/characters").raise_for_status()
    assert (set(fighters(table)), party(table)["Garrick"]["creature"]["edition"]) == (
        {"Ogre", "Garrick"},
        "2024",
    )
    assert "taken" in Phone(table, table.dm, "second").send(draft, "/characters").json()["message"]


def test_the_command_line_prints_a_character_that_a_fight_takes(server):
    printed = CliRunner().invoke(
        cli.main, ["character", "cleric", "5", "--name", "Bram", "--edition", "2024"]
    )
    assert fighters(server.table({"combatants": yaml.safe_load(printed.output)}))["Bram"]["hit_points"] == 38
