"""A command that waits for the DM's answer, on a real server."""

from tests.support.reactors import KNIGHT, TOR
from tests.support.server import Server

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
