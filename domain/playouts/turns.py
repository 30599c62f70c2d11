"""What a combatant would like to do next, the best first. The rules say which of it is allowed."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.mechanics import ammunition, economy, metamagic, repertoire, riders, said
from domain.model.commands import ClearCondition, Command, MakeMove, Reload, Wield
from domain.model.state import CONCENTRATING, Combatant, Fight
from domain.playouts.assumptions import Assumptions, stands
from domain.playouts.figures import Cast
from domain.playouts.parts import Use, Ways
from domain.playouts.values import THRIFT, Choice, Judge

_METAMAGIC = (
    ("casting", "extra-target"),
    ("casting", "bonus-action"),
    ("save-against", ""),
    ("damage", "reroll-lowest"),
)
"""The changes to a spell that are worth their price, the best first."""


class Wish(NamedTuple):
    """One `key` is tried once in a turn, unless it is an attack that was allowed.

    A wish that `follows` a Multiattack is part of that action, so the DM's freedom to overspend is needed.
    """

    key: object
    command: Command
    follows: bool = False


class Turn:
    """One combatant's turn or, by its `timing`, its legendary or lair action."""

    def __init__(self, rules: Ruleset, cast: Cast, assumed: Assumptions, timing: str, lot: float) -> None:
        self.rules, self.cast, self.assumed, self.timing, self.lot = rules, cast, assumed, timing, lot
        self._tried = set[object]()
        self._made: list[str] = []
        self._is_single = False

    def note(self, wish: Wish, *, is_allowed: bool) -> None:
        if is_allowed and isinstance(wish.key, Use) and wish.key.is_strike:
            self._made.append(wish.key.entry.name)
            self._is_single |= wish.key.part.has_routine and not wish.key.entry.in_multiattack
        else:
            self._tried.add(wish.key)
            if is_allowed and isinstance(use := wish.key, Use) and use.found.entry.options:
                self._tried.update(one for ways in use.part.ways(use.found) for one in ways)
        if is_allowed and wish.follows:
            self._made.clear()

    def wishes(self, fight: Fight, user: Combatant, has_spare_action: Callable[[], bool]) -> Iterator[Wish]:
        """Most calls find the turn spent, so the foes are looked at only if something is left to choose."""
        part, is_own = self.cast[user], self.timing == "turn"
        for effect in user.effects if is_own else ():
            can_end = self.rules.condition(effect.name, user.edition).ends_by_moving and not effect.parent
            if can_end and effect.id not in self._tried:
                yield Wish(effect.id, ClearCondition(targets=(user.id,), name=effect.name))
        spent = user.spent if is_own else frozenset()
        if "action" in spent and user.effects and not user.attacks_left and has_spare_action():
            spent -= {"action"}
        uses, moves = list(self._at_hand(fight, user, spent)), self._moves(fight, user) if is_own else []
        if uses or moves or part.has_riders:
            judge = Judge(self.rules, self.cast, self.assumed, fight, user, self.lot)
            if part.has_riders:
                yield from self._riders(judge)
            ranked = [*(moves if judge.foes else ()), *self._ranked(judge, uses, spent)]
            for _, one in sorted(ranked, key=lambda pair: -pair[0]):
                yield from (one,) if isinstance(one, Wish) else self._ways_to_use(judge, one)

    def _ways(self, fight: Fight, user: Combatant) -> list[Ways]:
        part = self.cast[user]
        every = list(part.at[self.timing])
        if self.timing == "turn":
            for found in repertoire.granted(user):
                every += part.pressed(replace(found, effect=""))
            others = fight.combatants.values() if user.is_character and "action" not in user.spent else ()
            down = [one for one in others if one.hit_points == 0]
            every += part.standard(user, may_steady=any(map(self.rules.dying.failures_left, down)))
        return every

    def _at_hand(self, fight: Fight, user: Combatant, spent: frozenset[str]) -> Iterator[Use]:
        for ways in self._ways(fight, user):
            first = ways[0]
            if self.timing != "turn" and self.rules.untimely(user, first.entry, fight):
                continue
            needs_loading = first.entry.capacity and not user.loaded.get(first.entry.name)
            if (needs_loading or self._has_time(first, user, spent)) and (
                use := self._affordable(ways, user)
            ):
                yield use

    def _has_time(self, use: Use, user: Combatant, spent: frozenset[str]) -> bool:
        if use.how.offhand:
            return bool(user.attacked_with) and not user.attacks_left
        if use.is_strike and user.attacks_left and self.timing == "turn":
            is_left = self._made.count(use.entry.name) < use.entry.in_multiattack and not self._is_single
            return is_left or not use.part.has_routine
        return use.takes not in spent or self._follows(use, user)

    def _follows(self, use: Use, user: Combatant) -> bool:
        return bool(use.entry.in_multiattack and self._made) and not (
            use.is_strike or user.attacks_left or self._is_single
        )

    def _affordable(self, ways: Ways, user: Combatant) -> Use | None:
        if ways[0].entry.concentration and user.has(CONCENTRATING):
            return None
        for use in ways:
            if not use.cost or not economy.shortfall(self.rules, user, use.cost):
                return None if use in self._tried else use
        return None

    def _moves(self, fight: Fight, user: Combatant) -> list[tuple[float, Wish]]:
        found = []
        for move in self.rules.moves:
            if move.gain and move.name not in self._tried and (gain := move.gain(fight, user)) > 0:
                targets = () if move.targets == "none" else (user.id,)
                found.append(
                    (gain, Wish(move.name, MakeMove(actor=user.id, move=move.name, targets=targets)))
                )
        return found

    def _riders(self, judge: Judge) -> Iterator[Wish]:
        """What needs another word of the table's than an ally, as a charge does, is for the first round."""
        rules, fight, user = self.rules, judge.fight, judge.user
        hit = riders.last_hit(fight, user.id)
        if hit is None or not stands(target := fight.combatants[hit.target]):
            return
        for found in riders.open_to(rules, fight, user):
            failing, words = riders.unmet(rules, fight, found.entry.requires, hit)
            if failing or not all(
                judge.has_ally if w == said.ALLY_BESIDE else fight.round == 1 for w in words
            ):
                continue
            for ways in self.cast[user].ways(found):
                if (use := self._affordable(ways, user)) and (use, hit.id) not in self._tried:
                    worth = judge.worth(use, target)
                    is_useful = worth.harm or (worth.turns and not judge.has_enough(target, use, worth))
                    if is_useful and (not use.cost or self.assumed.spends(user)):
                        self._tried.update((one[0], hit.id) for one in self.cast[user].ways(found))
                        yield Wish((use, hit.id), use.command(user.id, ()))

    def _ranked(
        self, judge: Judge, uses: list[Use], spent: frozenset[str]
    ) -> Iterator[tuple[float, Choice | Wish]]:
        user = judge.user
        hostile = [choice for use in uses if use.is_hostile and (choice := judge.hostile(use))]
        friendly = [choice for use in uses if not use.is_hostile and (choice := judge.friendly(use, hostile))]
        if (
            not hostile
            and "action" not in spent
            and CONCENTRATING not in self._tried
            and judge.holds_the_last_foes()
        ):
            yield 1, Wish(CONCENTRATING, ClearCondition(targets=(user.id,), name=CONCENTRATING))
        ready = [one for one in hostile if self._can_fire(one.use, user)]
        volley = best = 0.0
        if self.timing == "turn" and not user.attacks_left:
            best = max((one.value for one in ready if one.use.repeats), default=0)
            after = (one.value for one in hostile if one.use.entry.in_multiattack and not one.use.is_strike)
            volley = self.cast[user].volley((one.use, one.value) for one in ready) + max(after, default=0)
        for choice in (*hostile, *friendly):
            use, weapon = choice.use, choice.use.found.entry
            value = choice.value * (volley / best if best and use.repeats else 1)
            if weapon.capacity and not user.loaded.get(weapon.name):
                yield from self._reloading(user, use, choice.value)
            if not self._has_time(use, user, spent) or (use.is_hostile and choice not in ready):
                continue
            if self.timing == "turn" and weapon.is_attack_entry and ammunition.is_stowed(user, weapon):
                if not (use.how.offhand or "interaction" in user.spent or (Wield, use) in self._tried):
                    yield value * THRIFT, Wish((Wield, use), Wield(actor=user.id, weapons=(weapon.name,)))
            else:
                yield value + _head_start(use, uses), choice

    def _can_fire(self, use: Use, user: Combatant) -> bool:
        entry = use.entry
        needs_none = use.how.ammo or not (entry.ammo or entry.capacity) or not self.rules.fires_at_once(entry)
        return bool(needs_none) or not ammunition.lack(self.rules, user, entry)

    def _reloading(self, user: Combatant, use: Use, value: float) -> Iterator[tuple[float, Wish]]:
        """An empty weapon is reloaded if it is worth the time."""
        weapon = use.found.entry
        kinds = [ammunition.supply_named(self.rules, user, weapon.ammo), *self.rules.ammo_for(user, weapon)]
        left = [
            kind
            for kind in kinds[not weapon.ammo and len(kinds) > 1 :]
            if not ammunition.no_supply(user, kind)
        ]
        if left and weapon.reload_takes not in user.spent and (Reload, use) not in self._tried:
            actions = weapon.reload_actions * (weapon.reload_takes == "action")
            value /= 1 + actions + weapon.fields.get("load_rounds", 0)
            yield value, Wish((Reload, use), Reload(actor=user.id, weapon=weapon.name, ammo=left[0] or None))

    def _ways_to_use(self, judge: Judge, choice: Choice) -> Iterator[Wish]:
        use, user = choice.use, judge.user
        more: dict[str, Any] = dict(choice.more)
        if use.part.has_metamagic and use.is_hostile and use.entry.level and self.assumed.spends(user):
            yield from self._with_metamagic(judge, choice)
        if use.part.has_teamwork and use.activity.rolls_to_hit and judge.has_ally:
            more["said"] = (said.ALLY_BESIDE,)
        yield Wish(use, use.command(user.id, choice.targets, **more), self._follows(use, user))

    def _with_metamagic(self, judge: Judge, choice: Choice) -> Iterator[Wish]:
        use, user = choice.use, judge.user
        fitting = metamagic.fitting(self.rules, judge.fight, user, use.entry)
        second = [foe.id for foe in judge.foes if foe.id not in choice.targets][:1]
        for scope, does in _METAMAGIC:
            for one in fitting:
                is_twin = does == "extra-target"
                is_apt = any(scope in bonus.to and bonus.does == does for bonus in one.bonuses)
                if is_apt and one.name not in self._tried and (second or not is_twin):
                    targets = (*choice.targets, *second * is_twin)
                    yield Wish(one.name, use.command(user.id, targets, said=(one.name,)))


def _head_start(use: Use, at_hand: list[Use]) -> int:
    """What is free comes first. So does a rage, unless the bonus action could be an attack."""
    if use.takes == "free":
        return 10_000
    is_stance = use.is_for_self and not (use.activity.is_spell or use.activity.heals or use.brings)
    if not is_stance or use.takes != "bonus-action":
        return 0
    return 0 if any(one.is_hostile and one.takes == use.takes for one in at_hand) else 200
