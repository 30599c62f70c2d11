import json

import pytest

from tests.support.server import ambush, hit_points, roundkeeper


def play(folder, encounter, *flags, **environment):
    file = folder / "fight.json"
    file.write_text(json.dumps(encounter))
    return roundkeeper("play", file, *flags, **environment)


def test_play_prints_the_dms_log_and_what_is_still_asked_and_stores_nothing(tmp_path):
    script = ambush("damage lurker 3", "undo", "attack chief --showmods", "attack chief --roll 15")
    done = play(tmp_path, script, ROUNDKEEPER_DATA=str(tmp_path / "data"))
    assert (done.returncode, done.stderr) == (0, "")
    for part in ("Ambush\n", "(undone) Lurker", "> Sword on Chief", "Waiting for Alice"):
        assert part in done.stdout
    assert not (tmp_path / "data").exists()


def test_play_goes_on_after_a_refusal_and_exits_with_1(tmp_path):
    done = play(tmp_path, ambush("damage nobody 1", "damage alice 3"), "--json")
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["refusals"]) == (1, [{"line": 2, "code": "unknown-name"}])
    assert hit_points(summary, "Alice") == 17
    assert "nobody" in done.stderr


def test_the_summary_of_play_is_that_of_the_api(tmp_path, server):
    encounter = ambush("attack chief --roll 15")
    played, served = json.loads(play(tmp_path, encounter, "--json").stdout), server.table(encounter).summary()
    for summary in (played, served):
        for item in (*summary["combatants"], *summary["prompts"]):
            del item["id"]
    assert played == served | {"refusals": []}
    assert served["attacks"] == [{"attacker": "Alice", "target": "Chief", "total": 20, "outcome": "hit"}]


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.yaml", "cannot be read"), (".", "cannot be read"), ("bad.yaml", "line 2")]
)
def test_a_bad_file_exits_with_2_and_names_the_cause(tmp_path, name, cause):
    (tmp_path / "bad.yaml").write_text("name: Bad\ncombatnts: []\n")
    done = roundkeeper("play", tmp_path / name, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr.lower()


def test_a_console_that_lacks_a_character_does_not_stop_play(tmp_path):
    done = play(tmp_path, ambush() | {"name": "Drachenhöhle"}, PYTHONIOENCODING="cp866")
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Drachenh?hle")
