"""Screens on one server follow what is done through the other, without being asked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.exports import export
from tests.support.server import ambush, database, refusal, roundkeeper, stored_lines


def until(socket, kind, **wanted):
    """The first frame of this kind with these fields."""
    while (frame := socket.receive())["type"] != kind or any(frame.get(k) != v for k, v in wanted.items()):
        pass
    return frame


def replay(table, at):
    table.request(
        "PUT", "/tables/{table}/replay", json={"encounter": table.encounter, "at": at}
    ).raise_for_status()


def test_each_audience_gets_the_same_frames_on_both_in_order_and_once(here, there):
    lines = ("damage lurker 1", "attack chief --roll 15 --damage 4", "undo", "reveal lurker", "next") * 2
    with here.socket(here.screen) as near, there.socket(here.screen) as far:
        for number, line in enumerate(lines):
            (here, here, there)[number % 3].send(line)
        positions = list(range(near.snapshot["position"] + 1, here.view(here.screen)["position"] + 1))
        frames = [near.receive() for _ in positions]
        assert [frame["position"] for frame in frames] == positions
        assert [far.receive() for _ in positions] == frames
        assert (len(frames) > 5, near.drain(), far.drain()) == (True, [], [])


def test_a_new_fight_and_its_closing_hash_are_shown(here, there):
    with there.socket(here.screen, table=True) as screen:
        until(screen, "snapshot", encounter=here.add(ambush()))
        here.run("end")
        with here.socket(table=True) as console:
            closing_hash = console.receive()["closing_hash"]
        until(screen, "table", closing_hash=closing_hash)


def test_a_revoked_screen_sees_nothing_that_came_after(here, there, relay):
    with there.socket(here.screen) as screen:
        with relay.deaf():
            here.run("damage alice 1")
            here.request("POST", "/tables/{table}/revocations", json={"role": "screen"})
            here.run("damage alice 2")
        frames = iter(screen.receive, None)
        assert next(frame for frame in frames if frame.get("position") != 2)["type"] == "refused"


def test_the_console_is_told_who_is_connected_to_the_other_server(here, there):
    alice = here.seat("Alice")
    with here.socket(table=True) as console:
        with there.socket(alice), there.socket(here.screen), here.socket(here.screen):
            assert until(console, "table", screens=2)["seats"][0]["connected"]
        while (frame := until(console, "table")).get("screens") or frame["seats"][0].get("connected"):
            pass


def test_a_replay_reaches_the_other_server_and_ends_there_too(here, there):
    then = here.view(here.screen)
    here.run("damage alice 3")
    with there.socket(here.screen, table=True) as screen:
        with here.socket(table=True) as console:
            for end in (lambda: replay(there, None), lambda: here.run("next")):
                replay(here, 1)
                assert until(screen, "replay")["view"] == then
                until(console, "table", replaying=True)
                end()
                assert until(screen, "replay").get("view") is None
                assert not until(console, "table").get("replaying")
            replay(here, 1)
            assert until(screen, "replay")["view"] == then
        # The last console has gone.
        assert until(screen, "replay").get("view") is None


def test_a_server_that_opens_the_table_later_learns_of_the_replay_and_the_screens(here, servers):
    with here.socket(here.screen), here.socket():
        replay(here, 0)
        with here.at(servers[1]).socket(table=True) as console:
            until(console, "table", replaying=True, screens=1)


def test_a_log_imported_from_the_command_line_appears_on_running_servers(here, there, tmp_path):
    (tmp_path / "log").write_text(export(here, "jsonl"), "utf-8")
    with there.socket() as console:
        done = roundkeeper("import", tmp_path / "log", "--table", here.id, *here.server.place)
        assert f"as {until(console, 'snapshot')['encounter']}." in done.stdout


def test_a_table_deleted_under_running_servers_is_gone_from_both(here, there):
    with there.socket() as console, database(here.server) as store:
        streams = [f"table:{here.id}", f"encounter:{here.encounter}"]
        store.execute("DELETE FROM stored_events WHERE originator_id = ANY(%s)", [streams])
        assert refusal(here.send("next")) == (401, "unauthorized")
        with pytest.raises(ConnectionClosed):
            console.receive()
    assert refusal(there.send("next")) == (401, "unauthorized")
    assert stored_lines(here) == []


def test_what_was_stored_while_a_server_was_not_listening_reaches_its_screens(here, there):
    with there.socket() as console, database(here.server) as store:
        listeners = "FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^(LISTEN|SELECT$)'"
        assert store.execute(f"SELECT pg_terminate_backend(pid) {listeners}").rowcount
        here.run("next", "next")
        assert [console.receive()["position"] for _ in range(2)] == [2, 3]


def test_a_table_and_its_fight_agree_after_both_servers_race_to_end_and_resume_it(here, there):
    def play(table):
        lines = ("end", "undo", "damage alice 0", "undo", "redo") * 5
        return {table.send(line).status_code for line in lines}

    with there.socket(table=True) as console, ThreadPoolExecutor() as pool:
        assert max(set().union(*pool.map(play, (here, there, here, there)))) < 500
        view = there.view()
        assert view == here.view()
        *_, listed = (frame for frame in console.drain() if frame["type"] == "table")
        assert listed["encounters"][0]["phase"] == view["turn"]["phase"]
