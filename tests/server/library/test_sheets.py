from collections import Counter

import pytest

from domain import names
from domain.engine import statblocks
from projections.shapes import Detail
from server import rules
from server.library import sheets
from server.library.catalog import can_join
from server.library.protocol import TryRoll
from server.library.shipped import shipped
from tests.support.fights import Bout, Loaded
from tests.support.library import OWL

ENTRIES = shipped().kept()


def test_each_of_the_five_systems_ships_creatures_of_its_own_and_no_two_share_a_name():
    assert sum(count >= 2 for count in Counter(entry.ruleset for entry in ENTRIES).values()) >= 5
    assert len({entry.creature.name for entry in ENTRIES}) == len(ENTRIES) >= 28


@pytest.mark.parametrize(
    ("entry", "system"),
    [
        pytest.param(e, s, id=f"{e.id} in {s.name}")
        for e in ENTRIES
        for s in rules.ALL
        if can_join(e.ruleset, s)
    ],
)
def test_each_attack_of_a_shipped_creature_has_a_button_and_takes_effect(entry, system):
    written = statblocks.written(entry.creature)
    block = sheets.sheet_of(entry).block
    buttons = [button for section in block.sections for one in section.passages for button in one.attacks]
    assert sorted(button.name for button in buttons) == sorted(
        weapon.name for weapon in entry.creature.attacks
    )
    assert buttons
    for button in buttons:
        if button.name == "Unarmed Strike" and entry.creature.modifier("strength") < 0:
            continue  # It deals 1 + Strength, which is nothing.
        dummy = {
            "name": "Dummy",
            "initiative": 2,
            "armor_class": 0,
            "hit_points": 999,
            "abilities": {"dex": 0},
        }
        off_turn = button.off_turn in ("legendary", "lair", "reaction")
        bout = Bout(written | {"initiative": 1 if off_turn else 3}, dummy, ruleset=system.name, dice="auto")
        bout.run("damage dummy 100")
        before = bout["Dummy"]
        bout.chance.faces = [] if button.kind == "healing" else [15] if button.kind == "attack" else []
        total = "--total 1" * (button.kind == "save")
        actor, weapon = names.typeable(entry.creature.name), names.typeable(button.name)
        bout.run(
            f"attack dummy --as {actor} --weapon {weapon} {total} {'--force' * (button.off_turn == 'lair')}"
        )
        assert (bout["Dummy"].hit_points, bout["Dummy"].effects) != (before.hit_points, before.effects), (
            button.name
        )
        assert sheets.tried(TryRoll(entry.ruleset, written, button.name), Loaded().die).figures


def test_a_stat_block_is_ready_to_be_drawn(library):
    block = library.entry("stormglass-wyrm")["sheet"]["block"]
    assert block["subtitle"] == "Gargantuan dragon"
    assert [(figure["label"], figure["value"]) for figure in block["figures"]] == [
        ("AC", "20"),
        ("Hit points", "297 (18d20+108)"),
        ("Initiative", "+1"),
    ]
    dexterity = block["abilities"][1]
    assert [dexterity[key] for key in ("name", "score", "modifier", "roll")] == [
        "dexterity",
        13,
        "+1",
        "1d20+7",
    ]
    lines = {line["label"]: line["amount"] for line in block["lines"]}
    assert (lines["Challenge"], lines["Legendary actions"]) == ("18 (20,000 XP)", "3")
    assert {
        section["title"]: [one["name"] for one in section["passages"]] for section in block["sections"]
    } == {
        "Actions": ["Multiattack", "Glass Talon", "Forked Breath"],
        "Legendary actions": ["", "Tail Sweep", "Shed Splinters"],
        "Description": [""],
    }


@pytest.mark.parametrize(
    ("key", "label", "words"),
    [
        ("alley-fencer", "Standing choice of AC", "Always dodge"),
        ("tomb-poacher", "Armour", "reduction 2, bypass 4"),
    ],
)
def test_a_rule_systems_own_fields_are_shown_in_words(key, label, words):
    assert Detail(label, words) in sheets.sheet_of(shipped().by_id[key]).block.lines


@pytest.mark.parametrize(
    ("key", "name", "tags"),
    [
        ("kiln-drake", "Kiln Breath", ("half damage on a success", "recharge 5+")),
        ("well-lurker", "Wet Rope", ("the save follows a hit", "grappled on a failure")),
        (
            "mourning-veil",
            "Keening",
            (
                "half damage on a success",
                "frightened for 10 rounds on a failure",
                "saves again each turn",
                "1 a day",
            ),
        ),
        ("choir-under-the-lake", "Solo", ("no damage on a success", "legendary 1")),
        ("ditch-robber", "Hedge Bill", ("damage in two hands: 1d8+1",)),
    ],
)
def test_a_button_says_all_that_it_will_do(key, name, tags):
    sections = sheets.sheet_of(shipped().by_id[key]).block.sections
    assert [one.attacks[0].tags for section in sections for one in section.passages if one.name == name] == [
        tags
    ]


def test_a_combatants_sheet_shows_what_it_has_spent(table):
    def breath():
        block = table.request("GET", "/encounters/{encounter}/combatants/kiln/sheet").json()["block"]
        return block["sections"][0]["passages"][-1]["attacks"][0]

    table.run("add kiln drake --initiative 1")
    assert (breath()["name"], breath()["blocked"]) == ("Kiln Breath", "")
    table.run("attack alice --as kiln --weapon kiln_breath")
    assert breath()["blocked"]


@pytest.mark.parametrize(
    ("key", "asked", "faces", "figures"),
    [
        ("kiln-drake", {"attack": "hot"}, [11, 5, 2], [("To hit", "16"), ("Damage", "8 piercing + 2 fire")]),
        (
            "kiln-drake",
            {"attack": "Kiln Breath"},
            [1, 2, 3, 4, 5],
            [("DEX save", "DC 12"), ("Damage", "15 fire")],
        ),
        ("kiln-drake", {"save": "con"}, [9], [("CON save", "13")]),
        (
            "lantern-spider",
            {"attack": "Fangs"},
            [1, 4, 1, 1, 1],
            [
                ("To hit", "6 (natural 1)"),
                ("Damage", "7 piercing"),
                ("CON save", "DC 12"),
                ("On a failure", "3 poison"),
            ],
        ),
    ],
)
def test_a_button_rolls_for_a_creature_that_is_in_no_fight(key, asked, faces, figures):
    chance = Loaded()
    chance.faces = list(faces)
    tried = sheets.tried(
        TryRoll("5e", statblocks.written(shipped().by_id[key].creature), **asked), chance.die
    )
    assert [(figure.label, figure.value) for figure in tried.figures] == figures


def rated(table, **query):
    return table.request("GET", "/encounters/{encounter}/difficulty", params=query).json()


def party(*levels):
    return [{"name": f"Hero {n}", "side": "players", "level": level} for n, level in enumerate(levels)]


@pytest.mark.parametrize(
    ("points", "label"),
    [(550, "Low"), (551, "Moderate"), (825, "Moderate"), (1200, "High"), (1201, "Beyond high")],
)
def test_a_fight_is_as_hard_as_the_first_budget_that_it_fits(server, points, label):
    found = rated(server.table({"combatants": [*party(1, 5), OWL | {"experience": points}]}))
    assert (found["label"], [one["points"] for one in found["thresholds"]]) == (label, [550, 825, 1200])


def test_the_difficulty_follows_the_fight_as_it_is_built(server):
    ally, late = OWL | {"name": "Pet", "side": "allies"}, OWL | {"reinforcement": True}
    table = server.table({"combatants": [*party(3, 3), ally, late]})
    assert rated(table, entry="bramble-hound", count=4)["points"] == 450
    table.run("add 4 bramble hound --hidden")
    assert rated(table)["text"] == "Moderate: 450 XP, against budgets of low 300, moderate 450, high 800."
    table.run("remove bramble_hound_1,bramble_hound_2")
    assert (rated(table)["label"], rated(table)["points"]) == ("Low", 250)


def test_what_is_missing_is_named_and_never_guessed(server):
    table = server.table(
        {"combatants": [*party(20, None), OWL, {"name": "Blob", "hit_points": 3, "count": 2}]}
    )
    found = rated(table)
    assert (found["label"], found["points"], found["thresholds"]) == ("", 50, [])
    assert found["missing"] == [
        "Hero 1 has no level, so the party's budget is unknown.",
        "Blob has no challenge, which leaves the total short.",
    ]
    table.run("set hero_1 level 1")
    assert [one["points"] for one in rated(table)["thresholds"]] == [6450, 13275, 22100]
    assert rated(server.table({"ruleset": "openhero"}))["text"] == ""
