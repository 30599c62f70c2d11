"""The tests' own dice: the same for each test, whatever ran before it."""

import json

from click.testing import CliRunner

from server.cli import main
from tests.support.server import Server, ambush, roundkeeper

ROLL = "roll 20d20 --dice auto"


def rolled(table):
    table.run(ROLL)
    return table.view()["log"][-1]["lines"]


def test_each_fight_rolls_the_same_dice_under_new_ids_whatever_the_server_did_before(tmp_path):
    with Server(tmp_path) as server:
        tables = [server.table(ambush()) for _ in range(2)]
        first = rolled(tables[0])
        assert rolled(tables[0]) != first
        assert rolled(tables[1]) == first
        tables.append(server.restart().table(ambush()))
        assert rolled(tables[2]) == first
        assert len({row["id"] for table in tables for row in table.view()["combatants"]}) == 3 * 4


def test_the_command_rolls_the_same_dice_in_this_process_and_in_another(tmp_path):
    file = tmp_path / "fight.json"
    file.write_text(json.dumps(ambush(ROLL)))
    here = CliRunner().invoke(main, ["play", str(file)]).stdout
    assert "20d20" in here
    assert roundkeeper("play", file).stdout == here
