import sqlite3

import pytest

from tests.support.creatures import PELL, RAT, WREN
from tests.support.party import between_fights, conditions, health, log, members, rows, show
from tests.support.server import Server, refusal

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


def test_wounds_counters_and_ammunition_show_in_the_next_fight_before_it_starts(server):
    table = worn(server, "end")
    table.add(encounter())
    assert wren(table) == (25, 2, 1, 2, 0)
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


def test_exhaustion_and_a_fall_are_carried(server):
    table = worn(server, "condition wren exhaustion 2", "damage wren 25", "end")
    table.add(encounter("Second", "setting dice manual", "start"))
    assert set(table.summary()["combatants"][0]["conditions"]) == {"exhaustion", "unconscious", "prone"}


def test_a_paused_fight_and_a_later_one_each_wound_the_character_once(server):
    table = worn(server)
    first = table.encounter
    table.add(encounter("Second", "start"))
    assert (wren(table), table.summary()["prompts"]) == ((25, 2, 1, 2, 0), [])
    table.run("damage wren 5", "end")
    show(table, first)
    assert wren(table) == (20, 2, 1, 2, 0)
    table.run("damage wren 3", "end")
    assert health(members(table)["Wren"]["row"]) == (17, 40)


def test_a_fight_that_is_prepared_during_play_shows_the_wounds_so_far(server):
    table = worn(server)
    played, prepared = table.encounter, table.add(encounter(), show=False)
    assert wren(table)[0] == 25
    assert refusal(table.send("rest long")) == (409, "not-allowed")
    table.encounter = played
    table.run("damage wren 5")
    table.encounter = prepared
    assert wren(table)[0] == 20
    table.encounter = played
    table.run("undo", "undo", "redo")
    table.encounter = prepared
    assert wren(table) == (25, 2, 1, 2, 0)


def test_the_dm_is_told_when_a_prepared_fight_changes_a_character_who_is_playing(server):
    table = worn(server)
    played, _ = table.encounter, table.add(encounter(), show=False)
    table.run("heal wren 3")
    assert 'Wren is playing in "First", and changes there too.' in log(table)
    table.encounter = played
    assert wren(table)[0] == 28


def test_a_players_late_command_for_a_past_fight_is_refused_and_not_silently_kept_there(server):
    table = worn(server, "end")
    first, token = table.encounter, table.seat("Wren")
    table.add(encounter("Second", "start"))
    table.encounter = first
    assert refusal(table.send("damage wren 5", token)) == (409, "stale")


def test_undoing_the_end_never_alters_a_later_fight(server):
    table = worn(server, "end")
    first, second = table.encounter, table.add(encounter("Second", "start"))
    table.encounter = first
    table.run("undo", "damage wren 20", "end")
    assert "Wren has been in a later fight, so this does not change the party." in log(table)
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
        table = server.table(encounter("First", "start"))
        table.run(*WEAR)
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


def with_party(table, name="Next", *script):
    return table.add({"name": name, "party": True, "combatants": [RAT], "script": script})


@pytest.mark.parametrize(
    ("hit_points", "script", "expected"),
    [
        (40, ("set wren max_hp 60", "set wren hp 15"), (15, 60)),
        (60, ("set wren max_hp 40", "damage wren 10"), (30, 40)),
    ],
)
@pytest.mark.parametrize("from_a_file", [False, True])
def test_a_maximum_that_was_raised_or_drained_stays_so(server, hit_points, script, expected, from_a_file):
    hero = HERO | {"hit_points": hit_points}
    table = server.table(encounter("First", "start", *script, "end", hero=hero))
    table.add(encounter(hero=hero)) if from_a_file else with_party(table)
    table.run("start")
    assert (health(rows(table)["Wren"]), conditions(rows(table)["Wren"])) == (expected, [])


def test_a_drain_outlasts_a_new_level_and_a_rest_and_ends_when_the_dm_says(server):
    table = server.table(encounter("First", "start", "set wren max_hp 30", "end"))
    table.add(encounter("Second", "rest long", hero=HERO | {"hit_points": 48}))
    assert (health(rows(table)["Wren"]), members(table)["Wren"]["drained_from"]) == ((38, 38), 48)
    assert "still has a maximum of 38, lowered from 48" in log(table)
    between_fights(table, "set wren max_hp 48")
    assert health(rows(table)["Wren"]) == (38, 48)


def test_a_new_level_and_a_new_name_reach_every_fight_and_the_player_keeps_the_seat(server):
    table = server.table(encounter("A", "start"))
    a, token, b = table.encounter, table.seat("Wren"), table.add(encounter("B"), show=False)
    maul = {"name": "Maul", "damage": "2d6"}
    veteran = HERO | {"name": "Wren Vane", "hit_points": 52, "armor_class": 18, "attacks": [maul]}
    table.encounter = a
    table.send(None, command={"type": "edit", "target": "Wren", "creature": veteran}).raise_for_status()
    table.run("end")

    def is_the_veteran():
        row = rows(table, token)["Wren Vane"]
        assert (health(row), row["armor"][0]["value"], row["mine"]) == ((52, 52), "18", True)
        assert [attack["name"] for attack in row["attacks"]] == ["Maul"]
        assert list(members(table)) == ["Wren Vane"]

    show(table, b)
    is_the_veteran()
    table.run("start", "end")
    is_the_veteran()
    with_party(table)
    is_the_veteran()
    table.add(encounter("From the old file"))
    is_the_veteran()
    with table.socket(table=True) as console:
        assert console.receive()["seats"][0]["characters"] == ["Wren Vane"]


def test_a_file_that_gives_little_more_than_a_name_takes_nothing_away(server):
    table = worn(server, "end")
    table.add(encounter(hero={"name": "wren", "side": "players", "armor_class": 19}))
    assert (wren(table), rows(table)["Wren"]["armor"][0]["value"]) == ((25, 2, 1, 2, 0), "19")


def test_a_newcomer_may_take_a_name_that_a_member_gave_up(server):
    table = worn(server, "set wren name Vane", "end")
    token = table.seat("Vane")
    between_fights(table, {"type": "add", "name": "Wren", "creature": {"hit_points": 7}})
    with_party(table)
    found = {name: (health(row), row["mine"]) for name, row in rows(table, token).items()}
    assert found == {"Vane": ((25, 40), True), "Wren": ((7, 7), False)}


@pytest.mark.parametrize(("change", "then"), [("heal wren 10", 35), ("damage wren 5", 20)])
def test_what_happens_before_the_start_counts_from_the_real_numbers(server, change, then):
    table = worn(server, "end")
    other = table.add(encounter("Other"), show=False)
    table.add(encounter())
    table.run(change)
    assert wren(table)[0] == then
    table.run("undo")
    assert members(table)["Wren"]["row"]["hit_points"] == 25
    table.run("redo", "start")
    assert wren(table)[0] == then
    table.encounter = other
    assert wren(table)[0] == then


def test_undoing_and_redoing_the_end_of_an_old_fight_leaves_the_party_as_the_later_one_left_it(server):
    table = worn(server, "end")
    first = table.encounter
    table.add(encounter("Second", "start", "damage wren 5", "set wren ac 19", "end"))
    party = members(table)
    show(table, first)
    for line in ("undo", "redo", "undo", "undo turn", "end"):
        table.run(line)
        assert members(table)["Wren"]["row"] == party["Wren"]["row"]


def test_a_fight_that_was_ended_too_soon_goes_on_counting(server):
    table = worn(server, "end")
    between_fights(table, "set wren ac 19")
    table.run("undo", "damage wren 5", "end")
    row = members(table)["Wren"]["row"]
    assert (health(row), row["armor"][0]["value"]) == ((20, 40), "19")


def test_starting_the_next_fight_by_mistake_does_not_shut_the_last_one(server):
    table = worn(server, "end")
    first = table.encounter
    table.add(encounter("Second", "start"))
    table.run("undo")
    show(table, first)
    table.run("rest long")
    assert members(table)["Wren"]["row"]["hit_points"] == 40


def test_undo_and_redo_pass_over_what_the_party_changed_meanwhile(server):
    table = worn(server, "damage wren 5")
    between_fights(table, "set wren pellet 9")
    assert table.view()["history"]["undo"] == ["Wren takes 5 damage"]
    table.run("undo")
    assert wren(table)[:2] == (25, 9)
    table.run("redo")
    assert wren(table)[:2] == (20, 9)
    between_fights(table, "heal wren 99")
    for line in ("undo", "redo"):
        table.run(line)
        assert (wren(table)[0], members(table)["Wren"]["row"]["hit_points"]) == (40, 40)


@pytest.mark.parametrize("name", ["petrified", "poisoned", "cursed"])
def test_a_condition_that_lasts_until_cleared_outlasts_the_fight(server, name):
    table = worn(server, f"condition wren {name}", "end")
    with_party(table, "Second", "start", "end", "rest long")
    assert conditions(rows(table)["Wren"]) == [name]
    table.run(f"clear wren {name}")
    with_party(table)
    assert conditions(rows(table)["Wren"]) == []


def test_the_log_names_each_condition_that_ends_with_the_fight(server):
    laid = (
        "prone",
        "blinded --until end:rat",
        "frightened --save con:30",
        "bless --rounds 10 --concentration",
    )
    table = worn(server, *(f"condition wren {words}" for words in reversed(laid)), "end")
    assert conditions(members(table)["Wren"]["row"]) == []
    for name in ("prone", "blinded", "frightened", "bless"):
        assert f"{name} ends (" in log(table)
    assert "stops concentrating on bless (" in log(table)


def test_a_long_spell_runs_on_through_fights_and_rests_with_its_concentration(server):
    script = ["start", "condition pell warded --rounds 700 --concentration --as wren", "next", "next", "end"]
    table = server.table({"combatants": [HERO, PELL], "script": script})
    with_party(table, "Second", "rest short", "start")
    assert conditions(rows(table)["Wren"]) == ["concentrating"]
    assert [(one["name"], one["ends"]) for one in rows(table)["Pell"]["conditions"]] == [
        ("warded", "9 minutes")
    ]
    table.run("end", "rest short")
    assert [conditions(member["row"]) for member in members(table).values()] == [[], []]


def test_a_spell_ends_on_one_who_was_elsewhere_when_its_caster_lost_concentration(server):
    script = ["start", "condition pell warded --concentration --as wren", "end"]
    table = server.table({"combatants": [HERO, PELL], "script": script})
    with_party(table, "Without the caster", "remove wren")
    assert conditions(rows(table)["Pell"]) == ["warded"]
    table.add(encounter("Alone", "start", "clear wren concentrating", "end"))
    assert conditions(members(table)["Pell"]["row"]) == []


def test_characters_of_a_fight_that_was_never_played_are_offered_for_the_next(server):
    table = server.table()
    table.add(encounter(), show=False)
    table.run("add Pell --side players --hp 12", "add Typo --side players", "undo")
    first = table.encounter
    with_party(table)
    assert set(rows(table)) == {"Wren", "Pell", "Rat"}
    table.encounter = first
    table.run("redo")
    assert list(members(table)) == ["Wren", "Pell", "Typo"]


def test_add_finds_a_member_by_name_also_one_who_left_this_fight(server):
    table = worn(server)
    table.run("remove wren", "add wren")
    assert wren(table) == (25, 2, 1, 2, 0)
    table.run("damage wren 1", "end")
    table.add({"combatants": [RAT], "script": ["add Wren"]})
    assert (wren(table)[0], list(members(table))) == (24, ["Wren"])


def test_undoing_an_add_takes_back_the_stat_block_that_came_with_it(server):
    table = worn(server, "end")
    table.add({"combatants": [RAT]})
    table.run("add Wren --side players --hp 5")
    assert health(members(table)["Wren"]["row"]) == (1, 5)
    table.run("undo")
    assert health(members(table)["Wren"]["row"]) == (25, 40)


def test_a_phone_sees_what_the_dm_changes_between_fights(server):
    table = worn(server, "end")
    with table.socket(table.seat("Wren")) as phone:
        between_fights(table, "rest long")
        assert phone.receive()["changes"]["combatants"][0]["hit_points"] == 40
