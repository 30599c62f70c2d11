import json

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.support.creatures import RAT, WREN


@pytest.fixture
def play(tmp_path):
    def run(script, *options, **fields):
        file = tmp_path / "fight.json"
        file.write_text(json.dumps({"combatants": [WREN, RAT], "script": script} | fields))
        return CliRunner().invoke(main, ["play", str(file), *options], catch_exceptions=False)

    return run


def test_play_prints_the_log_and_dice_are_auto_by_default(play):
    result = play(["start", "attack rat"])
    assert (result.exit_code, "server's dice" in result.stdout) == (0, True)


def test_play_goes_on_after_a_refusal_and_exits_with_one(play):
    result = play(["start", "# a note", "damage bat 1", "damage rat 2"], "--json")
    summary = json.loads(result.stdout)
    assert (result.exit_code, summary["refusals"]) == (1, [{"line": 3, "code": "unknown-name"}])
    assert summary["combatants"][1]["hit_points"] == 7


def test_a_bad_file_exits_with_two(play):
    result = play([], rulset="5e")
    assert (result.exit_code, result.stdout, 'Did you mean "ruleset"?' in result.stderr) == (2, "", True)


def test_a_missing_file_exits_with_two(tmp_path):
    result = CliRunner().invoke(main, ["play", str(tmp_path / "gone.yaml")], catch_exceptions=False)
    assert (result.exit_code, "cannot be read" in result.stderr) == (2, True)
