"""What a character carries out of a fight. The rule system says which pools and conditions last."""

from msgspec.structs import replace

from domain.engine.derived import unbuilt
from domain.engine.ruleset import Ruleset
from domain.model.characters import Character
from domain.model.state import CONCENTRATING, FIGHT_END, SUMMONED, Combatant, Duration, Effect, Fight

ROUNDS_BETWEEN_FIGHTS = 10
"""An effect with no more rounds than these left is over before the next fight."""


def character_of(rules: Ruleset, fight: Fight, combatant: Combatant) -> Character:
    effects = tuple(filter(None, (lasting(rules, fight, effect) for effect in combatant.effects)))
    if effects and combatant.form:
        effects = tuple(with_borrowed_form(combatant, one) if one.own_form else one for one in effects)
    combatant = _as_itself(combatant, effects)
    summoned = (character_of(rules, fight, fight.combatants[who]) for who in summoned_by(fight, combatant))
    creature, pools = combatant.creature, rules.pools(combatant.creature)
    moved = {name: value - pools[name].start for name, value in combatant.pools.items() if name in pools}
    magazines = {weapon.name: weapon for weapon in creature.attacks if weapon.capacity}
    return Character(
        combatant.name,
        replace(unbuilt(creature), name=combatant.name, side="allies" if combatant.run_by else "players"),
        combatant.max_hit_points,
        (combatant.max_hit_points or 0) - (combatant.hit_points or 0),
        combatant.temp_hit_points,
        {name: by for name, by in moved.items() if by},
        {name: left for name, left in combatant.supplies.items() if left or name in creature.supplies},
        {
            name: left
            for name, left in combatant.loaded.items()
            if name in magazines and left != magazines[name].capacity
        },
        {
            name: kind
            for name, kind in combatant.loaded_with.items()
            if name in magazines and kind not in ("", magazines[name].ammo)
        },
        None if combatant.wielding == creature.wielding else combatant.wielding,
        effects,
        tuple(one for one in summoned if one.bond) if fight.summoned else (),
    )


def summoned_by(fight: Fight, character: Combatant) -> list[str]:
    """The creatures that still serve a character, with any that sit this fight out."""
    every = (fight.combatants[who] for who in fight.summoned if character.is_character)
    own = (one for one in every if one.run_by == character.joined_as and one.creature.side == "allies")
    return [one.id for one in own if one.has(SUMMONED) and not one.defeated]


def with_borrowed_form(wearer: Combatant, effect: Effect) -> Effect:
    """The effect as the party's record has it."""
    assert effect.own_form is not None
    health = (None, None) if effect.own_form.keeps_health else (wearer.hit_points, wearer.max_hit_points)
    worn = replace(unbuilt(wearer.creature), name="", initiative=None, group="", portrait="")
    form = replace(
        effect.own_form,
        creature=worn,
        hit_points=health[0],
        max_hit_points=health[1],
        wielding=wearer.wielding,
    )
    return replace(effect, own_form=form)


def _as_itself(combatant: Combatant, carried: tuple[Effect, ...]) -> Combatant:
    if (form := combatant.form) is None or (own := form.own_form) is None:
        return combatant
    health = {} if own.keeps_health else {"hit_points": own.hit_points, "max_hit_points": own.max_hit_points}
    temporary = (
        0 if own.temporary and not any(effect.own_form for effect in carried) else combatant.temp_hit_points
    )
    creature = own.stat_block(combatant.creature)
    return replace(combatant, creature=creature, wielding=own.wielding, temp_hit_points=temporary, **health)


def lasting(rules: Ruleset, fight: Fight, effect: Effect) -> Effect | None:
    """The effect as it goes on after this fight, if it does."""
    if not _outlasts(rules, fight, effect):
        return None
    left = effect.duration and Duration(rounds_left(fight, effect.duration), counted=True)
    parent = effect.parent
    for bearer in fight.combatants.values() if parent else ():
        for held in bearer.effects:
            if held.id == parent and not bearer.is_played:
                # Its cause is left behind with this fight, so only the DM can end it now.
                parent = ""
            elif held.id == parent and not _outlasts(rules, fight, held):
                return None
    source = fight.combatants.get(effect.source) if effect.origin and not effect.user else None
    user = source.joined_as if source and source.is_character else effect.user
    return replace(effect, source="", duration=left, parent=parent, user=user)


def _outlasts(rules: Ruleset, fight: Fight, effect: Effect) -> bool:
    if effect.save or FIGHT_END in effect.until or rules.is_fleeting(effect.name):
        return False
    if time := effect.duration:
        return time.counted and rounds_left(fight, time) > ROUNDS_BETWEEN_FIGHTS
    if effect.name != CONCENTRATING:
        return True
    held = [other for c in fight.staying() for other in c.effects if other.parent == effect.id]
    return not held or any(_outlasts(rules, fight, other) for other in held)


def rounds_left(fight: Fight, duration: Duration) -> int:
    return duration.round - max(1, fight.round)
