import pytest

from server.library.search import Index
from tests.support.library import OWL

NAMES = [
    "Adult Red Dragon",
    "Bat",
    "Dire Wolf",
    "Dragon Turtle",
    "Giant Rat",
    "Goblin",
    "Goblin Boss",
    "Golf Imp",
    "Hobgoblin",
    "Naïad",
    "Owlbear",
    "Pirate",
    "Rat",
    "Rattlesnake",
    "Red Dragon Wyrmling",
    "Werewolf",
    "Will-o'-Wisp",
    "Wolf",
    "Wolf Spider",
    "Леший",
    "狼男",
    "???",
]


def found(query):
    return [NAMES[place] for place in Index(NAMES, ["undead" * ("Wisp" in n) for n in NAMES]).find(query)]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("wolf", ["Wolf", "Wolf Spider", "Dire Wolf", "Werewolf", "Golf Imp"]),
        ("rat", ["Rat", "Rattlesnake", "Giant Rat", "Pirate"]),
        ("GOB", ["Goblin", "Goblin Boss", "Hobgoblin"]),
        ("red drag", ["Red Dragon Wyrmling", "Adult Red Dragon"]),
        ("dragon red", ["Adult Red Dragon", "Red Dragon Wyrmling"]),
        ("owl bear", ["Owlbear"]),
        ("will o wisp", ["Will-o'-Wisp"]),
        ("giant_rat", ["Giant Rat"]),
        ("naiad", ["Naïad"]),
        ("леш", ["Леший"]),
        ("男", ["狼男"]),
        ("???", ["???"]),
        ("undead", ["Will-o'-Wisp"]),
        ("xyzzy", []),
        ("(", []),
        ("  ", NAMES),
    ],
)
def test_the_name_itself_comes_first_then_prefixes_words_and_the_rest(query, names):
    assert found(query) == names


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("gobiln", "Goblin"),
        ("goblins", "Goblin"),
        ("dire wolves", "Dire Wolf"),
        ("gbolin bos", "Goblin Boss"),
        ("adlut red dargon", "Adult Red Dragon"),
        ("wyrmilgn", "Red Dragon Wyrmling"),
        ("ratles", "Rattlesnake"),
        ("giant rst", "Giant Rat"),
    ],
)
def test_a_typo_is_forgiven_even_in_half_a_word(query, name):
    assert found(query)[0] == name


@pytest.fixture
def zoo(library):
    kinds = [("Ant", "beast", "1/8"), ("Bee", "Beast", "10"), ("Cog", "construct", "2"), ("Dot", "", "")]
    zoo = [OWL | {"name": name, "type": kind, "challenge": challenge} for name, kind, challenge in kinds]
    library.upload([*zoo, {"name": "Eve", "side": "players"}], source="Zoo")
    return library


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"type": "BEAST"}, ["Ant", "Bee"]),
        ({"type": ["beast", "construct"], "challenge": "2"}, ["Cog"]),
        ({"challenge_min": "0.25"}, ["Bee", "Cog"]),
        ({"challenge_min": "0", "challenge_max": "2"}, ["Ant", "Cog"]),
        ({"kind": "character"}, ["Eve"]),
        ({"type": "", "challenge_max": "", "offset": 1, "limit": 2}, ["Bee", "Cog"]),
        ({"ruleset": "delvers"}, []),
    ],
)
def test_filters_narrow_the_list(zoo, query, names):
    assert zoo.names(source="Zoo", **query) == names


def test_a_facet_is_counted_with_every_filter_but_its_own(zoo):
    page = zoo.search(source="Zoo", type="beast", limit=1)
    counts = {
        name: [tuple(facet.values()) for facet in page[name]] for name in ("challenges", "types", "sources")
    }
    assert counts == {
        "challenges": [("1/8", 1), ("10", 1)],
        "types": [("beast", 2), ("construct", 1)],
        "sources": [("Roundkeeper", 6), ("Zoo", 2)],
    }
    assert (page["total"], len(page["rows"])) == (2, 1)


def test_challenges_are_offered_by_size(zoo):
    assert [facet["value"] for facet in zoo.search(source="Zoo")["challenges"]] == ["1/8", "2", "10"]


@pytest.mark.parametrize("query", [{"limit": 201}, {"offset": -1}, {"challenge_min": "hard"}])
def test_a_bad_parameter_is_named(library, query):
    assert library.request("GET", params=query).json()["message"].startswith(f"{next(iter(query))}: ")
