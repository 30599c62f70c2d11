"""The guide's stat block is converted, and gives what the guide shows."""

import re
from pathlib import Path

from click.testing import CliRunner

from server.cli import main

GUIDE = (Path(__file__).parents[2] / "docs/importing.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"^```\w+ (\w+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))


def test_the_pasted_stat_block_converts_as_shown():
    result = CliRunner().invoke(main, ["convert", "-"], input=BLOCKS["pasted"])
    assert (result.stdout, result.stderr) == (BLOCKS["converted"], BLOCKS["warnings"])
