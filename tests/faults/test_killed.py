from tests.faults import kills


def test_a_server_killed_under_play_loses_nothing_acknowledged_and_doubles_nothing(tmp_path, either_database):
    checked = kills.run(tmp_path, 6, seed=7, url=either_database)
    assert checked["kills under play"] == 6
    assert checked["commands on their way at a kill"] > 0
