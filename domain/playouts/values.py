"""On whom a combatant would use an entry now, and what that is worth, in hit points."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from domain.engine import predicates
from domain.engine.facts import About
from domain.engine.ruleset import Ruleset
from domain.engine.situation import imagined
from domain.model.creatures import usual_hit_points
from domain.model.state import CONCENTRATING, SUMMONED, Combatant, Effect, Fight
from domain.names import fold
from domain.playouts.assumptions import Assumptions, stands
from domain.playouts.figures import Cast, plain, threat, worth_of
from domain.playouts.parts import Use, brought_by
from domain.playouts.worth import LASTING, Worth

THRIFT = 0.8
"""What spends a resource must do this much better than what does not."""
_CURE = 0.5
"""The turns of its bearer that a cure is taken to be worth."""
_RESCUE = 1000


class Choice(NamedTuple):
    value: float
    use: Use
    targets: tuple[str, ...]
    more: dict[str, Any] = {}


class Judge:
    """One combatant's view of the fight. `foes` stand, in the order in which it would attack them."""

    def __init__(
        self, rules: Ruleset, cast: Cast, assumed: Assumptions, fight: Fight, user: Combatant, lot: float
    ) -> None:
        self.rules, self.cast, self.assumed, self.fight, self.user = rules, cast, assumed, fight, user
        self._plain, self._figure = plain(cast[user]), cast.as_user(user)
        foes, self.friends = [], [user]
        is_enemy = user.creature.side == "enemies"
        for one in fight.combatants.values():
            if (one.creature.side == "enemies") != is_enemy:
                if one.hit_points != 0 and stands(one):
                    foes.append(one)
            elif one is not user and one.place == "present":
                self.friends.append(one)
        if assumed.focuses(user):
            foes.sort(key=lambda foe: foe.hit_points or 0)
        else:
            first = int(lot * len(foes))
            foes = foes[first:] + foes[:first]
        asleep = [foe for foe in foes if foe.effects and _would_wake(rules, foe)]
        self.foes = [foe for foe in foes if foe not in asleep] + asleep if asleep else foes

    @property
    def has_ally(self) -> bool:
        return any(not self.rules.hindrance(one) for one in self.friends[1:])

    def holds_the_last_foes(self) -> bool:
        """Whether its concentration keeps a foe out of the fight, and no other foe can act."""
        if not (self.foes and self.user.has(CONCENTRATING) and all(map(self.rules.hindrance, self.foes))):
            return False
        return any(
            effect.source == self.user.id and effect.parent for foe in self.foes for effect in foe.effects
        )

    def _count(self, use: Use) -> int:
        most = self.assumed.area if use.most is None else use.most
        return min(most, self.assumed.area) if use.is_area else most

    def _fits(self, use: Use, target: Combatant) -> bool:
        situation = imagined(self.fight, self.user.id, use.entry, target.id)
        about = About(self.rules, self.fight, self.user, target, situation=situation)
        return predicates.holds(use.entry.requires, about)

    def worth(self, use: Use, foe: Combatant) -> Worth:
        user = self._figure if use.activity.rolls_to_hit else self._plain
        return worth_of(use, user, self.cast.as_target(foe))

    def hostile(self, use: Use) -> Choice | None:
        """Damage and marks go to the first foes. What only hampers goes to those whom it costs most."""
        if use.cost and not self.assumed.spends(self.user):
            return None
        foes, most = self.foes, self._count(use)
        if use.takes == "free":
            # A zone that can be moved for nothing still holds no more than an area catches.
            foes = [foe for foe in foes if not any(_is_from(effect, use) for effect in foe.effects)]
            most -= len(self.foes) - len(foes)
        gains: list[tuple[float, str]] = []
        for foe in foes if most > 0 else ():
            if not use.entry.requires or self._fits(use, foe):
                worth = self.worth(use, foe)
                if (gain := self._loss(use, worth, foe, most)) > 0:
                    gains.append((gain, foe.id))
                if (worth.harm or worth.marks) and len(gains) >= most:
                    break
        if not gains:
            return None
        if len(gains) > most:
            gains = sorted(gains, key=lambda pair: -pair[0])[:most]
        values, targets = zip(*gains, strict=True)
        return Choice(sum(values) * (THRIFT if use.cost else 1), use, targets)

    def _loss(self, use: Use, worth: Worth, foe: Combatant, most: int) -> float:
        """Damage beyond a foe's hit points is wasted, but a surer kill is not."""
        loss = min(worth.harm, 0.9 * (foe.hit_points or 0) + 0.1 * worth.harm)
        if not worth.turns or (foe.effects and self.has_enough(foe, use, worth)):
            return loss
        if worth.ends_with_damage and sum(not self.rules.hindrance(one) for one in self.foes) <= most:
            # With nobody else to attack, it would be woken at once.
            return loss
        return loss + min(worth.turns * threat(self.cast[foe], use.part), foe.hit_points or 0)

    def has_enough(self, foe: Combatant, use: Use, worth: Worth) -> bool:
        is_laid = any(one.name in worth.lays or _is_from(one, use) for one in foe.effects)
        return is_laid or bool(self.rules.hindrance(foe))

    def friendly(self, use: Use, others: Iterable[Choice]) -> Choice | None:
        """`others` are what the user could do to its foes instead."""
        if use.is_area and any(_is_from(effect, use) for one in self.friends for effect in one.effects):
            return None
        gains = []
        for friend in self.friends[:1] if use.is_for_self else self.friends:
            gain = self._gain(use, friend, others)
            if gain > 0 and not friend.defeated and (not use.entry.requires or self._fits(use, friend)):
                gains.append((gain, friend))
        if not gains:
            return None
        gains = sorted(gains, key=lambda pair: -pair[0])[: max(1, self._count(use))]
        value, more = sum(gain for gain, _ in gains), {}
        if use.cost and value < _RESCUE and not self.assumed.spends(self.user):
            return None
        if use.activity.heals and use.found.entry.scaling and use.found.entry.scaling.by == "cost":
            (pool, least), friend = next(iter(use.cost.items())), gains[0][1]
            steps = _wounds(friend) // max(1, int(self._on_friend(use, friend).healing))
            more["amount"] = max(least, min(self.user.pools.get(pool, 0), least * steps))
            value += more["amount"] - least
        targets = () if use.is_for_self else tuple(friend.id for _, friend in gains)
        return Choice(value * (THRIFT if use.cost else 1), use, targets, more)

    def _on_friend(self, use: Use, friend: Combatant) -> Worth:
        return worth_of(use, self._plain, plain(self.cast[friend]))

    def _gain(self, use: Use, friend: Combatant, others: Iterable[Choice]) -> float:
        if friend.hit_points == 0:
            return 0 if friend.defeated else self._rescue(use, friend)
        if not self.foes or use.steadies:
            return 0
        worth = self._on_friend(use, friend)
        if use.brings:
            return self._of_creature(use, worth, friend, others)
        gain = 0.0 if friend.temp_hit_points else worth.shielding / 2
        if worth.healing and _wounds(friend) > (friend.hit_points or 0):
            gain += min(worth.healing, _wounds(friend)) / 2
        for name in worth.restores.keys() & {*self.rules.absorbs, self.rules.cost_pool} & friend.pools.keys():
            missing = self.rules.pools(friend.creature)[name].start - friend.pools[name]
            gain += min(worth.restores[name], missing) / 2 if missing > friend.pools[name] else 0
        cured = (effect.source for effect in friend.effects if effect.name in worth.cures)
        is_cure = any(all(one.id != source for one in self.friends) for source in cured)
        # What is meant for anyone, as a fog is, helps neither side.
        is_new = use.entry.affects != "any" and not any(_is_from(effect, use) for effect in friend.effects)
        if turns := max(_CURE * is_cure, worth.boon * is_new):
            # A fight that is nearly won leaves no time to profit by it.
            most = sum(foe.hit_points or 0 for foe in self.foes if not self.rules.hindrance(foe)) / 8
            gain += min(most, turns * threat(self.cast[friend], self.cast[self.foes[0]]))
        return gain

    def _rescue(self, use: Use, friend: Combatant) -> float:
        """First aid waits until one more failure would kill, or the fight is over. A sure one comes first."""
        left = self.rules.dying.failures_left(friend)
        if use.steadies:
            return _RESCUE / 2 - use.activity.is_own_check if left == 1 or (left and not self.foes) else 0
        healing = self._on_friend(use, friend).healing
        return _RESCUE / THRIFT + healing - left if healing and (left or self.foes) else 0

    def _of_creature(self, use: Use, worth: Worth, friend: Combatant, others: Iterable[Choice]) -> float:
        """Nobody has two summonings at once. A form must beat what its bearer could do without it.

        A friend who has spells is changed only when it is badly hurt.
        """
        foe, other = self.cast[self.foes[0]], brought_by(use)
        if worth.summoned:
            summons = (one.effect(SUMMONED) for one in self.friends if stands(one))
            is_first = not any(one and one.source == self.user.id for one in summons)
            return is_first * worth.summoned * LASTING * threat(other, foe)
        is_needed_as_it_is = (
            friend is not self.user and friend.creature.spells and _wounds(friend) < (friend.hit_points or 0)
        )
        if not worth.form or friend.form or is_needed_as_it_is:
            return 0
        own = [threat(self.cast[friend], foe), *(one.value for one in others if friend is self.user)]
        is_added = worth.form.temporary or "hit-points" not in worth.form.keeps
        health = worth.shielding + is_added * (usual_hit_points(other.creature) or 0)
        return LASTING * (threat(other, foe) - max(own)) + health / 2


def _wounds(one: Combatant) -> int:
    return (one.max_hit_points or 0) - (one.hit_points or 0)


def _would_wake(rules: Ruleset, foe: Combatant) -> bool:
    return any("damaged" in effect.until for effect in foe.effects) and bool(rules.hindrance(foe))


def _is_from(effect: Effect, use: Use) -> bool:
    name = use.found.entry.name
    return (effect.origin is not None and effect.origin.name == name) or fold(effect.name) == fold(name)
