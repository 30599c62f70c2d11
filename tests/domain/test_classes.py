"""What `classes`, `subclass` and `species` give a character."""

import pytest

from domain.engine import statblocks
from domain.engine.building import built
from domain.engine.derived import unbuilt
from domain.model.characters import Character, rewritten
from domain.model.commands import EditCreature
from domain.refusal import Refusal
from projections.audience import THE_DM
from projections.views.difficulty import difficulty
from tests.support.characters import BRUTE, EDITIONS, FIFTH, entry, hero, made, most, read
from tests.support.fights import Bout


def names(creature):
    return {found.name for found in creature.repertoire}


def test_levels_add_up_and_only_the_first_class_gives_saves():
    creature = made("sorcerer 3, paladin 6")
    assert (creature.level, creature.proficiency_bonus, creature.attacks_per_action) == (9, 4, 2)
    assert (creature.saves, most(creature, "hit_dice")) == ({"constitution": 6, "charisma": 7}, 9)
    assert [option.name for option in entry(creature, "Hit Dice").options] == ["d10", "d6"]


def test_extra_attacks_of_two_classes_do_not_add_up():
    assert made("fighter 5, ranger 5").attacks_per_action == 2
    assert made("fighter 11, warlock 5", features=["Thirsting Blade"]).attacks_per_action == 3


@pytest.mark.parametrize(
    ("classes", "edition", "slots"),
    [
        ("paladin 5, fighter 2", "2014", (4, 2)),
        ("paladin 5, sorcerer 2", "2014", (4, 3)),
        ("paladin 5, sorcerer 2", "2024", (4, 3, 2)),
        ("paladin 1, ranger 3", "2014", (3,)),
        ("paladin 3, ranger 3", "2014", (3,)),
        ("paladin 3, ranger 3", "2024", (4, 3)),
        ("wizard 3, warlock 5", "2014", (4, 2)),
        ("ranger 4, wizard 3", "2014", (4, 3, 2)),
    ],
)
def test_casters_share_slots_and_each_edition_rounds_a_half_caster_its_own_way(classes, edition, slots):
    assert made(classes, edition).spell_slots == slots


def test_each_spell_is_cast_with_the_ability_of_a_class_that_has_it():
    spells = ["Fireball", "Sacred Flame", "Hold Person"]
    creature = made("wizard 5, cleric 1", spells=spells, subclass="Life")
    abilities = [entry(creature, name).ability for name in (*spells, "Cure Wounds")]
    assert abilities == ["intelligence", "wisdom", "wisdom", "wisdom"]
    written = made("wizard 5, cleric 1", spells=spells, spell_ability="charisma")
    assert {entry(written, name).ability for name in spells} == {"charisma"}


def test_a_feature_grows_with_its_own_class():
    creature = made("rogue 3, fighter 9")
    assert entry(creature, "Sneak Attack").nodes[0].dice == "2d6"
    assert entry(creature, "Second Wind").nodes[0].dice == "1d10+9"


def test_a_class_makes_no_choice():
    assert names(made("wizard 20")) == {"Hit Dice", "Arcane Recovery"}
    assert "Disciple of Life" not in names(made("cleric 7"))


def test_a_subclass_keeps_spells_prepared_as_they_are_reached():
    creature = made("cleric 3", subclass="Life")
    assert {"Bless", "Spiritual Weapon"} <= names(creature)
    assert "Revivify" not in names(creature)


def test_a_prepared_spell_that_is_also_listed_keeps_its_free_use():
    assert most(made("paladin 2", "2024", spells=["Divine Smite"]), "divine_smite") == 1


def test_a_species_gives_its_traits_and_what_is_written_stays():
    creature = made("fighter 1", species="red dragonborn", resistances=["cold"], size="Large")
    assert ([r.type for r in creature.resistances], creature.size) == (["cold", "fire"], "Large")
    assert entry(creature, "Breath Weapon").nodes[0].then[0].damage_type == "fire"
    assert len(entry(made("fighter 1", species="Dragonborn"), "Breath Weapon").options) == 5


def test_unarmored_defense_gives_an_armour_class_only_where_none_is_written():
    assert [made("monk 1", armor_class=written).armor_class for written in (None, 12)] == [15, 12]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("attacks_per_action", 1),
        ("attacks_per_action", 3),
        ("proficiency_bonus", 2),
        ("spell_slots", ()),
        ("level", 2),
    ],
)
def test_a_written_field_wins_even_as_its_default_and_is_written_again(field, value):
    creature = made("paladin 9", **{field: value})
    again = read(statblocks.written(creature))
    assert (getattr(creature, field), again) == (value, unbuilt(creature))
    assert built(again, FIFTH) == creature


def test_written_saves_counters_and_uses_win_one_by_one():
    creature = made(
        "barbarian 5", saves={"str": 1}, counters={"hit_dice": 2}, features=[{"name": "Rage", "uses": 9}]
    )
    assert (creature.saves, most(creature, "hit_dice")) == ({"strength": 1, "constitution": 5}, 2)
    assert (most(creature, "rage"), bool(entry(creature, "Rage").nodes)) == (9, True)


def test_a_written_default_outlasts_edits_until_it_is_cleared():
    bout = Bout(hero("fighter 5"), BRUTE).run("set ash attacks_per_action 1", "set ash classes 'fighter 11'")
    assert bout["Ash"].creature.attacks_per_action == 1
    assert bout.run("set ash attacks_per_action none")["Ash"].creature.attacks_per_action == 3


def test_a_new_level_keeps_what_was_spent():
    bout = Bout(hero("wizard 4", spells=["Mage Armor"]), BRUTE).run("cast mage_armor ash", "spend hit_dice 2")
    pools = bout.run("set ash classes 'wizard 5'")["Ash"].pools
    assert (pools["slot_1"], pools["slot_3"], pools["hit_dice"]) == (3, 2, 3)
    bout.timeline.append(
        bout.game.decide(EditCreature(target="Ash", creature=hero("wizard 5, cleric 2")), THE_DM)
    )
    assert [bout["Ash"].pools[name] for name in ("slot_1", "slot_4", "hit_dice")] == [3, 1, 5]


def test_ones_own_feature_may_spend_a_pool_of_either_edition():
    kick = {"name": "Kick", "cost": "focus", "damage": "1d4"}
    bout = Bout(hero("monk 2", attacks=[kick]), BRUTE, edition="2024").run("attack brute --roll 1")
    assert bout["Ash"].pools["focus"] == 1


def test_difficulty_goes_by_the_level_that_classes_give():
    ogre = read(BRUTE | {"challenge": 2})
    by_class, by_level = (
        read(hero(classes, level=level)) for classes, level in (("bard 3, rogue 2", None), (None, 5))
    )
    assert difficulty(FIFTH, [by_class, ogre]) == difficulty(FIFTH, [by_level, ogre])


@pytest.mark.parametrize("typed", ["Life", "life", "Life Domain", "life_domain"])
def test_a_subclass_is_known_by_its_usual_names(typed):
    assert made("cleric 1, paladin 3", subclass=[typed, "Oath of Devotion"]).subclass == ("Life", "Devotion")


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"classes": {"wizzard": 3}}, 'Did you mean "wizard"?'),
        ({"classes": {"artificer": 3}}, 'write "artificer (own)"'),
        ({"classes": "wizard"}, "Give each class its level"),
        ({"classes": {"wizard": 0}}, "from 1 to 20"),
        ({"classes": "wizard 12, cleric 9"}, "add up to 21"),
        ({"classes": "wizard 2, Wizard 3"}, "given twice"),
        ({"classes": "wizard 2, wizard 3"}, "given twice"),
        ({"subclass": "Champeon"}, 'Did you mean "Champion"?'),
        ({"subclass": "Battle Master"}, 'write "Battle Master (own)"'),
        ({"subclass": "Life"}, 'needs cleric among "classes"'),
        ({"species": "Halfing"}, 'Did you mean "Halfling"?'),
    ],
)
def test_a_wrong_choice_is_refused_with_what_would_be_right(fields, saying):
    with pytest.raises(Refusal) as caught:
        read(hero("fighter 3") | fields)
    assert saying in caught.value.message


def test_choices_from_outside_the_srd_are_marked_as_ones_own():
    creature = made(
        "artificer (own) 5, fighter 3",
        subclass="Battle Master (own)",
        species="Aasimar (own)",
        features=["Extra Attack"],
    )
    assert (creature.level, most(creature, "hit_dice"), most(creature, "action_surge")) == (8, 8, 1)
    assert (creature.attacks_per_action, read(statblocks.written(creature))) == (2, unbuilt(creature))


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_class_subclass_and_species_builds_and_is_written_as_it_was_read(edition):
    classes = FIFTH.catalog.listed("classes", edition)
    for number, species in enumerate(FIFTH.catalog.listed("species", edition)):
        of_class = classes[number % len(classes)]
        choices = {"subclass": of_class["subclasses"][0]["name"], "species": species["name"]}
        for level in (1, 20):
            creature = read(hero({of_class["name"]: level}, **choices))
            whole = built(creature, FIFTH, edition)
            assert (whole.type, read(statblocks.written(whole))) == ("humanoid", creature)


@pytest.mark.parametrize("was", [{}, {"attacks_per_action": 3}])
def test_a_default_that_a_later_file_writes_reaches_the_partys_character(was):
    character = Character("Ash", read(hero("fighter 5", **was)))
    newer, _ = rewritten(character, read(hero("fighter 5", attacks_per_action=1)), [])
    assert built(newer.creature, FIFTH).attacks_per_action == 1
    assert rewritten(newer, read(hero("fighter 5")), [])[0] == newer
