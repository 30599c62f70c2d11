"""`roundkeeper forecast`."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.support import dice
from tests.support.forecasts import children_of, eventually, fighter, skirmish, stalemate, status_of
from tests.support.server import ROOT, roundkeeper

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc, or needs a terminal.")


@pytest.fixture
def file(tmp_path):
    def written(encounter):
        (tmp_path / "fight.yaml").write_text(json.dumps(encounter), "utf-8")
        return tmp_path / "fight.yaml"

    return written


def forecast(file, *flags, fights=20, workers=1):
    done = roundkeeper("forecast", file, "--fights", fights, "--workers", workers, "--json", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def test_one_seed_gives_one_result_on_any_number_of_cores(file):
    rolled = {"name": "Rat", "count": 2, "armor_class": 10, "hit_dice": "2d6"}
    path = file(skirmish("start", "attack Bob --as Goblin_1 --force", more=[rolled]))
    one, two, other = (
        forecast(path, "--seed", seed, fights=60, workers=workers)
        for seed, workers in ((5, 1), (5, 2), (6, 1))
    )
    assert one == two
    assert one[0] | {"seed": 6} != other[0]
    assert (one[0]["fights"], one[0]["refused"], one[1]) == (60, 0, "")
    assert 0 < one[0]["party_wins"] < 1 < one[0]["mean_rounds"]


def test_the_text_gives_the_chances_the_party_and_what_was_assumed(file):
    flags = "--fights", 10, "--enemies", "focus", "--party", "save", "--area", 5
    text = roundkeeper("forecast", file(skirmish()), *flags).stdout
    assert text.startswith("Skirmish: 10 fights, seed 0\n\nThe party wins")
    for part in ("±", " of 14", "Arrow ", "Alice: Twig", "Enemies focus", "party saves", "up to 5"):
        assert part in text


def test_the_forecast_starts_after_the_script_and_names_a_refused_line(file):
    told, warnings = forecast(file(skirmish("start", "damage Bobo 1", "damage Bob 9")))
    assert [one["hit_points"] for one in told["characters"]] == [14, 5]
    assert warnings.startswith("Script line 2 is refused (unknown-name)")


@pytest.mark.parametrize("last", ["end", "damage Goblin_1,Goblin_2 99"])
def test_a_script_that_plays_the_fight_out_is_left_out(file, last):
    told, warnings = forecast(file(skirmish("start", "damage Bob 9", last)))
    assert [one["hit_points"] for one in told["characters"]] == [14, 14]
    assert "starts before it" in warnings


def test_a_fight_that_cannot_end_is_counted_as_cut_off(file):
    told, _ = forecast(file(stalemate()), fights=2)
    assert (told["cut_off"], told["party_wins"], told["party_loses"]) == (1, 0, 0)


def test_a_fight_with_one_side_is_refused_with_the_reason(file):
    done = roundkeeper("forecast", file({"combatants": [fighter("Alice", "players")]}))
    assert (done.returncode, done.stdout) == (1, "")
    assert "two sides" in done.stderr


@pytest.mark.parametrize(("flags", "named"), [((), "cannot be read"), (("--fights", 0), "--fights")])
def test_a_bad_file_or_flag_exits_with_2(tmp_path, flags, named):
    done = roundkeeper("forecast", tmp_path / "none.yaml", *flags)
    assert (done.returncode, named in done.stderr) == (2, True)


@on_linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_terminal_shows_progress_and_stopping_leaves_no_process(file, stop):
    ours, terminal = os.openpty()
    command = dice.command_line("forecast", file(skirmish()), "--fights", 1_000_000, "--workers", 2)
    # A shell starts a background job with SIGINT ignored, and children inherit that.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    started = subprocess.Popen(command, cwd=ROOT, stderr=terminal, preexec_fn=hear_ctrl_c)
    with started as process, open(ours, "rb", 0) as screen:
        os.close(terminal)
        try:
            shown = b""
            while shown.count(b"/1000000") < 2:
                shown += screen.read(1000)
            workers = children_of(process.pid)
            process.send_signal(getattr(signal, stop))
            assert process.wait(60) != 0
        finally:
            process.kill()
    assert len(workers) == 2
    eventually(lambda: not any(map(status_of, workers)))
