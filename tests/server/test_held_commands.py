"""A command that waits for the DM's answer, on a real server."""

from tests.support.party import conditions, log, members
from tests.support.reactors import KNIGHT, TOR
from tests.support.server import Server, ambush, hit_points

DUEL = {"name": "Duel", "ruleset": "5e", "combatants": [TOR, KNIGHT], "script": ["start"]}


def test_a_held_command_is_acknowledged_shows_nothing_and_outlasts_a_restart(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(DUEL)
        tor = table.seat("Tor")
        before = table.view(tor)
        with table.socket(tor) as phone:
            phone.drain()
            reply = table.send("attack Knight --roll 12 --damage 3", tor)
            assert (reply.json()["position"], phone.drain()) == (before["position"], [])
        table = table.at(server.restart())
        assert table.view(tor) == before
        table.run("answer Knight none")
        after = table.summary(tor)

    assert after["position"] == before["position"] + 1
    assert [attack["outcome"] for attack in after["attacks"]] == ["hit"]


def test_what_the_dm_did_unseen_outlasts_a_players_undo_and_a_restart(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(DUEL)
        tor = table.seat("Tor")
        table.run("do dodge", token=tor)
        table.run("condition Tor cursed --secret", "set Knight ac 12")
        with table.socket(tor) as phone:
            phone.drain()
            table.run("undo", token=tor)
            assert len(phone.drain()) == 1
        after = table.summary()
        assert table.at(server.restart()).summary() == after

    assert next(one["conditions"] for one in after["combatants"] if one["name"] == "Tor") == ["cursed"]


def test_a_log_in_which_a_players_undo_repeated_and_took_actions_imports_as_it_stood(server):
    breath = {"name": "Breath", "damage": "2d6", "save": {"ability": "dex", "dc": 10}, "recharge": 5}
    fight = ambush("next")
    fight["combatants"][2] |= {"attacks": [breath]}
    table = server.table(fight)
    bob = table.seat("Bob")
    table.run("attack Bob --as Chief --weapon breath --roll 20 --damage 1,1 --force")
    table.run("next", token=bob)
    table.run("answer Chief 6", "condition Alice cursed --secret", "damage Lurker 8")
    table.run(f"correct {table.view()['position']} --amount 2")
    first, again = (table.send("undo", bob, id="once").json() for _ in range(2))
    stood = table.summary()
    assert (first, stood["turn"], hit_points(stood, "Lurker")) == (again, "Bob", 18)
    assert ("took back" in log(table), conditions(members(table)["Alice"]["row"])) == (True, ["cursed"])

    export = "/encounters/{encounter}/export"
    for form in ("jsonl", "csv", "md", "html"):
        told = table.request("GET", export, bob, params={"format": form}).raise_for_status().text
        assert not any(word in told for word in ("took back", "Lurker", "cursed"))
    audit = table.request("GET", export).content
    table.encounter = table.request("POST", "/tables/{table}/imports", content=audit).json()["id"]
    assert table.summary() == stood
