"""The initiative view: a row for each combatant, in order, and whose turn it is."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from domain.mechanics.turns import still_to_act
from domain.names import listed
from domain.state import DM, LAIR, Combatant, Effect, Fight
from projections import ammunition, wording
from projections.controls import moves
from projections.secrecy import Sight
from projections.views import ConditionView, Gauge, Row, TurnView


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


def temp_hit_points(sight: Sight, combatant: Combatant) -> int | None:
    known = sight.is_dm or combatant.is_character or combatant.hit_points is not None
    return combatant.temp_hit_points if known else None


def conditions(sight: Sight, effects: Iterable[Effect]) -> tuple[ConditionView, ...]:
    return tuple(
        ConditionView(
            e.id, e.name, e.level, wording.effect_note(e), wording.time_left(e, sight, sight.round), e.secret
        )
        for e in effects
    )


def vitals(sight: Sight, combatant: Combatant, *, mine: bool) -> dict[str, Any]:
    """The fields of a `Row` that change as blows are traded."""
    found: dict[str, Any] = {
        "health": sight.health(combatant.id),
        "hit_points": combatant.hit_points,
        "temp_hit_points": temp_hit_points(sight, combatant),
        "supplies": ammunition.supplies(combatant) if combatant.supplies else (),
        "spent": tuple(sorted(combatant.spent)),
    }
    if mine:
        found["weapon"] = combatant.default_weapon().name
        found["attacks_left"] = combatant.attacks_left
    return found


def row(sight: Sight, combatant: Combatant, buttons: dict[str, Any] | None) -> Row:
    """`buttons` are given for whoever runs it."""
    mine = buttons is not None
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
        max_hit_points=sight.rules.max_hit_points(combatant),
        armor=tuple(map(wording.armor_figure, sight.armor(combatant.id))),
        pools=tuple(pools(sight, combatant)),
        conditions=conditions(sight, combatant.effects),
        loaded=ammunition.loaded(combatant),
        mine=mine,
        can_add_damage=mine and sight.can_add_damage(combatant.id),
        moves=moves(sight, combatant) if mine else (),
        **vitals(sight, combatant, mine=mine),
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
