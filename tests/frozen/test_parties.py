"""Four campaigns as release 0.1 stored them. Each fight's file gave Wren 40 hit points and AC 16.

ended     Wren was set to 15/60, cursed, renamed Vane, and spent a pellet. Then the fight ended.
prepared  `older` was prepared, and wounded her by 5. She then ended another fight at 40/50 with AC 18.
          After that, `newer` was prepared from a file with AC 19, and with Pell.
running   `abandoned` wounded her by 7 and was archived. `first` wounded her by 10 and ended. `second` set
          her pellets to 20, started, wounded her by 4, and is showing.
asking    A paused fight has her at 28, and `asking` waits to hear which numbers count.
"""

import json
import shutil
from pathlib import Path

import pytest

from server.store.sqlite.files import FILE_NAME
from tests.support.party import between_fights, conditions, health, members, rows, show
from tests.support.server import Server, Table

FOLDER = Path(__file__).parent / "parties-0.1"


@pytest.fixture
def campaign(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(FOLDER / FILE_NAME, tmp_path / "data" / FILE_NAME)
    stored = json.loads((FOLDER / "tables.json").read_text("utf-8"))
    with Server(tmp_path) as server:
        yield lambda name: (Table(server, stored[name]), stored[name]["fights"])
        assert "Traceback" not in server.output


def numbers(row):
    return *health(row), int(row["armor"][0]["value"]), row["supplies"][0]["value"]


def test_a_party_opens_whole_with_what_its_last_fight_kept_from_the_record(campaign):
    table, _ = campaign("ended")
    table.add({"party": True, "script": ["start"]})
    for row in (rows(table)["Vane"], members(table)["Vane"]["row"]):
        assert (numbers(row), conditions(row)) == ((15, 60, 16, 2), ["cursed"])


def test_a_rest_after_the_last_fight_still_counts(campaign):
    table, fights = campaign("ended")
    table.encounter = fights["first"]
    table.run("rest long")
    assert health(members(table)["Vane"]["row"]) == (60, 60)


def test_a_prepared_fight_takes_the_later_level_and_keeps_what_was_done_in_it(campaign):
    table, fights = campaign("prepared")
    assert numbers(members(table)["Wren"]["row"]) == (40, 50, 18, 3)
    table.encounter = fights["older"]
    assert numbers(rows(table)["Wren"]) == (35, 50, 18, 3)
    table.encounter = fights["newer"]
    assert numbers(rows(table)["Wren"]) == (35, 50, 19, 3)
    assert list(members(table)) == ["Wren", "Pell"]


def test_a_fight_under_way_goes_on_unchanged_and_counts_once(campaign):
    table, fights = campaign("running")
    table.encounter = fights["second"]
    before = table.view()
    assert numbers(members(table)["Wren"]["row"]) == (26, 40, 16, 20)
    assert table.view() == before
    table.run("damage wren 1", "end")
    table.server.restart()
    assert numbers(members(table)["Wren"]["row"]) == (25, 40, 16, 20)


def test_looking_at_an_abandoned_fight_or_changing_a_past_one_leaves_the_party_alone(campaign):
    table, fights = campaign("running")
    between_fights(table, "heal wren 2")
    table.encounter = fights["abandoned"]
    assert health(rows(table)["Wren"]) == (33, 40)
    show(table, fights["first"])
    table.run("rest long")
    assert health(members(table)["Wren"]["row"]) == (28, 40)


def test_the_question_of_which_numbers_count_can_still_be_answered(campaign):
    table, fights = campaign("asking")
    table.encounter = fights["asking"]
    table.run("answer dm paused", "end")
    assert health(members(table)["Wren"]["row"]) == (28, 40)
