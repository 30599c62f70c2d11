"""Characters made from only a class and a level."""

import pytest

from domain.engine import starters, statblocks
from domain.engine.building import built
from domain.model.activities import activity_of
from domain.refusal import Refusal
from server import rules

FIFTH = rules.DEFAULT
CLASSES = [one["name"] for one in FIFTH.catalog.listed("classes")]


def made(class_name, level, edition):
    return built(starters.character(FIFTH, class_name, level, edition), FIFTH)


@pytest.mark.parametrize("edition", FIFTH.catalog.editions)
@pytest.mark.parametrize("class_name", CLASSES)
def test_every_class_is_armed_and_has_a_spell_for_its_best_slot(class_name, edition):
    hit_points = 0
    for level in (1, 2, 3, 5, 9, 13, 20):
        whole = made(class_name, level, edition)
        assert whole.hit_points > hit_points
        hit_points = whole.hit_points
        assert (whole.level, len(whole.saves) >= 2, 12 <= whole.armor_class <= 24) == (level, True, True)
        assert all(whole.supplies[weapon.ammo] for weapon in whole.attacks if weapon.ammo)
        assert bool(whole.subclass) or level < 3
        listed = {spell.name for spell in whole.spells}
        spells = [entry for entry in whole.repertoire if entry.is_spell]
        assert all(activity_of(one).nodes or one.options or one.again for one in spells if one.name in listed)
        best = max(len(whole.spell_slots), whole.pact_level)
        # No ranger's spell of level 5 in 2014 has a use in a fight.
        best -= (class_name, edition, best) == ("ranger", "2014", 5)
        assert max((one.level for one in spells if not (one.uses or one.at_will)), default=0) == best
    assert built(statblocks.read_arrival(statblocks.written(whole), FIFTH).creature, FIFTH) == whole


def test_every_spell_that_is_listed_for_a_class_is_that_classs_in_some_edition():
    for plan in FIFTH.catalog.listed("starters"):
        for name in plan.get("spells", ()):
            versions = (FIFTH.catalog.named("spells", one)[name.lower()] for one in FIFTH.catalog.editions)
            assert any(plan["name"] in spell["classes"] for spell in versions), (plan["name"], name)


@pytest.mark.parametrize(
    ("class_name", "level", "edition", "hit_points", "armor_class", "best", "prepared"),
    [
        ("fighter", 1, "2014", 12, 19, 16, 0),
        ("barbarian", 20, "2024", 285, 19, 24, 0),
        ("monk", 5, "2014", 38, 16, 18, 0),
        ("cleric", 5, "2014", 38, 19, 18, 9),
        ("paladin", 5, "2014", 44, 20, 18, 4),
        ("sorcerer", 1, "2014", 9, 15, 16, 2),
        ("sorcerer", 1, "2024", 8, 12, 16, 2),
        ("wizard", 20, "2024", 182, 12, 20, 25),
    ],
)
def test_the_numbers_are_those_of_the_rules(
    class_name, level, edition, hit_points, armor_class, best, prepared
):
    whole = made(class_name, level, edition)
    levels = {entry.name: entry.level for entry in whole.repertoire}
    assert (whole.hit_points, whole.armor_class, max(whole.abilities.values())) == (
        hit_points,
        armor_class,
        best,
    )
    assert sum(levels[spell.name] > 0 for spell in whole.spells) == prepared


def test_expertise_doubles_the_proficiency_bonus():
    skills = made("rogue", 5, "2024").skills
    assert (skills["Acrobatics"], skills["Stealth"]) == (7, 10)


@pytest.mark.parametrize(
    ("class_name", "level", "words"), [("wizzard", 1, "wizard"), ("bard", 21, "1 to 20")]
)
def test_an_unknown_class_or_level_is_refused(class_name, level, words):
    with pytest.raises(Refusal, match=words):
        starters.character(FIFTH, class_name, level)


@pytest.mark.parametrize("edition", FIFTH.catalog.editions)
def test_every_species_that_is_offered_makes_a_character(edition):
    for species in starters.species_names(FIFTH, edition):
        whole = built(starters.character(FIFTH, "barbarian", 5, edition, species=species), FIFTH)
        assert (whole.species, whole.speed in ("35 ft.", "40 ft.", "45 ft.")) == (species, True)


def test_a_species_brings_its_scores_its_hit_points_and_weapons_of_its_size():
    dwarf = starters.character(FIFTH, "fighter", 3, "2014", species="dwarf")
    assert (dwarf.abilities["strength"], dwarf.abilities["constitution"], dwarf.hit_points) == (15, 16, 34)
    halfling = starters.character(FIFTH, "barbarian", 1, "2014", species="halfling")
    assert halfling.attacks[0].name == "Battleaxe"
