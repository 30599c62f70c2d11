"""Damage dice in their order, and payloads."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain import limits
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine.situation import NOBODY, Situation, edges_of, terms_of
from domain.mechanics import effects
from domain.model.state import SaveCall
from domain.rulesets.destiny import guardians, shooting
from domain.rulesets.fifth import attack_rolls, conditions, damage, saves


def damage_roll(situation: Situation) -> Plan:
    """Double on a critical; add a die for automatic fire; reroll for the expert; drop the lowest."""
    plan = damage.if_critical(situation, damage.plain_damage(situation, _added(situation)))
    if not guardians.counts_as_weapon(situation.attacker, situation.weapon):
        return plan
    terms, notes = list(plan.terms), []
    if any(map(_is_weapon_die, terms)):
        if "automatic-fire" in situation.weapon.properties:
            terms = _with_a_spare_die(terms)
            notes.append(Reason("automatic fire"))
        if "heavy-weapons-expert" in situation.attacker.creature.features:
            terms = [replace(t, reroll=(1, 2), reroll_until=False) if _is_weapon_die(t) else t for t in terms]
            notes.append(Reason("Heavy Weapons Expert"))
    return Plan(tuple(terms), (*plan.reasons, *notes))


def _is_weapon_die(term: Term) -> bool:
    return bool(term.sides) and not term.label


def _with_a_spare_die(terms: list[Term]) -> list[Term]:
    """A critical that is rolled twice repeats the term, and the lowest of all its dice must go.

    A pool that keeps only some of its dice stays apart from its repeat, and takes the spare die itself.
    """
    first = next(filter(_is_weapon_die, terms))
    at = terms.index(first)
    apart = first.drop_lowest or first.drop_highest
    rest = [term for term in terms[at + 1 :] if apart or term != first]
    times = len(terms) - at - len(rest)
    return [
        *terms[:at],
        replace(first, count=times * first.count + 1, drop_lowest=first.drop_lowest + 1),
        *rest,
    ]


def _empowered(situation: Situation) -> Iterator[Term]:
    """Secret levels are dice of their own, so that the open ones do not name them."""
    borne = [effect for effect in situation.attacker.effects if effect.name == "empowered"]
    for secret in (False, True):
        level = sum(effects.level_of(effect) for effect in borne if effect.secret == secret)
        if level > 0:
            sides = situation.fight.settings["empowered_die"]
            yield Term(min(level, limits.ITEMS), sides, label="Empowered", secret=secret)


def _added(situation: Situation) -> list[Term]:
    attacker, weapon = situation.attacker, situation.weapon
    terms = list(_empowered(situation)) if guardians.counts_as_weapon(attacker, weapon) else []
    if weapon.to_hit is None and (
        guardians.counts_as_weapon(attacker, weapon) or guardians.is_unarmed(weapon)
    ):
        if not situation.circumstances.offhand:
            terms.append(conditions.ability_term(attacker, attack_rolls.ability_of(situation)))
        terms.append(Term(number=weapon.magic, label="Magic"))
    return terms


def _payload_dc(situation: Situation) -> int:
    """A stat block's `to_hit` already is its proficiency and ability."""
    weapon, creature = situation.weapon, situation.attacker.creature
    own = creature.proficiency_bonus * weapon.proficient + creature.modifier(
        attack_rolls.ability_of(situation)
    )
    base: int = situation.fight.settings["payload_dc"]
    return base + (own if weapon.to_hit is None else weapon.to_hit)


def save_call(situation: Situation, call: SaveCall) -> SaveCall:
    """A payload's targets get the opposite of the edge that the attack would have had."""
    if not guardians.is_payload(situation.weapon):
        return saves.save_call(situation, call, damage_roll)
    call = saves.save_call(
        situation, replace(call, dc=_payload_dc(situation) if call.dc is None else call.dc), damage_roll
    )
    on_weapon_attacks = (*situation.given(), *situation.bonuses("weapon-attack"))
    would_have = (
        *edges_of(on_weapon_attacks),
        *shooting.range_reasons(situation),
        # All the targets get one edge, so no one target's senses bear on it.
        *attack_rolls.attacker_reasons(replace(situation, target=NOBODY)),
    )
    edges = {reason.gives for reason in would_have} - {"note"}
    reasons = tuple(
        Reason(
            f"payload with {reason.gives} ({reason.label})",
            "advantage" if reason.gives == "disadvantage" else "disadvantage",
            reason.secret or not situation.attacker.seen,
        )
        for reason in would_have
        if edges == {reason.gives}
    )
    return replace(
        call, reasons=reasons, dc=(call.dc or 0) + expressions.average(terms_of(on_weapon_attacks))
    )
