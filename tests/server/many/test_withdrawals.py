"""A withdrawal is known only to the server that took it."""


def test_whoever_withdrew_a_command_is_told_if_another_server_stores_it(here, there):
    with there.socket() as console:
        console.send({"type": "withdraw", "id": "x", "encounter": here.encounter})
        assert console.drain()[-1]["type"] == "withdrawn"
        stored = here.send("damage alice 5", id="x").json()
        assert [console.receive()["type"], console.receive()] == ["update", stored]
