import json

import pytest

from tests.support.library import OWL, Library, ids
from tests.support.server import ambush, refusal, roundkeeper


def added(table, token=None):
    """The rows of those whom the ambush did not start with."""
    known = {combatant["name"] for combatant in ambush()["combatants"]}
    return sorted(
        (r for r in table.view(token)["combatants"] if r["name"] not in known), key=lambda r: r["name"]
    )


def names(table, token=None):
    return [row["name"] for row in added(table, token)]


def suggestions(table, text, token=None):
    reply = table.request("POST", "/encounters/{encounter}/completions", token, json={"text": text})
    return [one["line"] for one in reply.json()["suggestions"]]


def test_several_are_added_at_once_and_undone_in_one_step(table):
    table.run("add 4 bramble hound")
    assert [(row["name"], row["hit_points"]) for row in added(table)] == [
        (f"Bramble Hound {n}", 22) for n in (1, 2, 3, 4)
    ]
    table.run("undo")
    assert names(table) == []


def test_a_repeated_id_gets_the_first_answer_though_the_entry_is_gone(library):
    table = library.table
    command = {"type": "add", "name": library.save(OWL, "owl"), "library": True, "count": 2, "hidden": True}
    first = table.send(None, id="once", command=command).json()
    library.call("DELETE", "/entries/owl")
    assert table.send(None, id="once", command=command).json() == first
    assert [(row["name"], row["hidden"]) for row in added(table)] == [
        ("Bog Owl 1", True),
        ("Bog Owl 2", True),
    ]


@pytest.mark.parametrize(
    ("setting", "flags", "rolled"),
    [
        ("average", "", False),
        ("average", "--hit-dice rolled", True),
        ("rolled", "", True),
        ("rolled", "--hit-dice average", False),
        ("rolled", "--hp 500", False),
    ],
)
def test_hit_points_follow_the_command_and_else_the_setting(server, setting, flags, rolled):
    table = server.table(ambush(hit_dice=setting))
    # No roll of these dice is 500.
    Library(table).save(OWL | {"hit_points": 500})
    table.run(f"add 2 bog owl {flags}", f"add bog owl {flags}")
    assert [row["hit_points"] in (range(4, 19) if rolled else [500]) for row in added(table)] == [True] * 3
    assert table.view()["settings"]["hit_dice"] == setting


def test_editing_the_library_never_changes_a_fight(library):
    table = library.table
    library.save(OWL, "owl")
    table.run("add bog owl")
    before = table.view()
    library.save(OWL | {"armor_class": 20}, "owl")
    assert table.view() == before
    table.run("add bog owl", "add bog owl --library")
    assert [row["armor"][0]["value"] for row in added(table)] == ["12", "12", "20"]


def test_a_whole_name_comes_before_a_prefix_and_the_fight_before_the_library(library):
    for name in ("Chi", "Chieftain", "Lurker"):
        library.save(OWL | {"name": name})
    library.table.run("add chi", "add chie", "add lurker")
    assert [(row["name"], row["hit_points"]) for row in added(library.table)] == [
        ("Chi", 11),
        ("Chief 2", 900_000),
        ("Lurker 2", 20),
    ]


def test_a_new_creature_takes_nothing_from_one_that_only_resembles_it(table):
    table.run("add Kiln --hp 5")
    command = {"type": "add", "name": "Kiln Drake", "creature": {"hit_points": 7, "notes": "Mine."}}
    assert table.send(None, command=command).status_code == 200
    assert [[attack["name"] for attack in row["attacks"]] for row in added(table)] == [["Attack"]] * 2


def test_a_library_creature_can_be_added_with_changes(table):
    table.run("add scree giant --hp 5 --side allies")
    assert [(r["hit_points"], r["side"], r["attacks"][0]["name"]) for r in added(table)] == [
        (5, "allies", "Pine Trunk")
    ]


def test_namesakes_are_told_apart_by_source_until_the_fight_or_the_dm_has_chosen(library):
    table = library.table
    for source, armor in (("Old", 11), ("New", 15)):
        library.upload(
            [OWL | {"name": name, "armor_class": armor} for name in ("Wolf", "Elk", "Ape")], source=source
        )
    refused = table.send("add 2 wolf --hidden").json()
    assert (refused["code"], refused["message"]) == (
        "ambiguous-name",
        '"wolf" could be Wolf (New) or Wolf (Old).',
    )
    assert refused["remedy"] == 'add 2 "Wolf (New)" --hidden'
    assert suggestions(table, "add wol") == ['add "Wolf (New)" ', 'add "Wolf (Old)" ']
    library.save(OWL | {"name": "Ape", "armor_class": 3})
    table.run("add wolf (old)", "add elk", "add ape")
    assert [row["armor"][0]["value"] for row in added(table)] == ["3", "11", "11"]


def test_every_offer_for_twins_of_one_source_adds_its_own(library):
    twins = ids(library.upload([OWL, OWL | {"armor_class": 2}]))
    lines = suggestions(library.table, "add bog")
    assert lines == [f"add {key} " for key in twins]
    library.table.run(*lines)
    assert [row["armor"][0]["value"] for row in added(library.table)] == ["12", "2"]


def test_a_typo_is_never_taken_for_a_name_and_gets_a_remedy(table):
    refused = table.send("add 3 brambel hound").json()
    assert (refused["code"], refused["remedy"], names(table)) == ("unknown-name", "add 3 Bramble_Hound", [])


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("add ", "add Alice "),
        ("add kil", "add Kiln_Drake "),
        ("/combat add 4 bramble h", "/combat add 4 Bramble_Hound "),
        ("/add 4 wyrm", "/add 4 Stormglass_Wyrm "),
        ("add klin dra", "add Kiln_Drake "),
        ("add 4 Kiln_Drake ", "add 4 Kiln_Drake --hidden "),
        ("add kiln --hit-dice r", "add kiln --hit-dice rolled "),
    ],
)
def test_completion_offers_the_library(table, typed, first):
    assert suggestions(table, typed)[0] == first


@pytest.mark.parametrize(
    ("ruleset", "joins"), [("dual-ac", True), ("destiny", True), ("delvers", False), ("openhero", False)]
)
def test_a_5e_creature_joins_the_systems_that_build_on_5e(server, ruleset, joins):
    table = server.table({"ruleset": ruleset})
    assert (Library(table).names("kiln", ruleset=ruleset) == ["Kiln Drake"]) == joins
    assert bool(suggestions(table, "add kiln")) == joins
    reply = table.send("add kiln drake")
    assert reply.status_code == 200 if joins else "is made for 5e" in reply.text


def test_nothing_of_the_library_reaches_a_player(library):
    table = library.table
    alice = table.seat("Alice")

    def replies():
        lines = (
            "add bog",
            "add bog owl",
            "add bgo owl",
            "add owl --library",
            "add bog owl --hp 3",
            "attack bog",
        )
        asked = [table.send(line, alice).json() for line in lines]
        return asked, [suggestions(table, line, token) for line in lines for token in (alice, table.screen)]

    before = replies()
    with table.socket(alice, table=True) as phone:
        phone.drain()
        library.save(OWL, "owl")
        library.upload([OWL | {"name": "Bog Hag"}])
        table.run("add bog hag --hidden")
        assert phone.drain() == []
    assert replies() == before


def test_the_command_that_the_server_makes_cannot_be_sent(table):
    command = {"type": "AddFromLibrary", "name": "Owl", "original": {"name": "Owl"}}
    assert refusal(table.send(None, command=command)) == (400, "invalid")


def test_a_script_adds_from_its_tables_library(library):
    library.save(OWL)
    library.table.add(ambush("add 2 bog owl --hidden"))
    assert names(library.table) == ["Bog Owl 1", "Bog Owl 2"]


def test_play_adds_the_shipped_creatures(tmp_path):
    (tmp_path / "f.yaml").write_text("script: [add 2 cinder moth, add bog owl]")
    played = json.loads(roundkeeper("play", tmp_path / "f.yaml", "--json").stdout)
    assert [row["name"] for row in played["combatants"]] == ["Cinder Moth 1", "Cinder Moth 2"]
    assert played["refusals"] == [{"line": 2, "code": "unknown-name"}]
