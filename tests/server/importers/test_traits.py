"""Traits and riders of creatures that are not the SRD's: known by their wording, with their own numbers."""

import pytest

from domain import limits
from domain.engine import statblocks
from domain.refusal import Refusal
from projections.audience import THE_TABLE
from server import rules
from tests.support.fights import Bout
from tests.support.importing import HEAD, attacks, only, said, texts

HERO = {"name": "Hero", "side": "players", "initiative": 1, "armor_class": 10, "hit_points": 50}
NIP = "Actions\nNip. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 3 (1d6) cold damage"


def newt(text):
    return only(f"{HEAD}Challenge 1\n{text}")


def fight(text):
    return Bout(newt(text).document | {"initiative": 20}, HERO)


def test_a_trait_of_any_name_has_its_own_numbers_and_keeps_its_text():
    text = (
        "The newt regains 2 hit points at the start of each of its turns if it has at least 1 hit point. "
        "If it takes cold or psychic damage, this trait doesn't function on its next turn."
    )
    bout = fight(f"Knit. {text}").run("damage Newt 5 fire", "next", "next")
    assert bout["Newt"].hit_points == 4
    assert bout.run("damage Newt 1 psychic", "next", "next")["Newt"].hit_points == 3
    assert texts(newt(f"Knit. {text}").document)["Knit"] == text


def test_a_trait_with_a_proviso_that_is_not_understood_is_shown_and_not_played():
    bout = fight("Knit. The newt regains 2 hit points at the start of its turn if it sits in a pond.")
    assert bout.run("damage Newt 5 fire", "next", "next")["Newt"].hit_points == 2
    assert [sum("in a pond" in line for line in log) for log in (bout.log(), bout.log(THE_TABLE))] == [2, 0]


@pytest.mark.parametrize(
    "rider",
    [
        "If the moon is full, the target is blinded.",
        "The target is blinded unless it wears a hat.",
        "The target is blinded if it looks up.",
        "The newt is invisible until the end of its next turn.",
        "The newt can choose that the target is blinded.",
        "While poisoned, the target is blinded.",
    ],
)
def test_a_rider_that_is_not_certain_is_left_to_the_table(rider):
    creature = newt(f"{NIP}. {rider}")
    assert (attacks(creature.document)["Nip"].get("nodes"), rider in said(creature)) == (None, True)


def test_an_attack_keeps_its_damage_beside_its_nodes():
    text = f"{NIP}, and the target is grappled (escape DC 9)."
    grappled = {"kind": "effect", "condition": "grappled", "escape": "9"}
    assert attacks(newt(text).document)["Nip"] == {
        "damage": "1d6",
        "damage_type": "cold",
        "to_hit": 4,
        "reach": 5,
        "nodes": [{"kind": "attack", "then": [grappled]}],
    }
    bout = fight(text).run("attack Hero --roll 20 --damage 2,3")
    assert (bout["Hero"].hit_points, bout.conditions("Hero")) == (45, ["grappled"])


def test_a_trait_that_the_catalog_has_is_listed_by_name():
    text = "Bloodied Fury. While Bloodied, the newt has Advantage on attack rolls."
    assert newt(text).document["features"] == ["Bloodied Fury"]
    assert newt(text.replace("attack rolls", "saving throws")).document["features"][0]["bonuses"][0][
        "to"
    ] == ["save"]


def test_a_creature_that_would_pass_a_limit_keeps_its_prose():
    grab = (
        "Grab {}. Melee Weapon Attack: +4 to hit. Hit: 1 cold damage. Instead of dealing damage, the "
        "newt can grapple the target (escape DC 9)."
    )
    creature = newt("Actions\n" + "\n".join(grab.format(n) for n in range(limits.ITEMS)))
    assert "spells and traits are kept as text" in said(creature)
    assert len(statblocks.read_arrival(creature.document, rules.DEFAULT).creature.attacks) == limits.ITEMS


GRAB = f"{NIP}, and the target is grappled (escape DC 12)."
SQUEEZE = "Failure: 3 (1d6) cold damage."


@pytest.mark.parametrize(
    ("text", "is_required"),
    [
        (f"Strength Saving Throw: DC 12, one Large or smaller creature Grappled by it. {SQUEEZE}", True),
        (f"Strength Saving Throw: DC 12, each creature Grappled by it. {SQUEEZE}", True),
        ("One creature that is grappled by the newt must make a DC 12 Strength save or be stunned.", True),
        ("Melee Weapon Attack: +4 to hit, reach 5 ft., one target it is grappling. Hit: 2 damage.", True),
        ("The newt swallows a Small or smaller target it is grappling.", True),
        (
            f"Wisdom Saving Throw: DC 12, one creature that is Charmed or Grappled by the newt. {SQUEEZE}",
            False,
        ),
        ("Melee Weapon Attack: +4 to hit, one target not grappled by the newt. Hit: 2 damage.", False),
        (
            "Melee Weapon Attack: +4 to hit, a creature grappled by it, prone, or stunned. Hit: 2 damage.",
            False,
        ),
        (
            f"It throws a creature Grappled by it. Strength Saving Throw: DC 12, each one there. {SQUEEZE}",
            False,
        ),
    ],
)
def test_an_action_that_is_only_for_the_grappled_requires_the_grapple(text, is_required):
    document = newt(f"{GRAB}\nGulp. {text}").document
    (gulp,) = (one for one in (*document["attacks"], *document.get("features", ())) if one["name"] == "Gulp")
    assert gulp.get("requires", []) == ["target has grappled from me"] * is_required


def test_a_squeeze_is_refused_until_its_user_has_grappled():
    squeeze = f"Gulp. Strength Saving Throw: DC 12, one creature Grappled by the newt. {SQUEEZE}"
    bout = fight(f"{GRAB}\nBonus Actions\n{squeeze}")
    with pytest.raises(Refusal, match="grappled"):
        bout.run("attack Hero --weapon gulp")
    bout.run("attack Hero --weapon nip --roll 15 --damage 1", "attack Hero --weapon gulp --damage 4")
    assert bout.run("answer Hero 2")["Hero"].hit_points == 45


def test_no_grapple_is_required_of_a_creature_that_cannot_make_one():
    gulp = f"Gulp. Strength Saving Throw: DC 12, one creature Grappled by the newt. {SQUEEZE}"
    assert "requires" not in attacks(newt(f"{NIP}.\n{gulp}").document)["Gulp"]
