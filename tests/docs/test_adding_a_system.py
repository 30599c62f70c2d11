"""Each example of the guide is added to a copy of the rules, as the guide says, and played."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/adding-a-system.md").read_text(encoding="utf-8")
EXAMPLES = {
    section.partition("\n")[0]: blocks
    for section in GUIDE.split("\n## ")
    if (blocks := dict(re.findall(r"^```(\w+)\n(.*?)^```", section, re.MULTILINE | re.DOTALL)))
}


def apply(diff, root):
    """A diff names one file. Each added line goes after the last line that was kept, added or removed."""
    header, *changes = diff.splitlines()
    path = root / header.removeprefix("--- ")
    lines, at = path.read_text(encoding="utf-8").splitlines(), 0
    for change in changes:
        sign, line = change[0], change[1:]
        if sign == "+":
            lines.insert(at, line)
        else:
            at = lines.index(line, at)
        if sign == "-":
            del lines[at]
        else:
            at += 1
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def test_the_guide_has_an_example_of_each_kind_of_rule():
    assert list(EXAMPLES) == [
        "A condition",
        "A feature that changes damage",
        "A property, with a trigger",
        "A whole system",
    ]


@pytest.mark.parametrize("blocks", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_plays_as_the_guide_shows_with_no_other_edit(blocks, tmp_path):
    shutil.copytree(ROOT / "domain", tmp_path / "domain")
    apply(blocks["diff"], tmp_path)
    if "python" in blocks:
        name, _, source = blocks["python"].partition("\n")
        (tmp_path / name.removeprefix("# ")).write_text(source, encoding="utf-8")
    (tmp_path / "fight.yaml").write_text(blocks["yaml"], encoding="utf-8")

    # The working directory comes first on the path, so the copy stands in for the real `domain`.
    played = subprocess.run(
        [sys.executable, "-m", "server", "play", "fight.yaml"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert played.returncode == 0, played.stdout + played.stderr
    printed = map(str.strip, played.stdout.splitlines())
    assert [line for line in blocks["text"].splitlines() if line not in printed] == [], played.stdout
