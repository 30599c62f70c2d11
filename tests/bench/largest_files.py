"""Files, bodies and frames at the limits of docs/limits.md, and past them."""

import json

import yaml

from server.api.wire import MAX_MESSAGE
from server.formats.exports import saved_lines
from server.formats.files.encounters import SCRIPT_LINES
from server.formats.files.text import MAX_BYTES as ENCOUNTER_BYTES
from server.formats.importers.reading import MAX_BYTES, MAX_CREATURES
from tests.bench.history import SIZES, fight_of
from tests.bench.search import bestiary
from tests.support.exports import export, exported, send_import
from tests.support.importing import SAMPLES
from tests.support.library import OWL, Library
from tests.support.server import ambush

MB = 2**20


def filled(piece, size, start="", end=""):
    return start + piece * ((size - len((start + end).encode())) // len(piece.encode())) + end


def awkward(size):
    """Files of about this size that hold nothing of use, each hard for another part of the readers."""
    yield "JSON of empty maps", filled("{},", size, "[", "{}]")
    yield "JSON of numbers", filled("1,", size, '{"script": [', "1]}")
    yield "JSON of lists", filled("[],", size, '{"script": [', "[]]}")
    yield (
        "JSON with a late fault",
        filled('"abcdefghijklmnopqrstuvwxyz0123456789",', size, '{"script": [', "?"),
    )
    yield "JSON of one string", filled("\\n", size, '{"name": "', '"}')
    yield "YAML of short items", filled("- x\n", size, "combatants:\n")
    yield "YAML of one word", filled("x", size, "hit_points: 1\nname: ")
    yield "blank lines", filled("\n", size, "x")
    yield "comment lines", filled("#\n", size, "{\n", "}")
    yield "spaces", filled(" ", size, "x\n", "y")
    yield "one line of words", filled("é b ", size)
    yield "one line of commas", filled(",", size, "Name,HP\n")
    yield "one line of markup", filled("<b>*[", size, "# x\n")
    yield "short lines", filled("Armor Class and Hit Points, at length: 1\n", size)


def encounters(server, meter):
    table = server.table()

    def add(about, content):
        with meter(about):
            return table.request("POST", "/tables/{table}/encounters", content=content)

    script = ["attack Chief --as Alice --dice auto --force", "heal Chief 5"] * (SCRIPT_LINES // 2 - 1)
    add("a script of 50,000 lines", json.dumps(ambush(*script))).raise_for_status()
    late_fault = json.dumps(ambush(*["# " + "x" * 60] * (SCRIPT_LINES - 2), "no such command"))
    assert add("a fault in the last of 50,000 lines", late_fault).status_code == 400
    for about, content in awkward(ENCOUNTER_BYTES):
        assert not add(f"4 MB: {about}", content).is_server_error


def creatures(server, meter):
    """Thousands of creatures in each format."""
    library = Library(server.table())
    for path in sorted(SAMPLES.iterdir()):
        content = _repeated(path.read_text(encoding="utf-8"), path.suffix)
        with meter(f"preview {len(content) / MB:.1f} MB like {path.name}"):
            library.upload(content, "previews")


def _repeated(text, suffix):
    count = min(MAX_CREATURES // 4, MAX_BYTES // len(text.encode()) - 1)
    if suffix == ".json":
        document = json.loads(text)
        if isinstance(document, list):
            return json.dumps(document * count)
        key = next((key for key in ("monster", "results") if key in document), None)
        return json.dumps(document | {key: document[key] * count} if key else [document] * count)
    if suffix == ".csv":
        header, _, rows = text.partition("\n")
        return f"{header}\n{rows * count}"
    if suffix == ".yaml":
        return yaml.safe_dump([OWL | {"name": f"Owl {n}"} for n in range(MAX_CREATURES)])
    return f"{text}\n" * min(count, 500_000 // (text.count("\n") + 1))


def not_creatures(server, meter):
    library = Library(server.table())
    for about, content in awkward(MAX_BYTES):
        with meter(f"16 MB: {about}"):
            assert not library.request("POST", "/previews", content=content).is_server_error


def library(server, meter):
    """20,000 entries."""
    table = server.table(ambush())
    stored, books = Library(table), list(bestiary())
    for number in range(4):
        book = [one | {"name": f"{one['name']} {number}"} for one in books[: len(books) - 25]]
        with meter(f"import {len(book):,} creatures"):
            stored.upload(book)
    server.restart().http.timeout = 600
    with meter("the first search after a start"):
        stored.search("a")
    with meter("searches"):
        for text in ("", "a e i o u y b c", "stormglas wrym " * 13):
            stored.search(text, limit=200)
    with meter("completing add"):
        table.request(
            "POST", "/encounters/{encounter}/completions", json={"text": "add e"}
        ).raise_for_status()
    with meter("add, with a mistyped name"):
        assert table.send("add Stormglas Wrymm of the deep").is_client_error
    with meter("save an entry"):
        stored.save(OWL)
    with meter("export"):
        saved = stored.request("GET", "/export").raise_for_status().content
    with meter(f"import those {len(saved) / MB:.0f} MB at another table"):
        Library(server.table()).upload(saved)


def long_fight(server, meter, events=SIZES[-1]):
    table = server.table()
    log = exported(fight_of(events), "jsonl")
    with meter(f"import {events:,} events, {len(log) / MB:.0f} MB"):
        table.encounter = send_import(table, log).raise_for_status().json()["id"]
    with meter("exports"):
        for kind in ("jsonl", "csv", "md", "html"):
            export(table, kind)
    with meter("the timeline, and a summary"):
        for token in (table.dm, table.screen):
            table.request("GET", "/encounters/{encounter}/timeline", token).raise_for_status()
            table.summary(token)
    for line in ("undo --line 1", "redo", "correct 2 --cancel"):
        with table.socket(), table.socket(table.screen), meter(line):
            table.run(line)


def longest_fight(server, meter):
    """The largest audit log. It takes several minutes and 3 GB, so it runs only when it is named."""
    long_fight(server, meter, 780_000)


def backups(server, meter):
    """A table with 5,000 creatures and a fight of 10,000 events."""
    table = server.table(ambush())
    Library(table).upload(list(bestiary()))
    send_import(table, exported(fight_of(10_000), "jsonl")).raise_for_status()
    with meter("download a backup"):
        saved = table.request("GET", "/tables/{table}/backup").raise_for_status().content
    for about, there in (("the same", table), ("another", server.table())):
        with meter(f"restore it at {about} table"):
            there.request("POST", "/tables/{table}/restores", content=saved).raise_for_status()


def not_logs(server, meter):
    table = server.table()
    for about, content in (
        ("30 MB of blank lines", "\n" * 30 * MB),
        ("256 MB of blank lines", "\n" * 256 * MB),
        ("a line of 1,000,000 values", filled("{},", 3 * saved_lines.MAX_VALUES, '{"n":0,"data":[', "{}]}")),
        ("a line of 16 MB", filled("é", saved_lines.MAX_LINE, '{"n":0,"data":"', '"}')),
        ("256 MB in one line", filled("{},", 256 * MB, '{"n":0,"data":[', "{}]}")),
    ):
        with meter(f"import {about}"):
            assert send_import(table, content).is_client_error


def messages(server, meter):
    table = server.table(ambush())
    with meter("a body of 128 KB"):
        for piece in ("[],", '"x",'):
            body = filled(
                piece, MAX_MESSAGE, '{"id": "a", "command": {"type": "attack", "targets": [', "1]}}"
            )
            assert table.request("POST", "/encounters/{encounter}/commands", content=body).is_client_error
    with meter("typed lines of 10,000 characters"):
        for piece in ("a,", "a ", "' ", '"', "1d6+", "--adv "):
            for verb in ("attack ", "roll ", "add ", "set Chief notes "):
                line = filled(piece, 10_000, verb)
                assert not table.send(line).is_server_error
                table.request("POST", "/encounters/{encounter}/completions", json={"text": line})
    with table.socket() as socket, meter("a frame of 4 MB"):
        for piece in ("[],", "{},", "1,"):
            socket.connection.send(filled(piece, 4 * MB - 1, '{"id": "a", "x": [', "1]}"))
            assert socket.receive()["code"] == "too-large"
    with meter("a QR code"):
        table.request("POST", "/tables/{table}/qr", json={"text": "\N{DRAGON}" * 500}).raise_for_status()


SCENARIOS = (encounters, creatures, not_creatures, library, long_fight, backups, not_logs, messages)
