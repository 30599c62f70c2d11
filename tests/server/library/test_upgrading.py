"""A library that release 0.1 wrote, with its spells and traits as text."""

import asyncio
import json
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from domain.engine import statblocks
from domain.model.library import EntryImported, EntrySaved
from server import rules
from server.formats.importers.automation.creatures import Automated
from server.formats.importers.formats import read_creatures
from server.library import editing, importing
from server.library.open_library import OpenLibrary
from server.library.shipped import shipped
from server.store.location import StoreLocation
from server.store.topics import TOPICS, Topic
from tests.support.importing import HEAD
from tests.support.public_data import PUBLIC, needs_public_data

NEWT = f"""{HEAD}Challenge 1
Regeneration. The newt regains 3 hit points at the start of its turn if it has at least 1 hit point.
Innate Spellcasting. Its spellcasting ability is Wisdom (spell save DC 11):
1/day each: bless, sleep
Actions
Multiattack. The newt makes two attacks: one with its bite and one with its tongue.
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) piercing damage. If the target is Small or
smaller, it must succeed on a DC 11 Strength saving throw or be knocked prone.
Tongue. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 1 acid damage, and the target must succeed on a DC 11
Wisdom saving throw or be frightened until the end of its next turn."""


def as_0_1_read(content):
    with (
        patch("server.formats.importers.assembly.automated", Automated),
        patch("server.formats.importers.unplayed.warnings", return_value=()),
    ):
        return read_creatures(content).creatures


def imported_by_0_1(content, source, format="text"):
    return [
        EntryImported(
            f"{source[-3:]}{n}",
            "5e",
            replace(one.arrival.creature, source=source),
            format,
            tuple(map(str, one.warnings)),
        )
        for n, one in enumerate(as_0_1_read(content))
    ]


def after(tmp_path, events, *steps):
    """Each step gets the library freshly opened. Gives their results, and then its entries."""

    async def run():
        async with StoreLocation(tmp_path).opened() as store:
            first = {"entry-saved": Topic(EntrySaved), "entry-imported": Topic(EntryImported)}
            with patch.dict(TOPICS, first):
                await OpenLibrary(store, "home").change(lambda _: (events, None))
            results = [await step(OpenLibrary(store, "home")) for step in steps]
            return *results, (await OpenLibrary(store, "home").catalog()).by_id

    return asyncio.run(run())


def uploading(content, **more):
    return lambda library: importing.store(library, importing.Upload(content, **more))


def test_an_imported_creature_becomes_what_its_file_now_gives_and_is_no_duplicate_of_that(tmp_path):
    report, entries = after(tmp_path, imported_by_0_1(NEWT, "Bog"), uploading(NEWT.encode(), source="Bog"))
    (now,) = read_creatures(NEWT).creatures
    entry = entries["Bog0"]
    assert (entry.creature, entry.warnings, entry.is_dms) == (
        replace(now.arrival.creature, source="Bog"),
        (),
        False,
    )
    assert [spell.name for spell in entry.creature.spells] == ["Bless", "Sleep"]
    assert [attack.in_multiattack for attack in entry.creature.attacks] == [1, 1]
    assert [(one.status, one.stored) for one in report.creatures] == [("same", False)]


def test_the_dms_numbers_are_used_and_a_changed_condition_is_left_alone(tmp_path):
    (event,) = imported_by_0_1(NEWT, "Bog")
    bite, tongue = event.creature.attacks
    bite = replace(bite, damage="9d4", save=replace(bite.save, dc=19))
    tongue = replace(tongue, save=replace(tongue.save, condition="stunned"))
    texts = tuple(replace(one, text=one.text.replace("3 hit", "7 hit")) for one in event.creature.texts)
    edited = replace(event.creature, hit_points=70, attacks=(bite, tongue), texts=texts)
    (entries,) = after(tmp_path, [event, EntrySaved("Bog0", "5e", edited)])
    newt = entries["Bog0"].creature
    (save,) = newt.attacks[0].nodes[0].then
    assert (newt.hit_points, newt.attacks[0].damage, save.dc, save.when) == (
        70,
        "9d4",
        19,
        ("target size <= small",),
    )
    assert (newt.attacks[1], newt.own_features[0].triggers[0].nodes[0].dice) == (
        replace(tongue, in_multiattack=1),
        "7",
    )
    assert entries["Bog0"].is_dms


def test_a_spell_or_a_trait_that_is_deleted_afterwards_stays_deleted(tmp_path):
    async def delete(library):
        document = statblocks.written((await library.catalog()).entry("Bog0").creature)
        await editing.save(library, "Bog0", document | {"spells": [], "features": []}, rules.DEFAULT, None)

    _, entries = after(tmp_path, imported_by_0_1(NEWT, "Bog"), delete)
    assert (entries["Bog0"].creature.spells, entries["Bog0"].creature.own_features) == ((), ())


def test_a_file_in_our_own_format_is_still_the_creature_that_it_gave(tmp_path):
    content = json.dumps(as_0_1_read(NEWT)[0].document | {"source": "Bog"}).encode()
    report, _ = after(tmp_path, imported_by_0_1(NEWT, "Bog", "roundkeeper"), uploading(content))
    assert [one.status for one in report.creatures] == ["same"]


def test_an_edited_shipped_creature_gains_what_the_shipped_one_has(tmp_path):
    robber, hexer = (shipped().entry(key).creature for key in ("ditch-robber", "hedge-hexer"))
    events = [
        EntrySaved("ditch-robber", "5e", replace(robber, own_features=(), hit_points=30)),
        EntrySaved("hedge-hexer", "5e", replace(hexer, spells=(), spell_ability="", hit_points=30)),
    ]
    (entries,) = after(tmp_path, events)
    assert [entries[event.entry].creature for event in events] == [
        replace(c, hit_points=30) for c in (robber, hexer)
    ]


@pytest.mark.parametrize(("head", "spells"), [({}, 2), ({"without_shipped": []}, 0)], ids=["0.1", "later"])
def test_only_a_library_file_from_0_1_has_its_prose_read(head, spells):
    saved = json.dumps(head | {"creatures": [{"ruleset": "5e"} | as_0_1_read(NEWT)[0].document]}, indent=2)
    (newt,) = read_creatures(saved).creatures
    assert len(newt.arrival.creature.spells) == spells


@needs_public_data
def test_the_srd_is_downloaded_again_with_no_duplicates(tmp_path):
    content = (PUBLIC / "srd/monsters-A-Z.md").read_bytes()
    report, _ = after(tmp_path, imported_by_0_1(content, "SRD 5.2.1", "markdown"), uploading(content))
    assert {one.status for one in report.creatures} == {"same"}
