"""What a combatant would like to do next. Each choice is valued in hit points."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.mechanics import ammunition, economy, repertoire, riders
from domain.model.commands import Command, Reload, Wield
from domain.model.state import CONCENTRATING, Combatant, Effect, Fight
from domain.names import fold
from domain.playouts.assumptions import Assumptions, stands
from domain.playouts.parts import Cast, Use, Ways

_THRIFT = 0.8
"""What spends a resource must do this much better than what does not."""
_BOON = 0.5
"""The turns of its bearer that a boon is taken to be worth."""
_RESCUE = 1000


class Choice(NamedTuple):
    """With a `preparation`, that is sent in place of the use, to make it possible."""

    value: float
    use: Use
    targets: tuple[str, ...]
    more: dict[str, Any] = {}
    preparation: Command | None = None


class Turn:
    """One combatant's view of the fight. `foes` stand, in the order in which it would attack them."""

    def __init__(
        self, rules: Ruleset, cast: Cast, assumed: Assumptions, fight: Fight, user: Combatant, lot: float
    ) -> None:
        self.rules, self.cast, self.assumed, self.fight, self.user = rules, cast, assumed, fight, user
        self.part = cast[user.creature]
        self.foes: list[Combatant] = []
        self.friends: list[Combatant] = [user]
        for one in fight.combatants.values():
            if one.opposes(user):
                self.foes += [one] * stands(one)
            elif one is not user and one.place == "present" and not one.defeated:
                self.friends.append(one)
        if assumed.focuses(user):
            self.foes.sort(key=lambda foe: foe.hit_points or 0)
        else:
            first = int(lot * len(self.foes))
            self.foes = self.foes[first:] + self.foes[:first]

    def choices(self, timing: str, has_spare_action: Callable[[], bool]) -> list[Choice]:
        """The best first. What takes no action comes before what does, since it may help that."""
        user, found = self.user, []
        spent = user.spent if timing == "turn" else frozenset()
        if "action" in spent and user.effects and has_spare_action():
            spent -= {"action"}
        for ways in self._ways(timing):
            first = ways[0]
            takes = "action" if first.takes == "attack" else first.takes
            has_time = takes not in spent or (first.is_strike and user.attacks_left > 0)
            if timing != "turn" and self.rules.untimely(user, first.entry, self.fight):
                continue
            if (has_time or first.entry.capacity) and (use := self._affordable(ways)):
                choice = self._hostile(use) if use.is_hostile else self._friendly(use)
                if choice and choice.value > 0 and (ready := self._readied(choice, has_time=has_time)):
                    found.append(ready)
        return sorted(self._by_routine(found), key=lambda one: (one.use.takes != "free", -one.value))

    def riders(self) -> Iterator[Choice]:
        for found in riders.open_to(self.rules, self.fight, self.user) if self.part.has_riders else ():
            hit = riders.last_hit(self.fight, self.user.id)
            if hit and stands(target := self.fight.combatants[hit.target]):
                for use in filter(None, map(self._affordable, self.part.ways(found))):
                    worth = use.on(target.creature)
                    if (worth.harm or worth.turns) and (not use.cost or self.assumed.spends(self.user)):
                        yield Choice(worth.harm, use, ())

    def _ways(self, timing: str) -> Iterator[Ways]:
        user = self.user
        yield from self.part.at[timing]
        if timing == "turn":
            for found in (*repertoire.granted(user), *self.part.standard(user)):
                if not found.entry.on:
                    yield from self.part.ways(replace(found, effect=""))

    def _affordable(self, ways: Ways) -> Use | None:
        if ways[0].entry.concentration and self.user.has(CONCENTRATING):
            return None
        for use in ways:
            if not use.cost or not economy.shortfall(self.rules, self.user, use.cost):
                return use
        return None

    def _count(self, use: Use) -> int:
        most = self.assumed.area if use.most is None else use.most
        return min(most, self.assumed.area) if use.entry.area else most

    def _hostile(self, use: Use) -> Choice | None:
        user = self.user
        if use.cost and not self.assumed.spends(user):
            return None
        value, targets, most = 0.0, [], self._count(use)
        is_first = use.is_strike and not user.attacks_left and use.timing == "turn"
        is_in_routine = not self.part.routine or use.entry.name in self.part.routine
        times = user.creature.attacks_per_action if is_first and is_in_routine and not use.cost else 1
        for foe in self.foes:
            worth = use.on(foe.creature)
            # Damage beyond a foe's hit points is wasted, but a surer kill is not.
            gain = min(worth.harm, 0.9 * (foe.hit_points or 0) + 0.1 * worth.harm)
            if worth.turns and not (
                foe.effects and (self.rules.hindrance(foe) or any(map(foe.has, worth.lays)))
            ):
                gain += worth.turns * self.cast[foe.creature].threat(user.creature)
            if gain > 0:
                value += gain
                targets.append(foe.id)
                if len(targets) == most:
                    break
        more = {}
        if self.part.teamwork and use.activity.rolls_to_hit and any(map(stands, self.friends[1:])):
            more["said"] = self.part.teamwork
        return Choice(value * times * (_THRIFT if use.cost else 1), use, tuple(targets), more)

    def _friendly(self, use: Use) -> Choice | None:
        gains = []
        for friend in self.friends[:1] if use.is_for_self else self.friends:
            if (gain := self._gain(use, friend)) > 0:
                gains.append((gain, friend))
        if not gains:
            return None
        gains = sorted(gains, key=lambda pair: -pair[0])[: max(1, self._count(use))]
        value, more = sum(gain for gain, _ in gains), {}
        if use.cost and value < _RESCUE and not self.assumed.spends(self.user):
            return None
        if use.activity.heals and use.found.entry.scaling and use.found.entry.scaling.by == "cost":
            (pool, least), friend = next(iter(use.cost.items())), gains[0][1]
            steps = self._wounds(friend) // max(1, int(use.on(friend.creature).healing))
            more["amount"] = max(least, min(self.user.pools.get(pool, 0), least * steps))
            value += more["amount"] - least
        targets = () if use.is_for_self else tuple(friend.id for _, friend in gains)
        return Choice(value * (_THRIFT if use.cost else 1), use, targets, more)

    def _wounds(self, one: Combatant) -> int:
        return (one.max_hit_points or 0) - (one.hit_points or 0)

    def _gain(self, use: Use, friend: Combatant) -> float:
        worth = use.on(friend.creature)
        if friend.hit_points == 0:
            return _RESCUE / _THRIFT + worth.healing if worth.healing else 0
        gain = 0.0 if friend.temp_hit_points else worth.shielding / 2
        if worth.healing and self._wounds(friend) > (friend.hit_points or 0):
            gain += min(worth.healing, self._wounds(friend)) / 2
        is_cure = bool(friend.effects) and any(map(friend.has, worth.cures))
        is_new = worth.boon and not any(_is_from(effect, use) for effect in friend.effects)
        if (is_cure or is_new) and self.foes:
            gain += _BOON * self.cast[friend.creature].threat(self.foes[0].creature)
        return gain

    def _readied(self, choice: Choice, *, has_time: bool) -> Choice | None:
        """An empty weapon is reloaded, and a stowed one drawn, if it is worth the time."""
        user, weapon = self.user, choice.use.found.entry
        if weapon.capacity and not user.loaded.get(weapon.name):
            if weapon.reload_takes in user.spent:
                return None
            value = choice.value / (1 + weapon.reload_actions if weapon.reload_takes == "action" else 1)
            return choice._replace(value=value, preparation=Reload(actor=user.id, weapon=weapon.name))
        if not has_time:
            return None
        if weapon.is_attack_entry and ammunition.is_stowed(user, weapon):
            if ammunition.lack(self.rules, user, weapon):
                return None
            wield = Wield(actor=user.id, weapons=(weapon.name,))
            return choice._replace(value=choice.value * _THRIFT, preparation=wield)
        return choice

    def _by_routine(self, choices: list[Choice]) -> list[Choice]:
        """Each attack that Multiattack names is made once, and the weakest fills up the rest."""
        routine, made = self.part.routine, self.user.attacked_with
        if not (routine and made and self.user.attacks_left):
            return choices
        others = [one for one in choices if not one.use.is_strike]
        named = [one for one in choices if one.use.entry.name in routine and made <= routine]
        unmade = [one for one in named if one.use.entry.name not in made]
        return others + (unmade or sorted(named, key=lambda one: one.value)[:1])


def _is_from(effect: Effect, use: Use) -> bool:
    name = use.found.entry.name
    return (effect.origin is not None and effect.origin.name == name) or fold(effect.name) == fold(name)
