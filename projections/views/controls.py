"""A combatant's buttons, for whoever runs it. The rules that will judge an action give its figures."""

from collections.abc import Iterator
from typing import Any

from domain.engine.ruleset import Ruleset
from domain.engine.situation import imagined
from domain.engine.vocabulary import resistance_words
from domain.mechanics import ammunition, economy, reloading
from domain.mechanics.offers import describe_defense
from domain.mechanics.using import as_loaded
from domain.model.activities import activity_of
from domain.model.creatures import ABILITIES, Creature, Weapon
from domain.model.state import Circumstances, Combatant, Fight, SaveCall
from domain.names import exactly
from domain.slicing import yielding
from projections import wording
from projections.shapes import AmmoChoice, AttackButton, AttackFlag, Detail, MoveButton, Targets
from projections.views import entries
from projections.views.figures import attack_figures, kind_of, save_figure
from projections.views.switches import switches

# A repeated attack keeps its grip, but is not a second charge or a second offhand attack.
_REPEATED_FLAGS = ("two_handed",)


def buttons(fight: Fight, rules: Ruleset, who: str) -> dict[str, Any]:
    """The fields of a `CombatantView` that take long to work out."""
    combatant = fight.combatants[who]
    weapons = yielding(combatant.creature.weapons)
    calls = {ability[:3].upper(): SaveCall("", (), ability, None) for ability in ABILITIES}
    return {
        "attacks": tuple(_button(fight, rules, combatant, weapon) for weapon in weapons),
        "wielding": combatant.wielding,
        "saves": tuple(save_figure(rules, fight, combatant, call, label) for label, call in calls.items()),
        "multiattack": wording.multiattack(combatant.creature),
        "traits": tuple(_traits(combatant.creature)),
    }


def turn_controls(fight: Fight, rules: Ruleset, who: str, is_dm: bool) -> dict[str, Any]:
    """The controls that change during a turn. They are cached apart from `buttons`, which are slow."""
    combatant = fight.combatants[who]
    moves = (
        MoveButton(move.name, move.label, move.about, move.targets, move.options, move.chosen(combatant))
        for move in rules.moves
        if (is_dm or not move.dm_only) and move.offered(fight, combatant)
    )
    weapon = combatant.default_weapon().name
    return {
        "weapon": weapon,
        "attacks_left": combatant.attacks_left,
        "moves": tuple(moves),
        "granted": entries.granted(fight, rules, who),
        "carried": entries.carried(fight, rules, who),
        "switches": switches(fight, rules, who),
        "muted": tuple(sorted(combatant.muted)),
        "unusable": entries.unusable(fight, rules, who),
    }


def _targets(weapon: Weapon) -> Targets:
    activity = activity_of(weapon)
    if weapon.area and not activity.heals:
        return "foes"
    if all(node.on_user for node in activity.nodes):
        return "none"
    return "friend" if activity.heals or activity.kind == "effect" else "foe"


def _ammunition(fight: Fight, rules: Ruleset, combatant: Combatant, weapon: Weapon) -> Iterator[AmmoChoice]:
    for value in rules.ammo_for(combatant, weapon):
        kind, _, carrying = value.partition(":")
        loaded = as_loaded(rules, fight, combatant, weapon, Circumstances(ammo=kind, carrying=carrying))[0]
        about = rules.ammunition.get(exactly(kind, rules.ammunition) or "", "")
        label = value.replace(":", " with ")
        yield AmmoChoice(value, label, about, _targets(loaded), not activity_of(loaded).needs_target)


def _ammo_note(combatant: Combatant, weapon: Weapon) -> str:
    if under_way := reloading.progress(combatant, weapon):
        return f"loading{under_way.note.removeprefix(weapon.name)}"
    if weapon.reload_actions > 1:
        return f"a reload takes {weapon.reload_actions} actions"
    if ammunition.is_uncounted(combatant, weapon.ammo):
        return f"{weapon.ammo} not counted"
    missing = ammunition.no_supply(combatant, weapon.ammo) if weapon.capacity else None
    return f"no {weapon.ammo} to reload with" if missing else ""


def _button(fight: Fight, rules: Ruleset, combatant: Combatant, listed: Weapon) -> AttackButton:
    weapon, said = as_loaded(rules, fight, combatant, listed, Circumstances())
    situation = imagined(fight, combatant.id, weapon, circumstances=said)
    others = tuple(_ammunition(fight, rules, combatant, listed))
    lack = ammunition.lack(rules, combatant, weapon) if rules.fires_at_once(weapon) else None
    refusal = lack or economy.shortfall(rules, combatant, rules.weapon_cost(weapon))
    can_reload = bool(weapon.capacity) and (not ammunition.no_supply(combatant, weapon.ammo) or bool(others))
    spent = can_reload and combatant.loaded.get(weapon.name, 0) < (weapon.capacity or 0)
    activity = situation.activity
    takes = () if weapon.takes == "action" else (weapon.takes.replace("-", " "),)
    costs = (f"costs {amount} {name.replace('_', ' ')}" for name, amount in weapon.cost.items())
    concentration = ("concentration",) if weapon.concentration else ()
    blocked = rules.blocked(combatant, weapon)
    return AttackButton(
        name=weapon.name,
        kind=kind_of(weapon),
        targets=_targets(weapon),
        figures=tuple(attack_figures(rules, situation)),
        reach=wording.reach_of(rules, weapon),
        long_range=rules.long_range(situation),
        ammo=weapon.ammo,
        tags=(*rules.weapon_tags(listed), *takes, *costs, *concentration),
        notes=weapon.notes,
        blocked=blocked or (refusal.message if refusal else rules.untimely(combatant, weapon, fight)),
        reload="no" if blocked or not spent else "needed" if lack else "possible",
        stowed=ammunition.is_stowed(combatant, listed),
        off_turn=rules.off_turn(weapon),
        target_optional=not activity.needs_target,
        modifiable=activity.rolls_to_hit or rules.edges_without_roll(weapon),
        flags=tuple(
            AttackFlag(flag.value, flag.label, flag.value in _REPEATED_FLAGS)
            for flag in rules.attack_flags(combatant, weapon)
        ),
        ammunition=others,
        ammo_note=_ammo_note(combatant, weapon),
        entry=entries.of_attack(rules, combatant.creature, listed),
    )


def words_among_features(creature: Creature) -> list[str]:
    """The features that are words of the rule system. The others have buttons."""
    own = {entry.name for entry in creature.repertoire}
    return [name.replace("-", " ").capitalize() for name in creature.features if name not in own]


def _traits(creature: Creature) -> Iterator[Detail]:
    lists = {
        "Resists": map(resistance_words, creature.resistances),
        "Immune to": (*map(resistance_words, creature.immunities), *creature.condition_immunities),
        "Vulnerable to": map(resistance_words, creature.vulnerabilities),
        "Defences": map(describe_defense, creature.defenses),
        "Features": words_among_features(creature),
        "Alias": [creature.alias],
        "Notes": [creature.notes],
    }
    for label, items in lists.items():
        if text := ", ".join(items):
            yield Detail(label, text)
