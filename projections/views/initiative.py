"""The initiative view: a row for each combatant, and whose turn it is."""

from collections.abc import Iterable, Iterator
from itertools import chain

from domain.mechanics import payments
from domain.mechanics.turns import still_to_act
from domain.model.creatures import Creature
from domain.model.state import DM, LAIR, Combatant, Effect
from domain.names import listed
from projections import wording
from projections.secrecy import Sight
from projections.shapes import CombatantView, ConditionView, Gauge, TurnView
from projections.views.emblems import emblem_of


def pools(sight: Sight, combatant: Combatant) -> Iterator[Gauge]:
    described, slots = sight.rules.pools(combatant.creature), _pools_of_entries(combatant.creature)
    for name, value in combatant.pools.items():
        pool = described.get(name)
        if pool is None and name in sight.rules.absorbs:
            yield Gauge(name, name.capitalize(), value)
        elif pool and (value or not pool.tally or combatant.hit_points == 0):
            yield Gauge(
                name, pool.label, value, pool.maximum, pool.spendable, name in slots, slots.get(name, 0)
            )


def _pools_of_entries(creature: Creature) -> dict[str, int]:
    """Each with its slot level, or 0 if it holds uses."""
    each_round = {
        e.name: 0 for e in (*creature.attacks, *creature.repertoire) if e.fields.get("recharge") == 1
    }
    if not creature.repertoire:
        return each_round
    slots = {way.pool: way.slot for way in payments.slots(creature)}
    return {entry.pool: 0 for entry in creature.repertoire if entry.pool} | each_round | slots


def _loaded(combatant: Combatant) -> Iterator[Gauge]:
    for weapon in combatant.creature.attacks:
        if weapon.capacity:
            yield Gauge(weapon.name, weapon.name, combatant.loaded.get(weapon.name, 0), weapon.capacity)


def _supplies(combatant: Combatant) -> Iterator[Gauge]:
    for name, left in combatant.supplies.items():
        yield Gauge(name, name.replace("_", " "), left, spendable=True)


def conditions(sight: Sight, effects: Iterable[Effect]) -> tuple[ConditionView, ...]:
    return tuple(
        ConditionView(
            e.id, e.name, e.level, wording.effect_note(e), wording.time_left(e, sight, sight.round), e.secret
        )
        for e in effects
    )


def row(sight: Sight, who: str) -> CombatantView:
    """The row has no controls: the board adds them for whoever runs the combatant."""
    combatant = sight.combatant(who)
    assert combatant is not None
    return CombatantView(
        id=combatant.id,
        name=combatant.name,
        side=combatant.creature.side,
        portrait=combatant.creature.portrait,
        emblem=emblem_of(combatant.creature.type, combatant.name),
        waiting=combatant.place == "waiting",
        hidden=combatant.hidden,
        seen_as=combatant.known_as if combatant.seen else None,
        group=combatant.creature.group,
        initiative=combatant.initiative,
        delaying=sight.is_delaying(who),
        defeated=combatant.defeated,
        health=sight.health(who),
        hit_points=combatant.hit_points,
        max_hit_points=sight.rules.max_hit_points(combatant),
        temp_hit_points=sight.temp_hit_points(who),
        armor=tuple(map(wording.armor_figure, sight.armor(who))),
        pools=tuple(pools(sight, combatant)),
        conditions=conditions(sight, combatant.effects),
        loaded=tuple(_loaded(combatant)),
        supplies=tuple(_supplies(combatant)),
        spent=tuple(sorted(combatant.spent)),
        mine=False,
    )


def turn(sight: Sight) -> TurnView:
    fight = sight.outline
    waits = tuple(
        f"{sight.name(who)}'s {doing} waits for {'the DM' if asked == DM else sight.name(asked)}"
        + (f"'s {save}" if save else "")
        for who, doing, asked, save in sight.waits()
    )
    if fight.phase != "running" or not fight.round:
        return TurnView(fight.phase, fight.round, None, (), (), fight.paused, lair=False, waits=waits)
    acting = tuple(who for who in fight.acting if who != LAIR)
    name = listed(map(sight.name, acting)) if acting and not fight.paused else DM
    coming = next((who for who in chain(still_to_act(fight), fight.order) if _is_able(sight, who)), None)
    up_next, is_lair = (coming,) if coming else (), LAIR in fight.acting
    return TurnView(fight.phase, fight.round, name, acting, up_next, fight.paused, is_lair, waits)


def _is_able(sight: Sight, who: str) -> bool:
    combatant = sight.combatant(who)
    return combatant is not None and combatant.place == "present" and not combatant.defeated
