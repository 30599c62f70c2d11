from projections.audience import THE_TABLE
from tests.support.creatures import HAG, PARRY, RAT, WREN, armed
from tests.support.fights import Bout

PISTOL = {"name": "Pistol", "damage": "1d10", "range": 30, "capacity": 3}


def test_the_summary_has_exactly_its_published_shape():
    bout = Bout(RAT, armed(WREN, PISTOL, counters={"grit": 2}))
    summary = bout.run("temp Wren 3", "condition Wren Exhaustion 2", "attack rat --roll 9").summary()
    wren, rat = summary.pop("combatants")
    assert wren == {
        "id": bout["Wren"].id,
        "name": "Wren",
        "hit_points": 40,
        "health": "unhurt",
        "temp_hit_points": 3,
        "conditions": ["exhaustion"],
        "pools": {"grit": 2},
        "loaded": {"Pistol": 2},
        "supplies": {"pellet": 3},
    }
    assert rat.keys() == wren.keys()
    (prompt,) = bout.view().prompts
    assert summary == {
        "position": 4,
        "round": 1,
        "turn": "Wren",
        "attacks": [{"attacker": "Wren", "target": "Rat", "total": 13, "outcome": "hit"}],
        "prompts": [{"id": prompt.id, "for": "Wren", "kind": "damage", "dice": ["d10"], "options": []}],
    }


def test_an_attack_is_listed_once_it_has_a_verdict_and_until_it_is_undone():
    bout = Bout(WREN, HAG | {"defenses": [PARRY]}).run("attack mire --roll 10")
    assert (bout.attacks, bout.summary()["prompts"][0]["options"]) == ([], ["Parry", "none"])
    assert bout.run("answer mire parry").attacks == [(17, "miss")]
    assert bout.run("undo").attacks == []


def test_only_the_last_two_hundred_attacks_are_listed():
    bout = Bout(WREN, HAG | {"armor_class": 999}).run(*(f"attack mire --total {n}" for n in range(203)))
    assert [total for total, _ in bout.attacks] == list(range(3, 203))


def test_an_earlier_position_shows_the_fight_as_it_was():
    bout = Bout(WREN, HAG).run("damage Wren 5")
    then = bout.summary(THE_TABLE)
    bout.run("attack mire --roll 2", "undo", "undo", "setting enemy_health exact")
    assert bout.summary(THE_TABLE, at=then["position"]) == then
