"""A flag that would mean nothing on an attack is refused, so that nobody believes it counted."""

from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.refusal import Refusal

_OF_SOME_SYSTEMS = ("offhand", "approach", "charge")


def check(_: Source, decision: Decision, situation: Situation) -> None:
    weapon, said = situation.weapon, situation.circumstances
    for flag in _OF_SOME_SYSTEMS:
        if getattr(said, flag) and flag not in decision.rules.own_flags:
            raise Refusal("invalid", f"This rule system has no use for --{flag}.")
    if said.offhand and said.opportunity:
        raise Refusal("invalid", "An attack cannot be both --offhand and --opportunity.")
    if said.two_handed and (said.offhand or (situation.ranged and not weapon.shoots)):
        raise Refusal("invalid", "An offhand attack or a throw cannot be --two-handed.")
    if said.two_handed and "two_handed_damage" not in weapon.fields:
        raise Refusal("invalid", f"{weapon.name} has no other damage in two hands.")
    if said.ammo and not (weapon.shoots or weapon.ammo or weapon.capacity):
        raise Refusal("invalid", f"{weapon.name} fires no ammunition.")
    edges = said.bonuses or ((said.advantage or said.disadvantage) and not situation.activity.is_own_check)
    if edges and not situation.activity.rolls_to_hit and not decision.rules.edges_without_roll(weapon):
        raise Refusal("invalid", f"{weapon.name} makes no attack roll, so nothing can be added to one.")
