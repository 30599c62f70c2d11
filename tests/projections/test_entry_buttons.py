"""The buttons, switches, previews and texts of spells and features."""

import msgspec
import pytest

from domain.rulesets import RULESETS
from projections.audience import THE_DM, THE_TABLE
from projections.views import entries, entry_texts
from projections.views.stat_blocks import stat_block
from tests.support.fights import Bout, seat

CATALOG = RULESETS[0].catalog
HERO = {"side": "players", "initiative": 20, "hit_points": 40, "armor_class": 12}
SWORD = {"name": "Sword", "to_hit": 5, "damage": "1d8", "damage_type": "slashing"}
ILSA = HERO | {
    "name": "Ilsa",
    "classes": {"wizard": 7},
    "abilities": {"intelligence": 18},
    "spells": ["Fireball", "Fire Bolt", "Magic Missile", "Hold Person", "Bless", "Spiritual Weapon"],
}
HAG = {
    "name": "Hag",
    "initiative": 5,
    "hit_points": 90,
    "armor_class": 10,
    "saves": {"dexterity": 4},
    "spell_slots": [2, 1],
    "spells": ["Sleep", "Spiritual Weapon", {"name": "Fly", "uses": 1}],
}


def named(buttons, name):
    return next(button for button in buttons if button.name == name)


def test_a_spell_s_button_has_its_dice_its_slots_and_its_targets_at_each_slot():
    spells = Bout(ILSA, HAG).row("Ilsa", seat("Ilsa")).spells
    fireball, darts, hold = (named(spells, name) for name in ("Fireball", "Magic Missile", "Hold Person"))
    assert [spell.level for spell in spells] == [0, 1, 1, 2, 2, 3]
    assert (spells[0].gist, spells[0].paid_by) == ("+7 to hit · 2d10 fire", ())
    assert (fireball.gist, fireball.paid_by) == ("DEX 15 · 8d6 fire", ("slot_3", "slot_4"))
    assert (fireball.usages[0].most, darts.usages[0].times[:2], hold.usages[0].most[:2]) == (
        (0,),
        (3, 4),
        (1, 2),
    )
    assert named(spells, "Bless").usages[0].affects == "friend"


@pytest.mark.parametrize("audience", [THE_DM, seat("Ilsa")])
def test_no_slot_wound_effect_or_turn_draws_or_sends_a_list_of_spells_again(audience):
    bout = Bout(ILSA, HAG, dice="auto")
    who = bout["Ilsa"].id

    def drawn():
        return bout.timeline.renderer.board(bout.fight, audience).combatant(who).spells

    first = drawn()
    for line in ("cast bless ilsa", "cast fireball hag", "damage ilsa 1", "next", "undo"):
        bout.run(line)
        changes = bout.viewer(audience).latest()[1]
        assert changes.standard is None
        assert not any(row.keys() & {"spells", "features"} for row in changes.combatants)
        assert drawn() is first


@pytest.mark.parametrize("audience", [THE_TABLE, seat("Ilsa")])
def test_players_get_nothing_of_a_monster_s_repertoire(audience):
    bout = Bout(ILSA | {"spells": []}, HAG, dice="auto").run("next", "cast spiritual_weapon ilsa")
    assert [one.name for one in bout.row("Hag").granted] == ["Spiritual Weapon"]
    row, sent = bout.row("Hag", audience), msgspec.json.encode(bout.view(audience)).decode()
    assert (row.spells, row.granted, row.pools) == ((), (), ())
    assert "Sleep" not in sent
    assert "Fly" not in sent


def test_a_player_has_a_button_for_a_lasting_spell_while_it_lasts():
    bout = Bout(ILSA, HAG, dice="auto").run("cast spiritual_weapon hag --slot 4")
    (again,) = bout.row("Ilsa", seat("Ilsa")).granted
    assert (again.command, again.takes, again.gist) == ("do", "bonus-action", "+7 to hit · 2d8+4 force")
    assert bout.run("clear ilsa spiritual_weapon").row("Ilsa", seat("Ilsa")).granted == ()


def test_a_preview_compares_more_targets_than_a_spell_takes():
    bout = Bout(ILSA, HAG, HAG | {"name": "Crone"})
    assert [one.target for one in bout.send("cast fire_bolt hag,crone --showmods").previews] == [
        "Hag",
        "Crone",
    ]


def test_the_chance_to_fail_a_save_is_shown_only_to_those_who_know_the_saves():
    bout, line = Bout(ILSA, HAG), "cast fireball hag,ilsa --slot 4 --showmods"
    assert [one.fails for one in bout.send(line).previews] == [0.5, 0.7]
    hag, own = bout.send(line, seat("Ilsa")).previews
    assert (hag.fails, own.fails) == (None, 0.7)
    assert hag.text == "Fireball on Hag: DEX save DC 15; Damage 9d6 fire"


def test_a_rider_has_a_button_from_the_hit_until_it_is_used():
    bout = Bout(HERO | {"name": "Ser", "classes": {"paladin": 5}, "attacks": [SWORD]}, HAG, dice="auto")

    def riders():
        return [(one.name, one.paid_by) for one in bout.row("Ser", seat("Ser")).riders]

    assert riders() == []
    bout.run("attack hag --roll 15")
    assert riders() == [("Divine Smite", ("slot_1", "slot_2"))]
    (preview,) = bout.send("do divine_smite --slot 2 --showmods", seat("Ser")).previews
    assert [(figure.label, figure.value) for figure in preview.figures] == [
        ("Damage", "3d8 radiant"),
        ("Damage, if the target is undead or a fiend", "4d8 radiant"),
    ]
    bout.run("do divine_smite")
    assert riders() == []


def test_a_switch_goes_with_the_entries_that_it_can_change():
    flank = {"name": "Flank", "bonuses": [{"advantage": 1, "when": ["said ally beside the target"]}]}
    twin = {"name": "Twin", "on": "casting", "uses": 2, "requires": ["cantrip"]}
    twin["bonuses"] = [{"does": "extra-target", "to": ["casting"]}]
    row = Bout(ILSA | {"attacks": [SWORD], "features": [flank, twin]}, HAG).row("Ilsa", seat("Ilsa"))
    assert [(one.value, one.entries, one.more_targets) for one in row.switches] == [
        ("ally beside the target", ("Sword", "Fire Bolt", "Spiritual Weapon", "Unarmed Strike"), False),
        ("Twin", ("Fire Bolt",), True),
    ]


def test_a_stat_block_lists_spells_under_their_uses_and_slots():
    bout = Bout(ILSA, HAG, dice="auto").run("cast sleep ilsa --as hag")
    block = stat_block(bout.game.sight(THE_DM), bout["Hag"], "")
    spells = next(section for section in block.sections if section.title == "Spells").passages
    assert [(one.name, one.text, [entry.name for entry in one.entries]) for one in spells] == [
        ("1 per long rest", "", ["Fly"]),
        ("Level 1", "1 of 2 slots left", ["Sleep"]),
        ("Level 2", "1 slot", ["Spiritual Weapon"]),
    ]


def every_owner(edition):
    spells, features = (CATALOG.listed(part, edition) for part in ("spells", "features"))
    names = [one["name"] for one in spells]
    yield from ({"classes": {"wizard": 20}, "spells": names[at : at + 50]} for at in range(0, len(names), 50))
    yield from ({"classes": {one["name"]: 20}} for one in CATALOG.listed("classes", edition))
    yield from ({"level": 20, "features": [one["name"]]} for one in features if "at" not in one)
    subclasses = {
        (one["subclass"], name) for one in features if "subclass" in one for name in one.get("at", ())
    }
    yield from ({"classes": {name: 20}, "subclass": [subclass]} for subclass, name in sorted(subclasses))


@pytest.mark.parametrize("edition", CATALOG.editions)
def test_every_spell_and_feature_has_a_button_and_a_text_with_no_variable_left(edition):
    for own in every_owner(edition):
        bout = Bout(HERO | {"name": "Ilsa"} | own, edition=edition, start=False)
        rules, user = bout.timeline.rules, bout["Ilsa"]
        listed = entries.listed(bout.fight, rules, user.id)
        assert len(listed["spells"]) + len(listed["features"]) == len(user.creature.repertoire)
        texts = [entry_texts.entry_text(rules, user.creature, entry) for entry in user.creature.repertoire]
        assert [one for one in (*listed["spells"], *listed["features"], *texts) if "@" in repr(one)] == []
