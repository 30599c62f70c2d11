"""Damage dice in their order, and payloads."""

from msgspec.structs import replace

from domain import dice
from domain.dice import Plan, Reason, Term
from domain.mechanics import effects
from domain.rulesets.destiny import guardians, shooting
from domain.rulesets.fifth import attack_rolls, conditions, damage, saves
from domain.situation import Situation, edges_of, terms_of
from domain.state import SaveCall


def damage_roll(situation: Situation) -> Plan:
    """Double on a critical; add a die for automatic fire; reroll for the expert; drop the lowest."""
    plan = damage.if_critical(situation, damage.plain_damage(situation, _added(situation)))
    if not guardians.counts_as_weapon(situation.attacker, situation.weapon):
        return plan
    terms, notes = list(plan.terms), []
    own = [at for at, term in enumerate(terms) if term.sides and not term.label]
    if own and "automatic-fire" in situation.weapon.properties:
        first = terms[own[0]]
        terms[own[0]] = replace(first, count=first.count + 1, drop_lowest=first.drop_lowest + 1)
        notes.append(Reason("automatic fire"))
    if own and "heavy-weapons-expert" in situation.attacker.creature.features:
        for at in own:
            terms[at] = replace(terms[at], reroll=(1, 2), reroll_until=False)
        notes.append(Reason("Heavy Weapons Expert"))
    return Plan(tuple(terms), (*plan.reasons, *notes))


def _added(situation: Situation) -> list[Term]:
    attacker, weapon = situation.attacker, situation.weapon
    terms: list[Term] = []
    level = effects.total_level(attacker, "empowered")
    if level > 0 and guardians.counts_as_weapon(attacker, weapon):
        secret = all(effect.secret for effect in attacker.effects if effect.name == "empowered")
        terms.append(
            Term(min(level, 100), situation.fight.settings["empowered_die"], label="Empowered", secret=secret)
        )
    if weapon.to_hit is None and (
        guardians.counts_as_weapon(attacker, weapon) or guardians.is_unarmed(weapon)
    ):
        if not situation.circumstances.offhand:
            terms.append(conditions.ability_term(attacker, attack_rolls.ability_of(situation)))
        terms.append(Term(number=weapon.magic, label="Magic"))
    return terms


def save_call(situation: Situation, call: SaveCall) -> SaveCall:
    """A payload's targets get the opposite of the edge that the attack would have had."""
    call = saves.save_call(situation, call, damage_roll)
    if "payload" not in situation.weapon.properties:
        return call
    on_weapon_attacks = (*situation.given(), *situation.bonuses("weapon-attack"))
    would_have = (
        *edges_of(on_weapon_attacks),
        *shooting.range_reasons(situation),
        *attack_rolls.attacker_reasons(situation),
    )
    edges = {reason.gives for reason in would_have} - {"note"}
    reasons = tuple(
        Reason(
            f"payload with {reason.gives} ({reason.label})",
            "advantage" if reason.gives == "disadvantage" else "disadvantage",
            reason.secret,
        )
        for reason in would_have
        if edges == {reason.gives}
    )
    return replace(call, reasons=reasons, dc=(call.dc or 0) + dice.average(terms_of(on_weapon_attacks)))
