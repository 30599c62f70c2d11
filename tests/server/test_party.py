import sqlite3

from tests.support.creatures import PELL, RAT, WREN
from tests.support.server import Server

CROSSBOW = {"name": "Crossbow", "damage": "1d8", "properties": ["ranged"], "capacity": 2, "ammo": "pellet"}
HERO = WREN | {
    "attacks": [*WREN["attacks"], CROSSBOW],
    "counters": {"rage": 3, "wind": {"maximum": 1, "rest": "short"}},
}
WEAR = (
    "damage wren 15",
    "attack rat --weapon sling --roll 1",
    "attack rat --weapon crossbow --roll 1",
    "spend rage",
    "spend wind",
)


def encounter(name="Second", *script, hero=HERO, **more):
    return {"name": name, "combatants": [hero, RAT], "script": script} | more


def wren(table):
    found = next(c for c in table.summary()["combatants"] if c["name"] == "Wren")
    return (
        found["hit_points"],
        found["supplies"]["pellet"],
        found["loaded"]["Crossbow"],
        found["pools"]["rage"],
        found["pools"]["wind"],
    )


def worn(server, *after):
    return server.table(encounter("First", "start", *WEAR, *after))


def test_wounds_counters_and_ammunition_are_carried_in_at_the_start(server):
    table = worn(server, "end")
    table.add(encounter())
    assert wren(table) == (40, 3, 2, 3, 1)
    table.run("start")
    assert wren(table) == (25, 2, 1, 2, 0)


def test_a_fight_prepared_earlier_takes_the_numbers_of_the_one_that_ended_since(server):
    table = server.table(encounter())
    second = table.encounter
    table.add(encounter("First", "start", *WEAR))
    table.run("end")
    table.encounter = second
    table.run("start")
    assert wren(table) == (25, 2, 1, 2, 0)


def test_a_new_level_keeps_the_wounds_and_raises_the_maximum(server):
    table = worn(server, "end")
    table.add(encounter("Second", "start", hero=HERO | {"hit_points": 50}))
    assert wren(table)[0] == 35


def test_a_number_that_the_dm_set_while_preparing_stays(server):
    table = worn(server, "end")
    table.add(encounter("Second", "set wren pellet 20", "start"))
    assert wren(table)[:2] == (25, 20)


def test_a_rest_counts_after_one_fight_or_before_the_next_and_refills_no_supply(server):
    table = worn(server, "end")
    table.run("rest short", "heal wren 4")
    table.add(encounter("Second", "start"))
    assert wren(table) == (29, 2, 1, 2, 1)
    table.run("end")
    table.add(encounter("Third", "rest long", "start"))
    assert wren(table) == (40, 2, 1, 3, 1)


def test_exhaustion_and_a_fall_are_carried_but_passing_conditions_are_not(server):
    table = worn(server, "condition wren exhaustion 2", "condition wren poisoned", "damage wren 25", "end")
    table.add(encounter("Second", "setting dice manual", "start"))
    assert set(table.summary()["combatants"][0]["conditions"]) == {"exhaustion", "unconscious", "prone"}


def test_the_dm_picks_the_numbers_of_a_character_who_is_still_in_a_paused_fight(server):
    for answer, numbers in (("paused", (25, 2, 1, 2, 0)), ("none", (40, 3, 2, 3, 1))):
        table = worn(server)
        first = table.encounter
        table.add(encounter("Second", "start"))
        assert [(p["for"], p["kind"]) for p in table.summary()["prompts"]] == [("dm", "party")]
        assert table.summary(table.screen)["prompts"] == []
        table.run(f"answer dm {answer}")
        assert wren(table) == numbers
        table.run("damage wren 5")
        table.encounter = first
        assert wren(table) == (25, 2, 1, 2, 0)


def test_nothing_is_asked_when_the_paused_fight_has_the_same_numbers_or_is_archived(server):
    table = server.table(encounter("First", "start"))
    table.add(encounter("Second", "start", "damage wren 1"))
    assert table.summary()["prompts"] == []
    second = table.encounter
    table.add(encounter("Third"))
    table.request("PUT", f"/encounters/{second}/archived", json={"archived": True}).raise_for_status()
    table.run("start")
    assert table.summary()["prompts"] == []


def test_undoing_the_end_never_alters_a_later_fight(server):
    table = worn(server, "end")
    first, second = table.encounter, table.add(encounter("Second", "start"))
    table.encounter = first
    table.run("undo", "damage wren 20", "end")
    table.encounter = second
    assert wren(table)[0] == 25


def test_a_change_to_an_old_fight_does_not_overwrite_what_a_later_one_wrote(server):
    table = worn(server, "end")
    first = table.encounter
    table.add(encounter("Second", "start", "damage wren 5", "end"))
    table.encounter = first
    table.run("rest long")
    table.add(encounter("Third", "start"))
    assert wren(table)[0] == 20


def test_a_demo_neither_takes_from_the_party_nor_writes_to_it(server):
    table = server.table()
    for _ in range(2):
        table.encounter = table.request("POST", "/tables/{table}/demos/toll-bridge").json()["id"]
        table.run("start")
        assert {c["health"] for c in table.summary()["combatants"]} == {"unhurt"}
        table.run("damage mira 9", "end")


def test_a_new_fight_can_bring_the_party_and_a_retired_character_stays_out(server):
    table = server.table({"combatants": [HERO, PELL], "script": ["start", "damage pell 4", "end"]})
    table.add({"combatants": [RAT]})
    with table.socket(table=True) as console:
        party = console.receive()["party"]
    assert [(member["name"], member["wounds"]) for member in party] == [("Wren", 0), ("Pell", 4)]
    table.request("DELETE", f"/tables/{{table}}/party/{party[0]['key']}").raise_for_status()
    table.add({"party": True, "combatants": [RAT], "script": ["start"]})
    assert [(c["name"], c["hit_points"]) for c in table.summary()["combatants"]] == [("Pell", 20), ("Rat", 9)]


def test_the_end_and_the_party_are_stored_together_or_not_at_all_and_survive_a_restart(tmp_path):
    with Server(tmp_path) as server:
        table = worn(server)
        with sqlite3.connect(server.data / "roundkeeper.sqlite") as store:
            store.execute(
                "CREATE TRIGGER full BEFORE INSERT ON stored_events WHEN NEW.topic = 'character-stored' "
                "BEGIN SELECT abs(-9223372036854775808); END"
            )
        assert table.send("end").status_code == 503
        assert table.view()["turn"]["phase"] == "running"
        store.execute("DROP TRIGGER full")
        store.close()
        server.restart()
        table.run("end")
        server.restart()
        table.add(encounter("Second", "start"))
        assert wren(table) == (25, 2, 1, 2, 0)


def test_a_character_who_was_stable_is_not_dying_in_the_next_fight(server):
    table = worn(server, "damage wren 25", "condition wren stable", "end")
    table.add(encounter("Second", "setting dice manual", "start"))
    assert "stable" in table.summary()["combatants"][0]["conditions"]
    assert table.summary()["prompts"] == []


def test_a_condition_that_was_to_end_in_one_fight_does_not_become_lasting(server):
    table = worn(server, "condition wren exhaustion --rounds 1", "end")
    table.add(encounter("Second", "start"))
    assert not table.summary()["combatants"][0]["conditions"]


def test_a_rest_in_a_fight_that_has_ended_takes_nothing_from_a_later_one(server):
    table = server.table(encounter("First", "start", "end"))
    first = table.encounter
    table.add(encounter("Second", "start", *WEAR, "end"))
    table.encounter = first
    table.run("rest short")
    assert wren(table) == (40, 3, 2, 3, 1)


def test_a_character_who_joins_late_brings_their_wounds(server):
    table = worn(server, "end")
    table.add({"combatants": [PELL, RAT], "script": ["start"]})
    table.send(None, command={"type": "add", "name": "Wren", "creature": HERO}).raise_for_status()
    assert wren(table) == (25, 2, 1, 2, 0)


def test_a_character_who_fled_keeps_their_wounds_and_one_who_stayed_at_home_is_left_alone(server):
    table = worn(server, "remove wren", "end")
    table.add(encounter("Second", "remove wren", "start", "end"))
    table.add(encounter("Third", "start"))
    assert wren(table) == (25, 2, 1, 2, 0)


def test_temporary_hit_points_last_from_fight_to_fight_until_a_long_rest(server):
    table = worn(server, "temp wren 6", "end")
    table.add(encounter("Second", "start", "damage wren 2", "end"))
    assert (wren(table)[0], table.summary()["combatants"][0]["temp_hit_points"]) == (25, 4)
    table.add(encounter("Third", "rest long", "start"))
    assert table.summary()["combatants"][0]["temp_hit_points"] == 0
