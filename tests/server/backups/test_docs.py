import re
import shlex

from server.backups.archive import Manifest
from server.store.location import StoreLocation
from tests.server.backups.stores import done, rows
from tests.support.server import ROOT

PAGE = (ROOT / "docs/backups.md").read_text(encoding="utf-8")


def test_every_example_runs_and_does_what_the_page_says(laptop, played, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROUNDKEEPER_DATA", str(laptop.folder))
    for line in "".join(re.findall(r"^```sh\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)).splitlines():
        program, *arguments = shlex.split(line.replace("$URL", url))
        assert program == "roundkeeper"
        done(*arguments)
    assert (
        rows(StoreLocation(tmp_path / "new-laptop"))
        == rows(StoreLocation(tmp_path / "from-the-club"))
        == played.rows
    )
    assert "table:home" not in {row[0] for row in rows(laptop)}


def test_every_field_of_the_manifest_is_described():
    assert [field for field in Manifest.__struct_fields__ if f"`{field}`" not in PAGE] == []
