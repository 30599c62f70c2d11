import json
import unicodedata

import pytest

from projections.audience import THE_TABLE
from tests.support.exports import events_in, export, exported, rehashed


@pytest.fixture
def verify(run, tmp_path):
    def verify(content, *flags):
        (tmp_path / "log").write_bytes(content.encode() if isinstance(content, str) else content)
        return run("verify", tmp_path / "log", *flags)

    return verify


def last_hash(log):
    return events_in(log)[-1]["hash"]


def test_an_intact_log_passes_and_is_told_what_that_proves(verify, log):
    done = verify(log)
    assert done.exit_code == 0
    assert f"Closing hash: {last_hash(log)}" in done.stdout
    assert "unless the whole chain was hashed afresh" in done.stdout


SAVED = {
    "crlf": lambda log: log.replace("\n", "\r\n").encode(),
    "crlf twice": lambda log: log.replace("\n", "\r\r\n").encode(),
    "cr": lambda log: log.replace("\n", "\r").encode(),
    "bom": lambda log: log.encode("utf-8-sig"),
    "utf-16": lambda log: log.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": lambda log: log.encode("utf-16-be"),
    "ansi": lambda log: log.encode("cp1252"),
    "no final newline": lambda log: log.rstrip().encode(),
    "blank lines and padding": lambda log: ("\n" + log.replace("\n", " \n\n") + "\x1a").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_another_way_of_saving_is_not_tampering(verify, log, way):
    expected = verify(log).stdout
    done = verify(SAVED[way](log))
    assert (done.exit_code, done.stdout) == (0, expected)


HARMS = {
    "edited": lambda lines, at: [
        *lines[:at],
        lines[at].replace('"version":1', '"version":0'),
        *lines[at + 1 :],
    ],
    "lost": lambda lines, at: lines[:at] + lines[at + 1 :],
    "moved": lambda lines, at: [*lines[:at], *lines[at + 1 : at + 2], lines[at], *lines[at + 2 :]],
    "preceded by a copy": lambda lines, at: [*lines[:at], lines[at - 1], *lines[at:]],
    "cut before": lambda lines, at: lines[:at],
    "cut within": lambda lines, at: [*lines[:at], lines[at][:-9]],
}


@pytest.mark.parametrize("harm", HARMS)
def test_the_first_bad_line_is_named_wherever_it_is(verify, log, harm):
    lines = log.splitlines(keepends=True)
    for at in range(len(lines) - (harm == "moved")):
        done = verify("".join(HARMS[harm](lines, at)))
        assert (done.exit_code, done.stdout) == (1, "")
        assert f"The first bad line is line {at + 1}:" in done.stderr


def test_no_byte_of_the_closing_line_can_change_and_nothing_can_follow_it(verify, log):
    start, count = log.rindex("{"), log.count("\n")
    for at in range(start, len(log) - 1):
        assert verify(f"{log[:at]}~{log[at + 1 :]}").exit_code == 1
    assert f"line {count + 1}: it comes after the closing line" in verify(log + log).stderr


@pytest.mark.parametrize(
    "content", [b"", b"name: Duel\n", b"\xff\xfe\x00", bytes(range(256)), b"[" * 5000, b"{}"]
)
def test_a_file_that_is_no_log_is_refused(verify, content):
    done = verify(content)
    assert done.exit_code == 1
    assert "The first bad line is line 1:" in done.stderr


def test_a_log_that_a_tool_reformatted_is_told_so(verify, log):
    assert "reformatted" in verify("\n".join(map(json.dumps, map(json.loads, log.splitlines())))).stderr
    assert "accents were re-encoded" in verify(unicodedata.normalize("NFD", log)).stderr


def test_a_missing_file_and_a_hash_that_is_too_short_exit_with_2(run, verify, log, tmp_path):
    assert run("verify", tmp_path / "absent").exit_code == 2
    assert [verify(log, "--hash", typed).exit_code for typed in (last_hash(log)[:11], "", "z" * 12)] == [
        2
    ] * 3


def test_a_chain_that_was_hashed_afresh_is_caught_only_by_the_closing_hash(verify, log):
    forged = rehashed(events_in(log.replace('"face":15', '"face":19')))
    assert verify(forged).exit_code == 0
    assert verify(forged, "--hash", last_hash(log)).exit_code == 1
    assert verify(rehashed(events_in(log)[:-3]), "--hash", last_hash(log)).exit_code == 1


def test_the_closing_hash_may_be_shortened_grouped_or_in_capitals(verify, log):
    whole = last_hash(log)
    for typed in (whole, whole[:12], f"{whole[:4]} {whole[4:8]} {whole[8:16]}…".upper()):
        done = verify(log, "--hash", typed)
        assert (done.exit_code, "Warning" in done.stdout) == (0, False)


def test_verify_prints_the_hash_that_the_screens_show_and_warns_of_what_follows_it(verify, table):
    def shown():
        with table.socket(table.screen, table=True) as screen:
            return next(f for f in screen.drain() if f["type"] == "table").get("closing_hash", "")

    def printed():
        return verify(export(table)).stdout.partition("Closing hash: ")[2][:64]

    table.run("end")
    first = shown()
    for line, closing in (
        ("damage alice 1", first),
        ("undo", first),
        ("undo", ""),
        ("redo", first),
        ("undo", ""),
    ):
        table.run(line)
        assert printed() == shown() == closing
    table.run("end")
    assert printed() == shown() != first
    done = verify(export(table), "--hash", first)
    assert done.exit_code == 0
    assert "Warning: it does not vouch for the" in done.stdout
    assert "Warning: it is not the closing hash" in done.stdout


def test_the_players_copy_verifies_and_is_named_as_such(verify, fight, log):
    theirs = exported(fight, "jsonl", THE_TABLE)
    done = verify(theirs)
    assert (done.exit_code, "cannot be imported" in done.stdout) == (0, True)
    assert "belongs to the DM's log" in verify(theirs, "--hash", last_hash(log)).stderr
    assert verify(theirs.replace("players-log", "audit-log")).exit_code == 1
