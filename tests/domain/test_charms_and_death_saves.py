"""What ends a charm, and what can change a death save."""

import pytest

from projections.audience import THE_TABLE
from tests.support.fights import Bout, seat
from tests.support.reactors import OGRE, TOR, hero

BANDIT = OGRE | {
    "name": "Bandit",
    "initiative": 2,
    "abilities": {"intelligence": 3},
    "type": "humanoid beast",
}
CHARMS = [
    *((spell, "2014") for spell in ("Animal Friendship", "Charm Person", "Suggestion", "Mass Suggestion")),
    *(
        (spell, "2024")
        for spell in ("Animal Friendship", "Charm Person", "Suggestion", "Mass Suggestion", "Charm Monster")
    ),
]


def charmed(spell, edition):
    bard = hero("Lyre", 40, {"bard": 11}, spells=[spell])
    bout = Bout(bard, TOR, OGRE, BANDIT, edition=edition).run(f'cast "{spell}" Bandit')
    return bout.run(f"answer Bandit {','.join('1' * len(bout.dice_asked))}")


@pytest.mark.parametrize(("spell", "edition"), CHARMS)
@pytest.mark.parametrize("friend", ["Lyre", "Tor"])
def test_a_charm_ends_only_when_its_casters_side_deals_damage(spell, edition, friend):
    bout = charmed(spell, edition).run("damage Bandit 3", "attack Bandit --as Ogre --roll 15 --damage 1,1")
    assert bout.conditions("Bandit")
    assert not bout.run(f"damage Bandit 1 --as {friend}").conditions("Bandit")


@pytest.mark.parametrize(("edition", "left"), [("2014", []), ("2024", ["charmed"])])
def test_an_attack_that_misses_is_harm_enough_only_in_the_2014_rules(edition, left):
    assert (
        charmed("Charm Person", edition).run("attack Bandit --as Tor --roll 2").conditions("Bandit") == left
    )


def test_a_hypnotic_pattern_ends_on_any_damage():
    assert not charmed("Hypnotic Pattern", "2014").run("damage Bandit 1").conditions("Bandit")


def dying(*lines, level=5):
    """Tor's death save is open."""
    bard = hero("Lyre", 40, {"bard": 3}, spells=["Bless"])
    return Bout(bard, hero("Tor", 30, {"fighter": level})).run(*lines, "damage Tor 60", "next")


def tally(bout):
    return tuple(bout["Tor"].pools[name] for name in ("death_successes", "death_failures"))


INSPIRED = "do bardic_inspiration Tor"


@pytest.mark.parametrize(
    ("answer", "tallied", "keeps_die"),
    [
        ("bardic_inspiration --damage 4", (1, 0), False),
        ("bardic_inspiration --damage 1", (0, 1), False),
        ("none", (0, 1), True),
    ],
)
def test_bardic_inspiration_is_offered_on_a_death_save(answer, tallied, keeps_die):
    bout = dying(INSPIRED).run("answer 7", by=seat("Tor"))
    assert (bout.prompts, tally(bout)) == ([("Tor", "reaction")], (0, 0))
    assert bout.log(THE_TABLE)[-1] == "Tor is short on a death save, with 7."
    bout.run(f"answer {answer}", by=seat("Tor"))
    assert (tally(bout), bout["Tor"].has("bardic inspiration"), bout.fight.saves) == (tallied, keeps_die, {})


@pytest.mark.parametrize(("face", "tallied"), [(1, (0, 2)), (3, (0, 1)), (10, (1, 0))])
def test_nothing_is_offered_that_could_not_change_a_death_save(face, tallied):
    bout = dying(INSPIRED).run(f"answer Tor {face}")
    assert (bout.prompts, tally(bout)) == ([], tallied)


def test_a_death_save_that_is_rolled_again_counts_as_the_new_die():
    bout = dying(level=9).run("answer Tor 1", "answer Tor indomitable --damage 20")
    assert (bout["Tor"].hit_points, tally(bout)) == (1, (0, 0))


def test_bless_adds_to_a_death_save():
    assert tally(dying("cast bless Tor").run("answer Tor 7,3")) == (1, 0)


def test_healing_while_the_offer_is_open_drops_the_death_save():
    bout = dying(INSPIRED).run("answer Tor 7", "heal Tor 5")
    assert (bout.prompts, bout.fight.saves, tally(bout)) == ([], {}, (0, 0))


def test_an_inspired_death_save_can_be_corrected():
    bout = dying(INSPIRED).run("answer Tor 7", "answer Tor bardic_inspiration --damage 4")
    assert tally(bout.run(f"correct {len(bout.timeline.history.actions) - 1} --roll 2")) == (0, 1)
