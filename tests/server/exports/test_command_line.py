import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.exports import WRITERS, events_in, export, rehashed
from tests.support.server import Server, ambush, home_table


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def add(run, log, tmp_path, data):
    """Imports the log under a name, and gives the new id."""

    def add(name, *flags):
        (tmp_path / "log").write_text(rehashed(events_in(log.replace('"Test"', f'"{name}"'))), "utf-8")
        done = run("import", tmp_path / "log", "--data", data, *flags)
        assert done.exit_code == 0, done.output
        return re.search(r"as (\w+)\.", done.stdout)[1]

    return add


def test_export_gives_what_the_route_gives_while_the_server_runs(run, table):
    table.run("attack chief --roll 15 --damage 4", "end")
    for kind in WRITERS:
        for flags, token in (((), table.dm), (("--players",), table.screen)):
            done = run("export", table.encounter, "--format", kind, *table.server.place, *flags)
            assert done.stdout_bytes.decode() == export(table, kind, token)


def test_export_takes_the_fight_that_was_played_last(run, server):
    played, _ = server.table(ambush() | {"name": "Played"}), server.table(ambush())
    played.run("next")
    reply = played.request("POST", "/tables/{table}/encounters", json=ambush(), params={"show": "false"})
    assert reply.status_code == 200
    assert run("export", "--format", "md", *server.place).stdout.startswith("# Played\n")


def test_export_lists_the_fights_and_finds_one_by_id_or_name(run, add, data):
    keys = [add(name) for name in ("Toll bridge", "Crypt", "Crypt")]

    def title(typed):
        return run("export", typed, "--format", "md", "--data", data).output.partition("\n")[0]

    assert [row.split()[0] for row in run("export", "--list", "--data", data).stdout.splitlines()[1:]] == keys
    assert [title(typed) for typed in ("TOLL", "toll_bridge", keys[1])] == [*["# Toll bridge"] * 2, "# Crypt"]
    assert all(key in title("crypt") for key in keys[1:])
    assert 'Did you mean "Crypt"?' in title("crpyt")


def test_output_names_a_file_whose_ending_is_the_format_or_a_folder(run, add, data, tmp_path):
    add("Crypt")
    (folder := tmp_path / "out").mkdir()
    for output in (folder, folder / "recap.HTML"):
        assert run("export", "--output", output, "--data", data).exit_code == 0
    assert {file.name: file.read_bytes()[:5] for file in folder.iterdir()} == {
        "crypt-dm.jsonl": b'{"n":',
        "recap.HTML": b"<!doc",
    }


def test_export_writes_neither_over_the_store_nor_where_it_cannot(run, add, data, tmp_path):
    add("Crypt")
    for output, words in (
        (data / "roundkeeper.sqlite", "own files"),
        (tmp_path / "no" / "x", "cannot be written"),
    ):
        done = run("export", "--output", output, "--data", data)
        assert (done.exit_code, words in done.stderr) == (1, True)
    assert run("export", "--data", data).exit_code == 0


def test_neither_an_export_nor_a_refused_import_makes_a_data_folder(run, log, data, tmp_path):
    (tmp_path / "log").write_text(log[:-30], "utf-8")
    assert "no fights" in run("export", "--data", data).stderr
    done = run("import", tmp_path / "log", "--data", data)
    assert (done.exit_code, "cut short" in done.stderr, data.exists()) == (1, True, False)


def test_an_import_is_showing_at_the_next_start_and_is_refused_while_a_server_runs(run, add, data, tmp_path):
    key, _ = add("Crypt"), add("For later", "--no-show")
    with Server(tmp_path) as server:
        home, other = home_table(server), server.table()
        assert (home.encounter, home.view()["name"]) == (key, "Crypt")
        done = run("import", tmp_path / "log", "--data", data)
        assert (done.exit_code, "from the DM's console" in done.stderr) == (1, True)
    assert "no table" in run("import", tmp_path / "log", "--data", data, "--table", "hmoe").stderr
    add("Elsewhere", "--table", other.id)
    listed = run("export", "--list", "--data", data).stdout.splitlines()[1:]
    assert [row.split()[1] for row in listed] == ["home", "home", other.id]


def test_a_damaged_table_is_named_and_keeps_no_other_from_being_exported(run, add, data):
    add("Crypt")
    with closing(sqlite3.connect(data / "roundkeeper.sqlite")) as store, store:
        store.execute("INSERT INTO stored_events VALUES ('table:torn', 0, 'table-created', x'00')")
    done = run("export", "--format", "md", "--data", data)
    assert (done.exit_code, done.stdout.partition("\n")[0]) == (0, "# Crypt")
    assert "The table torn is left out" in done.stderr
