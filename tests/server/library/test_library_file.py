"""A library that is saved as a file comes back whole."""

import asyncio
import json

import orjson
import pytest

from domain.refusal import Refusal
from server import rules
from server.formats.importers import library_file
from server.formats.importers.formats import read_creatures
from server.formats.importers.reading import MAX_BYTES
from server.library import editing, exporting, importing
from server.library.open_library import OpenLibrary
from server.library.shipped import shipped
from server.store.location import StoreLocation
from tests.support.importing import SAMPLES
from tests.support.library import OWL, Library, outcomes


def saved(library, **query):
    return library.request("GET", "/export", params=query).content


def as_0_1_saved(creatures):
    return orjson.dumps(
        {"creatures": [{"ruleset": "5e"} | one for one in creatures]}, option=orjson.OPT_INDENT_2
    )


def listing(library):
    rows = library.search(limit=200)["rows"]
    return sorted(json.dumps(library.entry(row["id"])["sheet"], sort_keys=True) for row in rows)


@pytest.fixture
def untidy(library):
    """Every rule system and format, twins, namesakes, and shipped creatures edited, renamed and deleted."""
    for sample in sorted(SAMPLES.iterdir()):
        library.upload(sample.read_bytes(), name=sample.name)
    for system in rules.ALL:
        library.put(copy=library.search(ruleset=system.name, source="Roundkeeper")["rows"][0]["id"])
    for creature in (OWL, OWL, OWL | {"armor_class": 1}, OWL | {"source": "SRD 5.1"}):
        library.save(creature)
    library.save({"name": "Zoë <b>", "side": "players", "ruleset": "openhero", "notes": "a\n    }\n# b"})
    library.save(library.creature("sump-crawler") | {"armor_class": 1}, "sump-crawler")
    library.save(library.creature("kiln-drake") | {"name": "Oven Drake"}, "kiln-drake")
    for key in ("bramble-hound", library.save(OWL | {"name": "Newt"})):
        library.call("DELETE", f"/entries/{key}")
    return library


def test_a_saved_library_makes_an_empty_one_the_same_and_adds_nothing_twice(untidy, server):
    file, other = saved(untidy), Library(server.table())
    assert "Wizards of the Coast" in json.loads(file)["attribution"]
    assert "Bramble Hound" in other.upload(file)["warnings"][0]
    assert (listing(other), saved(other)) == (listing(untidy), file)
    for library in (untidy, other):
        assert set(outcomes(library.upload(file))) == {("same", False)}
    assert {one["ruleset"] for one in json.loads(saved(untidy, ruleset="openhero"))["creatures"]} == {
        "openhero"
    }


def test_a_saved_library_takes_nothing_from_one_that_is_in_use(untidy, server):
    other = Library(server.table())
    other.save(OWL | {"armor_class": 7})
    before = listing(other)
    other.upload(saved(untidy))
    assert set(before) < set(listing(other))


def test_what_the_dm_wrote_still_comes_first_after_the_move(library, server):
    library.save(library.creature("kiln-drake") | {"hit_points": 77, "source": ""})
    other = server.table({"name": "Ford", "combatants": []})
    Library(other).upload(saved(library))
    other.run("add kiln_drake")
    assert other.view()["combatants"][0]["hit_points"] == 77


def test_a_file_from_0_1_brings_its_edit_of_a_shipped_creature(library):
    library.upload(as_0_1_saved([library.creature("kiln-drake") | {"armor_class": 1}]))
    assert [(row["id"], row["armor_class"]) for row in library.search("kiln drake")["rows"]] == [
        ("kiln-drake", 1)
    ]


def test_a_full_library_moves_in_one_file_past_the_limits_of_any_other(library, server):
    open_table = library_file.MAX_ENTRIES - library.search()["total"] + 1
    herd = [{"name": f"Yak {n:05}", "hit_points": 1, "notes": "Moo." * 210} for n in range(open_table)]
    library.call("DELETE", "/entries/sump-crawler")
    library.upload(as_0_1_saved(herd))
    assert library.refusal("PUT", "/entries/more", json={"creature": OWL}) == "too-large"
    file, other = saved(library), Library(server.table())
    other.upload(file)
    assert (len(file) > MAX_BYTES, other.search()["total"]) == (True, library_file.MAX_ENTRIES)
    assert json.loads(saved(other))["creatures"] == [{"ruleset": "5e"} | yak for yak in herd]


def test_a_library_takes_no_more_than_its_file_can_bring_back(tmp_path, monkeypatch):
    taken = sum(library_file.size_of(entry.ruleset, entry.creature) for entry in shipped().kept())
    monkeypatch.setattr(library_file, "MAX_FILE_BYTES", library_file.HEAD_BYTES + taken + 60_000)
    monkeypatch.setattr(library_file, "MAX_ENTRY_BYTES", 12_000)
    wordy = OWL | {"notes": "x" * 10_000}

    async def fill():
        async with StoreLocation(tmp_path).opened() as store:
            live, other = OpenLibrary(store, "home"), OpenLibrary(store, "other")
            with pytest.raises(Refusal, match="an entry may fill"):
                await editing.save(live, "huge", wordy | {"notes": "é" * 10_000}, rules.DEFAULT, None)
            for n in range(5):
                await editing.save(live, f"e{n}", wordy, rules.DEFAULT, None)
            with pytest.raises(Refusal, match="as a file"):
                await editing.save(live, "last", wordy, rules.DEFAULT, None)
            file = b"".join([part async for part in exporting.exported(await live.catalog(), None, None)])
            return await importing.store(other, importing.Upload(file))

    assert asyncio.run(fill()).text == "5 creatures: 5 new."


@pytest.mark.parametrize(
    "changed",
    [
        lambda file: b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n") + b"\r\n",
        lambda file: json.dumps(json.loads(file)),
        lambda file: file.replace(b'"Newt",', b' "Newt" ,'),
    ],
)
def test_a_library_file_that_was_saved_again_holds_the_same_creatures(changed):
    file = as_0_1_saved([OWL, OWL | {"name": "Newt"}])
    assert read_creatures(changed(file)).creatures == read_creatures(file).creatures


@pytest.mark.parametrize(
    "hostile",
    [
        lambda file: file[:-100],
        lambda file: file.replace(b'"hit_points": 1,', b'"hit_points": [1,1],'),
        lambda file: file.replace(b'"Yak"', b"[" * 200 + b"1," * 400_000 + b"1" + b"]" * 200, 1),
        lambda file: file[:60] + b"[" * MAX_BYTES,
        lambda file: as_0_1_saved([{"name": "Imp"}] * (library_file.MAX_ENTRIES + 1)),
    ],
)
def test_a_large_file_that_only_begins_like_a_library_is_refused(library, hostile):
    file = as_0_1_saved([{"name": "Yak", "hit_points": 1, "notes": "x" * 10_000}] * 1700)
    assert library.refusal("POST", "/imports", content=hostile(file)) == "too-large"
    assert library.names("yak") == []
