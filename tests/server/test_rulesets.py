"""Each system's signature moment, with the server killed while its prompt is open."""

import pytest

from tests.domain.rulesets.casts import CUTPURSE, DRONE, FLUX, GHOUL, GOLEM, ISOLDE, ODO, SCREEN, VESPER
from tests.support.creatures import HAG, PELL, SHIELD
from tests.support.server import Server, hit_points

# The creatures, the lines before the restart, the prompt that they leave, the lines after it,
# and who is then left with how many hit points.
MOMENTS = {
    "5e": (
        [PELL | {"defenses": [SHIELD]}, HAG],
        ["attack Pell --as mire --roll 9 --damage 1,2"],
        "defense",
        ["answer none"],
        ("Pell", 18),
    ),
    "destiny": (
        [VESPER, DRONE],
        ["next", "do provoke Vesper"],
        "opportunity",
        ["answer pistol", "answer 7", "answer 2"],
        ("Drone", 54),
    ),
    "dual-ac": (
        [ISOLDE | {"defense": "ask"}, CUTPURSE],
        ["attack Isolde --roll 9 --damage 2"],
        "armor-class",
        ["answer hac"],
        ("Isolde", 23),
    ),
    "delvers": (
        [ODO, GHOUL | {"hit_points": 5}],
        ["attack Odo --as ghoul --charge --roll 19 --damage 6"],
        "first-strike",
        ["answer strike", "answer 8", "answer 3"],
        ("Ghoul", 0),
    ),
    "openhero": (
        [FLUX, GOLEM | {"defenses": [SCREEN]}],
        ["attack golem --adv --roll 12,20,1 --damage 3,4", "answer screen"],
        "dramatic-event",
        ["answer collapse"],
        ("Golem", 63),
    ),
}


@pytest.fixture(scope="module")
def restarted(tmp_path_factory):
    """One restart serves every system's table."""
    with Server(tmp_path_factory.mktemp("rulesets")) as server:
        tables = {}
        for ruleset, (combatants, lines, *_) in MOMENTS.items():
            encounter = {"name": "Test", "ruleset": ruleset, "settings": {"dice": "manual"}}
            table = server.table(encounter | {"combatants": combatants})
            table.run("start", *lines)
            tables[ruleset] = table, [table.view(token) for token in (table.dm, table.screen)]
        server.restart()
        yield tables


@pytest.mark.parametrize("ruleset", MOMENTS)
def test_an_open_prompt_survives_the_death_of_the_server(restarted, ruleset):
    (table, views), (_, _, kind, answers, (name, left)) = restarted[ruleset], MOMENTS[ruleset]
    assert [table.view(token) for token in (table.dm, table.screen)] == views
    assert [prompt["kind"] for prompt in table.summary()["prompts"]] == [kind]
    table.run(*answers)
    assert (hit_points(table.summary(), name), table.summary()["prompts"]) == (left, [])
