"""The guide's example is added to a copy of the rules, as the guide says, and played."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.support.dice import command_line

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/adding-a-system.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"^```(\w+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))


def test_one_new_module_and_one_line_add_a_rule_system(tmp_path):
    rulesets = shutil.copytree(ROOT / "domain", tmp_path / "domain") / "rulesets"
    (rulesets / "grit.py").write_text(BLOCKS["python"], encoding="utf-8")
    old, new = (line[1:] for line in BLOCKS["diff"].splitlines())
    listing = (rulesets / "__init__.py").read_text(encoding="utf-8")
    assert old in listing.splitlines()
    (rulesets / "__init__.py").write_text(listing.replace(old, new), encoding="utf-8")
    (tmp_path / "fight.yaml").write_text(BLOCKS["yaml"], encoding="utf-8")

    # The working directory comes first on the path, so the copy stands in for the real `domain`.
    played = subprocess.run(
        command_line("play", "fight.yaml"),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert played.returncode == 0, played.stdout + played.stderr
    printed = map(str.strip, played.stdout.splitlines())
    assert [line for line in BLOCKS["text"].splitlines() if line not in printed] == [], played.stdout
