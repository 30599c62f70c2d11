"""The SRD's texts of its spells come with the download."""

import pytest

from domain.names import fold
from server import rules
from server.library.descriptions import texts_in
from server.library.editions import EDITIONS
from tests.support.library import Library
from tests.support.own_spells import LASH, duel
from tests.support.srd import MirroredServer, copy_of, fetch_srd, mirror


def text(table, name):
    reply = table.request("GET", "/encounters/{encounter}/combatants/Wren/text", params={"name": name})
    return reply.raise_for_status().json()


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_every_spell_of_the_catalog_has_a_plain_text(edition):
    texts = texts_in(edition, copy_of(edition.texts.name))
    listed = rules.DEFAULT.catalog.listed("spells", edition.year)
    assert {fold(one["name"]) for one in listed} == set(texts)
    assert [name for name, words in texts.items() if set(words) & set("<>*#_")] == []


def test_the_creatures_stay_if_the_texts_fail_and_the_texts_can_be_fetched_alone(tmp_path):
    with mirror() as served, MirroredServer(tmp_path, served.address) as server:
        served.instead["5e-SRD-Spells.json"] = lambda handler: handler.send_error(404)
        table = server.table(duel("Fireball", LASH, {"name": "Big Bang", "spell": "Fireball"}))
        last = fetch_srd(table, "5.1")[-1]
        assert (last["type"], "still missing" in last["text"]) == ("done", True)
        assert (last["editions"][0]["in_library"], last["editions"][0]["has_texts"]) == (334, False)
        assert "description" not in text(table, "Fireball")

        served.instead.clear()
        served.asked.clear()
        table.request("POST", "/tables/{table}/library/srd", json={"texts_only": True})
        assert [path.rpartition("/")[2] for path in served.asked] == ["5e-SRD-Spells.json", "spells.md"]
        old = text(table, "Fireball")
        assert ("At Higher Levels" in old["description"], old["attribution"]) == (
            True,
            EDITIONS[0].attribution,
        )
        assert text(table, "Big Bang")["description"] == old["description"]
        assert "description" not in text(table, "Rime Lash")
        table.run("setting edition 2024")
        assert "Higher-Level Spell Slot" in text(table, "Fireball")["description"]


def test_with_no_network_the_file_of_texts_can_be_opened(tmp_path):
    with mirror() as served, MirroredServer(tmp_path, served.address) as server:
        table = server.table(duel("Fireball", edition=2024))
        assert Library(table).upload(copy_of("spells.md"))["format"] == "srd-texts"
        assert ("8d6" in text(table, "Fireball")["description"], served.asked) == (True, [])
