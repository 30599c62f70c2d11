import os
import re
import shutil
import subprocess
import sys
import zipfile

from tests.support import server as support
from tests.support.server import ROOT, Server, home_table

SOURCES = ("domain", "projections", "server", "scripts")
FILES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


def python(*arguments, cwd):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_built_with_no_node_serves_the_screens_and_plays_the_demo_outside_the_checkout(
    tmp_path, monkeypatch
):
    # Laid out like a source archive, with its screens built, so that no network is needed.
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in FILES:
        shutil.copy(ROOT / file, source)
    (source / "PKG-INFO").write_text("Metadata-Version: 2.4\nName: roundkeeper\nVersion: 0\n")
    monkeypatch.setenv("PATH", os.devnull)
    python("-m", "hatchling", "build", "--target", "wheel", cwd=source)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(site)
    shutil.rmtree(source)
    assert "roundkeeper = server.cli:main" in next(site.glob("*.dist-info/entry_points.txt")).read_text()
    for package in SOURCES[:3]:
        assert python("-c", f"import {package}; print({package}.__file__)", cwd=site).startswith(str(site))

    catalog = [file.relative_to(ROOT) for file in (ROOT / "domain/rulesets/d20/catalog").rglob("*.*")]
    assert catalog
    assert [file for file in catalog if not (site / file).is_file()] == []

    monkeypatch.setattr(support, "ROOT", site)
    # A forked server would run the checkout, and not the wheel.
    monkeypatch.setattr(Server, "forked", False)
    with Server(tmp_path, "--demo") as server:
        for screen in ("/", "/dm", "/player", "/table", "/join"):
            page = server.http.get(screen).raise_for_status()
            assert "default-src 'self'" in page.headers["content-security-policy"]
        assets = [
            server.http.get(path).raise_for_status() for path in re.findall(r'"(/assets/.+?)"', page.text)
        ]
        assert {"text/javascript", "text/css"} <= {
            a.headers["content-type"].partition(";")[0] for a in assets
        }
        assert all("immutable" in asset.headers["cache-control"] for asset in assets)
        table = home_table(server)
        table.send("start")
        table.run("attack brannoch --as mira --roll 1")
        assert table.summary()["attacks"][-1]["outcome"] == "critical-miss"
