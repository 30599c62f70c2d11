"""`export --output` replaces no file unasked, and leaves no half of one."""

import os

import pytest

from domain.refusal import Refusal
from server.formats.exports import formats


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "out").mkdir()
    return folder


@pytest.fixture
def export(run, log, tmp_path):
    (tmp_path / "log").write_text(log, "utf-8")
    assert run("import", tmp_path / "log", "--data", tmp_path / "data").exit_code == 0
    return lambda output, *flags: run("export", "-o", output, "--data", tmp_path / "data", *flags)


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("named", ["test-dm.jsonl", "link", "."])
def test_a_file_is_replaced_only_with_force_however_it_is_named(export, out, log, named):
    (file := out / "test-dm.jsonl").write_text("a backup")
    (out / "link").symlink_to(file)
    done = export(out / named)
    assert (done.exit_code, "--force" in done.stderr, file.read_text()) == (1, True, "a backup")
    assert export(out / named, "--force").exit_code == 0
    assert files_in(out) == dict.fromkeys(("test-dm.jsonl", "link"), log.encode())


@pytest.mark.parametrize("named", ["new", "old", "link"])
def test_an_export_that_fails_half_way_changes_no_file(export, out, monkeypatch, named):
    async def breaking():
        yield b"half"
        raise Refusal("unavailable", "The store went away.")

    (out / "old").write_text("whole")
    (out / "link").symlink_to(out / "old")
    monkeypatch.setattr(formats, "export", lambda *_: ("fight.jsonl", breaking()))
    assert export(out / named, "--force").exit_code == 1
    assert files_in(out) == {"old": b"whole", "link": b"whole"}


def test_a_file_that_appears_during_the_export_is_kept(export, out, monkeypatch):
    async def overtaken():
        (out / "fight").write_text("first")
        yield b"second"

    monkeypatch.setattr(formats, "export", lambda *_: ("fight.jsonl", overtaken()))
    assert (export(out / "fight").exit_code, files_in(out)) == (1, {"fight": b"first"})


def test_a_pipe_is_written_without_force(export, out):
    os.mkfifo(out / "pipe")
    with open(os.open(out / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert export(out / "pipe", "--format", "md").exit_code == 0
        assert pipe.read().startswith(b"# Test")
