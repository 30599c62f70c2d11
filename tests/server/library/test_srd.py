import json
import threading
import time

import pytest

from server.library import downloads
from tests.support.library import Library, outcomes
from tests.support.server import ambush, bearer
from tests.support.srd import (
    FILES,
    MirroredServer,
    closed_address,
    copy_of,
    fetch_srd,
    mirror,
    mirrored,
    send,
)

MONSTERS, ANIMALS = "monsters-A-Z.md", "animals.md"


def state(library):
    editions = library.call("GET", "/srd")["editions"]
    return [(edition["id"], edition["in_library"], edition["downloaded"]) for edition in editions]


def test_one_click_fills_the_library_while_play_goes_on_and_then_needs_no_network(tmp_path):
    go_on = threading.Event()

    def haltingly(handler):
        content = copy_of("5e-SRD-Monsters.json")
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + content[:500_000])
        go_on.wait(30)
        handler.wfile.write(content[500_000:])

    with mirror() as served, MirroredServer(tmp_path, served.address) as server:
        served.instead["5e-SRD-Monsters.json"] = haltingly
        served.instead[MONSTERS] = lambda handler: send(handler, copy_of(MONSTERS).replace(b"Wolf", b"Woof"))
        table = server.table(ambush())
        library, lines = Library(table), []
        assert state(library) == [("5.1", 0, False), ("5.2.1", 0, False)]
        path = f"/api/v1/tables/{table.id}/library/srd"
        with server.http.stream("POST", path, json={}, headers=bearer(table.dm)) as reply:
            for line in map(json.loads, reply.iter_lines()):
                lines.append(line)
                if line.get("done") and not go_on.is_set():
                    table.run("add kiln drake")
                    go_on.set()
        shares = [line["done"] for line in lines[:-1]]
        assert shares == sorted(shares)
        assert 0 < min(filter(None, shares)) < 0.2 < max(shares) < 1
        assert (lines[-1]["code"], state(library)[1]) == ("damaged", ("5.2.1", 0, False))

        del served.instead[MONSTERS]
        last = fetch_srd(table, "5.2.1")[-1]
        assert (last["type"], state(library)) == ("done", [("5.1", 334, True), ("5.2.1", 330, True)])
        assert served.asked == [
            FILES[name].url("") for name in ("5e-SRD-Monsters.json", MONSTERS, MONSTERS, ANIMALS, "spells.md")
        ]
        for row, edition in zip(library.search("wolf")["rows"], last["editions"], strict=False):
            assert (row["name"], row["source"]) == ("Wolf", edition["source"])
            assert library.entry(row["id"])["sheet"]["block"]["attribution"] == edition["attribution"]

        def old(name):
            return library.entry(library.search(name, source="SRD 5.1")["rows"][0]["id"])

        kraken, sphinx, basilisk, fanatic = (
            old(name)["sheet"]["creature"] for name in ("kraken", "gynosphinx", "basilisk", "cult fanatic")
        )
        assert [{a.get("to_hit") for a in one["attacks"]} - {None} for one in (kraken, sphinx)] == [{17}, {8}]
        assert (basilisk["armor_class"], fanatic["hit_points"]) == (15, 33)
        assert [w.partition(": ")[2] for w in old("kraken")["warnings"] if "misprint" in w] == ["+17 to hit."]

        with closed_address() as server.address:
            server.restart()
            table.run("add 4 goblin --initiative 1", "attack alice --as goblin_2 --roll 15 --damage 3")
            assert table.summary()["attacks"][-1]["total"] == 19
            assert (
                fetch_srd(server.table(), "5.2.1")[-1]["text"]
                == "330 creatures: 330 new. The spells' texts are here."
            )


def test_with_no_network_it_says_so_and_a_pinned_file_can_be_opened_instead(shared_server):
    library = Library(shared_server.table())
    last = fetch_srd(library.table, "5.1")[-1]
    assert (last["type"], last["code"]) == ("failed", "offline")
    assert "cannot reach 127.0.0.1" in last["message"]
    assert "open the file" in last["message"]

    # As an editor saved it again: no longer the pinned file.
    resaved = library.upload(copy_of(ANIMALS) + b"\n", name="beasts.md")
    assert (resaved["attribution"], resaved["creatures"][0]["row"]["source"]) == ("", "beasts")
    report = library.upload(copy_of(ANIMALS), name="beasts.md", source="Mine")
    assert "System Reference Document 5.2.1" in report["attribution"]
    assert set(outcomes(report)) == {("changed", True)}
    assert (state(library)[1][1], library.names(source="beasts")) == (len(report["creatures"]), [])


def test_a_request_cannot_name_an_address(library):
    with closed_address() as address:
        for body in ({"url": address}, {"editions": [address]}):
            assert library.refusal("POST", "/srd", json=body) == "invalid"


def too_much(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + copy_of(ANIMALS) + b"\n")
    # The download must stop by itself.
    handler.rfile.read(1)


def trickling(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    for _ in range(3):
        time.sleep(0.05)
        handler.wfile.write(b"#")


@pytest.mark.parametrize(
    ("answer", "limits", "code", "words"),
    [
        (lambda handler: handler.send_error(404), {}, "offline", "answered 404"),
        (lambda handler: handler.wfile.write(b"hello\r\n"), {}, "offline", "malformed"),
        (lambda handler: handler.rfile.read(1), {"QUIET_SECONDS": 0.05}, "offline", "took too long"),
        (trickling, {"FILE_SECONDS": 0.02}, "offline", "took too long"),
        (lambda handler: send(handler, b"<h1>Sign in to our Wi-Fi</h1>"), {}, "damaged", "digest differs"),
        (too_much, {}, "damaged", "digest differs"),
    ],
)
def test_a_download_is_bounded_and_checked(monkeypatch, answer, limits, code, words):
    for name, seconds in limits.items():
        monkeypatch.setattr(downloads, name, seconds)
    with mirror() as served, mirrored(served.address):
        served.instead[ANIMALS] = answer
        with pytest.raises(downloads.DownloadError, match=words) as caught:
            downloads.download(FILES[ANIMALS], lambda got: None)
    assert caught.value.code == code


def test_each_pinned_size_and_digest_is_that_of_its_copy():
    assert [name for name, file in FILES.items() if not file.holds(copy_of(name))] == []
