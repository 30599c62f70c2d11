import pytest

from projections.views.emblems import emblem_of


@pytest.mark.parametrize(
    ("creature_type", "name", "emblem"),
    [
        ("undead", "Lord Vane", "undead"),
        ("Fiend (devil)", "Hell Hound", "fiend"),
        ("swarm of Tiny beasts", "Cloud", "beast"),
        ("humanoid (wolf kin)", "Wolf", "humanoid"),
        ("", "Giant Rat 2", "beast"),
        ("", "Hill Giant", "giant"),
        ("", "Dragon Cultist", "humanoid"),
        ("", "Pirate", "humanoid"),
        ("homebrew", "Skeletons", "undead"),
    ],
)
def test_an_emblem_comes_from_the_type_or_else_from_the_last_known_word_of_the_name(
    creature_type, name, emblem
):
    assert emblem_of(creature_type, name) == emblem
