import pytest

from tests.support.server import Server, ambush, database, hit_points, refusal


def test_what_cannot_be_stored_is_unavailable_is_not_pushed_and_may_be_sent_again(tmp_path):
    with Server(tmp_path) as server, database(server) as store:
        table = server.table(ambush())
        before = table.view()
        with table.socket(table=True) as console:
            console.drain()
            store.execute("ALTER TABLE stored_events RENAME TO away")
            for reply in (
                table.send("damage alice 3", id="x"),
                table.request("POST", "/tables/{table}/encounters", json=ambush()),
                table.request("POST", "/tables/{table}/seats", table.join, json={"character": "Alice"}),
            ):
                assert refusal(reply) == (503, "unavailable")
            console.send({"type": "command", "id": "x", "text": "damage alice 3"})
            assert [(frame["type"], frame["code"]) for frame in console.drain()] == [
                ("refused", "unavailable")
            ]
            assert table.view() == before
            store.execute("ALTER TABLE away RENAME TO stored_events")
            table.send("damage alice 3", id="x").raise_for_status()
            assert [frame["position"] for frame in console.drain()] == [2]
        assert "The store failed" in server.output
        assert table.dm not in server.output
        server.restart()
        assert hit_points(table.summary(), "Alice") == 17


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        ("UPDATE stored_events SET state = CAST(replace(state, 'Bob', 'Rob') AS BLOB)", "damaged at event"),
        ("DELETE FROM stored_events", "missing"),
    ],
)
def test_a_damaged_fight_is_refused_and_locks_nobody_out_of_the_table(tmp_path, harm, cause):
    with Server(tmp_path) as server:
        table = server.table(ambush())
        server.kill()
        with database(server) as store:
            store.execute(f"{harm} WHERE originator_id = ?", [f"encounter:{table.encounter}"])
        server.start()
        reply = table.send("next")
        assert refusal(reply) == (503, "unavailable")
        assert cause in reply.text
        with table.socket() as console:
            assert console.snapshot["view"] is None
            assert table.add(ambush()) == console.receive()["encounter"]
        table.run("next")
