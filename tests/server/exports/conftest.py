import pytest
from click.testing import CliRunner

from server.cli import main
from tests.support.creatures import HAG, WREN
from tests.support.exports import exported
from tests.support.fights import Bout


@pytest.fixture
def run():
    """Runs the command line in this process."""
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def fight():
    bout = Bout(WREN | {"name": "Zoë"}, HAG)
    return bout.run("attack mire --roll 15 --damage 6", "damage mire 3", "undo", "redo", "next", "end")


@pytest.fixture
def log(fight):
    return exported(fight, "jsonl")
