"""Every example in the README and the docs is played.

A block fenced as `yaml encounter` is an encounter file. A block fenced as `text log`, anywhere before the
next encounter on the page, holds whole lines that `roundkeeper play` prints for it, in order; it may leave
lines out. A refusal fails the example unless the log shows it.
"""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.support.fights import Loaded

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^ *```(yaml encounter|text log) *\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def examples():
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))):
        text, shown = page.read_text(encoding="utf-8"), None
        found = []
        for block in BLOCK.finditer(text):
            place = f"{page.relative_to(ROOT).as_posix()}:{text.count(chr(10), 0, block.start()) + 1}"
            if block[1] == "yaml encounter":
                found.append(pytest.param(block[2], shown := [], id=place))
            else:
                assert shown is not None, f"{place}: a log with no encounter before it"
                shown += filter(None, map(str.strip, block[2].splitlines()))
        yield from found


@pytest.mark.parametrize(("encounter", "shown"), list(examples()))
def test_an_example_plays_and_prints_the_log_that_is_shown(encounter, shown, tmp_path, monkeypatch):
    monkeypatch.setattr("server.application.game.Chance", Loaded)
    file = tmp_path / "example.yaml"
    file.write_text(encounter, encoding="utf-8")
    result = CliRunner().invoke(main, ["play", str(file)], catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output
    printed = [line.strip() for line in result.stdout.splitlines()]
    assert [line for line in printed if line.startswith("> Script line") and line not in shown] == []
    rest = iter(printed)
    assert next((line for line in shown if line not in rest), None) is None, result.stdout
