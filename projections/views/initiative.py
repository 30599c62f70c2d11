"""The initiative view: a row for each combatant, in order, and whose turn it is."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.mechanics.turns import still_to_act
from domain.model.state import DM, LAIR, Combatant, Effect, Fight
from domain.names import listed
from projections import wording
from projections.secrecy import Sight, health_word
from projections.shapes import ConditionView, Gauge, Row, TurnView
from projections.views import ammunition
from projections.views.controls import moves


def in_order(fight: Fight) -> list[Combatant]:
    """Those in the order, then those who have no place yet, then the reinforcements."""
    places = {who: place for place, who in enumerate(fight.order)}
    return sorted(fight.staying(), key=lambda c: (c.place == "waiting", places.get(c.id, len(places))))


def pools(sight: Sight, combatant: Combatant) -> Iterator[Gauge]:
    described = sight.rules.pools(combatant.creature)
    for name, value in combatant.pools.items():
        pool = described.get(name)
        if pool is None and name in sight.rules.absorbs:
            yield Gauge(name, name.capitalize(), value)
        elif pool and (value or not pool.tally or combatant.hit_points == 0):
            yield Gauge(name, pool.label, value, pool.maximum, pool.spendable)


def conditions(sight: Sight, effects: Iterable[Effect]) -> tuple[ConditionView, ...]:
    return tuple(
        ConditionView(
            e.id, e.name, e.level, wording.effect_note(e), wording.time_left(e, sight, sight.round), e.secret
        )
        for e in effects
    )


def vitals_changed(rules: Ruleset, was: Combatant, now: Combatant) -> Document:
    """As fields of the DM's `Row`, for one who is not dead and whose maximum stays."""
    changed: Document = {}
    if was.hit_points != now.hit_points:
        most = rules.max_hit_points(now)
        if (health := health_word(now.hit_points, most)) != health_word(was.hit_points, most):
            changed["health"] = health
        changed["hit_points"] = now.hit_points
    if was.temp_hit_points != now.temp_hit_points:
        changed["temp_hit_points"] = now.temp_hit_points
    if was.supplies != now.supplies:
        changed["supplies"] = ammunition.supplies(now.supplies)
    if was.spent != now.spent:
        changed["spent"] = tuple(sorted(now.spent))
    return changed


def row(sight: Sight, combatant: Combatant, buttons: dict[str, Any] | None) -> Row:
    """`buttons` are given for whoever runs it."""
    mine, vitals = buttons is not None, sight.vitals(combatant.id)
    return Row(
        id=combatant.id,
        name=combatant.name,
        side=combatant.creature.side,
        waiting=combatant.place == "waiting",
        hidden=combatant.hidden,
        seen_as=combatant.known_as if combatant.seen else None,
        group=combatant.creature.group,
        initiative=combatant.initiative,
        delaying=combatant.id in sight.fight.delaying,
        defeated=combatant.defeated,
        health=vitals.health,
        hit_points=vitals.hit_points,
        max_hit_points=sight.rules.max_hit_points(combatant),
        temp_hit_points=vitals.temp_hit_points,
        armor=tuple(map(wording.armor_figure, sight.armor(combatant.id))),
        pools=tuple(pools(sight, combatant)),
        conditions=conditions(sight, combatant.effects),
        loaded=ammunition.loaded(combatant),
        supplies=ammunition.supplies(vitals.supplies),
        spent=tuple(sorted(vitals.spent)),
        mine=mine,
        weapon=combatant.default_weapon().name if mine else "",
        attacks_left=combatant.attacks_left if mine else 0,
        can_add_damage=mine and sight.can_add_damage(combatant.id),
        moves=moves(sight, combatant) if mine else (),
        **(buttons or {}),
    )


def turn(sight: Sight) -> TurnView:
    fight = sight.course
    if fight.phase != "running" or not fight.round:
        return TurnView(fight.phase, fight.round, None, (), (), fight.paused, lair=False)
    acting = tuple(who for who in fight.acting if who != LAIR)
    name = listed(map(sight.name, acting)) if acting and not fight.paused else DM
    coming = next((who for who in chain(still_to_act(fight), fight.order) if _is_able(sight, who)), None)
    return TurnView(
        fight.phase,
        fight.round,
        name,
        acting,
        (coming,) if coming else (),
        fight.paused,
        LAIR in fight.acting,
    )


def _is_able(sight: Sight, who: str) -> bool:
    combatant = sight.combatant(who)
    return combatant is not None and combatant.place == "present" and not combatant.defeated
