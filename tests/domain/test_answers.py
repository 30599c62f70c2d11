"""Which of a creature's open prompts an answer goes to."""

from tests.support.fights import Bout
from tests.support.reactors import OGRE

WARDED = {
    "name": "Wren",
    "side": "players",
    "initiative": 1,
    "armor_class": 14,
    "hit_points": 90,
    "defenses": [
        {"name": "Parry", "against": ["melee"], "armor_class": 5},
        {"name": "Duck", "against": ["ranged"], "armor_class": 5},
    ],
}


def two_offers():
    bout = Bout(WARDED, OGRE, OGRE | {"name": "Troll", "initiative": 2})
    return bout.run("attack wren --weapon club --roll 9", "attack wren --as troll --weapon rock --roll 10")


def test_an_answer_goes_to_the_prompt_that_lists_it_even_if_that_is_not_the_oldest():
    assert two_offers().run("answer wren duck").attacks == [(16, "miss")]


def test_an_answer_that_both_prompts_list_goes_to_the_oldest():
    assert two_offers().run("answer wren none").prompts.count(("Ogre", "damage")) == 1


def test_an_answer_that_neither_lists_is_refused():
    assert "Parry" in two_offers().refusal("answer wren flee").message
