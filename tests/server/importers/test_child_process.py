"""Files of creatures are read in a child process."""

import subprocess
import sys

import msgspec
import pytest

from domain.refusal import Refusal
from server import rules
from server.formats.importers import child_process, formats
from tests.support.importing import SAMPLES
from tests.support.server import ROOT

IMP = b"{name: Imp, hit_points: 3}"


@pytest.fixture(scope="module", autouse=True)
def no_child_is_left():
    yield
    child_process._CHILD.close()


def read(content):
    return child_process.read_creatures(content, rules.DEFAULT)


@pytest.mark.parametrize("name", sorted(file.name for file in SAMPLES.iterdir()))
def test_the_child_gives_the_creatures_that_reading_in_place_gives(name):
    content = (SAMPLES / name).read_bytes()
    assert msgspec.to_builtins(read(content)) == msgspec.to_builtins(formats.read_creatures(content))


def test_a_refusal_comes_back_whole_and_the_next_file_is_read():
    with pytest.raises(Refusal, match="nest at most 32 deep") as caught:
        read(b"[" * 40 + b"]" * 40)
    assert caught.value.code == "too-large"
    assert read(IMP).creatures[0].name == "Imp"


def test_a_child_that_has_died_is_replaced():
    read(IMP)
    child = child_process._CHILD._process
    child.kill()
    child.wait()
    assert read(IMP).creatures[0].name == "Imp"


def test_a_child_that_dies_under_a_file_gives_a_refusal():
    child_process._CHILD.close()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    child_process._CHILD._process = subprocess.Popen([sys.executable, "-c", "open(0, 'rb').read(1)"], **pipes)
    with pytest.raises(Refusal, match="reader stopped") as caught:
        read(IMP)
    assert caught.value.code == "unavailable"


def test_the_child_ends_silently_with_a_server_that_is_killed():
    program = (
        "import os; from server import rules; from server.formats.importers import child_process; "
        f"child_process.read_creatures({IMP!r}, rules.DEFAULT); os._exit(9)"
    )
    # The child shares the pipe for errors, so this returns only once it has ended too.
    ended = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (9, b"")
