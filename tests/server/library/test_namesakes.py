"""An import takes the place of an entry only when the DM says so."""

import pytest

from tests.support.library import OWL, ids, outcomes

SAME = ("same", False)
FORMS = {
    "text": lambda armor: f"Bog Owl\nArmor Class {armor}\nHit Points 9",
    "table": lambda armor: f"Name,AC,HP\nBog Owl,{armor},9",
    "ours": lambda armor: [owl(armor)],
    "a long source": lambda armor: [owl(armor) | {"source": "Fens " * 15 + "again"}],
}


def owl(armor):
    return OWL | {"armor_class": armor}


def owls(library, **query):
    return {row["armor_class"]: row["source"] for row in library.search("bog owl", **query)["rows"]}


@pytest.mark.parametrize("query", [{}, {"name": "owls.txt"}, {"source": "Fens"}], ids=str)
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_creature_of_a_name_is_kept_once_under_a_source_of_its_own(library, form, query):
    first = [ids(library.upload(form(armor), **query)) for armor in (1, 2, 3)]
    again = [library.upload(form(armor), **query) for armor in (1, 2, 3)]
    assert [(ids(report), outcomes(report)) for report in again] == [(key, [SAME]) for key in first]
    assert (sorted(owls(library)), len(set(owls(library).values()))) == ([1, 2, 3], 3)


@pytest.mark.parametrize(
    ("clash", "kept", "words"),
    [
        ("both", {1: "Homebrew", 2: "Homebrew (other)"}, "beside one of the same name"),
        ("keep", {1: "Homebrew"}, "skipped"),
        ("replace", {2: "Homebrew"}, "in place of the library's"),
    ],
)
def test_the_dm_chooses_what_becomes_of_a_namesake(library, clash, kept, words):
    library.upload([owl(1)])
    report = library.upload([owl(2)], clash=clash)
    assert (report["creatures"][0]["clash"], report["text"]) == (clash, f"1 creature: 1 {words}.")
    assert owls(library) == kept


@pytest.mark.parametrize(("clash", "kept"), [("both", [1, 2, 3]), ("replace", [2, 3])])
def test_two_of_one_name_in_a_file_are_both_kept(library, clash, kept):
    library.upload([owl(1)])
    library.upload([owl(2), owl(3)], clash=clash)
    assert outcomes(library.upload([owl(3), owl(2)], clash=clash)) == [SAME] * 2
    assert sorted(owls(library)) == kept


def test_replacing_leaves_an_edit_that_the_file_holds_too(library):
    library.save(owl(2), *ids(library.upload([owl(1)])))
    library.upload([owl(2), owl(1)], clash="replace")
    assert 2 in owls(library)


def test_a_namesake_leaves_the_one_in_the_bin_as_it_is(library):
    (first,) = ids(library.upload([owl(1)]))
    library.call("DELETE", f"/entries/{first}")
    library.upload([owl(2)])
    library.call("POST", f"/entries/{first}/restore")
    assert sorted(owls(library)) == [1, 2]


def test_a_shipped_creature_is_not_replaced_by_its_namesake(library):
    before = library.creature("kiln-drake")
    library.upload([before | {"armor_class": 1}])
    assert (library.creature("kiln-drake"), library.names("kiln drake")) == (before, ["Kiln Drake"] * 2)


def test_a_namesake_keeps_the_credit_that_its_source_is_owed(library):
    library.upload([owl(1)], source="SRD 5.1")
    assert "Wizards of the Coast" in library.upload([owl(2)], source="SRD 5.1")["attribution"]
