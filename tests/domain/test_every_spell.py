"""Every spell of the catalog is cast in each way, and played on for a round."""

import pytest

from domain.engine import statblocks
from domain.mechanics import aiming, repertoire
from domain.model import events
from domain.model.activities import every_node
from domain.model.formulas import as_used
from domain.model.state import CONCENTRATING
from domain.names import fold, typeable
from server import rules
from tests.support.replays import rebuilt_from_bytes
from tests.support.spell_fights import duel, settle

FIFTH = rules.chosen("5e")

SURE = {"spell_dc": 40, "spell_attack": 40}
"""Every save fails, and every attack hits but for a natural 1."""

FOES = {
    "Animal Friendship, Awaken, Dominate Beast": {"type": "beast", "abilities": {"intelligence": 2}},
    "Dispel Evil and Good, Forbiddance, Planar Binding": {"type": "fiend"},
    "Enthrall": {"side": "allies"},
    "Color Spray, Divine Word, Sleep": {"hit_points": 5},
    "Power Word Kill, Power Word Stun": {"hit_points": 100},
}
BEFORE = {
    "Dispel Magic": ["cast bless Thug --as Thug"],
    "Spare the Dying": ["damage Tor 70"],
    "Raise Dead, Reincarnate, Resurrection, Revivify, True Resurrection": ["damage Tor 500"],
    "Greater Restoration, Lesser Restoration, Remove Curse": [
        f"condition Tor {name}"
        for name in (
            "blinded",
            "cursed",
            "deafened",
            "diseased",
            "drained",
            "exhaustion",
            "feeblemind",
            "poisoned",
            "paralyzed",
            "petrified",
            "charmed --as Thug",
        )
    ],
}
MOMENTS = {
    "is-hit": ["attack Ilsa --as Thug --roll 8"],
    "damaged": ["attack Ilsa --as Thug --roll 15"],
    "other-casts": ["cast bless Thug --as Thug"],
}


def listed_for(name, table, default):
    return next((value for names, value in table.items() if name in names.split(", ")), default)


def aimed(entry):
    if aiming.most_targets(entry) == 0:
        return ""
    return "Tor" if entry.affects == "friend" else "Thug"


def flags(option):
    return f" --option {typeable(option)}" if option else ""


def options_of(entry):
    return [variant.name for variant in entry.options] or [""]


def library_for(entry):
    """A stand-in for each creature that the entry names."""
    named = [node.creature for node in every_node(entry.nodes) if node.creature]
    beast = {"type": "beast", "challenge": 0, "armor_class": 10, "hit_points": 9}
    return {fold(name): statblocks.read_arrival(beast | {"name": name}, FIFTH).creature for name in named}


def cast(bout, spell, slot, option):
    entry = as_used(spell, bout["Ilsa"].creature, slot=slot, option=option)
    name, level = typeable(spell.name), f" --slot {slot}" if slot else ""
    if not spell.on:
        bout.send(f"cast {name} {aimed(entry)}{level}{flags(option)}", library=library_for(entry))
        settle(bout)
    elif "hit" in spell.on:
        settle(settle(bout.run("attack Thug --roll 15")).run(f"cast {name}{level}"))
    else:
        bout.run(*next(lines for moment, lines in MOMENTS.items() if moment in spell.on))
        settle(bout.run(f"answer Ilsa {name}{level}"))


def use_what_it_allows(bout):
    """Each `again` and each action that an effect allows, with each option, while it is still allowed."""
    for who in ("Ilsa", "Thug", "Tor"):
        for found in list(repertoire.granted(bout[who])):
            for option in options_of(found.entry):
                if found in repertoire.granted(bout[who]):
                    entry = as_used(found.entry, bout[who].creature, option=option)
                    line = f"do {typeable(entry.name)} {aimed(entry)}{flags(option)} --as {who} --force"
                    bout.send(line, library=library_for(entry))
                    settle(bout)


def is_a_change(event, name):
    """An effect that only shows the spell's name is none, and nor is the caster's concentration."""
    if isinstance(event, events.EffectAdded):
        effect = event.effect
        is_condition = effect.name in FIFTH.conditions and effect.name != CONCENTRATING
        return (
            is_condition or effect.bonuses or effect.triggers or any(action.on for action in effect.actions)
        )
    if isinstance(event, events.EffectEnded):
        return event.reason == name
    if isinstance(event, events.NumberSet):
        return event.kind != "pools"
    return isinstance(
        event,
        events.DamageTaken
        | events.HealingReceived
        | events.CastingCountered
        | events.CombatantAdded
        | events.CreatureEdited,
    )


def did_something(bout, mark, name):
    return any(
        is_a_change(event, name) for action in bout.timeline.history.actions[mark:] for event in action.events
    )


def play(name, edition):
    """Gives the fight, in which each casting has been played and undone."""
    foe = {"spells": ["Bless"], "spell_slots": [1]} | listed_for(name, FOES, {})
    bout = duel(name, edition=edition, ilsa=SURE, thug=foe, dice="auto")
    bout.run("damage Tor 30", *listed_for(name, BEFORE, []))
    (spell,) = (one for one in bout["Ilsa"].creature.repertoire if one.is_spell)
    for slot in sorted({spell.level, spell.level and 9}):
        for option in options_of(spell):
            before, mark = bout.fight, len(bout.timeline.history.actions)
            cast(bout, spell, slot, option)
            assert not slot or bout["Ilsa"].pools[f"slot_{slot}"] == 1
            for _ in range(3):
                settle(bout.run("next"))
            use_what_it_allows(bout)
            assert spell.left or did_something(bout, mark, name), f"{name} did nothing."
            yield bout
            while bout.fight != before:
                bout.run("undo")


@pytest.mark.parametrize("edition", FIFTH.catalog.editions)
@pytest.mark.parametrize("level", "0123456789")
def test_each_spell_does_something_and_is_undone_and_replayed_exactly(level, edition):
    for name in (one["name"] for one in FIFTH.catalog.listed("spells", edition) if one["level"] == level):
        states = {}
        for bout in play(name, edition):
            states[bout.timeline.history.actions[-1].number] = bout.fight
        history = rebuilt_from_bytes(bout.timeline).history
        assert {number: history.state(history.moment(number)) for number in states} == states, name
