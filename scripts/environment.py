"""Makes `.venv` hold Roundkeeper, with its screens built, and does nothing if it already does.

So once it has run with a network, the project starts without one.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_STAMP = VENV / "roundkeeper-stamp"


def _fingerprint() -> str:
    digest = hashlib.sha256(str(ROOT).encode())
    sources = [ROOT / "pyproject.toml"]
    for folder, folders, files in os.walk(ROOT / "web"):
        folders[:] = [name for name in folders if name not in ("node_modules", "generated")]
        # What a file manager or an editor leaves behind must not call for a network.
        sources += (Path(folder, name) for name in files if name[0] != "." and name[-1] != "~")
    for file in sorted(sources):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _create() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check
        sys.exit("Roundkeeper needs Python 3.11 or newer. Name one in the variable PYTHON.")
    # Cleared, because links to a Python that has since been removed would be left as they are.
    venv.create(VENV, clear=not PYTHON.exists(), with_pip=True, symlinks=os.name != "nt")


def prepare(*, dev: bool) -> None:
    fingerprint = _fingerprint()
    wanted = f"{fingerprint} dev" if dev else fingerprint
    built = (ROOT / "server/static/index.html").exists()
    if built and PYTHON.exists() and _STAMP.exists() and _STAMP.read_text().startswith(wanted):
        return
    print("Setting Roundkeeper up. This needs a network, and takes a minute, once.", flush=True)
    if not _STAMP.exists() or not PYTHON.exists():
        _create()
    # With something to fall back on, a table that is offline should not wait for pip to give up.
    patience = {"PIP_RETRIES": "0", "PIP_TIMEOUT": "5"} if built and _STAMP.exists() and not dev else {}
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    # Most of the tools' code is never imported, and compiling it all takes longer than fetching it.
    install += [".[dev]", "--no-compile"] if dev else ["."]
    if subprocess.run(install, cwd=ROOT, env={**os.environ, **patience}).returncode == 0:
        _STAMP.write_text(wanted)
    elif dev or not _STAMP.exists() or not (ROOT / "server/static/index.html").exists():
        sys.exit("Setting up failed. The messages above say why; most often, there is no network.")
    else:
        print("Updating failed, so Roundkeeper starts with what was installed before.", flush=True)


if __name__ == "__main__":
    prepare(dev="--dev" in sys.argv)
